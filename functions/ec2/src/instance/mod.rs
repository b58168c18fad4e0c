mod change;
mod launch;
mod observe;
mod outage;

use aws_sdk_ec2::{
    Client,
    types::{self, Filter, InstanceStateName},
};
use kloudformation_engine::prelude::*;

use crate::{
    api::{self, Answers, Ec2, filter, list},
    disk::{self, Disk},
    gateway_attachment,
};

pub struct Instance;

/// One EC2 instance. Whether it runs or is stopped is left to you.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Spec {
    /// AWS ID of the AMI.
    image_id: Option<String>,
    /// The type, such as t3.micro. A change needs the instance stopped: see allowStop.
    instance_type: Option<String>,
    /// Kubernetes name of the Subnet. With no subnet, AWS uses the default VPC.
    subnet_name: Option<String>,
    /// AWS ID of a subnet that is managed elsewhere.
    subnet_id: Option<String>,
    /// User data as plain text, of at most 16 KiB. A change needs the instance stopped: see allowStop.
    #[schemars(length(min = 0, max = 16384))]
    user_data: Option<String>,
    /// Kubernetes name of an EC2KeyPair.
    ec2_key_pair: Option<String>,
    /// AWS name of a key pair that is managed elsewhere.
    key_name: Option<String>,
    /// Kubernetes name of an EC2SecurityGroup.
    ec2_security_group_name: Option<String>,
    /// Kubernetes names of more EC2SecurityGroups.
    ec2_security_group_names: Option<Vec<String>>,
    /// AWS IDs of more groups. With no group at all, the instance is in its VPC's default group.
    security_group_ids: Option<Vec<String>>,
    /// Kubernetes name of an IAMInstanceProfile.
    iam_instance_profile_name: Option<String>,
    /// AWS name or ARN of an instance profile that is managed elsewhere.
    #[schemars(length(min = 0))]
    iam_instance_profile: Option<String>,
    /// The private IPv4 address. AWS chooses one if it is unset.
    private_ip_address: Option<String>,
    /// Whether it gets a public IPv4 address. Defaults to what the subnet says.
    associate_public_ip_address: Option<bool>,
    /// The root volume, which goes with the instance. What is unset is as the image has it.
    root_volume: Option<Disk>,
    /// The instance metadata service.
    metadata_options: Option<Metadata>,
    /// Whether the instance may be stopped, and started again, to change instanceType or userData.
    allow_stop: Option<bool>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[allow(clippy::struct_field_names, reason = "they are the names that AWS uses")]
struct Metadata {
    /// required allows IMDSv2 alone; optional allows IMDSv1 too.
    #[schemars(extend("enum" = ["required", "optional"]))]
    http_tokens: Option<String>,
    /// Whether the service answers at all.
    #[schemars(extend("enum" = ["enabled", "disabled"]))]
    http_endpoint: Option<String>,
    /// How many network hops a token travels. Containers need 2.
    #[schemars(range(min = 1, max = 64))]
    http_put_response_hop_limit: Option<i32>,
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

impl Resource for Instance {
    type Spec = Spec;
    type Client = Client;

    fn shape() -> Shape {
        let shape =
            Shape { stateful: true, copyable: true, ..api::shape("EC2Instance", "kinstance", Identity::Token, "i-") };
        disk::rules(shape, "rootVolume", "rootVolume.size")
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
            .default_to("userData", "")
            .default_to("securityGroupIds", Vec::<String>::new())
            .default_to("iamInstanceProfile", "")
            .default_to("rootVolume.encrypted", true)
            .default_to("metadataOptions.httpTokens", "required")
            .default_to("metadataOptions.httpEndpoint", "enabled")
            .default_to("metadataOptions.httpPutResponseHopLimit", 2)
            .check("userData", "size(bytes(self)) <= 16384", "must be at most 16384 bytes")
            .check("privateIpAddress", "isIP(self) && !self.contains(':')", "must be an IPv4 address")
            .output("state", "running or stopped")
            .output("privateIp", "Its private address")
            .output("publicIp", "Its public address")
            .output("privateDnsName", "Its private DNS name")
            .output("availabilityZone", "The zone")
            .output("vpcId", "The VPC")
            .output("rootVolumeId", "Its root volume")
            .actions(&["RunInstances", "TerminateInstances", "StopInstances", "StartInstances", "DescribeInstances"])
            .actions(&["DescribeInstanceAttribute", "ModifyInstanceAttribute", "ModifyInstanceMetadataOptions"])
            .actions(&[
                "DescribeIamInstanceProfileAssociations",
                "AssociateIamInstanceProfile",
                "DisassociateIamInstanceProfile",
            ])
            .actions(&["ReplaceIamInstanceProfileAssociation", "ModifyNetworkInterfaceAttribute", "DescribeImages"])
            .actions(&[
                "DescribeInstanceTypes",
                "DescribeInstanceTypeOfferings",
                "DescribeSubnets",
                "DescribeSecurityGroups",
                "iam:PassRole",
            ])
            .codes(Class::TokenSpent, &["IdempotentInstanceTerminated"])
            .codes(Class::Permanent, &["InvalidAMIID.NotFound"])
            .codes(Class::Blocked, &["InvalidIPAddress.InUse"])
            .code_saying(Class::Lag, "InvalidParameterValue", "instance profile")
            .trigger(&["EC2 Instance State-change Notification"], &["instance-id"])
            .trigger(
                &["TerminateInstances", "ModifyInstanceAttribute", "ModifyInstanceMetadataOptions"],
                &["instanceId"],
            )
            .trigger(
                &[
                    "AssociateIamInstanceProfile",
                    "DisassociateIamInstanceProfile",
                    "ReplaceIamInstanceProfileAssociation",
                ],
                &["instanceId"],
            )
    }

    fn canonical(mut spec: Spec) -> Result<Spec, Failure> {
        if let Some(groups) = &mut spec.security_group_ids {
            groups.sort();
            groups.dedup();
        }
        // A profile's name is unique in the account, whatever its path.
        spec.iam_instance_profile =
            spec.iam_instance_profile.map(|profile| profile.rsplit('/').next().unwrap_or_default().into());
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
        launch::launch(cloud, creation).await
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

fn has_ended(instance: &types::Instance) -> bool {
    matches!(state_name(instance), Some(InstanceStateName::ShuttingDown | InstanceStateName::Terminated))
}
