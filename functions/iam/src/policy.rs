use std::collections::HashMap;

use aws_sdk_iam::{
    Client,
    types::{self, EntityType, ManagedPolicyDetail, PolicyScopeType},
};
use kloudformation_engine::prelude::*;

use crate::{
    api::{self, ABSENT, Answer, Answers, Iam, list, retag},
    document,
    shortcut::first_pages,
};

pub struct Policy;

pub const NOUN: &str = "policy";
const MOST_VERSIONS: usize = 5;

/// A managed IAM policy. An IAMAttachRolePolicy attaches it to a role.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Spec {
    /// AWS name of the policy.
    #[schemars(length(min = 1, max = 128), pattern(api::NAME))]
    policy_name: Option<String>,
    /// The policy's path, which starts and ends with a slash.
    #[schemars(length(min = 1, max = 512), pattern(r"^(/[\w+=,.@-]+)*/$"))]
    path: Option<String>,
    /// What the policy is for.
    #[schemars(length(min = 0, max = 1000))]
    description: Option<String>,
    /// The JSON policy document. An edit makes a new version. IAM keeps five, so the oldest then goes.
    #[schemars(length(min = 1, max = 32768))]
    policy_document: Option<String>,
}

impl Resource for Policy {
    type Spec = Spec;
    type Client = Client;

    fn shape() -> Shape {
        Shape { id_prefix: "arn:", ..api::named_shape("IAMPolicy", "kpolicy", "policyName") }
            .required(&["policyDocument"])
            .fixed(&["description"])
            .default_to("description", "")
            .output("policyId", "The policy's unique ID, which a new policy of the same name does not share")
            .actions(&["CreatePolicy", "DeletePolicy", "GetPolicy", "ListPolicies", "GetAccountAuthorizationDetails"])
            .actions(&["CreatePolicyVersion", "DeletePolicyVersion", "GetPolicyVersion", "ListPolicyVersions"])
            .actions(&["TagPolicy", "UntagPolicy", "ListEntitiesForPolicy"])
            // The oldest version's deletion has not reached this call yet.
            .code_saying(Class::Blocked, "LimitExceeded", "versions")
            .trigger(
                &["DeletePolicy", "CreatePolicyVersion", "SetDefaultPolicyVersion", "TagPolicy", "UntagPolicy"],
                &["policyArn"],
            )
    }

    fn canonical(spec: Spec) -> Result<Spec, Failure> {
        let policy_document =
            spec.policy_document.map(|text| document::canonical("policyDocument", &text)).transpose()?;
        Ok(Spec { policy_document, ..spec })
    }

    fn claims(spec: &Spec) -> Vec<String> {
        spec.policy_name.iter().map(|name| api::claim(NOUN, name)).collect()
    }

    async fn read(cloud: &Iam<'_>, lookups: &[Lookup<Spec>]) -> Answers<Spec> {
        let request = cloud.read().get_account_authorization_details().filter(EntityType::LocalManagedPolicy);
        let pages = first_pages!(lookups, request).await;
        let listed = pages.into_iter().flat_map(|page| page.policies.unwrap_or_default());
        let listed = listed.filter_map(|policy| Some((policy.arn.clone()?, policy))).collect();
        api::each(lookups, async |lookup| observe(cloud, &lookup.id, &listed).await).await
    }

    async fn search(cloud: &Iam<'_>, search: &Search) -> Result<Vec<Bearer>, Failure> {
        api::search(cloud, search, async || {
            let policies = api::each(&local_arns(cloud).await?, async |arn| get(cloud, arn).await).await?;
            let bearer = |policy: types::Policy| Some(Bearer { tags: api::tags(policy.tags()), id: policy.arn? });
            Ok(policies.into_iter().flatten().filter_map(bearer).collect())
        })
        .await
    }

    /// The ARN holds the path, but the name is taken under every path.
    async fn locate(cloud: &Iam<'_>, spec: &Spec) -> Result<Option<String>, Failure> {
        let Some(name) = &spec.policy_name else { return Ok(None) };
        let namesake = local_arns(cloud).await?.into_iter().find(|arn| api::key(arn) == api::key(name));
        let (partition, account, path) =
            (&cloud.stack().partition, &cloud.place().account, spec.path.as_deref().unwrap_or("/"));
        Ok(namesake.or(Some(format!("arn:{partition}:iam::{account}:policy{path}{name}"))))
    }

    async fn create(cloud: &Iam<'_>, Creation { spec, tags, .. }: &Creation<Spec>) -> Result<String, Failure> {
        let request = (cloud.write()?.create_policy())
            .set_policy_name(spec.policy_name.clone())
            .set_path(spec.path.clone())
            .set_description(api::filled(spec.description.as_ref()))
            .set_policy_document(spec.policy_document.clone())
            .set_tags(api::tag_list(tags)?);
        let reply = request.send().await.map_err(|error| api::blame(error, "policyDocument"))?;
        reply.policy.and_then(|policy| policy.arn).ok_or_else(|| Failure::missing("ARN"))
    }

