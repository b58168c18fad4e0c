//! The most that a role made from an object can do, and what keeps objects' roles inside it.

use std::collections::BTreeSet;

use kloudformation_engine::marks;
use serde_json::{Value, json};

use super::{
    STACK, kind_policy,
    parameters::with_those_in,
    retained,
    statements::{allow, deny, named_policy, own_arn_prefix, when},
    sub,
};

/// Services that hand out or use other identities' rights. Only what is listed below is allowed of them.
const CLOSED: [&str; 9] = [
    "account:*",
    "cloudformation:*",
    "iam:*",
    "identitystore:*",
    "organizations:*",
    "rolesanywhere:*",
    "sso:*",
    "sso-directory:*",
    "sts:*",
];
const HARMLESS: [&str; 8] = [
    "cloudformation:Describe*",
    "cloudformation:List*",
    "cloudformation:SignalResource",
    "iam:CreateServiceLinkedRole",
    "iam:Get*",
    "iam:List*",
    "sts:GetCallerIdentity",
    "sts:GetServiceBearerToken",
];
/// Karpenter and EKS Auto Mode make their nodes' instance profiles.
const PROFILES: [&str; 5] = [
    "iam:AddRoleToInstanceProfile",
    "iam:CreateInstanceProfile",
    "iam:DeleteInstanceProfile",
    "iam:RemoveRoleFromInstanceProfile",
    "iam:TagInstanceProfile",
];
/// Whoever gets into the cluster that holds the objects can use every grant.
const CLUSTER_ACCESS: [&str; 3] = ["eks:AssociateAccessPolicy", "eks:CreateAccessEntry", "eks:UpdateAccessEntry"];
/// What ends a resource, or gets into it or its data, and no node or controller needs on one that an object made. IAM
/// cannot compare the resource's namespace with the role's: whoever assumes a role can choose its principal tags.
const SEIZING: [&str; 39] = [
    "autoscaling:DeleteAutoScalingGroup",
    "autoscaling:UpdateAutoScalingGroup",
    "ec2-instance-connect:Send*",
    "ec2:*IamInstanceProfile*",
    "ec2:CreateImage",
    "ec2:CreateLaunchTemplateVersion",
    "ec2:CreateReplaceRootVolumeTask",
    "ec2:CreateSnapshot*",
    "ec2:Delete*Gateway",
    "ec2:DeleteKeyPair",
    "ec2:DeleteLaunchTemplate*",
    "ec2:DeletePlacementGroup",
    "ec2:DeleteRouteTable",
    "ec2:DeleteSecurityGroup",
    "ec2:DeleteSubnet",
    "ec2:DeleteVolume",
    "ec2:DeleteVpc*",
    "ec2:DescribeInstanceAttribute",
    "ec2:GetConsole*",
    "ec2:GetLaunchTemplateData",
    "ec2:GetPasswordData",
    "ec2:ModifyInstanceAttribute",
    "ec2:ModifyLaunchTemplate",
    "ec2:ReleaseAddress",
    "ec2:StopInstances",
    "ec2:TerminateInstances",
    "eks:Associate*",
    "eks:Create*",
    "eks:Delete*",
    "eks:Disassociate*",
    "eks:Update*",
    "events:DeleteRule",
    "events:PutTargets",
    "logs:DeleteLogGroup",
    "sqs:DeleteQueue",
    "sqs:SetQueueAttributes",
    "ssm:DeleteParameter*",
    "ssm:SendCommand",
    "ssm:StartSession",
];
/// What adds to a role's rights, or to those who have them.
const EMPOWERING: [&str; 5] = [
    "iam:AttachRolePolicy",
    "iam:CreateRole",
    "iam:PutRolePermissionsBoundary",
    "iam:PutRolePolicy",
    "iam:UpdateAssumeRolePolicy",
];
const ANY_STACKS_POLICIES: &str = "arn:*:iam::*:policy/kloudformation/*";

