//! IAM roles, and those of workloads.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{CONTROL_PLANE, Link, Plan, any, short, tags};
use crate::clusters::{
    bootstrap::BootstrapAccount,
    policies::{Permissions, allow, document, trust_in, when},
    spec::{Pairs, PodIdentity, ServiceAccount},
};

pub const ROLE_ANNOTATION: &str = "eks.amazonaws.com/role-arn";
pub const INLINE: &str = "Inline";
/// The stack's boundary lets a controller pass only the roles under this path to the instances that it launches.
pub const PASSABLE_PATH: &str = "/kloudformation-nodes/";
const PODS: [&str; 2] = ["sts:AssumeRole", "sts:TagSession"];

#[derive(Default)]
pub struct Role<'a> {
    pub name: Option<&'a str>,
    pub path: Option<&'a str>,
    pub boundary: Option<&'a str>,
    pub tags: Option<&'a Pairs>,
    pub permissions: Permissions,
}

pub fn account_role(account: &ServiceAccount) -> String {
    role_of(
        &format!("account/{}/{}", account.metadata.namespace(), account.metadata.name),
        account.role_name.as_deref(),
    )
}

/// A role cannot be renamed, so its name is part of what it is.
fn role_of(owner: &str, name: Option<&str>) -> String {
    format!("{owner}/role{}", name.map(|name| format!("/{name}")).unwrap_or_default())
}

