use aws_sdk_ec2::{Client, types::ResourceType};
use kloudformation_engine::prelude::*;

use crate::api::{self, Answers, Ec2, filter, list};

pub struct Gateway;

/// An internet gateway. An InternetGatewayAttachment joins it to a VPC.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Spec {
    /// Kubernetes name of a VPC, from which only the region is taken.
    vpc_name: Option<String>,
    /// AWS ID of a VPC. It has no effect: set region.
    vpc_id: Option<String>,
}

/// For a kind whose VPC only says which region it is in.
pub fn region_from_vpc(shape: Shape) -> Shape {
    shape
        .refers("vpcName", "VPC", "vpcId")
        .gripping(Grip::Loose)
        .options(&["vpcId"])
        .one_of(Presence::Optional, &["vpcName", "vpcId"])
}

pub fn unused_vpc_id(vpc_id: Option<&String>) -> Vec<String> {
    vpc_id
        .iter()
        .map(|_| "spec.vpcId has no effect: an ID does not say which region it is in; set spec.region".into())
        .collect()
}

impl Resource for Gateway {
    type Spec = Spec;
    type Client = Client;

    fn shape() -> Shape {
        region_from_vpc(api::shape("InternetGateway", "kigw", Identity::Tags, "igw-"))
            .actions(&["CreateInternetGateway", "DeleteInternetGateway", "DescribeInternetGateways"])
            .trigger(&["DeleteInternetGateway"], &["internetGatewayId"])
    }

    fn warnings(spec: &Spec) -> Vec<String> {
        unused_vpc_id(spec.vpc_id.as_ref())
    }

    async fn read(cloud: &Ec2<'_>, lookups: &[Lookup<Spec>]) -> Answers<Spec> {
        let gateways =
            list!(cloud.read().describe_internet_gateways().filters(api::id_filter("internet-gateway-id", lookups)));
        let found = gateways.iter().filter_map(|one| {
            Some(Observed::new(one.internet_gateway_id()?, Spec::default()).tags(api::tags(one.tags())))
        });
        Ok(api::by_id(lookups, found))
    }

    async fn search(cloud: &Ec2<'_>, search: &Search) -> Result<Vec<Bearer>, Failure> {
        let gateways = list!(cloud.read().describe_internet_gateways().filters(api::search_filter(cloud, search)));
        Ok(api::bearers(cloud, gateways.iter().map(|gateway| (gateway.internet_gateway_id(), gateway.tags()))))
    }

    async fn create(cloud: &Ec2<'_>, creation: &Creation<Spec>) -> Result<String, Failure> {
        let request = cloud
            .write()?
            .create_internet_gateway()
            .tag_specifications(api::tagged(ResourceType::InternetGateway, &creation.tags));
        api::created(request.send().await?.internet_gateway.and_then(|gateway| gateway.internet_gateway_id))
    }

    async fn tag(cloud: &Ec2<'_>, change: &TagChange) -> Result<(), Failure> {
        api::retag(cloud, &change.id, change).await
    }

    async fn delete(cloud: &Ec2<'_>, deletion: &Deletion<Spec>) -> Result<Progress, Failure> {
        cloud.write()?.delete_internet_gateway().internet_gateway_id(&deletion.found.id).send().await?;
        Ok(Progress::Removed)
    }

    async fn blockers(cloud: &Ec2<'_>, id: &str) -> Result<Vec<String>, Failure> {
        let gateways = list!(cloud.read().describe_internet_gateways().filters(filter("internet-gateway-id", [id])));
        let attachments = gateways.iter().flat_map(aws_sdk_ec2::types::InternetGateway::attachments);
        Ok(attachments.filter_map(|attachment| Some(format!("its attachment to {}", attachment.vpc_id()?))).collect())
    }
}
