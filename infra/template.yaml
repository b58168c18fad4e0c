# Made by `kloud generate` from the kinds' Rust types. Do not edit.
AWSTemplateFormatVersion: "2010-09-09"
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
        KLOUD_FUNCTION_TIMEOUT:
          Ref: FunctionTimeout
        KLOUD_PARTITION:
          Ref: AWS::Partition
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
  DeadLetterQueueUrl:
    Description: Messages that could not be handled
    Value:
      Ref: DeadLetterQueue
  ForwarderPolicyArn:
    Description: Attach this to the forwarder's role
    Value:
      Ref: ForwarderPolicy
  StatusQueueUrl:
    Description: Where the forwarder reads statuses
    Value:
      Ref: StatusQueue
Parameters:
  Architecture:
    AllowedValues:
    - x86_64
    - arm64
    Default: x86_64
    Description: What the function binary was built for
    Type: String
  ClusterId:
    AllowedPattern: "[0-9A-Za-z-]{1,64}"
    ConstraintDescription: must be what `kubectl get namespace kube-system -o jsonpath={.metadata.uid}` prints
    Description: "The one cluster that this stack serves: the UID of its kube-system namespace"
    Type: String
  Concurrency:
    Default: 5
    Description: Invocations at once, for each kind
    MaxValue: 1000
    MinValue: 2
    Type: Number
  DriftSchedule:
    AllowedPattern: (rate|cron)\(.+\)
    Default: rate(5 minutes)
    Description: When every resource is checked for drift
    Type: String
  FunctionTimeout:
    Default: 60
    Description: Seconds that one invocation may take
    MaxValue: 900
    MinValue: 3
    Type: Number
  VisibilityTimeout:
    Default: 360
    Description: Seconds until a failed invocation's messages return; at least FunctionTimeout
    MaxValue: 43200
    MinValue: 3
    Type: Number
