# Made by `kloud generate` from the kinds' Rust types. Do not edit.
AWSTemplateFormatVersion: "2010-09-09"
Conditions:
  HasOperators:
    "Fn::Not":
    - "Fn::Equals":
      - Ref: Operators
      - ""
  HasOtherBoundaries:
    "Fn::Not":
    - "Fn::Equals":
      - Ref: OtherBoundaries
      - ""
  HasRole:
    "Fn::Equals":
    - Ref: EventsOnly
    - "false"
  RolesAreBounded:
    "Fn::Equals":
    - Ref: UnboundedRoles
    - "false"
Description: "Kloudformation: lets a stack in another account or region manage resources here"
Outputs:
  RoleArn:
    Condition: HasRole
    Description: A grant's role
    Value:
      "Fn::GetAtt":
      - Role
      - Arn
  Version:
    Description: The release that made this template
    Value: "0.2.0"
Parameters:
  BoundaryPassableRoles:
    AllowedPattern: arn:[^ ]+
    Default: arn:*:iam::*:role/kloudformation-nodes/*
    Description: ARN patterns of the roles that a role within the boundary, such as Karpenter's, may give to instances
    Type: CommaDelimitedList
  EventsOnly:
    AllowedValues:
    - "false"
    - "true"
    Default: "false"
    Description: "Only forward events: for each region after the first, and for the home account's other regions"
    Type: String
  ExternalId:
    AllowedPattern: "[\\w+=,.@:/-]{2,1224}"
    Description: What a grant must give as its externalId
    Type: String
  HomeAccount:
    AllowedPattern: "[0-9]{12}"
    Description: The account of the Kloudformation stack
    Type: String
  HomeRegion:
    AllowedPattern: "[a-z0-9-]+"
    Description: The region of the Kloudformation stack
    Type: String
  HomeStack:
    AllowedPattern: "[A-Za-z][A-Za-z0-9-]{0,30}"
    Description: The name of the Kloudformation stack
    Type: String
  Operators:
    AllowedPattern: (arn:[^, ]+(,arn:[^, ]+)*)?
    Default: ""
    Description: ARN patterns, with commas, of the home account's users and roles that may assume the role too
    Type: String
  OtherBoundaries:
    AllowedPattern: (arn:[^, ]+(,arn:[^, ]+)*)?
    Default: ""
    Description: ARN patterns, with commas, of further permissions boundaries that grants may name
    Type: String
  PassableRoles:
    AllowedPattern: arn:[^ ]+
    Default: arn:*:iam::*:role/*
    Description: ARN patterns of the roles that may be given to instances and clusters. Never the stack's own
    Type: CommaDelimitedList
  UnboundedRoles:
    AllowedValues:
    - "false"
    - "true"
    Default: "false"
    Description: Let the functions make and empower roles that have no boundary
    Type: String
Resources:
  AUTOSCALINGCalls1:
    Properties:
      EventPattern:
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
                      "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:role/kloudformation/${HomeStack}/
                - exists: false
        detail-type:
        - AWS API Call via CloudTrail
        source:
        - aws.autoscaling
      Name:
        "Fn::Sub": ${HomeStack}-forward-AUTOSCALINGCalls1
      Targets:
      - Arn:
          "Fn::Sub": arn:${AWS::Partition}:events:${HomeRegion}:${HomeAccount}:event-bus/default
        Id: home
        RoleArn:
          "Fn::GetAtt":
          - EventsRole
          - Arn
    Type: AWS::Events::Rule
  AddRoleToInstanceProfilePolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's AddRoleToInstanceProfile function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-AddRoleToInstanceProfile
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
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
    Type: AWS::IAM::ManagedPolicy
  AuthorizeEC2SecurityGroupEgressPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's AuthorizeEC2SecurityGroupEgress function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-AuthorizeEC2SecurityGroupEgress
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:security-group-rule/*
        - Action:
          - ec2:ModifySecurityGroupRules
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:security-group-rule/*
        - Action:
          - ec2:CreateTags
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:security-group-rule/*
          - arn:*:ec2:*:*:security-group/*
        - Action:
          - ec2:DeleteTags
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:security-group/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  AuthorizeEC2SecurityGroupIngressPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's AuthorizeEC2SecurityGroupIngress function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-AuthorizeEC2SecurityGroupIngress
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:security-group-rule/*
        - Action:
          - ec2:CreateTags
          - ec2:ModifySecurityGroupRules
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:security-group-rule/*
        - Action:
          - ec2:DeleteTags
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:security-group/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  AutoScalingGroupPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's AutoScalingGroup function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-AutoScalingGroup
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:autoscaling:*:*:autoScalingGroup:*
        - Action:
          - eks:TagResource
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
            StringLike:
              "eks:principalArn":
                "Fn::Sub": "*:role/kloudformation/${HomeStack}/*"
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:access-entry/*
        - Action:
          - eks:CreateAccessEntry
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringLike:
              "eks:principalArn":
                "Fn::Sub": "*:role/kloudformation/${HomeStack}/*"
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:cluster/*
        - Action:
          - autoscaling:DeleteTags
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
    Type: AWS::IAM::ManagedPolicy
  Boundary:
    Condition: HasRole
    DeletionPolicy: RetainExceptOnCreate
    Properties:
      Description: The most that a role made by Kloudformation can do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-boundary
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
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
          - "Fn::Sub": arn:*:cloudwatch:*:${AWS::AccountId}:alarm:${HomeStack}-*
          - "Fn::Sub": arn:*:dynamodb:*:${AWS::AccountId}:table/${HomeStack}
          - "Fn::Sub": arn:*:dynamodb:*:${AWS::AccountId}:table/${HomeStack}/*
          - "Fn::Sub": arn:*:events:*:${AWS::AccountId}:rule/${HomeStack}-*
          - "Fn::Sub": arn:*:lambda:*:${AWS::AccountId}:function:${HomeStack}-*
          - "Fn::Sub": arn:*:logs:*:${AWS::AccountId}:log-group:/aws/lambda/${HomeStack}
          - "Fn::Sub": arn:*:logs:*:${AWS::AccountId}:log-group:/aws/lambda/${HomeStack}:*
          - "Fn::Sub": arn:*:sqs:*:${AWS::AccountId}:${HomeStack}-*
        - Action:
          - kms:*
          Condition:
            "ForAnyValue:StringEquals":
              "kms:ResourceAliases":
                "Fn::Sub": alias/${HomeStack}
          Effect: Deny
          Resource: "*"
        - Action:
          - lambda:*EventSourceMapping
          Condition:
            ArnLike:
              "lambda:FunctionArn":
                "Fn::Sub": arn:*:lambda:*:*:function:${HomeStack}-*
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
  ClusterConfigPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's ClusterConfig function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-ClusterConfig
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
          - "Fn::Sub": arn:*:ssm:*:*:parameter/kloudformation/${HomeStack}/swarms/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  DockerSwarmPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's DockerSwarm function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-DockerSwarm
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
          - "Fn::Sub": arn:*:ssm:*:*:parameter/kloudformation/${HomeStack}/swarms/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  EC2Calls1:
    Properties:
      EventPattern:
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
                      "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:role/kloudformation/${HomeStack}/
                - exists: false
        detail-type:
        - AWS API Call via CloudTrail
        source:
        - aws.ec2
      Name:
        "Fn::Sub": ${HomeStack}-forward-EC2Calls1
      Targets:
      - Arn:
          "Fn::Sub": arn:${AWS::Partition}:events:${HomeRegion}:${HomeAccount}:event-bus/default
        Id: home
        RoleArn:
          "Fn::GetAtt":
          - EventsRole
          - Arn
    Type: AWS::Events::Rule
  EC2Calls2:
    Properties:
      EventPattern:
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
                      "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:role/kloudformation/${HomeStack}/
                - exists: false
        detail-type:
        - AWS API Call via CloudTrail
        source:
        - aws.ec2
      Name:
        "Fn::Sub": ${HomeStack}-forward-EC2Calls2
      Targets:
      - Arn:
          "Fn::Sub": arn:${AWS::Partition}:events:${HomeRegion}:${HomeAccount}:event-bus/default
        Id: home
        RoleArn:
          "Fn::GetAtt":
          - EventsRole
          - Arn
    Type: AWS::Events::Rule
  EC2InstancePolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's EC2Instance function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-EC2Instance
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:volume/*
        - Action:
          - ec2:CreateTags
          - ec2:RunInstances
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:instance/*
        - Action:
          - ec2:ModifyNetworkInterfaceAttribute
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:network-interface/*
        - Action:
          - ec2:ModifyVolume
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
    Type: AWS::IAM::ManagedPolicy
  EC2KeyPairPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's EC2KeyPair function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-EC2KeyPair
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:key-pair/*
        - Action:
          - ec2:CreateTags
          - ec2:DeleteKeyPair
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:key-pair/*
        - Action:
          - ec2:DeleteTags
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:key-pair/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  EC2Notifications:
    Properties:
      EventPattern:
        detail-type:
        - EC2 Instance State-change Notification
        source:
        - aws.ec2
      Name:
        "Fn::Sub": ${HomeStack}-forward-EC2Notifications
      Targets:
      - Arn:
          "Fn::Sub": arn:${AWS::Partition}:events:${HomeRegion}:${HomeAccount}:event-bus/default
        Id: home
        RoleArn:
          "Fn::GetAtt":
          - EventsRole
          - Arn
    Type: AWS::Events::Rule
  EC2SecurityGroupPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's EC2SecurityGroup function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-EC2SecurityGroup
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:security-group/*
        - Action:
          - ec2:DeleteTags
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:security-group/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  EC2VolumeAttachmentPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's EC2VolumeAttachment function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-EC2VolumeAttachment
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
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
    Type: AWS::IAM::ManagedPolicy
  EIPAssociationPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's EIPAssociation function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-EIPAssociation
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:elastic-ip/*
          - arn:*:ec2:*:*:network-interface/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  EIPPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's EIP function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-EIP
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:elastic-ip/*
        - Action:
          - ec2:CreateTags
          - ec2:ReleaseAddress
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:elastic-ip/*
        - Action:
          - ec2:DeleteTags
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:elastic-ip/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  EKSAccessEntryPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's EKSAccessEntry function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-EKSAccessEntry
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:access-entry/*
          - arn:*:eks:*:*:cluster/*
        - Action:
          - eks:CreateAccessEntry
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:access-entry/*
        - Action:
          - eks:UntagResource
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
    Type: AWS::IAM::ManagedPolicy
  EKSAddonPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's EKSAddon function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-EKSAddon
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:addon/*
        - Action:
          - eks:UntagResource
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:addon/*
        - Action:
          - eks:CreatePodIdentityAssociation
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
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
    Type: AWS::IAM::ManagedPolicy
  EKSCalls1:
    Properties:
      EventPattern:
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
                      "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:role/kloudformation/${HomeStack}/
                - exists: false
        detail-type:
        - AWS API Call via CloudTrail
        source:
        - aws.eks
      Name:
        "Fn::Sub": ${HomeStack}-forward-EKSCalls1
      Targets:
      - Arn:
          "Fn::Sub": arn:${AWS::Partition}:events:${HomeRegion}:${HomeAccount}:event-bus/default
        Id: home
        RoleArn:
          "Fn::GetAtt":
          - EventsRole
          - Arn
    Type: AWS::Events::Rule
  EKSClusterPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's EKSCluster function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-EKSCluster
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
          - "Fn::Sub": arn:*:ssm:*:*:parameter/kloudformation/${HomeStack}/swarms/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  EKSControlPlanePolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's EKSControlPlane function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-EKSControlPlane
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - "*"
        - Action:
          - eks:TagResource
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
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
    Type: AWS::IAM::ManagedPolicy
  EKSFargateProfilePolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's EKSFargateProfile function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-EKSFargateProfile
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:cluster/*
        - Action:
          - eks:TagResource
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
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
    Type: AWS::IAM::ManagedPolicy
  EKSIdentityProviderPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's EKSIdentityProvider function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-EKSIdentityProvider
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:cluster/*
        - Action:
          - eks:TagResource
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:identityproviderconfig/*
        - Action:
          - eks:UntagResource
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:identityproviderconfig/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  EKSNodeGroupPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's EKSNodeGroup function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-EKSNodeGroup
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
            StringLike:
              "eks:principalArn":
                "Fn::Sub": "*:role/kloudformation/${HomeStack}/*"
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:access-entry/*
        - Action:
          - eks:CreateAccessEntry
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringLike:
              "eks:principalArn":
                "Fn::Sub": "*:role/kloudformation/${HomeStack}/*"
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:autoscaling:*:*:autoScalingGroup:*
        - Action:
          - eks:UntagResource
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
    Type: AWS::IAM::ManagedPolicy
  EKSPodIdentityAssociationPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's EKSPodIdentityAssociation function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-EKSPodIdentityAssociation
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:cluster/*
        - Action:
          - eks:TagResource
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:podidentityassociation/*
        - Action:
          - eks:UntagResource
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
    Type: AWS::IAM::ManagedPolicy
  EgressOnlyInternetGatewayPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's EgressOnlyInternetGateway function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-EgressOnlyInternetGateway
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:egress-only-internet-gateway/*
        - Action:
          - ec2:CreateTags
          - ec2:DeleteEgressOnlyInternetGateway
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:egress-only-internet-gateway/*
        - Action:
          - ec2:DeleteTags
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:egress-only-internet-gateway/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  EventRulePolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's EventRule function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-EventRule
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:events:*:*:rule/*
        - Action:
          - events:UntagResource
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
          - "Fn::Sub": arn:*:events:*:${AWS::AccountId}:rule/${HomeStack}-*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  EventsRole:
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: events.amazonaws.com
        Version: "2012-10-17"
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      Policies:
      - PolicyDocument:
          Statement:
          - Action:
            - events:PutEvents
            Effect: Allow
            Resource:
              "Fn::Sub": arn:${AWS::Partition}:events:${HomeRegion}:${HomeAccount}:event-bus/default
          Version: "2012-10-17"
        PolicyName: work
    Type: AWS::IAM::Role
  IAMAttachRolePolicyPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's IAMAttachRolePolicy function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-IAMAttachRolePolicy
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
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
                    - "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:policy/kloudformation/${HomeStack}/${HomeStack}-boundary,${OtherBoundaries}
                  - - "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:policy/kloudformation/${HomeStack}/${HomeStack}-boundary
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
    Type: AWS::IAM::ManagedPolicy
  IAMCalls1:
    Properties:
      EventPattern:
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
                      "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:role/kloudformation/${HomeStack}/
                - exists: false
        detail-type:
        - AWS API Call via CloudTrail
        source:
        - aws.iam
      Name:
        "Fn::Sub": ${HomeStack}-forward-IAMCalls1
      Targets:
      - Arn:
          "Fn::Sub": arn:${AWS::Partition}:events:${HomeRegion}:${HomeAccount}:event-bus/default
        Id: home
        RoleArn:
          "Fn::GetAtt":
          - EventsRole
          - Arn
    Type: AWS::Events::Rule
  IAMInstanceProfilePolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's IAMInstanceProfile function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-IAMInstanceProfile
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:iam::*:instance-profile/*
        - Action:
          - iam:DeleteInstanceProfile
          - iam:TagInstanceProfile
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:iam::*:instance-profile/*
        - Action:
          - iam:UntagInstanceProfile
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
    Type: AWS::IAM::ManagedPolicy
  IAMOIDCProviderPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's IAMOIDCProvider function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-IAMOIDCProvider
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:iam::*:oidc-provider/*
        - Action:
          - iam:UntagOpenIDConnectProvider
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
    Type: AWS::IAM::ManagedPolicy
  IAMPolicyPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's IAMPolicy function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-IAMPolicy
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:iam::*:policy/*
        - Action:
          - iam:UntagPolicy
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
    Type: AWS::IAM::ManagedPolicy
  InternetGatewayAttachmentPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's InternetGatewayAttachment function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-InternetGatewayAttachment
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:internet-gateway/*
          - arn:*:ec2:*:*:vpc/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  InternetGatewayPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's InternetGateway function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-InternetGateway
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:internet-gateway/*
        - Action:
          - ec2:CreateTags
          - ec2:DeleteInternetGateway
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:internet-gateway/*
        - Action:
          - ec2:DeleteTags
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:internet-gateway/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  LOGSCalls1:
    Properties:
      EventPattern:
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
                      "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:role/kloudformation/${HomeStack}/
                - exists: false
        detail-type:
        - AWS API Call via CloudTrail
        source:
        - aws.logs
      Name:
        "Fn::Sub": ${HomeStack}-forward-LOGSCalls1
      Targets:
      - Arn:
          "Fn::Sub": arn:${AWS::Partition}:events:${HomeRegion}:${HomeAccount}:event-bus/default
        Id: home
        RoleArn:
          "Fn::GetAtt":
          - EventsRole
          - Arn
    Type: AWS::Events::Rule
  LaunchTemplatePolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's LaunchTemplate function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-LaunchTemplate
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:launch-template/*
        - Action:
          - ec2:DeleteTags
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:launch-template/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  LogGroupPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's LogGroup function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-LogGroup
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:logs:*:*:log-group:*
        - Action:
          - logs:UntagResource
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
          - "Fn::Sub": arn:*:logs:*:${AWS::AccountId}:log-group:/aws/lambda/${HomeStack}
          - "Fn::Sub": arn:*:logs:*:${AWS::AccountId}:log-group:/aws/lambda/${HomeStack}:*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  MachinePolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's Machine function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-Machine
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:volume/*
        - Action:
          - ec2:CreateTags
          - ec2:RunInstances
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:instance/*
        - Action:
          - ec2:ModifyNetworkInterfaceAttribute
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:network-interface/*
        - Action:
          - elasticloadbalancing:DeregisterInstancesFromLoadBalancer
          - elasticloadbalancing:RegisterInstancesWithLoadBalancer
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:elasticloadbalancing:*:*:loadbalancer/*
        - Action:
          - elasticloadbalancing:DeregisterTargets
          - elasticloadbalancing:RegisterTargets
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
    Type: AWS::IAM::ManagedPolicy
  MachineSetPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's MachineSet function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-MachineSet
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
        - Action:
          - ec2:DescribeImages
          - ec2:DescribeInstances
          - ec2:DescribeSubnets
          Effect: Allow
          Resource:
          - "*"
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  NATGatewayPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's NATGateway function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-NATGateway
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:natgateway/*
        - Action:
          - ec2:CreateTags
          - ec2:DeleteNatGateway
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:natgateway/*
        - Action:
          - ec2:DeleteTags
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:natgateway/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  NodePoolPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's NodePool function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-NodePool
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
        - Action:
          - ec2:DescribeImages
          - ec2:DescribeInstanceTypes
          - ec2:DescribeInstances
          - ec2:DescribeSubnets
          Effect: Allow
          Resource:
          - "*"
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  PlacementGroupPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's PlacementGroup function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-PlacementGroup
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:placement-group/*
        - Action:
          - ec2:CreateTags
          - ec2:DeletePlacementGroup
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:placement-group/*
        - Action:
          - ec2:DeleteTags
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:placement-group/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  Role:
    Condition: HasRole
    Properties:
      AssumeRolePolicyDocument:
        Statement:
        - Action: sts:AssumeRole
          Condition:
            ArnLike:
              "aws:PrincipalArn":
                "Fn::If":
                - HasOperators
                - "Fn::Split":
                  - ","
                  - "Fn::Sub": arn:${AWS::Partition}:iam::${HomeAccount}:role/kloudformation/${HomeStack}/*,${Operators}
                - - "Fn::Sub": arn:${AWS::Partition}:iam::${HomeAccount}:role/kloudformation/${HomeStack}/*
            StringEquals:
              "sts:ExternalId":
                Ref: ExternalId
          Effect: Allow
          Principal:
            AWS:
              "Fn::Sub": arn:${AWS::Partition}:iam::${HomeAccount}:root
        Version: "2012-10-17"
      ManagedPolicyArns:
      - Ref: RolePolicy1
      - Ref: RolePolicy2
      - Ref: RolePolicy3
      - Ref: RolePolicy4
      - Ref: RolePolicy5
      - Ref: RolePolicy6
      - Ref: RolePolicy7
      - Ref: RolePolicy8
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      RoleName:
        "Fn::Sub": ${HomeStack}-member
    Type: AWS::IAM::Role
  RolePolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's Role function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-Role
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:iam::*:role/*
        - Action:
          - iam:UntagRole
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                    - "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:policy/kloudformation/${HomeStack}/${HomeStack}-boundary,${OtherBoundaries}
                  - - "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:policy/kloudformation/${HomeStack}/${HomeStack}-boundary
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
    Type: AWS::IAM::ManagedPolicy
  RolePolicy1:
    Condition: HasRole
    Properties:
      Description: A part of what Kloudformation's functions may do between them
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - autoscaling:DescribeAutoScalingGroups
          - autoscaling:DescribeScalingActivities
          - ec2:DescribeAccountAttributes
          - ec2:DescribeAddresses
          - ec2:DescribeAvailabilityZones
          - ec2:DescribeClassicLinkInstances
          - ec2:DescribeEgressOnlyInternetGateways
          - ec2:DescribeIamInstanceProfileAssociations
          - ec2:DescribeImages
          - ec2:DescribeInstanceAttribute
          - ec2:DescribeInstanceTypeOfferings
          - ec2:DescribeInstanceTypes
          - ec2:DescribeInstances
          - ec2:DescribeInternetGateways
          - ec2:DescribeKeyPairs
          - ec2:DescribeLaunchTemplateVersions
          - ec2:DescribeLaunchTemplates
          - ec2:DescribeNatGateways
          - ec2:DescribeNetworkInterfaces
          - ec2:DescribePlacementGroups
          - ec2:DescribeRouteTables
          - ec2:DescribeSecurityGroupRules
          - ec2:DescribeSecurityGroups
          - ec2:DescribeSnapshots
          - ec2:DescribeSubnets
          - ec2:DescribeVolumes
          - ec2:DescribeVpcAttribute
          - ec2:DescribeVpcClassicLink
          - ec2:DescribeVpcEndpoints
          - ec2:DescribeVpcs
          - eks:DescribeAccessEntry
          - eks:DescribeAddon
          - eks:DescribeAddonConfiguration
          - eks:DescribeAddonVersions
          - eks:DescribeCluster
          - eks:DescribeClusterVersions
          - eks:DescribeFargateProfile
          - eks:DescribeIdentityProviderConfig
          - eks:DescribeNodegroup
          - eks:DescribePodIdentityAssociation
          - eks:DescribeUpdate
          - eks:ListAccessEntries
          - eks:ListAddons
          - eks:ListAssociatedAccessPolicies
          - eks:ListClusters
          - eks:ListFargateProfiles
          - eks:ListIdentityProviderConfigs
          - eks:ListInsights
          - eks:ListNodegroups
          - eks:ListPodIdentityAssociations
          - elasticloadbalancing:DescribeLoadBalancers
          - elasticloadbalancing:DescribeTags
          - elasticloadbalancing:DescribeTargetGroups
          - elasticloadbalancing:DescribeTargetHealth
          - events:DescribeRule
          - events:ListRules
          - events:ListTagsForResource
          - events:ListTargetsByRule
          - iam:GetAccountAuthorizationDetails
          - iam:GetInstanceProfile
          - iam:GetOpenIDConnectProvider
          - iam:GetPolicy
          - iam:GetPolicyVersion
          - iam:GetRole
          - iam:GetRolePolicy
          - iam:ListAttachedRolePolicies
          - iam:ListEntitiesForPolicy
          - iam:ListInstanceProfiles
          - iam:ListInstanceProfilesForRole
          - iam:ListOpenIDConnectProviders
          - iam:ListPolicies
          - iam:ListPolicyVersions
          - iam:ListRolePolicies
          - iam:ListRoles
          - kms:DescribeKey
          - logs:DescribeLogGroups
          - logs:ListTagsForResource
          - sqs:GetQueueAttributes
          - sqs:GetQueueUrl
          - sqs:ListQueueTags
          - sqs:ListQueues
          - ssm:DescribeParameters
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
          - ec2:CreateNatGateway
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:elastic-ip/*
          - arn:*:ec2:*:*:subnet/*
          - arn:*:ec2:*:*:vpc/*
        - Action:
          - ec2:AssociateSubnetCidrBlock
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:ipam-pool/*
        - Action:
          - ec2:AllocateAddress
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:ipam-pool/*
          - arn:*:ec2:*:*:ipv4pool-ec2/*
        - Action:
          - ec2:AssociateVpcCidrBlock
          - ec2:CreateVpc
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:ipam-pool/*
          - arn:*:ec2:*:*:ipv6pool-ec2/*
        - Action:
          - ec2:CreateSubnet
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:ipam-pool/*
          - arn:*:ec2:*:*:vpc/*
        - Action:
          - ec2:ModifySecurityGroupRules
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:prefix-list/*
        - Action:
          - ec2:AssociateRouteTable
          - ec2:DisassociateRouteTable
          - ec2:ReplaceRouteTableAssociation
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:route-table/*
        - Action:
          - ec2:ModifyNetworkInterfaceAttribute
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
          - ec2:ModifyInstanceAttribute
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:security-group/*
          - arn:*:ec2:*:*:volume/*
        - Action:
          - ec2:CreateSnapshot
          - ec2:CreateVolume
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:snapshot/*
        - Action:
          - ec2:CreateEgressOnlyInternetGateway
          - ec2:CreateRouteTable
          - ec2:CreateSecurityGroup
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:vpc/*
        - Action:
          - eks:CreateAddon
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:podidentityassociation/*
        - Action:
          - ec2:StartInstances
          Effect: Allow
          Resource:
          - arn:*:license-manager:*:*:license-configuration:*
          - arn:*:resource-groups:*:*:group/*
        - Action:
          - route53:AssociateVPCWithHostedZone
          - route53:DisassociateVPCFromHostedZone
          Effect: Allow
          Resource:
          - arn:*:route53:::hostedzone/*
        - Action:
          - ssm:GetParameter
          - ssm:GetParametersByPath
          Effect: Allow
          Resource:
          - arn:*:ssm:*:*:parameter/aws/service/*
          - "Fn::Sub": arn:*:ssm:*:*:parameter/kloudformation/${HomeStack}/swarms/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  RolePolicy2:
    Condition: HasRole
    Properties:
      Description: A part of what Kloudformation's functions may do between them
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - ssm:AddTagsToResource
          - ssm:DeleteParameters
          - ssm:ListTagsForResource
          - ssm:PutParameter
          - ssm:RemoveTagsFromResource
          Effect: Allow
          Resource:
          - "Fn::Sub": arn:*:ssm:*:*:parameter/kloudformation/${HomeStack}/swarms/*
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:volume/*
        - Action:
          - eks:CreateCluster
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - "*"
        - Action:
          - autoscaling:CreateAutoScalingGroup
          - autoscaling:CreateOrUpdateTags
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:autoscaling:*:*:autoScalingGroup:*
        - Action:
          - ec2:CreateEgressOnlyInternetGateway
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:egress-only-internet-gateway/*
        - Action:
          - ec2:CreateTags
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:egress-only-internet-gateway/*
          - arn:*:ec2:*:*:elastic-ip/*
          - arn:*:ec2:*:*:instance/*
          - arn:*:ec2:*:*:internet-gateway/*
          - arn:*:ec2:*:*:key-pair/*
          - arn:*:ec2:*:*:launch-template/*
          - arn:*:ec2:*:*:natgateway/*
          - arn:*:ec2:*:*:placement-group/*
          - arn:*:ec2:*:*:route-table/*
          - arn:*:ec2:*:*:security-group-rule/*
          - arn:*:ec2:*:*:security-group/*
          - arn:*:ec2:*:*:subnet/*
          - arn:*:ec2:*:*:volume/*
          - arn:*:ec2:*:*:vpc-endpoint/*
          - arn:*:ec2:*:*:vpc/*
        - Action:
          - ec2:AllocateAddress
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:elastic-ip/*
        - Action:
          - ec2:RunInstances
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:instance/*
        - Action:
          - ec2:CreateInternetGateway
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:internet-gateway/*
        - Action:
          - ec2:ImportKeyPair
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:key-pair/*
        - Action:
          - ec2:CreateLaunchTemplate
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:launch-template/*
        - Action:
          - ec2:CreateNatGateway
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:natgateway/*
        - Action:
          - ec2:CreatePlacementGroup
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:placement-group/*
        - Action:
          - ec2:CreateRouteTable
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:route-table/*
        - Action:
          - ec2:AuthorizeSecurityGroupEgress
          - ec2:AuthorizeSecurityGroupIngress
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:security-group-rule/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  RolePolicy3:
    Condition: HasRole
    Properties:
      Description: A part of what Kloudformation's functions may do between them
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - ec2:CreateSecurityGroup
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:security-group/*
        - Action:
          - ec2:CreateSubnet
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:subnet/*
        - Action:
          - ec2:CreateVolume
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:volume/*
        - Action:
          - ec2:CreateVpcEndpoint
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:vpc-endpoint/*
        - Action:
          - ec2:CreateVpc
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:vpc/*
        - Action:
          - eks:TagResource
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:access-entry/*
          - arn:*:eks:*:*:addon/*
          - arn:*:eks:*:*:cluster/*
          - arn:*:eks:*:*:fargateprofile/*
          - arn:*:eks:*:*:identityproviderconfig/*
          - arn:*:eks:*:*:nodegroup/*
          - arn:*:eks:*:*:podidentityassociation/*
        - Action:
          - eks:AssociateIdentityProviderConfig
          - eks:CreateAccessEntry
          - eks:CreateAddon
          - eks:CreateFargateProfile
          - eks:CreateNodegroup
          - eks:CreatePodIdentityAssociation
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:cluster/*
        - Action:
          - events:PutRule
          - events:TagResource
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:events:*:*:rule/*
        - Action:
          - iam:CreateInstanceProfile
          - iam:TagInstanceProfile
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:iam::*:instance-profile/*
        - Action:
          - iam:CreateOpenIDConnectProvider
          - iam:TagOpenIDConnectProvider
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:iam::*:oidc-provider/*
        - Action:
          - iam:CreatePolicy
          - iam:TagPolicy
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:iam::*:policy/*
        - Action:
          - iam:CreateRole
          - iam:TagRole
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:iam::*:role/*
        - Action:
          - logs:CreateLogGroup
          - logs:TagResource
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:logs:*:*:log-group:*
        - Action:
          - sqs:CreateQueue
          - sqs:TagQueue
          Condition:
            StringEquals:
              "aws:RequestTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:sqs:*:*:*
        - Action:
          - ec2:DeleteEgressOnlyInternetGateway
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:egress-only-internet-gateway/*
        - Action:
          - ec2:ReleaseAddress
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:elastic-ip/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  RolePolicy4:
    Condition: HasRole
    Properties:
      Description: A part of what Kloudformation's functions may do between them
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:autoscaling:*:*:autoScalingGroup:*
        - Action:
          - ec2:CreateTags
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:egress-only-internet-gateway/*
          - arn:*:ec2:*:*:elastic-ip/*
          - arn:*:ec2:*:*:instance/*
          - arn:*:ec2:*:*:internet-gateway/*
          - arn:*:ec2:*:*:key-pair/*
          - arn:*:ec2:*:*:launch-template/*
          - arn:*:ec2:*:*:natgateway/*
          - arn:*:ec2:*:*:placement-group/*
          - arn:*:ec2:*:*:route-table/*
          - arn:*:ec2:*:*:security-group-rule/*
          - arn:*:ec2:*:*:security-group/*
          - arn:*:ec2:*:*:subnet/*
          - arn:*:ec2:*:*:volume/*
          - arn:*:ec2:*:*:vpc-endpoint/*
          - arn:*:ec2:*:*:vpc/*
        - Action:
          - ec2:AssociateIamInstanceProfile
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:instance/*
        - Action:
          - ec2:DeleteInternetGateway
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:internet-gateway/*
        - Action:
          - ec2:DeleteKeyPair
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:key-pair/*
        - Action:
          - ec2:CreateLaunchTemplateVersion
          - ec2:DeleteLaunchTemplate
          - ec2:ModifyLaunchTemplate
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:launch-template/*
        - Action:
          - ec2:DeleteNatGateway
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:natgateway/*
        - Action:
          - ec2:DeletePlacementGroup
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:placement-group/*
        - Action:
          - ec2:DeleteRoute
          - ec2:DeleteRouteTable
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:route-table/*
        - Action:
          - ec2:ModifySecurityGroupRules
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:security-group-rule/*
        - Action:
          - ec2:DeleteSecurityGroup
          - ec2:RevokeSecurityGroupEgress
          - ec2:RevokeSecurityGroupIngress
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:security-group/*
        - Action:
          - ec2:AssociateSubnetCidrBlock
          - ec2:DeleteSubnet
          - ec2:ModifySubnetAttribute
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:subnet/*
        - Action:
          - ec2:CreateSnapshot
          - ec2:DeleteVolume
          - ec2:ModifyVolume
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:volume/*
        - Action:
          - ec2:DeleteVpcEndpoints
          - ec2:ModifyVpcEndpoint
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:vpc-endpoint/*
        - Action:
          - ec2:DeleteVpc
          - ec2:ModifyVpcAttribute
          - ec2:ModifyVpcTenancy
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:vpc/*
        - Action:
          - eks:AssociateAccessPolicy
          - eks:DeleteAccessEntry
          - eks:DisassociateAccessPolicy
          - eks:UpdateAccessEntry
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:access-entry/*
        - Action:
          - eks:DeleteAddon
          - eks:UpdateAddon
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:addon/*
        - Action:
          - ec2:CreateTags
          Condition:
            StringEquals:
              "ec2:CreateAction":
              - CreateSnapshot
          Effect: Allow
          Resource:
          - "*"
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  RolePolicy5:
    Condition: HasRole
    Properties:
      Description: A part of what Kloudformation's functions may do between them
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - eks:TagResource
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:access-entry/*
          - arn:*:eks:*:*:addon/*
          - arn:*:eks:*:*:cluster/*
          - arn:*:eks:*:*:fargateprofile/*
          - arn:*:eks:*:*:identityproviderconfig/*
          - arn:*:eks:*:*:nodegroup/*
          - arn:*:eks:*:*:podidentityassociation/*
        - Action:
          - eks:AssociateEncryptionConfig
          - eks:DeleteCluster
          - eks:UpdateClusterConfig
          - eks:UpdateClusterVersion
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:cluster/*
        - Action:
          - eks:DeleteFargateProfile
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:fargateprofile/*
        - Action:
          - eks:DisassociateIdentityProviderConfig
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:identityproviderconfig/*
        - Action:
          - eks:DeleteNodegroup
          - eks:UpdateNodegroupConfig
          - eks:UpdateNodegroupVersion
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:nodegroup/*
        - Action:
          - eks:DeletePodIdentityAssociation
          - eks:UpdatePodIdentityAssociation
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:podidentityassociation/*
        - Action:
          - events:DeleteRule
          - events:PutRule
          - events:PutTargets
          - events:RemoveTargets
          - events:TagResource
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:events:*:*:rule/*
        - Action:
          - iam:DeleteInstanceProfile
          - iam:TagInstanceProfile
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:iam::*:instance-profile/*
        - Action:
          - iam:AddClientIDToOpenIDConnectProvider
          - iam:DeleteOpenIDConnectProvider
          - iam:RemoveClientIDFromOpenIDConnectProvider
          - iam:TagOpenIDConnectProvider
          - iam:UpdateOpenIDConnectProviderThumbprint
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:iam::*:oidc-provider/*
        - Action:
          - iam:CreatePolicyVersion
          - iam:DeletePolicy
          - iam:DeletePolicyVersion
          - iam:TagPolicy
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:iam::*:policy/*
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:iam::*:role/*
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:logs:*:*:log-group:*
        - Action:
          - sqs:DeleteQueue
          - sqs:SetQueueAttributes
          - sqs:TagQueue
          Condition:
            StringEquals:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:sqs:*:*:*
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
          - iam:CreateServiceLinkedRole
          Condition:
            StringEquals:
              "iam:AWSServiceName":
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
                "Fn::Sub": ${HomeStack}
            StringLike:
              "eks:principalArn":
                "Fn::Sub": "*:role/kloudformation/${HomeStack}/*"
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:access-entry/*
        - Action:
          - ec2:ModifyNetworkInterfaceAttribute
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:network-interface/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  RolePolicy6:
    Condition: HasRole
    Properties:
      Description: A part of what Kloudformation's functions may do between them
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - eks:CreateAccessEntry
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
            StringLike:
              "eks:principalArn":
                "Fn::Sub": "*:role/kloudformation/${HomeStack}/*"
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:autoscaling:*:*:autoScalingGroup:*
        - Action:
          - ec2:DeleteTags
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:egress-only-internet-gateway/*
          - arn:*:ec2:*:*:elastic-ip/*
          - arn:*:ec2:*:*:instance/*
          - arn:*:ec2:*:*:internet-gateway/*
          - arn:*:ec2:*:*:key-pair/*
          - arn:*:ec2:*:*:launch-template/*
          - arn:*:ec2:*:*:natgateway/*
          - arn:*:ec2:*:*:placement-group/*
          - arn:*:ec2:*:*:route-table/*
          - arn:*:ec2:*:*:security-group-rule/*
          - arn:*:ec2:*:*:security-group/*
          - arn:*:ec2:*:*:subnet/*
          - arn:*:ec2:*:*:volume/*
          - arn:*:ec2:*:*:vpc-endpoint/*
          - arn:*:ec2:*:*:vpc/*
        - Action:
          - ec2:AssociateAddress
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:elastic-ip/*
          - arn:*:ec2:*:*:network-interface/*
        - Action:
          - ec2:AttachVolume
          - ec2:DetachVolume
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:instance/*
          - arn:*:ec2:*:*:volume/*
        - Action:
          - ec2:AttachInternetGateway
          - ec2:DetachInternetGateway
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:internet-gateway/*
          - arn:*:ec2:*:*:vpc/*
        - Action:
          - ec2:CreateRoute
          - ec2:CreateVpcEndpoint
          - ec2:DeleteRoute
          - ec2:ModifyVpcEndpoint
          - ec2:ReplaceRoute
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:route-table/*
        - Action:
          - ec2:AuthorizeSecurityGroupEgress
          - ec2:AuthorizeSecurityGroupIngress
          - ec2:ModifySecurityGroupRules
          - ec2:RevokeSecurityGroupEgress
          - ec2:RevokeSecurityGroupIngress
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:security-group/*
        - Action:
          - ec2:AssociateRouteTable
          - ec2:DisassociateRouteTable
          - ec2:ReplaceRouteTableAssociation
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:subnet/*
        - Action:
          - ec2:ModifyVolume
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:volume/*
        - Action:
          - ec2:AssociateVpcCidrBlock
          - ec2:DisassociateVpcCidrBlock
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:vpc/*
        - Action:
          - eks:UntagResource
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:access-entry/*
          - arn:*:eks:*:*:addon/*
          - arn:*:eks:*:*:cluster/*
          - arn:*:eks:*:*:fargateprofile/*
          - arn:*:eks:*:*:identityproviderconfig/*
          - arn:*:eks:*:*:nodegroup/*
          - arn:*:eks:*:*:podidentityassociation/*
        - Action:
          - eks:CreatePodIdentityAssociation
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:eks:*:*:podidentityassociation/*
        - Action:
          - elasticloadbalancing:DeregisterInstancesFromLoadBalancer
          - elasticloadbalancing:RegisterInstancesWithLoadBalancer
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:elasticloadbalancing:*:*:loadbalancer/*
        - Action:
          - events:UntagResource
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:events:*:*:rule/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  RolePolicy7:
    Condition: HasRole
    Properties:
      Description: A part of what Kloudformation's functions may do between them
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - elasticloadbalancing:DeregisterTargets
          - elasticloadbalancing:RegisterTargets
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:elasticloadbalancing:*:*:targetgroup/*
        - Action:
          - iam:AddRoleToInstanceProfile
          - iam:RemoveRoleFromInstanceProfile
          - iam:UntagInstanceProfile
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:iam::*:instance-profile/*
        - Action:
          - iam:UntagOpenIDConnectProvider
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:iam::*:oidc-provider/*
        - Action:
          - iam:UntagPolicy
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:iam::*:policy/*
        - Action:
          - iam:AttachRolePolicy
          - iam:DetachRolePolicy
          - iam:UntagRole
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:iam::*:role/*
        - Action:
          - logs:UntagResource
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:logs:*:*:log-group:*
        - Action:
          - sqs:UntagQueue
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:sqs:*:*:*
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
              - autoscaling.amazonaws.com
              - ec2.amazonaws.com
              - eks.amazonaws.com
              - eks-fargate-pods.amazonaws.com
              - eks-nodegroup.amazonaws.com
              - pods.eks.amazonaws.com
          Effect: Allow
          Resource:
            Ref: PassableRoles
        - Action:
          - iam:AddClientIDToOpenIDConnectProvider
          - iam:AddRoleToInstanceProfile
          - iam:AttachRolePolicy
          - iam:CreateInstanceProfile
          - iam:CreateOpenIDConnectProvider
          - iam:CreatePolicy
          - iam:CreatePolicyVersion
          - iam:CreateRole
          - iam:CreateServiceLinkedRole
          - iam:DeleteInstanceProfile
          - iam:DeleteOpenIDConnectProvider
          - iam:DeletePolicy
          - iam:DeletePolicyVersion
          - iam:DeleteRole
          - iam:DeleteRolePermissionsBoundary
          - iam:DeleteRolePolicy
          - iam:DetachRolePolicy
          - iam:PassRole
          - iam:PutRolePermissionsBoundary
          - iam:PutRolePolicy
          - iam:RemoveClientIDFromOpenIDConnectProvider
          - iam:RemoveRoleFromInstanceProfile
          - iam:TagInstanceProfile
          - iam:TagOpenIDConnectProvider
          - iam:TagPolicy
          - iam:TagRole
          - iam:UntagInstanceProfile
          - iam:UntagOpenIDConnectProvider
          - iam:UntagPolicy
          - iam:UntagRole
          - iam:UpdateAssumeRolePolicy
          - iam:UpdateOpenIDConnectProviderThumbprint
          - iam:UpdateRole
          Effect: Deny
          Resource:
          - arn:*:iam::*:role/kloudformation/*
          - arn:*:iam::*:policy/kloudformation/*
        - Action:
          - events:DeleteRule
          - events:PutRule
          - events:PutTargets
          - events:RemoveTargets
          - events:TagResource
          - events:UntagResource
          Effect: Deny
          Resource:
          - "Fn::Sub": arn:*:events:*:${AWS::AccountId}:rule/${HomeStack}-*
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
          - "Fn::Sub": arn:*:logs:*:${AWS::AccountId}:log-group:/aws/lambda/${HomeStack}
          - "Fn::Sub": arn:*:logs:*:${AWS::AccountId}:log-group:/aws/lambda/${HomeStack}:*
        - Action:
          - sqs:CreateQueue
          - sqs:DeleteQueue
          - sqs:SetQueueAttributes
          - sqs:TagQueue
          - sqs:UntagQueue
          Effect: Deny
          Resource:
          - "Fn::Sub": arn:*:sqs:*:${AWS::AccountId}:${HomeStack}-*
        - Action:
          - iam:AttachRolePolicy
          Condition:
            ArnLike:
              "iam:PolicyARN": arn:*:iam::*:policy/kloudformation/*
          Effect: Deny
          Resource: "*"
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  RolePolicy8:
    Condition: HasRole
    Properties:
      Description: A part of what Kloudformation's functions may do between them
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
        - "Fn::If":
          - RolesAreBounded
          - Action:
            - iam:AttachRolePolicy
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
                    - "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:policy/kloudformation/${HomeStack}/${HomeStack}-boundary,${OtherBoundaries}
                  - - "Fn::Sub": arn:${AWS::Partition}:iam::${AWS::AccountId}:policy/kloudformation/${HomeStack}/${HomeStack}-boundary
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
    Type: AWS::IAM::ManagedPolicy
  RoutePolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's Route function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-Route
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:route-table/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  RouteTableAssociationPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's RouteTableAssociation function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-RouteTableAssociation
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:subnet/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  RouteTablePolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's RouteTable function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-RouteTable
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:route-table/*
        - Action:
          - ec2:DeleteTags
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:route-table/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  SQSQueuePolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's SQSQueue function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-SQSQueue
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:sqs:*:*:*
        - Action:
          - sqs:UntagQueue
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
          - "Fn::Sub": arn:*:sqs:*:${AWS::AccountId}:${HomeStack}-*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  SubnetPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's Subnet function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-Subnet
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:subnet/*
        - Action:
          - ec2:DeleteTags
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:subnet/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  SwarmStorePolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's SwarmStore function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-SwarmStore
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
          - "Fn::Sub": arn:*:ssm:*:*:parameter/kloudformation/${HomeStack}/swarms/*
        - Action:
          - ssm:AddTagsToResource
          - ssm:DeleteParameters
          - ssm:ListTagsForResource
          - ssm:PutParameter
          - ssm:RemoveTagsFromResource
          Effect: Allow
          Resource:
          - "Fn::Sub": arn:*:ssm:*:*:parameter/kloudformation/${HomeStack}/swarms/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  VPCCidrBlockPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's VPCCidrBlock function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-VPCCidrBlock
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:vpc/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  VPCEndpointPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's VPCEndpoint function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-VPCEndpoint
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:vpc-endpoint/*
        - Action:
          - ec2:CreateVpcEndpoint
          - ec2:ModifyVpcEndpoint
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:route-table/*
        - Action:
          - ec2:DeleteTags
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:vpc-endpoint/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  VPCPolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's VPC function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-VPC
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:vpc/*
        - Action:
          - ec2:DeleteTags
          Condition:
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
          Effect: Allow
          Resource:
          - arn:*:ec2:*:*:vpc/*
        Version: "2012-10-17"
    Type: AWS::IAM::ManagedPolicy
  VolumePolicy:
    Condition: HasRole
    Properties:
      Description: What Kloudformation's Volume function may do
      ManagedPolicyName:
        "Fn::Sub": ${HomeStack}-Volume
      Path:
        "Fn::Sub": /kloudformation/${HomeStack}/
      PolicyDocument:
        Statement:
        - Action:
          - sts:GetCallerIdentity
          Effect: Allow
          Resource: "*"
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
                "Fn::Sub": ${HomeStack}
            StringEqualsIfExists:
              "aws:ResourceTag/kloudformation.dev/stack":
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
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
                "Fn::Sub": ${HomeStack}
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
    Type: AWS::IAM::ManagedPolicy
