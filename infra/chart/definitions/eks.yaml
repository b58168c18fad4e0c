# Made by `kloud generate` from the kinds' Rust types. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    helm.sh/resource-policy: keep
    kloudformation.dev/digest: 3edbfe3411edb460ac0c66a012b97452
    kloudformation.dev/reads: "{\"children\":false,\"labels\":{},\"secrets\":[{\"entries\":[\"userData\"],\"field\":\"userDataSecret.name\"}]}"
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    kloudformation.dev/kind: LaunchTemplate
  name: launchtemplates.kloudformation.dev
spec:
  group: kloudformation.dev
  names:
    categories:
    - kloud
    kind: LaunchTemplate
    plural: launchtemplates
    shortNames:
    - klt
    singular: launchtemplate
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.id
      name: AWS ID
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.conditions[?(@.type=="Drifted")].status
      name: Drifted
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: "What the instances of an Auto Scaling group or a node group are launched with. The spec describes the template's default version: an edit makes a new version the default, and changes no running instance."
        properties:
          spec:
            default: {}
            description: What AWS should hold.
            properties:
              adopt:
                description: The AWS ID or AWS name of an existing resource to take over.
                maxLength: 2048
                minLength: 1
                type: string
              blockDeviceMappings:
                description: "The volumes. One with the name of the image's root device changes the root volume. Default: []."
                items:
                  properties:
                    deviceName:
                      description: The device, such as /dev/xvda.
                      maxLength: 64
                      minLength: 1
                      type: string
                    ebs:
                      description: The volume. What is unset is as the image or the snapshot has it.
                      properties:
                        deleteOnTermination:
                          description: Whether the volume goes with its instance, as it does unless this is false.
                          type: boolean
                        encrypted:
                          description: Whether the volume is encrypted. Defaults to what the account says.
                          type: boolean
                        iops:
                          description: Operations a second, for gp3, io1 and io2.
                          minimum: 100
                          type: integer
                        kmsKeyId:
                          description: AWS ID, ARN or alias of the KMS key, which Auto Scaling's own role must be allowed to use.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        snapshotId:
                          description: AWS ID of the snapshot that the volume starts from.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        throughput:
                          description: MiB a second, for gp3.
                          minimum: 125
                          type: integer
                        volumeSize:
                          description: The size in GiB.
                          maximum: 65536
                          minimum: 1
                          type: integer
                        volumeType:
                          description: The type of volume.
                          enum:
                          - gp3
                          - gp2
                          - io1
                          - io2
                          - st1
                          - sc1
                          - standard
                          type: string
                      type: object
                  required:
                  - deviceName
                  - ebs
                  type: object
                maxItems: 50
                type: array
              capacityReservationId:
                description: "AWS ID of the capacity reservation to use. Default: \"\"."
                maxLength: 2048
                minLength: 1
                type: string
              capacityReservationPreference:
                description: "Whether instances use any capacity reservation that fits. Default: \"\"."
                enum:
                - open
                - none
                - capacity-reservations-only
                type: string
              capacityReservationResourceGroupArn:
                description: "AWS ARN of a group of capacity reservations to use. Default: \"\"."
                maxLength: 2048
                minLength: 1
                type: string
              cpuCredits:
                description: "Whether a burstable instance may spend more credits than it has earned. Default: \"\"."
                enum:
                - standard
                - unlimited
                type: string
              deletionPolicy:
                description: What deleting the object does to the resource. Defaults to Delete, or to Retain if it was adopted.
                enum:
                - Delete
                - Retain
                type: string
              driftPolicy:
                description: Whether a change made outside Kubernetes is undone (Repair, the default) or only shown (Report).
                enum:
                - Repair
                - Report
                type: string
              ebsOptimized:
                description: "Whether instances get bandwidth for EBS alone. Current types have it anyway. Default: false."
                type: boolean
              ec2KeyPair:
                description: Kubernetes name of an EC2KeyPair.
                maxLength: 317
                minLength: 1
                type: string
              ec2SecurityGroupNames:
                description: Kubernetes names of EC2SecurityGroups.
                items:
                  maxLength: 317
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
              enclaveEnabled:
                description: "Whether instances can run Nitro Enclaves. Default: false."
                type: boolean
              iamInstanceProfile:
                description: "AWS name or ARN of an instance profile that is managed elsewhere. Default: \"\"."
                maxLength: 2048
                minLength: 1
                type: string
              iamInstanceProfileName:
                description: Kubernetes name of an IAMInstanceProfile.
                maxLength: 317
                minLength: 1
                type: string
              imageId:
                description: "AWS ID of the AMI. Default: \"\"."
                maxLength: 2048
                minLength: 1
                type: string
              instanceType:
                description: "The type, such as m5.large. Default: \"\"."
                maxLength: 2048
                minLength: 1
                type: string
              keyName:
                description: "AWS name of a key pair that is managed elsewhere. Default: \"\"."
                maxLength: 2048
                minLength: 1
                type: string
              launchTemplateName:
                description: "AWS name of the template. Default: made from the namespace and name. Fixed once created."
                maxLength: 128
                minLength: 3
                pattern: ^[a-zA-Z0-9()./_-]+$
                type: string
              marketType:
                description: "How instances are bought, if not on demand. A group with several instance types says so itself. Default: \"\"."
                enum:
                - spot
                - capacity-block
                type: string
              metadataOptions:
                description: The instance metadata service.
                properties:
                  httpEndpoint:
                    description: "Whether the service answers at all. Default: enabled."
                    enum:
                    - enabled
                    - disabled
                    type: string
                  httpProtocolIpv6:
                    description: "Whether the service answers over IPv6 too. Default: disabled."
                    enum:
                    - enabled
                    - disabled
                    type: string
                  httpPutResponseHopLimit:
                    description: "How many network hops a token travels. With 1, pods cannot get the node's credentials. Default: 2."
                    maximum: 64
                    minimum: 1
                    type: integer
                  httpTokens:
                    description: "required allows IMDSv2 alone; optional allows IMDSv1 too. Default: required."
                    enum:
                    - required
                    - optional
                    type: string
                type: object
              monitoring:
                description: "Whether CloudWatch gets the instances' metrics every minute. Default: false."
                type: boolean
              networkInterfaces:
                description: "The network interfaces, if one plain interface is not enough. Each is in all the security groups. Default: []."
                items:
                  properties:
                    associatePublicIpAddress:
                      description: Whether it gets a public IPv4 address. Defaults to what the subnet says.
                      type: boolean
                    deviceIndex:
                      description: "Its position on its card: 0 unless set."
                      minimum: 0
                      type: integer
                    interfaceType:
                      description: Whether it is an Elastic Fabric Adapter.
                      enum:
                      - interface
                      - efa
                      - efa-only
                      type: string
                    networkCardIndex:
                      description: "Its network card: 0 unless set."
                      minimum: 0
                      type: integer
                  type: object
                maxItems: 50
                type: array
              observeOnly:
                description: "With adopt: read the resource and let other objects refer to it, but never write to it."
                type: boolean
              placementGroup:
                description: "AWS name of a placement group that is managed elsewhere. Default: \"\"."
                maxLength: 2048
                minLength: 1
                type: string
              placementGroupName:
                description: Kubernetes name of a PlacementGroup.
                maxLength: 317
                minLength: 1
                type: string
              region:
                description: The AWS region. Defaults to that of what the object refers to, else the stack's. Fixed once created.
                maxLength: 32
                minLength: 1
                pattern: ^[a-z]{2,4}(-[a-z]+)+-[0-9]+$
                type: string
              securityGroupIds:
                description: "AWS IDs of more groups. Default: []."
                items:
                  maxLength: 2048
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
              spotMaxPrice:
                description: "The most to pay for a spot instance, in dollars an hour. Default: \"\"."
                maxLength: 16
                minLength: 1
                pattern: ^[0-9]+(\.[0-9]+)?$
                type: string
              tagSpecifications:
                description: "The tags of what is launched. Those of the template itself are in tags. Default: []."
                items:
                  properties:
                    resourceType:
                      description: What gets the tags.
                      enum:
                      - instance
                      - volume
                      - network-interface
                      - spot-instances-request
                      type: string
                    tags:
                      description: The tags.
                      items:
                        properties:
                          key:
                            description: The tag's key.
                            maxLength: 128
                            minLength: 1
                            type: string
                          value:
                            description: The tag's value.
                            maxLength: 256
                            minLength: 0
                            type: string
                        required:
                        - key
                        type: object
                      maxItems: 50
                      type: array
                  required:
                  - resourceType
                  - tags
                  type: object
                maxItems: 4
                type: array
              tags:
                description: AWS tags. Tags that someone else adds are left alone.
                items:
                  properties:
                    key:
                      description: "The tag's key. The prefixes aws: and kloudformation.dev/ are reserved."
                      maxLength: 128
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: "the prefixes aws: and kloudformation.dev/ are reserved"
                        rule: "!self.lowerAscii().startsWith('aws:') && !self.startsWith('kloudformation.dev/')"
                    value:
                      description: The tag's value. Defaults to an empty one.
                      maxLength: 256
                      minLength: 0
                      type: string
                  required:
                  - key
                  type: object
                maxItems: 45
                type: array
                x-kubernetes-list-map-keys:
                - key
                x-kubernetes-list-type: map
              tenancy:
                description: "Whether instances run on hardware of their own. Default: \"\"."
                enum:
                - default
                - dedicated
                - host
                type: string
              userData:
                description: "User data as plain text, of at most 16 KiB. Default: \"\"."
                maxLength: 16384
                minLength: 0
                type: string
                x-kubernetes-validations:
                - message: must be at most 16384 bytes
                  rule: size(bytes(self)) <= 16384
              userDataSecret:
                description: The Secret whose entry userData is the user data. Whoever may read the template in AWS can read that too.
                properties:
                  name:
                    description: Kubernetes name of the Secret.
                    maxLength: 253
                    minLength: 1
                    type: string
                required:
                - name
                type: object
            type: object
            x-kubernetes-validations:
            - fieldPath: .keyName
              message: set only one of ec2KeyPair, keyName
              reason: FieldValueForbidden
              rule: "!has(self.keyName) || !(has(self.ec2KeyPair))"
            - fieldPath: .iamInstanceProfile
              message: set only one of iamInstanceProfileName, iamInstanceProfile
              reason: FieldValueForbidden
              rule: "!has(self.iamInstanceProfile) || !(has(self.iamInstanceProfileName))"
            - fieldPath: .placementGroup
              message: set only one of placementGroupName, placementGroup
              reason: FieldValueForbidden
              rule: "!has(self.placementGroup) || !(has(self.placementGroupName))"
            - fieldPath: .userDataSecret
              message: set only one of userData, userDataSecret
              reason: FieldValueForbidden
              rule: "!has(self.userDataSecret) || !(has(self.userData))"
            - fieldPath: .capacityReservationResourceGroupArn
              message: set only one of capacityReservationId, capacityReservationResourceGroupArn
              reason: FieldValueForbidden
              rule: "!has(self.capacityReservationResourceGroupArn) || !(has(self.capacityReservationId))"
            - fieldPath: .spotMaxPrice
              message: needs the marketType spot
              reason: FieldValueInvalid
              rule: "!has(self.spotMaxPrice) || self.?marketType.orValue('') == 'spot'"
            - fieldPath: .observeOnly
              message: needs adopt, to say what to observe
              reason: FieldValueInvalid
              rule: "!self.?observeOnly.orValue(false) || has(self.adopt)"
          status:
            default:
              observedGeneration: -1
            description: What AWS holds for the object, and what is being done about it.
            properties:
              adopted:
                description: Whether the resource was taken over and not created.
                type: boolean
              conditions:
                description: Ready, Reconciling, Stalled and Drifted.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      type: string
                    message:
                      description: The details, for people.
                      type: string
                    reason:
                      description: One word for scripts.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: Ready, Reconciling, Stalled or Drifted.
                      type: string
                  required:
                  - type
                  - status
                  - reason
                  type: object
                type: array
              drift:
                description: What was changed outside Kubernetes and still differs.
                items:
                  properties:
                    by:
                      description: Who made the change, if an event said so.
                      type: string
                    field:
                      description: The field of the spec, or "resource" if all of it is gone.
                      type: string
                    found:
                      description: What AWS holds.
                      type: string
                    wanted:
                      description: What the spec asks for.
                      type: string
                  required:
                  - field
                  - wanted
                  - found
                  type: object
                type: array
              fixed:
                description: Whether edits of fixed fields are refused at admission.
                type: boolean
              id:
                description: The resource's AWS ID.
                type: string
              lookalikes:
                description: AWS IDs of other resources that bear this object's tags, such as copies. They are never changed.
                items:
                  type: string
                type: array
              memo:
                description: Bookkeeping from which a composite's look-ups and children are known again if the stack's table is lost.
                type: string
              observedGeneration:
                default: -1
                description: The generation of the object that this status describes.
                type: integer
              outputs:
                additionalProperties:
                  type: string
                description: "The account, the region, and what AWS chose: addresses, ARNs and the like."
                type: object
              pins:
                description: A composite's look-ups that can go out of date, such as images. The refresh annotation moves to the newest.
                items:
                  properties:
                    name:
                      description: What was looked up.
                      type: string
                    newest:
                      description: The answer that the look-up gives now.
                      type: string
                    pinned:
                      description: The answer that is in use.
                      type: string
                  required:
                  - name
                  - pinned
                  - newest
                  type: object
                type: array
              receipt:
                description: Bookkeeping that orders messages between the cluster and the stack.
                properties:
                  controls:
                    description: The annotations that this status answers.
                    properties:
                      paused:
                        description: Whether the paused annotation was set.
                        type: boolean
                      protected:
                        description: Whether the protected annotation was set.
                        type: boolean
                      reconcile:
                        description: The value of the reconcile annotation.
                        type: string
                      recreate:
                        description: The value of the recreate annotation.
                        type: string
                      refresh:
                        description: The value of the refresh annotation.
                        type: string
                    type: object
                  hash:
                    description: A digest of the object as that change carried it.
                    type: string
                  head:
                    description: The last change that the stack accepted.
                    type: string
                  rev:
                    description: Rises with each new status.
                    minimum: 0
                    type: integer
                type: object
              repairs:
                description: How many times drift has been repaired.
                minimum: 0
                type: integer
              resolved:
                additionalProperties:
                  type: string
                description: The AWS IDs that the object's references stand for.
                type: object
              unmanaged:
                description: Rules, routes or policies on the resource that no object declares.
                items:
                  type: string
                type: array
              waitingFor:
                description: The objects that this one waits for, as Kind/namespace/name.
                items:
                  type: string
                type: array
              warnings:
                description: Fields of the spec that have no effect, and why.
                items:
                  type: string
                type: array
            type: object
        type: object
        x-kubernetes-validations:
        - fieldPath: .spec.launchTemplateName
          message: "cannot change once created: create another LaunchTemplate with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.launchTemplateName) && has(oldSelf.spec.launchTemplateName) ? self.spec.launchTemplateName == oldSelf.spec.launchTemplateName : has(self.spec.launchTemplateName) == has(oldSelf.spec.launchTemplateName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.region
          message: "cannot change once created: create another LaunchTemplate with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.region) && has(oldSelf.spec.region) ? self.spec.region == oldSelf.spec.region : has(self.spec.region) == has(oldSelf.spec.region) || oldSelf.status.?adopted.orValue(false) || (has(self.spec.region) && oldSelf.status.?outputs[?'region'].hasValue() && self.spec.region == oldSelf.status.outputs['region']))"
        - fieldPath: .spec.adopt
          message: "can only be removed once the object has its resource: adopt with a new object"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (!has(self.spec.adopt) || (has(oldSelf.spec.adopt) && self.spec.adopt == oldSelf.spec.adopt))"
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    helm.sh/resource-policy: keep
    kloudformation.dev/digest: 9ceb4b26928383d1942a74b9f231fe62
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    kloudformation.dev/kind: PlacementGroup
  name: placementgroups.kloudformation.dev
spec:
  group: kloudformation.dev
  names:
    categories:
    - kloud
    kind: PlacementGroup
    plural: placementgroups
    shortNames:
    - kpg
    singular: placementgroup
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.id
      name: AWS ID
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.conditions[?(@.type=="Drifted")].status
      name: Drifted
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: A placement group, which keeps instances close together or apart.
        properties:
          spec:
            default: {}
            description: What AWS should hold.
            properties:
              adopt:
                description: The AWS ID or AWS name of an existing resource to take over.
                maxLength: 2048
                minLength: 1
                type: string
              deletionPolicy:
                description: What deleting the object does to the resource. Defaults to Delete, or to Retain if it was adopted.
                enum:
                - Delete
                - Retain
                type: string
              driftPolicy:
                description: Whether a change made outside Kubernetes is undone (Repair, the default) or only shown (Report).
                enum:
                - Repair
                - Report
                type: string
              groupName:
                description: "AWS name of the group. Default: made from the namespace and name. Fixed once created."
                maxLength: 255
                minLength: 1
                type: string
              observeOnly:
                description: "With adopt: read the resource and let other objects refer to it, but never write to it."
                type: boolean
              partitionCount:
                description: How many partitions there are, for the strategy partition. Fixed once created.
                maximum: 7
                minimum: 1
                type: integer
              region:
                description: The AWS region. Defaults to that of what the object refers to, else the stack's. Fixed once created.
                maxLength: 32
                minLength: 1
                pattern: ^[a-z]{2,4}(-[a-z]+)+-[0-9]+$
                type: string
              spreadLevel:
                description: What no two instances share, for the strategy spread. Only Outposts take host. Fixed once created.
                enum:
                - rack
                - host
                type: string
              strategy:
                description: "cluster packs instances together, spread gives each its own hardware, and partition gives each partition its own. Default: cluster. Fixed once created."
                enum:
                - cluster
                - spread
                - partition
                type: string
              tags:
                description: AWS tags. Tags that someone else adds are left alone.
                items:
                  properties:
                    key:
                      description: "The tag's key. The prefixes aws: and kloudformation.dev/ are reserved."
                      maxLength: 128
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: "the prefixes aws: and kloudformation.dev/ are reserved"
                        rule: "!self.lowerAscii().startsWith('aws:') && !self.startsWith('kloudformation.dev/')"
                    value:
                      description: The tag's value. Defaults to an empty one.
                      maxLength: 256
                      minLength: 0
                      type: string
                  required:
                  - key
                  type: object
                maxItems: 45
                type: array
                x-kubernetes-list-map-keys:
                - key
                x-kubernetes-list-type: map
            type: object
            x-kubernetes-validations:
            - fieldPath: .partitionCount
              message: is only for the strategy partition
              reason: FieldValueInvalid
              rule: "!has(self.partitionCount) || self.?strategy.orValue('') == 'partition'"
            - fieldPath: .spreadLevel
              message: is only for the strategy spread
              reason: FieldValueInvalid
              rule: "!has(self.spreadLevel) || self.?strategy.orValue('') == 'spread'"
            - fieldPath: .observeOnly
              message: needs adopt, to say what to observe
              reason: FieldValueInvalid
              rule: "!self.?observeOnly.orValue(false) || has(self.adopt)"
          status:
            default:
              observedGeneration: -1
            description: What AWS holds for the object, and what is being done about it.
            properties:
              adopted:
                description: Whether the resource was taken over and not created.
                type: boolean
              conditions:
                description: Ready, Reconciling, Stalled and Drifted.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      type: string
                    message:
                      description: The details, for people.
                      type: string
                    reason:
                      description: One word for scripts.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: Ready, Reconciling, Stalled or Drifted.
                      type: string
                  required:
                  - type
                  - status
                  - reason
                  type: object
                type: array
              drift:
                description: What was changed outside Kubernetes and still differs.
                items:
                  properties:
                    by:
                      description: Who made the change, if an event said so.
                      type: string
                    field:
                      description: The field of the spec, or "resource" if all of it is gone.
                      type: string
                    found:
                      description: What AWS holds.
                      type: string
                    wanted:
                      description: What the spec asks for.
                      type: string
                  required:
                  - field
                  - wanted
                  - found
                  type: object
                type: array
              fixed:
                description: Whether edits of fixed fields are refused at admission.
                type: boolean
              id:
                description: The resource's AWS ID.
                type: string
              lookalikes:
                description: AWS IDs of other resources that bear this object's tags, such as copies. They are never changed.
                items:
                  type: string
                type: array
              memo:
                description: Bookkeeping from which a composite's look-ups and children are known again if the stack's table is lost.
                type: string
              observedGeneration:
                default: -1
                description: The generation of the object that this status describes.
                type: integer
              outputs:
                additionalProperties:
                  type: string
                description: "The account, the region, and what AWS chose: addresses, ARNs and the like."
                type: object
              pins:
                description: A composite's look-ups that can go out of date, such as images. The refresh annotation moves to the newest.
                items:
                  properties:
                    name:
                      description: What was looked up.
                      type: string
                    newest:
                      description: The answer that the look-up gives now.
                      type: string
                    pinned:
                      description: The answer that is in use.
                      type: string
                  required:
                  - name
                  - pinned
                  - newest
                  type: object
                type: array
              receipt:
                description: Bookkeeping that orders messages between the cluster and the stack.
                properties:
                  controls:
                    description: The annotations that this status answers.
                    properties:
                      paused:
                        description: Whether the paused annotation was set.
                        type: boolean
                      protected:
                        description: Whether the protected annotation was set.
                        type: boolean
                      reconcile:
                        description: The value of the reconcile annotation.
                        type: string
                      recreate:
                        description: The value of the recreate annotation.
                        type: string
                      refresh:
                        description: The value of the refresh annotation.
                        type: string
                    type: object
                  hash:
                    description: A digest of the object as that change carried it.
                    type: string
                  head:
                    description: The last change that the stack accepted.
                    type: string
                  rev:
                    description: Rises with each new status.
                    minimum: 0
                    type: integer
                type: object
              repairs:
                description: How many times drift has been repaired.
                minimum: 0
                type: integer
              resolved:
                additionalProperties:
                  type: string
                description: The AWS IDs that the object's references stand for.
                type: object
              unmanaged:
                description: Rules, routes or policies on the resource that no object declares.
                items:
                  type: string
                type: array
              waitingFor:
                description: The objects that this one waits for, as Kind/namespace/name.
                items:
                  type: string
                type: array
              warnings:
                description: Fields of the spec that have no effect, and why.
                items:
                  type: string
                type: array
            type: object
        type: object
        x-kubernetes-validations:
        - fieldPath: .spec.groupName
          message: "cannot change once created: create another PlacementGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.groupName) && has(oldSelf.spec.groupName) ? self.spec.groupName == oldSelf.spec.groupName : has(self.spec.groupName) == has(oldSelf.spec.groupName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.partitionCount
          message: "cannot change once created: create another PlacementGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.partitionCount) && has(oldSelf.spec.partitionCount) ? self.spec.partitionCount == oldSelf.spec.partitionCount : has(self.spec.partitionCount) == has(oldSelf.spec.partitionCount) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.region
          message: "cannot change once created: create another PlacementGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.region) && has(oldSelf.spec.region) ? self.spec.region == oldSelf.spec.region : has(self.spec.region) == has(oldSelf.spec.region) || oldSelf.status.?adopted.orValue(false) || (has(self.spec.region) && oldSelf.status.?outputs[?'region'].hasValue() && self.spec.region == oldSelf.status.outputs['region']))"
        - fieldPath: .spec.spreadLevel
          message: "cannot change once created: create another PlacementGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.spreadLevel) && has(oldSelf.spec.spreadLevel) ? self.spec.spreadLevel == oldSelf.spec.spreadLevel : has(self.spec.spreadLevel) == has(oldSelf.spec.spreadLevel) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.strategy
          message: "cannot change once created: create another PlacementGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.strategy) && has(oldSelf.spec.strategy) ? self.spec.strategy == oldSelf.spec.strategy : has(self.spec.strategy) == has(oldSelf.spec.strategy) || oldSelf.status.?adopted.orValue(false) || (has(self.spec.strategy) ? self.spec.strategy : oldSelf.spec.strategy) == \"cluster\")"
        - fieldPath: .spec.adopt
          message: "can only be removed once the object has its resource: adopt with a new object"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (!has(self.spec.adopt) || (has(oldSelf.spec.adopt) && self.spec.adopt == oldSelf.spec.adopt))"
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    helm.sh/resource-policy: keep
    kloudformation.dev/digest: 323d1c4636f963b6c1cf6b87f7b66d15
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    kloudformation.dev/kind: AutoScalingGroup
  name: autoscalinggroups.kloudformation.dev
