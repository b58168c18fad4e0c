//! The function's way into a cluster: an access entry for its own role, which lasts as long as the drain.
//!
//! The entry starts as an admin, and uses that to give its group a role that allows only a drain.

use aws_sdk_eks::types::{AccessEntry, AccessScope, AccessScopeType};
use k8s_openapi::api::rbac::v1::{ClusterRole, ClusterRoleBinding};
use kloudformation_engine::{Cloud, marks, prelude::*, role_path};
use kube::{
    Api,
    api::{Patch, PatchParams},
};
use serde_json::json;

use super::Client;

macro_rules! actions {
    ($($action:literal),+) => {
        pub const ACTIONS: [&str; 8] = [$(concat!("eks:", $action)),+];
        pub const ACTIONS_IN_EKS: [&str; 8] = [$($action),+];
    };
}
actions!(
    "DescribeCluster",
    "DescribeAccessEntry",
    "CreateAccessEntry",
    "DeleteAccessEntry",
    "ListAssociatedAccessPolicies",
    "AssociateAccessPolicy",
    "DisassociateAccessPolicy",
    "TagResource"
);

const FOR_DRAIN: &str = "kloudformation.dev/for-drain";
/// The narrower policy that allows a cordon, AmazonEKSComputeClusterPolicy, is only for service-linked roles.
const POLICY: &str = "AmazonEKSClusterAdminPolicy";
/// The entry's group, and the name of its role and binding.
const GROUP: &str = "kloudformation:drains";
const RBAC: &str = "rbac.authorization.k8s.io";

