# Made by `kloud generate` from the kinds' Rust types. Do not edit.
AWSTemplateFormatVersion: "2010-09-09"
Conditions:
  CapsAllKinds:
    "Fn::Equals":
    - Ref: CappedKinds
    - all
  HasAlarmTopic:
    "Fn::Not":
    - "Fn::Equals":
      - Ref: AlarmTopicArn
      - ""
  HasDashboard:
    "Fn::Equals":
    - Ref: Dashboard
    - "true"
  HasEc2:
    "Fn::Equals":
    - Ref: WithEc2
    - "true"
  HasEks:
    "Fn::Equals":
    - Ref: WithEks
    - "true"
  HasForwarderRole:
    "Fn::Or":
    - Condition: UsesIrsa
    - Condition: UsesPodIdentity
  HasIam:
    "Fn::Equals":
    - Ref: WithIam
    - "true"
  HasMachines:
    "Fn::Equals":
    - Ref: WithMachines
    - "true"
  HasMembers:
    "Fn::Not":
    - "Fn::Equals":
      - Ref: MemberAccounts
      - ""
  HasOtherBoundaries:
    "Fn::Not":
    - "Fn::Equals":
      - Ref: OtherBoundaries
      - ""
  HasOtherMemberRoles:
    "Fn::Not":
    - "Fn::Equals":
      - Ref: OtherMemberRoles
      - ""
  RolesAreBounded:
    "Fn::Equals":
    - Ref: UnboundedRoles
    - "false"
  UsesIrsa:
    "Fn::Equals":
    - Ref: ForwarderIdentity
    - irsa
  UsesKeys:
    "Fn::Equals":
    - Ref: ForwarderIdentity
    - keys
  UsesPodIdentity:
    "Fn::Equals":
    - Ref: ForwarderIdentity
    - pod-identity
Description: "Kloudformation: turns one cluster's objects into AWS resources"
Globals:
  Function:
    Architectures:
    - Ref: Architecture
    Environment:
      Variables:
        KLOUD_ACCOUNT:
          Ref: AWS::AccountId
        KLOUD_CLUSTER:
          Ref: ClusterId
        KLOUD_FAMILIES:
          "Fn::Join":
          - ","
          - - "Fn::If":
              - HasEc2
              - ec2
              - ""
            - "Fn::If":
              - HasEks
              - eks
              - ""
            - "Fn::If":
              - HasIam
              - iam
              - ""
            - "Fn::If":
              - HasMachines
              - machines
              - ""
        KLOUD_FUNCTION_TIMEOUT:
          Ref: FunctionTimeout
        KLOUD_PARTITION:
          Ref: AWS::Partition
        KLOUD_RATE_SHARE:
          Ref: RateShare
        KLOUD_STACK:
          Ref: AWS::StackName
        KLOUD_STATUS_QUEUE:
          Ref: StatusQueue
    LoggingConfig:
      LogGroup:
        Ref: Logs
    MemorySize: 256
    RecursiveLoop: Allow
    Runtime: provided.al2023
    Timeout:
      Ref: FunctionTimeout
Outputs:
  BoundaryArn:
    Description: The default boundary of the roles that objects make
    Value:
      Ref: Boundary
  DeadLetterQueueUrl:
    Description: Messages that could not be handled
    Value:
      Ref: DeadLetterQueue
  Families:
    Description: The deployed families of kinds
    Value:
      "Fn::Join":
      - ","
      - - "Fn::If":
          - HasEc2
          - ec2
          - ""
        - "Fn::If":
          - HasEks
          - eks
          - ""
        - "Fn::If":
          - HasIam
          - iam
          - ""
        - "Fn::If":
          - HasMachines
          - machines
          - ""
  ForwarderPolicyArn:
    Description: The forwarder's rights
    Value:
      Ref: ForwarderPolicy
  ForwarderRoleArn:
    Condition: HasForwarderRole
    Description: The forwarder's role
    Value:
      "Fn::GetAtt":
      - ForwarderRole
      - Arn
  ForwarderUserName:
    Condition: UsesKeys
    Description: Give the forwarder a key of this user
    Value:
      Ref: ForwarderUser
  KeyArn:
    Description: The key that seals secrets
    Value:
      "Fn::GetAtt":
      - Key
      - Arn
  StatusQueueUrl:
    Description: Where the forwarder reads statuses
    Value:
      Ref: StatusQueue
  Version:
    Description: The release that made this template
    Value: "0.2.0"