spec:
  group: kloudformation.dev
  names:
    categories:
    - kloud
    kind: AutoScalingGroup
    plural: autoscalinggroups
    shortNames:
    - kasg
    singular: autoscalinggroup
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.id
      name: AWS ID
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.conditions[?(@.type=="Drifted")].status
      name: Drifted
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: An Auto Scaling group. It is Ready once its instances are in service. An edit applies to instances launched later.
        properties:
          spec:
            description: What AWS should hold.
            properties:
              adopt:
                description: The AWS ID or AWS name of an existing resource to take over.
                maxLength: 2048
                minLength: 1
                type: string
              autoScalingGroupName:
                description: "AWS name of the group. Default: made from the namespace and name. Fixed once created."
                maxLength: 255
                minLength: 1
                pattern: ^[!-9;-~]+$
                type: string
              capacityRebalance:
                description: "Whether a spot instance that is at risk is replaced before it is interrupted. Default: false."
                type: boolean
              clusterName:
                description: AWS name of such a cluster that is managed elsewhere.
                maxLength: 2048
                minLength: 1
                type: string
              controlPlaneName:
                description: Kubernetes name of the EKSControlPlane whose nodes the instances are. They are drained before the group goes.
                maxLength: 317
                minLength: 1
                type: string
              deletionPolicy:
                description: What deleting the object does to the resource. Defaults to Delete, or to Retain if it was adopted.
                enum:
                - Delete
                - Retain
                type: string
              desiredCapacity:
                description: How many instances there are at first, and after each edit of this field. A size that an autoscaler sets stands.
                minimum: 0
                type: integer
              drainMaxUnavailable:
                description: How many nodes a drain empties at a time. Unless set, all.
                minimum: 1
                type: integer
              driftPolicy:
                description: Whether a change made outside Kubernetes is undone (Repair, the default) or only shown (Report).
                enum:
                - Repair
                - Report
                type: string
              enabledMetrics:
                description: The group's metrics that CloudWatch gets every minute, such as GroupMinSize. * is all.
                items:
                  maxLength: 2048
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
              forceDelete:
                description: Whether the group goes without a drain, whatever runs on its nodes.
                type: boolean
              healthCheckGracePeriod:
                description: "For how many seconds a new instance counts as healthy. Default: 300."
                minimum: 0
                type: integer
              healthCheckType:
                description: "Whose word makes an instance unhealthy: EC2's alone, or the load balancers' too. Default: EC2."
                enum:
                - EC2
                - ELB
                type: string
              instanceTypes:
                description: "The types to launch in place of the template's, the preferred one first. Default: []."
                items:
                  maxLength: 2048
                  minLength: 1
                  type: string
                maxItems: 40
                type: array
              instancesDistribution:
                description: How instanceTypes are bought.
                properties:
                  onDemandBaseCapacity:
                    description: How many instances are on demand before any is spot.
                    minimum: 0
                    type: integer
                  onDemandPercentageAboveBaseCapacity:
                    description: The share of the others that are on demand. 100 unless set.
                    maximum: 100
                    minimum: 0
                    type: integer
                  spotAllocationStrategy:
                    description: How a pool of spot instances is chosen. lowest-price unless set.
                    enum:
                    - lowest-price
                    - capacity-optimized
                    - capacity-optimized-prioritized
                    - price-capacity-optimized
                    type: string
                  spotInstancePools:
                    description: Over how many pools lowest-price spreads. 2 unless set.
                    maximum: 20
                    minimum: 1
                    type: integer
                  spotMaxPrice:
                    description: The most to pay for a spot instance, in dollars an hour.
                    maxLength: 16
                    minLength: 1
                    pattern: ^[0-9]+(\.[0-9]+)?$
                    type: string
                type: object
                x-kubernetes-validations:
                - message: spotInstancePools is only for the strategy lowest-price
                  rule: "!has(self.spotInstancePools) || self.?spotAllocationStrategy.orValue('lowest-price') == 'lowest-price'"
              launchTemplateId:
                description: AWS ID of a launch template that is managed elsewhere.
                maxLength: 2048
                minLength: 1
                type: string
              launchTemplateName:
                description: Kubernetes name of the LaunchTemplate.
                maxLength: 317
                minLength: 1
                type: string
              launchTemplateVersion:
                description: "The template's version: a number, $Latest or $Default. Default: $Default."
                maxLength: 16
                minLength: 1
                pattern: ^([0-9]+|\$Latest|\$Default)$
                type: string
              loadBalancerNames:
                description: AWS names of the classic load balancers that the instances join. Once set, it is the whole list.
                items:
                  maxLength: 2048
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
              maxInstanceLifetime:
                description: "After how many seconds an instance is replaced: 0 for never, or at least 86400. Default: 0."
                type: integer
                x-kubernetes-validations:
                - message: must be 0, or at least 86400
                  rule: self == 0 || self >= 86400
              maxSize:
                description: The most instances.
                minimum: 0
                type: integer
              minSize:
                description: The fewest instances.
                minimum: 0
                type: integer
              observeOnly:
                description: "With adopt: read the resource and let other objects refer to it, but never write to it."
                type: boolean
              propagatedTagKeys:
                description: The keys of those of the group's tags that new instances get.
                items:
                  maxLength: 2048
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
              region:
                description: The AWS region. Defaults to that of what the object refers to, else the stack's. Fixed once created.
                maxLength: 32
                minLength: 1
                pattern: ^[a-z]{2,4}(-[a-z]+)+-[0-9]+$
                type: string
              subnetIds:
                description: AWS IDs of more subnets.
                items:
                  maxLength: 2048
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
              subnetNames:
                description: Kubernetes names of the Subnets.
                items:
                  maxLength: 317
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
              suspendedProcesses:
                description: The processes that do not run, such as AZRebalance.
                items:
                  maxLength: 2048
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
              tags:
                description: AWS tags. Tags that someone else adds are left alone.
                items:
                  properties:
                    key:
                      description: "The tag's key. The prefixes aws: and kloudformation.dev/ are reserved."
                      maxLength: 128
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: "the prefixes aws: and kloudformation.dev/ are reserved"
                        rule: "!self.lowerAscii().startsWith('aws:') && !self.startsWith('kloudformation.dev/')"
                    value:
                      description: The tag's value. Defaults to an empty one.
                      maxLength: 256
                      minLength: 0
                      type: string
                  required:
                  - key
                  type: object
                maxItems: 45
                type: array
                x-kubernetes-list-map-keys:
                - key
                x-kubernetes-list-type: map
              targetGroupArns:
                description: AWS ARNs of the target groups that the instances join. Once set, it is the whole list.
                items:
                  maxLength: 2048
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
            type: object
            x-kubernetes-validations:
            - fieldPath: .launchTemplateName
              message: set one of launchTemplateName, launchTemplateId, or adopt an existing resource
              reason: FieldValueRequired
              rule: has(self.launchTemplateName) || has(self.launchTemplateId) || has(self.adopt)
            - fieldPath: .launchTemplateId
              message: set only one of launchTemplateName, launchTemplateId
              reason: FieldValueForbidden
              rule: "!has(self.launchTemplateId) || !(has(self.launchTemplateName))"
            - fieldPath: .clusterName
              message: set only one of controlPlaneName, clusterName
              reason: FieldValueForbidden
              rule: "!has(self.clusterName) || !(has(self.controlPlaneName))"
            - fieldPath: .minSize
              message: set minSize, or adopt an existing resource
              reason: FieldValueRequired
              rule: has(self.minSize) || has(self.adopt)
            - fieldPath: .maxSize
              message: set maxSize, or adopt an existing resource
              reason: FieldValueRequired
              rule: has(self.maxSize) || has(self.adopt)
            - fieldPath: .subnetNames
              message: set subnetNames or subnetIds, or adopt an existing resource
              reason: FieldValueInvalid
              rule: has(self.adopt) || has(self.subnetNames) || has(self.subnetIds)
            - fieldPath: .maxSize
              message: must be at least minSize
              reason: FieldValueInvalid
              rule: "!has(self.maxSize) || self.?minSize.orValue(0) <= self.maxSize"
            - fieldPath: .desiredCapacity
              message: must be from minSize to maxSize
              reason: FieldValueInvalid
              rule: "!has(self.desiredCapacity) || (self.?minSize.orValue(0) <= self.desiredCapacity && self.desiredCapacity <= self.?maxSize.orValue(self.desiredCapacity))"
            - fieldPath: .instancesDistribution
              message: needs instanceTypes
              reason: FieldValueInvalid
              rule: (has(self.instanceTypes) && size(self.instanceTypes) > 0) || !(self.?instancesDistribution.?onDemandBaseCapacity.hasValue() || self.?instancesDistribution.?onDemandPercentageAboveBaseCapacity.hasValue() || self.?instancesDistribution.?spotAllocationStrategy.hasValue() || self.?instancesDistribution.?spotInstancePools.hasValue() || self.?instancesDistribution.?spotMaxPrice.hasValue())
            - fieldPath: .observeOnly
              message: needs adopt, to say what to observe
              reason: FieldValueInvalid
              rule: "!self.?observeOnly.orValue(false) || has(self.adopt)"
          status:
            default:
              observedGeneration: -1
            description: What AWS holds for the object, and what is being done about it.
            properties:
              adopted:
                description: Whether the resource was taken over and not created.
                type: boolean
              conditions:
                description: Ready, Reconciling, Stalled and Drifted.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      type: string
                    message:
                      description: The details, for people.
                      type: string
                    reason:
                      description: One word for scripts.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: Ready, Reconciling, Stalled or Drifted.
                      type: string
                  required:
                  - type
                  - status
                  - reason
                  type: object
                type: array
              drift:
                description: What was changed outside Kubernetes and still differs.
                items:
                  properties:
                    by:
                      description: Who made the change, if an event said so.
                      type: string
                    field:
                      description: The field of the spec, or "resource" if all of it is gone.
                      type: string
                    found:
                      description: What AWS holds.
                      type: string
                    wanted:
                      description: What the spec asks for.
                      type: string
                  required:
                  - field
                  - wanted
                  - found
                  type: object
                type: array
              fixed:
                description: Whether edits of fixed fields are refused at admission.
                type: boolean
              id:
                description: The resource's AWS ID.
                type: string
              lookalikes:
                description: AWS IDs of other resources that bear this object's tags, such as copies. They are never changed.
                items:
                  type: string
                type: array
              memo:
                description: Bookkeeping from which a composite's look-ups and children are known again if the stack's table is lost.
                type: string
              observedGeneration:
                default: -1
                description: The generation of the object that this status describes.
                type: integer
              outputs:
                additionalProperties:
                  type: string
                description: "The account, the region, and what AWS chose: addresses, ARNs and the like."
                type: object
              pins:
                description: A composite's look-ups that can go out of date, such as images. The refresh annotation moves to the newest.
                items:
                  properties:
                    name:
                      description: What was looked up.
                      type: string
                    newest:
                      description: The answer that the look-up gives now.
                      type: string
                    pinned:
                      description: The answer that is in use.
                      type: string
                  required:
                  - name
                  - pinned
                  - newest
                  type: object
                type: array
              receipt:
                description: Bookkeeping that orders messages between the cluster and the stack.
                properties:
                  controls:
                    description: The annotations that this status answers.
                    properties:
                      paused:
                        description: Whether the paused annotation was set.
                        type: boolean
                      protected:
                        description: Whether the protected annotation was set.
                        type: boolean
                      reconcile:
                        description: The value of the reconcile annotation.
                        type: string
                      recreate:
                        description: The value of the recreate annotation.
                        type: string
                      refresh:
                        description: The value of the refresh annotation.
                        type: string
                    type: object
                  hash:
                    description: A digest of the object as that change carried it.
                    type: string
                  head:
                    description: The last change that the stack accepted.
                    type: string
                  rev:
                    description: Rises with each new status.
                    minimum: 0
                    type: integer
                type: object
              repairs:
                description: How many times drift has been repaired.
                minimum: 0
                type: integer
              resolved:
                additionalProperties:
                  type: string
                description: The AWS IDs that the object's references stand for.
                type: object
              unmanaged:
                description: Rules, routes or policies on the resource that no object declares.
                items:
                  type: string
                type: array
              waitingFor:
                description: The objects that this one waits for, as Kind/namespace/name.
                items:
                  type: string
                type: array
              warnings:
                description: Fields of the spec that have no effect, and why.
                items:
                  type: string
                type: array
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - fieldPath: .spec.autoScalingGroupName
          message: "cannot change once created: create another AutoScalingGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.autoScalingGroupName) && has(oldSelf.spec.autoScalingGroupName) ? self.spec.autoScalingGroupName == oldSelf.spec.autoScalingGroupName : has(self.spec.autoScalingGroupName) == has(oldSelf.spec.autoScalingGroupName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.region
          message: "cannot change once created: create another AutoScalingGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.region) && has(oldSelf.spec.region) ? self.spec.region == oldSelf.spec.region : has(self.spec.region) == has(oldSelf.spec.region) || oldSelf.status.?adopted.orValue(false) || (has(self.spec.region) && oldSelf.status.?outputs[?'region'].hasValue() && self.spec.region == oldSelf.status.outputs['region']))"
        - fieldPath: .spec.adopt
          message: "can only be removed once the object has its resource: adopt with a new object"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (!has(self.spec.adopt) || (has(oldSelf.spec.adopt) && self.spec.adopt == oldSelf.spec.adopt))"
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    helm.sh/resource-policy: keep
    kloudformation.dev/digest: 4a655e6c928e156cf134135404d4a474
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    kloudformation.dev/kind: IAMOIDCProvider
  name: iamoidcproviders.kloudformation.dev
spec:
  group: kloudformation.dev
  names:
    categories:
    - kloud
    kind: IAMOIDCProvider
    plural: iamoidcproviders
    shortNames:
    - koidc
    singular: iamoidcprovider
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.id
      name: AWS ID
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.conditions[?(@.type=="Drifted")].status
      name: Drifted
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: An OpenID Connect issuer whose tokens roles can trust, such as an EKS cluster for its service accounts.
        properties:
          spec:
            description: What AWS should hold.
            properties:
              adopt:
                description: The AWS ID or AWS name of an existing resource to take over.
                maxLength: 2048
                minLength: 1
                type: string
              clientIdList:
                description: "The audiences that a token may have. Default: [\"sts.amazonaws.com\"]."
                items:
                  maxLength: 255
                  minLength: 1
                  type: string
                maxItems: 100
                type: array
              controlPlaneName:
                description: Kubernetes name of the EKSControlPlane that is the issuer. Fixed once created.
                maxLength: 317
                minLength: 1
                type: string
              deletionPolicy:
                description: What deleting the object does to the resource. Defaults to Delete, or to Retain if it was adopted.
                enum:
                - Delete
                - Retain
                type: string
              driftPolicy:
                description: Whether a change made outside Kubernetes is undone (Repair, the default) or only shown (Report).
                enum:
                - Repair
                - Report
                type: string
              observeOnly:
                description: "With adopt: read the resource and let other objects refer to it, but never write to it."
                type: boolean
              tags:
                description: AWS tags. Tags that someone else adds are left alone.
                items:
                  properties:
                    key:
                      description: "The tag's key. The prefixes aws: and kloudformation.dev/ are reserved."
                      maxLength: 128
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: "the prefixes aws: and kloudformation.dev/ are reserved"
                        rule: "!self.lowerAscii().startsWith('aws:') && !self.startsWith('kloudformation.dev/')"
                    value:
                      description: The tag's value. Defaults to an empty one.
                      maxLength: 256
                      minLength: 0
                      type: string
                  required:
                  - key
                  type: object
                maxItems: 45
                type: array
                x-kubernetes-list-map-keys:
                - key
                x-kubernetes-list-type: map
              thumbprintList:
                description: The SHA-1 digests of the issuer's root certificates. IAM needs them only for a root that it does not know.
                items:
                  maxLength: 40
                  minLength: 40
                  type: string
                maxItems: 5
                minItems: 1
                type: array
              url:
                description: The URL of another issuer. Fixed once created.
                maxLength: 255
                minLength: 9
                pattern: ^https://[^?#\s]+$
                type: string
            type: object
            x-kubernetes-validations:
            - fieldPath: .controlPlaneName
              message: set one of controlPlaneName, url, or adopt an existing resource
              reason: FieldValueRequired
              rule: has(self.controlPlaneName) || has(self.url) || has(self.adopt)
            - fieldPath: .url
              message: set only one of controlPlaneName, url
              reason: FieldValueForbidden
              rule: "!has(self.url) || !(has(self.controlPlaneName))"
            - fieldPath: .observeOnly
              message: needs adopt, to say what to observe
              reason: FieldValueInvalid
              rule: "!self.?observeOnly.orValue(false) || has(self.adopt)"
          status:
            default:
              observedGeneration: -1
            description: What AWS holds for the object, and what is being done about it.
            properties:
              adopted:
                description: Whether the resource was taken over and not created.
                type: boolean
              conditions:
                description: Ready, Reconciling, Stalled and Drifted.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      type: string
                    message:
                      description: The details, for people.
                      type: string
                    reason:
                      description: One word for scripts.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: Ready, Reconciling, Stalled or Drifted.
                      type: string
                  required:
                  - type
                  - status
                  - reason
                  type: object
                type: array
              drift:
                description: What was changed outside Kubernetes and still differs.
                items:
                  properties:
                    by:
                      description: Who made the change, if an event said so.
                      type: string
                    field:
                      description: The field of the spec, or "resource" if all of it is gone.
                      type: string
                    found:
                      description: What AWS holds.
                      type: string
                    wanted:
                      description: What the spec asks for.
                      type: string
                  required:
                  - field
                  - wanted
                  - found
                  type: object
                type: array
              fixed:
                description: Whether edits of fixed fields are refused at admission.
                type: boolean
              id:
                description: The resource's AWS ID.
                type: string
              lookalikes:
                description: AWS IDs of other resources that bear this object's tags, such as copies. They are never changed.
                items:
                  type: string
                type: array
              memo:
                description: Bookkeeping from which a composite's look-ups and children are known again if the stack's table is lost.
                type: string
              observedGeneration:
                default: -1
                description: The generation of the object that this status describes.
                type: integer
              outputs:
                additionalProperties:
                  type: string
                description: "The account, the region, and what AWS chose: addresses, ARNs and the like."
                type: object
              pins:
                description: A composite's look-ups that can go out of date, such as images. The refresh annotation moves to the newest.
                items:
                  properties:
                    name:
                      description: What was looked up.
                      type: string
                    newest:
                      description: The answer that the look-up gives now.
                      type: string
                    pinned:
                      description: The answer that is in use.
                      type: string
                  required:
                  - name
                  - pinned
                  - newest
                  type: object
                type: array
              receipt:
                description: Bookkeeping that orders messages between the cluster and the stack.
                properties:
                  controls:
                    description: The annotations that this status answers.
                    properties:
                      paused:
                        description: Whether the paused annotation was set.
                        type: boolean
                      protected:
                        description: Whether the protected annotation was set.
                        type: boolean
                      reconcile:
                        description: The value of the reconcile annotation.
                        type: string
                      recreate:
                        description: The value of the recreate annotation.
                        type: string
                      refresh:
                        description: The value of the refresh annotation.
                        type: string
                    type: object
                  hash:
                    description: A digest of the object as that change carried it.
                    type: string
                  head:
                    description: The last change that the stack accepted.
                    type: string
                  rev:
                    description: Rises with each new status.
                    minimum: 0
                    type: integer
                type: object
              repairs:
                description: How many times drift has been repaired.
                minimum: 0
                type: integer
              resolved:
                additionalProperties:
                  type: string
                description: The AWS IDs that the object's references stand for.
                type: object
              unmanaged:
                description: Rules, routes or policies on the resource that no object declares.
                items:
                  type: string
                type: array
              waitingFor:
                description: The objects that this one waits for, as Kind/namespace/name.
                items:
                  type: string
                type: array
              warnings:
                description: Fields of the spec that have no effect, and why.
                items:
                  type: string
                type: array
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - fieldPath: .spec.controlPlaneName
          message: "cannot change once created. To follow a renamed EKSControlPlane, wait until this object says ReferenceNotFound: the edit is allowed then. To use a different EKSControlPlane, create another IAMOIDCProvider with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.controlPlaneName) && has(oldSelf.spec.controlPlaneName) ? self.spec.controlPlaneName == oldSelf.spec.controlPlaneName : has(self.spec.controlPlaneName) == has(oldSelf.spec.controlPlaneName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.url
          message: "cannot change once created: create another IAMOIDCProvider with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.url) && has(oldSelf.spec.url) ? self.spec.url == oldSelf.spec.url : has(self.spec.url) == has(oldSelf.spec.url) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.adopt
          message: "can only be removed once the object has its resource: adopt with a new object"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (!has(self.spec.adopt) || (has(oldSelf.spec.adopt) && self.spec.adopt == oldSelf.spec.adopt))"
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    helm.sh/resource-policy: keep
    kloudformation.dev/digest: c2920a5af513d81a2a4f0c032db9a34e
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    kloudformation.dev/kind: LogGroup
  name: loggroups.kloudformation.dev
