mod data;
mod spec;

use aws_sdk_ec2::{
    Client,
    types::{self, Filter, LaunchTemplateVersion, ResourceType, ResponseLaunchTemplateData},
};
use futures::{StreamExt, TryStreamExt, stream};
use kloudformation_engine::{marks, prelude::*};
use serde_json::Value;
use spec::Spec;

use crate::api::{self, Answers, Ec2, filter, list};

pub struct LaunchTemplate;

const ABSENT: &str = "InvalidLaunchTemplateId.NotFound";
const TEXTS: [&str; 13] = [
    "imageId",
    "instanceType",
    "keyName",
    "iamInstanceProfile",
    "userData",
    "cpuCredits",
    "placementGroup",
    "tenancy",
    "marketType",
    "spotMaxPrice",
    "capacityReservationPreference",
    "capacityReservationId",
    "capacityReservationResourceGroupArn",
];
const FLAGS: [&str; 3] = ["ebsOptimized", "monitoring", "enclaveEnabled"];
const LISTS: [&str; 4] = ["securityGroupIds", "blockDeviceMappings", "networkInterfaces", "tagSpecifications"];

impl Resource for LaunchTemplate {
    type Spec = Spec;
    type Client = Client;

    fn shape() -> Shape {
        let mut shape = api::shape("LaunchTemplate", "klt", Identity::Name, "lt-");
        shape.name_field = Some("launchTemplateName");
        shape.defaults.extend(TEXTS.map(|field| (field, "".into())));
        shape.defaults.extend(FLAGS.map(|field| (field, false.into())));
        shape.defaults.extend(LISTS.map(|field| (field, Value::Array(Vec::new()))));
        shape
            .refers("ec2KeyPair", "EC2KeyPair", "keyName")
            .refers("iamInstanceProfileName", "IAMInstanceProfile", "iamInstanceProfile")
            .refers("ec2SecurityGroupNames", "EC2SecurityGroup", "securityGroupIds")
            .refers("placementGroupName", "PlacementGroup", "placementGroup")
            .one_of(Presence::Optional, &["ec2KeyPair", "keyName"])
            .one_of(Presence::Optional, &["iamInstanceProfileName", "iamInstanceProfile"])
            .one_of(Presence::Optional, &["placementGroupName", "placementGroup"])
            .one_of(Presence::Optional, &["userData", "userDataSecret"])
            .one_of(Presence::Optional, &["capacityReservationId", "capacityReservationResourceGroupArn"])
            .user_data_from("userDataSecret.name", "userData")
            .fixed(&["launchTemplateName"])
            .default_to("metadataOptions.httpTokens", "required")
            .default_to("metadataOptions.httpEndpoint", "enabled")
            .default_to("metadataOptions.httpPutResponseHopLimit", 2)
            .default_to("metadataOptions.httpProtocolIpv6", "disabled")
            .check("userData", "size(bytes(self)) <= 16384", "must be at most 16384 bytes")
            .check_spec(
                "spotMaxPrice",
                "!has(self.spotMaxPrice) || self.?marketType.orValue('') == 'spot'",
                "needs the marketType spot",
            )
            .gate("blockDeviceMappings.ebs.kmsKeyId", Power::Id)
            .gate("blockDeviceMappings.ebs.snapshotId", Power::Id)
            .gate("capacityReservationId", Power::Id)
            .gate("capacityReservationResourceGroupArn", Power::Id)
            .output("name", "The template's AWS name")
            .output("version", "The number of its default version")
            .actions(&[
                "CreateLaunchTemplate",
                "CreateLaunchTemplateVersion",
                "ModifyLaunchTemplate",
                "DeleteLaunchTemplate",
            ])
            .actions(&["DescribeLaunchTemplates", "DescribeLaunchTemplateVersions"])
            .codes(Class::Duplicate, &["InvalidLaunchTemplateName.AlreadyExistsException"])
            .trigger(&["DeleteLaunchTemplate", "ModifyLaunchTemplate"], &["launchTemplateId"])
    }

    fn canonical(spec: Spec) -> Result<Spec, Failure> {
        Ok(spec.canonical())
    }

    fn claims(spec: &Spec) -> Vec<String> {
        spec.launch_template_name.iter().map(|name| format!("launch-template/{name}")).collect()
    }

    /// The listing has no filter for IDs, and versions are shown for one template a call.
    async fn read(cloud: &Ec2<'_>, lookups: &[Lookup<Spec>]) -> Answers<Spec> {
        stream::iter(lookups)
            .map(|lookup| observe(cloud, &lookup.id))
            .buffered(api::READS_AT_ONCE / 4)
            .try_collect()
            .await
    }

    async fn search(cloud: &Ec2<'_>, search: &Search) -> Result<Vec<Bearer>, Failure> {
        let templates = describe(cloud, api::search_filter(cloud, search)).await?;
        Ok(api::bearers(cloud, templates.iter().map(|template| (template.launch_template_id(), template.tags()))))
    }

    async fn locate(cloud: &Ec2<'_>, spec: &Spec) -> Result<Option<String>, Failure> {
        let Some(name) = &spec.launch_template_name else { return Ok(None) };
        Ok(describe(cloud, filter("launch-template-name", [name])).await?.pop().and_then(|one| one.launch_template_id))
    }

    async fn create(cloud: &Ec2<'_>, Creation { spec, tags, .. }: &Creation<Spec>) -> Result<String, Failure> {
        let request = (cloud.write()?.create_launch_template())
            .set_launch_template_name(spec.launch_template_name.clone())
            .launch_template_data(data::request(spec)?)
            .tag_specifications(api::tagged(ResourceType::LaunchTemplate, tags));
        api::created(request.send().await?.launch_template.and_then(|template| template.launch_template_id))
    }

