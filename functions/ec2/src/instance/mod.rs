pub(crate) mod change;
pub(crate) mod image;
pub(crate) mod launch;
pub(crate) mod observe;
mod outage;

use aws_sdk_ec2::{
    Client,
    types::{self, Filter, InstanceStateName},
};
use kloudformation_engine::prelude::*;

use crate::{
    api::{self, Answers, Ec2, filter, list, text},
    disk::{self, Disk},
    gateway_attachment,
};

pub struct Instance;

/// One EC2 instance. Whether it runs or is stopped is left to you.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Spec {
    /// AWS ID of the AMI.
    pub(crate) image_id: Option<String>,
    /// The type, such as t3.micro. A change needs the instance stopped: see allowStop.
    pub(crate) instance_type: Option<String>,
    /// Kubernetes name of the Subnet. With no subnet, AWS uses the default VPC.
    pub(crate) subnet_name: Option<String>,
    /// AWS ID of a subnet that is managed elsewhere.
    pub(crate) subnet_id: Option<String>,
    /// User data as plain text, of at most 16 KiB. A change needs the instance stopped: see allowStop.
    #[schemars(length(min = 0, max = 16384))]
    pub(crate) user_data: Option<String>,
    /// A Secret whose entry userData is the user data. A change of that entry counts as a change of userData.
    pub(crate) user_data_secret: Option<SecretName>,
    /// Kubernetes name of an EC2KeyPair.
    pub(crate) ec2_key_pair: Option<String>,
    /// AWS name of a key pair that is managed elsewhere.
    pub(crate) key_name: Option<String>,
    /// Kubernetes name of an EC2SecurityGroup.
    pub(crate) ec2_security_group_name: Option<String>,
    /// Kubernetes names of more EC2SecurityGroups.
    pub(crate) ec2_security_group_names: Option<Vec<String>>,
    /// AWS IDs of more groups. With no group at all, the instance is in its VPC's default group.
    pub(crate) security_group_ids: Option<Vec<String>>,
    /// Kubernetes name of an IAMInstanceProfile.
    pub(crate) iam_instance_profile_name: Option<String>,
    /// AWS name or ARN of an instance profile that is managed elsewhere.
    #[schemars(length(min = 0))]
    pub(crate) iam_instance_profile: Option<String>,
    /// The private IPv4 address. AWS chooses one if it is unset.
    pub(crate) private_ip_address: Option<String>,
    /// Whether it gets a public IPv4 address. Defaults to what the subnet says.
    pub(crate) associate_public_ip_address: Option<bool>,
    /// The root volume, which goes with the instance. What is unset is as the image has it.
    pub(crate) root_volume: Option<Disk>,
    /// The instance metadata service.
    pub(crate) metadata_options: Option<Metadata>,
    /// Whether the instance may be stopped, and started again, to change instanceType or userData.
    pub(crate) allow_stop: Option<bool>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[allow(clippy::struct_field_names, reason = "they are the names that AWS uses")]