Parameters:
  AlarmTopicArn:
    AllowedPattern: (arn:[a-z-]+:sns:.+)?
    Default: ""
    Description: An SNS topic that hears of each alarm and its end
    Type: String
  Architecture:
    AllowedValues:
    - x86_64
    - arm64
    Default: x86_64
    Description: What the function binary was built for
    Type: String
  BoundaryPassableRoles:
    AllowedPattern: arn:[^ ]+
    Default: arn:*:iam::*:role/kloudformation-nodes/*
    Description: ARN patterns of the roles that a role within the boundary, such as Karpenter's, may give to instances
    Type: CommaDelimitedList
  CappedKinds:
    AllowedValues:
    - busy
    - all
    Default: busy
    Description: Whether composites and the eks family are capped too. A cap keeps more pollers running, which costs
    Type: String
  ClusterId:
    AllowedPattern: "[0-9A-Za-z-]{1,64}"
    ConstraintDescription: must be what `kubectl get namespace kube-system -o jsonpath={.metadata.uid}` prints
    Description: "The one cluster that this stack serves: the UID of its kube-system namespace"
    Type: String
  Concurrency:
    Default: 5
    Description: Invocations at once, for each capped kind
    MaxValue: 1000
    MinValue: 2
    Type: Number
  Dashboard:
    AllowedValues:
    - "false"
    - "true"
    Default: "false"
    Description: Make a CloudWatch dashboard. AWS charges for each after an account's first three
    Type: String
  DriftSchedule:
    AllowedPattern: (rate|cron)\(.+\)
    Default: rate(5 minutes)
    Description: When every resource is checked for drift
    Type: String
  ForwarderEksCluster:
    AllowedPattern: "[\\w-]*"
    Default: ""
    Description: "For pod-identity: the name of the EKS cluster, in this account and region"
    Type: String
  ForwarderIdentity:
    AllowedValues:
    - none
    - irsa
    - pod-identity
    - keys
    Default: none
    Description: How the forwarder gets its rights. With none, attach ForwarderPolicyArn yourself
    Type: String
  ForwarderOidcIssuer:
    AllowedPattern: ([\w.-]+(/[\w./-]+)?)?
    Default: ""
    Description: "For irsa: the cluster's OIDC issuer, without https://"
    Type: String
  FunctionTimeout:
    Default: 60
    Description: Seconds that one invocation may take
    MaxValue: 900
    MinValue: 3
    Type: Number
  LogRetentionDays:
    AllowedValues:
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
    - 3653
    Default: 30
    Description: How long the functions' logs are kept
    Type: Number
  MemberAccounts:
    AllowedPattern: ([0-9]{12}(,[0-9]{12})*)?
    Default: ""
    Description: IDs, with commas, of the accounts that may forward their events
    Type: String
  OtherBoundaries:
    AllowedPattern: (arn:[^, ]+(,arn:[^, ]+)*)?
    Default: ""
    Description: ARN patterns, with commas, of further permissions boundaries that grants may name
    Type: String
  OtherMemberRoles:
    AllowedPattern: (arn:[^, ]+(,arn:[^, ]+)*)?
    Default: ""
    Description: ARN patterns, with commas, of roles that grants may name besides the member template's
    Type: String
  PassableRoles:
    AllowedPattern: arn:[^ ]+
    Default: arn:*:iam::*:role/*
    Description: ARN patterns of the roles that may be given to instances and clusters. Never the stack's own
    Type: CommaDelimitedList
  RateShare:
    Default: 90
    Description: Percent of EC2's default rate limits that creates and deletes keep to. With 0 they slow down only when throttled
    MaxValue: 100000
    MinValue: 0
    Type: Number
  SweepAlarmSeconds:
    AllowedValues:
    - 900
    - 1800
    - 3600
    - 10800
    - 21600
    - 43200
    - 86400
    Default: 3600
    Description: How long without a sweep raises an alarm; longer than DriftSchedule's interval
    Type: Number
  UnboundedRoles:
    AllowedValues:
    - "false"
    - "true"
    Default: "false"
    Description: Let the functions make and empower roles that have no boundary
    Type: String
  VisibilityTimeout:
    Default: 360
    Description: Seconds until a failed invocation's messages return; at least FunctionTimeout
    MaxValue: 43200
    MinValue: 3
    Type: Number
  WithEc2:
    AllowedValues:
    - "true"
    - "false"
    Default: "true"
    Description: Deploy the kinds of the ec2 family
    Type: String
  WithEks:
    AllowedValues:
    - "true"
    - "false"
    Default: "true"
    Description: Deploy the kinds of the eks family
    Type: String
  WithIam:
    AllowedValues:
    - "true"
    - "false"
    Default: "true"
    Description: Deploy the kinds of the iam family
    Type: String
  WithMachines:
    AllowedValues:
    - "true"
    - "false"
    Default: "true"
    Description: Deploy the kinds of the machines family
    Type: String
Resources:
  AddRoleToInstanceProfileFunction:
    Condition: HasIam
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages AddRoleToInstanceProfile objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - AddRoleToInstanceProfileQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-AddRoleToInstanceProfile
      Handler: AddRoleToInstanceProfile
      Role:
        "Fn::GetAtt":
        - AddRoleToInstanceProfileFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  AddRoleToInstanceProfileFunctionRole:
    Condition: HasIam
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - AddRoleToInstanceProfileQueue
              - Arn
          - Action:
            - iam:GetInstanceProfile
            - iam:GetRole
            - iam:ListInstanceProfiles
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - iam:AddRoleToInstanceProfile
            - iam:RemoveRoleFromInstanceProfile
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:iam::*:instance-profile/*
          - Action:
            - iam:PassRole
            Condition:
              StringEquals:
                "iam:PassedToService":
                - ec2.amazonaws.com
            Effect: Allow
            Resource:
              Ref: PassableRoles
          - Action:
            - iam:AddRoleToInstanceProfile
            - iam:PassRole
            - iam:RemoveRoleFromInstanceProfile
            Effect: Deny
            Resource:
            - arn:*:iam::*:role/kloudformation/*
            - arn:*:iam::*:policy/kloudformation/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  AddRoleToInstanceProfileQueue:
    Condition: HasIam
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-AddRoleToInstanceProfile
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  AuthorizeEC2SecurityGroupEgressFunction:
    Condition: HasEc2
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages AuthorizeEC2SecurityGroupEgress objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - AuthorizeEC2SecurityGroupEgressQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-AuthorizeEC2SecurityGroupEgress
      Handler: AuthorizeEC2SecurityGroupEgress
      Role:
        "Fn::GetAtt":
        - AuthorizeEC2SecurityGroupEgressFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  AuthorizeEC2SecurityGroupEgressFunctionRole:
    Condition: HasEc2
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - AuthorizeEC2SecurityGroupEgressQueue
              - Arn
          - Action:
            - ec2:DescribeSecurityGroupRules
            - ec2:DescribeSecurityGroups
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:ModifySecurityGroupRules
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:prefix-list/*
          - Action:
            - ec2:AuthorizeSecurityGroupEgress
            - ec2:CreateTags
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:security-group-rule/*
          - Action:
            - ec2:ModifySecurityGroupRules
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:security-group-rule/*
          - Action:
            - ec2:CreateTags
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:security-group-rule/*
            - arn:*:ec2:*:*:security-group/*
          - Action:
            - ec2:DeleteTags
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:security-group-rule/*
          - Action:
            - ec2:AuthorizeSecurityGroupEgress
            - ec2:ModifySecurityGroupRules
            - ec2:RevokeSecurityGroupEgress
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:security-group/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  AuthorizeEC2SecurityGroupEgressQueue:
    Condition: HasEc2
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-AuthorizeEC2SecurityGroupEgress
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  AuthorizeEC2SecurityGroupIngressFunction:
    Condition: HasEc2
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages AuthorizeEC2SecurityGroupIngress objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - AuthorizeEC2SecurityGroupIngressQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-AuthorizeEC2SecurityGroupIngress
      Handler: AuthorizeEC2SecurityGroupIngress
      Role:
        "Fn::GetAtt":
        - AuthorizeEC2SecurityGroupIngressFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  AuthorizeEC2SecurityGroupIngressFunctionRole:
    Condition: HasEc2
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - AuthorizeEC2SecurityGroupIngressQueue
              - Arn
          - Action:
            - ec2:DescribeSecurityGroupRules
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:ModifySecurityGroupRules
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:prefix-list/*
          - Action:
            - ec2:AuthorizeSecurityGroupIngress
            - ec2:CreateTags
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:security-group-rule/*
          - Action:
            - ec2:CreateTags
            - ec2:ModifySecurityGroupRules
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:security-group-rule/*
          - Action:
            - ec2:DeleteTags
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:security-group-rule/*
          - Action:
            - ec2:AuthorizeSecurityGroupIngress
            - ec2:ModifySecurityGroupRules
            - ec2:RevokeSecurityGroupIngress
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:security-group/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  AuthorizeEC2SecurityGroupIngressQueue:
    Condition: HasEc2
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-AuthorizeEC2SecurityGroupIngress
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  AutoScalingGroupFunction:
    Condition: HasEks
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages AutoScalingGroup objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - AutoScalingGroupQueue
              - Arn
            ScalingConfig:
              "Fn::If":
              - CapsAllKinds
              - MaximumConcurrency:
                  Ref: Concurrency
              - Ref: AWS::NoValue
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-AutoScalingGroup
      Handler: AutoScalingGroup
      Role:
        "Fn::GetAtt":
        - AutoScalingGroupFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  AutoScalingGroupFunctionRole:
    Condition: HasEks
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - AutoScalingGroupQueue
              - Arn
          - Action:
            - autoscaling:DescribeAutoScalingGroups
            - autoscaling:DescribeScalingActivities
            - eks:DescribeAccessEntry
            - eks:DescribeCluster
            - eks:ListAssociatedAccessPolicies
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:RunInstances
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:capacity-reservation/*
            - arn:*:ec2:*:*:image/*
            - arn:*:ec2:*:*:instance/*
            - arn:*:ec2:*:*:key-pair/*
            - arn:*:ec2:*:*:launch-template/*
            - arn:*:ec2:*:*:network-interface/*
            - arn:*:ec2:*:*:placement-group/*
            - arn:*:ec2:*:*:security-group/*
            - arn:*:ec2:*:*:snapshot/*
            - arn:*:ec2:*:*:spot-instances-request/*
            - arn:*:ec2:*:*:subnet/*
            - arn:*:ec2:*:*:volume/*
            - arn:*:license-manager:*:*:license-configuration:*
            - arn:*:resource-groups:*:*:group/*
          - Action:
            - autoscaling:CreateAutoScalingGroup
            - autoscaling:CreateOrUpdateTags
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:autoscaling:*:*:autoScalingGroup:*
          - Action:
            - eks:TagResource
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:access-entry/*
            - arn:*:eks:*:*:cluster/*
          - Action:
            - autoscaling:AttachLoadBalancerTargetGroups
            - autoscaling:AttachLoadBalancers
            - autoscaling:CreateOrUpdateTags
            - autoscaling:DeleteAutoScalingGroup
            - autoscaling:DetachLoadBalancerTargetGroups
            - autoscaling:DetachLoadBalancers
            - autoscaling:DisableMetricsCollection
            - autoscaling:EnableMetricsCollection
            - autoscaling:ResumeProcesses
            - autoscaling:SuspendProcesses
            - autoscaling:UpdateAutoScalingGroup
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:autoscaling:*:*:autoScalingGroup:*
          - Action:
            - ec2:CreateTags
            Condition:
              StringEquals:
                "ec2:CreateAction":
                - RunInstances
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - iam:CreateServiceLinkedRole
            Condition:
              StringEquals:
                "iam:AWSServiceName":
                - autoscaling.amazonaws.com
                - spot.amazonaws.com
            Effect: Allow
            Resource:
            - arn:*:iam::*:role/aws-service-role/*
          - Action:
            - eks:AssociateAccessPolicy
            - eks:DeleteAccessEntry
            - eks:DisassociateAccessPolicy
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringLike:
                "eks:principalArn":
                  "Fn::Sub": "*:role/kloudformation/${AWS::StackName}/*"
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:access-entry/*
          - Action:
            - eks:CreateAccessEntry
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringLike:
                "eks:principalArn":
                  "Fn::Sub": "*:role/kloudformation/${AWS::StackName}/*"
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:cluster/*
          - Action:
            - autoscaling:DeleteTags
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:autoscaling:*:*:autoScalingGroup:*
          - Action:
            - iam:PassRole
            Condition:
              StringEquals:
                "iam:PassedToService":
                - autoscaling.amazonaws.com
                - ec2.amazonaws.com
            Effect: Allow
            Resource:
              Ref: PassableRoles
          - Action:
            - iam:CreateServiceLinkedRole
            - iam:PassRole
            Effect: Deny
            Resource:
            - arn:*:iam::*:role/kloudformation/*
            - arn:*:iam::*:policy/kloudformation/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  AutoScalingGroupQueue:
    Condition: HasEks
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-AutoScalingGroup
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  Boundary:
    DeletionPolicy: RetainExceptOnCreate
    Properties:
      Description: The most that a role made by Kloudformation can do
      ManagedPolicyName:
        "Fn::Sub": ${AWS::StackName}-boundary
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      PolicyDocument:
        Statement:
        - Effect: Allow
          NotAction:
          - account:*
          - cloudformation:*
          - iam:*
          - identitystore:*
          - organizations:*
          - rolesanywhere:*
          - sso:*
          - sso-directory:*
          - sts:*
          Resource: "*"
        - Action:
          - cloudformation:Describe*
          - cloudformation:List*
          - cloudformation:SignalResource
          - iam:CreateServiceLinkedRole
          - iam:Get*
          - iam:List*
          - sts:GetCallerIdentity
          - sts:GetServiceBearerToken
          - iam:AddRoleToInstanceProfile
          - iam:CreateInstanceProfile
          - iam:DeleteInstanceProfile
          - iam:RemoveRoleFromInstanceProfile
          - iam:TagInstanceProfile
          Effect: Allow
          Resource: "*"
        - Action:
          - iam:PassRole
          Condition:
            StringEquals:
              "iam:PassedToService":
              - ec2.amazonaws.com
          Effect: Allow
          Resource:
            Ref: BoundaryPassableRoles
        - Action:
          - sts:AssumeRole
          - sts:TagSession
          Condition:
            StringNotEquals:
              "aws:ResourceAccount":
                Ref: AWS::AccountId
          Effect: Allow
          Resource: "*"
        - Action:
          - "*"
          Effect: Deny
          Resource:
          - arn:*:iam::*:role/kloudformation/*
          - arn:*:iam::*:policy/kloudformation/*
          - "Fn::Sub": arn:*:cloudwatch:*:${AWS::AccountId}:alarm:${AWS::StackName}-*
          - "Fn::Sub": arn:*:dynamodb:*:${AWS::AccountId}:table/${AWS::StackName}
          - "Fn::Sub": arn:*:dynamodb:*:${AWS::AccountId}:table/${AWS::StackName}/*
          - "Fn::Sub": arn:*:events:*:${AWS::AccountId}:rule/${AWS::StackName}-*
          - "Fn::Sub": arn:*:lambda:*:${AWS::AccountId}:function:${AWS::StackName}-*
          - "Fn::Sub": arn:*:logs:*:${AWS::AccountId}:log-group:/aws/lambda/${AWS::StackName}
          - "Fn::Sub": arn:*:logs:*:${AWS::AccountId}:log-group:/aws/lambda/${AWS::StackName}:*
          - "Fn::Sub": arn:*:sqs:*:${AWS::AccountId}:${AWS::StackName}-*
        - Action:
          - kms:*
          Condition:
            "ForAnyValue:StringEquals":
              "kms:ResourceAliases":
                "Fn::Sub": alias/${AWS::StackName}
          Effect: Deny
          Resource: "*"
        - Action:
          - lambda:*EventSourceMapping
          Condition:
            ArnLike:
              "lambda:FunctionArn":
                "Fn::Sub": arn:*:lambda:*:*:function:${AWS::StackName}-*
          Effect: Deny
          Resource: "*"
        - Action:
          - s3:*
          Effect: Deny
          Resource:
          - "Fn::Sub": arn:*:s3:::kloudformation-*-${AWS::AccountId}-*
          - arn:*:s3:::aws-sam-cli-managed-*
        - Action:
          - "*"
          Condition:
            "ForAnyValue:StringLike":
              "aws:TagKeys": kloudformation.dev/*
          Effect: Deny
          Resource: "*"
        - Action:
          - eks:AssociateAccessPolicy
          - eks:CreateAccessEntry
          - eks:UpdateAccessEntry
          Effect: Deny
          Resource: "*"
        - Action:
          - autoscaling:DeleteAutoScalingGroup
          - autoscaling:UpdateAutoScalingGroup
          - ec2-instance-connect:Send*
          - ec2:*IamInstanceProfile*
          - ec2:CreateImage
          - ec2:CreateLaunchTemplateVersion
          - ec2:CreateReplaceRootVolumeTask
          - ec2:CreateSnapshot*
          - ec2:Delete*Gateway
          - ec2:DeleteKeyPair
          - ec2:DeleteLaunchTemplate*
          - ec2:DeletePlacementGroup
          - ec2:DeleteRouteTable
          - ec2:DeleteSecurityGroup
          - ec2:DeleteSubnet
          - ec2:DeleteVolume
          - ec2:DeleteVpc*
          - ec2:DescribeInstanceAttribute
          - ec2:GetConsole*
          - ec2:GetLaunchTemplateData
          - ec2:GetPasswordData
          - ec2:ModifyInstanceAttribute
          - ec2:ModifyLaunchTemplate
          - ec2:ReleaseAddress
          - ec2:StopInstances
          - ec2:TerminateInstances
          - eks:Associate*
          - eks:Create*
          - eks:Delete*
          - eks:Disassociate*
          - eks:Update*
          - events:DeleteRule
          - events:PutTargets
          - logs:DeleteLogGroup
          - sqs:DeleteQueue
          - sqs:SetQueueAttributes
          - ssm:DeleteParameter*
          - ssm:SendCommand
          - ssm:StartSession
          Condition:
            StringLike:
              "aws:ResourceTag/kloudformation.dev/stack": ?*
          Effect: Deny
          Resource: "*"
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
    UpdateReplacePolicy: Retain
  ClusterConfigFunction:
    Condition: HasEks
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages ClusterConfig objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - ClusterConfigQueue
              - Arn
            ScalingConfig:
              "Fn::If":
              - CapsAllKinds
              - MaximumConcurrency:
                  Ref: Concurrency
              - Ref: AWS::NoValue
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-ClusterConfig
      Handler: ClusterConfig
      Role:
        "Fn::GetAtt":
        - ClusterConfigFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  ClusterConfigFunctionRole:
    Condition: HasEks
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - ClusterConfigQueue
              - Arn
          - Action:
            - autoscaling:DescribeAutoScalingGroups
            - ec2:DescribeAvailabilityZones
            - ec2:DescribeImages
            - ec2:DescribeInstanceTypeOfferings
            - ec2:DescribeInstanceTypes
            - ec2:DescribeLaunchTemplateVersions
            - ec2:DescribeRouteTables
            - ec2:DescribeSubnets
            - ec2:DescribeVpcs
            - eks:DescribeAddonConfiguration
            - eks:DescribeAddonVersions
            - eks:DescribeCluster
            - eks:DescribeClusterVersions
            - eks:DescribeNodegroup
            - eks:ListInsights
            - iam:GetInstanceProfile
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ssm:GetParameter
            Effect: Allow
            Resource:
            - arn:*:ssm:*:*:parameter/aws/service/*
            - "Fn::Sub": arn:*:ssm:*:*:parameter/kloudformation/${AWS::StackName}/swarms/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  ClusterConfigQueue:
    Condition: HasEks
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-ClusterConfig
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  CrashFilter:
    Properties:
      FilterPattern: "?\"Status: timeout\" ?\"Status: error\""
      LogGroupName:
        Ref: Logs
      MetricTransformations:
      - MetricName: Crashes
        MetricNamespace:
          "Fn::Sub": Kloudformation/${AWS::StackName}
        MetricValue: "1"
    Type: AWS::Logs::MetricFilter
  CrashesAlarm:
    Properties:
      AlarmActions:
        "Fn::If":
        - HasAlarmTopic
        - - Ref: AlarmTopicArn
        - []
      AlarmDescription: "A function timed out or crashed: see the functions' log"
      AlarmName:
        "Fn::Sub": ${AWS::StackName}-crashes
      ComparisonOperator: GreaterThanThreshold
      Dimensions: []
      EvaluationPeriods: 1
      MetricName: Crashes
      Namespace:
        "Fn::Sub": Kloudformation/${AWS::StackName}
      OKActions:
        "Fn::If":
        - HasAlarmTopic
        - - Ref: AlarmTopicArn
        - []
      Period: 300
      Statistic: Sum
      Threshold: 0
      TreatMissingData: notBreaching
    Type: AWS::CloudWatch::Alarm
  DeadLetterQueue:
    Properties:
      MessageRetentionPeriod: 1209600
      QueueName:
        "Fn::Sub": ${AWS::StackName}-dead-letters
      SqsManagedSseEnabled: true
    Type: AWS::SQS::Queue
  DeadLettersAlarm:
    Properties:
      AlarmActions:
        "Fn::If":
        - HasAlarmTopic
        - - Ref: AlarmTopicArn
        - []
      AlarmDescription: "Messages could not be handled: see kloud redrive"
      AlarmName:
        "Fn::Sub": ${AWS::StackName}-dead-letters
      ComparisonOperator: GreaterThanThreshold
      Dimensions:
      - Name: QueueName
        Value:
          "Fn::Sub": ${AWS::StackName}-dead-letters
      EvaluationPeriods: 1
      MetricName: ApproximateNumberOfMessagesVisible
      Namespace: AWS/SQS
      OKActions:
        "Fn::If":
        - HasAlarmTopic
        - - Ref: AlarmTopicArn
        - []
      Period: 300
      Statistic: Maximum
      Threshold: 0
      TreatMissingData: notBreaching
    Type: AWS::CloudWatch::Alarm
  DockerSwarmFunction:
    Condition: HasMachines
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages DockerSwarm objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - DockerSwarmQueue
              - Arn
            ScalingConfig:
              "Fn::If":
              - CapsAllKinds
              - MaximumConcurrency:
                  Ref: Concurrency
              - Ref: AWS::NoValue
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-DockerSwarm
      Handler: DockerSwarm
      Role:
        "Fn::GetAtt":
        - DockerSwarmFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  DockerSwarmFunctionRole:
    Condition: HasMachines
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - DockerSwarmQueue
              - Arn
          - Action:
            - ec2:DescribeAvailabilityZones
            - ec2:DescribeImages
            - ec2:DescribeInstanceTypeOfferings
            - ec2:DescribeInstanceTypes
            - ec2:DescribeInstances
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ssm:GetParameter
            Effect: Allow
            Resource:
            - arn:*:ssm:*:*:parameter/aws/service/*
            - "Fn::Sub": arn:*:ssm:*:*:parameter/kloudformation/${AWS::StackName}/swarms/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  DockerSwarmQueue:
    Condition: HasMachines
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-DockerSwarm
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  DriftFunction:
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Starts sweeps and routes AWS's events
      Events:
        AUTOSCALINGCalls1:
          Properties:
            Pattern:
              detail:
                errorCode:
                - exists: false
                eventName:
                - DeleteAutoScalingGroup
                - ResumeProcesses
                - SuspendProcesses
                - UpdateAutoScalingGroup
                userIdentity:
                  sessionContext:
                    sessionIssuer:
                      arn:
                      - anything-but:
                          prefix:
                            "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:role/kloudformation/${AWS::StackName}/
                      - exists: false
              detail-type:
              - AWS API Call via CloudTrail
              source:
              - aws.autoscaling
            RuleName:
              "Fn::Sub": ${AWS::StackName}-AUTOSCALINGCalls1
          Type: EventBridgeRule
        EC2Calls1:
          Properties:
            Pattern:
              detail:
                errorCode:
                - exists: false
                eventName:
                - AssociateAddress
                - AssociateIamInstanceProfile
                - AuthorizeSecurityGroupEgress
                - AuthorizeSecurityGroupIngress
                - CreateRoute
                - CreateTags
                - DeleteEgressOnlyInternetGateway
                - DeleteInternetGateway
                - DeleteKeyPair
                - DeleteLaunchTemplate
                - DeleteNatGateway
                - DeletePlacementGroup
                - DeleteRoute
                - DeleteRouteTable
                - DeleteSecurityGroup
                - DeleteSubnet
                - DeleteTags
                - DeleteVolume
                - DeleteVpc
                - DeleteVpcEndpoints
                - DetachInternetGateway
                - DetachVolume
                - DisassociateAddress
                - DisassociateIamInstanceProfile
                - DisassociateRouteTable
                - DisassociateVpcCidrBlock
                - ModifyInstanceAttribute
                - ModifyInstanceMetadataOptions
                - ModifyLaunchTemplate
                - ModifySecurityGroupRules
                - ModifySubnetAttribute
                - ModifyVolume
                - ModifyVpcAttribute
                - ModifyVpcEndpoint
                - ModifyVpcTenancy
                - ReleaseAddress
                - ReplaceIamInstanceProfileAssociation
                - ReplaceRoute
                - ReplaceRouteTableAssociation
                - RevokeSecurityGroupEgress
                userIdentity:
                  sessionContext:
                    sessionIssuer:
                      arn:
                      - anything-but:
                          prefix:
                            "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:role/kloudformation/${AWS::StackName}/
                      - exists: false
              detail-type:
              - AWS API Call via CloudTrail
              source:
              - aws.ec2
            RuleName:
              "Fn::Sub": ${AWS::StackName}-EC2Calls1
          Type: EventBridgeRule
        EC2Calls2:
          Properties:
            Pattern:
              detail:
                errorCode:
                - exists: false
                eventName:
                - RevokeSecurityGroupIngress
                - TerminateInstances
                - UpdateSecurityGroupRuleDescriptionsEgress
                - UpdateSecurityGroupRuleDescriptionsIngress
                userIdentity:
                  sessionContext:
                    sessionIssuer:
                      arn:
                      - anything-but:
                          prefix:
                            "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:role/kloudformation/${AWS::StackName}/
                      - exists: false
              detail-type:
              - AWS API Call via CloudTrail
              source:
              - aws.ec2
            RuleName:
              "Fn::Sub": ${AWS::StackName}-EC2Calls2
          Type: EventBridgeRule
        EC2Notifications:
          Properties:
            Pattern:
              detail-type:
              - EC2 Instance State-change Notification
              source:
              - aws.ec2
            RuleName:
              "Fn::Sub": ${AWS::StackName}-EC2Notifications
          Type: EventBridgeRule
        EKSCalls1:
          Properties:
            Pattern:
              detail:
                errorCode:
                - exists: false
                eventName:
                - AssociateAccessPolicy
                - AssociateEncryptionConfig
                - DeleteAccessEntry
                - DeleteAddon
                - DeleteCluster
                - DeleteFargateProfile
                - DeleteNodegroup
                - DeletePodIdentityAssociation
                - DisassociateAccessPolicy
                - DisassociateIdentityProviderConfig
                - UpdateAccessEntry
                - UpdateAddon
                - UpdateClusterConfig
                - UpdateClusterVersion
                - UpdateNodegroupConfig
                - UpdateNodegroupVersion
                - UpdatePodIdentityAssociation
                userIdentity:
                  sessionContext:
                    sessionIssuer:
                      arn:
                      - anything-but:
                          prefix:
                            "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:role/kloudformation/${AWS::StackName}/
                      - exists: false
              detail-type:
              - AWS API Call via CloudTrail
              source:
              - aws.eks
            RuleName:
              "Fn::Sub": ${AWS::StackName}-EKSCalls1
          Type: EventBridgeRule
        IAMCalls1:
          Properties:
            Pattern:
              detail:
                errorCode:
                - exists: false
                eventName:
                - AddClientIDToOpenIDConnectProvider
                - AddRoleToInstanceProfile
                - AttachRolePolicy
                - CreatePolicyVersion
                - DeleteInstanceProfile
                - DeleteOpenIDConnectProvider
                - DeletePolicy
                - DeleteRole
                - DeleteRolePermissionsBoundary
                - DeleteRolePolicy
                - DetachRolePolicy
                - PutRolePermissionsBoundary
                - PutRolePolicy
                - RemoveClientIDFromOpenIDConnectProvider
                - RemoveRoleFromInstanceProfile
                - SetDefaultPolicyVersion
                - TagInstanceProfile
                - TagOpenIDConnectProvider
                - TagPolicy
                - TagRole
                - UntagInstanceProfile
                - UntagOpenIDConnectProvider
                - UntagPolicy
                - UntagRole
                - UpdateAssumeRolePolicy
                - UpdateOpenIDConnectProviderThumbprint
                - UpdateRole
                - UpdateRoleDescription
                userIdentity:
                  sessionContext:
                    sessionIssuer:
                      arn:
                      - anything-but:
                          prefix:
                            "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:role/kloudformation/${AWS::StackName}/
                      - exists: false
              detail-type:
              - AWS API Call via CloudTrail
              source:
              - aws.iam
            RuleName:
              "Fn::Sub": ${AWS::StackName}-IAMCalls1
          Type: EventBridgeRule
        LOGSCalls1:
          Properties:
            Pattern:
              detail:
                errorCode:
                - exists: false
                eventName:
                - DeleteLogGroup
                - DeleteRetentionPolicy
                - PutRetentionPolicy
                userIdentity:
                  sessionContext:
                    sessionIssuer:
                      arn:
                      - anything-but:
                          prefix:
                            "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:role/kloudformation/${AWS::StackName}/
                      - exists: false
              detail-type:
              - AWS API Call via CloudTrail
              source:
              - aws.logs
            RuleName:
              "Fn::Sub": ${AWS::StackName}-LOGSCalls1
          Type: EventBridgeRule
        Schedule:
          Properties:
            Name:
              "Fn::Sub": ${AWS::StackName}-sweep
            Schedule:
              Ref: DriftSchedule
          Type: Schedule
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-Drift
      Handler: Drift
      Role:
        "Fn::GetAtt":
        - DriftFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  DriftFunctionRole:
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - dynamodb:BatchGetItem
            - dynamodb:GetItem
            - dynamodb:Query
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - Table
              - Arn
          - Action:
            - sqs:SendMessage
            Effect: Allow
            Resource:
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-VPC
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-Subnet
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-InternetGateway
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-InternetGatewayAttachment
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-RouteTable
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-Route
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-RouteTableAssociation
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EIP
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EIPAssociation
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-NATGateway
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EC2SecurityGroup
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-AuthorizeEC2SecurityGroupIngress
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-AuthorizeEC2SecurityGroupEgress
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EC2KeyPair
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EC2Instance
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-Volume
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EC2VolumeAttachment
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-Role
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-IAMPolicy
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-IAMAttachRolePolicy
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-IAMInstanceProfile
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-AddRoleToInstanceProfile
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-Machine
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-MachineSet
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-NodePool
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-SwarmStore
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-DockerSwarm
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-VPCCidrBlock
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-VPCEndpoint
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EgressOnlyInternetGateway
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-LaunchTemplate
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-PlacementGroup
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-AutoScalingGroup
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-IAMOIDCProvider
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-LogGroup
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-SQSQueue
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EventRule
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EKSControlPlane
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EKSNodeGroup
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EKSFargateProfile
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EKSAddon
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EKSAccessEntry
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EKSPodIdentityAssociation
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EKSIdentityProvider
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EKSCluster
            - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-ClusterConfig
          - Action:
            - logs:CreateLogStream
            - logs:PutLogEvents
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - Logs
              - Arn
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  EC2InstanceFunction:
    Condition: HasEc2
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages EC2Instance objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - EC2InstanceQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-EC2Instance
      Handler: EC2Instance
      Role:
        "Fn::GetAtt":
        - EC2InstanceFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  EC2InstanceFunctionRole:
    Condition: HasEc2
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - EC2InstanceQueue
              - Arn
          - Action:
            - ec2:DescribeIamInstanceProfileAssociations
            - ec2:DescribeImages
            - ec2:DescribeInstanceAttribute
            - ec2:DescribeInstanceTypeOfferings
            - ec2:DescribeInstanceTypes
            - ec2:DescribeInstances
            - ec2:DescribeSecurityGroups
            - ec2:DescribeSubnets
            - ec2:DescribeVolumes
            - kms:DescribeKey
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:RunInstances
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:capacity-reservation/*
            - arn:*:ec2:*:*:image/*
            - arn:*:ec2:*:*:key-pair/*
            - arn:*:ec2:*:*:launch-template/*
            - arn:*:ec2:*:*:network-interface/*
            - arn:*:ec2:*:*:placement-group/*
            - arn:*:ec2:*:*:security-group/*
            - arn:*:ec2:*:*:snapshot/*
            - arn:*:ec2:*:*:spot-instances-request/*
            - arn:*:ec2:*:*:subnet/*
            - arn:*:ec2:*:*:volume/*
            - arn:*:license-manager:*:*:license-configuration:*
            - arn:*:resource-groups:*:*:group/*
          - Action:
            - ec2:ModifyNetworkInterfaceAttribute
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:security-group/*
            - arn:*:ec2:*:*:subnet/*
          - Action:
            - ec2:ModifyInstanceAttribute
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:security-group/*
            - arn:*:ec2:*:*:volume/*
          - Action:
            - ec2:StartInstances
            Effect: Allow
            Resource:
            - arn:*:license-manager:*:*:license-configuration:*
            - arn:*:resource-groups:*:*:group/*
          - Action:
            - ec2:CreateTags
            - ec2:DeleteTags
            Condition:
              "ForAllValues:StringNotLike":
                "aws:TagKeys": kloudformation.dev/*
              "Null":
                "aws:TagKeys": "false"
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:volume/*
          - Action:
            - ec2:CreateTags
            - ec2:RunInstances
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:instance/*
          - Action:
            - ec2:AssociateIamInstanceProfile
            - ec2:CreateTags
            - ec2:DisassociateIamInstanceProfile
            - ec2:ModifyInstanceAttribute
            - ec2:ModifyInstanceMetadataOptions
            - ec2:ModifyNetworkInterfaceAttribute
            - ec2:ReplaceIamInstanceProfileAssociation
            - ec2:StartInstances
            - ec2:StopInstances
            - ec2:TerminateInstances
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:instance/*
          - Action:
            - ec2:CreateTags
            Condition:
              StringEquals:
                "ec2:CreateAction":
                - RunInstances
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:DeleteTags
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:instance/*
          - Action:
            - ec2:ModifyNetworkInterfaceAttribute
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:network-interface/*
          - Action:
            - ec2:ModifyVolume
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:volume/*
          - Action:
            - kms:CreateGrant
            - kms:Decrypt
            - kms:GenerateDataKeyWithoutPlaintext
            - kms:ReEncrypt*
            Condition:
              StringLike:
                "kms:ViaService": ec2.*.amazonaws.com
            Effect: Allow
            Resource:
            - arn:*:kms:*:*:key/*
          - Action:
            - iam:PassRole
            Condition:
              StringEquals:
                "iam:PassedToService":
                - ec2.amazonaws.com
            Effect: Allow
            Resource:
              Ref: PassableRoles
          - Action:
            - iam:PassRole
            Effect: Deny
            Resource:
            - arn:*:iam::*:role/kloudformation/*
            - arn:*:iam::*:policy/kloudformation/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  EC2InstanceQueue:
    Condition: HasEc2
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-EC2Instance
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  EC2KeyPairFunction:
    Condition: HasEc2
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages EC2KeyPair objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - EC2KeyPairQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-EC2KeyPair
      Handler: EC2KeyPair
      Role:
        "Fn::GetAtt":
        - EC2KeyPairFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  EC2KeyPairFunctionRole:
    Condition: HasEc2
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - EC2KeyPairQueue
              - Arn
          - Action:
            - ec2:DescribeKeyPairs
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:CreateTags
            - ec2:ImportKeyPair
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:key-pair/*
          - Action:
            - ec2:CreateTags
            - ec2:DeleteKeyPair
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:key-pair/*
          - Action:
            - ec2:DeleteTags
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:key-pair/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  EC2KeyPairQueue:
    Condition: HasEc2
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-EC2KeyPair
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  EC2SecurityGroupFunction:
    Condition: HasEc2
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages EC2SecurityGroup objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - EC2SecurityGroupQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-EC2SecurityGroup
      Handler: EC2SecurityGroup
      Role:
        "Fn::GetAtt":
        - EC2SecurityGroupFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  EC2SecurityGroupFunctionRole:
    Condition: HasEc2
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - EC2SecurityGroupQueue
              - Arn
          - Action:
            - ec2:DescribeNetworkInterfaces
            - ec2:DescribeSecurityGroupRules
            - ec2:DescribeSecurityGroups
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:CreateSecurityGroup
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:vpc/*
          - Action:
            - ec2:CreateSecurityGroup
            - ec2:CreateTags
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:security-group/*
          - Action:
            - ec2:CreateTags
            - ec2:DeleteSecurityGroup
            - ec2:RevokeSecurityGroupEgress
            - ec2:RevokeSecurityGroupIngress
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:security-group/*
          - Action:
            - ec2:DeleteTags
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:security-group/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  EC2SecurityGroupQueue:
    Condition: HasEc2
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-EC2SecurityGroup
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  EC2VolumeAttachmentFunction:
    Condition: HasEc2
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages EC2VolumeAttachment objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - EC2VolumeAttachmentQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-EC2VolumeAttachment
      Handler: EC2VolumeAttachment
      Role:
        "Fn::GetAtt":
        - EC2VolumeAttachmentFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  EC2VolumeAttachmentFunctionRole:
    Condition: HasEc2
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - EC2VolumeAttachmentQueue
              - Arn
          - Action:
            - ec2:DescribeVolumes
            - kms:DescribeKey
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:AttachVolume
            - ec2:DetachVolume
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:instance/*
            - arn:*:ec2:*:*:volume/*
          - Action:
            - kms:CreateGrant
            - kms:Decrypt
            - kms:GenerateDataKeyWithoutPlaintext
            - kms:ReEncrypt*
            Condition:
              StringLike:
                "kms:ViaService": ec2.*.amazonaws.com
            Effect: Allow
            Resource:
            - arn:*:kms:*:*:key/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  EC2VolumeAttachmentQueue:
    Condition: HasEc2
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-EC2VolumeAttachment
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  EIPAssociationFunction:
    Condition: HasEc2
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages EIPAssociation objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - EIPAssociationQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-EIPAssociation
      Handler: EIPAssociation
      Role:
        "Fn::GetAtt":
        - EIPAssociationFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  EIPAssociationFunctionRole:
    Condition: HasEc2
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - EIPAssociationQueue
              - Arn
          - Action:
            - ec2:DescribeAddresses
            - ec2:DescribeInstances
            - ec2:DescribeInternetGateways
            - ec2:DescribeNetworkInterfaces
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:AssociateAddress
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:elastic-ip/*
            - arn:*:ec2:*:*:instance/*
            - arn:*:ec2:*:*:network-interface/*
          - Action:
            - ec2:DisassociateAddress
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:elastic-ip/*
            - arn:*:ec2:*:*:network-interface/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  EIPAssociationQueue:
    Condition: HasEc2
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-EIPAssociation
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  EIPFunction:
    Condition: HasEc2
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages EIP objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - EIPQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-EIP
      Handler: EIP
      Role:
        "Fn::GetAtt":
        - EIPFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  EIPFunctionRole:
    Condition: HasEc2
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - EIPQueue
              - Arn
          - Action:
            - ec2:DescribeAddresses
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:AllocateAddress
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:ipam-pool/*
            - arn:*:ec2:*:*:ipv4pool-ec2/*
          - Action:
            - ec2:AllocateAddress
            - ec2:CreateTags
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:elastic-ip/*
          - Action:
            - ec2:CreateTags
            - ec2:ReleaseAddress
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:elastic-ip/*
          - Action:
            - ec2:DeleteTags
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:elastic-ip/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  EIPQueue:
    Condition: HasEc2
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-EIP
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  EKSAccessEntryFunction:
    Condition: HasEks
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages EKSAccessEntry objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - EKSAccessEntryQueue
              - Arn
            ScalingConfig:
              "Fn::If":
              - CapsAllKinds
              - MaximumConcurrency:
                  Ref: Concurrency
              - Ref: AWS::NoValue
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-EKSAccessEntry
      Handler: EKSAccessEntry
      Role:
        "Fn::GetAtt":
        - EKSAccessEntryFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  EKSAccessEntryFunctionRole:
    Condition: HasEks
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - EKSAccessEntryQueue
              - Arn
          - Action:
            - eks:DescribeAccessEntry
            - eks:DescribeCluster
            - eks:ListAccessEntries
            - eks:ListAssociatedAccessPolicies
            - eks:ListClusters
            - iam:GetRole
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - eks:TagResource
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:access-entry/*
            - arn:*:eks:*:*:cluster/*
          - Action:
            - eks:CreateAccessEntry
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:cluster/*
          - Action:
            - eks:AssociateAccessPolicy
            - eks:DeleteAccessEntry
            - eks:DisassociateAccessPolicy
            - eks:TagResource
            - eks:UpdateAccessEntry
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:access-entry/*
          - Action:
            - eks:UntagResource
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:access-entry/*
          - Action:
            - iam:PassRole
            Condition:
              StringEquals:
                "iam:PassedToService":
                - ec2.amazonaws.com
                - eks.amazonaws.com
                - eks-fargate-pods.amazonaws.com
                - eks-nodegroup.amazonaws.com
                - pods.eks.amazonaws.com
            Effect: Allow
            Resource:
              Ref: PassableRoles
          - Action:
            - iam:PassRole
            Effect: Deny
            Resource:
            - arn:*:iam::*:role/kloudformation/*
            - arn:*:iam::*:policy/kloudformation/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  EKSAccessEntryQueue:
    Condition: HasEks
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-EKSAccessEntry
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  EKSAddonFunction:
    Condition: HasEks
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages EKSAddon objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - EKSAddonQueue
              - Arn
            ScalingConfig:
              "Fn::If":
              - CapsAllKinds
              - MaximumConcurrency:
                  Ref: Concurrency
              - Ref: AWS::NoValue
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-EKSAddon
      Handler: EKSAddon
      Role:
        "Fn::GetAtt":
        - EKSAddonFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  EKSAddonFunctionRole:
    Condition: HasEks
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - EKSAddonQueue
              - Arn
          - Action:
            - eks:DescribeAddon
            - eks:DescribeAddonVersions
            - eks:DescribeCluster
            - eks:DescribePodIdentityAssociation
            - eks:DescribeUpdate
            - eks:ListAddons
            - eks:ListClusters
            - iam:GetRole
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - eks:CreateAddon
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:podidentityassociation/*
          - Action:
            - eks:TagResource
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:addon/*
            - arn:*:eks:*:*:cluster/*
            - arn:*:eks:*:*:podidentityassociation/*
          - Action:
            - eks:CreateAddon
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:cluster/*
          - Action:
            - eks:DeleteAddon
            - eks:TagResource
            - eks:UpdateAddon
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:addon/*
          - Action:
            - eks:UntagResource
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:addon/*
          - Action:
            - eks:CreatePodIdentityAssociation
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:cluster/*
          - Action:
            - eks:DeleteAddon
            - eks:DeletePodIdentityAssociation
            - eks:UpdateAddon
            - eks:UpdatePodIdentityAssociation
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:podidentityassociation/*
          - Action:
            - iam:PassRole
            Condition:
              StringEquals:
                "iam:PassedToService":
                - ec2.amazonaws.com
                - eks.amazonaws.com
                - eks-fargate-pods.amazonaws.com
                - eks-nodegroup.amazonaws.com
                - pods.eks.amazonaws.com
            Effect: Allow
            Resource:
              Ref: PassableRoles
          - Action:
            - iam:PassRole
            Effect: Deny
            Resource:
            - arn:*:iam::*:role/kloudformation/*
            - arn:*:iam::*:policy/kloudformation/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  EKSAddonQueue:
    Condition: HasEks
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-EKSAddon
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  EKSClusterFunction:
    Condition: HasEks
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages EKSCluster objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - EKSClusterQueue
              - Arn
            ScalingConfig:
              "Fn::If":
              - CapsAllKinds
              - MaximumConcurrency:
                  Ref: Concurrency
              - Ref: AWS::NoValue
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-EKSCluster
      Handler: EKSCluster
      Role:
        "Fn::GetAtt":
        - EKSClusterFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  EKSClusterFunctionRole:
    Condition: HasEks
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - EKSClusterQueue
              - Arn
          - Action:
            - autoscaling:DescribeAutoScalingGroups
            - ec2:DescribeAvailabilityZones
            - ec2:DescribeImages
            - ec2:DescribeInstanceTypeOfferings
            - ec2:DescribeInstanceTypes
            - ec2:DescribeLaunchTemplateVersions
            - ec2:DescribeRouteTables
            - ec2:DescribeSubnets
            - ec2:DescribeVpcs
            - eks:DescribeAddonConfiguration
            - eks:DescribeAddonVersions
            - eks:DescribeCluster
            - eks:DescribeClusterVersions
            - eks:DescribeNodegroup
            - eks:ListInsights
            - iam:GetInstanceProfile
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ssm:GetParameter
            Effect: Allow
            Resource:
            - arn:*:ssm:*:*:parameter/aws/service/*
            - "Fn::Sub": arn:*:ssm:*:*:parameter/kloudformation/${AWS::StackName}/swarms/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  EKSClusterQueue:
    Condition: HasEks
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-EKSCluster
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  EKSControlPlaneFunction:
    Condition: HasEks
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages EKSControlPlane objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - EKSControlPlaneQueue
              - Arn
            ScalingConfig:
              "Fn::If":
              - CapsAllKinds
              - MaximumConcurrency:
                  Ref: Concurrency
              - Ref: AWS::NoValue
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-EKSControlPlane
      Handler: EKSControlPlane
      Role:
        "Fn::GetAtt":
        - EKSControlPlaneFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  EKSControlPlaneFunctionRole:
    Condition: HasEks
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - EKSControlPlaneQueue
              - Arn
          - Action:
            - ec2:DescribeNetworkInterfaces
            - ec2:DescribeSubnets
            - ec2:DescribeVpcs
            - eks:DescribeAddonVersions
            - eks:DescribeCluster
            - eks:DescribeClusterVersions
            - eks:DescribeUpdate
            - eks:ListAddons
            - eks:ListClusters
            - eks:ListFargateProfiles
            - eks:ListInsights
            - eks:ListNodegroups
            - elasticloadbalancing:DescribeLoadBalancers
            - elasticloadbalancing:DescribeTags
            - iam:GetRole
            - iam:ListAttachedRolePolicies
            - kms:DescribeKey
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - eks:CreateCluster
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - eks:TagResource
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:cluster/*
          - Action:
            - eks:AssociateEncryptionConfig
            - eks:DeleteCluster
            - eks:TagResource
            - eks:UpdateClusterConfig
            - eks:UpdateClusterVersion
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:cluster/*
          - Action:
            - iam:CreateServiceLinkedRole
            Condition:
              StringEquals:
                "iam:AWSServiceName":
                - autoscaling.amazonaws.com
                - eks.amazonaws.com
                - eks-fargate.amazonaws.com
                - eks-nodegroup.amazonaws.com
            Effect: Allow
            Resource:
            - arn:*:iam::*:role/aws-service-role/*
          - Action:
            - eks:UntagResource
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:cluster/*
          - Action:
            - kms:CreateGrant
            Condition:
              StringLike:
                "kms:ViaService": eks.*.amazonaws.com
            Effect: Allow
            Resource:
            - arn:*:kms:*:*:key/*
          - Action:
            - iam:PassRole
            Condition:
              StringEquals:
                "iam:PassedToService":
                - ec2.amazonaws.com
                - eks.amazonaws.com
                - eks-fargate-pods.amazonaws.com
                - eks-nodegroup.amazonaws.com
                - pods.eks.amazonaws.com
            Effect: Allow
            Resource:
              Ref: PassableRoles
          - Action:
            - iam:CreateServiceLinkedRole
            - iam:PassRole
            Effect: Deny
            Resource:
            - arn:*:iam::*:role/kloudformation/*
            - arn:*:iam::*:policy/kloudformation/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  EKSControlPlaneQueue:
    Condition: HasEks
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-EKSControlPlane
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  EKSFargateProfileFunction:
    Condition: HasEks
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages EKSFargateProfile objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - EKSFargateProfileQueue
              - Arn
            ScalingConfig:
              "Fn::If":
              - CapsAllKinds
              - MaximumConcurrency:
                  Ref: Concurrency
              - Ref: AWS::NoValue
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-EKSFargateProfile
      Handler: EKSFargateProfile
      Role:
        "Fn::GetAtt":
        - EKSFargateProfileFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  EKSFargateProfileFunctionRole:
    Condition: HasEks
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - EKSFargateProfileQueue
              - Arn
          - Action:
            - ec2:DescribeSubnets
            - ec2:DescribeVpcs
            - eks:DescribeFargateProfile
            - eks:ListClusters
            - eks:ListFargateProfiles
            - iam:GetRole
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - eks:CreateFargateProfile
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:cluster/*
          - Action:
            - eks:TagResource
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:cluster/*
            - arn:*:eks:*:*:fargateprofile/*
          - Action:
            - eks:DeleteFargateProfile
            - eks:TagResource
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:fargateprofile/*
          - Action:
            - iam:CreateServiceLinkedRole
            Condition:
              StringEquals:
                "iam:AWSServiceName":
                - autoscaling.amazonaws.com
                - eks.amazonaws.com
                - eks-fargate.amazonaws.com
                - eks-nodegroup.amazonaws.com
            Effect: Allow
            Resource:
            - arn:*:iam::*:role/aws-service-role/*
          - Action:
            - eks:UntagResource
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:fargateprofile/*
          - Action:
            - iam:PassRole
            Condition:
              StringEquals:
                "iam:PassedToService":
                - ec2.amazonaws.com
                - eks.amazonaws.com
                - eks-fargate-pods.amazonaws.com
                - eks-nodegroup.amazonaws.com
                - pods.eks.amazonaws.com
            Effect: Allow
            Resource:
              Ref: PassableRoles
          - Action:
            - iam:CreateServiceLinkedRole
            - iam:PassRole
            Effect: Deny
            Resource:
            - arn:*:iam::*:role/kloudformation/*
            - arn:*:iam::*:policy/kloudformation/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  EKSFargateProfileQueue:
    Condition: HasEks
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-EKSFargateProfile
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  EKSIdentityProviderFunction:
    Condition: HasEks
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages EKSIdentityProvider objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - EKSIdentityProviderQueue
              - Arn
            ScalingConfig:
              "Fn::If":
              - CapsAllKinds
              - MaximumConcurrency:
                  Ref: Concurrency
              - Ref: AWS::NoValue
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-EKSIdentityProvider
      Handler: EKSIdentityProvider
      Role:
        "Fn::GetAtt":
        - EKSIdentityProviderFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  EKSIdentityProviderFunctionRole:
    Condition: HasEks
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - EKSIdentityProviderQueue
              - Arn
          - Action:
            - eks:DescribeIdentityProviderConfig
            - eks:ListClusters
            - eks:ListIdentityProviderConfigs
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - eks:AssociateIdentityProviderConfig
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:cluster/*
          - Action:
            - eks:TagResource
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:cluster/*
            - arn:*:eks:*:*:identityproviderconfig/*
          - Action:
            - eks:DisassociateIdentityProviderConfig
            - eks:TagResource
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:identityproviderconfig/*
          - Action:
            - eks:UntagResource
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:identityproviderconfig/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  EKSIdentityProviderQueue:
    Condition: HasEks
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-EKSIdentityProvider
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  EKSNodeGroupFunction:
    Condition: HasEks
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages EKSNodeGroup objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - EKSNodeGroupQueue
              - Arn
            ScalingConfig:
              "Fn::If":
              - CapsAllKinds
              - MaximumConcurrency:
                  Ref: Concurrency
              - Ref: AWS::NoValue
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-EKSNodeGroup
      Handler: EKSNodeGroup
      Role:
        "Fn::GetAtt":
        - EKSNodeGroupFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  EKSNodeGroupFunctionRole:
    Condition: HasEks
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - EKSNodeGroupQueue
              - Arn
          - Action:
            - autoscaling:DescribeAutoScalingGroups
            - ec2:DescribeKeyPairs
            - ec2:DescribeLaunchTemplateVersions
            - ec2:DescribeLaunchTemplates
            - ec2:DescribeRouteTables
            - ec2:DescribeSecurityGroups
            - ec2:DescribeSubnets
            - ec2:DescribeVpcs
            - eks:DescribeAccessEntry
            - eks:DescribeCluster
            - eks:DescribeClusterVersions
            - eks:DescribeNodegroup
            - eks:DescribeUpdate
            - eks:ListAssociatedAccessPolicies
            - eks:ListClusters
            - eks:ListNodegroups
            - iam:GetRole
            - iam:ListAttachedRolePolicies
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:RunInstances
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:capacity-reservation/*
            - arn:*:ec2:*:*:image/*
            - arn:*:ec2:*:*:instance/*
            - arn:*:ec2:*:*:key-pair/*
            - arn:*:ec2:*:*:launch-template/*
            - arn:*:ec2:*:*:network-interface/*
            - arn:*:ec2:*:*:placement-group/*
            - arn:*:ec2:*:*:security-group/*
            - arn:*:ec2:*:*:snapshot/*
            - arn:*:ec2:*:*:spot-instances-request/*
            - arn:*:ec2:*:*:subnet/*
            - arn:*:ec2:*:*:volume/*
            - arn:*:license-manager:*:*:license-configuration:*
            - arn:*:resource-groups:*:*:group/*
          - Action:
            - eks:TagResource
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:access-entry/*
            - arn:*:eks:*:*:cluster/*
            - arn:*:eks:*:*:nodegroup/*
          - Action:
            - eks:CreateNodegroup
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:cluster/*
          - Action:
            - eks:DeleteNodegroup
            - eks:TagResource
            - eks:UpdateNodegroupConfig
            - eks:UpdateNodegroupVersion
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:nodegroup/*
          - Action:
            - ec2:CreateTags
            Condition:
              StringEquals:
                "ec2:CreateAction":
                - RunInstances
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - iam:CreateServiceLinkedRole
            Condition:
              StringEquals:
                "iam:AWSServiceName":
                - autoscaling.amazonaws.com
                - eks.amazonaws.com
                - eks-fargate.amazonaws.com
                - eks-nodegroup.amazonaws.com
            Effect: Allow
            Resource:
            - arn:*:iam::*:role/aws-service-role/*
          - Action:
            - eks:AssociateAccessPolicy
            - eks:DeleteAccessEntry
            - eks:DisassociateAccessPolicy
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringLike:
                "eks:principalArn":
                  "Fn::Sub": "*:role/kloudformation/${AWS::StackName}/*"
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:access-entry/*
          - Action:
            - eks:CreateAccessEntry
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringLike:
                "eks:principalArn":
                  "Fn::Sub": "*:role/kloudformation/${AWS::StackName}/*"
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:cluster/*
          - Action:
            - autoscaling:CreateOrUpdateTags
            - autoscaling:DeleteTags
            - autoscaling:ResumeProcesses
            - autoscaling:SuspendProcesses
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:autoscaling:*:*:autoScalingGroup:*
          - Action:
            - eks:UntagResource
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:nodegroup/*
          - Action:
            - iam:PassRole
            Condition:
              StringEquals:
                "iam:PassedToService":
                - ec2.amazonaws.com
                - eks.amazonaws.com
                - eks-fargate-pods.amazonaws.com
                - eks-nodegroup.amazonaws.com
                - pods.eks.amazonaws.com
            Effect: Allow
            Resource:
              Ref: PassableRoles
          - Action:
            - iam:CreateServiceLinkedRole
            - iam:PassRole
            Effect: Deny
            Resource:
            - arn:*:iam::*:role/kloudformation/*
            - arn:*:iam::*:policy/kloudformation/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  EKSNodeGroupQueue:
    Condition: HasEks
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-EKSNodeGroup
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  EKSPodIdentityAssociationFunction:
    Condition: HasEks
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages EKSPodIdentityAssociation objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - EKSPodIdentityAssociationQueue
              - Arn
            ScalingConfig:
              "Fn::If":
              - CapsAllKinds
              - MaximumConcurrency:
                  Ref: Concurrency
              - Ref: AWS::NoValue
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-EKSPodIdentityAssociation
      Handler: EKSPodIdentityAssociation
      Role:
        "Fn::GetAtt":
        - EKSPodIdentityAssociationFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  EKSPodIdentityAssociationFunctionRole:
    Condition: HasEks
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - EKSPodIdentityAssociationQueue
              - Arn
          - Action:
            - eks:DescribePodIdentityAssociation
            - eks:ListClusters
            - eks:ListPodIdentityAssociations
            - iam:GetRole
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - eks:CreatePodIdentityAssociation
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:cluster/*
          - Action:
            - eks:TagResource
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:cluster/*
            - arn:*:eks:*:*:podidentityassociation/*
          - Action:
            - eks:DeletePodIdentityAssociation
            - eks:TagResource
            - eks:UpdatePodIdentityAssociation
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:podidentityassociation/*
          - Action:
            - eks:UntagResource
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:eks:*:*:podidentityassociation/*
          - Action:
            - iam:PassRole
            Condition:
              StringEquals:
                "iam:PassedToService":
                - ec2.amazonaws.com
                - eks.amazonaws.com
                - eks-fargate-pods.amazonaws.com
                - eks-nodegroup.amazonaws.com
                - pods.eks.amazonaws.com
            Effect: Allow
            Resource:
              Ref: PassableRoles
          - Action:
            - iam:PassRole
            Effect: Deny
            Resource:
            - arn:*:iam::*:role/kloudformation/*
            - arn:*:iam::*:policy/kloudformation/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  EKSPodIdentityAssociationQueue:
    Condition: HasEks
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-EKSPodIdentityAssociation
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  EgressOnlyInternetGatewayFunction:
    Condition: HasEc2
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages EgressOnlyInternetGateway objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - EgressOnlyInternetGatewayQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-EgressOnlyInternetGateway
      Handler: EgressOnlyInternetGateway
      Role:
        "Fn::GetAtt":
        - EgressOnlyInternetGatewayFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  EgressOnlyInternetGatewayFunctionRole:
    Condition: HasEc2
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - EgressOnlyInternetGatewayQueue
              - Arn
          - Action:
            - ec2:DescribeEgressOnlyInternetGateways
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:CreateEgressOnlyInternetGateway
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:vpc/*
          - Action:
            - ec2:CreateEgressOnlyInternetGateway
            - ec2:CreateTags
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:egress-only-internet-gateway/*
          - Action:
            - ec2:CreateTags
            - ec2:DeleteEgressOnlyInternetGateway
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:egress-only-internet-gateway/*
          - Action:
            - ec2:DeleteTags
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:egress-only-internet-gateway/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  EgressOnlyInternetGatewayQueue:
    Condition: HasEc2
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-EgressOnlyInternetGateway
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  EventRuleFunction:
    Condition: HasEks
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages EventRule objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - EventRuleQueue
              - Arn
            ScalingConfig:
              "Fn::If":
              - CapsAllKinds
              - MaximumConcurrency:
                  Ref: Concurrency
              - Ref: AWS::NoValue
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-EventRule
      Handler: EventRule
      Role:
        "Fn::GetAtt":
        - EventRuleFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  EventRuleFunctionRole:
    Condition: HasEks
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - EventRuleQueue
              - Arn
          - Action:
            - events:DescribeRule
            - events:ListRules
            - events:ListTagsForResource
            - events:ListTargetsByRule
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - events:PutRule
            - events:TagResource
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:events:*:*:rule/*
          - Action:
            - events:DeleteRule
            - events:PutRule
            - events:PutTargets
            - events:RemoveTargets
            - events:TagResource
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:events:*:*:rule/*
          - Action:
            - events:UntagResource
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:events:*:*:rule/*
          - Action:
            - events:DeleteRule
            - events:PutRule
            - events:PutTargets
            - events:RemoveTargets
            - events:TagResource
            - events:UntagResource
            Effect: Deny
            Resource:
            - "Fn::Sub": arn:*:events:*:${AWS::AccountId}:rule/${AWS::StackName}-*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  EventRuleQueue:
    Condition: HasEks
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-EventRule
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  FailuresAlarm:
    Properties:
      AlarmActions:
        "Fn::If":
        - HasAlarmTopic
        - - Ref: AlarmTopicArn
        - []
      AlarmDescription: "Messages keep failing: see the functions' log"
      AlarmName:
        "Fn::Sub": ${AWS::StackName}-failures
      ComparisonOperator: GreaterThanThreshold
      Dimensions:
      - Name: Stack
        Value:
          "Fn::Sub": ${AWS::StackName}
      EvaluationPeriods: 3
      MetricName: Failures
      Namespace: Kloudformation
      OKActions:
        "Fn::If":
        - HasAlarmTopic
        - - Ref: AlarmTopicArn
        - []
      Period: 300
      Statistic: Sum
      Threshold: 0
      TreatMissingData: notBreaching
    Type: AWS::CloudWatch::Alarm
  ForwarderPodIdentity:
    Condition: UsesPodIdentity
    Metadata:
      cfn-lint:
        config:
          ignore_checks:
          - W1030
    Properties:
      ClusterName:
        Ref: ForwarderEksCluster
      Namespace: kloudformation-system
      RoleArn:
        "Fn::GetAtt":
        - ForwarderRole
        - Arn
      ServiceAccount: kloudformation
    Type: AWS::EKS::PodIdentityAssociation
  ForwarderPolicy:
    Properties:
      Description: The queues, for Kloudformation's forwarder
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      PolicyDocument:
        Statement:
        - Action:
          - sqs:GetQueueUrl
          - sqs:SendMessage
          Effect: Allow
          Resource:
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-VPC
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-Subnet
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-InternetGateway
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-InternetGatewayAttachment
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-RouteTable
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-Route
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-RouteTableAssociation
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EIP
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EIPAssociation
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-NATGateway
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EC2SecurityGroup
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-AuthorizeEC2SecurityGroupIngress
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-AuthorizeEC2SecurityGroupEgress
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EC2KeyPair
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EC2Instance
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-Volume
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EC2VolumeAttachment
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-Role
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-IAMPolicy
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-IAMAttachRolePolicy
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-IAMInstanceProfile
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-AddRoleToInstanceProfile
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-Machine
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-MachineSet
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-NodePool
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-SwarmStore
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-DockerSwarm
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-VPCCidrBlock
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-VPCEndpoint
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EgressOnlyInternetGateway
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-LaunchTemplate
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-PlacementGroup
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-AutoScalingGroup
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-IAMOIDCProvider
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-LogGroup
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-SQSQueue
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EventRule
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EKSControlPlane
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EKSNodeGroup
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EKSFargateProfile
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EKSAddon
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EKSAccessEntry
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EKSPodIdentityAssociation
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EKSIdentityProvider
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EKSCluster
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-ClusterConfig
        - Action:
          - sqs:ChangeMessageVisibility
          - sqs:DeleteMessage
          - sqs:GetQueueAttributes
          - sqs:ReceiveMessage
          - sqs:GetQueueUrl
          - sqs:ListQueueTags
          Effect: Allow
          Resource:
            "Fn::GetAtt":
            - StatusQueue
            - Arn
        - Action:
          - kms:GenerateDataKey
          Condition:
            "Null":
              "kms:EncryptionContext:namespace": "false"
            StringEquals:
              "kms:EncryptionContext:stack":
                "Fn::Sub": ${AWS::StackName}
          Effect: Allow
          Resource:
            "Fn::GetAtt":
            - Key
            - Arn
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  ForwarderRole:
    Condition: HasForwarderRole
    Properties:
      AssumeRolePolicyDocument:
        "Fn::If":
        - UsesIrsa
        - "Fn::Sub": "{\"Statement\":[{\"Action\":\"sts:AssumeRoleWithWebIdentity\",\"Condition\":{\"StringEquals\":{\"${ForwarderOidcIssuer}:aud\":\"sts.amazonaws.com\",\"${ForwarderOidcIssuer}:sub\":\"system:serviceaccount:kloudformation-system:kloudformation\"}},\"Effect\":\"Allow\",\"Principal\":{\"Federated\":\"arn:${AWS::Partition}:iam::${AWS::AccountId}:oidc-provider/${ForwarderOidcIssuer}\"}}],\"Version\":\"2012-10-17\"}"
        - Statement:
          - Action:
            - sts:AssumeRole
            - sts:TagSession
            Condition:
              StringEquals:
                "aws:RequestTag/eks-cluster-arn":
                  "Fn::Sub": arn:${AWS::Partition}:eks:${AWS::Region}:${AWS::AccountId}:cluster/${ForwarderEksCluster}
                "aws:RequestTag/kubernetes-namespace": kloudformation-system
                "aws:RequestTag/kubernetes-service-account": kloudformation
            Effect: Allow
            Principal:
              Service: pods.eks.amazonaws.com
          Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: ForwarderPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
    Type: AWS::IAM::Role
  ForwarderUser:
    Condition: UsesKeys
    Properties:
      ManagedPolicyArns:
      - Ref: ForwarderPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
    Type: AWS::IAM::User
  FunctionPolicy:
    Properties:
      Description: The table, queues and logs, for Kloudformation's functions
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      PolicyDocument:
        Statement:
        - Action:
          - dynamodb:BatchGetItem
          - dynamodb:GetItem
          - dynamodb:Query
          Effect: Allow
          Resource:
            "Fn::GetAtt":
            - Table
            - Arn
        - Action:
          - dynamodb:ConditionCheckItem
          - dynamodb:DeleteItem
          - dynamodb:PutItem
          Condition:
            "ForAllValues:StringNotEquals":
              "dynamodb:LeadingKeys": settings
          Effect: Allow
          Resource:
            "Fn::GetAtt":
            - Table
            - Arn
        - Action:
          - sqs:SendMessage
          Effect: Allow
          Resource:
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-VPC
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-Subnet
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-InternetGateway
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-InternetGatewayAttachment
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-RouteTable
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-Route
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-RouteTableAssociation
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EIP
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EIPAssociation
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-NATGateway
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EC2SecurityGroup
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-AuthorizeEC2SecurityGroupIngress
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-AuthorizeEC2SecurityGroupEgress
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EC2KeyPair
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EC2Instance
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-Volume
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EC2VolumeAttachment
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-Role
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-IAMPolicy
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-IAMAttachRolePolicy
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-IAMInstanceProfile
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-AddRoleToInstanceProfile
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-Machine
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-MachineSet
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-NodePool
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-SwarmStore
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-DockerSwarm
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-VPCCidrBlock
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-VPCEndpoint
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EgressOnlyInternetGateway
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-LaunchTemplate
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-PlacementGroup
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-AutoScalingGroup
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-IAMOIDCProvider
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-LogGroup
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-SQSQueue
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EventRule
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EKSControlPlane
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EKSNodeGroup
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EKSFargateProfile
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EKSAddon
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EKSAccessEntry
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EKSPodIdentityAssociation
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EKSIdentityProvider
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-EKSCluster
          - "Fn::Sub": arn:*:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-ClusterConfig
          - "Fn::GetAtt":
            - StatusQueue
            - Arn
          - "Fn::GetAtt":
            - DeadLetterQueue
            - Arn
        - Action:
          - kms:Decrypt
          Condition:
            "Null":
              "kms:EncryptionContext:namespace": "false"
            StringEquals:
              "kms:EncryptionContext:stack":
                "Fn::Sub": ${AWS::StackName}
          Effect: Allow
          Resource:
            "Fn::GetAtt":
            - Key
            - Arn
        - Action:
          - sts:AssumeRole
          Effect: Allow
          Resource:
            "Fn::If":
            - HasOtherMemberRoles
            - "Fn::Split":
              - ","
              - "Fn::Sub": arn:*:iam::*:role/kloudformation/${AWS::StackName}/${AWS::StackName}-member,${OtherMemberRoles}
            - - "Fn::Sub": arn:*:iam::*:role/kloudformation/${AWS::StackName}/${AWS::StackName}-member
        - Action:
          - logs:CreateLogStream
          - logs:PutLogEvents
          Effect: Allow
          Resource:
            "Fn::GetAtt":
            - Logs
            - Arn
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  IAMAttachRolePolicyFunction:
    Condition: HasIam
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages IAMAttachRolePolicy objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - IAMAttachRolePolicyQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-IAMAttachRolePolicy
      Handler: IAMAttachRolePolicy
      Role:
        "Fn::GetAtt":
        - IAMAttachRolePolicyFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  IAMAttachRolePolicyFunctionRole:
    Condition: HasIam
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - IAMAttachRolePolicyQueue
              - Arn
          - Action:
            - iam:GetAccountAuthorizationDetails
            - iam:ListAttachedRolePolicies
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - iam:AttachRolePolicy
            - iam:DetachRolePolicy
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:iam::*:role/*
          - Action:
            - iam:AttachRolePolicy
            - iam:DetachRolePolicy
            Effect: Deny
            Resource:
            - arn:*:iam::*:role/kloudformation/*
            - arn:*:iam::*:policy/kloudformation/*
          - "Fn::If":
            - RolesAreBounded
            - Action:
              - iam:AttachRolePolicy
              Condition:
                ArnNotLike:
                  "iam:PermissionsBoundary":
                    "Fn::If":
                    - HasOtherBoundaries
                    - "Fn::Split":
                      - ","
                      - "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:policy/kloudformation/${AWS::StackName}/${AWS::StackName}-boundary,${OtherBoundaries}
                    - - "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:policy/kloudformation/${AWS::StackName}/${AWS::StackName}-boundary
              Effect: Deny
              Resource: "*"
            - Ref: AWS::NoValue
          - Action:
            - iam:AttachRolePolicy
            Condition:
              ArnLike:
                "iam:PolicyARN": arn:*:iam::*:policy/kloudformation/*
            Effect: Deny
            Resource: "*"
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  IAMAttachRolePolicyQueue:
    Condition: HasIam
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-IAMAttachRolePolicy
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  IAMInstanceProfileFunction:
    Condition: HasIam
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages IAMInstanceProfile objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - IAMInstanceProfileQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-IAMInstanceProfile
      Handler: IAMInstanceProfile
      Role:
        "Fn::GetAtt":
        - IAMInstanceProfileFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  IAMInstanceProfileFunctionRole:
    Condition: HasIam
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - IAMInstanceProfileQueue
              - Arn
          - Action:
            - iam:GetInstanceProfile
            - iam:ListInstanceProfiles
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - iam:CreateInstanceProfile
            - iam:TagInstanceProfile
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:iam::*:instance-profile/*
          - Action:
            - iam:DeleteInstanceProfile
            - iam:TagInstanceProfile
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:iam::*:instance-profile/*
          - Action:
            - iam:UntagInstanceProfile
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:iam::*:instance-profile/*
          - Action:
            - iam:CreateInstanceProfile
            - iam:DeleteInstanceProfile
            - iam:TagInstanceProfile
            - iam:UntagInstanceProfile
            Effect: Deny
            Resource:
            - arn:*:iam::*:role/kloudformation/*
            - arn:*:iam::*:policy/kloudformation/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  IAMInstanceProfileQueue:
    Condition: HasIam
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-IAMInstanceProfile
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  IAMOIDCProviderFunction:
    Condition: HasEks
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages IAMOIDCProvider objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - IAMOIDCProviderQueue
              - Arn
            ScalingConfig:
              "Fn::If":
              - CapsAllKinds
              - MaximumConcurrency:
                  Ref: Concurrency
              - Ref: AWS::NoValue
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-IAMOIDCProvider
      Handler: IAMOIDCProvider
      Role:
        "Fn::GetAtt":
        - IAMOIDCProviderFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  IAMOIDCProviderFunctionRole:
    Condition: HasEks
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - IAMOIDCProviderQueue
              - Arn
          - Action:
            - iam:GetOpenIDConnectProvider
            - iam:ListOpenIDConnectProviders
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - iam:CreateOpenIDConnectProvider
            - iam:TagOpenIDConnectProvider
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:iam::*:oidc-provider/*
          - Action:
            - iam:AddClientIDToOpenIDConnectProvider
            - iam:DeleteOpenIDConnectProvider
            - iam:RemoveClientIDFromOpenIDConnectProvider
            - iam:TagOpenIDConnectProvider
            - iam:UpdateOpenIDConnectProviderThumbprint
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:iam::*:oidc-provider/*
          - Action:
            - iam:UntagOpenIDConnectProvider
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:iam::*:oidc-provider/*
          - Action:
            - iam:AddClientIDToOpenIDConnectProvider
            - iam:CreateOpenIDConnectProvider
            - iam:DeleteOpenIDConnectProvider
            - iam:RemoveClientIDFromOpenIDConnectProvider
            - iam:TagOpenIDConnectProvider
            - iam:UntagOpenIDConnectProvider
            - iam:UpdateOpenIDConnectProviderThumbprint
            Effect: Deny
            Resource:
            - arn:*:iam::*:role/kloudformation/*
            - arn:*:iam::*:policy/kloudformation/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  IAMOIDCProviderQueue:
    Condition: HasEks
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-IAMOIDCProvider
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  IAMPolicyFunction:
    Condition: HasIam
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages IAMPolicy objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - IAMPolicyQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-IAMPolicy
      Handler: IAMPolicy
      Role:
        "Fn::GetAtt":
        - IAMPolicyFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  IAMPolicyFunctionRole:
    Condition: HasIam
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - IAMPolicyQueue
              - Arn
          - Action:
            - iam:GetAccountAuthorizationDetails
            - iam:GetPolicy
            - iam:GetPolicyVersion
            - iam:ListEntitiesForPolicy
            - iam:ListPolicies
            - iam:ListPolicyVersions
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - iam:CreatePolicy
            - iam:TagPolicy
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:iam::*:policy/*
          - Action:
            - iam:CreatePolicyVersion
            - iam:DeletePolicy
            - iam:DeletePolicyVersion
            - iam:TagPolicy
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:iam::*:policy/*
          - Action:
            - iam:UntagPolicy
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:iam::*:policy/*
          - Action:
            - iam:CreatePolicy
            - iam:CreatePolicyVersion
            - iam:DeletePolicy
            - iam:DeletePolicyVersion
            - iam:TagPolicy
            - iam:UntagPolicy
            Effect: Deny
            Resource:
            - arn:*:iam::*:role/kloudformation/*
            - arn:*:iam::*:policy/kloudformation/*
          - "Fn::If":
            - HasOtherBoundaries
            - Action:
              - iam:CreatePolicy
              - iam:CreatePolicyVersion
              Effect: Deny
              Resource:
                "Fn::Split":
                - ","
                - Ref: OtherBoundaries
            - Ref: AWS::NoValue
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  IAMPolicyQueue:
    Condition: HasIam
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-IAMPolicy
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  InternetGatewayAttachmentFunction:
    Condition: HasEc2
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages InternetGatewayAttachment objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - InternetGatewayAttachmentQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-InternetGatewayAttachment
      Handler: InternetGatewayAttachment
      Role:
        "Fn::GetAtt":
        - InternetGatewayAttachmentFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  InternetGatewayAttachmentFunctionRole:
    Condition: HasEc2
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - InternetGatewayAttachmentQueue
              - Arn
          - Action:
            - ec2:DescribeInternetGateways
            - ec2:DescribeNetworkInterfaces
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:AttachInternetGateway
            - ec2:DetachInternetGateway
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:internet-gateway/*
            - arn:*:ec2:*:*:vpc/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  InternetGatewayAttachmentQueue:
    Condition: HasEc2
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-InternetGatewayAttachment
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  InternetGatewayFunction:
    Condition: HasEc2
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages InternetGateway objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - InternetGatewayQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-InternetGateway
      Handler: InternetGateway
      Role:
        "Fn::GetAtt":
        - InternetGatewayFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  InternetGatewayFunctionRole:
    Condition: HasEc2
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - InternetGatewayQueue
              - Arn
          - Action:
            - ec2:DescribeInternetGateways
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:CreateInternetGateway
            - ec2:CreateTags
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:internet-gateway/*
          - Action:
            - ec2:CreateTags
            - ec2:DeleteInternetGateway
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:internet-gateway/*
          - Action:
            - ec2:DeleteTags
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:internet-gateway/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  InternetGatewayQueue:
    Condition: HasEc2
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-InternetGateway
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  Key:
    DeletionPolicy: RetainExceptOnCreate
    Properties:
      Description:
        "Fn::Sub": Seals the secrets of the Kloudformation stack ${AWS::StackName}
      EnableKeyRotation: true
      KeyPolicy:
        Statement:
        - Action: kms:*
          Effect: Allow
          Principal:
            AWS:
              "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:root
          Resource: "*"
        - Action:
          - kms:CreateGrant
          - kms:GenerateDataKeyWithoutPlaintext
          - kms:ReEncrypt*
          Effect: Deny
          Principal: "*"
          Resource: "*"
        Version: "2012-10-17"
    Type: AWS::KMS::Key
    UpdateReplacePolicy: Retain
  KeyAlias:
    DeletionPolicy: RetainExceptOnCreate
    Properties:
      AliasName:
        "Fn::Sub": alias/${AWS::StackName}
      TargetKeyId:
        Ref: Key
    Type: AWS::KMS::Alias
    UpdateReplacePolicy: Retain
  LaunchTemplateFunction:
    Condition: HasEks
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages LaunchTemplate objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - LaunchTemplateQueue
              - Arn
            ScalingConfig:
              "Fn::If":
              - CapsAllKinds
              - MaximumConcurrency:
                  Ref: Concurrency
              - Ref: AWS::NoValue
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-LaunchTemplate
      Handler: LaunchTemplate
      Role:
        "Fn::GetAtt":
        - LaunchTemplateFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  LaunchTemplateFunctionRole:
    Condition: HasEks
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - LaunchTemplateQueue
              - Arn
          - Action:
            - ec2:DescribeLaunchTemplateVersions
            - ec2:DescribeLaunchTemplates
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:CreateLaunchTemplate
            - ec2:CreateTags
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:launch-template/*
          - Action:
            - ec2:CreateLaunchTemplateVersion
            - ec2:CreateTags
            - ec2:DeleteLaunchTemplate
            - ec2:ModifyLaunchTemplate
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:launch-template/*
          - Action:
            - ec2:DeleteTags
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:launch-template/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  LaunchTemplateQueue:
    Condition: HasEks
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-LaunchTemplate
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  LogGroupFunction:
    Condition: HasEks
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages LogGroup objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - LogGroupQueue
              - Arn
            ScalingConfig:
              "Fn::If":
              - CapsAllKinds
              - MaximumConcurrency:
                  Ref: Concurrency
              - Ref: AWS::NoValue
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-LogGroup
      Handler: LogGroup
      Role:
        "Fn::GetAtt":
        - LogGroupFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  LogGroupFunctionRole:
    Condition: HasEks
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - LogGroupQueue
              - Arn
          - Action:
            - kms:DescribeKey
            - logs:DescribeLogGroups
            - logs:ListTagsForResource
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - logs:CreateLogGroup
            - logs:TagResource
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:logs:*:*:log-group:*
          - Action:
            - logs:AssociateKmsKey
            - logs:DeleteLogGroup
            - logs:DeleteRetentionPolicy
            - logs:DisassociateKmsKey
            - logs:PutRetentionPolicy
            - logs:TagResource
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:logs:*:*:log-group:*
          - Action:
            - logs:UntagResource
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:logs:*:*:log-group:*
          - Action:
            - logs:AssociateKmsKey
            - logs:CreateLogGroup
            - logs:DeleteLogGroup
            - logs:DeleteRetentionPolicy
            - logs:DisassociateKmsKey
            - logs:PutRetentionPolicy
            - logs:TagResource
            - logs:UntagResource
            Effect: Deny
            Resource:
            - "Fn::Sub": arn:*:logs:*:${AWS::AccountId}:log-group:/aws/lambda/${AWS::StackName}
            - "Fn::Sub": arn:*:logs:*:${AWS::AccountId}:log-group:/aws/lambda/${AWS::StackName}:*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  LogGroupQueue:
    Condition: HasEks
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-LogGroup
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  Logs:
    Properties:
      LogGroupName:
        "Fn::Sub": /aws/lambda/${AWS::StackName}
      RetentionInDays:
        Ref: LogRetentionDays
    Type: AWS::Logs::LogGroup
  MachineFunction:
    Condition: HasMachines
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages Machine objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - MachineQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-Machine
      Handler: Machine
      Role:
        "Fn::GetAtt":
        - MachineFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  MachineFunctionRole:
    Condition: HasMachines
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - MachineQueue
              - Arn
          - Action:
            - ec2:DescribeAccountAttributes
            - ec2:DescribeClassicLinkInstances
            - ec2:DescribeIamInstanceProfileAssociations
            - ec2:DescribeImages
            - ec2:DescribeInstances
            - ec2:DescribeInternetGateways
            - ec2:DescribeNetworkInterfaces
            - ec2:DescribeSecurityGroups
            - ec2:DescribeSubnets
            - ec2:DescribeVpcClassicLink
            - ec2:DescribeVpcs
            - elasticloadbalancing:DescribeLoadBalancers
            - elasticloadbalancing:DescribeTargetGroups
            - elasticloadbalancing:DescribeTargetHealth
            - kms:DescribeKey
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:RunInstances
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:capacity-reservation/*
            - arn:*:ec2:*:*:image/*
            - arn:*:ec2:*:*:key-pair/*
            - arn:*:ec2:*:*:launch-template/*
            - arn:*:ec2:*:*:network-interface/*
            - arn:*:ec2:*:*:placement-group/*
            - arn:*:ec2:*:*:security-group/*
            - arn:*:ec2:*:*:snapshot/*
            - arn:*:ec2:*:*:spot-instances-request/*
            - arn:*:ec2:*:*:subnet/*
            - arn:*:ec2:*:*:volume/*
            - arn:*:license-manager:*:*:license-configuration:*
            - arn:*:resource-groups:*:*:group/*
          - Action:
            - ec2:ModifyNetworkInterfaceAttribute
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:security-group/*
            - arn:*:ec2:*:*:subnet/*
          - Action:
            - ec2:ModifyInstanceAttribute
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:security-group/*
            - arn:*:ec2:*:*:volume/*
          - Action:
            - ec2:CreateTags
            - ec2:DeleteTags
            Condition:
              "ForAllValues:StringNotLike":
                "aws:TagKeys": kloudformation.dev/*
              "Null":
                "aws:TagKeys": "false"
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:volume/*
          - Action:
            - ec2:CreateTags
            - ec2:RunInstances
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:instance/*
          - Action:
            - ec2:AssociateIamInstanceProfile
            - ec2:CreateTags
            - ec2:DisassociateIamInstanceProfile
            - ec2:ModifyInstanceAttribute
            - ec2:ModifyInstanceMetadataOptions
            - ec2:ModifyNetworkInterfaceAttribute
            - ec2:ReplaceIamInstanceProfileAssociation
            - ec2:TerminateInstances
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:instance/*
          - Action:
            - ec2:CreateTags
            Condition:
              StringEquals:
                "ec2:CreateAction":
                - RunInstances
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - iam:CreateServiceLinkedRole
            Condition:
              StringEquals:
                "iam:AWSServiceName":
                - spot.amazonaws.com
            Effect: Allow
            Resource:
            - arn:*:iam::*:role/aws-service-role/*
          - Action:
            - ec2:DeleteTags
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:instance/*
          - Action:
            - ec2:ModifyNetworkInterfaceAttribute
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:network-interface/*
          - Action:
            - elasticloadbalancing:DeregisterInstancesFromLoadBalancer
            - elasticloadbalancing:RegisterInstancesWithLoadBalancer
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:elasticloadbalancing:*:*:loadbalancer/*
          - Action:
            - elasticloadbalancing:DeregisterTargets
            - elasticloadbalancing:RegisterTargets
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:elasticloadbalancing:*:*:targetgroup/*
          - Action:
            - kms:CreateGrant
            - kms:Decrypt
            - kms:GenerateDataKeyWithoutPlaintext
            - kms:ReEncrypt*
            Condition:
              StringLike:
                "kms:ViaService": ec2.*.amazonaws.com
            Effect: Allow
            Resource:
            - arn:*:kms:*:*:key/*
          - Action:
            - iam:PassRole
            Condition:
              StringEquals:
                "iam:PassedToService":
                - ec2.amazonaws.com
            Effect: Allow
            Resource:
              Ref: PassableRoles
          - Action:
            - iam:CreateServiceLinkedRole
            - iam:PassRole
            Effect: Deny
            Resource:
            - arn:*:iam::*:role/kloudformation/*
            - arn:*:iam::*:policy/kloudformation/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  MachineQueue:
    Condition: HasMachines
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-Machine
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  MachineSetFunction:
    Condition: HasMachines
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages MachineSet objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - MachineSetQueue
              - Arn
            ScalingConfig:
              "Fn::If":
              - CapsAllKinds
              - MaximumConcurrency:
                  Ref: Concurrency
              - Ref: AWS::NoValue
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-MachineSet
      Handler: MachineSet
      Role:
        "Fn::GetAtt":
        - MachineSetFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  MachineSetFunctionRole:
    Condition: HasMachines
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - MachineSetQueue
              - Arn
          - Action:
            - ec2:DescribeImages
            - ec2:DescribeInstances
            - ec2:DescribeSubnets
            Effect: Allow
            Resource:
            - "*"
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  MachineSetQueue:
    Condition: HasMachines
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-MachineSet
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  MembersBusPolicy:
    Condition: HasMembers
    Properties:
      Statement:
        Action: events:PutEvents
        Effect: Allow
        Principal:
          AWS:
            "Fn::Split":
            - ","
            - Ref: MemberAccounts
        Resource:
          "Fn::Sub": arn:${AWS::Partition}:events:${AWS::Region}:${AWS::AccountId}:event-bus/default
      StatementId:
        "Fn::Sub": ${AWS::StackName}-members
    Type: AWS::Events::EventBusPolicy
  NATGatewayFunction:
    Condition: HasEc2
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages NATGateway objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - NATGatewayQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-NATGateway
      Handler: NATGateway
      Role:
        "Fn::GetAtt":
        - NATGatewayFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  NATGatewayFunctionRole:
    Condition: HasEc2
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - NATGatewayQueue
              - Arn
          - Action:
            - ec2:DescribeInternetGateways
            - ec2:DescribeNatGateways
            - ec2:DescribeSubnets
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:CreateNatGateway
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:elastic-ip/*
            - arn:*:ec2:*:*:subnet/*
            - arn:*:ec2:*:*:vpc/*
          - Action:
            - ec2:CreateNatGateway
            - ec2:CreateTags
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:natgateway/*
          - Action:
            - ec2:CreateTags
            - ec2:DeleteNatGateway
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:natgateway/*
          - Action:
            - ec2:DeleteTags
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:natgateway/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  NATGatewayQueue:
    Condition: HasEc2
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-NATGateway
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  NoSweepAlarm:
    Properties:
      AlarmActions:
        "Fn::If":
        - HasAlarmTopic
        - - Ref: AlarmTopicArn
        - []
      AlarmDescription: No sweep has run, so drift goes unseen
      AlarmName:
        "Fn::Sub": ${AWS::StackName}-no-sweep
      ComparisonOperator: LessThanThreshold
      Dimensions:
      - Name: Stack
        Value:
          "Fn::Sub": ${AWS::StackName}
      EvaluationPeriods: 1
      MetricName: Sweeps
      Namespace: Kloudformation
      OKActions:
        "Fn::If":
        - HasAlarmTopic
        - - Ref: AlarmTopicArn
        - []
      Period:
        Ref: SweepAlarmSeconds
      Statistic: Sum
      Threshold: 1
      TreatMissingData: breaching
    Type: AWS::CloudWatch::Alarm
  NodePoolFunction:
    Condition: HasMachines
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages NodePool objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - NodePoolQueue
              - Arn
            ScalingConfig:
              "Fn::If":
              - CapsAllKinds
              - MaximumConcurrency:
                  Ref: Concurrency
              - Ref: AWS::NoValue
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-NodePool
      Handler: NodePool
      Role:
        "Fn::GetAtt":
        - NodePoolFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  NodePoolFunctionRole:
    Condition: HasMachines
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - NodePoolQueue
              - Arn
          - Action:
            - ec2:DescribeImages
            - ec2:DescribeInstanceTypes
            - ec2:DescribeInstances
            - ec2:DescribeSubnets
            Effect: Allow
            Resource:
            - "*"
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  NodePoolQueue:
    Condition: HasMachines
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-NodePool
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  PlacementGroupFunction:
    Condition: HasEks
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages PlacementGroup objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - PlacementGroupQueue
              - Arn
            ScalingConfig:
              "Fn::If":
              - CapsAllKinds
              - MaximumConcurrency:
                  Ref: Concurrency
              - Ref: AWS::NoValue
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-PlacementGroup
      Handler: PlacementGroup
      Role:
        "Fn::GetAtt":
        - PlacementGroupFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  PlacementGroupFunctionRole:
    Condition: HasEks
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - PlacementGroupQueue
              - Arn
          - Action:
            - ec2:DescribeInstances
            - ec2:DescribePlacementGroups
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:CreatePlacementGroup
            - ec2:CreateTags
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:placement-group/*
          - Action:
            - ec2:CreateTags
            - ec2:DeletePlacementGroup
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:placement-group/*
          - Action:
            - ec2:DeleteTags
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:placement-group/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  PlacementGroupQueue:
    Condition: HasEks
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-PlacementGroup
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  QueueAgeAlarm:
    Properties:
      AlarmActions:
        "Fn::If":
        - HasAlarmTopic
        - - Ref: AlarmTopicArn
        - []
      AlarmDescription: Messages wait long for their function
      AlarmName:
        "Fn::Sub": ${AWS::StackName}-queue-age
      ComparisonOperator: GreaterThanThreshold
      Dimensions:
      - Name: Stack
        Value:
          "Fn::Sub": ${AWS::StackName}
      EvaluationPeriods: 1
      MetricName: MessageAge
      Namespace: Kloudformation
      OKActions:
        "Fn::If":
        - HasAlarmTopic
        - - Ref: AlarmTopicArn
        - []
      Period: 300
      Statistic: Maximum
      Threshold: 1800
      TreatMissingData: notBreaching
    Type: AWS::CloudWatch::Alarm
  RoleFunction:
    Condition: HasIam
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages Role objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - RoleQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-Role
      Handler: Role
      Role:
        "Fn::GetAtt":
        - RoleFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  RoleFunctionRole:
    Condition: HasIam
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - RoleQueue
              - Arn
          - Action:
            - iam:GetAccountAuthorizationDetails
            - iam:GetRole
            - iam:GetRolePolicy
            - iam:ListAttachedRolePolicies
            - iam:ListInstanceProfilesForRole
            - iam:ListRolePolicies
            - iam:ListRoles
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - iam:CreateRole
            - iam:TagRole
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:iam::*:role/*
          - Action:
            - iam:DeleteRole
            - iam:DeleteRolePermissionsBoundary
            - iam:DeleteRolePolicy
            - iam:DetachRolePolicy
            - iam:PutRolePermissionsBoundary
            - iam:PutRolePolicy
            - iam:TagRole
            - iam:UpdateAssumeRolePolicy
            - iam:UpdateRole
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:iam::*:role/*
          - Action:
            - iam:UntagRole
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:iam::*:role/*
          - Action:
            - iam:CreateRole
            - iam:DeleteRole
            - iam:DeleteRolePermissionsBoundary
            - iam:DeleteRolePolicy
            - iam:DetachRolePolicy
            - iam:PutRolePermissionsBoundary
            - iam:PutRolePolicy
            - iam:TagRole
            - iam:UntagRole
            - iam:UpdateAssumeRolePolicy
            - iam:UpdateRole
            Effect: Deny
            Resource:
            - arn:*:iam::*:role/kloudformation/*
            - arn:*:iam::*:policy/kloudformation/*
          - "Fn::If":
            - RolesAreBounded
            - Action:
              - iam:CreateRole
              - iam:PutRolePermissionsBoundary
              - iam:PutRolePolicy
              - iam:UpdateAssumeRolePolicy
              Condition:
                ArnNotLike:
                  "iam:PermissionsBoundary":
                    "Fn::If":
                    - HasOtherBoundaries
                    - "Fn::Split":
                      - ","
                      - "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:policy/kloudformation/${AWS::StackName}/${AWS::StackName}-boundary,${OtherBoundaries}
                    - - "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:policy/kloudformation/${AWS::StackName}/${AWS::StackName}-boundary
              Effect: Deny
              Resource: "*"
            - Ref: AWS::NoValue
          - "Fn::If":
            - RolesAreBounded
            - Action:
              - iam:DeleteRolePermissionsBoundary
              Effect: Deny
              Resource: "*"
            - Ref: AWS::NoValue
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  RoleQueue:
    Condition: HasIam
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-Role
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  RouteFunction:
    Condition: HasEc2
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages Route objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - RouteQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-Route
      Handler: Route
      Role:
        "Fn::GetAtt":
        - RouteFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  RouteFunctionRole:
    Condition: HasEc2
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - RouteQueue
              - Arn
          - Action:
            - ec2:DescribeInternetGateways
            - ec2:DescribeRouteTables
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:CreateRoute
            - ec2:DeleteRoute
            - ec2:ReplaceRoute
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:route-table/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  RouteQueue:
    Condition: HasEc2
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-Route
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  RouteTableAssociationFunction:
    Condition: HasEc2
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages RouteTableAssociation objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - RouteTableAssociationQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-RouteTableAssociation
      Handler: RouteTableAssociation
      Role:
        "Fn::GetAtt":
        - RouteTableAssociationFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  RouteTableAssociationFunctionRole:
    Condition: HasEc2
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - RouteTableAssociationQueue
              - Arn
          - Action:
            - ec2:DescribeRouteTables
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:AssociateRouteTable
            - ec2:DisassociateRouteTable
            - ec2:ReplaceRouteTableAssociation
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:route-table/*
          - Action:
            - ec2:AssociateRouteTable
            - ec2:DisassociateRouteTable
            - ec2:ReplaceRouteTableAssociation
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:subnet/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  RouteTableAssociationQueue:
    Condition: HasEc2
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-RouteTableAssociation
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  RouteTableFunction:
    Condition: HasEc2
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages RouteTable objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - RouteTableQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-RouteTable
      Handler: RouteTable
      Role:
        "Fn::GetAtt":
        - RouteTableFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  RouteTableFunctionRole:
    Condition: HasEc2
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - RouteTableQueue
              - Arn
          - Action:
            - ec2:DescribeRouteTables
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:CreateRouteTable
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:vpc/*
          - Action:
            - ec2:CreateRouteTable
            - ec2:CreateTags
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:route-table/*
          - Action:
            - ec2:CreateTags
            - ec2:DeleteRoute
            - ec2:DeleteRouteTable
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:route-table/*
          - Action:
            - ec2:DeleteTags
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:route-table/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  RouteTableQueue:
    Condition: HasEc2
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-RouteTable
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  SQSQueueFunction:
    Condition: HasEks
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages SQSQueue objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - SQSQueueQueue
              - Arn
            ScalingConfig:
              "Fn::If":
              - CapsAllKinds
              - MaximumConcurrency:
                  Ref: Concurrency
              - Ref: AWS::NoValue
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-SQSQueue
      Handler: SQSQueue
      Role:
        "Fn::GetAtt":
        - SQSQueueFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  SQSQueueFunctionRole:
    Condition: HasEks
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - SQSQueueQueue
              - Arn
          - Action:
            - sqs:GetQueueAttributes
            - sqs:GetQueueUrl
            - sqs:ListQueueTags
            - sqs:ListQueues
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - sqs:CreateQueue
            - sqs:TagQueue
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:sqs:*:*:*
          - Action:
            - sqs:DeleteQueue
            - sqs:SetQueueAttributes
            - sqs:TagQueue
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:sqs:*:*:*
          - Action:
            - sqs:UntagQueue
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:sqs:*:*:*
          - Action:
            - sqs:CreateQueue
            - sqs:DeleteQueue
            - sqs:SetQueueAttributes
            - sqs:TagQueue
            - sqs:UntagQueue
            Effect: Deny
            Resource:
            - "Fn::Sub": arn:*:sqs:*:${AWS::AccountId}:${AWS::StackName}-*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  SQSQueueQueue:
    Condition: HasEks
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-SQSQueue
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  StackDashboard:
    Condition: HasDashboard
    Properties:
      DashboardBody:
        "Fn::Sub": "{\"widgets\":[{\"height\":6,\"properties\":{\"metrics\":[[\"Kloudformation\",\"Messages\",\"Stack\",\"${AWS::StackName}\",{\"stat\":\"Sum\"}],[\"Kloudformation\",\"Sweeps\",\"Stack\",\"${AWS::StackName}\",{\"stat\":\"Sum\"}]],\"period\":300,\"region\":\"${AWS::Region}\",\"title\":\"Work\"},\"type\":\"metric\",\"width\":12},{\"height\":6,\"properties\":{\"metrics\":[[\"Kloudformation\",\"Failures\",\"Stack\",\"${AWS::StackName}\",{\"stat\":\"Sum\"}],[\"Kloudformation\",\"DeadLetters\",\"Stack\",\"${AWS::StackName}\",{\"stat\":\"Sum\"}],[\"Kloudformation/${AWS::StackName}\",\"Crashes\",{\"stat\":\"Sum\"}],[\"AWS/SQS\",\"ApproximateNumberOfMessagesVisible\",\"QueueName\",\"${AWS::StackName}-dead-letters\",{\"stat\":\"Maximum\"}]],\"period\":300,\"region\":\"${AWS::Region}\",\"title\":\"Errors\"},\"type\":\"metric\",\"width\":12},{\"height\":6,\"properties\":{\"metrics\":[[\"Kloudformation\",\"MessageAge\",\"Stack\",\"${AWS::StackName}\",{\"stat\":\"Maximum\"}],[\"AWS/SQS\",\"ApproximateAgeOfOldestMessage\",\"QueueName\",\"${AWS::StackName}-status\",{\"stat\":\"Maximum\"}]],\"period\":300,\"region\":\"${AWS::Region}\",\"title\":\"Seconds in a queue\"},\"type\":\"metric\",\"width\":12},{\"height\":6,\"properties\":{\"metrics\":[[\"Kloudformation\",\"Stalled\",\"Stack\",\"${AWS::StackName}\",{\"stat\":\"Sum\"}],[\"Kloudformation\",\"Drifted\",\"Stack\",\"${AWS::StackName}\",{\"stat\":\"Sum\"}]],\"period\":300,\"region\":\"${AWS::Region}\",\"title\":\"Objects that need attention\"},\"type\":\"metric\",\"width\":12},{\"height\":6,\"properties\":{\"query\":\"SOURCE '/aws/lambda/${AWS::StackName}' | filter ispresent(Messages) | stats sum(Messages), sum(Failures), max(MessageAge) by Kind\",\"region\":\"${AWS::Region}\",\"title\":\"By kind\",\"view\":\"table\"},\"type\":\"log\",\"width\":12},{\"height\":6,\"properties\":{\"query\":\"SOURCE '/aws/lambda/${AWS::StackName}' | filter level in ['WARN', 'ERROR'] | sort @timestamp desc | limit 50\",\"region\":\"${AWS::Region}\",\"title\":\"Latest warnings\",\"view\":\"table\"},\"type\":\"log\",\"width\":12}]}"
      DashboardName:
        "Fn::Sub": ${AWS::StackName}
    Type: AWS::CloudWatch::Dashboard
  StatusAgeAlarm:
    Properties:
      AlarmActions:
        "Fn::If":
        - HasAlarmTopic
        - - Ref: AlarmTopicArn
        - []
      AlarmDescription: The forwarder is not reading statuses
      AlarmName:
        "Fn::Sub": ${AWS::StackName}-status-age
      ComparisonOperator: GreaterThanThreshold
      Dimensions:
      - Name: QueueName
        Value:
          "Fn::Sub": ${AWS::StackName}-status
      EvaluationPeriods: 1
      MetricName: ApproximateAgeOfOldestMessage
      Namespace: AWS/SQS
      OKActions:
        "Fn::If":
        - HasAlarmTopic
        - - Ref: AlarmTopicArn
        - []
      Period: 300
      Statistic: Maximum
      Threshold: 900
      TreatMissingData: notBreaching
    Type: AWS::CloudWatch::Alarm
  StatusQueue:
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-status
      SqsManagedSseEnabled: true
      Tags:
      - Key: kloudformation.dev/cluster
        Value:
          Ref: ClusterId
      VisibilityTimeout: 30
    Type: AWS::SQS::Queue
  SubnetFunction:
    Condition: HasEc2
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages Subnet objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - SubnetQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-Subnet
      Handler: Subnet
      Role:
        "Fn::GetAtt":
        - SubnetFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  SubnetFunctionRole:
    Condition: HasEc2
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - SubnetQueue
              - Arn
          - Action:
            - ec2:DescribeNetworkInterfaces
            - ec2:DescribeSubnets
            - ec2:DescribeVpcs
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:AssociateSubnetCidrBlock
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:ipam-pool/*
          - Action:
            - ec2:CreateSubnet
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:ipam-pool/*
            - arn:*:ec2:*:*:vpc/*
          - Action:
            - ec2:CreateSubnet
            - ec2:CreateTags
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:subnet/*
          - Action:
            - ec2:AssociateSubnetCidrBlock
            - ec2:CreateTags
            - ec2:DeleteSubnet
            - ec2:ModifySubnetAttribute
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:subnet/*
          - Action:
            - ec2:DeleteTags
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:subnet/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  SubnetQueue:
    Condition: HasEc2
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-Subnet
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  SwarmStoreFunction:
    Condition: HasMachines
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages SwarmStore objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - SwarmStoreQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-SwarmStore
      Handler: SwarmStore
      Role:
        "Fn::GetAtt":
        - SwarmStoreFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  SwarmStoreFunctionRole:
    Condition: HasMachines
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - SwarmStoreQueue
              - Arn
          - Action:
            - ec2:DescribeInstances
            - ssm:DescribeParameters
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ssm:GetParameter
            - ssm:GetParametersByPath
            Effect: Allow
            Resource:
            - arn:*:ssm:*:*:parameter/aws/service/*
            - "Fn::Sub": arn:*:ssm:*:*:parameter/kloudformation/${AWS::StackName}/swarms/*
          - Action:
            - ssm:AddTagsToResource
            - ssm:DeleteParameters
            - ssm:ListTagsForResource
            - ssm:PutParameter
            - ssm:RemoveTagsFromResource
            Effect: Allow
            Resource:
            - "Fn::Sub": arn:*:ssm:*:*:parameter/kloudformation/${AWS::StackName}/swarms/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  SwarmStoreQueue:
    Condition: HasMachines
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-SwarmStore
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  Table:
    DeletionPolicy: RetainExceptOnCreate
    Properties:
      AttributeDefinitions:
      - AttributeName: pk
        AttributeType: S
      - AttributeName: sk
        AttributeType: S
      BillingMode: PAY_PER_REQUEST
      KeySchema:
      - AttributeName: pk
        KeyType: HASH
      - AttributeName: sk
        KeyType: RANGE
      PointInTimeRecoverySpecification:
        PointInTimeRecoveryEnabled: true
      TableName:
        Ref: AWS::StackName
      TimeToLiveSpecification:
        AttributeName: expires
        Enabled: true
    Type: AWS::DynamoDB::Table
    UpdateReplacePolicy: Retain
  VPCCidrBlockFunction:
    Condition: HasEc2
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages VPCCidrBlock objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - VPCCidrBlockQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-VPCCidrBlock
      Handler: VPCCidrBlock
      Role:
        "Fn::GetAtt":
        - VPCCidrBlockFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  VPCCidrBlockFunctionRole:
    Condition: HasEc2
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - VPCCidrBlockQueue
              - Arn
          - Action:
            - ec2:DescribeSubnets
            - ec2:DescribeVpcs
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:AssociateVpcCidrBlock
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:ipam-pool/*
            - arn:*:ec2:*:*:ipv6pool-ec2/*
          - Action:
            - ec2:AssociateVpcCidrBlock
            - ec2:DisassociateVpcCidrBlock
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:vpc/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  VPCCidrBlockQueue:
    Condition: HasEc2
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-VPCCidrBlock
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  VPCEndpointFunction:
    Condition: HasEc2
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages VPCEndpoint objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - VPCEndpointQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-VPCEndpoint
      Handler: VPCEndpoint
      Role:
        "Fn::GetAtt":
        - VPCEndpointFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  VPCEndpointFunctionRole:
    Condition: HasEc2
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - VPCEndpointQueue
              - Arn
          - Action:
            - ec2:DescribeSecurityGroups
            - ec2:DescribeSubnets
            - ec2:DescribeVpcEndpoints
            - ec2:DescribeVpcs
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:ModifyVpcEndpoint
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:security-group/*
            - arn:*:ec2:*:*:subnet/*
          - Action:
            - ec2:CreateVpcEndpoint
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:security-group/*
            - arn:*:ec2:*:*:subnet/*
            - arn:*:ec2:*:*:vpc/*
          - Action:
            - route53:AssociateVPCWithHostedZone
            - route53:DisassociateVPCFromHostedZone
            Effect: Allow
            Resource:
            - arn:*:route53:::hostedzone/*
          - Action:
            - ec2:CreateTags
            - ec2:CreateVpcEndpoint
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:vpc-endpoint/*
          - Action:
            - ec2:CreateTags
            - ec2:DeleteVpcEndpoints
            - ec2:ModifyVpcEndpoint
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:vpc-endpoint/*
          - Action:
            - ec2:CreateVpcEndpoint
            - ec2:ModifyVpcEndpoint
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:route-table/*
          - Action:
            - ec2:DeleteTags
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:vpc-endpoint/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  VPCEndpointQueue:
    Condition: HasEc2
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-VPCEndpoint
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  VPCFunction:
    Condition: HasEc2
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages VPC objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - VPCQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-VPC
      Handler: VPC
      Role:
        "Fn::GetAtt":
        - VPCFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  VPCFunctionRole:
    Condition: HasEc2
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - VPCQueue
              - Arn
          - Action:
            - ec2:DescribeInternetGateways
            - ec2:DescribeNetworkInterfaces
            - ec2:DescribeRouteTables
            - ec2:DescribeSecurityGroups
            - ec2:DescribeSubnets
            - ec2:DescribeVpcAttribute
            - ec2:DescribeVpcs
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:CreateVpc
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:ipam-pool/*
            - arn:*:ec2:*:*:ipv6pool-ec2/*
          - Action:
            - ec2:CreateTags
            - ec2:CreateVpc
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:vpc/*
          - Action:
            - ec2:CreateTags
            - ec2:DeleteVpc
            - ec2:ModifyVpcAttribute
            - ec2:ModifyVpcTenancy
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:vpc/*
          - Action:
            - ec2:DeleteTags
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:vpc/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  VPCQueue:
    Condition: HasEc2
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-VPC
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
  VolumeFunction:
    Condition: HasEc2
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Manages Volume objects
      Events:
        Messages:
          Properties:
            BatchSize: 10
            FunctionResponseTypes:
            - ReportBatchItemFailures
            Queue:
              "Fn::GetAtt":
              - VolumeQueue
              - Arn
            ScalingConfig:
              MaximumConcurrency:
                Ref: Concurrency
          Type: SQS
      FunctionName:
        "Fn::Sub": ${AWS::StackName}-Volume
      Handler: Volume
      Role:
        "Fn::GetAtt":
        - VolumeFunctionRole
        - Arn
    Type: AWS::Serverless::Function
  VolumeFunctionRole:
    Condition: HasEc2
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: FunctionPolicy
      Path:
        "Fn::Sub": /kloudformation/${AWS::StackName}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - sqs:ChangeMessageVisibility
            - sqs:DeleteMessage
            - sqs:GetQueueAttributes
            - sqs:ReceiveMessage
            Effect: Allow
            Resource:
              "Fn::GetAtt":
              - VolumeQueue
              - Arn
          - Action:
            - ec2:DescribeSnapshots
            - ec2:DescribeVolumes
            - kms:DescribeKey
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:CreateSnapshot
            - ec2:CreateVolume
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:snapshot/*
          - Action:
            - ec2:CreateTags
            - ec2:CreateVolume
            Condition:
              StringEquals:
                "aws:RequestTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:volume/*
          - Action:
            - ec2:CreateSnapshot
            - ec2:CreateTags
            - ec2:DeleteVolume
            - ec2:ModifyVolume
            Condition:
              StringEquals:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:volume/*
          - Action:
            - ec2:CreateTags
            Condition:
              StringEquals:
                "ec2:CreateAction":
                - CreateSnapshot
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - ec2:DeleteTags
            Condition:
              StringEqualsIfExists:
                "aws:ResourceTag/kloudformation.dev/stack":
                  "Fn::Sub": ${AWS::StackName}
            Effect: Allow
            Resource:
            - arn:*:ec2:*:*:volume/*
          - Action:
            - kms:CreateGrant
            - kms:Decrypt
            - kms:GenerateDataKeyWithoutPlaintext
            - kms:ReEncrypt*
            Condition:
              StringLike:
                "kms:ViaService": ec2.*.amazonaws.com
            Effect: Allow
            Resource:
            - arn:*:kms:*:*:key/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  VolumeQueue:
    Condition: HasEc2
    Properties:
      QueueName:
        "Fn::Sub": ${AWS::StackName}-Volume
      RedrivePolicy:
        deadLetterTargetArn:
          "Fn::GetAtt":
          - DeadLetterQueue
          - Arn
        maxReceiveCount: 100
      SqsManagedSseEnabled: true
      VisibilityTimeout:
        Ref: VisibilityTimeout
    Type: AWS::SQS::Queue
Rules:
  IrsaHasAnIssuer:
    Assertions:
    - Assert:
        "Fn::Not":
        - "Fn::Equals":
          - Ref: ForwarderOidcIssuer
          - ""
      AssertDescription: ForwarderIdentity=irsa needs ForwarderOidcIssuer
    RuleCondition:
      "Fn::Equals":
      - Ref: ForwarderIdentity
      - irsa
  PodIdentityHasACluster:
    Assertions:
    - Assert:
        "Fn::Not":
        - "Fn::Equals":
          - Ref: ForwarderEksCluster
          - ""
      AssertDescription: ForwarderIdentity=pod-identity needs ForwarderEksCluster
    RuleCondition:
      "Fn::Equals":
      - Ref: ForwarderIdentity
      - pod-identity
  WithEksHasItsBasics:
    Assertions:
    - Assert:
        "Fn::And":
        - "Fn::Equals":
          - Ref: WithEc2
          - "true"
        - "Fn::Equals":
          - Ref: WithIam
          - "true"
      AssertDescription: WithEks needs WithEc2 and WithIam
    RuleCondition:
      "Fn::Equals":
      - Ref: WithEks
      - "true"
  WithMachinesHasItsBasics:
    Assertions:
    - Assert:
        "Fn::And":
        - "Fn::Equals":
          - Ref: WithEc2
          - "true"
        - "Fn::Equals":
          - Ref: WithIam
          - "true"
      AssertDescription: WithMachines needs WithEc2 and WithIam
    RuleCondition:
      "Fn::Equals":
      - Ref: WithMachines
      - "true"
Transform: AWS::Serverless-2016-10-31
