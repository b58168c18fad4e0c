use aws_sdk_ec2::{
    Client,
    types::{self, NatGatewayState, ResourceType},
};
use kloudformation_engine::prelude::*;

use crate::{
    address,
    api::{self, Answers, Ec2, list},
    gateway_attachment,
};

pub struct NatGateway;

/// A NAT gateway in one subnet.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Spec {
    /// Kubernetes name of the Subnet.
    subnet_name: Option<String>,
    /// AWS ID of a subnet that is managed elsewhere.
    subnet_id: Option<String>,
    /// Kubernetes name of the EIP, which a public gateway needs.
    eip_allocation_name: Option<String>,
    /// AWS allocation ID of an address that is managed elsewhere.
    allocation_id: Option<String>,
    /// Whether it leads to the internet (public) or to other networks (private).
    #[schemars(extend("enum" = ["public", "private"]))]
    connectivity_type: Option<String>,
}

impl Resource for NatGateway {
    type Spec = Spec;
    type Client = Client;

    fn shape() -> Shape {
        api::shape("NATGateway", "knat", Identity::Token, "nat-")
            .limited("NATGateway", (10.0, 1.0), (10.0, 1.0))
            .sits_on("subnetName", "Subnet", "subnetId")
            .refers("eipAllocationName", "EIP", "allocationId")
            .one_of(Presence::Optional, &["eipAllocationName", "allocationId"])
            .fixed(&["allocationId", "connectivityType"])
            .default_to("connectivityType", "public")
            .check_spec(
                "eipAllocationName",
                "has(self.adopt) || (has(self.eipAllocationName) || has(self.allocationId)) == (self.?connectivityType.orValue('public') == 'public')",
                "a public gateway needs eipAllocationName or allocationId, and a private one takes neither",
            )
            .output("vpcId", "The VPC")
            .output("publicIp", "Its public address")
            .output("privateIp", "Its private address")
            .actions(&["CreateNatGateway", "DeleteNatGateway", "DescribeNatGateways", "DescribeSubnets", "DescribeInternetGateways"])
            .trigger(&["DeleteNatGateway"], &["natGatewayId"])
    }

    fn claims(spec: &Spec) -> Vec<String> {
        spec.allocation_id.iter().map(|allocation| address::use_claim(allocation)).collect()
    }

    async fn needs(cloud: &Ec2<'_>, spec: &Spec, related: &Related) -> Result<Vec<Need>, Failure> {
        let (Some(subnet), Some(_)) = (&spec.subnet_id, &spec.allocation_id) else { return Ok(Vec::new()) };
        gateway_attachment::need(cloud, related, subnet).await
    }

    async fn check_need(cloud: &Ec2<'_>, need: &Need) -> Result<(), Failure> {
        gateway_attachment::check(cloud, need).await
    }

    async fn read(cloud: &Ec2<'_>, lookups: &[Lookup<Spec>]) -> Answers<Spec> {
        let gateways = list!(cloud.read().describe_nat_gateways().filter(api::id_filter("nat-gateway-id", lookups)));
        Ok(api::by_id(lookups, gateways.iter().filter_map(observe)))
    }

    async fn search(cloud: &Ec2<'_>, search: &Search) -> Result<Vec<Bearer>, Failure> {
        let mut gateways = list!(cloud.read().describe_nat_gateways().filter(api::search_filter(cloud, search)));
        gateways.retain(|gateway| matches!(gateway.state, Some(NatGatewayState::Pending | NatGatewayState::Available)));
        Ok(api::bearers(cloud, gateways.iter().map(|gateway| (gateway.nat_gateway_id(), gateway.tags()))))
    }

    async fn create(cloud: &Ec2<'_>, Creation { spec, tags, token, .. }: &Creation<Spec>) -> Result<String, Failure> {
        let request = (cloud.write()?.create_nat_gateway())
            .set_subnet_id(spec.subnet_id.clone())
            .set_allocation_id(spec.allocation_id.clone())
            .set_connectivity_type(spec.connectivity_type.as_deref().map(Into::into))
            .client_token(token)
            .tag_specifications(api::tagged(ResourceType::Natgateway, tags));
        api::created(request.send().await?.nat_gateway.and_then(|gateway| gateway.nat_gateway_id))
    }

    async fn tag(cloud: &Ec2<'_>, change: &TagChange) -> Result<(), Failure> {
        api::retag(cloud, &change.id, change).await
    }

    async fn delete(cloud: &Ec2<'_>, Deletion { found, .. }: &Deletion<Spec>) -> Result<Progress, Failure> {
        cloud.write()?.delete_nat_gateway().nat_gateway_id(&found.id).send().await?;
        // A failed gateway holds nothing, and may stay listed as failed for an hour.
        Ok(if matches!(found.state, State::Failed(_)) { Progress::Removed } else { Progress::Done })
    }
}

fn observe(gateway: &types::NatGateway) -> Option<Observed<Spec>> {
    let state = match gateway.state()? {
        NatGatewayState::Deleted => return None,
        NatGatewayState::Available => State::Ready,
        NatGatewayState::Deleting => State::Deleting,
        NatGatewayState::Failed => State::Failed(
            [gateway.failure_code(), gateway.failure_message()].into_iter().flatten().collect::<Vec<_>>().join(": "),
        ),
        other => State::Pending(other.to_string()),
    };
    let address = gateway.nat_gateway_addresses().iter().find(|address| address.is_primary != Some(false));
    let spec = Spec {
        subnet_id: gateway.subnet_id.clone(),
        allocation_id: address.and_then(|address| api::filled(address.allocation_id())),
        connectivity_type: gateway.connectivity_type().map(ToString::to_string),
        ..Spec::default()
    };
    let observed = Observed::new(gateway.nat_gateway_id()?, spec).state(state).tags(api::tags(gateway.tags()));
    Some(
        observed
            .output("vpcId", gateway.vpc_id())
            .output("publicIp", address.and_then(|address| address.public_ip()))
            .output("privateIp", address.and_then(|address| address.private_ip())),
    )
}