pub(crate) struct Metadata {
    /// required allows IMDSv2 alone; optional allows IMDSv1 too.
    #[schemars(extend("enum" = ["required", "optional"]))]
    pub(crate) http_tokens: Option<String>,
    /// Whether the service answers at all.
    #[schemars(extend("enum" = ["enabled", "disabled"]))]
    pub(crate) http_endpoint: Option<String>,
    /// How many network hops a token travels. Containers need 2.
    #[schemars(range(min = 1, max = 64))]
    pub(crate) http_put_response_hop_limit: Option<i32>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SecretName {
    /// Kubernetes name of a Secret in the same namespace.
    #[schemars(length(max = 253))]
    name: String,
}

impl Metadata {
    fn is_off(&self) -> bool {
        self.http_endpoint.as_deref() == Some("disabled")
    }
}

pub async fn describe(cloud: &Ec2<'_>, filter: Filter) -> Result<Vec<types::Instance>, Failure> {
    let reservations = list!(cloud.read().describe_instances().filters(filter));
    Ok(reservations.into_iter().flat_map(|reservation| reservation.instances.unwrap_or_default()).collect())
}

async fn describe_one(cloud: &Ec2<'_>, id: &str) -> Result<types::Instance, Failure> {
    describe(cloud, filter("instance-id", [id]))
        .await?
        .pop()
        .ok_or_else(|| Failure::new(Class::Lag, format!("AWS does not show {id}")))
}

/// What every kind that stands for an instance declares.
pub(crate) fn shape(kind: &'static str, short_name: &'static str) -> Shape {
    const PROFILE_CALLS: &[&str] =
        &["AssociateIamInstanceProfile", "DisassociateIamInstanceProfile", "ReplaceIamInstanceProfileAssociation"];
    Shape { stateful: true, copyable: true, ..api::shape(kind, short_name, Identity::Token, "i-") }
        .limited("Instance", (5.0, 2.0), api::USUAL_LIMIT)
        .user_data_from("userDataSecret.name", "userData")
        .one_of(Presence::Optional, &["userData", "userDataSecret"])
        .check("userData", "size(bytes(self)) <= 16384", "must be at most 16384 bytes")
        .output("state", "running or stopped")
        .output("privateIp", "Its private address")
        .output("publicIp", "Its public address")
        .output("privateDnsName", "Its private DNS name")
        .output("availabilityZone", "The zone")
        .output("vpcId", "The VPC")
        .output("rootVolumeId", "Its root volume")
        .actions(&["RunInstances", "TerminateInstances", "DescribeInstances", "iam:PassRole"])
        .actions(&["ModifyInstanceAttribute", "ModifyInstanceMetadataOptions", "ModifyNetworkInterfaceAttribute"])
        .actions(&[
            "DescribeIamInstanceProfileAssociations",
            "DescribeImages",
            "DescribeSubnets",
            "DescribeSecurityGroups",
        ])
        .actions(PROFILE_CALLS)
        .codes(Class::TokenSpent, &["IdempotentInstanceTerminated"])
        .codes(Class::Permanent, &["InvalidAMIID.NotFound"])
        .codes(Class::Blocked, &["InvalidIPAddress.InUse"])
        .code_saying(Class::Lag, "InvalidParameterValue", "instance profile")
        .trigger(&["EC2 Instance State-change Notification"], &["instance-id"])
        .trigger(&["TerminateInstances", "ModifyInstanceAttribute", "ModifyInstanceMetadataOptions"], &["instanceId"])
        .trigger(PROFILE_CALLS, &["instanceId"])
}

/// A profile's name is unique in the account, whatever its path.
pub(crate) fn profile_name(name_or_arn: &str) -> String {
    name_or_arn.rsplit('/').next().unwrap_or_default().into()
}

impl Resource for Instance {
    type Spec = Spec;
    type Client = Client;

    fn shape() -> Shape {
        disk::rules(shape("EC2Instance", "kinstance"), "rootVolume", "rootVolume.size")
            .required(&["imageId", "instanceType"])
            .refers("subnetName", "Subnet", "subnetId")
            .refers("ec2KeyPair", "EC2KeyPair", "keyName")
            .refers("ec2SecurityGroupName", "EC2SecurityGroup", "securityGroupIds")
            .refers("ec2SecurityGroupNames", "EC2SecurityGroup", "securityGroupIds")
            .refers("iamInstanceProfileName", "IAMInstanceProfile", "iamInstanceProfile")
            .one_of(Presence::Optional, &["subnetName", "subnetId"])
            .one_of(Presence::Optional, &["ec2KeyPair", "keyName"])
            .one_of(Presence::Optional, &["iamInstanceProfileName", "iamInstanceProfile"])
            .fixed(&["imageId", "subnetId", "keyName", "privateIpAddress", "associatePublicIpAddress"])
            .fixed(&["rootVolume.encrypted", "rootVolume.kmsKeyId"])
            .options(&["allowStop"])
            .interrupts(&["instanceType", "userData"], "a running instance is stopped and started")
            .gate("rootVolume.kmsKeyId", Power::Id)
            .default_to("userData", "")
            .default_to("securityGroupIds", Vec::<String>::new())
            .default_to("iamInstanceProfile", "")
            .default_to("rootVolume.encrypted", true)
            .default_to("metadataOptions.httpTokens", "required")
            .default_to("metadataOptions.httpEndpoint", "enabled")
            .default_to("metadataOptions.httpPutResponseHopLimit", 2)
            .check("privateIpAddress", "isIP(self) && !self.contains(':')", "must be an IPv4 address")
            .actions(&["StopInstances", "StartInstances", "DescribeInstanceAttribute"])
            .actions(&["DescribeInstanceTypes", "DescribeInstanceTypeOfferings"])
    }