    /// All that differs goes into one version, so that no node is launched with half an edit.
    async fn update(cloud: &Ec2<'_>, Update { wanted, found, .. }: &Update<Spec>) -> Result<Progress, Failure> {
        let unseen = || Failure::new(Class::Lag, format!("AWS does not show {}", found.id));
        let (default, latest) =
            futures::try_join!(version(cloud, &found.id, "$Default"), version(cloud, &found.id, "$Latest"))?;
        let ((_, present), (mut number, newest)) = default.zip(latest).ok_or_else(unseen)?;
        let lost = data::beyond_spec(&present);
        if !lost.is_empty() && !marks::was_created_by(&cloud.stack().name, &found.tags) {
            let message =
                format!("a new version would lose what {} sets in {}: change it in AWS", found.id, lost.join(", "));
            return Err(Failure::new(Class::Permanent, message));
        }
        let data = data::request(&overlay(wanted, &data::observe(&present).canonical()))?;
        // An earlier try may have made the version and got no further.
        let is_made = data::beyond_spec(&newest).is_empty()
            && data::request(&data::observe(&newest).canonical()).ok() == Some(data.clone());
        if !is_made {
            let request = cloud.write()?.create_launch_template_version().launch_template_id(&found.id);
            let made = request.launch_template_data(data).send().await?.launch_template_version;
            number = made.and_then(|made| made.version_number).ok_or_else(|| Failure::missing("version"))?;
        }
        cloud
            .write()?
            .modify_launch_template()
            .launch_template_id(&found.id)
            .default_version(number.to_string())
            .send()
            .await?;
        Ok(Progress::Done)
    }

    async fn tag(cloud: &Ec2<'_>, change: &TagChange) -> Result<(), Failure> {
        api::retag(cloud, &change.id, change).await
    }

    async fn delete(cloud: &Ec2<'_>, deletion: &Deletion<Spec>) -> Result<Progress, Failure> {
        cloud
            .write()?
            .delete_launch_template()
            .launch_template_id(&deletion.found.id)
            .send()
            .await
            .or_absent(ABSENT)?;
        Ok(Progress::Removed)
    }
}

async fn describe(cloud: &Ec2<'_>, filter: Filter) -> Result<Vec<types::LaunchTemplate>, Failure> {
    Ok(list!(cloud.read().describe_launch_templates().filters(filter), 200))
}

async fn version(cloud: &Ec2<'_>, id: &str, which: &str) -> Result<Option<(i64, ResponseLaunchTemplateData)>, Failure> {
    let request = cloud.read().describe_launch_template_versions().launch_template_id(id).versions(which);
    let Some(reply) = request.send().await.or_absent(ABSENT)? else { return Ok(None) };
    let parts = |one: LaunchTemplateVersion| one.version_number.zip(one.launch_template_data);
    reply
        .launch_template_versions
        .into_iter()
        .flatten()
        .find_map(parts)
        .ok_or_else(|| Failure::missing("version"))
        .map(Some)
}

async fn observe(cloud: &Ec2<'_>, id: &str) -> Result<Option<Observed<Spec>>, Failure> {
    let described =
        async { cloud.read().describe_launch_templates().launch_template_ids(id).send().await.or_absent(ABSENT) };
    let (reply, default) = futures::try_join!(described, version(cloud, id, "$Default"))?;
    Ok(reply.and_then(|reply| reply.launch_templates?.pop()).zip(default).map(|(template, (number, data))| {
        let spec = Spec { launch_template_name: template.launch_template_name.clone(), ..data::observe(&data) };
        let observed = Observed::new(id, spec).tags(api::tags(template.tags()));
        observed.output("name", template.launch_template_name).output("version", Some(number.to_string()))
    }))
}

/// `under`, with each field that `over` sets. An adopted template keeps what its spec does not mention.
fn overlay(over: &Spec, under: &Spec) -> Spec {
    fn merge(over: Value, under: &mut Value) {
        match (over, under) {
            (Value::Null, _) => {}
            (Value::Object(members), Value::Object(kept)) => {
                members.into_iter().for_each(|(name, member)| merge(member, kept.entry(name).or_insert(Value::Null)));
            }
            (over, under) => *under = over,
        }
    }
    let [over, mut under] = [over, under].map(|spec| serde_json::to_value(spec).expect("a spec is plain data"));
    merge(over, &mut under);
    serde_json::from_value(under).expect("two specs make a spec")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn spec(value: Value) -> Spec {
        serde_json::from_value(value).unwrap()
    }

    #[test]
    fn an_edit_keeps_what_it_does_not_mention() {
        let present = spec(json!({"imageId": "a", "keyName": "k", "metadataOptions": {"httpTokens": "optional"}}));
        let edit = spec(json!({"imageId": "b", "metadataOptions": {"httpEndpoint": "disabled"}}));
        let both = json!({"imageId": "b", "keyName": "k", "metadataOptions": {"httpTokens": "optional", "httpEndpoint": "disabled"}});
        assert_eq!(overlay(&edit, &present), spec(both));
    }

    #[test]
    fn instances_cannot_be_given_our_marks() {
        let forged =
            spec(json!({"tagSpecifications": [{"resourceType": "instance", "tags": [{"key": marks::OBJECT}]}]}));
        assert_eq!(data::request(&forged).unwrap_err().field.as_deref(), Some("tagSpecifications"));
    }
}
