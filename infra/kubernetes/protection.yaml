# Made by `kloud generate` from the kinds' Rust types. Do not edit.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: protected.kloudformation.dev
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - apiGroups:
      - kloudformation.dev
      apiVersions:
      - "*"
      operations:
      - DELETE
      resources:
      - "*"
  validations:
  - expression: "!(oldObject.kind in ['ClusterConfig', 'EKSCluster']) || oldObject.?spec.?deletionPolicy.orValue('') == 'Retain' || !(oldObject.?spec.?deletionProtection.orValue(false) || oldObject.?status.?outputs.?deletionProtection.orValue('') == 'true')"
    message: "the cluster has deletion protection: turn it off, and wait until status.outputs.deletionProtection is false"
    reason: Forbidden
  - expression: oldObject.metadata.?annotations[?'kloudformation.dev/protected'].orValue('false').lowerAscii() == 'false'
    message: "the object is protected: remove the annotation kloudformation.dev/protected to delete it"
    reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: protected.kloudformation.dev
spec:
  policyName: protected.kloudformation.dev
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: annotations.kloudformation.dev
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - apiGroups:
      - kloudformation.dev
      apiVersions:
      - "*"
      operations:
      - CREATE
      - UPDATE
      resources:
      - "*"
  validations:
  - expression: size(variables.unknown) == 0
    messageExpression: "'metadata.annotations: unknown annotation ' + variables.unknown[0] + ': use one of kloudformation.dev/paused, kloudformation.dev/protected, kloudformation.dev/reconcile, kloudformation.dev/recreate, kloudformation.dev/refresh'"
    reason: Invalid
  variables:
  - expression: object.metadata.?annotations.orValue({}).filter(key, key.lowerAscii().startsWith('kloudformation.dev/') && !(key in ["kloudformation.dev/paused","kloudformation.dev/protected","kloudformation.dev/reconcile","kloudformation.dev/recreate","kloudformation.dev/refresh","kloudformation.dev/child"]) && (oldObject == null || !has(oldObject.metadata.annotations) || !(key in oldObject.metadata.annotations)))
    name: unknown
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: annotations.kloudformation.dev
spec:
  policyName: annotations.kloudformation.dev
  validationActions:
  - Deny