    async fn update(cloud: &Iam<'_>, Update { wanted, found, .. }: &Update<Spec>) -> Result<Progress, Failure> {
        let spare = spare_versions(cloud, &found.id).await?;
        if spare.len() + 1 >= MOST_VERSIONS {
            delete_version(cloud, &found.id, &spare[0]).await?;
        }
        let request = cloud.write()?.create_policy_version().policy_arn(&found.id).set_as_default(true);
        request.set_policy_document(wanted.policy_document.clone()).send().await?;
        Ok(Progress::Done)
    }

    async fn tag(cloud: &Iam<'_>, change: &TagChange) -> Result<(), Failure> {
        retag!(cloud, change, untag_policy, tag_policy, policy_arn)
    }

    async fn delete(cloud: &Iam<'_>, deletion: &Deletion<Spec>) -> Result<Progress, Failure> {
        let arn = &deletion.found.id;
        api::require_unused(arn, &users(cloud, arn).await?)?;
        for version in spare_versions(cloud, arn).await? {
            delete_version(cloud, arn, &version).await?;
        }
        cloud.write()?.delete_policy().policy_arn(arn).send().await.or_absent(ABSENT)?;
        Ok(Progress::Removed)
    }
}

async fn get(cloud: &Iam<'_>, arn: &str) -> Result<Option<types::Policy>, Failure> {
    let reply = cloud.read().get_policy().policy_arn(arn).send().await.or_absent(ABSENT)?;
    reply.map(|reply| reply.policy.ok_or_else(|| Failure::missing("policy"))).transpose()
}

async fn local_arns(cloud: &Iam<'_>) -> Result<Vec<String>, Failure> {
    let policies = list!(cloud.read().list_policies().scope(PolicyScopeType::Local)).await?;
    Ok(policies.into_iter().filter_map(|policy| policy.arn).collect())
}

/// No listing has a policy's tags, so `listed`, by ARN, spares only the call for its document.
async fn observe(cloud: &Iam<'_>, arn: &str, listed: &HashMap<String, ManagedPolicyDetail>) -> Answer<Spec> {
    let Some(policy) = get(cloud, arn).await? else { return Ok(None) };
    let (arn, default) = (policy.arn().unwrap_or(arn), &policy.default_version_id);
    let versions = listed.get(arn).map(ManagedPolicyDetail::policy_version_list);
    let version = match versions.into_iter().flatten().find(|version| version.version_id == *default) {
        Some(version) => Some(version.clone()),
        None => {
            cloud
                .read()
                .get_policy_version()
                .policy_arn(arn)
                .set_version_id(default.clone())
                .send()
                .await?
                .policy_version
        }
    };
    let spec = Spec {
        policy_name: policy.policy_name.clone(),
        path: policy.path.clone(),
        description: Some(policy.description().unwrap_or_default().into()),
        policy_document: Some(document::decode(version.and_then(|version| version.document).as_deref())?),
    };
    let observed = Observed::new(arn, spec).tags(api::tags(policy.tags()));
    Ok(Some(observed.output("arn", Some(arn)).output("policyId", policy.policy_id())))
}

/// The versions that are not in effect, oldest first.
async fn spare_versions(cloud: &Iam<'_>, arn: &str) -> Result<Vec<String>, Failure> {
    let versions = list!(cloud.read().list_policy_versions().policy_arn(arn)).await?;
    let spare = versions.into_iter().filter(|version| !version.is_default_version);
    let mut ids: Vec<_> = spare.filter_map(|version| version.version_id).collect();
    // They count up: v9 is older than v10.
    ids.sort_by_key(|id| (id.len(), id.clone()));
    Ok(ids)
}

async fn delete_version(cloud: &Iam<'_>, arn: &str, version: &str) -> Result<(), Failure> {
    cloud.write()?.delete_policy_version().policy_arn(arn).version_id(version).send().await.or_absent(ABSENT).map(drop)
}

/// Whoever has the policy attached, or as a boundary.
async fn users(cloud: &Iam<'_>, arn: &str) -> Result<Vec<String>, Failure> {
    let mut users = Vec::new();
    for page in cloud.read().list_entities_for_policy().policy_arn(arn).into_paginator().send().try_collect().await? {
        users.extend(page.policy_roles().iter().map(|role| format!("role {}", role.role_name().unwrap_or_default())));
        users.extend(page.policy_users().iter().map(|user| format!("user {}", user.user_name().unwrap_or_default())));
        users.extend(
            page.policy_groups().iter().map(|group| format!("group {}", group.group_name().unwrap_or_default())),
        );
    }
    Ok(users)
}