/// It outlives the stack, because IAM keeps a policy for as long as a retained role has it.
pub fn policy() -> Value {
    let in_another_account = json!({"StringNotEquals": {"aws:ResourceAccount": {"Ref": "AWS::AccountId"}}});
    let statements = [
        json!({"Effect": "Allow", "NotAction": CLOSED, "Resource": "*"}),
        allow(&[HARMLESS.as_slice(), &PROFILES].concat(), "*"),
        // An instance has its role's rights, whatever boundary its launcher has.
        kind_policy::pass_role("BoundaryPassableRoles", &["ec2"]),
        when(allow(&["sts:AssumeRole", "sts:TagSession"], "*"), in_another_account),
        deny(&["*"], own_resources().into_iter().flat_map(|(_, arns)| arns).collect::<Vec<_>>()),
        when(
            deny(&["kms:*"], "*"),
            json!({"ForAnyValue:StringEquals": {"kms:ResourceAliases": sub(&format!("alias/{STACK}"))}}),
        ),
        when(
            deny(&["lambda:*EventSourceMapping"], "*"),
            json!({"ArnLike": {"lambda:FunctionArn": sub(&format!("arn:*:lambda:*:*:function:{STACK}-*"))}}),
        ),
        // Where `kloud install` and `sam deploy` put the code and the template.
        deny(
            &["s3:*"],
            json!([sub("arn:*:s3:::kloudformation-*-${AWS::AccountId}-*"), "arn:*:s3:::aws-sam-cli-managed-*"]),
        ),
        // The tags say whose a resource is.
        when(deny(&["*"], "*"), json!({"ForAnyValue:StringLike": {"aws:TagKeys": format!("{}*", marks::PREFIX)}})),
        deny(&CLUSTER_ACCESS, "*"),
        when(deny(&SEIZING, "*"), json!({"StringLike": {format!("aws:ResourceTag/{}", marks::STACK): "?*"}})),
    ];
    retained(named_policy("boundary", "The most that a role made by Kloudformation can do", &statements))
}

/// What the stack itself is made of, by service.
pub fn own_resources() -> [(&'static str, Vec<Value>); 7] {
    let named = |service: &'static str, names: &[&str]| {
        let arn = |name: &&str| sub(&format!("arn:*:{service}:*:${{AWS::AccountId}}:{}", name.replace('@', STACK)));
        (service, names.iter().map(arn).collect())
    };
    [
        ("iam", vec!["arn:*:iam::*:role/kloudformation/*".into(), ANY_STACKS_POLICIES.into()]),
        named("cloudwatch", &["alarm:@-*"]),
        named("dynamodb", &["table/@", "table/@/*"]),
        named("events", &["rule/@-*"]),
        named("lambda", &["function:@-*"]),
        named("logs", &["log-group:/aws/lambda/@", "log-group:/aws/lambda/@:*"]),
        named("sqs", &["@-*"]),
    ]
}

/// The denials by which a function with these actions empowers only roles that have a boundary, and widens none.
pub fn requirements(actions: &BTreeSet<String>) -> Vec<Value> {
    let declared = |all: &[&'static str]| all.iter().copied().filter(|one| actions.contains(*one)).collect::<Vec<_>>();
    let only_if = |condition, statement| json!({"Fn::If": [condition, statement, {"Ref": "AWS::NoValue"}]});
    let own = format!("{}{STACK}-boundary", own_arn_prefix("policy"));
    let boundaries = with_those_in("OtherBoundaries", &own);

    let mut denials = Vec::new();
    if let empowering @ [_, ..] = declared(&EMPOWERING).as_slice() {
        let unbounded = json!({"ArnNotLike": {"iam:PermissionsBoundary": boundaries}});
        denials.push(only_if("RolesAreBounded", when(deny(empowering, "*"), unbounded)));
    }
    if let lifting @ [_] = declared(&["iam:DeleteRolePermissionsBoundary"]).as_slice() {
        denials.push(only_if("RolesAreBounded", deny(lifting, "*")));
    }
    if let editing @ [_, ..] = declared(&["iam:CreatePolicy", "iam:CreatePolicyVersion"]).as_slice() {
        denials.push(only_if(
            "HasOtherBoundaries",
            deny(editing, json!({"Fn::Split": [",", {"Ref": "OtherBoundaries"}]})),
        ));
    }
    if let attaching @ [_] = declared(&["iam:AttachRolePolicy"]).as_slice() {
        denials.push(when(deny(attaching, "*"), json!({"ArnLike": {"iam:PolicyARN": ANY_STACKS_POLICIES}})));
    }
    denials
}