    fn canonical(mut spec: Spec) -> Result<Spec, Failure> {
        if let Some(groups) = &mut spec.security_group_ids {
            groups.sort();
            groups.dedup();
        }
        spec.iam_instance_profile = spec.iam_instance_profile.as_deref().map(profile_name);
        Ok(spec)
    }

    fn irreversible(field: &str, wanted: &Spec, found: &Spec) -> Option<&'static str> {
        disk::cannot_shrink(wanted.root_volume.as_ref()?, found.root_volume.as_ref()?)
            .filter(|_| field == "rootVolume.size")
    }

    /// AWS does not detach a gateway from a VPC that has public addresses.
    async fn needs(cloud: &Ec2<'_>, spec: &Spec, related: &Related) -> Result<Vec<Need>, Failure> {
        let Some(subnet) = &spec.subnet_id else { return Ok(Vec::new()) };
        let is_public = match (spec.associate_public_ip_address, related.get(subnet)) {
            (Some(asked), _) => asked,
            (None, Some(outputs)) => outputs.get("mapPublicIpOnLaunch").is_some_and(|flag| flag == "true"),
            (None, None) => {
                let subnets = list!(cloud.read().describe_subnets().filters(filter("subnet-id", [subnet])));
                subnets.iter().any(|subnet| subnet.map_public_ip_on_launch == Some(true))
            }
        };
        if is_public { gateway_attachment::need(cloud, related, subnet).await } else { Ok(Vec::new()) }
    }

    async fn read(cloud: &Ec2<'_>, lookups: &[Lookup<Spec>]) -> Answers<Spec> {
        observe::read(cloud, lookups).await
    }

    async fn search(cloud: &Ec2<'_>, search: &Search) -> Result<Vec<Bearer>, Failure> {
        let mut instances = describe(cloud, api::search_filter(cloud, search)).await?;
        instances.retain(|instance| !has_ended(instance));
        Ok(api::bearers(cloud, instances.iter().map(|instance| (instance.instance_id(), instance.tags()))))
    }

    async fn create(cloud: &Ec2<'_>, creation: &Creation<Spec>) -> Result<String, Failure> {
        let Creation { spec, tags, token, .. } = creation;
        let image = image::by_id(cloud, text(spec.image_id.as_ref())).await;
        let image = image.map_err(|failure| Failure::before_sending(failure).on("imageId"))?;
        let root =
            image.root.as_ref().map(|root| image.mapping(root, &spec.root_volume.clone().unwrap_or_default(), true));
        launch::send(launch::request(cloud, spec, tags, token)?.set_block_device_mappings(root.map(|root| vec![root])))
            .await
    }

    async fn update(cloud: &Ec2<'_>, update: &Update<Spec>) -> Result<Progress, Failure> {
        change::update(cloud, update).await
    }

    async fn tag(cloud: &Ec2<'_>, change: &TagChange) -> Result<(), Failure> {
        api::retag(cloud, &change.id, change).await
    }

    async fn delete(cloud: &Ec2<'_>, Deletion { found, .. }: &Deletion<Spec>) -> Result<Progress, Failure> {
        if matches!(found.state, State::Failed(_)) {
            return Ok(Progress::Removed);
        }
        cloud.write()?.terminate_instances().instance_ids(&found.id).send().await?;
        Ok(Progress::Done)
    }
}

fn state_name(instance: &types::Instance) -> Option<&InstanceStateName> {
    instance.state()?.name()
}

pub(crate) fn is_stopped<S>(found: &Observed<S>) -> bool {
    found.outputs.get("state").is_some_and(|state| state == "stopped")
}

pub(crate) fn has_ended(instance: &types::Instance) -> bool {
    matches!(state_name(instance), Some(InstanceStateName::ShuttingDown | InstanceStateName::Terminated))
}
