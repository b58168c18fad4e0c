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
