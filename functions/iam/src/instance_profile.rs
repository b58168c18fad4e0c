use aws_sdk_iam::{Client, types};
use kloudformation_engine::prelude::*;

use crate::api::{self, ABSENT, Answers, Iam, list, retag};

pub struct InstanceProfile;

pub const NOUN: &str = "instance-profile";

/// An instance profile, which hands a role to instances. An AddRoleToInstanceProfile puts the role in it.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Spec {
    /// AWS name of the instance profile.
    #[schemars(length(min = 1, max = 128), pattern(api::NAME))]
    iam_instance_profile_name: Option<String>,
    /// The profile's path, which starts and ends with a slash.
    #[schemars(length(min = 1, max = 512), pattern(api::PATH))]
    path: Option<String>,
}

pub async fn get(cloud: &Iam<'_>, name: &str) -> Result<Option<types::InstanceProfile>, Failure> {
    let reply = cloud.read().get_instance_profile().instance_profile_name(name).send().await.or_absent(ABSENT)?;
    reply.map(|reply| reply.instance_profile.ok_or_else(|| Failure::missing("instance profile"))).transpose()
}

impl Resource for InstanceProfile {
    type Spec = Spec;
    type Client = Client;

    fn shape() -> Shape {
        api::named_shape("IAMInstanceProfile", "kprofile", "iamInstanceProfileName")
            .output("instanceProfileId", "The profile's unique ID, which a new profile of the same name does not share")
            .actions(&["CreateInstanceProfile", "DeleteInstanceProfile", "GetInstanceProfile", "ListInstanceProfiles"])
            .actions(&["TagInstanceProfile", "UntagInstanceProfile"])
            .trigger(&["DeleteInstanceProfile", "TagInstanceProfile", "UntagInstanceProfile"], &["instanceProfileName"])
    }

    fn claims(spec: &Spec) -> Vec<String> {
        spec.iam_instance_profile_name.iter().map(|name| api::claim(NOUN, name)).collect()
    }

    async fn read(cloud: &Iam<'_>, lookups: &[Lookup<Spec>]) -> Answers<Spec> {
        api::each(lookups, async |lookup| {
            Ok(get(cloud, api::local_name(cloud, "adopt", &lookup.id)?).await?.map(observe))
        })
        .await
    }

    async fn search(cloud: &Iam<'_>, search: &Search) -> Result<Vec<Bearer>, Failure> {
        api::search(cloud, search, async || {
            // The listing leaves tags out.
            let all = list!(cloud.read().list_instance_profiles()).await?;
            let profiles = api::each(&all, async |listed| get(cloud, &listed.instance_profile_name).await).await?;
            Ok(profiles
                .into_iter()
                .flatten()
                .map(observe)
                .map(|Observed { id, tags, .. }| Bearer { id, tags })
                .collect())
        })
        .await
    }

    async fn locate(_: &Iam<'_>, spec: &Spec) -> Result<Option<String>, Failure> {
        Ok(spec.iam_instance_profile_name.clone())
    }

    async fn create(cloud: &Iam<'_>, Creation { spec, tags, .. }: &Creation<Spec>) -> Result<String, Failure> {
        let request = (cloud.write()?.create_instance_profile())
            .set_instance_profile_name(spec.iam_instance_profile_name.clone())
            .set_path(spec.path.clone())
            .set_tags(api::tag_list(tags)?);
        let profile = request.send().await?.instance_profile;
        profile.map(|profile| profile.instance_profile_name).ok_or_else(|| Failure::missing("instance profile"))
    }

    async fn tag(cloud: &Iam<'_>, change: &TagChange) -> Result<(), Failure> {
        retag!(cloud, change, untag_instance_profile, tag_instance_profile, instance_profile_name)
    }

    async fn delete(cloud: &Iam<'_>, deletion: &Deletion<Spec>) -> Result<Progress, Failure> {
        let request = cloud.write()?.delete_instance_profile().instance_profile_name(&deletion.found.id);
        request.send().await.or_absent(ABSENT)?;
        Ok(Progress::Removed)
    }

    async fn blockers(cloud: &Iam<'_>, id: &str) -> Result<Vec<String>, Failure> {
        let roles = get(cloud, id).await?.into_iter().flat_map(|profile| profile.roles);
        Ok(roles.map(|role| format!("role {}", role.role_name)).collect())
    }
}

fn observe(profile: types::InstanceProfile) -> Observed<Spec> {
    let tags = api::tags(profile.tags());
    let spec =
        Spec { iam_instance_profile_name: Some(profile.instance_profile_name.clone()), path: Some(profile.path) };
    let observed = Observed::new(profile.instance_profile_name, spec).tags(tags);
    observed.output("arn", Some(profile.arn)).output("instanceProfileId", Some(profile.instance_profile_id))
}
