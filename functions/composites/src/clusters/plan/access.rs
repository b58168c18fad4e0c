//! Who may use the cluster.

use serde_json::{Value, json};

use super::{
    Link, Plan, any,
    groups::{MANAGED, is_staying},
    merged,
    nodes::{Fleet, Site},
    short, tags,
};
use crate::clusters::spec::IdentityMapping;

fn is_entry_of(principal: &Link, kind: &str, spec: &Value) -> bool {
    kind == "EKSAccessEntry"
        && spec["roleName"].as_str() == principal.name()
        && spec["principalArn"].as_str() == principal.id()
}

impl Plan<'_> {
    /// The names of the entries that have been rendered for a principal, or null.
    pub(super) fn entries_of(&self, principal: &Link) -> Value {
        let entries = self.out.children.iter().filter(|child| is_entry_of(principal, &child.kind, &child.spec));
        any(entries.map(|child| self.scene.name(&child.role)))
    }

    /// Whether EKS is to make the entry for a role of nodes. Its entry outlives the role, and locks out the next one
    /// of that name, so that is only for a foreign role. Neither side replaces an entry that the other has made.
    pub(super) fn is_left_to_eks(&self, site: &Site, role: &Link) -> bool {
        let Some(arn) = role.id() else { return false };
        let made = || self.scene.children().iter().filter(|child| child.id.is_some() && is_staying(child));
        let has_role = |fleet: &&Fleet| fleet.group.iam.instance_role_arn.as_deref() == Some(arn);
        let managed: Vec<_> = site.fleets.iter().filter(has_role).filter(|fleet| fleet.group.is_managed).collect();
        if managed.is_empty() || made().any(|child| is_entry_of(role, &child.kind, &child.spec)) {
            return false;
        }
        let has_done_so = made().any(|child| {
            child.kind == MANAGED && child.spec["nodeRoleArn"] == arn && child.spec["accessEntryNames"].is_null()
        });
        // EKS takes every image that it did not choose for Linux.
        has_done_so || managed.iter().all(|fleet| !fleet.family.is_windows() || fleet.is_booted_by_eks())
    }

    /// The first entry for a principal counts. Its type cannot be edited.
    fn access_entry(&mut self, owner: &str, principal: &Link, kind: &str, fields: Value) {
        let (name, arn) = (json!(principal.name()), json!(principal.id()));
        if self.entries_of(principal).is_null() {
            let fields = merged(fields, json!({"roleName": name, "principalArn": arn, "type": kind}));
            self.add_to_cluster("EKSAccessEntry", &format!("{owner}/{}", short(&(principal.key(), kind))), fields);
        }
    }

    /// Lets the instances that have this role join.
    pub(super) fn admit_nodes(&mut self, role: &Link, is_windows: bool) {
        self.access_entry("join", role, if is_windows { "EC2_WINDOWS" } else { "EC2_LINUX" }, json!({}));
    }

    fn as_admin(&self) -> Value {
        let policy = self.permissions().arn("eks::aws:cluster-access-policy/AmazonEKSClusterAdminPolicy");
        json!([{"policyArn": policy, "accessScope": {"type": "cluster"}}])
    }

    pub(super) fn access(&mut self) {
        let (spec, scene) = (self.spec, self.scene);
        for entry in &spec.access_config.access_entries {
            let policies = entry.access_policies.iter().map(|policy| {
                let scope =
                    json!({"type": policy.access_scope.r#type, "namespaces": any(&policy.access_scope.namespaces)});
                json!({"policyArn": policy.policy_arn, "accessScope": scope})
            });
            let fields = json!({
                "username": entry.kubernetes_username,
                "kubernetesGroups": any(&entry.kubernetes_groups),
                "accessPolicies": any(policies),
            });
            let principal = Link::Aws(entry.principal_arn.clone());
            self.access_entry("access", &principal, entry.r#type.as_deref().unwrap_or("STANDARD"), fields);
        }
        for mapping in &spec.iam_identity_mappings {
            self.mapping(mapping);
        }
        if spec.access_config.bootstrap_cluster_creator_admin_permissions != Some(false) {
            let admins: Vec<_> = scene.grant.cluster_admins.iter().filter(|admin| !admin.contains('*')).collect();
            if admins.is_empty()
                && spec.access_config.access_entries.is_empty()
                && spec.iam_identity_mappings.is_empty()
            {
                self.out.warn(
                    "no IAM principal may use the cluster: name one in accessConfig or in the grant's clusterAdmins",
                );
            }
            for admin in admins {
                self.access_entry(
                    "access",
                    &Link::Aws(admin.clone()),
                    "STANDARD",
                    json!({"accessPolicies": self.as_admin()}),
                );
            }
        }
        for provider in &spec.identity_providers {
            let fields = json!({
                "identityProviderConfigName": provider.name,
                "issuerUrl": provider.issuer_url,
                "clientId": provider.client_id,
                "usernameClaim": provider.username_claim,
                "usernamePrefix": provider.username_prefix,
                "groupsClaim": provider.groups_claim,
                "groupsPrefix": provider.groups_prefix,
                "requiredClaims": Some(&provider.required_claims).filter(|claims| !claims.0.is_empty()),
            });
            let role = format!("identity/{}", short(&fields));
            self.add_to_cluster("EKSIdentityProvider", &role, merged(fields, json!({"tags": tags(&provider.tags.0)})));
        }
    }

    fn mapping(&mut self, mapping: &IdentityMapping) {
        let (principal, is_in) =
            (Link::Aws(mapping.arn.clone()), |group: &str| mapping.groups.iter().any(|one| one == group));
        if is_in("system:nodes") || is_in("system:bootstrappers") {
            return self.admit_nodes(&principal, is_in("eks:kube-proxy-windows"));
        }
        let fields = json!({
            "username": mapping.username,
            "kubernetesGroups": any(mapping.groups.iter().filter(|group| *group != "system:masters")),
            "accessPolicies": is_in("system:masters").then(|| self.as_admin()),
        });
        self.access_entry("access", &principal, "STANDARD", fields);
    }
}
