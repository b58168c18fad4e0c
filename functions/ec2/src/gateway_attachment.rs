use aws_sdk_ec2::{
    Client,
    types::{AttachmentStatus, InternetGateway},
};
use kloudformation_engine::prelude::*;

use crate::api::{self, Answers, Ec2, filter, list, text};

pub struct GatewayAttachment;

/// Joins an internet gateway to a VPC. Routes to the gateway, NAT gateways and public addresses wait for it, and go
/// before it.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Spec {
    /// Kubernetes name of the VPC.
    vpc_name: Option<String>,
    /// AWS ID of a VPC that is managed elsewhere.
    vpc_id: Option<String>,
    /// Kubernetes name of the InternetGateway.
    internet_gateway_name: Option<String>,
    /// AWS ID of an internet gateway that is managed elsewhere.
    internet_gateway_id: Option<String>,
}

const CLAIM: &str = "gateway/";

fn id(spec: &Spec) -> String {
    format!("{}_{}", text(spec.internet_gateway_id.as_ref()), text(spec.vpc_id.as_ref()))
}

impl Resource for GatewayAttachment {
    type Spec = Spec;
    type Client = Client;

    fn shape() -> Shape {
        Shape { provides: true, ..api::shape("InternetGatewayAttachment", "kigwattach", Identity::Parent, "igw-") }
            .sits_on("vpcName", "VPC", "vpcId")
            .sits_on("internetGatewayName", "InternetGateway", "internetGatewayId")
            .actions(&[
                "AttachInternetGateway",
                "DetachInternetGateway",
                "DescribeInternetGateways",
                "DescribeNetworkInterfaces",
            ])
            .code_saying(Class::Duplicate, "InvalidParameterValue", "already has an internet gateway")
            .trigger(&["DetachInternetGateway"], &["internetGatewayId", "vpcId"])
    }

    fn claims(spec: &Spec) -> Vec<String> {
        vec![
            format!("{CLAIM}{}", text(spec.vpc_id.as_ref())),
            format!("attachment/{}", text(spec.internet_gateway_id.as_ref())),
        ]
    }

    async fn read(cloud: &Ec2<'_>, lookups: &[Lookup<Spec>]) -> Answers<Spec> {
        let ids = lookups.iter().filter_map(|lookup| lookup.spec.internet_gateway_id.as_ref());
        let gateways = list!(cloud.read().describe_internet_gateways().filters(filter("internet-gateway-id", ids)));
        Ok(lookups.iter().map(|lookup| observe(&gateways, &lookup.spec)).collect())
    }

    async fn create(cloud: &Ec2<'_>, Creation { spec, .. }: &Creation<Spec>) -> Result<String, Failure> {
        let request =
            cloud.write()?.attach_internet_gateway().set_internet_gateway_id(spec.internet_gateway_id.clone());
        request.set_vpc_id(spec.vpc_id.clone()).send().await?;
        Ok(id(spec))
    }

    async fn delete(cloud: &Ec2<'_>, deletion: &Deletion<Spec>) -> Result<Progress, Failure> {
        let spec = &deletion.found.spec;
        let request =
            cloud.write()?.detach_internet_gateway().set_internet_gateway_id(spec.internet_gateway_id.clone());
        request.set_vpc_id(spec.vpc_id.clone()).send().await?;
        Ok(Progress::Removed)
    }

    async fn blockers(cloud: &Ec2<'_>, id: &str) -> Result<Vec<String>, Failure> {
        let interfaces = api::interfaces(cloud, "vpc-id", id.rsplit('_').next().unwrap_or_default()).await?;
        let public = interfaces
            .iter()
            .filter(|interface| interface.association().is_some_and(|public| public.public_ip.is_some()));
        Ok(public.map(api::describe_interface).collect())
    }
}

fn observe(gateways: &[InternetGateway], spec: &Spec) -> Option<Observed<Spec>> {
    let gateway = gateways.iter().find(|gateway| gateway.internet_gateway_id == spec.internet_gateway_id)?;
    let attachment = gateway.attachments().iter().find(|attachment| attachment.vpc_id == spec.vpc_id)?;
    // An attached gateway's state is "available", which the API's own model does not list.
    let state = match attachment.state().map(AttachmentStatus::as_str) {
        Some("detached") => return None,
        Some("detaching") => State::Deleting,
        Some("attaching") => State::Pending("attaching".into()),
        _ => State::Ready,
    };
    Some(Observed::new(id(spec), spec.clone()).state(state))
}

/// The need for a gateway on the VPC that holds this subnet, route table, instance or network interface.
pub async fn need(cloud: &Ec2<'_>, related: &Related, id: &str) -> Result<Vec<Need>, Failure> {
    let client = cloud.read();
    let vpc = match (related.get(id).and_then(|outputs| outputs.get("vpcId")), id.split('-').next()) {
        (Some(vpc), _) => Some(vpc.clone()),
        (_, Some("subnet")) => {
            list!(client.describe_subnets().filters(filter("subnet-id", [id]))).pop().and_then(|one| one.vpc_id)
        }
        (_, Some("rtb")) => list!(client.describe_route_tables().filters(filter("route-table-id", [id])), 100)
            .pop()
            .and_then(|one| one.vpc_id),
        (_, Some("eni")) => api::interfaces(cloud, "network-interface-id", id).await?.pop().and_then(|one| one.vpc_id),
        _ => crate::instance::describe(cloud, filter("instance-id", [id])).await?.pop().and_then(|one| one.vpc_id),
    };
    Ok(vpc.map(|vpc| Need { claim: format!("{CLAIM}{vpc}"), grip: Grip::Firm }).into_iter().collect())
}

/// No object attaches a gateway, but something else may have.
pub async fn check(cloud: &Ec2<'_>, need: &Need) -> Result<(), Failure> {
    let vpc = need.claim.trim_start_matches(CLAIM);
    if list!(cloud.read().describe_internet_gateways().filters(filter("attachment.vpc-id", [vpc]))).is_empty() {
        let message = format!("waiting for an internet gateway on {vpc}: apply an InternetGatewayAttachment");
        return Err(Failure::new(Class::Blocked, message));
    }
    Ok(())
}