impl Plan<'_> {
    pub(super) fn role(&mut self, owner: &str, trust: Value, wanted: &Role) -> Link {
        let inline = &wanted.permissions.inline;
        let fields = json!({
            "roleName": wanted.name,
            "path": wanted.path,
            "assumeRolePolicyDocument": document(&[trust]),
            "inlinePolicies": (!inline.is_empty()).then_some(inline),
            "permissionsBoundary": wanted.boundary,
            "tags": wanted.tags.map(|pairs| tags(&pairs.0)),
        });
        let role = self.add("Role", &role_of(owner, wanted.name), fields);
        for arn in &wanted.permissions.attached {
            let ends = json!({"iamRoleName": role.name(), "policyArn": arn});
            self.add("IAMAttachRolePolicy", &format!("{}/{}", role.key(), short(arn)), ends);
        }
        role
    }

    /// The names of a role's attachments, for a child that EKS would refuse or break without them.
    pub(super) fn attachments(&self, role: &Link) -> Value {
        let all = self.out.children.iter().filter(|child| child.kind == "IAMAttachRolePolicy");
        any(all
            .filter(|child| child.spec["iamRoleName"].as_str() == role.name())
            .map(|child| self.scene.name(&child.role)))
    }

    pub(super) fn node_role(&mut self, owner: &str, wanted: &Role) -> Link {
        let service = if self.scene.stack.partition == "aws-cn" { "ec2.amazonaws.com.cn" } else { "ec2.amazonaws.com" };
        self.role(owner, trust_in(service, &["sts:AssumeRole"]), wanted)
    }

    pub(super) fn instance_profile(&mut self, owner: &str, role: &Link, name: Option<&str>) -> Link {
        let own = format!("{owner}/profile/{}", short(&(role.key(), name)));
        let profile = self.add("IAMInstanceProfile", &own, json!({"iamInstanceProfileName": name}));
        let ends = json!({"iamInstanceProfileName": profile.name(), "iamRoleName": role.name(), "iamRole": role.id()});
        self.add("AddRoleToInstanceProfile", &format!("{own}/role"), ends);
        profile
    }

    /// A role for the service accounts that match `namespace:name`. It is rendered once the cluster has an issuer.
    pub(super) fn web_role(&mut self, owner: &str, accounts: &str, wanted: &Role) -> Link {
        let Some(issuer) = self.needed(CONTROL_PLANE, "oidcIssuer") else {
            return self.link(&role_of(owner, wanted.name));
        };
        let issuer = issuer.trim_start_matches("https://");
        let provider = wanted.permissions.arn(&format!("iam::{}:oidc-provider/{issuer}", self.scene.place.account));
        let mut condition = json!({"StringEquals": {format!("{issuer}:aud"): "sts.amazonaws.com"}});
        let test = if accounts.contains(['*', '?']) { "StringLike" } else { "StringEquals" };
        condition[test][format!("{issuer}:sub")] = format!("system:serviceaccount:{accounts}").into();
        let trust = json!({"Effect": "Allow", "Principal": {"Federated": provider}, "Action": ["sts:AssumeRoleWithWebIdentity"]});
        self.role(owner, when(trust, condition), wanted)
    }

    pub(super) fn pod_role(&mut self, owner: &str, wanted: &Role) -> Link {
        self.role(owner, trust_in("pods.eks.amazonaws.com", &PODS), wanted)
    }

    pub(super) fn association_role(&mut self, owner: &str, one: &PodIdentity, boundary: Option<&str>) -> Link {
        if let Some(arn) = &one.role_arn {
            return Link::Aws(arn.clone());
        }
        let name = one.permission_policy_name.as_deref().unwrap_or(INLINE);
        let mut permissions =
            self.permissions().given(&one.permission_policy_arns, name, one.permission_policy.as_ref());
        if let Some(target) = &one.target_role_arn {
            permissions = permissions.inline("TargetRole", &[allow("sts: AssumeRole TagSession", &[target])]);
        }
        let role = Role {
            name: one.role_name.as_deref(),
            path: None,
            boundary: one.permissions_boundary_arn.as_deref().or(boundary),
            tags: Some(&one.tags),
            permissions: permissions.well_known(&one.well_known_policies),
        };
        self.pod_role(owner, &role)
    }

    pub(super) fn workload_roles(&mut self) {
        let iam = &self.spec.iam;
        if iam.with_oidc {
            self.add_to_cluster("IAMOIDCProvider", "issuer", json!({}));
        }
        for account in &iam.service_accounts {
            self.service_account(account);
        }
        for one in &iam.pod_identity_associations {
            let (namespace, name) = (one.namespace.clone().unwrap_or_default(), one.service_account_name.clone());
            let own = format!("pod/{namespace}/{name}");
            let role = self.association_role(&own, one, None);
            let fields = json!({
                "namespace": namespace,
                "serviceAccount": name,
                "roleName": role.name(),
                "roleArn": role.id(),
                "targetRoleArn": one.target_role_arn,
                "disableSessionTags": one.disable_session_tags,
                "policy": one.policy,
                "tags": tags(&one.tags.0),
            });
            self.add_to_cluster("EKSPodIdentityAssociation", &own, fields);
            let is_listed =
                self.inside.service_accounts.iter().any(|one| one.namespace == namespace && one.name == name);
            if one.create_service_account && !is_listed {
                self.inside.service_accounts.push(BootstrapAccount { namespace, name, ..BootstrapAccount::default() });
            }
        }
    }

    fn service_account(&mut self, account: &ServiceAccount) {
        let (namespace, metadata) = (account.metadata.namespace(), &account.metadata);
        let role = Link::given_or(account.attach_role_arn.as_deref(), || {
            let given = self.permissions().given(&account.attach_policy_arns, INLINE, account.attach_policy.as_ref());
            let role = Role {
                name: account.role_name.as_deref(),
                path: None,
                boundary: account.permissions_boundary.as_deref(),
                tags: Some(&account.tags),
                permissions: given.well_known(&account.well_known_policies),
            };
            let subject = format!("{namespace}:{}", account.subject_pattern.as_ref().unwrap_or(&metadata.name));
            self.web_role(&format!("account/{namespace}/{}", metadata.name), &subject, &role)
        });
        if !account.role_only {
            let mut annotations: BTreeMap<_, _> = metadata.annotations.0.clone();
            annotations.extend(self.arn_of(&role).map(|arn| (ROLE_ANNOTATION.to_owned(), arn)));
            let (namespace, name, labels) = (namespace.to_owned(), metadata.name.clone(), metadata.labels.0.clone());
            self.inside.service_accounts.push(BootstrapAccount { namespace, name, labels, annotations });
        }
    }
}