spec:
  group: kloudformation.dev
  names:
    categories:
    - kloud
    kind: LogGroup
    plural: loggroups
    shortNames:
    - klogs
    singular: loggroup
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.id
      name: AWS ID
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.conditions[?(@.type=="Drifted")].status
      name: Drifted
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: A CloudWatch log group. Its logs go with it, unless deletionPolicy is Retain.
        properties:
          spec:
            default: {}
            description: What AWS should hold.
            properties:
              adopt:
                description: The AWS ID or AWS name of an existing resource to take over.
                maxLength: 2048
                minLength: 1
                type: string
              deletionPolicy:
                description: What deleting the object does to the resource. Defaults to Delete, or to Retain if it was adopted.
                enum:
                - Delete
                - Retain
                type: string
              driftPolicy:
                description: Whether a change made outside Kubernetes is undone (Repair, the default) or only shown (Report).
                enum:
                - Repair
                - Report
                type: string
              kmsKeyId:
                description: "AWS ARN of the KMS key for new logs, whose policy must admit CloudWatch Logs. Default: \"\"."
                maxLength: 2048
                minLength: 1
                pattern: "^arn:"
                type: string
              logGroupName:
                description: "AWS name of the group. That of an EKS cluster is /aws/eks/NAME/cluster. Default: made from the namespace and name. Fixed once created."
                maxLength: 512
                minLength: 1
                pattern: ^[A-Za-z0-9._/#-]+$
                type: string
              observeOnly:
                description: "With adopt: read the resource and let other objects refer to it, but never write to it."
                type: boolean
              region:
                description: The AWS region. Defaults to that of what the object refers to, else the stack's. Fixed once created.
                maxLength: 32
                minLength: 1
                pattern: ^[a-z]{2,4}(-[a-z]+)+-[0-9]+$
                type: string
              retentionInDays:
                description: "For how long logs are kept. 0 is for ever. Default: 0."
                enum:
                - 0
                - 1
                - 3
                - 5
                - 7
                - 14
                - 30
                - 60
                - 90
                - 120
                - 150
                - 180
                - 365
                - 400
                - 545
                - 731
                - 1096
                - 1827
                - 2192
                - 2557
                - 2922
                - 3288
                - 3653
                type: integer
              tags:
                description: AWS tags. Tags that someone else adds are left alone.
                items:
                  properties:
                    key:
                      description: "The tag's key. The prefixes aws: and kloudformation.dev/ are reserved."
                      maxLength: 128
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: "the prefixes aws: and kloudformation.dev/ are reserved"
                        rule: "!self.lowerAscii().startsWith('aws:') && !self.startsWith('kloudformation.dev/')"
                    value:
                      description: The tag's value. Defaults to an empty one.
                      maxLength: 256
                      minLength: 0
                      type: string
                  required:
                  - key
                  type: object
                maxItems: 45
                type: array
                x-kubernetes-list-map-keys:
                - key
                x-kubernetes-list-type: map
            type: object
            x-kubernetes-validations:
            - fieldPath: .observeOnly
              message: needs adopt, to say what to observe
              reason: FieldValueInvalid
              rule: "!self.?observeOnly.orValue(false) || has(self.adopt)"
          status:
            default:
              observedGeneration: -1
            description: What AWS holds for the object, and what is being done about it.
            properties:
              adopted:
                description: Whether the resource was taken over and not created.
                type: boolean
              conditions:
                description: Ready, Reconciling, Stalled and Drifted.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      type: string
                    message:
                      description: The details, for people.
                      type: string
                    reason:
                      description: One word for scripts.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: Ready, Reconciling, Stalled or Drifted.
                      type: string
                  required:
                  - type
                  - status
                  - reason
                  type: object
                type: array
              drift:
                description: What was changed outside Kubernetes and still differs.
                items:
                  properties:
                    by:
                      description: Who made the change, if an event said so.
                      type: string
                    field:
                      description: The field of the spec, or "resource" if all of it is gone.
                      type: string
                    found:
                      description: What AWS holds.
                      type: string
                    wanted:
                      description: What the spec asks for.
                      type: string
                  required:
                  - field
                  - wanted
                  - found
                  type: object
                type: array
              fixed:
                description: Whether edits of fixed fields are refused at admission.
                type: boolean
              id:
                description: The resource's AWS ID.
                type: string
              lookalikes:
                description: AWS IDs of other resources that bear this object's tags, such as copies. They are never changed.
                items:
                  type: string
                type: array
              memo:
                description: Bookkeeping from which a composite's look-ups and children are known again if the stack's table is lost.
                type: string
              observedGeneration:
                default: -1
                description: The generation of the object that this status describes.
                type: integer
              outputs:
                additionalProperties:
                  type: string
                description: "The account, the region, and what AWS chose: addresses, ARNs and the like."
                type: object
              pins:
                description: A composite's look-ups that can go out of date, such as images. The refresh annotation moves to the newest.
                items:
                  properties:
                    name:
                      description: What was looked up.
                      type: string
                    newest:
                      description: The answer that the look-up gives now.
                      type: string
                    pinned:
                      description: The answer that is in use.
                      type: string
                  required:
                  - name
                  - pinned
                  - newest
                  type: object
                type: array
              receipt:
                description: Bookkeeping that orders messages between the cluster and the stack.
                properties:
                  controls:
                    description: The annotations that this status answers.
                    properties:
                      paused:
                        description: Whether the paused annotation was set.
                        type: boolean
                      protected:
                        description: Whether the protected annotation was set.
                        type: boolean
                      reconcile:
                        description: The value of the reconcile annotation.
                        type: string
                      recreate:
                        description: The value of the recreate annotation.
                        type: string
                      refresh:
                        description: The value of the refresh annotation.
                        type: string
                    type: object
                  hash:
                    description: A digest of the object as that change carried it.
                    type: string
                  head:
                    description: The last change that the stack accepted.
                    type: string
                  rev:
                    description: Rises with each new status.
                    minimum: 0
                    type: integer
                type: object
              repairs:
                description: How many times drift has been repaired.
                minimum: 0
                type: integer
              resolved:
                additionalProperties:
                  type: string
                description: The AWS IDs that the object's references stand for.
                type: object
              unmanaged:
                description: Rules, routes or policies on the resource that no object declares.
                items:
                  type: string
                type: array
              waitingFor:
                description: The objects that this one waits for, as Kind/namespace/name.
                items:
                  type: string
                type: array
              warnings:
                description: Fields of the spec that have no effect, and why.
                items:
                  type: string
                type: array
            type: object
        type: object
        x-kubernetes-validations:
        - fieldPath: .spec.logGroupName
          message: "cannot change once created: create another LogGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.logGroupName) && has(oldSelf.spec.logGroupName) ? self.spec.logGroupName == oldSelf.spec.logGroupName : has(self.spec.logGroupName) == has(oldSelf.spec.logGroupName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.region
          message: "cannot change once created: create another LogGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.region) && has(oldSelf.spec.region) ? self.spec.region == oldSelf.spec.region : has(self.spec.region) == has(oldSelf.spec.region) || oldSelf.status.?adopted.orValue(false) || (has(self.spec.region) && oldSelf.status.?outputs[?'region'].hasValue() && self.spec.region == oldSelf.status.outputs['region']))"
        - fieldPath: .spec.adopt
          message: "can only be removed once the object has its resource: adopt with a new object"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (!has(self.spec.adopt) || (has(oldSelf.spec.adopt) && self.spec.adopt == oldSelf.spec.adopt))"
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    helm.sh/resource-policy: keep
    kloudformation.dev/digest: 1a43f1dfcf1f829941d07f244f3954e5
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    kloudformation.dev/kind: SQSQueue
  name: sqsqueues.kloudformation.dev
spec:
  group: kloudformation.dev
  names:
    categories:
    - kloud
    kind: SQSQueue
    plural: sqsqueues
    shortNames:
    - kqueue
    singular: sqsqueue
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.id
      name: AWS ID
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.conditions[?(@.type=="Drifted")].status
      name: Drifted
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: A standard SQS queue, such as the one in which Karpenter learns of interruptions. Its messages go with it.
        properties:
          spec:
            default: {}
            description: What AWS should hold.
            properties:
              adopt:
                description: The AWS ID or AWS name of an existing resource to take over.
                maxLength: 2048
                minLength: 1
                type: string
              deletionPolicy:
                description: What deleting the object does to the resource. Defaults to Delete, or to Retain if it was adopted.
                enum:
                - Delete
                - Retain
                type: string
              driftPolicy:
                description: Whether a change made outside Kubernetes is undone (Repair, the default) or only shown (Report).
                enum:
                - Repair
                - Report
                type: string
              messageRetentionPeriod:
                description: "For how many seconds a message is kept. Default: 345600."
                maximum: 1209600
                minimum: 60
                type: integer
              observeOnly:
                description: "With adopt: read the resource and let other objects refer to it, but never write to it."
                type: boolean
              policy:
                description: "Who else may use the queue, as a policy in JSON. Default: \"\"."
                maxLength: 8192
                minLength: 1
                type: string
              queueName:
                description: "AWS name of the queue. It may not start with the stack's name and a hyphen. Default: made from the namespace and name. Fixed once created."
                maxLength: 80
                minLength: 1
                pattern: ^[A-Za-z0-9_-]+$
                type: string
              region:
                description: The AWS region. Defaults to that of what the object refers to, else the stack's. Fixed once created.
                maxLength: 32
                minLength: 1
                pattern: ^[a-z]{2,4}(-[a-z]+)+-[0-9]+$
                type: string
              sqsManagedSseEnabled:
                description: "Whether SQS encrypts messages with a key of its own. Default: true."
                type: boolean
              tags:
                description: AWS tags. Tags that someone else adds are left alone.
                items:
                  properties:
                    key:
                      description: "The tag's key. The prefixes aws: and kloudformation.dev/ are reserved."
                      maxLength: 128
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: "the prefixes aws: and kloudformation.dev/ are reserved"
                        rule: "!self.lowerAscii().startsWith('aws:') && !self.startsWith('kloudformation.dev/')"
                    value:
                      description: The tag's value. Defaults to an empty one.
                      maxLength: 256
                      minLength: 0
                      type: string
                  required:
                  - key
                  type: object
                maxItems: 45
                type: array
                x-kubernetes-list-map-keys:
                - key
                x-kubernetes-list-type: map
              visibilityTimeout:
                description: "For how many seconds a received message is hidden. Default: 30."
                maximum: 43200
                minimum: 0
                type: integer
            type: object
            x-kubernetes-validations:
            - fieldPath: .observeOnly
              message: needs adopt, to say what to observe
              reason: FieldValueInvalid
              rule: "!self.?observeOnly.orValue(false) || has(self.adopt)"
          status:
            default:
              observedGeneration: -1
            description: What AWS holds for the object, and what is being done about it.
            properties:
              adopted:
                description: Whether the resource was taken over and not created.
                type: boolean
              conditions:
                description: Ready, Reconciling, Stalled and Drifted.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      type: string
                    message:
                      description: The details, for people.
                      type: string
                    reason:
                      description: One word for scripts.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: Ready, Reconciling, Stalled or Drifted.
                      type: string
                  required:
                  - type
                  - status
                  - reason
                  type: object
                type: array
              drift:
                description: What was changed outside Kubernetes and still differs.
                items:
                  properties:
                    by:
                      description: Who made the change, if an event said so.
                      type: string
                    field:
                      description: The field of the spec, or "resource" if all of it is gone.
                      type: string
                    found:
                      description: What AWS holds.
                      type: string
                    wanted:
                      description: What the spec asks for.
                      type: string
                  required:
                  - field
                  - wanted
                  - found
                  type: object
                type: array
              fixed:
                description: Whether edits of fixed fields are refused at admission.
                type: boolean
              id:
                description: The resource's AWS ID.
                type: string
              lookalikes:
                description: AWS IDs of other resources that bear this object's tags, such as copies. They are never changed.
                items:
                  type: string
                type: array
              memo:
                description: Bookkeeping from which a composite's look-ups and children are known again if the stack's table is lost.
                type: string
              observedGeneration:
                default: -1
                description: The generation of the object that this status describes.
                type: integer
              outputs:
                additionalProperties:
                  type: string
                description: "The account, the region, and what AWS chose: addresses, ARNs and the like."
                type: object
              pins:
                description: A composite's look-ups that can go out of date, such as images. The refresh annotation moves to the newest.
                items:
                  properties:
                    name:
                      description: What was looked up.
                      type: string
                    newest:
                      description: The answer that the look-up gives now.
                      type: string
                    pinned:
                      description: The answer that is in use.
                      type: string
                  required:
                  - name
                  - pinned
                  - newest
                  type: object
                type: array
              receipt:
                description: Bookkeeping that orders messages between the cluster and the stack.
                properties:
                  controls:
                    description: The annotations that this status answers.
                    properties:
                      paused:
                        description: Whether the paused annotation was set.
                        type: boolean
                      protected:
                        description: Whether the protected annotation was set.
                        type: boolean
                      reconcile:
                        description: The value of the reconcile annotation.
                        type: string
                      recreate:
                        description: The value of the recreate annotation.
                        type: string
                      refresh:
                        description: The value of the refresh annotation.
                        type: string
                    type: object
                  hash:
                    description: A digest of the object as that change carried it.
                    type: string
                  head:
                    description: The last change that the stack accepted.
                    type: string
                  rev:
                    description: Rises with each new status.
                    minimum: 0
                    type: integer
                type: object
              repairs:
                description: How many times drift has been repaired.
                minimum: 0
                type: integer
              resolved:
                additionalProperties:
                  type: string
                description: The AWS IDs that the object's references stand for.
                type: object
              unmanaged:
                description: Rules, routes or policies on the resource that no object declares.
                items:
                  type: string
                type: array
              waitingFor:
                description: The objects that this one waits for, as Kind/namespace/name.
                items:
                  type: string
                type: array
              warnings:
                description: Fields of the spec that have no effect, and why.
                items:
                  type: string
                type: array
            type: object
        type: object
        x-kubernetes-validations:
        - fieldPath: .spec.queueName
          message: "cannot change once created: create another SQSQueue with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.queueName) && has(oldSelf.spec.queueName) ? self.spec.queueName == oldSelf.spec.queueName : has(self.spec.queueName) == has(oldSelf.spec.queueName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.region
          message: "cannot change once created: create another SQSQueue with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.region) && has(oldSelf.spec.region) ? self.spec.region == oldSelf.spec.region : has(self.spec.region) == has(oldSelf.spec.region) || oldSelf.status.?adopted.orValue(false) || (has(self.spec.region) && oldSelf.status.?outputs[?'region'].hasValue() && self.spec.region == oldSelf.status.outputs['region']))"
        - fieldPath: .spec.adopt
          message: "can only be removed once the object has its resource: adopt with a new object"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (!has(self.spec.adopt) || (has(oldSelf.spec.adopt) && self.spec.adopt == oldSelf.spec.adopt))"
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    helm.sh/resource-policy: keep
    kloudformation.dev/digest: cd33ad1fb1974ac44f22e0a9be1c29e6
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    kloudformation.dev/kind: EventRule
  name: eventrules.kloudformation.dev
spec:
  group: kloudformation.dev
  names:
    categories:
    - kloud
    kind: EventRule
    plural: eventrules
    shortNames:
    - krule
    singular: eventrule
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.id
      name: AWS ID
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.conditions[?(@.type=="Drifted")].status
      name: Drifted
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: An EventBridge rule on the default bus, which sends the events that match it to queues or other targets.
        properties:
          spec:
            description: What AWS should hold.
            properties:
              adopt:
                description: The AWS ID or AWS name of an existing resource to take over.
                maxLength: 2048
                minLength: 1
                type: string
              deletionPolicy:
                description: What deleting the object does to the resource. Defaults to Delete, or to Retain if it was adopted.
                enum:
                - Delete
                - Retain
                type: string
              description:
                description: "What the rule is for. Default: \"\"."
                maxLength: 512
                minLength: 0
                type: string
              driftPolicy:
                description: Whether a change made outside Kubernetes is undone (Repair, the default) or only shown (Report).
                enum:
                - Repair
                - Report
                type: string
              eventPattern:
                description: The events that match, as a pattern in JSON.
                maxLength: 4096
                minLength: 2
                type: string
              observeOnly:
                description: "With adopt: read the resource and let other objects refer to it, but never write to it."
                type: boolean
              region:
                description: The AWS region. Defaults to that of what the object refers to, else the stack's. Fixed once created.
                maxLength: 32
                minLength: 1
                pattern: ^[a-z]{2,4}(-[a-z]+)+-[0-9]+$
                type: string
              ruleName:
                description: "AWS name of the rule. It may not start with the stack's name and a hyphen. Default: made from the namespace and name. Fixed once created."
                maxLength: 64
                minLength: 1
                pattern: ^[A-Za-z0-9._-]+$
                type: string
              sqsQueueNames:
                description: Kubernetes names of SQSQueues to send to. Each one's policy must admit events.amazonaws.com.
                items:
                  maxLength: 317
                  minLength: 1
                  type: string
                maxItems: 5
                type: array
              state:
                description: "Whether it sends anything. Default: ENABLED."
                enum:
                - ENABLED
                - DISABLED
                type: string
              tags:
                description: AWS tags. Tags that someone else adds are left alone.
                items:
                  properties:
                    key:
                      description: "The tag's key. The prefixes aws: and kloudformation.dev/ are reserved."
                      maxLength: 128
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: "the prefixes aws: and kloudformation.dev/ are reserved"
                        rule: "!self.lowerAscii().startsWith('aws:') && !self.startsWith('kloudformation.dev/')"
                    value:
                      description: The tag's value. Defaults to an empty one.
                      maxLength: 256
                      minLength: 0
                      type: string
                  required:
                  - key
                  type: object
                maxItems: 45
                type: array
                x-kubernetes-list-map-keys:
                - key
                x-kubernetes-list-type: map
              targetArns:
                description: AWS ARNs of more targets, which need no role. A rule has at most five.
                items:
                  maxLength: 2048
                  minLength: 1
                  type: string
                maxItems: 5
                type: array
            type: object
            x-kubernetes-validations:
            - fieldPath: .eventPattern
              message: set eventPattern, or adopt an existing resource
              reason: FieldValueRequired
              rule: has(self.eventPattern) || has(self.adopt)
            - fieldPath: .observeOnly
              message: needs adopt, to say what to observe
              reason: FieldValueInvalid
              rule: "!self.?observeOnly.orValue(false) || has(self.adopt)"
          status:
            default:
              observedGeneration: -1
            description: What AWS holds for the object, and what is being done about it.
            properties:
              adopted:
                description: Whether the resource was taken over and not created.
                type: boolean
              conditions:
                description: Ready, Reconciling, Stalled and Drifted.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      type: string
                    message:
                      description: The details, for people.
                      type: string
                    reason:
                      description: One word for scripts.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: Ready, Reconciling, Stalled or Drifted.
                      type: string
                  required:
                  - type
                  - status
                  - reason
                  type: object
                type: array
              drift:
                description: What was changed outside Kubernetes and still differs.
                items:
                  properties:
                    by:
                      description: Who made the change, if an event said so.
                      type: string
                    field:
                      description: The field of the spec, or "resource" if all of it is gone.
                      type: string
                    found:
                      description: What AWS holds.
                      type: string
                    wanted:
                      description: What the spec asks for.
                      type: string
                  required:
                  - field
                  - wanted
                  - found
                  type: object
                type: array
              fixed:
                description: Whether edits of fixed fields are refused at admission.
                type: boolean
              id:
                description: The resource's AWS ID.
                type: string
              lookalikes:
                description: AWS IDs of other resources that bear this object's tags, such as copies. They are never changed.
                items:
                  type: string
                type: array
              memo:
                description: Bookkeeping from which a composite's look-ups and children are known again if the stack's table is lost.
                type: string
              observedGeneration:
                default: -1
                description: The generation of the object that this status describes.
                type: integer
              outputs:
                additionalProperties:
                  type: string
                description: "The account, the region, and what AWS chose: addresses, ARNs and the like."
                type: object
              pins:
                description: A composite's look-ups that can go out of date, such as images. The refresh annotation moves to the newest.
                items:
                  properties:
                    name:
                      description: What was looked up.
                      type: string
                    newest:
                      description: The answer that the look-up gives now.
                      type: string
                    pinned:
                      description: The answer that is in use.
                      type: string
                  required:
                  - name
                  - pinned
                  - newest
                  type: object
                type: array
              receipt:
                description: Bookkeeping that orders messages between the cluster and the stack.
                properties:
                  controls:
                    description: The annotations that this status answers.
                    properties:
                      paused:
                        description: Whether the paused annotation was set.
                        type: boolean
                      protected:
                        description: Whether the protected annotation was set.
                        type: boolean
                      reconcile:
                        description: The value of the reconcile annotation.
                        type: string
                      recreate:
                        description: The value of the recreate annotation.
                        type: string
                      refresh:
                        description: The value of the refresh annotation.
                        type: string
                    type: object
                  hash:
                    description: A digest of the object as that change carried it.
                    type: string
                  head:
                    description: The last change that the stack accepted.
                    type: string
                  rev:
                    description: Rises with each new status.
                    minimum: 0
                    type: integer
                type: object
              repairs:
                description: How many times drift has been repaired.
                minimum: 0
                type: integer
              resolved:
                additionalProperties:
                  type: string
                description: The AWS IDs that the object's references stand for.
                type: object
              unmanaged:
                description: Rules, routes or policies on the resource that no object declares.
                items:
                  type: string
                type: array
              waitingFor:
                description: The objects that this one waits for, as Kind/namespace/name.
                items:
                  type: string
                type: array
              warnings:
                description: Fields of the spec that have no effect, and why.
                items:
                  type: string
                type: array
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - fieldPath: .spec.region
          message: "cannot change once created: create another EventRule with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.region) && has(oldSelf.spec.region) ? self.spec.region == oldSelf.spec.region : has(self.spec.region) == has(oldSelf.spec.region) || oldSelf.status.?adopted.orValue(false) || (has(self.spec.region) && oldSelf.status.?outputs[?'region'].hasValue() && self.spec.region == oldSelf.status.outputs['region']))"
        - fieldPath: .spec.ruleName
          message: "cannot change once created: create another EventRule with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.ruleName) && has(oldSelf.spec.ruleName) ? self.spec.ruleName == oldSelf.spec.ruleName : has(self.spec.ruleName) == has(oldSelf.spec.ruleName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.adopt
          message: "can only be removed once the object has its resource: adopt with a new object"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (!has(self.spec.adopt) || (has(oldSelf.spec.adopt) && self.spec.adopt == oldSelf.spec.adopt))"
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    helm.sh/resource-policy: keep
    kloudformation.dev/digest: 855fdc1791e93b629dc584e041f6706a
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    kloudformation.dev/kind: EKSControlPlane
  name: ekscontrolplanes.kloudformation.dev
spec:
  group: kloudformation.dev
  names:
    categories:
    - kloud
    kind: EKSControlPlane
    plural: ekscontrolplanes
    shortNames:
    - kekscp
    singular: ekscontrolplane
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.id
      name: AWS ID
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.conditions[?(@.type=="Drifted")].status
      name: Drifted
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: The control plane of an EKS cluster. Nobody administers it until an EKSAccessEntry says who.
        properties:
          spec:
            description: What AWS should hold.
            properties:
              adopt:
                description: The AWS ID or AWS name of an existing resource to take over.
                maxLength: 2048
                minLength: 1
                type: string
              authenticationMode:
                description: "Where the cluster looks up IAM principals. It can only move towards API. CONFIG_MAP is for an adopted cluster. Default: API_AND_CONFIG_MAP."
                enum:
                - CONFIG_MAP
                - API_AND_CONFIG_MAP
                - API
                type: string
              autoMode:
                description: Whether EKS runs nodes, load balancers and block storage itself.
                type: boolean
              bootstrapSelfManagedAddons:
                description: Whether EKS installs unmanaged copies of vpc-cni, kube-proxy and CoreDNS. It does, except in auto mode. Fixed once created.
                type: boolean
              clusterName:
                description: "AWS name of the cluster. Default: made from the namespace and name. Fixed once created."
                maxLength: 100
                minLength: 1
                pattern: ^[0-9A-Za-z][\w-]*$
                type: string
              controlPlaneEgressMode:
                description: Who routes the control plane's own traffic, such as that to webhooks. It cannot go back to AWS_MANAGED.
                enum:
                - AWS_MANAGED
                - CUSTOMER_ROUTED
                - CUSTOMER_ISOLATED
                type: string
              controlPlaneTier:
                description: The control plane's capacity.
                enum:
                - standard
                - tier-xl
                - tier-2xl
                - tier-4xl
                - tier-8xl
                type: string
              deletionPolicy:
                description: What deleting the object does to the resource. Defaults to Delete, or to Retain if it was adopted.
                enum:
                - Delete
                - Retain
                type: string
              deletionProtection:
                description: Whether EKS refuses to delete the cluster. Turn it off before you delete the object.
                type: boolean
              driftPolicy:
                description: Whether a change made outside Kubernetes is undone (Repair, the default) or only shown (Report).
                enum:
                - Repair
                - Report
                type: string
              encryptionKeyArn:
                description: ARN of the KMS key for envelope encryption. It can be added later, but never changed or removed.
                maxLength: 2048
                minLength: 1
                pattern: ^arn:[a-z-]+:kms:[!-~]+$
                type: string
              endpointPrivateAccess:
                description: "Whether the API server has addresses in the VPC. Default: false."
                type: boolean
              endpointPublicAccess:
                description: "Whether the API server can be reached from the internet. Default: true."
                type: boolean
              forceUpgrade:
                description: Upgrade although upgrade insights fail or an add-on has no version for the next minor.
                type: boolean
              ipFamily:
                description: The addresses that pods and services get. Fixed once created.
                enum:
                - ipv4
                - ipv6
                type: string
              logGroupNames:
                description: Kubernetes names of LogGroups to make before it and remove after it, lest EKS make /aws/eks/NAME/cluster itself.
                items:
                  maxLength: 317
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
              logTypes:
                description: The logs that go to CloudWatch. An empty list turns all off.
                items:
                  enum:
                  - api
                  - audit
                  - authenticator
                  - controllerManager
                  - scheduler
                  type: string
                maxItems: 50
                type: array
              nodePools:
                description: Auto mode's built-in node pools, which need a node role.
                items:
                  enum:
                  - general-purpose
                  - system
                  type: string
                maxItems: 50
                type: array
              nodeRoleArn:
                description: ARN of a node role that is managed elsewhere.
                maxLength: 2048
                minLength: 1
                pattern: ^arn:[a-z-]+:iam::[0-9]{12}:role/[!-~]+$
                type: string
              nodeRoleName:
                description: Kubernetes name of the Role of the built-in pools' nodes. It cannot change while they use it.
                maxLength: 317
                minLength: 1
                type: string
              observeOnly:
                description: "With adopt: read the resource and let other objects refer to it, but never write to it."
                type: boolean
              policyAttachmentNames:
                description: Kubernetes names of the IAMAttachRolePolicy objects of its roles, which are then made before it and removed after it.
                items:
                  maxLength: 317
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
              publicAccessCidrs:
                description: The ranges that may reach the public endpoint. Without it, all.
                items:
                  maxLength: 2048
                  minLength: 1
                  type: string
                maxItems: 40
                minItems: 1
                type: array
              region:
                description: The AWS region. Defaults to that of what the object refers to, else the stack's. Fixed once created.
                maxLength: 32
                minLength: 1
                pattern: ^[a-z]{2,4}(-[a-z]+)+-[0-9]+$
                type: string
              roleArn:
                description: ARN of a role that is managed elsewhere. Fixed once created.
                maxLength: 2048
                minLength: 1
                pattern: ^arn:[a-z-]+:iam::[0-9]{12}:role/[!-~]+$
                type: string
              roleName:
                description: Kubernetes name of the Role that the control plane acts as. Fixed once created.
                maxLength: 317
                minLength: 1
                type: string
              securityGroupIds:
                description: AWS IDs of security groups that are managed elsewhere.
                items:
                  maxLength: 2048
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
              securityGroupNames:
                description: Kubernetes names of EC2SecurityGroups for its network interfaces, beside the group that EKS makes.
                items:
                  maxLength: 317
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
              serviceIpv4Cidr:
                description: The range of the services' addresses. Without it, EKS picks one. Fixed once created.
                maxLength: 2048
                minLength: 1
                type: string
              subnetIds:
                description: AWS IDs of subnets that are managed elsewhere.
                items:
                  maxLength: 2048
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
              subnetNames:
                description: Kubernetes names of the Subnets for its network interfaces, in at least two zones.
                items:
                  maxLength: 317
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
              supportType:
                description: At the end of standard support, EKS upgrades the cluster (STANDARD) or charges more for it (EXTENDED).
                enum:
                - STANDARD
                - EXTENDED
                type: string
              tags:
                description: AWS tags. Tags that someone else adds are left alone.
                items:
                  properties:
                    key:
                      description: "The tag's key. The prefixes aws: and kloudformation.dev/ are reserved."
                      maxLength: 128
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: "the prefixes aws: and kloudformation.dev/ are reserved"
                        rule: "!self.lowerAscii().startsWith('aws:') && !self.startsWith('kloudformation.dev/')"
                    value:
                      description: The tag's value. Defaults to an empty one.
                      maxLength: 256
                      minLength: 0
                      type: string
                  required:
                  - key
                  type: object
                maxItems: 45
                type: array
                x-kubernetes-list-map-keys:
                - key
                x-kubernetes-list-type: map
              version:
                description: The version of Kubernetes, such as "1.34". A higher one is reached one minor at a time, and a lower one is refused. Without it, the cluster gets EKS's default and stays there.
                maxLength: 5
                minLength: 3
                pattern: ^1\.[1-9][0-9]{0,2}$
                type: string
              zonalShift:
                description: Whether traffic can be shifted away from an impaired zone.
                type: boolean
            type: object
            x-kubernetes-validations:
            - fieldPath: .roleName
              message: set one of roleName, roleArn, or adopt an existing resource
              reason: FieldValueRequired
              rule: has(self.roleName) || has(self.roleArn) || has(self.adopt)
            - fieldPath: .roleArn
              message: set only one of roleName, roleArn
              reason: FieldValueForbidden
              rule: "!has(self.roleArn) || !(has(self.roleName))"
            - fieldPath: .nodeRoleArn
              message: set only one of nodeRoleName, nodeRoleArn
              reason: FieldValueForbidden
              rule: "!has(self.nodeRoleArn) || !(has(self.nodeRoleName))"
            - fieldPath: .subnetNames
              message: set subnetNames or subnetIds, or adopt an existing resource
              reason: FieldValueInvalid
              rule: has(self.subnetNames) || has(self.subnetIds) || has(self.adopt)
            - fieldPath: .endpointPublicAccess
              message: "a cluster with no public endpoint needs endpointPrivateAccess: true"
              reason: FieldValueInvalid
              rule: self.?endpointPublicAccess.orValue(true) || self.?endpointPrivateAccess.orValue(has(self.adopt))
            - fieldPath: .authenticationMode
              message: "with CONFIG_MAP, only the function that creates the cluster could enter it: use API_AND_CONFIG_MAP"
              reason: FieldValueInvalid
              rule: has(self.adopt) || self.?authenticationMode.orValue('') != 'CONFIG_MAP'
            - fieldPath: .nodePools
              message: nodePools and a node role go together
              reason: FieldValueInvalid
              rule: has(self.adopt) || (has(self.nodePools) && size(self.nodePools) > 0) == (has(self.nodeRoleName) || has(self.nodeRoleArn))
            - fieldPath: .nodePools
              message: "needs autoMode: true"
              reason: FieldValueInvalid
              rule: "!has(self.nodePools) || has(self.autoMode) || has(self.adopt)"
            - fieldPath: .observeOnly
              message: needs adopt, to say what to observe
              reason: FieldValueInvalid
              rule: "!self.?observeOnly.orValue(false) || has(self.adopt)"
          status:
            default:
              observedGeneration: -1
            description: What AWS holds for the object, and what is being done about it.
            properties:
              adopted:
                description: Whether the resource was taken over and not created.
                type: boolean
              conditions:
                description: Ready, Reconciling, Stalled and Drifted.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      type: string
                    message:
                      description: The details, for people.
                      type: string
                    reason:
                      description: One word for scripts.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: Ready, Reconciling, Stalled or Drifted.
                      type: string
                  required:
                  - type
                  - status
                  - reason
                  type: object
                type: array
              drift:
                description: What was changed outside Kubernetes and still differs.
                items:
                  properties:
                    by:
                      description: Who made the change, if an event said so.
                      type: string
                    field:
                      description: The field of the spec, or "resource" if all of it is gone.
                      type: string
                    found:
                      description: What AWS holds.
                      type: string
                    wanted:
                      description: What the spec asks for.
                      type: string
                  required:
                  - field
                  - wanted
                  - found
                  type: object
                type: array
              fixed:
                description: Whether edits of fixed fields are refused at admission.
                type: boolean
              id:
                description: The resource's AWS ID.
                type: string
              lookalikes:
                description: AWS IDs of other resources that bear this object's tags, such as copies. They are never changed.
                items:
                  type: string
                type: array
              memo:
                description: Bookkeeping from which a composite's look-ups and children are known again if the stack's table is lost.
                type: string
              observedGeneration:
                default: -1
                description: The generation of the object that this status describes.
                type: integer
              outputs:
                additionalProperties:
                  type: string
                description: "The account, the region, and what AWS chose: addresses, ARNs and the like."
                type: object
              pins:
                description: A composite's look-ups that can go out of date, such as images. The refresh annotation moves to the newest.
                items:
                  properties:
                    name:
                      description: What was looked up.
                      type: string
                    newest:
                      description: The answer that the look-up gives now.
                      type: string
                    pinned:
                      description: The answer that is in use.
                      type: string
                  required:
                  - name
                  - pinned
                  - newest
                  type: object
                type: array
              receipt:
                description: Bookkeeping that orders messages between the cluster and the stack.
                properties:
                  controls:
                    description: The annotations that this status answers.
                    properties:
                      paused:
                        description: Whether the paused annotation was set.
                        type: boolean
                      protected:
                        description: Whether the protected annotation was set.
                        type: boolean
                      reconcile:
                        description: The value of the reconcile annotation.
                        type: string
                      recreate:
                        description: The value of the recreate annotation.
                        type: string
                      refresh:
                        description: The value of the refresh annotation.
                        type: string
                    type: object
                  hash:
                    description: A digest of the object as that change carried it.
                    type: string
                  head:
                    description: The last change that the stack accepted.
                    type: string
                  rev:
                    description: Rises with each new status.
                    minimum: 0
                    type: integer
                type: object
              repairs:
                description: How many times drift has been repaired.
                minimum: 0
                type: integer
              resolved:
                additionalProperties:
                  type: string
                description: The AWS IDs that the object's references stand for.
                type: object
              unmanaged:
                description: Rules, routes or policies on the resource that no object declares.
                items:
                  type: string
                type: array
              waitingFor:
                description: The objects that this one waits for, as Kind/namespace/name.
                items:
                  type: string
                type: array
              warnings:
                description: Fields of the spec that have no effect, and why.
                items:
                  type: string
                type: array
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - fieldPath: .spec.bootstrapSelfManagedAddons
          message: "cannot change once created: create another EKSControlPlane with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.bootstrapSelfManagedAddons) && has(oldSelf.spec.bootstrapSelfManagedAddons) ? self.spec.bootstrapSelfManagedAddons == oldSelf.spec.bootstrapSelfManagedAddons : has(self.spec.bootstrapSelfManagedAddons) == has(oldSelf.spec.bootstrapSelfManagedAddons) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.clusterName
          message: "cannot change once created: create another EKSControlPlane with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.clusterName) && has(oldSelf.spec.clusterName) ? self.spec.clusterName == oldSelf.spec.clusterName : has(self.spec.clusterName) == has(oldSelf.spec.clusterName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.ipFamily
          message: "cannot change once created: create another EKSControlPlane with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.ipFamily) && has(oldSelf.spec.ipFamily) ? self.spec.ipFamily == oldSelf.spec.ipFamily : has(self.spec.ipFamily) == has(oldSelf.spec.ipFamily) || oldSelf.status.?adopted.orValue(false) || (has(self.spec.ipFamily) && oldSelf.status.?outputs[?'ipFamily'].hasValue() && self.spec.ipFamily == oldSelf.status.outputs['ipFamily']))"
        - fieldPath: .spec.region
          message: "cannot change once created: create another EKSControlPlane with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.region) && has(oldSelf.spec.region) ? self.spec.region == oldSelf.spec.region : has(self.spec.region) == has(oldSelf.spec.region) || oldSelf.status.?adopted.orValue(false) || (has(self.spec.region) && oldSelf.status.?outputs[?'region'].hasValue() && self.spec.region == oldSelf.status.outputs['region']))"
        - fieldPath: .spec.roleArn
          message: "cannot change once created: create another EKSControlPlane with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.roleArn) && has(oldSelf.spec.roleArn) ? self.spec.roleArn == oldSelf.spec.roleArn : has(self.spec.roleArn) == has(oldSelf.spec.roleArn) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.roleName
          message: "cannot change once created. To follow a renamed Role, wait until this object says ReferenceNotFound: the edit is allowed then. To use a different Role, create another EKSControlPlane with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.roleName) && has(oldSelf.spec.roleName) ? self.spec.roleName == oldSelf.spec.roleName : has(self.spec.roleName) == has(oldSelf.spec.roleName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.serviceIpv4Cidr
          message: "cannot change once created: create another EKSControlPlane with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.serviceIpv4Cidr) && has(oldSelf.spec.serviceIpv4Cidr) ? self.spec.serviceIpv4Cidr == oldSelf.spec.serviceIpv4Cidr : has(self.spec.serviceIpv4Cidr) == has(oldSelf.spec.serviceIpv4Cidr) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.adopt
          message: "can only be removed once the object has its resource: adopt with a new object"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (!has(self.spec.adopt) || (has(oldSelf.spec.adopt) && self.spec.adopt == oldSelf.spec.adopt))"
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    helm.sh/resource-policy: keep
    kloudformation.dev/digest: 6bb5f68bd50a1ac0d60acc320633c08e
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    kloudformation.dev/kind: EKSNodeGroup
  name: eksnodegroups.kloudformation.dev
spec:
  group: kloudformation.dev
  names:
    categories:
    - kloud
    kind: EKSNodeGroup
    plural: eksnodegroups
    shortNames:
    - keksng
    singular: eksnodegroup
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.id
      name: AWS ID
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.conditions[?(@.type=="Drifted")].status
      name: Drifted
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: A managed node group. Its nodes are drained before it is deleted, unless its cluster goes too.
        properties:
          spec:
            description: What AWS should hold.
            properties:
              accessEntryNames:
                description: Kubernetes name of the EKSAccessEntry of its role, in a list. It is then made before the group and removed after it. Without one, EKS makes an entry and never removes it.
                items:
                  maxLength: 317
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
              adopt:
                description: The AWS ID or AWS name of an existing resource to take over.
                maxLength: 2048
                minLength: 1
                type: string
              amiType:
                description: The image family, such as AL2023_x86_64_STANDARD or BOTTLEROCKET_ARM_64. Fixed once created.
                maxLength: 2048
                minLength: 1
                type: string
              autoScalingGroupTags:
                additionalProperties:
                  maxLength: 256
                  minLength: 0
                  type: string
                description: Tags for the Auto Scaling group that EKS makes, such as the cluster autoscaler's. Others there are left alone.
                maxProperties: 50
                type: object
              capacityType:
                description: How the instances are bought. Fixed once created.
                enum:
                - ON_DEMAND
                - SPOT
                - CAPACITY_BLOCK
                type: string
              clusterName:
                description: AWS name of a cluster that is managed elsewhere. Fixed once created.
                maxLength: 100
                minLength: 1
                pattern: ^[0-9A-Za-z][\w-]*$
                type: string
              controlPlaneName:
                description: Kubernetes name of the EKSControlPlane. Fixed once created.
                maxLength: 317
                minLength: 1
                type: string
              deletionPolicy:
                description: What deleting the object does to the resource. Defaults to Delete, or to Retain if it was adopted.
                enum:
                - Delete
                - Retain
                type: string
              desiredSize:
                description: The number of nodes at creation and after each edit of this field. In between, an autoscaler's size stands.
                minimum: 0
                type: integer
              diskSize:
                description: The root volume's size in GiB, for a group with no launch template. Fixed once created.
                minimum: 1
                type: integer
              driftPolicy:
                description: Whether a change made outside Kubernetes is undone (Repair, the default) or only shown (Report).
                enum:
                - Repair
                - Report
                type: string
              ec2SshKey:
                description: AWS name of a key pair that is managed elsewhere. Fixed once created.
                maxLength: 2048
                minLength: 1
                type: string
              forceDelete:
                description: Delete the group without a drain.
                type: boolean
              forceUpdate:
                description: Roll nodes even where a disruption budget keeps their pods from being evicted.
                type: boolean
              instanceTypes:
                description: The instance types, in order of preference. Without any here or in the launch template, EKS takes t3.medium. Fixed once created.
                items:
                  maxLength: 2048
                  minLength: 1
                  type: string
                maxItems: 20
                minItems: 1
                type: array
              keyPairName:
                description: Kubernetes name of an EC2KeyPair for SSH, for a group with no launch template. Fixed once created.
                maxLength: 317
                minLength: 1
                type: string
              labels:
                additionalProperties:
                  maxLength: 63
                  minLength: 1
                  type: string
                description: The nodes' labels, of which EKS takes none with an empty value. Those that someone else adds are left alone.
                maxProperties: 50
                type: object
              launchTemplateId:
                description: AWS ID of a launch template that is managed elsewhere. Fixed once created.
                maxLength: 2048
                minLength: 1
                type: string
              launchTemplateName:
                description: Kubernetes name of a LaunchTemplate. Fixed once created.
                maxLength: 317
                minLength: 1
                type: string
              launchTemplateVersion:
                description: The number of the template's version. A change rolls the nodes. Without it, the group keeps the version that was the default at its creation.
                maxLength: 19
                minLength: 1
                pattern: ^[1-9][0-9]*$
                type: string
              maxSize:
                description: The most nodes. Without it, a new group takes its first size.
                minimum: 1
                type: integer
              minSize:
                description: The fewest nodes. Without it, a new group takes desiredSize, or else 1.
                minimum: 0
                type: integer
              nodeRepairConfig:
                description: How EKS repairs unhealthy nodes.
                properties:
                  enabled:
                    description: Whether EKS repairs nodes at all.
                    type: boolean
                  maxParallelNodesRepairedCount:
                    description: The most nodes that are repaired at once.
                    minimum: 1
                    type: integer
                  maxParallelNodesRepairedPercentage:
                    description: The same as a percentage, in its place.
                    maximum: 100
                    minimum: 1
                    type: integer
                  maxUnhealthyNodeThresholdCount:
                    description: Repairs stop while more nodes than this are unhealthy.
                    minimum: 1
                    type: integer
                  maxUnhealthyNodeThresholdPercentage:
                    description: The same as a percentage, in its place.
                    maximum: 100
                    minimum: 1
                    type: integer
                  nodeRepairConfigOverrides:
                    description: Other actions for particular faults.
                    items:
                      properties:
                        minRepairWaitTimeMins:
                          description: The minutes to wait before the repair.
                          minimum: 1
                          type: integer
                        nodeMonitoringCondition:
                          description: The node's condition, such as AcceleratedHardwareReady.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        nodeUnhealthyReason:
                          description: The condition's reason.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        repairAction:
                          description: What EKS does then.
                          enum:
                          - Replace
                          - Reboot
                          - NoAction
                          type: string
                      required:
                      - nodeMonitoringCondition
                      - nodeUnhealthyReason
                      - minRepairWaitTimeMins
                      - repairAction
                      type: object
                    maxItems: 50
                    type: array
                type: object
                x-kubernetes-validations:
                - message: set each limit as a count or as a percentage, not both
                  rule: (!has(self.maxUnhealthyNodeThresholdCount) || !has(self.maxUnhealthyNodeThresholdPercentage)) && (!has(self.maxParallelNodesRepairedCount) || !has(self.maxParallelNodesRepairedPercentage))
                - message: set enabled
                  rule: has(self.enabled) || !(has(self.maxUnhealthyNodeThresholdCount) || has(self.maxUnhealthyNodeThresholdPercentage) || has(self.maxParallelNodesRepairedCount) || has(self.maxParallelNodesRepairedPercentage) || has(self.nodeRepairConfigOverrides))
              nodeRoleArn:
                description: ARN of a role that is managed elsewhere. Fixed once created.
                maxLength: 2048
                minLength: 1
                pattern: ^arn:[a-z-]+:iam::[0-9]{12}:role/[!-~]+$
                type: string
              nodeRoleName:
                description: Kubernetes name of the nodes' Role. Fixed once created.
                maxLength: 317
                minLength: 1
                type: string
              nodegroupName:
                description: "AWS name of the group. Default: made from the namespace and name. Fixed once created."
                maxLength: 63
                minLength: 1
                pattern: ^[0-9A-Za-z][\w-]*$
                type: string
              observeOnly:
                description: "With adopt: read the resource and let other objects refer to it, but never write to it."
                type: boolean
              policyAttachmentNames:
                description: Kubernetes names of the IAMAttachRolePolicy objects of its role, which are then made before it and removed after it.
                items:
                  maxLength: 317
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
              region:
                description: The AWS region. Defaults to that of what the object refers to, else the stack's. Fixed once created.
                maxLength: 32
                minLength: 1
                pattern: ^[a-z]{2,4}(-[a-z]+)+-[0-9]+$
                type: string
              releaseVersion:
                description: The release of the image. Without it, the newest at creation and at each change of version.
                maxLength: 2048
                minLength: 1
                type: string
              sourceSecurityGroupIds:
                description: AWS IDs of such groups that are managed elsewhere. Fixed once created.
                items:
                  maxLength: 2048
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
              sourceSecurityGroupNames:
                description: Kubernetes names of the EC2SecurityGroups that SSH may come from. Without any, EKS opens it to the internet. Fixed once created.
                items:
                  maxLength: 317
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
              subnetIds:
                description: AWS IDs of subnets that are managed elsewhere. Fixed once created.
                items:
                  maxLength: 2048
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
              subnetNames:
                description: Kubernetes names of the nodes' Subnets. Fixed once created.
                items:
                  maxLength: 317
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
              suspendedProcesses:
                description: The processes of that Auto Scaling group that are suspended, such as AZRebalance.
                items:
                  maxLength: 2048
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
              tags:
                description: AWS tags. Tags that someone else adds are left alone.
                items:
                  properties:
                    key:
                      description: "The tag's key. The prefixes aws: and kloudformation.dev/ are reserved."
                      maxLength: 128
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: "the prefixes aws: and kloudformation.dev/ are reserved"
                        rule: "!self.lowerAscii().startsWith('aws:') && !self.startsWith('kloudformation.dev/')"
                    value:
                      description: The tag's value. Defaults to an empty one.
                      maxLength: 256
                      minLength: 0
                      type: string
                  required:
                  - key
                  type: object
                maxItems: 45
                type: array
                x-kubernetes-list-map-keys:
                - key
                x-kubernetes-list-type: map
              taints:
                description: The nodes' taints.
                items:
                  properties:
                    effect:
                      description: What it does to pods that do not tolerate it.
                      enum:
                      - NO_SCHEDULE
                      - NO_EXECUTE
                      - PREFER_NO_SCHEDULE
                      type: string
                    key:
                      description: The key.
                      maxLength: 317
                      minLength: 1
                      type: string
                    value:
                      description: The value.
                      maxLength: 63
                      minLength: 0
                      type: string
                  required:
                  - key
                  - effect
                  type: object
                maxItems: 50
                type: array
              updateConfig:
                description: How nodes are rolled.
                properties:
                  maxUnavailable:
                    description: "The most nodes that are replaced at once. Default: 1."
                    maximum: 100
                    minimum: 1
                    type: integer
                  maxUnavailablePercentage:
                    description: The same as a percentage, in its place.
                    maximum: 100
                    minimum: 1
                    type: integer
                  updateStrategy:
                    description: Whether new nodes start before old ones end (DEFAULT) or after (MINIMAL).
                    enum:
                    - DEFAULT
                    - MINIMAL
                    type: string
                type: object
                x-kubernetes-validations:
                - message: set only one of maxUnavailable, maxUnavailablePercentage
                  rule: "!has(self.maxUnavailable) || !has(self.maxUnavailablePercentage)"
              version:
                description: The nodes' version of Kubernetes. A higher one rolls the nodes once the control plane has it. Without it, the group keeps the cluster's version at its creation. Leave it out if the template has an image.
                maxLength: 5
                minLength: 3
                pattern: ^1\.[1-9][0-9]{0,2}$
                type: string
            type: object
            x-kubernetes-validations:
            - fieldPath: .controlPlaneName
              message: set one of controlPlaneName, clusterName, or adopt an existing resource
              reason: FieldValueRequired
              rule: has(self.controlPlaneName) || has(self.clusterName) || has(self.adopt)
            - fieldPath: .clusterName
              message: set only one of controlPlaneName, clusterName
              reason: FieldValueForbidden
              rule: "!has(self.clusterName) || !(has(self.controlPlaneName))"
            - fieldPath: .nodeRoleName
              message: set one of nodeRoleName, nodeRoleArn, or adopt an existing resource
              reason: FieldValueRequired
              rule: has(self.nodeRoleName) || has(self.nodeRoleArn) || has(self.adopt)
            - fieldPath: .nodeRoleArn
              message: set only one of nodeRoleName, nodeRoleArn
              reason: FieldValueForbidden
              rule: "!has(self.nodeRoleArn) || !(has(self.nodeRoleName))"
            - fieldPath: .ec2SshKey
              message: set only one of keyPairName, ec2SshKey
              reason: FieldValueForbidden
              rule: "!has(self.ec2SshKey) || !(has(self.keyPairName))"
            - fieldPath: .launchTemplateId
              message: set only one of launchTemplateName, launchTemplateId
              reason: FieldValueForbidden
              rule: "!has(self.launchTemplateId) || !(has(self.launchTemplateName))"
            - fieldPath: .subnetNames
              message: set subnetNames or subnetIds, or adopt an existing resource
              reason: FieldValueInvalid
              rule: has(self.subnetNames) || has(self.subnetIds) || has(self.adopt)
            - fieldPath: .minSize
              message: must not be above maxSize
              reason: FieldValueInvalid
              rule: "!has(self.minSize) || !has(self.maxSize) || self.minSize <= self.maxSize"
            - fieldPath: .desiredSize
              message: must not be below minSize
              reason: FieldValueInvalid
              rule: "!has(self.minSize) || !has(self.desiredSize) || self.minSize <= self.desiredSize"
            - fieldPath: .desiredSize
              message: must not be above maxSize
              reason: FieldValueInvalid
              rule: "!has(self.desiredSize) || !has(self.maxSize) || self.desiredSize <= self.maxSize"
            - fieldPath: .launchTemplateName
              message: with a launch template, the disk and the key pair are set there
              reason: FieldValueInvalid
              rule: "!(has(self.launchTemplateName) || has(self.launchTemplateId)) || !(has(self.diskSize) || has(self.keyPairName) || has(self.ec2SshKey))"
            - fieldPath: .launchTemplateVersion
              message: needs a launch template
              reason: FieldValueInvalid
              rule: "!has(self.launchTemplateVersion) || has(self.launchTemplateName) || has(self.launchTemplateId) || has(self.adopt)"
            - fieldPath: .sourceSecurityGroupNames
              message: needs a key pair
              reason: FieldValueInvalid
              rule: "!(has(self.sourceSecurityGroupNames) || has(self.sourceSecurityGroupIds)) || has(self.keyPairName) || has(self.ec2SshKey)"
            - fieldPath: .observeOnly
              message: needs adopt, to say what to observe
              reason: FieldValueInvalid
              rule: "!self.?observeOnly.orValue(false) || has(self.adopt)"
          status:
            default:
              observedGeneration: -1
            description: What AWS holds for the object, and what is being done about it.
            properties:
              adopted:
                description: Whether the resource was taken over and not created.
                type: boolean
              conditions:
                description: Ready, Reconciling, Stalled and Drifted.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      type: string
                    message:
                      description: The details, for people.
                      type: string
                    reason:
                      description: One word for scripts.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: Ready, Reconciling, Stalled or Drifted.
                      type: string
                  required:
                  - type
                  - status
                  - reason
                  type: object
                type: array
              drift:
                description: What was changed outside Kubernetes and still differs.
                items:
                  properties:
                    by:
                      description: Who made the change, if an event said so.
                      type: string
                    field:
                      description: The field of the spec, or "resource" if all of it is gone.
                      type: string
                    found:
                      description: What AWS holds.
                      type: string
                    wanted:
                      description: What the spec asks for.
                      type: string
                  required:
                  - field
                  - wanted
                  - found
                  type: object
                type: array
              fixed:
                description: Whether edits of fixed fields are refused at admission.
                type: boolean
              id:
                description: The resource's AWS ID.
                type: string
              lookalikes:
                description: AWS IDs of other resources that bear this object's tags, such as copies. They are never changed.
                items:
                  type: string
                type: array
              memo:
                description: Bookkeeping from which a composite's look-ups and children are known again if the stack's table is lost.
                type: string
              observedGeneration:
                default: -1
                description: The generation of the object that this status describes.
                type: integer
              outputs:
                additionalProperties:
                  type: string
                description: "The account, the region, and what AWS chose: addresses, ARNs and the like."
                type: object
              pins:
                description: A composite's look-ups that can go out of date, such as images. The refresh annotation moves to the newest.
                items:
                  properties:
                    name:
                      description: What was looked up.
                      type: string
                    newest:
                      description: The answer that the look-up gives now.
                      type: string
                    pinned:
                      description: The answer that is in use.
                      type: string
                  required:
                  - name
                  - pinned
                  - newest
                  type: object
                type: array
              receipt:
                description: Bookkeeping that orders messages between the cluster and the stack.
                properties:
                  controls:
                    description: The annotations that this status answers.
                    properties:
                      paused:
                        description: Whether the paused annotation was set.
                        type: boolean
                      protected:
                        description: Whether the protected annotation was set.
                        type: boolean
                      reconcile:
                        description: The value of the reconcile annotation.
                        type: string
                      recreate:
                        description: The value of the recreate annotation.
                        type: string
                      refresh:
                        description: The value of the refresh annotation.
                        type: string
                    type: object
                  hash:
                    description: A digest of the object as that change carried it.
                    type: string
                  head:
                    description: The last change that the stack accepted.
                    type: string
                  rev:
                    description: Rises with each new status.
                    minimum: 0
                    type: integer
                type: object
              repairs:
                description: How many times drift has been repaired.
                minimum: 0
                type: integer
              resolved:
                additionalProperties:
                  type: string
                description: The AWS IDs that the object's references stand for.
                type: object
              unmanaged:
                description: Rules, routes or policies on the resource that no object declares.
                items:
                  type: string
                type: array
              waitingFor:
                description: The objects that this one waits for, as Kind/namespace/name.
                items:
                  type: string
                type: array
              warnings:
                description: Fields of the spec that have no effect, and why.
                items:
                  type: string
                type: array
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - fieldPath: .spec.amiType
          message: "cannot change once created: create another EKSNodeGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.amiType) && has(oldSelf.spec.amiType) ? self.spec.amiType == oldSelf.spec.amiType : has(self.spec.amiType) == has(oldSelf.spec.amiType) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.capacityType
          message: "cannot change once created: create another EKSNodeGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.capacityType) && has(oldSelf.spec.capacityType) ? self.spec.capacityType == oldSelf.spec.capacityType : has(self.spec.capacityType) == has(oldSelf.spec.capacityType) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.clusterName
          message: "cannot change once created: create another EKSNodeGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.clusterName) && has(oldSelf.spec.clusterName) ? self.spec.clusterName == oldSelf.spec.clusterName : has(self.spec.clusterName) == has(oldSelf.spec.clusterName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.controlPlaneName
          message: "cannot change once created. To follow a renamed EKSControlPlane, wait until this object says ReferenceNotFound: the edit is allowed then. To use a different EKSControlPlane, create another EKSNodeGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.controlPlaneName) && has(oldSelf.spec.controlPlaneName) ? self.spec.controlPlaneName == oldSelf.spec.controlPlaneName : has(self.spec.controlPlaneName) == has(oldSelf.spec.controlPlaneName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.diskSize
          message: "cannot change once created: create another EKSNodeGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.diskSize) && has(oldSelf.spec.diskSize) ? self.spec.diskSize == oldSelf.spec.diskSize : has(self.spec.diskSize) == has(oldSelf.spec.diskSize) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.ec2SshKey
          message: "cannot change once created: create another EKSNodeGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.ec2SshKey) && has(oldSelf.spec.ec2SshKey) ? self.spec.ec2SshKey == oldSelf.spec.ec2SshKey : has(self.spec.ec2SshKey) == has(oldSelf.spec.ec2SshKey) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.instanceTypes
          message: "cannot change once created: create another EKSNodeGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.instanceTypes) && has(oldSelf.spec.instanceTypes) ? self.spec.instanceTypes == oldSelf.spec.instanceTypes : has(self.spec.instanceTypes) == has(oldSelf.spec.instanceTypes) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.keyPairName
          message: "cannot change once created. To follow a renamed EC2KeyPair, wait until this object says ReferenceNotFound: the edit is allowed then. To use a different EC2KeyPair, create another EKSNodeGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.keyPairName) && has(oldSelf.spec.keyPairName) ? self.spec.keyPairName == oldSelf.spec.keyPairName : has(self.spec.keyPairName) == has(oldSelf.spec.keyPairName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.launchTemplateId
          message: "cannot change once created: create another EKSNodeGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.launchTemplateId) && has(oldSelf.spec.launchTemplateId) ? self.spec.launchTemplateId == oldSelf.spec.launchTemplateId : has(self.spec.launchTemplateId) == has(oldSelf.spec.launchTemplateId) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.launchTemplateName
          message: "cannot change once created. To follow a renamed LaunchTemplate, wait until this object says ReferenceNotFound: the edit is allowed then. To use a different LaunchTemplate, create another EKSNodeGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.launchTemplateName) && has(oldSelf.spec.launchTemplateName) ? self.spec.launchTemplateName == oldSelf.spec.launchTemplateName : has(self.spec.launchTemplateName) == has(oldSelf.spec.launchTemplateName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.nodeRoleArn
          message: "cannot change once created: create another EKSNodeGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.nodeRoleArn) && has(oldSelf.spec.nodeRoleArn) ? self.spec.nodeRoleArn == oldSelf.spec.nodeRoleArn : has(self.spec.nodeRoleArn) == has(oldSelf.spec.nodeRoleArn) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.nodeRoleName
          message: "cannot change once created. To follow a renamed Role, wait until this object says ReferenceNotFound: the edit is allowed then. To use a different Role, create another EKSNodeGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.nodeRoleName) && has(oldSelf.spec.nodeRoleName) ? self.spec.nodeRoleName == oldSelf.spec.nodeRoleName : has(self.spec.nodeRoleName) == has(oldSelf.spec.nodeRoleName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.nodegroupName
          message: "cannot change once created: create another EKSNodeGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.nodegroupName) && has(oldSelf.spec.nodegroupName) ? self.spec.nodegroupName == oldSelf.spec.nodegroupName : has(self.spec.nodegroupName) == has(oldSelf.spec.nodegroupName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.region
          message: "cannot change once created: create another EKSNodeGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.region) && has(oldSelf.spec.region) ? self.spec.region == oldSelf.spec.region : has(self.spec.region) == has(oldSelf.spec.region) || oldSelf.status.?adopted.orValue(false) || (has(self.spec.region) && oldSelf.status.?outputs[?'region'].hasValue() && self.spec.region == oldSelf.status.outputs['region']))"
        - fieldPath: .spec.sourceSecurityGroupIds
          message: "cannot change once created: create another EKSNodeGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.sourceSecurityGroupIds) && has(oldSelf.spec.sourceSecurityGroupIds) ? self.spec.sourceSecurityGroupIds == oldSelf.spec.sourceSecurityGroupIds : has(self.spec.sourceSecurityGroupIds) == has(oldSelf.spec.sourceSecurityGroupIds) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.sourceSecurityGroupNames
          message: "cannot change once created. To follow a renamed EC2SecurityGroup, wait until this object says ReferenceNotFound: the edit is allowed then. To use a different EC2SecurityGroup, create another EKSNodeGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.sourceSecurityGroupNames) && has(oldSelf.spec.sourceSecurityGroupNames) ? self.spec.sourceSecurityGroupNames == oldSelf.spec.sourceSecurityGroupNames : has(self.spec.sourceSecurityGroupNames) == has(oldSelf.spec.sourceSecurityGroupNames) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.subnetIds
          message: "cannot change once created: create another EKSNodeGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.subnetIds) && has(oldSelf.spec.subnetIds) ? self.spec.subnetIds == oldSelf.spec.subnetIds : has(self.spec.subnetIds) == has(oldSelf.spec.subnetIds) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.subnetNames
          message: "cannot change once created. To follow a renamed Subnet, wait until this object says ReferenceNotFound: the edit is allowed then. To use a different Subnet, create another EKSNodeGroup with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.subnetNames) && has(oldSelf.spec.subnetNames) ? self.spec.subnetNames == oldSelf.spec.subnetNames : has(self.spec.subnetNames) == has(oldSelf.spec.subnetNames) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.adopt
          message: "can only be removed once the object has its resource: adopt with a new object"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (!has(self.spec.adopt) || (has(oldSelf.spec.adopt) && self.spec.adopt == oldSelf.spec.adopt))"
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    helm.sh/resource-policy: keep
    kloudformation.dev/digest: 70fbb616a00204844650822675515fa5
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    kloudformation.dev/kind: EKSFargateProfile
  name: eksfargateprofiles.kloudformation.dev
spec:
  group: kloudformation.dev
  names:
    categories:
    - kloud
    kind: EKSFargateProfile
    plural: eksfargateprofiles
    shortNames:
    - keksfp
    singular: eksfargateprofile
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.id
      name: AWS ID
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.conditions[?(@.type=="Drifted")].status
      name: Drifted
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: A Fargate profile, which says which pods of a cluster run on Fargate.
        properties:
          spec:
            description: What AWS should hold.
            properties:
              adopt:
                description: The AWS ID or AWS name of an existing resource to take over.
                maxLength: 2048
                minLength: 1
                type: string
              clusterName:
                description: AWS name of a cluster that is managed elsewhere. Fixed once created.
                maxLength: 100
                minLength: 1
                pattern: ^[0-9A-Za-z][\w-]*$
                type: string
              controlPlaneName:
                description: Kubernetes name of the EKSControlPlane. Fixed once created.
                maxLength: 317
                minLength: 1
                type: string
              deletionPolicy:
                description: What deleting the object does to the resource. Defaults to Delete, or to Retain if it was adopted.
                enum:
                - Delete
                - Retain
                type: string
              driftPolicy:
                description: Whether a change made outside Kubernetes is undone (Repair, the default) or only shown (Report).
                enum:
                - Repair
                - Report
                type: string
              fargateProfileName:
                description: "AWS name of the profile. Default: made from the namespace and name. Fixed once created."
                maxLength: 100
                minLength: 1
                pattern: ^[0-9A-Za-z][\w-]*$
                type: string
              observeOnly:
                description: "With adopt: read the resource and let other objects refer to it, but never write to it."
                type: boolean
              podExecutionRoleArn:
                description: ARN of a role that is managed elsewhere. Fixed once created.
                maxLength: 2048
                minLength: 1
                pattern: ^arn:[a-z-]+:iam::[0-9]{12}:role/[!-~]+$
                type: string
              podExecutionRoleName:
                description: Kubernetes name of the Role with which Fargate pulls images and joins the cluster. Fixed once created.
                maxLength: 317
                minLength: 1
                type: string
              policyAttachmentNames:
                description: Kubernetes names of the IAMAttachRolePolicy objects of its role, which are then made before it and removed after it.
                items:
                  maxLength: 317
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
              region:
                description: The AWS region. Defaults to that of what the object refers to, else the stack's. Fixed once created.
                maxLength: 32
                minLength: 1
                pattern: ^[a-z]{2,4}(-[a-z]+)+-[0-9]+$
                type: string
              selectors:
                description: A pod that matches any of these runs on Fargate. Fixed once created.
                items:
                  properties:
                    labels:
                      additionalProperties:
                        maxLength: 2048
                        minLength: 0
                        type: string
                      description: Labels that the pod must all have.
                      maxProperties: 50
                      type: object
                    namespace:
                      description: The pod's namespace, in which * and ? are wildcards.
                      maxLength: 63
                      minLength: 1
                      type: string
                  required:
                  - namespace
                  type: object
                maxItems: 5
                minItems: 1
                type: array
              subnetIds:
                description: AWS IDs of subnets that are managed elsewhere. Fixed once created.
                items:
                  maxLength: 2048
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
              subnetNames:
                description: Kubernetes names of the pods' Subnets, which must be private. Fixed once created.
                items:
                  maxLength: 317
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
              tags:
                description: AWS tags. Tags that someone else adds are left alone.
                items:
                  properties:
                    key:
                      description: "The tag's key. The prefixes aws: and kloudformation.dev/ are reserved."
                      maxLength: 128
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: "the prefixes aws: and kloudformation.dev/ are reserved"
                        rule: "!self.lowerAscii().startsWith('aws:') && !self.startsWith('kloudformation.dev/')"
                    value:
                      description: The tag's value. Defaults to an empty one.
                      maxLength: 256
                      minLength: 0
                      type: string
                  required:
                  - key
                  type: object
                maxItems: 45
                type: array
                x-kubernetes-list-map-keys:
                - key
                x-kubernetes-list-type: map
            type: object
            x-kubernetes-validations:
            - fieldPath: .controlPlaneName
              message: set one of controlPlaneName, clusterName, or adopt an existing resource
              reason: FieldValueRequired
              rule: has(self.controlPlaneName) || has(self.clusterName) || has(self.adopt)
            - fieldPath: .clusterName
              message: set only one of controlPlaneName, clusterName
              reason: FieldValueForbidden
              rule: "!has(self.clusterName) || !(has(self.controlPlaneName))"
            - fieldPath: .podExecutionRoleName
              message: set one of podExecutionRoleName, podExecutionRoleArn, or adopt an existing resource
              reason: FieldValueRequired
              rule: has(self.podExecutionRoleName) || has(self.podExecutionRoleArn) || has(self.adopt)
            - fieldPath: .podExecutionRoleArn
              message: set only one of podExecutionRoleName, podExecutionRoleArn
              reason: FieldValueForbidden
              rule: "!has(self.podExecutionRoleArn) || !(has(self.podExecutionRoleName))"
            - fieldPath: .selectors
              message: set selectors, or adopt an existing resource
              reason: FieldValueRequired
              rule: has(self.selectors) || has(self.adopt)
            - fieldPath: .subnetNames
              message: set subnetNames or subnetIds, or adopt an existing resource
              reason: FieldValueInvalid
              rule: has(self.subnetNames) || has(self.subnetIds) || has(self.adopt)
            - fieldPath: .observeOnly
              message: needs adopt, to say what to observe
              reason: FieldValueInvalid
              rule: "!self.?observeOnly.orValue(false) || has(self.adopt)"
          status:
            default:
              observedGeneration: -1
            description: What AWS holds for the object, and what is being done about it.
            properties:
              adopted:
                description: Whether the resource was taken over and not created.
                type: boolean
              conditions:
                description: Ready, Reconciling, Stalled and Drifted.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      type: string
                    message:
                      description: The details, for people.
                      type: string
                    reason:
                      description: One word for scripts.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: Ready, Reconciling, Stalled or Drifted.
                      type: string
                  required:
                  - type
                  - status
                  - reason
                  type: object
                type: array
              drift:
                description: What was changed outside Kubernetes and still differs.
                items:
                  properties:
                    by:
                      description: Who made the change, if an event said so.
                      type: string
                    field:
                      description: The field of the spec, or "resource" if all of it is gone.
                      type: string
                    found:
                      description: What AWS holds.
                      type: string
                    wanted:
                      description: What the spec asks for.
                      type: string
                  required:
                  - field
                  - wanted
                  - found
                  type: object
                type: array
              fixed:
                description: Whether edits of fixed fields are refused at admission.
                type: boolean
              id:
                description: The resource's AWS ID.
                type: string
              lookalikes:
                description: AWS IDs of other resources that bear this object's tags, such as copies. They are never changed.
                items:
                  type: string
                type: array
              memo:
                description: Bookkeeping from which a composite's look-ups and children are known again if the stack's table is lost.
                type: string
              observedGeneration:
                default: -1
                description: The generation of the object that this status describes.
                type: integer
              outputs:
                additionalProperties:
                  type: string
                description: "The account, the region, and what AWS chose: addresses, ARNs and the like."
                type: object
              pins:
                description: A composite's look-ups that can go out of date, such as images. The refresh annotation moves to the newest.
                items:
                  properties:
                    name:
                      description: What was looked up.
                      type: string
                    newest:
                      description: The answer that the look-up gives now.
                      type: string
                    pinned:
                      description: The answer that is in use.
                      type: string
                  required:
                  - name
                  - pinned
                  - newest
                  type: object
                type: array
              receipt:
                description: Bookkeeping that orders messages between the cluster and the stack.
                properties:
                  controls:
                    description: The annotations that this status answers.
                    properties:
                      paused:
                        description: Whether the paused annotation was set.
                        type: boolean
                      protected:
                        description: Whether the protected annotation was set.
                        type: boolean
                      reconcile:
                        description: The value of the reconcile annotation.
                        type: string
                      recreate:
                        description: The value of the recreate annotation.
                        type: string
                      refresh:
                        description: The value of the refresh annotation.
                        type: string
                    type: object
                  hash:
                    description: A digest of the object as that change carried it.
                    type: string
                  head:
                    description: The last change that the stack accepted.
                    type: string
                  rev:
                    description: Rises with each new status.
                    minimum: 0
                    type: integer
                type: object
              repairs:
                description: How many times drift has been repaired.
                minimum: 0
                type: integer
              resolved:
                additionalProperties:
                  type: string
                description: The AWS IDs that the object's references stand for.
                type: object
              unmanaged:
                description: Rules, routes or policies on the resource that no object declares.
                items:
                  type: string
                type: array
              waitingFor:
                description: The objects that this one waits for, as Kind/namespace/name.
                items:
                  type: string
                type: array
              warnings:
                description: Fields of the spec that have no effect, and why.
                items:
                  type: string
                type: array
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - fieldPath: .spec.clusterName
          message: "cannot change once created: create another EKSFargateProfile with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.clusterName) && has(oldSelf.spec.clusterName) ? self.spec.clusterName == oldSelf.spec.clusterName : has(self.spec.clusterName) == has(oldSelf.spec.clusterName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.controlPlaneName
          message: "cannot change once created. To follow a renamed EKSControlPlane, wait until this object says ReferenceNotFound: the edit is allowed then. To use a different EKSControlPlane, create another EKSFargateProfile with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.controlPlaneName) && has(oldSelf.spec.controlPlaneName) ? self.spec.controlPlaneName == oldSelf.spec.controlPlaneName : has(self.spec.controlPlaneName) == has(oldSelf.spec.controlPlaneName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.fargateProfileName
          message: "cannot change once created: create another EKSFargateProfile with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.fargateProfileName) && has(oldSelf.spec.fargateProfileName) ? self.spec.fargateProfileName == oldSelf.spec.fargateProfileName : has(self.spec.fargateProfileName) == has(oldSelf.spec.fargateProfileName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.podExecutionRoleArn
          message: "cannot change once created: create another EKSFargateProfile with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.podExecutionRoleArn) && has(oldSelf.spec.podExecutionRoleArn) ? self.spec.podExecutionRoleArn == oldSelf.spec.podExecutionRoleArn : has(self.spec.podExecutionRoleArn) == has(oldSelf.spec.podExecutionRoleArn) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.podExecutionRoleName
          message: "cannot change once created. To follow a renamed Role, wait until this object says ReferenceNotFound: the edit is allowed then. To use a different Role, create another EKSFargateProfile with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.podExecutionRoleName) && has(oldSelf.spec.podExecutionRoleName) ? self.spec.podExecutionRoleName == oldSelf.spec.podExecutionRoleName : has(self.spec.podExecutionRoleName) == has(oldSelf.spec.podExecutionRoleName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.region
          message: "cannot change once created: create another EKSFargateProfile with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.region) && has(oldSelf.spec.region) ? self.spec.region == oldSelf.spec.region : has(self.spec.region) == has(oldSelf.spec.region) || oldSelf.status.?adopted.orValue(false) || (has(self.spec.region) && oldSelf.status.?outputs[?'region'].hasValue() && self.spec.region == oldSelf.status.outputs['region']))"
        - fieldPath: .spec.selectors
          message: "cannot change once created: create another EKSFargateProfile with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.selectors) && has(oldSelf.spec.selectors) ? self.spec.selectors == oldSelf.spec.selectors : has(self.spec.selectors) == has(oldSelf.spec.selectors) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.subnetIds
          message: "cannot change once created: create another EKSFargateProfile with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.subnetIds) && has(oldSelf.spec.subnetIds) ? self.spec.subnetIds == oldSelf.spec.subnetIds : has(self.spec.subnetIds) == has(oldSelf.spec.subnetIds) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.subnetNames
          message: "cannot change once created. To follow a renamed Subnet, wait until this object says ReferenceNotFound: the edit is allowed then. To use a different Subnet, create another EKSFargateProfile with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.subnetNames) && has(oldSelf.spec.subnetNames) ? self.spec.subnetNames == oldSelf.spec.subnetNames : has(self.spec.subnetNames) == has(oldSelf.spec.subnetNames) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.adopt
          message: "can only be removed once the object has its resource: adopt with a new object"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (!has(self.spec.adopt) || (has(oldSelf.spec.adopt) && self.spec.adopt == oldSelf.spec.adopt))"
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    helm.sh/resource-policy: keep
    kloudformation.dev/digest: e5fff056d632db0bcf38ef87e9047ef3
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    kloudformation.dev/kind: EKSAddon
  name: eksaddons.kloudformation.dev
spec:
  group: kloudformation.dev
  names:
    categories:
    - kloud
    kind: EKSAddon
    plural: eksaddons
    shortNames:
    - keksaddon
    singular: eksaddon
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.id
      name: AWS ID
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.conditions[?(@.type=="Drifted")].status
      name: Drifted
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: An add-on that EKS installs in a cluster.
        properties:
          spec:
            description: What AWS should hold.
            properties:
              addonName:
                description: EKS's name for the add-on, such as vpc-cni. Fixed once created.
                maxLength: 100
                minLength: 1
                pattern: ^[0-9A-Za-z][\w-]*$
                type: string
              addonVersion:
                description: The exact version, such as v1.19.0-eksbuild.1. Without it, the add-on keeps EKS's default at its creation.
                maxLength: 2048
                minLength: 1
                type: string
              adopt:
                description: The AWS ID or AWS name of an existing resource to take over.
                maxLength: 2048
                minLength: 1
                type: string
              clusterName:
                description: AWS name of a cluster that is managed elsewhere. Fixed once created.
                maxLength: 100
                minLength: 1
                pattern: ^[0-9A-Za-z][\w-]*$
                type: string
              configurationValues:
                description: Its configuration, as JSON or YAML.
                maxLength: 32768
                minLength: 0
                type: string
              controlPlaneName:
                description: Kubernetes name of the EKSControlPlane. Fixed once created.
                maxLength: 317
                minLength: 1
                type: string
              deletionPolicy:
                description: What deleting the object does to the resource. Defaults to Delete, or to Retain if it was adopted.
                enum:
                - Delete
                - Retain
                type: string
              driftPolicy:
                description: Whether a change made outside Kubernetes is undone (Repair, the default) or only shown (Report).
                enum:
                - Repair
                - Report
                type: string
              fargateProfileNames:
                description: Kubernetes names of EKSFargateProfiles that its creation waits for. A pod that is older than its profile never moves to Fargate.
                items:
                  maxLength: 317
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
              namespace:
                description: The namespace to install it in, if not its usual one. Fixed once created.
                maxLength: 63
                minLength: 1
                type: string
              observeOnly:
                description: "With adopt: read the resource and let other objects refer to it, but never write to it."
                type: boolean
              podIdentityAssociations:
                description: The roles that its service accounts get by pod identity.
                items:
                  properties:
                    roleArn:
                      description: ARN of its role.
                      maxLength: 2048
                      minLength: 1
                      pattern: ^arn:[a-z-]+:iam::[0-9]{12}:role/[!-~]+$
                      type: string
                    serviceAccount:
                      description: The name of the service account.
                      maxLength: 2048
                      minLength: 1
                      type: string
                  required:
                  - serviceAccount
                  - roleArn
                  type: object
                maxItems: 50
                type: array
              preserve:
                description: Leave the software in the cluster when the add-on is deleted.
                type: boolean
              region:
                description: The AWS region. Defaults to that of what the object refers to, else the stack's. Fixed once created.
                maxLength: 32
                minLength: 1
                pattern: ^[a-z]{2,4}(-[a-z]+)+-[0-9]+$
                type: string
              resolveConflicts:
                description: What becomes of settings that were made in the cluster. Without it, an update keeps them (PRESERVE), and a creation fails on them (NONE).
                enum:
                - NONE
                - OVERWRITE
                - PRESERVE
                type: string
              serviceAccountRoleArn:
                description: ARN of a role that is managed elsewhere. Empty for none.
                maxLength: 2048
                minLength: 0
                pattern: ^(arn:[a-z-]+:iam::[0-9]{12}:role/[!-~]+)?$
                type: string
              serviceAccountRoleName:
                description: Kubernetes name of the Role of its service account, which trusts the cluster's OIDC provider.
                maxLength: 317
                minLength: 1
                type: string
              tags:
                description: AWS tags. Tags that someone else adds are left alone.
                items:
                  properties:
                    key:
                      description: "The tag's key. The prefixes aws: and kloudformation.dev/ are reserved."
                      maxLength: 128
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: "the prefixes aws: and kloudformation.dev/ are reserved"
                        rule: "!self.lowerAscii().startsWith('aws:') && !self.startsWith('kloudformation.dev/')"
                    value:
                      description: The tag's value. Defaults to an empty one.
                      maxLength: 256
                      minLength: 0
                      type: string
                  required:
                  - key
                  type: object
                maxItems: 45
                type: array
                x-kubernetes-list-map-keys:
                - key
                x-kubernetes-list-type: map
            type: object
            x-kubernetes-validations:
            - fieldPath: .controlPlaneName
              message: set one of controlPlaneName, clusterName, or adopt an existing resource
              reason: FieldValueRequired
              rule: has(self.controlPlaneName) || has(self.clusterName) || has(self.adopt)
            - fieldPath: .clusterName
              message: set only one of controlPlaneName, clusterName
              reason: FieldValueForbidden
              rule: "!has(self.clusterName) || !(has(self.controlPlaneName))"
            - fieldPath: .addonName
              message: set addonName, or adopt an existing resource
              reason: FieldValueRequired
              rule: has(self.addonName) || has(self.adopt)
            - fieldPath: .serviceAccountRoleArn
              message: set only one of serviceAccountRoleName, serviceAccountRoleArn
              reason: FieldValueForbidden
              rule: "!has(self.serviceAccountRoleArn) || !(has(self.serviceAccountRoleName))"
            - fieldPath: .observeOnly
              message: needs adopt, to say what to observe
              reason: FieldValueInvalid
              rule: "!self.?observeOnly.orValue(false) || has(self.adopt)"
          status:
            default:
              observedGeneration: -1
            description: What AWS holds for the object, and what is being done about it.
            properties:
              adopted:
                description: Whether the resource was taken over and not created.
                type: boolean
              conditions:
                description: Ready, Reconciling, Stalled and Drifted.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      type: string
                    message:
                      description: The details, for people.
                      type: string
                    reason:
                      description: One word for scripts.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: Ready, Reconciling, Stalled or Drifted.
                      type: string
                  required:
                  - type
                  - status
                  - reason
                  type: object
                type: array
              drift:
                description: What was changed outside Kubernetes and still differs.
                items:
                  properties:
                    by:
                      description: Who made the change, if an event said so.
                      type: string
                    field:
                      description: The field of the spec, or "resource" if all of it is gone.
                      type: string
                    found:
                      description: What AWS holds.
                      type: string
                    wanted:
                      description: What the spec asks for.
                      type: string
                  required:
                  - field
                  - wanted
                  - found
                  type: object
                type: array
              fixed:
                description: Whether edits of fixed fields are refused at admission.
                type: boolean
              id:
                description: The resource's AWS ID.
                type: string
              lookalikes:
                description: AWS IDs of other resources that bear this object's tags, such as copies. They are never changed.
                items:
                  type: string
                type: array
              memo:
                description: Bookkeeping from which a composite's look-ups and children are known again if the stack's table is lost.
                type: string
              observedGeneration:
                default: -1
                description: The generation of the object that this status describes.
                type: integer
              outputs:
                additionalProperties:
                  type: string
                description: "The account, the region, and what AWS chose: addresses, ARNs and the like."
                type: object
              pins:
                description: A composite's look-ups that can go out of date, such as images. The refresh annotation moves to the newest.
                items:
                  properties:
                    name:
                      description: What was looked up.
                      type: string
                    newest:
                      description: The answer that the look-up gives now.
                      type: string
                    pinned:
                      description: The answer that is in use.
                      type: string
                  required:
                  - name
                  - pinned
                  - newest
                  type: object
                type: array
              receipt:
                description: Bookkeeping that orders messages between the cluster and the stack.
                properties:
                  controls:
                    description: The annotations that this status answers.
                    properties:
                      paused:
                        description: Whether the paused annotation was set.
                        type: boolean
                      protected:
                        description: Whether the protected annotation was set.
                        type: boolean
                      reconcile:
                        description: The value of the reconcile annotation.
                        type: string
                      recreate:
                        description: The value of the recreate annotation.
                        type: string
                      refresh:
                        description: The value of the refresh annotation.
                        type: string
                    type: object
                  hash:
                    description: A digest of the object as that change carried it.
                    type: string
                  head:
                    description: The last change that the stack accepted.
                    type: string
                  rev:
                    description: Rises with each new status.
                    minimum: 0
                    type: integer
                type: object
              repairs:
                description: How many times drift has been repaired.
                minimum: 0
                type: integer
              resolved:
                additionalProperties:
                  type: string
                description: The AWS IDs that the object's references stand for.
                type: object
              unmanaged:
                description: Rules, routes or policies on the resource that no object declares.
                items:
                  type: string
                type: array
              waitingFor:
                description: The objects that this one waits for, as Kind/namespace/name.
                items:
                  type: string
                type: array
              warnings:
                description: Fields of the spec that have no effect, and why.
                items:
                  type: string
                type: array
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - fieldPath: .spec.addonName
          message: "cannot change once created: create another EKSAddon with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.addonName) && has(oldSelf.spec.addonName) ? self.spec.addonName == oldSelf.spec.addonName : has(self.spec.addonName) == has(oldSelf.spec.addonName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.clusterName
          message: "cannot change once created: create another EKSAddon with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.clusterName) && has(oldSelf.spec.clusterName) ? self.spec.clusterName == oldSelf.spec.clusterName : has(self.spec.clusterName) == has(oldSelf.spec.clusterName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.controlPlaneName
          message: "cannot change once created. To follow a renamed EKSControlPlane, wait until this object says ReferenceNotFound: the edit is allowed then. To use a different EKSControlPlane, create another EKSAddon with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.controlPlaneName) && has(oldSelf.spec.controlPlaneName) ? self.spec.controlPlaneName == oldSelf.spec.controlPlaneName : has(self.spec.controlPlaneName) == has(oldSelf.spec.controlPlaneName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.namespace
          message: "cannot change once created: create another EKSAddon with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.__namespace__) && has(oldSelf.spec.__namespace__) ? self.spec.__namespace__ == oldSelf.spec.__namespace__ : has(self.spec.__namespace__) == has(oldSelf.spec.__namespace__) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.region
          message: "cannot change once created: create another EKSAddon with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.region) && has(oldSelf.spec.region) ? self.spec.region == oldSelf.spec.region : has(self.spec.region) == has(oldSelf.spec.region) || oldSelf.status.?adopted.orValue(false) || (has(self.spec.region) && oldSelf.status.?outputs[?'region'].hasValue() && self.spec.region == oldSelf.status.outputs['region']))"
        - fieldPath: .spec.adopt
          message: "can only be removed once the object has its resource: adopt with a new object"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (!has(self.spec.adopt) || (has(oldSelf.spec.adopt) && self.spec.adopt == oldSelf.spec.adopt))"
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    helm.sh/resource-policy: keep
    kloudformation.dev/digest: 7f2a59993614673984b6f2990450f5b7
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    kloudformation.dev/kind: EKSAccessEntry
  name: eksaccessentries.kloudformation.dev
spec:
  group: kloudformation.dev
  names:
    categories:
    - kloud
    kind: EKSAccessEntry
    plural: eksaccessentries
    shortNames:
    - keksae
    singular: eksaccessentry
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.id
      name: AWS ID
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.conditions[?(@.type=="Drifted")].status
      name: Drifted
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: "Lets an IAM principal into a cluster: a person, a program, or the nodes of a self-managed group."
        properties:
          spec:
            description: What AWS should hold.
            properties:
              accessPolicies:
                description: "What EKS lets it do, beside what role bindings do. Default: []."
                items:
                  properties:
                    accessScope:
                      description: Where it applies.
                      properties:
                        namespaces:
                          description: Those namespaces. A name may end in *.
                          items:
                            maxLength: 2048
                            minLength: 1
                            type: string
                          maxItems: 50
                          type: array
                        type:
                          description: The whole cluster, or some namespaces.
                          enum:
                          - cluster
                          - namespace
                          type: string
                      required:
                      - type
                      type: object
                    policyArn:
                      description: ARN of one of EKS's access policies, such as arn:aws:eks::aws:cluster-access-policy/AmazonEKSViewPolicy.
                      maxLength: 256
                      minLength: 1
                      pattern: ^arn:[a-z-]+:eks::aws:cluster-access-policy/\w+$
                      type: string
                  required:
                  - policyArn
                  - accessScope
                  type: object
                maxItems: 50
                type: array
                x-kubernetes-validations:
                - message: a scope of the type namespace needs namespaces, and one of the type cluster takes none
                  rule: self.all(one, (one.accessScope.type == 'namespace') == (has(one.accessScope.namespaces) && size(one.accessScope.namespaces) > 0))
              adopt:
                description: The AWS ID or AWS name of an existing resource to take over.
                maxLength: 2048
                minLength: 1
                type: string
              clusterName:
                description: AWS name of a cluster that is managed elsewhere. Fixed once created.
                maxLength: 100
                minLength: 1
                pattern: ^[0-9A-Za-z][\w-]*$
                type: string
              controlPlaneName:
                description: Kubernetes name of the EKSControlPlane. Fixed once created.
                maxLength: 317
                minLength: 1
                type: string
              deletionPolicy:
                description: What deleting the object does to the resource. Defaults to Delete, or to Retain if it was adopted.
                enum:
                - Delete
                - Retain
                type: string
              driftPolicy:
                description: Whether a change made outside Kubernetes is undone (Repair, the default) or only shown (Report).
                enum:
                - Repair
                - Report
                type: string
              kubernetesGroups:
                description: "Its groups in Kubernetes, for role bindings to name. Default: []."
                items:
                  maxLength: 2048
                  minLength: 1
                  type: string
                maxItems: 50
                type: array
              observeOnly:
                description: "With adopt: read the resource and let other objects refer to it, but never write to it."
                type: boolean
              principalArn:
                description: ARN of a role or user that is managed elsewhere. For power over the whole cluster, it must be among the clusterAdmins of the namespace's grant. Fixed once created.
                maxLength: 2048
                minLength: 1
                pattern: ^arn:[a-z-]+:iam::[0-9]{12}:(root|(role|user)/[!-~]+)$
                type: string
              region:
                description: The AWS region. Defaults to that of what the object refers to, else the stack's. Fixed once created.
                maxLength: 32
                minLength: 1
                pattern: ^[a-z]{2,4}(-[a-z]+)+-[0-9]+$
                type: string
              roleName:
                description: Kubernetes name of the Role to let in. Fixed once created.
                maxLength: 317
                minLength: 1
                type: string
              tags:
                description: AWS tags. Tags that someone else adds are left alone.
                items:
                  properties:
                    key:
                      description: "The tag's key. The prefixes aws: and kloudformation.dev/ are reserved."
                      maxLength: 128
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: "the prefixes aws: and kloudformation.dev/ are reserved"
                        rule: "!self.lowerAscii().startsWith('aws:') && !self.startsWith('kloudformation.dev/')"
                    value:
                      description: The tag's value. Defaults to an empty one.
                      maxLength: 256
                      minLength: 0
                      type: string
                  required:
                  - key
                  type: object
                maxItems: 45
                type: array
                x-kubernetes-list-map-keys:
                - key
                x-kubernetes-list-type: map
              type:
                description: "STANDARD, or the sort of node that has the role. Default: STANDARD. Fixed once created."
                enum:
                - STANDARD
                - EC2_LINUX
                - EC2_WINDOWS
                - EC2
                - FARGATE_LINUX
                - HYBRID_LINUX
                - HYPERPOD_LINUX
                type: string
              username:
                description: Its name in Kubernetes. Without it, EKS makes one from the ARN.
                maxLength: 2048
                minLength: 1
                type: string
            type: object
            x-kubernetes-validations:
            - fieldPath: .controlPlaneName
              message: set one of controlPlaneName, clusterName, or adopt an existing resource
              reason: FieldValueRequired
              rule: has(self.controlPlaneName) || has(self.clusterName) || has(self.adopt)
            - fieldPath: .clusterName
              message: set only one of controlPlaneName, clusterName
              reason: FieldValueForbidden
              rule: "!has(self.clusterName) || !(has(self.controlPlaneName))"
            - fieldPath: .roleName
              message: set one of roleName, principalArn, or adopt an existing resource
              reason: FieldValueRequired
              rule: has(self.roleName) || has(self.principalArn) || has(self.adopt)
            - fieldPath: .principalArn
              message: set only one of roleName, principalArn
              reason: FieldValueForbidden
              rule: "!has(self.principalArn) || !(has(self.roleName))"
            - fieldPath: .type
              message: an entry for nodes takes no username and no kubernetesGroups
              reason: FieldValueInvalid
              rule: "!has(self.type) || self.type == 'STANDARD' || !(has(self.username) || has(self.kubernetesGroups))"
            - fieldPath: .observeOnly
              message: needs adopt, to say what to observe
              reason: FieldValueInvalid
              rule: "!self.?observeOnly.orValue(false) || has(self.adopt)"
          status:
            default:
              observedGeneration: -1
            description: What AWS holds for the object, and what is being done about it.
            properties:
              adopted:
                description: Whether the resource was taken over and not created.
                type: boolean
              conditions:
                description: Ready, Reconciling, Stalled and Drifted.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      type: string
                    message:
                      description: The details, for people.
                      type: string
                    reason:
                      description: One word for scripts.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: Ready, Reconciling, Stalled or Drifted.
                      type: string
                  required:
                  - type
                  - status
                  - reason
                  type: object
                type: array
              drift:
                description: What was changed outside Kubernetes and still differs.
                items:
                  properties:
                    by:
                      description: Who made the change, if an event said so.
                      type: string
                    field:
                      description: The field of the spec, or "resource" if all of it is gone.
                      type: string
                    found:
                      description: What AWS holds.
                      type: string
                    wanted:
                      description: What the spec asks for.
                      type: string
                  required:
                  - field
                  - wanted
                  - found
                  type: object
                type: array
              fixed:
                description: Whether edits of fixed fields are refused at admission.
                type: boolean
              id:
                description: The resource's AWS ID.
                type: string
              lookalikes:
                description: AWS IDs of other resources that bear this object's tags, such as copies. They are never changed.
                items:
                  type: string
                type: array
              memo:
                description: Bookkeeping from which a composite's look-ups and children are known again if the stack's table is lost.
                type: string
              observedGeneration:
                default: -1
                description: The generation of the object that this status describes.
                type: integer
              outputs:
                additionalProperties:
                  type: string
                description: "The account, the region, and what AWS chose: addresses, ARNs and the like."
                type: object
              pins:
                description: A composite's look-ups that can go out of date, such as images. The refresh annotation moves to the newest.
                items:
                  properties:
                    name:
                      description: What was looked up.
                      type: string
                    newest:
                      description: The answer that the look-up gives now.
                      type: string
                    pinned:
                      description: The answer that is in use.
                      type: string
                  required:
                  - name
                  - pinned
                  - newest
                  type: object
                type: array
              receipt:
                description: Bookkeeping that orders messages between the cluster and the stack.
                properties:
                  controls:
                    description: The annotations that this status answers.
                    properties:
                      paused:
                        description: Whether the paused annotation was set.
                        type: boolean
                      protected:
                        description: Whether the protected annotation was set.
                        type: boolean
                      reconcile:
                        description: The value of the reconcile annotation.
                        type: string
                      recreate:
                        description: The value of the recreate annotation.
                        type: string
                      refresh:
                        description: The value of the refresh annotation.
                        type: string
                    type: object
                  hash:
                    description: A digest of the object as that change carried it.
                    type: string
                  head:
                    description: The last change that the stack accepted.
                    type: string
                  rev:
                    description: Rises with each new status.
                    minimum: 0
                    type: integer
                type: object
              repairs:
                description: How many times drift has been repaired.
                minimum: 0
                type: integer
              resolved:
                additionalProperties:
                  type: string
                description: The AWS IDs that the object's references stand for.
                type: object
              unmanaged:
                description: Rules, routes or policies on the resource that no object declares.
                items:
                  type: string
                type: array
              waitingFor:
                description: The objects that this one waits for, as Kind/namespace/name.
                items:
                  type: string
                type: array
              warnings:
                description: Fields of the spec that have no effect, and why.
                items:
                  type: string
                type: array
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - fieldPath: .spec.clusterName
          message: "cannot change once created: create another EKSAccessEntry with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.clusterName) && has(oldSelf.spec.clusterName) ? self.spec.clusterName == oldSelf.spec.clusterName : has(self.spec.clusterName) == has(oldSelf.spec.clusterName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.controlPlaneName
          message: "cannot change once created. To follow a renamed EKSControlPlane, wait until this object says ReferenceNotFound: the edit is allowed then. To use a different EKSControlPlane, create another EKSAccessEntry with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.controlPlaneName) && has(oldSelf.spec.controlPlaneName) ? self.spec.controlPlaneName == oldSelf.spec.controlPlaneName : has(self.spec.controlPlaneName) == has(oldSelf.spec.controlPlaneName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.principalArn
          message: "cannot change once created: create another EKSAccessEntry with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.principalArn) && has(oldSelf.spec.principalArn) ? self.spec.principalArn == oldSelf.spec.principalArn : has(self.spec.principalArn) == has(oldSelf.spec.principalArn) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.region
          message: "cannot change once created: create another EKSAccessEntry with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.region) && has(oldSelf.spec.region) ? self.spec.region == oldSelf.spec.region : has(self.spec.region) == has(oldSelf.spec.region) || oldSelf.status.?adopted.orValue(false) || (has(self.spec.region) && oldSelf.status.?outputs[?'region'].hasValue() && self.spec.region == oldSelf.status.outputs['region']))"
        - fieldPath: .spec.roleName
          message: "cannot change once created. To follow a renamed Role, wait until this object says ReferenceNotFound: the edit is allowed then. To use a different Role, create another EKSAccessEntry with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.roleName) && has(oldSelf.spec.roleName) ? self.spec.roleName == oldSelf.spec.roleName : has(self.spec.roleName) == has(oldSelf.spec.roleName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.type
          message: "cannot change once created: create another EKSAccessEntry with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.type) && has(oldSelf.spec.type) ? self.spec.type == oldSelf.spec.type : has(self.spec.type) == has(oldSelf.spec.type) || oldSelf.status.?adopted.orValue(false) || (has(self.spec.type) ? self.spec.type : oldSelf.spec.type) == \"STANDARD\")"
        - fieldPath: .spec.adopt
          message: "can only be removed once the object has its resource: adopt with a new object"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (!has(self.spec.adopt) || (has(oldSelf.spec.adopt) && self.spec.adopt == oldSelf.spec.adopt))"
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    helm.sh/resource-policy: keep
    kloudformation.dev/digest: cd89151827b2b77ac00c36959acdbba3
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    kloudformation.dev/kind: EKSPodIdentityAssociation
  name: ekspodidentityassociations.kloudformation.dev
spec:
  group: kloudformation.dev
  names:
    categories:
    - kloud
    kind: EKSPodIdentityAssociation
    plural: ekspodidentityassociations
    shortNames:
    - kekspia
    singular: ekspodidentityassociation
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.id
      name: AWS ID
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.conditions[?(@.type=="Drifted")].status
      name: Drifted
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: Gives the pods of a service account a role. The cluster needs the add-on eks-pod-identity-agent.
        properties:
          spec:
            description: What AWS should hold.
            properties:
              adopt:
                description: The AWS ID or AWS name of an existing resource to take over.
                maxLength: 2048
                minLength: 1
                type: string
              clusterName:
                description: AWS name of a cluster that is managed elsewhere. Fixed once created.
                maxLength: 100
                minLength: 1
                pattern: ^[0-9A-Za-z][\w-]*$
                type: string
              controlPlaneName:
                description: Kubernetes name of the EKSControlPlane. Fixed once created.
                maxLength: 317
                minLength: 1
                type: string
              deletionPolicy:
                description: What deleting the object does to the resource. Defaults to Delete, or to Retain if it was adopted.
                enum:
                - Delete
                - Retain
                type: string
              disableSessionTags:
                description: "Whether sessions go without the tags that name the cluster, namespace and pod. Default: false."
                type: boolean
              driftPolicy:
                description: Whether a change made outside Kubernetes is undone (Repair, the default) or only shown (Report).
                enum:
                - Repair
                - Report
                type: string
              namespace:
                description: The service account's namespace in that cluster. Fixed once created.
                maxLength: 63
                minLength: 1
                pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                type: string
              observeOnly:
                description: "With adopt: read the resource and let other objects refer to it, but never write to it."
                type: boolean
              policy:
                description: A JSON policy document that narrows each session. It needs disableSessionTags. Empty for none.
                maxLength: 8192
                minLength: 0
                type: string
              region:
                description: The AWS region. Defaults to that of what the object refers to, else the stack's. Fixed once created.
                maxLength: 32
                minLength: 1
                pattern: ^[a-z]{2,4}(-[a-z]+)+-[0-9]+$
                type: string
              roleArn:
                description: ARN of a role that is managed elsewhere.
                maxLength: 2048
                minLength: 1
                pattern: ^arn:[a-z-]+:iam::[0-9]{12}:role/[!-~]+$
                type: string
              roleName:
                description: Kubernetes name of the Role, which trusts pods.eks.amazonaws.com.
                maxLength: 317
                minLength: 1
                type: string
              serviceAccount:
                description: The service account's name. It need not exist yet. Fixed once created.
                maxLength: 253
                minLength: 1
                pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                type: string
              tags:
                description: AWS tags. Tags that someone else adds are left alone.
                items:
                  properties:
                    key:
                      description: "The tag's key. The prefixes aws: and kloudformation.dev/ are reserved."
                      maxLength: 128
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: "the prefixes aws: and kloudformation.dev/ are reserved"
                        rule: "!self.lowerAscii().startsWith('aws:') && !self.startsWith('kloudformation.dev/')"
                    value:
                      description: The tag's value. Defaults to an empty one.
                      maxLength: 256
                      minLength: 0
                      type: string
                  required:
                  - key
                  type: object
                maxItems: 45
                type: array
                x-kubernetes-list-map-keys:
                - key
                x-kubernetes-list-type: map
              targetRoleArn:
                description: "ARN of a second role, which the first assumes and the pods then get. Empty for none. Default: \"\"."
                maxLength: 2048
                minLength: 0
                pattern: ^(arn:[a-z-]+:iam::[0-9]{12}:role/[!-~]+)?$
                type: string
            type: object
            x-kubernetes-validations:
            - fieldPath: .controlPlaneName
              message: set one of controlPlaneName, clusterName, or adopt an existing resource
              reason: FieldValueRequired
              rule: has(self.controlPlaneName) || has(self.clusterName) || has(self.adopt)
            - fieldPath: .clusterName
              message: set only one of controlPlaneName, clusterName
              reason: FieldValueForbidden
              rule: "!has(self.clusterName) || !(has(self.controlPlaneName))"
            - fieldPath: .namespace
              message: set namespace, or adopt an existing resource
              reason: FieldValueRequired
              rule: has(self.__namespace__) || has(self.adopt)
            - fieldPath: .serviceAccount
              message: set serviceAccount, or adopt an existing resource
              reason: FieldValueRequired
              rule: has(self.serviceAccount) || has(self.adopt)
            - fieldPath: .roleName
              message: set one of roleName, roleArn, or adopt an existing resource
              reason: FieldValueRequired
              rule: has(self.roleName) || has(self.roleArn) || has(self.adopt)
            - fieldPath: .roleArn
              message: set only one of roleName, roleArn
              reason: FieldValueForbidden
              rule: "!has(self.roleArn) || !(has(self.roleName))"
            - fieldPath: .policy
              message: "needs disableSessionTags: true"
              reason: FieldValueInvalid
              rule: self.?policy.orValue('') == '' || self.?disableSessionTags.orValue(has(self.adopt))
            - fieldPath: .observeOnly
              message: needs adopt, to say what to observe
              reason: FieldValueInvalid
              rule: "!self.?observeOnly.orValue(false) || has(self.adopt)"
          status:
            default:
              observedGeneration: -1
            description: What AWS holds for the object, and what is being done about it.
            properties:
              adopted:
                description: Whether the resource was taken over and not created.
                type: boolean
              conditions:
                description: Ready, Reconciling, Stalled and Drifted.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      type: string
                    message:
                      description: The details, for people.
                      type: string
                    reason:
                      description: One word for scripts.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: Ready, Reconciling, Stalled or Drifted.
                      type: string
                  required:
                  - type
                  - status
                  - reason
                  type: object
                type: array
              drift:
                description: What was changed outside Kubernetes and still differs.
                items:
                  properties:
                    by:
                      description: Who made the change, if an event said so.
                      type: string
                    field:
                      description: The field of the spec, or "resource" if all of it is gone.
                      type: string
                    found:
                      description: What AWS holds.
                      type: string
                    wanted:
                      description: What the spec asks for.
                      type: string
                  required:
                  - field
                  - wanted
                  - found
                  type: object
                type: array
              fixed:
                description: Whether edits of fixed fields are refused at admission.
                type: boolean
              id:
                description: The resource's AWS ID.
                type: string
              lookalikes:
                description: AWS IDs of other resources that bear this object's tags, such as copies. They are never changed.
                items:
                  type: string
                type: array
              memo:
                description: Bookkeeping from which a composite's look-ups and children are known again if the stack's table is lost.
                type: string
              observedGeneration:
                default: -1
                description: The generation of the object that this status describes.
                type: integer
              outputs:
                additionalProperties:
                  type: string
                description: "The account, the region, and what AWS chose: addresses, ARNs and the like."
                type: object
              pins:
                description: A composite's look-ups that can go out of date, such as images. The refresh annotation moves to the newest.
                items:
                  properties:
                    name:
                      description: What was looked up.
                      type: string
                    newest:
                      description: The answer that the look-up gives now.
                      type: string
                    pinned:
                      description: The answer that is in use.
                      type: string
                  required:
                  - name
                  - pinned
                  - newest
                  type: object
                type: array
              receipt:
                description: Bookkeeping that orders messages between the cluster and the stack.
                properties:
                  controls:
                    description: The annotations that this status answers.
                    properties:
                      paused:
                        description: Whether the paused annotation was set.
                        type: boolean
                      protected:
                        description: Whether the protected annotation was set.
                        type: boolean
                      reconcile:
                        description: The value of the reconcile annotation.
                        type: string
                      recreate:
                        description: The value of the recreate annotation.
                        type: string
                      refresh:
                        description: The value of the refresh annotation.
                        type: string
                    type: object
                  hash:
                    description: A digest of the object as that change carried it.
                    type: string
                  head:
                    description: The last change that the stack accepted.
                    type: string
                  rev:
                    description: Rises with each new status.
                    minimum: 0
                    type: integer
                type: object
              repairs:
                description: How many times drift has been repaired.
                minimum: 0
                type: integer
              resolved:
                additionalProperties:
                  type: string
                description: The AWS IDs that the object's references stand for.
                type: object
              unmanaged:
                description: Rules, routes or policies on the resource that no object declares.
                items:
                  type: string
                type: array
              waitingFor:
                description: The objects that this one waits for, as Kind/namespace/name.
                items:
                  type: string
                type: array
              warnings:
                description: Fields of the spec that have no effect, and why.
                items:
                  type: string
                type: array
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - fieldPath: .spec.clusterName
          message: "cannot change once created: create another EKSPodIdentityAssociation with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.clusterName) && has(oldSelf.spec.clusterName) ? self.spec.clusterName == oldSelf.spec.clusterName : has(self.spec.clusterName) == has(oldSelf.spec.clusterName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.controlPlaneName
          message: "cannot change once created. To follow a renamed EKSControlPlane, wait until this object says ReferenceNotFound: the edit is allowed then. To use a different EKSControlPlane, create another EKSPodIdentityAssociation with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.controlPlaneName) && has(oldSelf.spec.controlPlaneName) ? self.spec.controlPlaneName == oldSelf.spec.controlPlaneName : has(self.spec.controlPlaneName) == has(oldSelf.spec.controlPlaneName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.namespace
          message: "cannot change once created: create another EKSPodIdentityAssociation with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.__namespace__) && has(oldSelf.spec.__namespace__) ? self.spec.__namespace__ == oldSelf.spec.__namespace__ : has(self.spec.__namespace__) == has(oldSelf.spec.__namespace__) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.region
          message: "cannot change once created: create another EKSPodIdentityAssociation with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.region) && has(oldSelf.spec.region) ? self.spec.region == oldSelf.spec.region : has(self.spec.region) == has(oldSelf.spec.region) || oldSelf.status.?adopted.orValue(false) || (has(self.spec.region) && oldSelf.status.?outputs[?'region'].hasValue() && self.spec.region == oldSelf.status.outputs['region']))"
        - fieldPath: .spec.serviceAccount
          message: "cannot change once created: create another EKSPodIdentityAssociation with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.serviceAccount) && has(oldSelf.spec.serviceAccount) ? self.spec.serviceAccount == oldSelf.spec.serviceAccount : has(self.spec.serviceAccount) == has(oldSelf.spec.serviceAccount) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.adopt
          message: "can only be removed once the object has its resource: adopt with a new object"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (!has(self.spec.adopt) || (has(oldSelf.spec.adopt) && self.spec.adopt == oldSelf.spec.adopt))"
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    helm.sh/resource-policy: keep
    kloudformation.dev/digest: 1bdb7f3e126429159f2ab5b1a73b8b89
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    kloudformation.dev/kind: EKSIdentityProvider
  name: eksidentityproviders.kloudformation.dev
spec:
  group: kloudformation.dev
  names:
    categories:
    - kloud
    kind: EKSIdentityProvider
    plural: eksidentityproviders
    shortNames:
    - keksidp
    singular: eksidentityprovider
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.id
      name: AWS ID
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.conditions[?(@.type=="Drifted")].status
      name: Drifted
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: An OIDC provider whose tokens a cluster's API server accepts. A cluster can have one.
        properties:
          spec:
            description: What AWS should hold.
            properties:
              adopt:
                description: The AWS ID or AWS name of an existing resource to take over.
                maxLength: 2048
                minLength: 1
                type: string
              clientId:
                description: The audience that a token must have. Fixed once created.
                maxLength: 2048
                minLength: 1
                type: string
              clusterName:
                description: AWS name of a cluster that is managed elsewhere. Fixed once created.
                maxLength: 100
                minLength: 1
                pattern: ^[0-9A-Za-z][\w-]*$
                type: string
              controlPlaneName:
                description: Kubernetes name of the EKSControlPlane. Fixed once created.
                maxLength: 317
                minLength: 1
                type: string
              deletionPolicy:
                description: What deleting the object does to the resource. Defaults to Delete, or to Retain if it was adopted.
                enum:
                - Delete
                - Retain
                type: string
              driftPolicy:
                description: Whether a change made outside Kubernetes is undone (Repair, the default) or only shown (Report).
                enum:
                - Repair
                - Report
                type: string
              groupsClaim:
                description: The claim with the user's groups. Fixed once created.
                maxLength: 2048
                minLength: 1
                type: string
              groupsPrefix:
                description: What is put before each group's name. Fixed once created.
                maxLength: 2048
                minLength: 1
                type: string
              identityProviderConfigName:
                description: "AWS name of the configuration. Default: made from the namespace and name. Fixed once created."
                maxLength: 100
                minLength: 1
                pattern: ^[0-9A-Za-z][\w-]*$
                type: string
              issuerUrl:
                description: The provider's URL, as in its tokens' iss claim. Fixed once created.
                maxLength: 2048
                minLength: 1
                pattern: ^https://[!-~]+$
                type: string
              observeOnly:
                description: "With adopt: read the resource and let other objects refer to it, but never write to it."
                type: boolean
              region:
                description: The AWS region. Defaults to that of what the object refers to, else the stack's. Fixed once created.
                maxLength: 32
                minLength: 1
                pattern: ^[a-z]{2,4}(-[a-z]+)+-[0-9]+$
                type: string
              requiredClaims:
                additionalProperties:
                  maxLength: 2048
                  minLength: 0
                  type: string
                description: Claims that a token must have, with their values. Fixed once created.
                maxProperties: 50
                type: object
              tags:
                description: AWS tags. Tags that someone else adds are left alone.
                items:
                  properties:
                    key:
                      description: "The tag's key. The prefixes aws: and kloudformation.dev/ are reserved."
                      maxLength: 128
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: "the prefixes aws: and kloudformation.dev/ are reserved"
                        rule: "!self.lowerAscii().startsWith('aws:') && !self.startsWith('kloudformation.dev/')"
                    value:
                      description: The tag's value. Defaults to an empty one.
                      maxLength: 256
                      minLength: 0
                      type: string
                  required:
                  - key
                  type: object
                maxItems: 45
                type: array
                x-kubernetes-list-map-keys:
                - key
                x-kubernetes-list-type: map
              usernameClaim:
                description: The claim with the user's name. Without it, sub. Fixed once created.
                maxLength: 2048
                minLength: 1
                type: string
              usernamePrefix:
                description: What is put before each user's name. Fixed once created.
                maxLength: 2048
                minLength: 1
                type: string
            type: object
            x-kubernetes-validations:
            - fieldPath: .controlPlaneName
              message: set one of controlPlaneName, clusterName, or adopt an existing resource
              reason: FieldValueRequired
              rule: has(self.controlPlaneName) || has(self.clusterName) || has(self.adopt)
            - fieldPath: .clusterName
              message: set only one of controlPlaneName, clusterName
              reason: FieldValueForbidden
              rule: "!has(self.clusterName) || !(has(self.controlPlaneName))"
            - fieldPath: .issuerUrl
              message: set issuerUrl, or adopt an existing resource
              reason: FieldValueRequired
              rule: has(self.issuerUrl) || has(self.adopt)
            - fieldPath: .clientId
              message: set clientId, or adopt an existing resource
              reason: FieldValueRequired
              rule: has(self.clientId) || has(self.adopt)
            - fieldPath: .observeOnly
              message: needs adopt, to say what to observe
              reason: FieldValueInvalid
              rule: "!self.?observeOnly.orValue(false) || has(self.adopt)"
          status:
            default:
              observedGeneration: -1
            description: What AWS holds for the object, and what is being done about it.
            properties:
              adopted:
                description: Whether the resource was taken over and not created.
                type: boolean
              conditions:
                description: Ready, Reconciling, Stalled and Drifted.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      type: string
                    message:
                      description: The details, for people.
                      type: string
                    reason:
                      description: One word for scripts.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: Ready, Reconciling, Stalled or Drifted.
                      type: string
                  required:
                  - type
                  - status
                  - reason
                  type: object
                type: array
              drift:
                description: What was changed outside Kubernetes and still differs.
                items:
                  properties:
                    by:
                      description: Who made the change, if an event said so.
                      type: string
                    field:
                      description: The field of the spec, or "resource" if all of it is gone.
                      type: string
                    found:
                      description: What AWS holds.
                      type: string
                    wanted:
                      description: What the spec asks for.
                      type: string
                  required:
                  - field
                  - wanted
                  - found
                  type: object
                type: array
              fixed:
                description: Whether edits of fixed fields are refused at admission.
                type: boolean
              id:
                description: The resource's AWS ID.
                type: string
              lookalikes:
                description: AWS IDs of other resources that bear this object's tags, such as copies. They are never changed.
                items:
                  type: string
                type: array
              memo:
                description: Bookkeeping from which a composite's look-ups and children are known again if the stack's table is lost.
                type: string
              observedGeneration:
                default: -1
                description: The generation of the object that this status describes.
                type: integer
              outputs:
                additionalProperties:
                  type: string
                description: "The account, the region, and what AWS chose: addresses, ARNs and the like."
                type: object
              pins:
                description: A composite's look-ups that can go out of date, such as images. The refresh annotation moves to the newest.
                items:
                  properties:
                    name:
                      description: What was looked up.
                      type: string
                    newest:
                      description: The answer that the look-up gives now.
                      type: string
                    pinned:
                      description: The answer that is in use.
                      type: string
                  required:
                  - name
                  - pinned
                  - newest
                  type: object
                type: array
              receipt:
                description: Bookkeeping that orders messages between the cluster and the stack.
                properties:
                  controls:
                    description: The annotations that this status answers.
                    properties:
                      paused:
                        description: Whether the paused annotation was set.
                        type: boolean
                      protected:
                        description: Whether the protected annotation was set.
                        type: boolean
                      reconcile:
                        description: The value of the reconcile annotation.
                        type: string
                      recreate:
                        description: The value of the recreate annotation.
                        type: string
                      refresh:
                        description: The value of the refresh annotation.
                        type: string
                    type: object
                  hash:
                    description: A digest of the object as that change carried it.
                    type: string
                  head:
                    description: The last change that the stack accepted.
                    type: string
                  rev:
                    description: Rises with each new status.
                    minimum: 0
                    type: integer
                type: object
              repairs:
                description: How many times drift has been repaired.
                minimum: 0
                type: integer
              resolved:
                additionalProperties:
                  type: string
                description: The AWS IDs that the object's references stand for.
                type: object
              unmanaged:
                description: Rules, routes or policies on the resource that no object declares.
                items:
                  type: string
                type: array
              waitingFor:
                description: The objects that this one waits for, as Kind/namespace/name.
                items:
                  type: string
                type: array
              warnings:
                description: Fields of the spec that have no effect, and why.
                items:
                  type: string
                type: array
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - fieldPath: .spec.clientId
          message: "cannot change once created: create another EKSIdentityProvider with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.clientId) && has(oldSelf.spec.clientId) ? self.spec.clientId == oldSelf.spec.clientId : has(self.spec.clientId) == has(oldSelf.spec.clientId) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.clusterName
          message: "cannot change once created: create another EKSIdentityProvider with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.clusterName) && has(oldSelf.spec.clusterName) ? self.spec.clusterName == oldSelf.spec.clusterName : has(self.spec.clusterName) == has(oldSelf.spec.clusterName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.controlPlaneName
          message: "cannot change once created. To follow a renamed EKSControlPlane, wait until this object says ReferenceNotFound: the edit is allowed then. To use a different EKSControlPlane, create another EKSIdentityProvider with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.controlPlaneName) && has(oldSelf.spec.controlPlaneName) ? self.spec.controlPlaneName == oldSelf.spec.controlPlaneName : has(self.spec.controlPlaneName) == has(oldSelf.spec.controlPlaneName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.groupsClaim
          message: "cannot change once created: create another EKSIdentityProvider with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.groupsClaim) && has(oldSelf.spec.groupsClaim) ? self.spec.groupsClaim == oldSelf.spec.groupsClaim : has(self.spec.groupsClaim) == has(oldSelf.spec.groupsClaim) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.groupsPrefix
          message: "cannot change once created: create another EKSIdentityProvider with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.groupsPrefix) && has(oldSelf.spec.groupsPrefix) ? self.spec.groupsPrefix == oldSelf.spec.groupsPrefix : has(self.spec.groupsPrefix) == has(oldSelf.spec.groupsPrefix) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.identityProviderConfigName
          message: "cannot change once created: create another EKSIdentityProvider with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.identityProviderConfigName) && has(oldSelf.spec.identityProviderConfigName) ? self.spec.identityProviderConfigName == oldSelf.spec.identityProviderConfigName : has(self.spec.identityProviderConfigName) == has(oldSelf.spec.identityProviderConfigName) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.issuerUrl
          message: "cannot change once created: create another EKSIdentityProvider with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.issuerUrl) && has(oldSelf.spec.issuerUrl) ? self.spec.issuerUrl == oldSelf.spec.issuerUrl : has(self.spec.issuerUrl) == has(oldSelf.spec.issuerUrl) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.region
          message: "cannot change once created: create another EKSIdentityProvider with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.region) && has(oldSelf.spec.region) ? self.spec.region == oldSelf.spec.region : has(self.spec.region) == has(oldSelf.spec.region) || oldSelf.status.?adopted.orValue(false) || (has(self.spec.region) && oldSelf.status.?outputs[?'region'].hasValue() && self.spec.region == oldSelf.status.outputs['region']))"
        - fieldPath: .spec.requiredClaims
          message: "cannot change once created: create another EKSIdentityProvider with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.requiredClaims) && has(oldSelf.spec.requiredClaims) ? self.spec.requiredClaims == oldSelf.spec.requiredClaims : has(self.spec.requiredClaims) == has(oldSelf.spec.requiredClaims) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.usernameClaim
          message: "cannot change once created: create another EKSIdentityProvider with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.usernameClaim) && has(oldSelf.spec.usernameClaim) ? self.spec.usernameClaim == oldSelf.spec.usernameClaim : has(self.spec.usernameClaim) == has(oldSelf.spec.usernameClaim) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.usernamePrefix
          message: "cannot change once created: create another EKSIdentityProvider with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.usernamePrefix) && has(oldSelf.spec.usernamePrefix) ? self.spec.usernamePrefix == oldSelf.spec.usernamePrefix : has(self.spec.usernamePrefix) == has(oldSelf.spec.usernamePrefix) || oldSelf.status.?adopted.orValue(false))"
        - fieldPath: .spec.adopt
          message: "can only be removed once the object has its resource: adopt with a new object"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (!has(self.spec.adopt) || (has(oldSelf.spec.adopt) && self.spec.adopt == oldSelf.spec.adopt))"
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    helm.sh/resource-policy: keep
    kloudformation.dev/digest: a3e69764ad7b806fec196b274f5038e5
    kloudformation.dev/reads: "{\"children\":true,\"labels\":{},\"secrets\":[]}"
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    kloudformation.dev/kind: EKSCluster
  name: eksclusters.kloudformation.dev
spec:
  group: kloudformation.dev
  names:
    categories:
    - kloud
    kind: EKSCluster
    plural: eksclusters
    shortNames:
    - kekscluster
    singular: ekscluster
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.id
      name: AWS ID
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.conditions[?(@.type=="Drifted")].status
      name: Drifted
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: An EKS cluster of the object's name, with a VPC in two zones and one managed node group.
        properties:
          spec:
            description: What AWS should hold.
            properties:
              deletionPolicy:
                description: What deleting the object does to the resource. Defaults to Delete, or to Retain if it was adopted.
                enum:
                - Delete
                - Retain
                type: string
              driftPolicy:
                description: Whether a change made outside Kubernetes is undone (Repair, the default) or only shown (Report).
                enum:
                - Repair
                - Report
                type: string
              parameters:
                description: The network, the roles, the version and the nodes.
                properties:
                  cluster-role:
                    description: ARN or AWS name of the control plane's role. One is made if it is left out.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  k8s-version:
                    description: The Kubernetes version.
                    maxLength: 5
                    minLength: 1
                    pattern: ^1\.[0-9]{1,3}$
                    type: string
                  subnet1-private-availabilityZone:
                    description: AWS name of its zone.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  subnet1-private-cidrBlock:
                    description: Its range.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  subnet1-private-name:
                    description: The name of the first private subnet.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  subnet1-public-availabilityZone:
                    description: AWS name of its zone.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  subnet1-public-cidrBlock:
                    description: Its range.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  subnet1-public-name:
                    description: The name of the first public subnet.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  subnet2-private-availabilityZone:
                    description: AWS name of its zone.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  subnet2-private-cidrBlock:
                    description: Its range.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  subnet2-private-name:
                    description: The name of the second private subnet.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  subnet2-public-availabilityZone:
                    description: AWS name of its zone.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  subnet2-public-cidrBlock:
                    description: Its range.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  subnet2-public-name:
                    description: The name of the second public subnet.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  vpc-cidrBlock:
                    description: The VPC's IPv4 range.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  vpc-name:
                    description: The Name tag of the VPC, and the start of its subnets'.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  workernode-role:
                    description: ARN or AWS name of the nodes' role. One is made if it is left out.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  workers-size:
                    description: The number of nodes, which is also the most that an autoscaler may ask for.
                    maximum: 1000
                    minimum: 1
                    type: integer
                  workload-type:
                    description: "The nodes' hardware: g4dn.xlarge for gpu, else t3.medium."
                    enum:
                    - gpu
                    - non-gpu
                    type: string
                required:
                - vpc-name
                - vpc-cidrBlock
                - subnet1-public-name
                - subnet1-public-cidrBlock
                - subnet1-public-availabilityZone
                - subnet2-public-name
                - subnet2-public-cidrBlock
                - subnet2-public-availabilityZone
                - subnet1-private-name
                - subnet1-private-cidrBlock
                - subnet1-private-availabilityZone
                - subnet2-private-name
                - subnet2-private-cidrBlock
                - subnet2-private-availabilityZone
                - k8s-version
                - workers-size
                - workload-type
                type: object
              region:
                description: The AWS region. Defaults to that of what the object refers to, else the stack's. Fixed once created.
                maxLength: 32
                minLength: 1
                pattern: ^[a-z]{2,4}(-[a-z]+)+-[0-9]+$
                type: string
              tags:
                description: AWS tags. Tags that someone else adds are left alone.
                items:
                  properties:
                    key:
                      description: "The tag's key. The prefixes aws: and kloudformation.dev/ are reserved."
                      maxLength: 128
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: "the prefixes aws: and kloudformation.dev/ are reserved"
                        rule: "!self.lowerAscii().startsWith('aws:') && !self.startsWith('kloudformation.dev/')"
                    value:
                      description: The tag's value. Defaults to an empty one.
                      maxLength: 256
                      minLength: 0
                      type: string
                  required:
                  - key
                  type: object
                maxItems: 45
                type: array
                x-kubernetes-list-map-keys:
                - key
                x-kubernetes-list-type: map
              writeConnectionSecretToRef:
                description: The Secret that says how to connect.
                properties:
                  name:
                    description: Kubernetes name of the Secret, in the object's namespace. Defaults to the object's, with -connection.
                    maxLength: 253
                    minLength: 1
                    pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                    type: string
                type: object
            required:
            - parameters
            type: object
          status:
            default:
              observedGeneration: -1
            description: What AWS holds for the object, and what is being done about it.
            properties:
              adopted:
                description: Whether the resource was taken over and not created.
                type: boolean
              bootstrap:
                description: What kloud bootstrap does in the cluster.
                type: object
                x-kubernetes-preserve-unknown-fields: true
              conditions:
                description: Ready, Reconciling, Stalled and Drifted.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      type: string
                    message:
                      description: The details, for people.
                      type: string
                    reason:
                      description: One word for scripts.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: Ready, Reconciling, Stalled or Drifted.
                      type: string
                  required:
                  - type
                  - status
                  - reason
                  type: object
                type: array
              drift:
                description: What was changed outside Kubernetes and still differs.
                items:
                  properties:
                    by:
                      description: Who made the change, if an event said so.
                      type: string
                    field:
                      description: The field of the spec, or "resource" if all of it is gone.
                      type: string
                    found:
                      description: What AWS holds.
                      type: string
                    wanted:
                      description: What the spec asks for.
                      type: string
                  required:
                  - field
                  - wanted
                  - found
                  type: object
                type: array
              fixed:
                description: Whether edits of fixed fields are refused at admission.
                type: boolean
              id:
                description: The resource's AWS ID.
                type: string
              lookalikes:
                description: AWS IDs of other resources that bear this object's tags, such as copies. They are never changed.
                items:
                  type: string
                type: array
              memo:
                description: Bookkeeping from which a composite's look-ups and children are known again if the stack's table is lost.
                type: string
              observedGeneration:
                default: -1
                description: The generation of the object that this status describes.
                type: integer
              outputs:
                additionalProperties:
                  type: string
                description: "The account, the region, and what AWS chose: addresses, ARNs and the like."
                type: object
              pins:
                description: A composite's look-ups that can go out of date, such as images. The refresh annotation moves to the newest.
                items:
                  properties:
                    name:
                      description: What was looked up.
                      type: string
                    newest:
                      description: The answer that the look-up gives now.
                      type: string
                    pinned:
                      description: The answer that is in use.
                      type: string
                  required:
                  - name
                  - pinned
                  - newest
                  type: object
                type: array
              receipt:
                description: Bookkeeping that orders messages between the cluster and the stack.
                properties:
                  controls:
                    description: The annotations that this status answers.
                    properties:
                      paused:
                        description: Whether the paused annotation was set.
                        type: boolean
                      protected:
                        description: Whether the protected annotation was set.
                        type: boolean
                      reconcile:
                        description: The value of the reconcile annotation.
                        type: string
                      recreate:
                        description: The value of the recreate annotation.
                        type: string
                      refresh:
                        description: The value of the refresh annotation.
                        type: string
                    type: object
                  hash:
                    description: A digest of the object as that change carried it.
                    type: string
                  head:
                    description: The last change that the stack accepted.
                    type: string
                  rev:
                    description: Rises with each new status.
                    minimum: 0
                    type: integer
                type: object
              repairs:
                description: How many times drift has been repaired.
                minimum: 0
                type: integer
              resolved:
                additionalProperties:
                  type: string
                description: The AWS IDs that the object's references stand for.
                type: object
              unmanaged:
                description: Rules, routes or policies on the resource that no object declares.
                items:
                  type: string
                type: array
              waitingFor:
                description: The objects that this one waits for, as Kind/namespace/name.
                items:
                  type: string
                type: array
              warnings:
                description: Fields of the spec that have no effect, and why.
                items:
                  type: string
                type: array
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - fieldPath: .spec.region
          message: "cannot change once created: create another EKSCluster with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.region) && has(oldSelf.spec.region) ? self.spec.region == oldSelf.spec.region : has(self.spec.region) == has(oldSelf.spec.region) || oldSelf.status.?adopted.orValue(false) || (has(self.spec.region) && oldSelf.status.?outputs[?'region'].hasValue() && self.spec.region == oldSelf.status.outputs['region']))"
        - fieldPath: .spec.parameters.vpc-cidrBlock
          message: "cannot change once created: no edit replaces a cluster or its network"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (!oldSelf.?status.?outputs.?version.hasValue() || !self.?spec.?parameters.?vpc__dash__cidrBlock.hasValue() || !oldSelf.?spec.?parameters.?vpc__dash__cidrBlock.hasValue() || self.spec.parameters.vpc__dash__cidrBlock == oldSelf.spec.parameters.vpc__dash__cidrBlock)"
        - fieldPath: .spec.parameters.cluster-role
          message: "cannot change once created: no edit replaces a cluster or its network"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (!oldSelf.?status.?outputs.?version.hasValue() || !self.?spec.?parameters.?cluster__dash__role.hasValue() || !oldSelf.?spec.?parameters.?cluster__dash__role.hasValue() || self.spec.parameters.cluster__dash__role == oldSelf.spec.parameters.cluster__dash__role)"
        - fieldPath: .spec.parameters.k8s-version
          message: cannot be lower than the version that the cluster runs
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (!oldSelf.?status.?outputs.?version.hasValue() || !self.?spec.?parameters.?k8s__dash__version.hasValue() || (!(!oldSelf.?spec.?parameters.?k8s__dash__version.hasValue()) && self.spec.parameters.k8s__dash__version == oldSelf.spec.parameters.k8s__dash__version) || size(self.spec.parameters.k8s__dash__version) > size(oldSelf.status.outputs.version) || self.spec.parameters.k8s__dash__version >= oldSelf.status.outputs.version)"
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    helm.sh/resource-policy: keep
    kloudformation.dev/digest: 913f0c5b456c1d825286ba5f68e6ac79
    kloudformation.dev/reads: "{\"children\":true,\"labels\":{},\"secrets\":[]}"
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    kloudformation.dev/kind: ClusterConfig
  name: clusterconfigs.kloudformation.dev
spec:
  group: kloudformation.dev
  names:
    categories:
    - kloud
    kind: ClusterConfig
    plural: clusterconfigs
    shortNames:
    - kclusterconfig
    singular: clusterconfig
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.id
      name: AWS ID
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.conditions[?(@.type=="Drifted")].status
      name: Drifted
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: An EKS cluster with its network, nodes, roles and add-ons, in the fields of eksctl's ClusterConfig.
        properties:
          spec:
            default: {}
            description: What AWS should hold.
            properties:
              accessConfig:
                description: Who may use the cluster.
                properties:
                  accessEntries:
                    description: Further principals.
                    items:
                      properties:
                        accessPolicies:
                          description: EKS access policies.
                          items:
                            properties:
                              accessScope:
                                description: Where it holds.
                                properties:
                                  namespaces:
                                    description: Those namespaces.
                                    items:
                                      maxLength: 2048
                                      minLength: 1
                                      type: string
                                    maxItems: 50
                                    type: array
                                  type:
                                    description: The whole cluster, or some namespaces.
                                    enum:
                                    - cluster
                                    - namespace
                                    type: string
                                required:
                                - type
                                type: object
                              policyARN:
                                description: ARN of the access policy.
                                maxLength: 2048
                                minLength: 1
                                type: string
                            required:
                            - policyARN
                            - accessScope
                            type: object
                          maxItems: 50
                          type: array
                        kubernetesGroups:
                          description: Its Kubernetes groups.
                          items:
                            maxLength: 2048
                            minLength: 1
                            type: string
                          maxItems: 50
                          type: array
                        kubernetesUsername:
                          description: Its Kubernetes user name.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        principalARN:
                          description: ARN of the role or user.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        type:
                          description: STANDARD, the default, or a type for nodes such as EC2_LINUX.
                          maxLength: 2048
                          minLength: 1
                          type: string
                      required:
                      - principalARN
                      type: object
                    maxItems: 50
                    type: array
                  authenticationMode:
                    description: API_AND_CONFIG_MAP, the default, or API.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  bootstrapClusterCreatorAdminPermissions:
                    description: Whether the admins that the namespace's grant names get access entries. By default they do.
                    type: boolean
                type: object
              addons:
                description: EKS add-ons, beside the default ones.
                items:
                  properties:
                    attachPolicy:
                      description: An inline policy for that role.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    attachPolicyARNs:
                      description: ARNs of policies for the role of its service account.
                      items:
                        maxLength: 2048
                        minLength: 1
                        type: string
                      maxItems: 50
                      type: array
                    configurationValues:
                      description: Settings, as JSON or YAML text.
                      maxLength: 32768
                      minLength: 0
                      type: string
                    name:
                      description: AWS name of the add-on.
                      maxLength: 2048
                      minLength: 1
                      type: string
                    namespaceConfig:
                      description: Where the add-on is installed.
                      properties:
                        namespace:
                          description: The Kubernetes namespace. It cannot change once the add-on is installed.
                          maxLength: 2048
                          minLength: 1
                          type: string
                      type: object
                    owners:
                      description: Only an add-on of one of these owners is taken.
                      items:
                        maxLength: 2048
                        minLength: 1
                        type: string
                      maxItems: 50
                      type: array
                    permissionsBoundary:
                      description: ARN of the boundary of the add-on's roles.
                      maxLength: 2048
                      minLength: 1
                      type: string
                    podIdentityAssociations:
                      description: Roles for its service accounts, through EKS Pod Identity.
                      items:
                        properties:
                          createServiceAccount:
                            description: Have kloud bootstrap make the service account.
                            type: boolean
                          disableSessionTags:
                            description: Put no tags on the pod's sessions.
                            type: boolean
                          namespace:
                            description: The service account's namespace.
                            maxLength: 2048
                            minLength: 1
                            type: string
                          permissionPolicy:
                            description: An inline policy for that role.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          permissionPolicyARNs:
                            description: ARNs of policies for that role.
                            items:
                              maxLength: 2048
                              minLength: 1
                              type: string
                            maxItems: 50
                            type: array
                          permissionPolicyName:
                            description: AWS name of the inline policy.
                            maxLength: 2048
                            minLength: 1
                            type: string
                          permissionsBoundaryARN:
                            description: ARN of that role's boundary.
                            maxLength: 2048
                            minLength: 1
                            type: string
                          policy:
                            description: A session policy that narrows the role, as JSON text.
                            maxLength: 2048
                            minLength: 1
                            type: string
                          roleARN:
                            description: ARN of a role that is managed elsewhere.
                            maxLength: 2048
                            minLength: 1
                            type: string
                          roleName:
                            description: AWS name of the role that is made otherwise.
                            maxLength: 2048
                            minLength: 1
                            type: string
                          serviceAccountName:
                            description: Kubernetes name of the service account.
                            maxLength: 2048
                            minLength: 1
                            type: string
                          tags:
                            additionalProperties:
                              maxLength: 2048
                              minLength: 0
                              type: string
                            description: AWS tags of the association and its role.
                            maxProperties: 50
                            type: object
                          targetRoleARN:
                            description: ARN of a second role, often in another account, that the first assumes for the pod.
                            maxLength: 2048
                            minLength: 1
                            type: string
                          wellKnownPolicies:
                            description: Ready-made policies for that role.
                            properties:
                              autoScaler:
                                description: For the cluster autoscaler.
                                type: boolean
                              awsLoadBalancerController:
                                description: For the AWS Load Balancer Controller.
                                type: boolean
                              certManager:
                                description: For cert-manager's challenges in Route 53.
                                type: boolean
                              ebsCSIController:
                                description: For the EBS CSI driver.
                                type: boolean
                              efsCSIController:
                                description: For the EFS CSI driver.
                                type: boolean
                              externalDNS:
                                description: For ExternalDNS in Route 53.
                                type: boolean
                              imageBuilder:
                                description: To push images to ECR.
                                type: boolean
                            type: object
                        required:
                        - serviceAccountName
                        type: object
                      maxItems: 50
                      type: array
                    publishers:
                      description: Only an add-on of one of these publishers is taken.
                      items:
                        maxLength: 2048
                        minLength: 1
                        type: string
                      maxItems: 50
                      type: array
                    resolveConflicts:
                      description: "What an update does to settings that were changed in the cluster: preserve (the default), overwrite or none."
                      maxLength: 2048
                      minLength: 1
                      type: string
                    serviceAccountRoleARN:
                      description: ARN of a role for its service account that is managed elsewhere.
                      maxLength: 2048
                      minLength: 1
                      type: string
                    tags:
                      additionalProperties:
                        maxLength: 2048
                        minLength: 0
                        type: string
                      description: AWS tags of the add-on.
                      maxProperties: 50
                      type: object
                    types:
                      description: Only an add-on of one of these types is taken.
                      items:
                        maxLength: 2048
                        minLength: 1
                        type: string
                      maxItems: 50
                      type: array
                    useDefaultPodIdentityAssociations:
                      description: Make the pod identity roles that EKS recommends for it.
                      type: boolean
                    version:
                      description: A version, the start of one, or latest. By default the one that EKS recommends for the cluster's version.
                      maxLength: 2048
                      minLength: 1
                      type: string
                    wellKnownPolicies:
                      description: Ready-made policies for that role.
                      properties:
                        autoScaler:
                          description: For the cluster autoscaler.
                          type: boolean
                        awsLoadBalancerController:
                          description: For the AWS Load Balancer Controller.
                          type: boolean
                        certManager:
                          description: For cert-manager's challenges in Route 53.
                          type: boolean
                        ebsCSIController:
                          description: For the EBS CSI driver.
                          type: boolean
                        efsCSIController:
                          description: For the EFS CSI driver.
                          type: boolean
                        externalDNS:
                          description: For ExternalDNS in Route 53.
                          type: boolean
                        imageBuilder:
                          description: To push images to ECR.
                          type: boolean
                      type: object
                  required:
                  - name
                  type: object
                maxItems: 50
                type: array
              addonsConfig:
                description: What holds for all add-ons.
                properties:
                  autoApplyPodIdentityAssociations:
                    description: Make the pod identity roles that EKS recommends, for each add-on that has no role otherwise.
                    type: boolean
                  disableDefaultAddons:
                    description: Leave out vpc-cni, kube-proxy, coredns and metrics-server unless they are listed.
                    type: boolean
                type: object
              autoModeConfig:
                description: EKS Auto Mode.
                properties:
                  enabled:
                    description: Whether EKS runs nodes, block storage and load balancers.
                    type: boolean
                  nodePools:
                    description: The built-in pools. By default general-purpose and system.
                    items:
                      maxLength: 2048
                      minLength: 1
                      type: string
                    maxItems: 50
                    type: array
                  nodeRoleARN:
                    description: ARN of a role for the nodes that is managed elsewhere.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  permissionsBoundaryARN:
                    description: ARN of the boundary of the nodes' role.
                    maxLength: 2048
                    minLength: 1
                    type: string
                type: object
              availabilityZones:
                description: AWS names of the zones of a new VPC. By default three, or two in us-east-1.
                items:
                  maxLength: 2048
                  minLength: 1
                  type: string
                maxItems: 8
                type: array
              cloudWatch:
                description: The control plane's logs.
                properties:
                  clusterLogging:
                    description: What is logged, and for how long.
                    properties:
                      enableTypes:
                        description: Any of api, audit, authenticator, controllerManager and scheduler; all or * for the five.
                        items:
                          maxLength: 2048
                          minLength: 1
                          type: string
                        maxItems: 50
                        type: array
                      logRetentionInDays:
                        description: Days after which entries expire. By default they never do.
                        minimum: 0
                        type: integer
                    type: object
                type: object
              controlPlaneScalingConfig:
                description: The control plane's capacity.
                properties:
                  tier:
                    description: The tier, such as standard or tier-xl.
                    maxLength: 2048
                    minLength: 1
                    type: string
                type: object
              deletionPolicy:
                description: What deleting the object does to the resource. Defaults to Delete, or to Retain if it was adopted.
                enum:
                - Delete
                - Retain
                type: string
              deletionProtection:
                description: Whether deleting the cluster is refused, in EKS and on this object. Groups can still be replaced and removed.
                type: boolean
              driftPolicy:
                description: Whether a change made outside Kubernetes is undone (Repair, the default) or only shown (Report).
                enum:
                - Repair
                - Report
                type: string
              fargateProfiles:
                description: Which pods run on Fargate.
                items:
                  properties:
                    name:
                      description: AWS name of the profile.
                      maxLength: 2048
                      minLength: 1
                      type: string
                    podExecutionRoleARN:
                      description: ARN of a pod execution role that is managed elsewhere.
                      maxLength: 2048
                      minLength: 1
                      type: string
                    selectors:
                      description: A pod that matches any of these runs on Fargate.
                      items:
                        properties:
                          labels:
                            additionalProperties:
                              maxLength: 2048
                              minLength: 0
                              type: string
                            description: Labels that the pod must have.
                            maxProperties: 50
                            type: object
                          namespace:
                            description: The pod's namespace.
                            maxLength: 2048
                            minLength: 1
                            type: string
                        required:
                        - namespace
                        type: object
                      maxItems: 5
                      type: array
                    subnets:
                      description: Private subnets, by AWS ID or by their key in vpc.subnets. By default all of them.
                      items:
                        maxLength: 2048
                        minLength: 1
                        type: string
                      maxItems: 50
                      type: array
                    tags:
                      additionalProperties:
                        maxLength: 2048
                        minLength: 0
                        type: string
                      description: AWS tags of the profile.
                      maxProperties: 50
                      type: object
                  required:
                  - name
                  - selectors
                  type: object
                maxItems: 50
                type: array
              gitops:
                description: What kloud bootstrap sets up for GitOps.
                properties:
                  flux:
                    description: The arguments of flux bootstrap.
                    properties:
                      flags:
                        additionalProperties:
                          maxLength: 2048
                          minLength: 0
                          type: string
                        description: Its flags, without their dashes.
                        maxProperties: 50
                        type: object
                      gitProvider:
                        description: The subcommand, such as github or gitlab.
                        maxLength: 2048
                        minLength: 1
                        type: string
                    required:
                    - gitProvider
                    type: object
                type: object
              iam:
                description: The roles of the cluster and of its workloads.
                properties:
                  fargatePodExecutionRoleARN:
                    description: ARN of a role for Fargate pods that is managed elsewhere.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  fargatePodExecutionRolePermissionsBoundary:
                    description: ARN of the boundary of the role for Fargate pods.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  podIdentityAssociations:
                    description: Roles for service accounts, through EKS Pod Identity.
                    items:
                      properties:
                        createServiceAccount:
                          description: Have kloud bootstrap make the service account.
                          type: boolean
                        disableSessionTags:
                          description: Put no tags on the pod's sessions.
                          type: boolean
                        namespace:
                          description: The service account's namespace.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        permissionPolicy:
                          description: An inline policy for that role.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        permissionPolicyARNs:
                          description: ARNs of policies for that role.
                          items:
                            maxLength: 2048
                            minLength: 1
                            type: string
                          maxItems: 50
                          type: array
                        permissionPolicyName:
                          description: AWS name of the inline policy.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        permissionsBoundaryARN:
                          description: ARN of that role's boundary.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        policy:
                          description: A session policy that narrows the role, as JSON text.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        roleARN:
                          description: ARN of a role that is managed elsewhere.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        roleName:
                          description: AWS name of the role that is made otherwise.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        serviceAccountName:
                          description: Kubernetes name of the service account.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        tags:
                          additionalProperties:
                            maxLength: 2048
                            minLength: 0
                            type: string
                          description: AWS tags of the association and its role.
                          maxProperties: 50
                          type: object
                        targetRoleARN:
                          description: ARN of a second role, often in another account, that the first assumes for the pod.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        wellKnownPolicies:
                          description: Ready-made policies for that role.
                          properties:
                            autoScaler:
                              description: For the cluster autoscaler.
                              type: boolean
                            awsLoadBalancerController:
                              description: For the AWS Load Balancer Controller.
                              type: boolean
                            certManager:
                              description: For cert-manager's challenges in Route 53.
                              type: boolean
                            ebsCSIController:
                              description: For the EBS CSI driver.
                              type: boolean
                            efsCSIController:
                              description: For the EFS CSI driver.
                              type: boolean
                            externalDNS:
                              description: For ExternalDNS in Route 53.
                              type: boolean
                            imageBuilder:
                              description: To push images to ECR.
                              type: boolean
                          type: object
                      required:
                      - serviceAccountName
                      type: object
                    maxItems: 50
                    type: array
                  serviceAccounts:
                    description: Service accounts with a role each. kloud bootstrap makes the accounts.
                    items:
                      properties:
                        attachPolicy:
                          description: An inline policy for its role.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        attachPolicyARNs:
                          description: ARNs of policies for its role.
                          items:
                            maxLength: 2048
                            minLength: 1
                            type: string
                          maxItems: 50
                          type: array
                        attachRoleARN:
                          description: ARN of a role that is managed elsewhere.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        metadata:
                          description: The service account in the new cluster.
                          properties:
                            annotations:
                              additionalProperties:
                                maxLength: 2048
                                minLength: 0
                                type: string
                              description: Its annotations.
                              maxProperties: 50
                              type: object
                            labels:
                              additionalProperties:
                                maxLength: 2048
                                minLength: 0
                                type: string
                              description: Its labels.
                              maxProperties: 50
                              type: object
                            name:
                              description: Its Kubernetes name.
                              maxLength: 2048
                              minLength: 1
                              type: string
                            namespace:
                              description: Its namespace, by default the one called default.
                              maxLength: 2048
                              minLength: 1
                              type: string
                          required:
                          - name
                          type: object
                        permissionsBoundary:
                          description: ARN of the role's boundary.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        roleName:
                          description: AWS name of the role.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        roleOnly:
                          description: Make the role but not the service account.
                          type: boolean
                        subjectPattern:
                          description: A pattern with * for the names of the namespace's service accounts that may assume the role.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        tags:
                          additionalProperties:
                            maxLength: 2048
                            minLength: 0
                            type: string
                          description: AWS tags of the role.
                          maxProperties: 50
                          type: object
                        wellKnownPolicies:
                          description: Ready-made policies for its role.
                          properties:
                            autoScaler:
                              description: For the cluster autoscaler.
                              type: boolean
                            awsLoadBalancerController:
                              description: For the AWS Load Balancer Controller.
                              type: boolean
                            certManager:
                              description: For cert-manager's challenges in Route 53.
                              type: boolean
                            ebsCSIController:
                              description: For the EBS CSI driver.
                              type: boolean
                            efsCSIController:
                              description: For the EFS CSI driver.
                              type: boolean
                            externalDNS:
                              description: For ExternalDNS in Route 53.
                              type: boolean
                            imageBuilder:
                              description: To push images to ECR.
                              type: boolean
                          type: object
                      required:
                      - metadata
                      type: object
                    maxItems: 50
                    type: array
                  serviceRoleARN:
                    description: ARN of a role for the control plane that is managed elsewhere.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  serviceRolePermissionsBoundary:
                    description: ARN of the boundary of the control plane's role, and of Karpenter's roles.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  vpcResourceControllerPolicy:
                    description: Whether the control plane's role gets AmazonEKSVPCResourceController. By default it does.
                    type: boolean
                  withOIDC:
                    description: Register the cluster's issuer with IAM, so that service accounts can assume roles.
                    type: boolean
                type: object
              iamIdentityMappings:
                description: Principals with their Kubernetes user and groups. Each becomes an access entry.
                items:
                  properties:
                    arn:
                      description: ARN of the role or user.
                      maxLength: 2048
                      minLength: 1
                      type: string
                    groups:
                      description: Its Kubernetes groups. system:masters becomes AmazonEKSClusterAdminPolicy.
                      items:
                        maxLength: 2048
                        minLength: 1
                        type: string
                      maxItems: 50
                      type: array
                    noDuplicateARNs:
                      description: Skip this mapping if an earlier one has the same ARN, which is an error otherwise.
                      type: boolean
                    username:
                      description: Its Kubernetes user name.
                      maxLength: 2048
                      minLength: 1
                      type: string
                  required:
                  - arn
                  type: object
                maxItems: 50
                type: array
              identityProviders:
                description: An OIDC provider whose users may sign in to the cluster.
                items:
                  properties:
                    clientID:
                      description: The audience of its tokens.
                      maxLength: 2048
                      minLength: 1
                      type: string
                    groupsClaim:
                      description: The claim that holds the user's groups.
                      maxLength: 2048
                      minLength: 1
                      type: string
                    groupsPrefix:
                      description: What is put before each group.
                      maxLength: 2048
                      minLength: 1
                      type: string
                    issuerURL:
                      description: The provider's address.
                      maxLength: 2048
                      minLength: 1
                      type: string
                    name:
                      description: AWS name of the configuration.
                      maxLength: 2048
                      minLength: 1
                      type: string
                    requiredClaims:
                      additionalProperties:
                        maxLength: 2048
                        minLength: 0
                        type: string
                      description: Claims that a token must have.
                      maxProperties: 50
                      type: object
                    tags:
                      additionalProperties:
                        maxLength: 2048
                        minLength: 0
                        type: string
                      description: AWS tags of the configuration.
                      maxProperties: 50
                      type: object
                    type:
                      description: The protocol.
                      enum:
                      - oidc
                      type: string
                    usernameClaim:
                      description: The claim that holds the user's name.
                      maxLength: 2048
                      minLength: 1
                      type: string
                    usernamePrefix:
                      description: What is put before that name.
                      maxLength: 2048
                      minLength: 1
                      type: string
                  required:
                  - name
                  - issuerURL
                  - clientID
                  type: object
                maxItems: 50
                type: array
              karpenter:
                description: Karpenter's roles and queue. kloud bootstrap installs its chart.
                properties:
                  createServiceAccount:
                    description: Let the chart make the service account.
                    type: boolean
                  defaultInstanceProfile:
                    description: AWS name for the instance profile that is made for its nodes.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  version:
                    description: The version of its chart.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  withSpotInterruptionQueue:
                    description: Make a queue that tells it of spot interruptions and scheduled maintenance.
                    type: boolean
                required:
                - version
                type: object
              kubernetesNetworkConfig:
                description: The addresses of pods and services.
                properties:
                  ipFamily:
                    description: IPv4, the default, or IPv6.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  serviceIPv4CIDR:
                    description: The range of services' addresses.
                    maxLength: 2048
                    minLength: 1
                    type: string
                type: object
              managedNodeGroups:
                description: Groups that EKS manages.
                items:
                  properties:
                    additionalVolumes:
                      description: Further volumes.
                      items:
                        properties:
                          snapshotID:
                            description: AWS ID of the snapshot that it starts from.
                            maxLength: 2048
                            minLength: 1
                            type: string
                          volumeEncrypted:
                            description: Whether it is encrypted.
                            type: boolean
                          volumeIOPS:
                            description: Its IOPS, for gp3, io1 and io2.
                            minimum: 0
                            type: integer
                          volumeKmsKeyID:
                            description: The KMS key that encrypts it.
                            maxLength: 2048
                            minLength: 1
                            type: string
                          volumeName:
                            description: Its device.
                            maxLength: 2048
                            minLength: 1
                            type: string
                          volumeSize:
                            description: "Its size in GiB: 80 by default."
                            minimum: 0
                            type: integer
                          volumeThroughput:
                            description: Its throughput in MiB/s, for gp3.
                            minimum: 0
                            type: integer
                          volumeType:
                            description: "Its type: gp3 by default."
                            maxLength: 2048
                            minLength: 1
                            type: string
                        required:
                        - volumeName
                        type: object
                      maxItems: 50
                      type: array
                    ami:
                      description: AWS ID of an image of that family. By default the one that its maker recommends.
                      maxLength: 2048
                      minLength: 1
                      type: string
                    amiFamily:
                      description: "The operating system: AmazonLinux2023 by default."
                      maxLength: 2048
                      minLength: 1
                      type: string
                    asgMetricsCollection:
                      description: "Self-managed: the Auto Scaling metrics to collect."
                      items:
                        properties:
                          granularity:
                            description: How often.
                            enum:
                            - 1Minute
                            type: string
                          metrics:
                            description: Their names. By default all.
                            items:
                              maxLength: 2048
                              minLength: 1
                              type: string
                            maxItems: 50
                            type: array
                        required:
                        - granularity
                        type: object
                      maxItems: 50
                      type: array
                    asgSuspendProcesses:
                      description: Auto Scaling processes to suspend, such as AZRebalance.
                      items:
                        maxLength: 2048
                        minLength: 1
                        type: string
                      maxItems: 50
                      type: array
                    availabilityZones:
                      description: Use only the subnets in these zones.
                      items:
                        maxLength: 2048
                        minLength: 1
                        type: string
                      maxItems: 50
                      type: array
                    bottlerocket:
                      description: For the Bottlerocket families.
                      properties:
                        enableAdminContainer:
                          description: Run the admin container. By default it runs if SSH is allowed.
                          type: boolean
                        settings:
                          description: Bottlerocket's settings.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                      type: object
                    capacityReservation:
                      description: Reserved capacity to run in.
                      properties:
                        capacityReservationPreference:
                          description: "Whether any reservation that fits is used: open or none."
                          maxLength: 2048
                          minLength: 1
                          type: string
                        capacityReservationTarget:
                          description: The one to use.
                          properties:
                            capacityReservationID:
                              description: AWS ID of a reservation.
                              maxLength: 2048
                              minLength: 1
                              type: string
                            capacityReservationResourceGroupARN:
                              description: ARN of a group of reservations.
                              maxLength: 2048
                              minLength: 1
                              type: string
                          type: object
                      type: object
                    classicLoadBalancerNames:
                      description: "Self-managed: AWS names of classic load balancers for the instances."
                      items:
                        maxLength: 2048
                        minLength: 1
                        type: string
                      maxItems: 50
                      type: array
                    clusterDNS:
                      description: "Self-managed: the address of the cluster's DNS service."
                      maxLength: 2048
                      minLength: 1
                      type: string
                    containerRuntime:
                      description: "Self-managed: containerd, the only runtime that EKS images have."
                      maxLength: 2048
                      minLength: 1
                      type: string
                    cpuCredits:
                      description: "Self-managed: standard or unlimited, for burstable types."
                      maxLength: 2048
                      minLength: 1
                      type: string
                    desiredCapacity:
                      description: The size at creation, and whenever this field is edited. In between, an autoscaler's size stands.
                      minimum: 0
                      type: integer
                    disableASGTagPropagation:
                      description: "Self-managed: the opposite of propagateASGTags, which wins."
                      type: boolean
                    disableIMDSv1:
                      description: Require tokens for instance metadata. On by default.
                      type: boolean
                    disablePodIMDS:
                      description: Keep pods that are not on the host's network from instance metadata.
                      type: boolean
                    ebsOptimized:
                      description: Whether the instances have bandwidth set aside for EBS.
                      type: boolean
                    efaEnabled:
                      description: Give the instances Elastic Fabric Adapters, in a placement group.
                      type: boolean
                    enableDetailedMonitoring:
                      description: Send metrics to CloudWatch every minute.
                      type: boolean
                    enclaveEnabled:
                      description: "Self-managed: allow Nitro Enclaves."
                      type: boolean
                    forceDrain:
                      description: Remove the group even if its nodes cannot be drained. Set it before the group is removed.
                      type: boolean
                    iam:
                      description: The nodes' role.
                      properties:
                        attachPolicy:
                          description: An inline policy for that role.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        attachPolicyARNs:
                          description: ARNs of policies for that role, in place of the default ones.
                          items:
                            maxLength: 2048
                            minLength: 1
                            type: string
                          maxItems: 50
                          type: array
                        instanceProfileARN:
                          description: ARN of an instance profile that is managed elsewhere. A managed group takes only its role.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        instanceRoleARN:
                          description: ARN of a role that is managed elsewhere.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        instanceRoleName:
                          description: AWS name of the role that is made otherwise.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        instanceRolePermissionsBoundary:
                          description: ARN of that role's boundary.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        withAddonPolicies:
                          description: Ready-made policies for that role.
                          properties:
                            albIngress:
                              description: The former name of awsLoadBalancerController.
                              type: boolean
                            appMesh:
                              description: For App Mesh.
                              type: boolean
                            appMeshPreview:
                              description: For App Mesh's preview channel.
                              type: boolean
                            autoScaler:
                              description: For the cluster autoscaler.
                              type: boolean
                            awsLoadBalancerController:
                              description: For the AWS Load Balancer Controller.
                              type: boolean
                            certManager:
                              description: For cert-manager's challenges in Route 53.
                              type: boolean
                            cloudWatch:
                              description: For the CloudWatch agent.
                              type: boolean
                            ebs:
                              description: For the EBS CSI driver.
                              type: boolean
                            efs:
                              description: For EFS.
                              type: boolean
                            externalDNS:
                              description: For ExternalDNS in Route 53.
                              type: boolean
                            fsx:
                              description: For FSx.
                              type: boolean
                            imageBuilder:
                              description: To push images to ECR.
                              type: boolean
                            xRay:
                              description: For the X-Ray daemon.
                              type: boolean
                          type: object
                      type: object
                    instanceMarketOptions:
                      description: How the capacity is bought.
                      properties:
                        marketType:
                          description: For a Capacity Block.
                          enum:
                          - capacity-block
                          type: string
                      type: object
                    instanceName:
                      description: The Name tag of the instances.
                      maxLength: 2048
                      minLength: 1
                      type: string
                    instancePrefix:
                      description: What is put before that name.
                      maxLength: 2048
                      minLength: 1
                      type: string
                    instanceSelector:
                      description: Choose the instance types by their resources.
                      properties:
                        allow:
                          description: A regular expression that a type's name must match.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        cpuArchitecture:
                          description: "The processor: x86_64 by default."
                          enum:
                          - x86_64
                          - amd64
                          - arm64
                          type: string
                        deny:
                          description: A regular expression that it must not match.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        gpus:
                          description: "The number of GPUs: none by default."
                          minimum: 0
                          type: integer
                        memory:
                          description: The memory in GiB, such as 4 or 4GiB.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        neuron_devices:
                          description: "The number of Neuron devices: none by default."
                          minimum: 0
                          type: integer
                        vCPUs:
                          description: The number of vCPUs.
                          minimum: 0
                          type: integer
                      type: object
                    instanceType:
                      description: "The instance type: m5.large by default."
                      maxLength: 2048
                      minLength: 1
                      type: string
                    instanceTypes:
                      description: "Managed: several instance types."
                      items:
                        maxLength: 2048
                        minLength: 1
                        type: string
                      maxItems: 50
                      type: array
                    instancesDistribution:
                      description: "Self-managed: several instance types, and the share of spot instances."
                      properties:
                        capacityRebalance:
                          description: Replace spot instances that are likely to be interrupted.
                          type: boolean
                        instanceTypes:
                          description: The types, the preferred one first.
                          items:
                            maxLength: 2048
                            minLength: 1
                            type: string
                          maxItems: 50
                          type: array
                        maxPrice:
                          description: The most to pay for a spot instance, in dollars an hour. By default the on-demand price.
                          type: number
                        onDemandBaseCapacity:
                          description: How many instances are on-demand in any case.
                          minimum: 0
                          type: integer
                        onDemandPercentageAboveBaseCapacity:
                          description: "The percentage of the others that are on-demand: 100 by default."
                          maximum: 100
                          minimum: 0
                          type: integer
                        spotAllocationStrategy:
                          description: How spot pools are chosen, such as price-capacity-optimized.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        spotInstancePools:
                          description: For the strategy lowest-price, the number of pools.
                          maximum: 20
                          minimum: 1
                          type: integer
                      type: object
                    kubeletExtraConfig:
                      description: "Self-managed: members of the kubelet's configuration."
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    labels:
                      additionalProperties:
                        maxLength: 2048
                        minLength: 0
                        type: string
                      description: Kubernetes labels of the nodes.
                      maxProperties: 50
                      type: object
                    launchTemplate:
                      description: "Managed: a launch template that is managed elsewhere."
                      properties:
                        id:
                          description: Its AWS ID.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        version:
                          description: Its version. By default the one that is its default when the group is made.
                          maxLength: 2048
                          minLength: 1
                          type: string
                      required:
                      - id
                      type: object
                    maxInstanceLifetime:
                      description: "Self-managed: the seconds after which an instance is replaced."
                      minimum: 0
                      type: integer
                    maxPodsPerNode:
                      description: The most pods on one node.
                      minimum: 0
                      type: integer
                    maxSize:
                      description: The greatest size. Defaults to desiredCapacity, else minSize.
                      minimum: 0
                      type: integer
                    minSize:
                      description: The least size. Defaults to desiredCapacity, else 2.
                      minimum: 0
                      type: integer
                    name:
                      description: The group's name, which no other group of the cluster has.
                      maxLength: 63
                      minLength: 1
                      type: string
                    nodeRepairConfig:
                      description: "Managed: how EKS repairs unhealthy nodes."
                      properties:
                        enabled:
                          description: Whether it does.
                          type: boolean
                        maxParallelNodesRepairedCount:
                          description: The most nodes in repair at once.
                          minimum: 0
                          type: integer
                        maxParallelNodesRepairedPercentage:
                          description: The same, as a percentage.
                          minimum: 0
                          type: integer
                        maxUnhealthyNodeThresholdCount:
                          description: The number of unhealthy nodes above which repairs stop.
                          minimum: 0
                          type: integer
                        maxUnhealthyNodeThresholdPercentage:
                          description: The same, as a percentage.
                          minimum: 0
                          type: integer
                        nodeRepairConfigOverrides:
                          description: What to do about particular faults.
                          items:
                            properties:
                              minRepairWaitTimeMins:
                                description: The minutes to wait first.
                                minimum: 0
                                type: integer
                              nodeMonitoringCondition:
                                description: The node's condition.
                                maxLength: 2048
                                minLength: 1
                                type: string
                              nodeUnhealthyReason:
                                description: Its reason.
                                maxLength: 2048
                                minLength: 1
                                type: string
                              repairAction:
                                description: Replace (or Terminate), Reboot (or Restart), or NoAction.
                                maxLength: 2048
                                minLength: 1
                                type: string
                            required:
                            - nodeMonitoringCondition
                            - nodeUnhealthyReason
                            - minRepairWaitTimeMins
                            - repairAction
                            type: object
                          maxItems: 50
                          type: array
                      type: object
                    overrideBootstrapCommand:
                      description: A script that joins the node in place of ours. For AmazonLinux2023, a NodeConfig that is merged with ours.
                      maxLength: 16384
                      minLength: 1
                      type: string
                    placement:
                      description: Where the instances run.
                      properties:
                        groupName:
                          description: AWS name of a placement group that is managed elsewhere.
                          maxLength: 2048
                          minLength: 1
                          type: string
                      type: object
                    preBootstrapCommands:
                      description: Scripts that run before the node joins.
                      items:
                        maxLength: 16384
                        minLength: 1
                        type: string
                      maxItems: 50
                      type: array
                    privateNetworking:
                      description: Use the private subnets.
                      type: boolean
                    propagateASGTags:
                      description: Tag the Auto Scaling group with the labels and taints, so that the cluster autoscaler can grow it from zero.
                      type: boolean
                    releaseVersion:
                      description: "Managed: the release of the EKS image."
                      maxLength: 2048
                      minLength: 1
                      type: string
                    securityGroups:
                      description: The nodes' security groups.
                      properties:
                        attachIDs:
                          description: AWS IDs of further groups.
                          items:
                            maxLength: 2048
                            minLength: 1
                            type: string
                          maxItems: 50
                          type: array
                        withLocal:
                          description: Have a group of their own that admits the control plane. By default self-managed nodes do.
                          type: boolean
                        withShared:
                          description: Join the group that all nodes share. By default self-managed nodes do.
                          type: boolean
                      type: object
                    spot:
                      description: "Managed: use spot instances."
                      type: boolean
                    ssh:
                      description: Logging in to the nodes.
                      properties:
                        allow:
                          description: Open port 22. A key implies it.
                          type: boolean
                        publicKey:
                          description: A public key, as in authorized_keys.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        publicKeyName:
                          description: AWS name of a key pair that is managed elsewhere.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        sourceSecurityGroupIds:
                          description: AWS IDs of the only security groups that may connect. By default anyone may, or the VPC for private nodes.
                          items:
                            maxLength: 2048
                            minLength: 1
                            type: string
                          maxItems: 50
                          type: array
                      type: object
                    subnets:
                      description: Use these subnets, by AWS ID or by their key in vpc.subnets.
                      items:
                        maxLength: 2048
                        minLength: 1
                        type: string
                      maxItems: 50
                      type: array
                    tags:
                      additionalProperties:
                        maxLength: 2048
                        minLength: 0
                        type: string
                      description: AWS tags of the group, its instances and their volumes.
                      maxProperties: 50
                      type: object
                    taints:
                      description: Kubernetes taints of the nodes.
                      items:
                        properties:
                          effect:
                            description: What it does to pods that do not tolerate it.
                            enum:
                            - NoSchedule
                            - PreferNoSchedule
                            - NoExecute
                            type: string
                          key:
                            description: Its key.
                            maxLength: 2048
                            minLength: 1
                            type: string
                          value:
                            description: Its value.
                            maxLength: 63
                            minLength: 0
                            type: string
                        required:
                        - key
                        - effect
                        type: object
                      maxItems: 50
                      type: array
                    targetGroupARNs:
                      description: "Self-managed: ARNs of target groups for the instances."
                      items:
                        maxLength: 2048
                        minLength: 1
                        type: string
                      maxItems: 50
                      type: array
                    updateConfig:
                      description: How many nodes an update or a drain takes at a time.
                      properties:
                        maxUnavailable:
                          description: As a number.
                          maximum: 100
                          minimum: 1
                          type: integer
                        maxUnavailablePercentage:
                          description: As a percentage.
                          maximum: 100
                          minimum: 1
                          type: integer
                      type: object
                    version:
                      description: A Kubernetes version at which the group stays while the cluster moves on. With ami, the one that it runs.
                      maxLength: 5
                      minLength: 1
                      pattern: ^1\.[0-9]{1,3}$
                      type: string
                    volumeEncrypted:
                      description: Whether it is encrypted.
                      type: boolean
                    volumeIOPS:
                      description: Its IOPS, for gp3, io1 and io2.
                      minimum: 0
                      type: integer
                    volumeKmsKeyID:
                      description: The KMS key that encrypts it.
                      maxLength: 2048
                      minLength: 1
                      type: string
                    volumeName:
                      description: Its device. By default the image's root, or Bottlerocket's data volume.
                      maxLength: 2048
                      minLength: 1
                      type: string
                    volumeSize:
                      description: "The main volume's size in GiB: 80 by default."
                      minimum: 0
                      type: integer
                    volumeThroughput:
                      description: Its throughput in MiB/s, for gp3.
                      minimum: 0
                      type: integer
                    volumeType:
                      description: "Its type: gp3 by default."
                      maxLength: 2048
                      minLength: 1
                      type: string
                  required:
                  - name
                  type: object
                maxItems: 50
                type: array
              metadata:
                description: The cluster's name and version.
                properties:
                  forceUpdateVersion:
                    description: Upgrade even though upgrade insights fail.
                    type: boolean
                  name:
                    description: AWS name of the cluster. Defaults to the object's.
                    maxLength: 100
                    minLength: 1
                    type: string
                  version:
                    description: The Kubernetes version. If it is left out, EKS's default at creation is kept.
                    maxLength: 5
                    minLength: 1
                    pattern: ^1\.[0-9]{1,3}$
                    type: string
                type: object
              nodeGroups:
                description: "Self-managed groups: Auto Scaling groups whose nodes join by themselves."
                items:
                  properties:
                    additionalVolumes:
                      description: Further volumes.
                      items:
                        properties:
                          snapshotID:
                            description: AWS ID of the snapshot that it starts from.
                            maxLength: 2048
                            minLength: 1
                            type: string
                          volumeEncrypted:
                            description: Whether it is encrypted.
                            type: boolean
                          volumeIOPS:
                            description: Its IOPS, for gp3, io1 and io2.
                            minimum: 0
                            type: integer
                          volumeKmsKeyID:
                            description: The KMS key that encrypts it.
                            maxLength: 2048
                            minLength: 1
                            type: string
                          volumeName:
                            description: Its device.
                            maxLength: 2048
                            minLength: 1
                            type: string
                          volumeSize:
                            description: "Its size in GiB: 80 by default."
                            minimum: 0
                            type: integer
                          volumeThroughput:
                            description: Its throughput in MiB/s, for gp3.
                            minimum: 0
                            type: integer
                          volumeType:
                            description: "Its type: gp3 by default."
                            maxLength: 2048
                            minLength: 1
                            type: string
                        required:
                        - volumeName
                        type: object
                      maxItems: 50
                      type: array
                    ami:
                      description: AWS ID of an image of that family. By default the one that its maker recommends.
                      maxLength: 2048
                      minLength: 1
                      type: string
                    amiFamily:
                      description: "The operating system: AmazonLinux2023 by default."
                      maxLength: 2048
                      minLength: 1
                      type: string
                    asgMetricsCollection:
                      description: "Self-managed: the Auto Scaling metrics to collect."
                      items:
                        properties:
                          granularity:
                            description: How often.
                            enum:
                            - 1Minute
                            type: string
                          metrics:
                            description: Their names. By default all.
                            items:
                              maxLength: 2048
                              minLength: 1
                              type: string
                            maxItems: 50
                            type: array
                        required:
                        - granularity
                        type: object
                      maxItems: 50
                      type: array
                    asgSuspendProcesses:
                      description: Auto Scaling processes to suspend, such as AZRebalance.
                      items:
                        maxLength: 2048
                        minLength: 1
                        type: string
                      maxItems: 50
                      type: array
                    availabilityZones:
                      description: Use only the subnets in these zones.
                      items:
                        maxLength: 2048
                        minLength: 1
                        type: string
                      maxItems: 50
                      type: array
                    bottlerocket:
                      description: For the Bottlerocket families.
                      properties:
                        enableAdminContainer:
                          description: Run the admin container. By default it runs if SSH is allowed.
                          type: boolean
                        settings:
                          description: Bottlerocket's settings.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                      type: object
                    capacityReservation:
                      description: Reserved capacity to run in.
                      properties:
                        capacityReservationPreference:
                          description: "Whether any reservation that fits is used: open or none."
                          maxLength: 2048
                          minLength: 1
                          type: string
                        capacityReservationTarget:
                          description: The one to use.
                          properties:
                            capacityReservationID:
                              description: AWS ID of a reservation.
                              maxLength: 2048
                              minLength: 1
                              type: string
                            capacityReservationResourceGroupARN:
                              description: ARN of a group of reservations.
                              maxLength: 2048
                              minLength: 1
                              type: string
                          type: object
                      type: object
                    classicLoadBalancerNames:
                      description: "Self-managed: AWS names of classic load balancers for the instances."
                      items:
                        maxLength: 2048
                        minLength: 1
                        type: string
                      maxItems: 50
                      type: array
                    clusterDNS:
                      description: "Self-managed: the address of the cluster's DNS service."
                      maxLength: 2048
                      minLength: 1
                      type: string
                    containerRuntime:
                      description: "Self-managed: containerd, the only runtime that EKS images have."
                      maxLength: 2048
                      minLength: 1
                      type: string
                    cpuCredits:
                      description: "Self-managed: standard or unlimited, for burstable types."
                      maxLength: 2048
                      minLength: 1
                      type: string
                    desiredCapacity:
                      description: The size at creation, and whenever this field is edited. In between, an autoscaler's size stands.
                      minimum: 0
                      type: integer
                    disableASGTagPropagation:
                      description: "Self-managed: the opposite of propagateASGTags, which wins."
                      type: boolean
                    disableIMDSv1:
                      description: Require tokens for instance metadata. On by default.
                      type: boolean
                    disablePodIMDS:
                      description: Keep pods that are not on the host's network from instance metadata.
                      type: boolean
                    ebsOptimized:
                      description: Whether the instances have bandwidth set aside for EBS.
                      type: boolean
                    efaEnabled:
                      description: Give the instances Elastic Fabric Adapters, in a placement group.
                      type: boolean
                    enableDetailedMonitoring:
                      description: Send metrics to CloudWatch every minute.
                      type: boolean
                    enclaveEnabled:
                      description: "Self-managed: allow Nitro Enclaves."
                      type: boolean
                    forceDrain:
                      description: Remove the group even if its nodes cannot be drained. Set it before the group is removed.
                      type: boolean
                    iam:
                      description: The nodes' role.
                      properties:
                        attachPolicy:
                          description: An inline policy for that role.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        attachPolicyARNs:
                          description: ARNs of policies for that role, in place of the default ones.
                          items:
                            maxLength: 2048
                            minLength: 1
                            type: string
                          maxItems: 50
                          type: array
                        instanceProfileARN:
                          description: ARN of an instance profile that is managed elsewhere. A managed group takes only its role.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        instanceRoleARN:
                          description: ARN of a role that is managed elsewhere.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        instanceRoleName:
                          description: AWS name of the role that is made otherwise.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        instanceRolePermissionsBoundary:
                          description: ARN of that role's boundary.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        withAddonPolicies:
                          description: Ready-made policies for that role.
                          properties:
                            albIngress:
                              description: The former name of awsLoadBalancerController.
                              type: boolean
                            appMesh:
                              description: For App Mesh.
                              type: boolean
                            appMeshPreview:
                              description: For App Mesh's preview channel.
                              type: boolean
                            autoScaler:
                              description: For the cluster autoscaler.
                              type: boolean
                            awsLoadBalancerController:
                              description: For the AWS Load Balancer Controller.
                              type: boolean
                            certManager:
                              description: For cert-manager's challenges in Route 53.
                              type: boolean
                            cloudWatch:
                              description: For the CloudWatch agent.
                              type: boolean
                            ebs:
                              description: For the EBS CSI driver.
                              type: boolean
                            efs:
                              description: For EFS.
                              type: boolean
                            externalDNS:
                              description: For ExternalDNS in Route 53.
                              type: boolean
                            fsx:
                              description: For FSx.
                              type: boolean
                            imageBuilder:
                              description: To push images to ECR.
                              type: boolean
                            xRay:
                              description: For the X-Ray daemon.
                              type: boolean
                          type: object
                      type: object
                    instanceMarketOptions:
                      description: How the capacity is bought.
                      properties:
                        marketType:
                          description: For a Capacity Block.
                          enum:
                          - capacity-block
                          type: string
                      type: object
                    instanceName:
                      description: The Name tag of the instances.
                      maxLength: 2048
                      minLength: 1
                      type: string
                    instancePrefix:
                      description: What is put before that name.
                      maxLength: 2048
                      minLength: 1
                      type: string
                    instanceSelector:
                      description: Choose the instance types by their resources.
                      properties:
                        allow:
                          description: A regular expression that a type's name must match.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        cpuArchitecture:
                          description: "The processor: x86_64 by default."
                          enum:
                          - x86_64
                          - amd64
                          - arm64
                          type: string
                        deny:
                          description: A regular expression that it must not match.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        gpus:
                          description: "The number of GPUs: none by default."
                          minimum: 0
                          type: integer
                        memory:
                          description: The memory in GiB, such as 4 or 4GiB.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        neuron_devices:
                          description: "The number of Neuron devices: none by default."
                          minimum: 0
                          type: integer
                        vCPUs:
                          description: The number of vCPUs.
                          minimum: 0
                          type: integer
                      type: object
                    instanceType:
                      description: "The instance type: m5.large by default."
                      maxLength: 2048
                      minLength: 1
                      type: string
                    instanceTypes:
                      description: "Managed: several instance types."
                      items:
                        maxLength: 2048
                        minLength: 1
                        type: string
                      maxItems: 50
                      type: array
                    instancesDistribution:
                      description: "Self-managed: several instance types, and the share of spot instances."
                      properties:
                        capacityRebalance:
                          description: Replace spot instances that are likely to be interrupted.
                          type: boolean
                        instanceTypes:
                          description: The types, the preferred one first.
                          items:
                            maxLength: 2048
                            minLength: 1
                            type: string
                          maxItems: 50
                          type: array
                        maxPrice:
                          description: The most to pay for a spot instance, in dollars an hour. By default the on-demand price.
                          type: number
                        onDemandBaseCapacity:
                          description: How many instances are on-demand in any case.
                          minimum: 0
                          type: integer
                        onDemandPercentageAboveBaseCapacity:
                          description: "The percentage of the others that are on-demand: 100 by default."
                          maximum: 100
                          minimum: 0
                          type: integer
                        spotAllocationStrategy:
                          description: How spot pools are chosen, such as price-capacity-optimized.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        spotInstancePools:
                          description: For the strategy lowest-price, the number of pools.
                          maximum: 20
                          minimum: 1
                          type: integer
                      type: object
                    kubeletExtraConfig:
                      description: "Self-managed: members of the kubelet's configuration."
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    labels:
                      additionalProperties:
                        maxLength: 2048
                        minLength: 0
                        type: string
                      description: Kubernetes labels of the nodes.
                      maxProperties: 50
                      type: object
                    launchTemplate:
                      description: "Managed: a launch template that is managed elsewhere."
                      properties:
                        id:
                          description: Its AWS ID.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        version:
                          description: Its version. By default the one that is its default when the group is made.
                          maxLength: 2048
                          minLength: 1
                          type: string
                      required:
                      - id
                      type: object
                    maxInstanceLifetime:
                      description: "Self-managed: the seconds after which an instance is replaced."
                      minimum: 0
                      type: integer
                    maxPodsPerNode:
                      description: The most pods on one node.
                      minimum: 0
                      type: integer
                    maxSize:
                      description: The greatest size. Defaults to desiredCapacity, else minSize.
                      minimum: 0
                      type: integer
                    minSize:
                      description: The least size. Defaults to desiredCapacity, else 2.
                      minimum: 0
                      type: integer
                    name:
                      description: The group's name, which no other group of the cluster has.
                      maxLength: 63
                      minLength: 1
                      type: string
                    nodeRepairConfig:
                      description: "Managed: how EKS repairs unhealthy nodes."
                      properties:
                        enabled:
                          description: Whether it does.
                          type: boolean
                        maxParallelNodesRepairedCount:
                          description: The most nodes in repair at once.
                          minimum: 0
                          type: integer
                        maxParallelNodesRepairedPercentage:
                          description: The same, as a percentage.
                          minimum: 0
                          type: integer
                        maxUnhealthyNodeThresholdCount:
                          description: The number of unhealthy nodes above which repairs stop.
                          minimum: 0
                          type: integer
                        maxUnhealthyNodeThresholdPercentage:
                          description: The same, as a percentage.
                          minimum: 0
                          type: integer
                        nodeRepairConfigOverrides:
                          description: What to do about particular faults.
                          items:
                            properties:
                              minRepairWaitTimeMins:
                                description: The minutes to wait first.
                                minimum: 0
                                type: integer
                              nodeMonitoringCondition:
                                description: The node's condition.
                                maxLength: 2048
                                minLength: 1
                                type: string
                              nodeUnhealthyReason:
                                description: Its reason.
                                maxLength: 2048
                                minLength: 1
                                type: string
                              repairAction:
                                description: Replace (or Terminate), Reboot (or Restart), or NoAction.
                                maxLength: 2048
                                minLength: 1
                                type: string
                            required:
                            - nodeMonitoringCondition
                            - nodeUnhealthyReason
                            - minRepairWaitTimeMins
                            - repairAction
                            type: object
                          maxItems: 50
                          type: array
                      type: object
                    overrideBootstrapCommand:
                      description: A script that joins the node in place of ours. For AmazonLinux2023, a NodeConfig that is merged with ours.
                      maxLength: 16384
                      minLength: 1
                      type: string
                    placement:
                      description: Where the instances run.
                      properties:
                        groupName:
                          description: AWS name of a placement group that is managed elsewhere.
                          maxLength: 2048
                          minLength: 1
                          type: string
                      type: object
                    preBootstrapCommands:
                      description: Scripts that run before the node joins.
                      items:
                        maxLength: 16384
                        minLength: 1
                        type: string
                      maxItems: 50
                      type: array
                    privateNetworking:
                      description: Use the private subnets.
                      type: boolean
                    propagateASGTags:
                      description: Tag the Auto Scaling group with the labels and taints, so that the cluster autoscaler can grow it from zero.
                      type: boolean
                    releaseVersion:
                      description: "Managed: the release of the EKS image."
                      maxLength: 2048
                      minLength: 1
                      type: string
                    securityGroups:
                      description: The nodes' security groups.
                      properties:
                        attachIDs:
                          description: AWS IDs of further groups.
                          items:
                            maxLength: 2048
                            minLength: 1
                            type: string
                          maxItems: 50
                          type: array
                        withLocal:
                          description: Have a group of their own that admits the control plane. By default self-managed nodes do.
                          type: boolean
                        withShared:
                          description: Join the group that all nodes share. By default self-managed nodes do.
                          type: boolean
                      type: object
                    spot:
                      description: "Managed: use spot instances."
                      type: boolean
                    ssh:
                      description: Logging in to the nodes.
                      properties:
                        allow:
                          description: Open port 22. A key implies it.
                          type: boolean
                        publicKey:
                          description: A public key, as in authorized_keys.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        publicKeyName:
                          description: AWS name of a key pair that is managed elsewhere.
                          maxLength: 2048
                          minLength: 1
                          type: string
                        sourceSecurityGroupIds:
                          description: AWS IDs of the only security groups that may connect. By default anyone may, or the VPC for private nodes.
                          items:
                            maxLength: 2048
                            minLength: 1
                            type: string
                          maxItems: 50
                          type: array
                      type: object
                    subnets:
                      description: Use these subnets, by AWS ID or by their key in vpc.subnets.
                      items:
                        maxLength: 2048
                        minLength: 1
                        type: string
                      maxItems: 50
                      type: array
                    tags:
                      additionalProperties:
                        maxLength: 2048
                        minLength: 0
                        type: string
                      description: AWS tags of the group, its instances and their volumes.
                      maxProperties: 50
                      type: object
                    taints:
                      description: Kubernetes taints of the nodes.
                      items:
                        properties:
                          effect:
                            description: What it does to pods that do not tolerate it.
                            enum:
                            - NoSchedule
                            - PreferNoSchedule
                            - NoExecute
                            type: string
                          key:
                            description: Its key.
                            maxLength: 2048
                            minLength: 1
                            type: string
                          value:
                            description: Its value.
                            maxLength: 63
                            minLength: 0
                            type: string
                        required:
                        - key
                        - effect
                        type: object
                      maxItems: 50
                      type: array
                    targetGroupARNs:
                      description: "Self-managed: ARNs of target groups for the instances."
                      items:
                        maxLength: 2048
                        minLength: 1
                        type: string
                      maxItems: 50
                      type: array
                    updateConfig:
                      description: How many nodes an update or a drain takes at a time.
                      properties:
                        maxUnavailable:
                          description: As a number.
                          maximum: 100
                          minimum: 1
                          type: integer
                        maxUnavailablePercentage:
                          description: As a percentage.
                          maximum: 100
                          minimum: 1
                          type: integer
                      type: object
                    version:
                      description: A Kubernetes version at which the group stays while the cluster moves on. With ami, the one that it runs.
                      maxLength: 5
                      minLength: 1
                      pattern: ^1\.[0-9]{1,3}$
                      type: string
                    volumeEncrypted:
                      description: Whether it is encrypted.
                      type: boolean
                    volumeIOPS:
                      description: Its IOPS, for gp3, io1 and io2.
                      minimum: 0
                      type: integer
                    volumeKmsKeyID:
                      description: The KMS key that encrypts it.
                      maxLength: 2048
                      minLength: 1
                      type: string
                    volumeName:
                      description: Its device. By default the image's root, or Bottlerocket's data volume.
                      maxLength: 2048
                      minLength: 1
                      type: string
                    volumeSize:
                      description: "The main volume's size in GiB: 80 by default."
                      minimum: 0
                      type: integer
                    volumeThroughput:
                      description: Its throughput in MiB/s, for gp3.
                      minimum: 0
                      type: integer
                    volumeType:
                      description: "Its type: gp3 by default."
                      maxLength: 2048
                      minLength: 1
                      type: string
                  required:
                  - name
                  type: object
                maxItems: 50
                type: array
              privateCluster:
                description: A cluster with no way to or from the internet.
                properties:
                  additionalEndpointServices:
                    description: Further services that get an endpoint, such as autoscaling.
                    items:
                      maxLength: 2048
                      minLength: 1
                      type: string
                    maxItems: 50
                    type: array
                  enabled:
                    description: Make only private subnets, and endpoints for EC2, ECR, S3 and STS.
                    type: boolean
                  skipEndpointCreation:
                    description: Make no endpoints, because the VPC has them.
                    type: boolean
                type: object
              region:
                description: The AWS region. Defaults to that of what the object refers to, else the stack's. Fixed once created.
                maxLength: 32
                minLength: 1
                pattern: ^[a-z]{2,4}(-[a-z]+)+-[0-9]+$
                type: string
              secretsEncryption:
                description: Envelope encryption with a key of your own. It can be added later, but not changed or removed.
                properties:
                  keyARN:
                    description: ARN of the KMS key.
                    maxLength: 2048
                    minLength: 1
                    type: string
                type: object
              tags:
                description: AWS tags. Tags that someone else adds are left alone.
                items:
                  properties:
                    key:
                      description: "The tag's key. The prefixes aws: and kloudformation.dev/ are reserved."
                      maxLength: 128
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: "the prefixes aws: and kloudformation.dev/ are reserved"
                        rule: "!self.lowerAscii().startsWith('aws:') && !self.startsWith('kloudformation.dev/')"
                    value:
                      description: The tag's value. Defaults to an empty one.
                      maxLength: 256
                      minLength: 0
                      type: string
                  required:
                  - key
                  type: object
                maxItems: 45
                type: array
                x-kubernetes-list-map-keys:
                - key
                x-kubernetes-list-type: map
              upgradePolicy:
                description: What happens when the version's standard support ends.
                properties:
                  supportType:
                    description: With STANDARD, EKS upgrades the cluster then. With EXTENDED, the default, it charges more.
                    enum:
                    - STANDARD
                    - EXTENDED
                    type: string
                type: object
              vpc:
                description: "The VPC: a new one unless it or its subnets are given by ID."
                properties:
                  autoAllocateIPv6:
                    description: Give a new VPC and its subnets IPv6 ranges from Amazon.
                    type: boolean
                  cidr:
                    description: "The IPv4 range: 192.168.0.0/16 by default. For an existing VPC, it is checked."
                    maxLength: 2048
                    minLength: 1
                    type: string
                  clusterEndpoints:
                    description: From where the Kubernetes API can be reached.
                    properties:
                      privateAccess:
                        description: From within the VPC. Off by default, except in a private cluster.
                        type: boolean
                      publicAccess:
                        description: From the internet. On by default, except in a private cluster.
                        type: boolean
                    type: object
                  controlPlaneOnPrivateSubnets:
                    description: Put the control plane's interfaces in the private subnets only.
                    type: boolean
                  controlPlaneSecurityGroupIDs:
                    description: AWS IDs of several such groups.
                    items:
                      maxLength: 2048
                      minLength: 1
                      type: string
                    maxItems: 50
                    type: array
                  controlPlaneSubnetIDs:
                    description: AWS IDs of the subnets of the control plane. By default all of the cluster's.
                    items:
                      maxLength: 2048
                      minLength: 1
                      type: string
                    maxItems: 50
                    type: array
                  extraCIDRs:
                    description: Further IPv4 ranges that may reach the private endpoint.
                    items:
                      maxLength: 2048
                      minLength: 1
                      type: string
                    maxItems: 50
                    type: array
                  extraIPv6CIDRs:
                    description: Further IPv6 ranges that may reach the private endpoint.
                    items:
                      maxLength: 2048
                      minLength: 1
                      type: string
                    maxItems: 50
                    type: array
                  hostnameType:
                    description: How instances in new subnets are named.
                    enum:
                    - ip-name
                    - resource-name
                    type: string
                  id:
                    description: AWS ID of a VPC that is managed elsewhere. It needs subnets.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  ipv6Cidr:
                    description: An IPv6 range of your own for a new VPC.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  ipv6Pool:
                    description: AWS ID of the pool that holds ipv6Cidr.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  manageSharedNodeSecurityGroupRules:
                    description: Whether that group and the one that EKS makes admit each other. By default they do.
                    type: boolean
                  nat:
                    description: The way out for private subnets of a new VPC.
                    properties:
                      gateway:
                        description: One NAT gateway (Single, the default), one in each zone, or none.
                        enum:
                        - Single
                        - HighlyAvailable
                        - Disable
                        type: string
                    type: object
                  publicAccessCIDRs:
                    description: The ranges that may reach the public endpoint. By default all.
                    items:
                      maxLength: 2048
                      minLength: 1
                      type: string
                    maxItems: 50
                    type: array
                  securityGroup:
                    description: AWS ID of a security group for the control plane, in place of a new one.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  sharedNodeSecurityGroup:
                    description: AWS ID of a security group that all self-managed nodes share, in place of a new one.
                    maxLength: 2048
                    minLength: 1
                    type: string
                  subnets:
                    description: The subnets. By default a public and a private one in each zone.
                    properties:
                      private:
                        additionalProperties:
                          properties:
                            az:
                              description: AWS name of its zone. Defaults to its key.
                              maxLength: 2048
                              minLength: 1
                              type: string
                            cidr:
                              description: Its IPv4 range.
                              maxLength: 2048
                              minLength: 1
                              type: string
                            id:
                              description: AWS ID of an existing subnet.
                              maxLength: 2048
                              minLength: 1
                              type: string
                          type: object
                        description: The others, by zone or by a key of your choice.
                        maxProperties: 50
                        type: object
                      public:
                        additionalProperties:
                          properties:
                            az:
                              description: AWS name of its zone. Defaults to its key.
                              maxLength: 2048
                              minLength: 1
                              type: string
                            cidr:
                              description: Its IPv4 range.
                              maxLength: 2048
                              minLength: 1
                              type: string
                            id:
                              description: AWS ID of an existing subnet.
                              maxLength: 2048
                              minLength: 1
                              type: string
                          type: object
                        description: Those with a route to an internet gateway, by zone or by a key of your choice.
                        maxProperties: 50
                        type: object
                    type: object
                type: object
              zonalShiftConfig:
                description: Whether traffic can be shifted away from an impaired zone.
                properties:
                  enabled:
                    description: Whether the cluster is registered for zonal shift.
                    type: boolean
                type: object
            type: object
          status:
            default:
              observedGeneration: -1
            description: What AWS holds for the object, and what is being done about it.
            properties:
              adopted:
                description: Whether the resource was taken over and not created.
                type: boolean
              bootstrap:
                description: What kloud bootstrap does in the cluster.
                type: object
                x-kubernetes-preserve-unknown-fields: true
              conditions:
                description: Ready, Reconciling, Stalled and Drifted.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      type: string
                    message:
                      description: The details, for people.
                      type: string
                    reason:
                      description: One word for scripts.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: Ready, Reconciling, Stalled or Drifted.
                      type: string
                  required:
                  - type
                  - status
                  - reason
                  type: object
                type: array
              drift:
                description: What was changed outside Kubernetes and still differs.
                items:
                  properties:
                    by:
                      description: Who made the change, if an event said so.
                      type: string
                    field:
                      description: The field of the spec, or "resource" if all of it is gone.
                      type: string
                    found:
                      description: What AWS holds.
                      type: string
                    wanted:
                      description: What the spec asks for.
                      type: string
                  required:
                  - field
                  - wanted
                  - found
                  type: object
                type: array
              fixed:
                description: Whether edits of fixed fields are refused at admission.
                type: boolean
              id:
                description: The resource's AWS ID.
                type: string
              lookalikes:
                description: AWS IDs of other resources that bear this object's tags, such as copies. They are never changed.
                items:
                  type: string
                type: array
              memo:
                description: Bookkeeping from which a composite's look-ups and children are known again if the stack's table is lost.
                type: string
              observedGeneration:
                default: -1
                description: The generation of the object that this status describes.
                type: integer
              outputs:
                additionalProperties:
                  type: string
                description: "The account, the region, and what AWS chose: addresses, ARNs and the like."
                type: object
              pins:
                description: A composite's look-ups that can go out of date, such as images. The refresh annotation moves to the newest.
                items:
                  properties:
                    name:
                      description: What was looked up.
                      type: string
                    newest:
                      description: The answer that the look-up gives now.
                      type: string
                    pinned:
                      description: The answer that is in use.
                      type: string
                  required:
                  - name
                  - pinned
                  - newest
                  type: object
                type: array
              receipt:
                description: Bookkeeping that orders messages between the cluster and the stack.
                properties:
                  controls:
                    description: The annotations that this status answers.
                    properties:
                      paused:
                        description: Whether the paused annotation was set.
                        type: boolean
                      protected:
                        description: Whether the protected annotation was set.
                        type: boolean
                      reconcile:
                        description: The value of the reconcile annotation.
                        type: string
                      recreate:
                        description: The value of the recreate annotation.
                        type: string
                      refresh:
                        description: The value of the refresh annotation.
                        type: string
                    type: object
                  hash:
                    description: A digest of the object as that change carried it.
                    type: string
                  head:
                    description: The last change that the stack accepted.
                    type: string
                  rev:
                    description: Rises with each new status.
                    minimum: 0
                    type: integer
                type: object
              repairs:
                description: How many times drift has been repaired.
                minimum: 0
                type: integer
              resolved:
                additionalProperties:
                  type: string
                description: The AWS IDs that the object's references stand for.
                type: object
              unmanaged:
                description: Rules, routes or policies on the resource that no object declares.
                items:
                  type: string
                type: array
              waitingFor:
                description: The objects that this one waits for, as Kind/namespace/name.
                items:
                  type: string
                type: array
              warnings:
                description: Fields of the spec that have no effect, and why.
                items:
                  type: string
                type: array
            type: object
        type: object
        x-kubernetes-validations:
        - fieldPath: .spec.region
          message: "cannot change once created: create another ClusterConfig with the new value, then delete this one"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (has(self.spec.region) && has(oldSelf.spec.region) ? self.spec.region == oldSelf.spec.region : has(self.spec.region) == has(oldSelf.spec.region) || oldSelf.status.?adopted.orValue(false) || (has(self.spec.region) && oldSelf.status.?outputs[?'region'].hasValue() && self.spec.region == oldSelf.status.outputs['region']))"
        - fieldPath: .spec.metadata.name
          message: "cannot change once created: no edit replaces a cluster or its network"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (!oldSelf.?status.?outputs.?version.hasValue() || !self.?spec.?metadata.?name.hasValue() || !oldSelf.?spec.?metadata.?name.hasValue() || self.spec.metadata.name == oldSelf.spec.metadata.name)"
        - fieldPath: .spec.vpc.id
          message: "cannot change once created: no edit replaces a cluster or its network"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (!oldSelf.?status.?outputs.?version.hasValue() || !self.?spec.?vpc.?id.hasValue() || !oldSelf.?spec.?vpc.?id.hasValue() || self.spec.vpc.id == oldSelf.spec.vpc.id)"
        - fieldPath: .spec.iam.serviceRoleARN
          message: "cannot change once created: no edit replaces a cluster or its network"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (!oldSelf.?status.?outputs.?version.hasValue() || !self.?spec.?iam.?serviceRoleARN.hasValue() || !oldSelf.?spec.?iam.?serviceRoleARN.hasValue() || self.spec.iam.serviceRoleARN == oldSelf.spec.iam.serviceRoleARN)"
        - fieldPath: .spec.kubernetesNetworkConfig.serviceIPv4CIDR
          message: "cannot change once created: no edit replaces a cluster or its network"
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (!oldSelf.?status.?outputs.?version.hasValue() || !self.?spec.?kubernetesNetworkConfig.?serviceIPv4CIDR.hasValue() || !oldSelf.?spec.?kubernetesNetworkConfig.?serviceIPv4CIDR.hasValue() || self.spec.kubernetesNetworkConfig.serviceIPv4CIDR == oldSelf.spec.kubernetesNetworkConfig.serviceIPv4CIDR)"
        - fieldPath: .spec.metadata.version
          message: cannot be lower than the version that the cluster runs
          reason: FieldValueForbidden
          rule: "!oldSelf.?status.?fixed.orValue(false) || (!oldSelf.?status.?outputs.?version.hasValue() || !self.?spec.?metadata.?version.hasValue() || (!(!oldSelf.?spec.?metadata.?version.hasValue()) && self.spec.metadata.version == oldSelf.spec.metadata.version) || size(self.spec.metadata.version) > size(oldSelf.status.outputs.version) || self.spec.metadata.version >= oldSelf.status.outputs.version)"
    served: true
    storage: true
    subresources:
      status: {}
