use aws_sdk_eks::types::{AccessScope, AssociatedAccessPolicy};
use kloudformation_engine::prelude::*;

use crate::api::{self, ABSENT, Answer, Answers, BAD_STATE, Client, Eks, either, list};

pub struct AccessEntry;

const STANDARD: &str = "STANDARD";

/// Lets an IAM principal into a cluster: a person, a program, or the nodes of a self-managed group.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Spec {
    /// Kubernetes name of the EKSControlPlane.
    control_plane_name: Option<String>,
    /// AWS name of a cluster that is managed elsewhere.
    #[schemars(length(min = 1, max = 100), pattern(api::NAME))]
    cluster_name: Option<String>,
    /// Kubernetes name of the Role to let in.
    role_name: Option<String>,
    /// ARN of a role or user that is managed elsewhere. For power over the whole cluster, it must be among the
    /// clusterAdmins of the namespace's grant.
    #[schemars(pattern(r"^arn:[a-z-]+:iam::[0-9]{12}:(root|(role|user)/[!-~]+)$"))]
    principal_arn: Option<String>,
    /// STANDARD, or the sort of node that has the role.
    #[schemars(extend("enum" = [
        "STANDARD", "EC2_LINUX", "EC2_WINDOWS", "EC2", "FARGATE_LINUX", "HYBRID_LINUX", "HYPERPOD_LINUX"
    ]))]
    r#type: Option<String>,
    /// Its name in Kubernetes. Without it, EKS makes one from the ARN.
    username: Option<String>,
    /// Its groups in Kubernetes, for role bindings to name.
    kubernetes_groups: Option<Vec<String>>,
    /// What EKS lets it do, beside what role bindings do.
    access_policies: Option<Vec<Policy>>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Policy {
    /// ARN of one of EKS's access policies, such as arn:aws:eks::aws:cluster-access-policy/AmazonEKSViewPolicy.
    #[schemars(length(min = 1, max = 256), pattern(r"^arn:[a-z-]+:eks::aws:cluster-access-policy/\w+$"))]
    policy_arn: String,
    /// Where it applies.
    access_scope: Scope,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Scope {
    /// The whole cluster, or some namespaces.
    #[schemars(extend("enum" = ["cluster", "namespace"]))]
    r#type: String,
    /// Those namespaces. A name may end in *.
    #[serde(default)]
    namespaces: Vec<String>,
}

impl Resource for AccessEntry {
    type Spec = Spec;
    type Client = Client;

    fn shape() -> Shape {
        let mut shape =
            api::part_shape("EKSAccessEntry", "keksae").sits_on("roleName", "Role", "principalArn").taking("arn");
        // Which grant the principal takes depends on what it gets: see `require_grant`.
        shape.gates.retain(|gate| gate.field != "principalArn");
        shape
            .fixed(&["type"])
            .default_to("type", STANDARD)
            .default_to("kubernetesGroups", [""; 0].as_slice())
            .default_to("accessPolicies", [""; 0].as_slice())
            .check(
                "accessPolicies",
                "self.all(one, (one.accessScope.type == 'namespace') == (has(one.accessScope.namespaces) && size(one.accessScope.namespaces) > 0))",
                "a scope of the type namespace needs namespaces, and one of the type cluster takes none",
            )
            .check_spec(
                "type",
                "!has(self.type) || self.type == 'STANDARD' || !(has(self.username) || has(self.kubernetesGroups))",
                "an entry for nodes takes no username and no kubernetesGroups",
            )
            .output("username", "Its name in Kubernetes")
            .actions(&["CreateAccessEntry", "DeleteAccessEntry", "DescribeAccessEntry", "ListAccessEntries"])
            .actions(&["UpdateAccessEntry", "AssociateAccessPolicy", "DisassociateAccessPolicy"])
            .actions(&["ListAssociatedAccessPolicies", "DescribeCluster", "iam:GetRole"])
            // EKS asks this of whoever makes an entry for nodes.
            .actions(&["iam:PassRole"])
            .trigger(
                &["DeleteAccessEntry", "UpdateAccessEntry", "AssociateAccessPolicy", "DisassociateAccessPolicy"],
                &["principalArn"],
            )
    }

    fn canonical(mut spec: Spec) -> Result<Spec, Failure> {
        api::as_set(spec.kubernetes_groups.as_mut());
        for policy in spec.access_policies.iter_mut().flatten() {
            api::as_set(Some(&mut policy.access_scope.namespaces));
        }
        api::as_set(spec.access_policies.as_mut());
        let policies = spec.access_policies.as_deref().unwrap_or_default();
        if let Some(pair) = policies.windows(2).find(|pair| pair[0].policy_arn == pair[1].policy_arn) {
            let message = format!("{} is given twice, and can have only one scope", pair[0].policy_arn);
            return Err(Failure::new(Class::Permanent, message).on("accessPolicies"));
        }
        Ok(spec)
    }

    fn claims(spec: &Spec) -> Vec<String> {
        api::claims("accessentry", id(spec))
    }

    /// CloudTrail gives the ARN as it stood in the request's path.
    fn handles(id: &str, _: &Spec) -> Vec<String> {
        let principal = api::split(id).1;
        vec![principal.into(), principal.replace(':', "%3A").replace('/', "%2F")]
    }

    async fn read(cloud: &Eks<'_>, lookups: &[Lookup<Spec>]) -> Answers<Spec> {
        api::read_parts(lookups, async |lookup| read(cloud, &lookup.id).await).await
    }

    async fn search(cloud: &Eks<'_>, search: &Search) -> Result<Vec<Bearer>, Failure> {
        api::search::<Self>(cloud, search, async |cluster| {
            // A cluster that authenticates by its ConfigMap alone refuses to be asked.
            let principals =
                list!(cloud.read().eks.list_access_entries().cluster_name(cluster)).or_absent(BAD_STATE)?;
            Ok(api::ids_in(cluster, principals.unwrap_or_default()))
        })
        .await
    }

    async fn locate(_: &Eks<'_>, spec: &Spec) -> Result<Option<String>, Failure> {
        Ok(id(spec))
    }

    async fn create(cloud: &Eks<'_>, Creation { spec, tags, token, .. }: &Creation<Spec>) -> Result<String, Failure> {
        let id = id(spec).unwrap_or_default();
        require_grant(cloud, &id, spec).await.map_err(Failure::before_sending)?;
        let request = (cloud.write()?.eks.create_access_entry())
            .set_cluster_name(spec.cluster_name.clone())
            .set_principal_arn(spec.principal_arn.clone())
            .set_type(spec.r#type.clone())
            .set_username(spec.username.clone())
            .set_kubernetes_groups(spec.kubernetes_groups.clone().filter(|groups| !groups.is_empty()));
        request.set_tags(api::hashed(tags)).client_request_token(api::client_token(token)).send().await?;
        Ok(id)
    }

    async fn update(cloud: &Eks<'_>, update: &Update<Spec>) -> Result<Progress, Failure> {
        let (cluster, principal) = api::split(&update.found.id);
        require_grant(cloud, &update.found.id, &update.wanted).await?;
        if update.field != "accessPolicies" {
            let request = (cloud.write()?.eks.update_access_entry().cluster_name(cluster).principal_arn(principal))
                .set_username(either(update, |spec| &spec.username))
                .set_kubernetes_groups(either(update, |spec| &spec.kubernetes_groups));
            request.send().await?;
            return Ok(Progress::Done);
        }
        let [new, old] =
            [&update.wanted, &update.found.spec].map(|spec| spec.access_policies.as_deref().unwrap_or_default());
        // Additions go first, so that nobody is locked out in between. Associating again replaces a scope.
        for Policy { policy_arn, access_scope } in new.iter().filter(|policy| !old.contains(policy)) {
            let namespaces = Some(access_scope.namespaces.clone()).filter(|names| !names.is_empty());
            let scope = AccessScope::builder().r#type(access_scope.r#type.as_str().into()).set_namespaces(namespaces);
            let request = cloud.write()?.eks.associate_access_policy().cluster_name(cluster).principal_arn(principal);
            request.policy_arn(policy_arn).access_scope(scope.build()).send().await?;
        }
        for policy in old.iter().filter(|policy| new.iter().all(|one| one.policy_arn != policy.policy_arn)) {
            let request =
                cloud.write()?.eks.disassociate_access_policy().cluster_name(cluster).principal_arn(principal);
            request.policy_arn(&policy.policy_arn).send().await.or_absent(ABSENT)?;
        }
        Ok(Progress::Done)
    }

    async fn tag(cloud: &Eks<'_>, change: &TagChange) -> Result<(), Failure> {
        api::retag(cloud, change).await
    }

    async fn delete(cloud: &Eks<'_>, Deletion { found, .. }: &Deletion<Spec>) -> Result<Progress, Failure> {
        let (cluster, principal) = api::split(&found.id);
        let request = cloud.write()?.eks.delete_access_entry().cluster_name(cluster).principal_arn(principal);
        request.send().await.or_absent(ABSENT)?;
        Ok(Progress::Removed)
    }
}

fn id(spec: &Spec) -> Option<String> {
    api::part_id(spec.cluster_name.as_ref(), spec.principal_arn.as_ref())
}

/// A name or a group may be bound to anything, and whoever can run a pod in kube-system can take the cluster.
fn is_cluster_wide(spec: &Spec) -> bool {
    let reaches_all = |Policy { access_scope, .. }: &Policy| {
        let is_wide = |name: &String| name.contains('*') || name == "kube-system";
        access_scope.r#type != "namespace" || access_scope.namespaces.iter().any(is_wide)
    };
    spec.username.is_some()
        || spec.kubernetes_groups.as_ref().is_some_and(|groups| !groups.is_empty())
        || spec.access_policies.iter().flatten().any(reaches_all)
}

/// The namespace's own roles and its cluster admins may get anything, and the principals among its IDs what is not
/// cluster-wide. A role that it may hand to instances may be that of its nodes.
async fn require_grant(cloud: &Eks<'_>, id: &str, spec: &Spec) -> Result<(), Failure> {
    let ((cluster, principal), mut tags) = (api::split(id), Tags::new());
    if cloud.require(Power::ClusterAdmin, principal, &tags).is_ok() {
        return Ok(());
    }
    if principal.contains(":role/") {
        let request = aws_sdk_iam::Client::new(&cloud.read().config).get_role();
        let reply = request.role_name(principal.rsplit('/').next().unwrap_or_default()).send().await;
        let role = reply.or_absent("NoSuchEntity")?.and_then(|reply| reply.role).filter(|role| role.arn == principal);
        tags.extend(role.and_then(|role| role.tags).into_iter().flatten().map(|tag| (tag.key, tag.value)));
    }
    let power = if is_cluster_wide(spec) {
        // The right to name a cluster is not the right to take it.
        cloud.require(Power::Adopt, cluster, &api::ordered(api::cluster(cloud, cluster).await?.tags))?;
        Power::ClusterAdmin
    } else if spec.r#type.as_ref().is_some_and(|sort| sort != STANDARD) {
        Power::PassRole
    } else {
        Power::Id
    };
    cloud.require(power, principal, &tags).map_err(|failure| failure.on("principalArn"))
}

async fn read(cloud: &Eks<'_>, id: &str) -> Answer<Spec> {
    let (cluster, principal) = api::split(id);
    let request = cloud.read().eks.describe_access_entry().cluster_name(cluster).principal_arn(principal);
    let Some(reply) = request.send().await.or_absent(ABSENT)? else { return Ok(None) };
    let entry = reply.access_entry.ok_or_else(|| Failure::missing("access entry"))?;
    let request = cloud.read().eks.list_associated_access_policies().cluster_name(cluster).principal_arn(principal);
    let Some(policies) = list!(request).or_absent(ABSENT)? else { return Ok(None) };
    // EKS gives nodes their name and groups itself, such as eks:kube-proxy-windows, and lets nobody change those.
    let is_standard = entry.r#type.as_deref().is_none_or(|sort| sort == STANDARD);
    let groups =
        entry.kubernetes_groups.into_iter().flatten().filter(|group| is_standard && !group.starts_with("system:"));
    let spec = Spec {
        cluster_name: entry.cluster_name,
        principal_arn: entry.principal_arn,
        r#type: entry.r#type,
        username: entry.username.clone().filter(|_| is_standard),
        kubernetes_groups: Some(groups.collect()),
        access_policies: Some(policies.into_iter().filter_map(policy).collect()),
        ..Spec::default()
    };
    let observed = Observed::new(id, spec).tags(api::ordered(entry.tags));
    Ok(Some(observed.output("arn", entry.access_entry_arn).output("username", entry.username)))
}

fn policy(found: AssociatedAccessPolicy) -> Option<Policy> {
    let scope = found.access_scope?;
    let access_scope = Scope { r#type: scope.r#type?.to_string(), namespaces: scope.namespaces.unwrap_or_default() };
    Some(Policy { policy_arn: found.policy_arn?, access_scope })
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn only_policies_on_named_namespaces_are_not_cluster_wide() {
        let is_wide = |spec: Value| is_cluster_wide(&serde_json::from_value(spec).unwrap());
        let scoped = |scope: Value| json!({"accessPolicies": [{"policyArn": "any", "accessScope": scope}]});
        let within = |name: &str| scoped(json!({"type": "namespace", "namespaces": ["web", name]}));
        assert!(!is_wide(within("api")) && !is_wide(json!({"type": "STANDARD", "kubernetesGroups": []})));
        assert!(is_wide(within("kube-*")) && is_wide(within("kube-system")));
        assert!(is_wide(scoped(json!({"type": "cluster"}))));
        assert!(is_wide(json!({"kubernetesGroups": ["ops"]})) && is_wide(json!({"username": "root"})));
    }
}