pub async fn grant<C: AsRef<Client>>(cloud: &Cloud<'_, C>, cluster: &str) -> Result<(), Failure> {
    let principal = own_principal(cloud).await?;
    match entry(cloud, cluster, &principal).await? {
        Some(entry) if !is_for_drain(&entry) => {
            let message = format!("the access entry of {principal} is someone else's, and does not allow a drain");
            return Err(Failure::new(Class::Denied, message));
        }
        Some(_) if is_admin(cloud, cluster, &principal).await? => return Ok(()),
        Some(_) => {}
        None => {
            let request = (cloud.write()?.as_ref().eks.create_access_entry().cluster_name(cluster))
                .principal_arn(&principal)
                .kubernetes_groups(GROUP)
                .tags(marks::STACK, &cloud.stack().name)
                .tags(FOR_DRAIN, "true");
            // Another group's drain may have been quicker.
            request.send().await.or_absent("ResourceInUseException")?;
        }
    }
    let request = (cloud.write()?.as_ref().eks.associate_access_policy().cluster_name(cluster))
        .principal_arn(principal)
        .policy_arn(policy_arn(cloud))
        .access_scope(AccessScope::builder().r#type(AccessScopeType::Cluster).build());
    request.send().await.or_absent(ABSENT)?;
    Ok(())
}

/// Leaves the entry only what a drain needs. Returns why the cluster would not have that, if so.
pub async fn narrow<C: AsRef<Client>>(
    cloud: &Cloud<'_, C>,
    cluster: &str,
    api: &kube::Client,
) -> Result<Option<kube::Error>, Failure> {
    let Some(principal) = admitted(cloud, cluster).await? else { return Ok(None) };
    if is_admin(cloud, cluster, &principal).await? {
        cloud.write()?;
        if let Err(error) = bind(api).await {
            return Ok(Some(error));
        }
        let request = cloud.write()?.as_ref().eks.disassociate_access_policy().cluster_name(cluster);
        request.principal_arn(principal).policy_arn(policy_arn(cloud)).send().await.or_absent(ABSENT)?;
    }
    Ok(None)
}

async fn bind(api: &kube::Client) -> Result<(), kube::Error> {
    let (version, apply) = (format!("{RBAC}/v1"), PatchParams::apply("kloudformation").force());
    let rule = |resource: &str, verbs: &[&str]| json!({"apiGroups": [""], "resources": [resource], "verbs": verbs});
    let rules = [rule("nodes", &["list", "patch"]), rule("pods", &["list"]), rule("pods/eviction", &["create"])];
    let role = json!({"apiVersion": version, "kind": "ClusterRole", "metadata": {"name": GROUP}, "rules": rules});
    Api::<ClusterRole>::all(api.clone()).patch(GROUP, &apply, &Patch::Apply(role)).await?;
    let binding = json!({
        "apiVersion": version,
        "kind": "ClusterRoleBinding",
        "metadata": {"name": GROUP},
        "roleRef": {"apiGroup": RBAC, "kind": "ClusterRole", "name": GROUP},
        "subjects": [{"apiGroup": RBAC, "kind": "Group", "name": GROUP}],
    });
    Api::<ClusterRoleBinding>::all(api.clone()).patch(GROUP, &apply, &Patch::Apply(binding)).await.map(drop)
}

/// Another drain that still needs the entry makes it again.
pub async fn revoke<C: AsRef<Client>>(cloud: &Cloud<'_, C>, cluster: &str) -> Result<(), Failure> {
    if let Some(principal) = admitted(cloud, cluster).await? {
        let request = cloud.write()?.as_ref().eks.delete_access_entry().cluster_name(cluster);
        request.principal_arn(principal).send().await.or_absent(ABSENT)?;
    }
    Ok(())
}

const ABSENT: &str = "ResourceNotFoundException";

fn policy_arn<C>(cloud: &Cloud<'_, C>) -> String {
    format!("arn:{}:eks::aws:cluster-access-policy/{POLICY}", cloud.stack().partition)
}

/// The function's principal, if it has an entry for a drain.
async fn admitted<C: AsRef<Client>>(cloud: &Cloud<'_, C>, cluster: &str) -> Result<Option<String>, Failure> {
    let principal = own_principal(cloud).await?;
    // A cluster that authenticates by its ConfigMap alone refuses to be asked.
    let found = entry(cloud, cluster, &principal).await.or_absent("InvalidRequestException")?;
    Ok(found.flatten().filter(is_for_drain).map(|_| principal))
}

async fn is_admin<C: AsRef<Client>>(cloud: &Cloud<'_, C>, cluster: &str, principal: &str) -> Result<bool, Failure> {
    let request = cloud.read().as_ref().eks.list_associated_access_policies().cluster_name(cluster);
    let reply = request.principal_arn(principal).send().await.or_absent(ABSENT)?;
    Ok(reply.is_some_and(|reply| !reply.associated_access_policies().is_empty()))
}

async fn entry<C: AsRef<Client>>(
    cloud: &Cloud<'_, C>,
    cluster: &str,
    principal: &str,
) -> Result<Option<AccessEntry>, Failure> {
    let request = cloud.read().as_ref().eks.describe_access_entry().cluster_name(cluster).principal_arn(principal);
    Ok(request.send().await.or_absent(ABSENT)?.and_then(|reply| reply.access_entry))
}

fn is_for_drain(entry: &AccessEntry) -> bool {
    entry.tags().is_some_and(|tags| tags.contains_key(FOR_DRAIN))
}

async fn own_principal<C: AsRef<Client>>(cloud: &Cloud<'_, C>) -> Result<String, Failure> {
    let caller = cloud.read().as_ref().sts.get_caller_identity().send().await?.arn;
    Ok(principal_of(&caller.ok_or_else(|| Failure::missing("caller"))?, &cloud.stack().name))
}

/// A session's ARN leaves out its role's path, which an access entry needs. All of a stack's roles have the same.
fn principal_of(caller: &str, stack: &str) -> String {
    match caller.splitn(6, ':').collect::<Vec<_>>()[..] {
        ["arn", partition, "sts", "", account, session] if session.starts_with("assumed-role/") => {
            let role = session.split('/').nth(1).unwrap_or_default();
            format!("arn:{partition}:iam::{account}:role{}{role}", role_path(stack))
        }
        _ => caller.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_session_stands_for_its_role_with_the_stacks_path() {
        assert_eq!(
            principal_of("arn:aws-cn:sts::123456789012:assumed-role/prod-EKSNodeGroup/session", "prod"),
            "arn:aws-cn:iam::123456789012:role/kloudformation/prod/prod-EKSNodeGroup"
        );
    }
}