Resources:
  AddRoleToInstanceProfileFunction:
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
            - "Fn::GetAtt":
              - AddRoleToInstanceProfileQueue
              - Arn
          - Action:
            - iam:AddRoleToInstanceProfile
            - iam:GetInstanceProfile
            - iam:GetRole
            - iam:ListInstanceProfiles
            - iam:PassRole
            - iam:RemoveRoleFromInstanceProfile
            Effect: Allow
            Resource:
            - "*"
          - Action: iam:*
            Effect: Deny
            Resource:
            - "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:role/kloudformation/${AWS::StackName}/*
            - "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:policy/kloudformation/${AWS::StackName}/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  AddRoleToInstanceProfileQueue:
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
            - "Fn::GetAtt":
              - AuthorizeEC2SecurityGroupEgressQueue
              - Arn
          - Action:
            - ec2:AuthorizeSecurityGroupEgress
            - ec2:CreateTags
            - ec2:DeleteTags
            - ec2:DescribeSecurityGroupRules
            - ec2:DescribeSecurityGroups
            - ec2:ModifySecurityGroupRules
            - ec2:RevokeSecurityGroupEgress
            Effect: Allow
            Resource:
            - "*"
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  AuthorizeEC2SecurityGroupEgressQueue:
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
            - "Fn::GetAtt":
              - AuthorizeEC2SecurityGroupIngressQueue
              - Arn
          - Action:
            - ec2:AuthorizeSecurityGroupIngress
            - ec2:CreateTags
            - ec2:DeleteTags
            - ec2:DescribeSecurityGroupRules
            - ec2:ModifySecurityGroupRules
            - ec2:RevokeSecurityGroupIngress
            Effect: Allow
            Resource:
            - "*"
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  AuthorizeEC2SecurityGroupIngressQueue:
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
  DeadLetterQueue:
    Properties:
      MessageRetentionPeriod: 1209600
      QueueName:
        "Fn::Sub": ${AWS::StackName}-dead-letters
      SqsManagedSseEnabled: true
    Type: AWS::SQS::Queue
  DriftFunction:
    Properties:
      CodeUri: ../target/lambda/bootstrap
      Description: Starts sweeps and routes AWS's events
      Events:
        EC2Calls:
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
                - DeleteInternetGateway
                - DeleteKeyPair
                - DeleteNatGateway
                - DeleteRoute
                - DeleteRouteTable
                - DeleteSecurityGroup
                - DeleteSubnet
                - DeleteTags
                - DeleteVolume
                - DeleteVpc
                - DetachInternetGateway
                - DetachVolume
                - DisassociateAddress
                - DisassociateIamInstanceProfile
                - DisassociateRouteTable
                - ModifyInstanceAttribute
                - ModifyInstanceMetadataOptions
                - ModifySecurityGroupRules
                - ModifySubnetAttribute
                - ModifyVolume
                - ModifyVpcAttribute
                - ModifyVpcTenancy
                - ReleaseAddress
                - ReplaceIamInstanceProfileAssociation
                - ReplaceRoute
                - ReplaceRouteTableAssociation
                - RevokeSecurityGroupEgress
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
          Type: EventBridgeRule
        EC2Notifications:
          Properties:
            Pattern:
              detail-type:
              - EC2 Instance State-change Notification
              source:
              - aws.ec2
          Type: EventBridgeRule
        IAMCalls:
          Properties:
            Pattern:
              detail:
                errorCode:
                - exists: false
                eventName:
                - AddRoleToInstanceProfile
                - AttachRolePolicy
                - CreatePolicyVersion
                - DeleteInstanceProfile
                - DeletePolicy
                - DeleteRole
                - DeleteRolePermissionsBoundary
                - DeleteRolePolicy
                - DetachRolePolicy
                - PutRolePermissionsBoundary
                - PutRolePolicy
                - RemoveRoleFromInstanceProfile
                - SetDefaultPolicyVersion
                - TagInstanceProfile
                - TagPolicy
                - TagRole
                - UntagInstanceProfile
                - UntagPolicy
                - UntagRole
                - UpdateAssumeRolePolicy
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
          Type: EventBridgeRule
        Schedule:
          Properties:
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
            - "Fn::GetAtt":
              - Table
              - Arn
          - Action:
            - sqs:SendMessage
            Effect: Allow
            Resource:
            - "Fn::GetAtt":
              - VPCQueue
              - Arn
            - "Fn::GetAtt":
              - SubnetQueue
              - Arn
            - "Fn::GetAtt":
              - InternetGatewayQueue
              - Arn
            - "Fn::GetAtt":
              - InternetGatewayAttachmentQueue
              - Arn
            - "Fn::GetAtt":
              - RouteTableQueue
              - Arn
            - "Fn::GetAtt":
              - RouteQueue
              - Arn
            - "Fn::GetAtt":
              - RouteTableAssociationQueue
              - Arn
            - "Fn::GetAtt":
              - EIPQueue
              - Arn
            - "Fn::GetAtt":
              - EIPAssociationQueue
              - Arn
            - "Fn::GetAtt":
              - NATGatewayQueue
              - Arn
            - "Fn::GetAtt":
              - EC2SecurityGroupQueue
              - Arn
            - "Fn::GetAtt":
              - AuthorizeEC2SecurityGroupIngressQueue
              - Arn
            - "Fn::GetAtt":
              - AuthorizeEC2SecurityGroupEgressQueue
              - Arn
            - "Fn::GetAtt":
              - EC2KeyPairQueue
              - Arn
            - "Fn::GetAtt":
              - EC2InstanceQueue
              - Arn
            - "Fn::GetAtt":
              - VolumeQueue
              - Arn
            - "Fn::GetAtt":
              - EC2VolumeAttachmentQueue
              - Arn
            - "Fn::GetAtt":
              - RoleQueue
              - Arn
            - "Fn::GetAtt":
              - IAMPolicyQueue
              - Arn
            - "Fn::GetAtt":
              - IAMAttachRolePolicyQueue
              - Arn
            - "Fn::GetAtt":
              - IAMInstanceProfileQueue
              - Arn
            - "Fn::GetAtt":
              - AddRoleToInstanceProfileQueue
              - Arn
          - Action:
            - logs:CreateLogStream
            - logs:PutLogEvents
            Effect: Allow
            Resource:
            - "Fn::GetAtt":
              - Logs
              - Arn
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  EC2InstanceFunction:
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
            - "Fn::GetAtt":
              - EC2InstanceQueue
              - Arn
          - Action:
            - ec2:AssociateIamInstanceProfile
            - ec2:CreateTags
            - ec2:DeleteTags
            - ec2:DescribeIamInstanceProfileAssociations
            - ec2:DescribeImages
            - ec2:DescribeInstanceAttribute
            - ec2:DescribeInstanceTypeOfferings
            - ec2:DescribeInstanceTypes
            - ec2:DescribeInstances
            - ec2:DescribeSecurityGroups
            - ec2:DescribeSubnets
            - ec2:DescribeVolumes
            - ec2:DisassociateIamInstanceProfile
            - ec2:ModifyInstanceAttribute
            - ec2:ModifyInstanceMetadataOptions
            - ec2:ModifyNetworkInterfaceAttribute
            - ec2:ModifyVolume
            - ec2:ReplaceIamInstanceProfileAssociation
            - ec2:RunInstances
            - ec2:StartInstances
            - ec2:StopInstances
            - ec2:TerminateInstances
            - iam:PassRole
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - kms:CreateGrant
            - kms:Decrypt
            - kms:DescribeKey
            - kms:GenerateDataKeyWithoutPlaintext
            - kms:ReEncrypt*
            Condition:
              StringLike:
                "kms:ViaService": ec2.*.amazonaws.com
            Effect: Allow
            Resource:
            - "*"
          - Action: iam:*
            Effect: Deny
            Resource:
            - "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:role/kloudformation/${AWS::StackName}/*
            - "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:policy/kloudformation/${AWS::StackName}/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  EC2InstanceQueue:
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
            - "Fn::GetAtt":
              - EC2KeyPairQueue
              - Arn
          - Action:
            - ec2:CreateTags
            - ec2:DeleteKeyPair
            - ec2:DeleteTags
            - ec2:DescribeKeyPairs
            - ec2:ImportKeyPair
            Effect: Allow
            Resource:
            - "*"
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  EC2KeyPairQueue:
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
            - "Fn::GetAtt":
              - EC2SecurityGroupQueue
              - Arn
          - Action:
            - ec2:CreateSecurityGroup
            - ec2:CreateTags
            - ec2:DeleteSecurityGroup
            - ec2:DeleteTags
            - ec2:DescribeNetworkInterfaces
            - ec2:DescribeSecurityGroupRules
            - ec2:DescribeSecurityGroups
            - ec2:RevokeSecurityGroupEgress
            - ec2:RevokeSecurityGroupIngress
            Effect: Allow
            Resource:
            - "*"
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  EC2SecurityGroupQueue:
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
            - "Fn::GetAtt":
              - EC2VolumeAttachmentQueue
              - Arn
          - Action:
            - ec2:AttachVolume
            - ec2:DescribeVolumes
            - ec2:DetachVolume
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - kms:CreateGrant
            - kms:Decrypt
            - kms:DescribeKey
            - kms:GenerateDataKeyWithoutPlaintext
            - kms:ReEncrypt*
            Condition:
              StringLike:
                "kms:ViaService": ec2.*.amazonaws.com
            Effect: Allow
            Resource:
            - "*"
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  EC2VolumeAttachmentQueue:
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
            - "Fn::GetAtt":
              - EIPAssociationQueue
              - Arn
          - Action:
            - ec2:AssociateAddress
            - ec2:DescribeAddresses
            - ec2:DescribeInstances
            - ec2:DescribeInternetGateways
            - ec2:DescribeNetworkInterfaces
            - ec2:DisassociateAddress
            Effect: Allow
            Resource:
            - "*"
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  EIPAssociationQueue:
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
            - "Fn::GetAtt":
              - EIPQueue
              - Arn
          - Action:
            - ec2:AllocateAddress
            - ec2:CreateTags
            - ec2:DeleteTags
            - ec2:DescribeAddresses
            - ec2:ReleaseAddress
            Effect: Allow
            Resource:
            - "*"
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  EIPQueue:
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
          - "Fn::GetAtt":
            - VPCQueue
            - Arn
          - "Fn::GetAtt":
            - SubnetQueue
            - Arn
          - "Fn::GetAtt":
            - InternetGatewayQueue
            - Arn
          - "Fn::GetAtt":
            - InternetGatewayAttachmentQueue
            - Arn
          - "Fn::GetAtt":
            - RouteTableQueue
            - Arn
          - "Fn::GetAtt":
            - RouteQueue
            - Arn
          - "Fn::GetAtt":
            - RouteTableAssociationQueue
            - Arn
          - "Fn::GetAtt":
            - EIPQueue
            - Arn
          - "Fn::GetAtt":
            - EIPAssociationQueue
            - Arn
          - "Fn::GetAtt":
            - NATGatewayQueue
            - Arn
          - "Fn::GetAtt":
            - EC2SecurityGroupQueue
            - Arn
          - "Fn::GetAtt":
            - AuthorizeEC2SecurityGroupIngressQueue
            - Arn
          - "Fn::GetAtt":
            - AuthorizeEC2SecurityGroupEgressQueue
            - Arn
          - "Fn::GetAtt":
            - EC2KeyPairQueue
            - Arn
          - "Fn::GetAtt":
            - EC2InstanceQueue
            - Arn
          - "Fn::GetAtt":
            - VolumeQueue
            - Arn
          - "Fn::GetAtt":
            - EC2VolumeAttachmentQueue
            - Arn
          - "Fn::GetAtt":
            - RoleQueue
            - Arn
          - "Fn::GetAtt":
            - IAMPolicyQueue
            - Arn
          - "Fn::GetAtt":
            - IAMAttachRolePolicyQueue
            - Arn
          - "Fn::GetAtt":
            - IAMInstanceProfileQueue
            - Arn
          - "Fn::GetAtt":
            - AddRoleToInstanceProfileQueue
            - Arn
        - Action:
          - sqs:ChangeMessageVisibility
          - sqs:DeleteMessage
          - sqs:GetQueueAttributes
          - sqs:ReceiveMessage
          - sqs:GetQueueUrl
          - sqs:ListQueueTags
          Effect: Allow
          Resource:
          - "Fn::GetAtt":
            - StatusQueue
            - Arn
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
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
          - dynamodb:ConditionCheckItem
          - dynamodb:DeleteItem
          - dynamodb:PutItem
          Effect: Allow
          Resource:
          - "Fn::GetAtt":
            - Table
            - Arn
        - Action:
          - sqs:SendMessage
          Effect: Allow
          Resource:
          - "Fn::GetAtt":
            - VPCQueue
            - Arn
          - "Fn::GetAtt":
            - SubnetQueue
            - Arn
          - "Fn::GetAtt":
            - InternetGatewayQueue
            - Arn
          - "Fn::GetAtt":
            - InternetGatewayAttachmentQueue
            - Arn
          - "Fn::GetAtt":
            - RouteTableQueue
            - Arn
          - "Fn::GetAtt":
            - RouteQueue
            - Arn
          - "Fn::GetAtt":
            - RouteTableAssociationQueue
            - Arn
          - "Fn::GetAtt":
            - EIPQueue
            - Arn
          - "Fn::GetAtt":
            - EIPAssociationQueue
            - Arn
          - "Fn::GetAtt":
            - NATGatewayQueue
            - Arn
          - "Fn::GetAtt":
            - EC2SecurityGroupQueue
            - Arn
          - "Fn::GetAtt":
            - AuthorizeEC2SecurityGroupIngressQueue
            - Arn
          - "Fn::GetAtt":
            - AuthorizeEC2SecurityGroupEgressQueue
            - Arn
          - "Fn::GetAtt":
            - EC2KeyPairQueue
            - Arn
          - "Fn::GetAtt":
            - EC2InstanceQueue
            - Arn
          - "Fn::GetAtt":
            - VolumeQueue
            - Arn
          - "Fn::GetAtt":
            - EC2VolumeAttachmentQueue
            - Arn
          - "Fn::GetAtt":
            - RoleQueue
            - Arn
          - "Fn::GetAtt":
            - IAMPolicyQueue
            - Arn
          - "Fn::GetAtt":
            - IAMAttachRolePolicyQueue
            - Arn
          - "Fn::GetAtt":
            - IAMInstanceProfileQueue
            - Arn
          - "Fn::GetAtt":
            - AddRoleToInstanceProfileQueue
            - Arn
          - "Fn::GetAtt":
            - StatusQueue
            - Arn
          - "Fn::GetAtt":
            - DeadLetterQueue
            - Arn
        - Action:
          - logs:CreateLogStream
          - logs:PutLogEvents
          Effect: Allow
          Resource:
          - "Fn::GetAtt":
            - Logs
            - Arn
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  IAMAttachRolePolicyFunction:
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
            - "Fn::GetAtt":
              - IAMAttachRolePolicyQueue
              - Arn
          - Action:
            - iam:AttachRolePolicy
            - iam:DetachRolePolicy
            - iam:GetAccountAuthorizationDetails
            - iam:ListAttachedRolePolicies
            Effect: Allow
            Resource:
            - "*"
          - Action: iam:*
            Effect: Deny
            Resource:
            - "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:role/kloudformation/${AWS::StackName}/*
            - "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:policy/kloudformation/${AWS::StackName}/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  IAMAttachRolePolicyQueue:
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
            - "Fn::GetAtt":
              - IAMInstanceProfileQueue
              - Arn
          - Action:
            - iam:CreateInstanceProfile
            - iam:DeleteInstanceProfile
            - iam:GetInstanceProfile
            - iam:ListInstanceProfiles
            - iam:TagInstanceProfile
            - iam:UntagInstanceProfile
            Effect: Allow
            Resource:
            - "*"
          - Action: iam:*
            Effect: Deny
            Resource:
            - "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:role/kloudformation/${AWS::StackName}/*
            - "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:policy/kloudformation/${AWS::StackName}/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  IAMInstanceProfileQueue:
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
  IAMPolicyFunction:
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
            - "Fn::GetAtt":
              - IAMPolicyQueue
              - Arn
          - Action:
            - iam:CreatePolicy
            - iam:CreatePolicyVersion
            - iam:DeletePolicy
            - iam:DeletePolicyVersion
            - iam:GetAccountAuthorizationDetails
            - iam:GetPolicy
            - iam:GetPolicyVersion
            - iam:ListEntitiesForPolicy
            - iam:ListPolicies
            - iam:ListPolicyVersions
            - iam:TagPolicy
            - iam:UntagPolicy
            Effect: Allow
            Resource:
            - "*"
          - Action: iam:*
            Effect: Deny
            Resource:
            - "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:role/kloudformation/${AWS::StackName}/*
            - "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:policy/kloudformation/${AWS::StackName}/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  IAMPolicyQueue:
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
            - "Fn::GetAtt":
              - InternetGatewayAttachmentQueue
              - Arn
          - Action:
            - ec2:AttachInternetGateway
            - ec2:DescribeInternetGateways
            - ec2:DescribeNetworkInterfaces
            - ec2:DetachInternetGateway
            Effect: Allow
            Resource:
            - "*"
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  InternetGatewayAttachmentQueue:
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
            - "Fn::GetAtt":
              - InternetGatewayQueue
              - Arn
          - Action:
            - ec2:CreateInternetGateway
            - ec2:CreateTags
            - ec2:DeleteInternetGateway
            - ec2:DeleteTags
            - ec2:DescribeInternetGateways
            Effect: Allow
            Resource:
            - "*"
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  InternetGatewayQueue:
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
  Logs:
    Properties:
      LogGroupName:
        "Fn::Sub": /aws/lambda/${AWS::StackName}
      RetentionInDays: 30
    Type: AWS::Logs::LogGroup
  NATGatewayFunction:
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
            - "Fn::GetAtt":
              - NATGatewayQueue
              - Arn
          - Action:
            - ec2:CreateNatGateway
            - ec2:CreateTags
            - ec2:DeleteNatGateway
            - ec2:DeleteTags
            - ec2:DescribeInternetGateways
            - ec2:DescribeNatGateways
            - ec2:DescribeSubnets
            Effect: Allow
            Resource:
            - "*"
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  NATGatewayQueue:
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
  RoleFunction:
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
            - "Fn::GetAtt":
              - RoleQueue
              - Arn
          - Action:
            - iam:CreateRole
            - iam:DeleteRole
            - iam:DeleteRolePermissionsBoundary
            - iam:DeleteRolePolicy
            - iam:DetachRolePolicy
            - iam:GetAccountAuthorizationDetails
            - iam:GetRole
            - iam:GetRolePolicy
            - iam:ListAttachedRolePolicies
            - iam:ListInstanceProfilesForRole
            - iam:ListRolePolicies
            - iam:ListRoles
            - iam:PutRolePermissionsBoundary
            - iam:PutRolePolicy
            - iam:TagRole
            - iam:UntagRole
            - iam:UpdateAssumeRolePolicy
            - iam:UpdateRole
            Effect: Allow
            Resource:
            - "*"
          - Action: iam:*
            Effect: Deny
            Resource:
            - "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:role/kloudformation/${AWS::StackName}/*
            - "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:policy/kloudformation/${AWS::StackName}/*
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  RoleQueue:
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
            - "Fn::GetAtt":
              - RouteQueue
              - Arn
          - Action:
            - ec2:CreateRoute
            - ec2:DeleteRoute
            - ec2:DescribeInternetGateways
            - ec2:DescribeRouteTables
            - ec2:ReplaceRoute
            Effect: Allow
            Resource:
            - "*"
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  RouteQueue:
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
            - "Fn::GetAtt":
              - RouteTableAssociationQueue
              - Arn
          - Action:
            - ec2:AssociateRouteTable
            - ec2:DescribeRouteTables
            - ec2:DisassociateRouteTable
            - ec2:ReplaceRouteTableAssociation
            Effect: Allow
            Resource:
            - "*"
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  RouteTableAssociationQueue:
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
            - "Fn::GetAtt":
              - RouteTableQueue
              - Arn
          - Action:
            - ec2:CreateRouteTable
            - ec2:CreateTags
            - ec2:DeleteRoute
            - ec2:DeleteRouteTable
            - ec2:DeleteTags
            - ec2:DescribeRouteTables
            Effect: Allow
            Resource:
            - "*"
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  RouteTableQueue:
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
            - "Fn::GetAtt":
              - SubnetQueue
              - Arn
          - Action:
            - ec2:CreateSubnet
            - ec2:CreateTags
            - ec2:DeleteSubnet
            - ec2:DeleteTags
            - ec2:DescribeNetworkInterfaces
            - ec2:DescribeSubnets
            - ec2:ModifySubnetAttribute
            Effect: Allow
            Resource:
            - "*"
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  SubnetQueue:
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
  Table:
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
  VPCFunction:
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
            - "Fn::GetAtt":
              - VPCQueue
              - Arn
          - Action:
            - ec2:CreateTags
            - ec2:CreateVpc
            - ec2:DeleteTags
            - ec2:DeleteVpc
            - ec2:DescribeInternetGateways
            - ec2:DescribeNetworkInterfaces
            - ec2:DescribeRouteTables
            - ec2:DescribeSecurityGroups
            - ec2:DescribeSubnets
            - ec2:DescribeVpcAttribute
            - ec2:DescribeVpcs
            - ec2:ModifyVpcAttribute
            - ec2:ModifyVpcTenancy
            Effect: Allow
            Resource:
            - "*"
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  VPCQueue:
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
            - "Fn::GetAtt":
              - VolumeQueue
              - Arn
          - Action:
            - ec2:CreateSnapshot
            - ec2:CreateTags
            - ec2:CreateVolume
            - ec2:DeleteTags
            - ec2:DeleteVolume
            - ec2:DescribeSnapshots
            - ec2:DescribeVolumes
            - ec2:ModifyVolume
            Effect: Allow
            Resource:
            - "*"
          - Action:
            - kms:CreateGrant
            - kms:Decrypt
            - kms:DescribeKey
            - kms:GenerateDataKeyWithoutPlaintext
            - kms:ReEncrypt*
            Condition:
              StringLike:
                "kms:ViaService": ec2.*.amazonaws.com
            Effect: Allow
            Resource:
            - "*"
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  VolumeQueue:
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
Transform: AWS::Serverless-2016-10-31
