# Made by `kloud generate` from the kinds' Rust types. Do not edit.
apiVersion: v1
kind: Namespace
metadata:
  name: kloudformation-system
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: kloudformation
  namespace: kloudformation-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kloudformation
rules:
- apiGroups:
  - apiextensions.k8s.io
  resources:
  - customresourcedefinitions
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - kloudformation.dev
  resources:
  - vpcs
  - subnets
  - internetgateways
  - internetgatewayattachments
  - routetables
  - routes
  - routetableassociations
  - eips
  - eipassociations
  - natgateways
  - ec2securitygroups
  - authorizeec2securitygroupingresses
  - authorizeec2securitygroupegresses
  - ec2keypairs
  - ec2instances
  - volumes
  - ec2volumeattachments
  - roles
  - iampolicies
  - iamattachrolepolicies
  - iaminstanceprofiles
  - addroletoinstanceprofiles
  verbs:
  - get
  - list
  - watch
  - patch
  - update
- apiGroups:
  - kloudformation.dev
  resources:
  - vpcs/status
  - subnets/status
  - internetgateways/status
  - internetgatewayattachments/status
  - routetables/status
  - routes/status
  - routetableassociations/status
  - eips/status
  - eipassociations/status
  - natgateways/status
  - ec2securitygroups/status
  - authorizeec2securitygroupingresses/status
  - authorizeec2securitygroupegresses/status
  - ec2keypairs/status
  - ec2instances/status
  - volumes/status
  - ec2volumeattachments/status
  - roles/status
  - iampolicies/status
  - iamattachrolepolicies/status
  - iaminstanceprofiles/status
  - addroletoinstanceprofiles/status
  verbs:
  - get
  - patch
  - update
- apiGroups:
  - ""
  resources:
  - namespaces
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - secrets
  verbs:
  - get
  - list
  - watch
  - create
  - patch
  - delete
- apiGroups:
  - events.k8s.io
  resources:
  - events
  verbs:
  - create
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kloudformation
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: kloudformation
subjects:
- kind: ServiceAccount
  name: kloudformation
  namespace: kloudformation-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: kloudformation
  namespace: kloudformation-system
rules:
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - get
  - list
  - watch
  - create
  - patch
  - update
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: kloudformation
  namespace: kloudformation-system
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: kloudformation
subjects:
- kind: ServiceAccount
  name: kloudformation
  namespace: kloudformation-system
