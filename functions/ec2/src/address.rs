use aws_sdk_ec2::{
    Client,
    types::{self, DomainType, Filter, ResourceType},
};
use kloudformation_engine::prelude::*;

use crate::{
    api::{self, Answers, Ec2, filled, filter},
    gateway,
};

pub struct Address;

/// An Elastic IP address.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Spec {
    /// Kubernetes name of a VPC, from which only the region is taken.
    vpc_name: Option<String>,
    /// AWS ID of a VPC. It has no effect: set region.
    vpc_id: Option<String>,
}

/// Addresses come in one reply, with no pages.
pub async fn describe(cloud: &Ec2<'_>, filter: Filter) -> Result<Vec<types::Address>, Failure> {
    Ok(cloud.read().describe_addresses().filters(filter).send().await?.addresses.unwrap_or_default())
}

/// The claim of whatever uses an address.
pub fn use_claim(allocation: &str) -> String {
    format!("use-of/{allocation}")
}

impl Resource for Address {
    type Spec = Spec;
    type Client = Client;

    fn shape() -> Shape {
        gateway::region_from_vpc(Shape { stateful: true, ..api::shape("EIP", "keip", Identity::Tags, "eipalloc-") })
            .output("publicIp", "The address")
            .actions(&["AllocateAddress", "ReleaseAddress", "DescribeAddresses"])
            .codes(Class::Blocked, &["InvalidIPAddress.InUse"])
            .trigger(&["ReleaseAddress"], &["allocationId"])
    }

    fn warnings(spec: &Spec) -> Vec<String> {
        gateway::unused_vpc_id(spec.vpc_id.as_ref())
    }

    async fn read(cloud: &Ec2<'_>, lookups: &[Lookup<Spec>]) -> Answers<Spec> {
        let addresses = describe(cloud, api::id_filter("allocation-id", lookups)).await?;
        let observe = |address: &types::Address| {
            let observed = Observed::new(address.allocation_id()?, Spec::default()).tags(api::tags(address.tags()));
            Some(observed.output("publicIp", address.public_ip()))
        };
        Ok(api::by_id(lookups, addresses.iter().filter_map(observe)))
    }

    async fn search(cloud: &Ec2<'_>, search: &Search) -> Result<Vec<Bearer>, Failure> {
        let addresses = describe(cloud, api::search_filter(cloud, search)).await?;
        Ok(api::bearers(cloud, addresses.iter().map(|address| (address.allocation_id(), address.tags()))))
    }

    async fn create(cloud: &Ec2<'_>, creation: &Creation<Spec>) -> Result<String, Failure> {
        let request = cloud.write()?.allocate_address().domain(DomainType::Vpc);
        api::created(
            request
                .tag_specifications(api::tagged(ResourceType::ElasticIp, &creation.tags))
                .send()
                .await?
                .allocation_id,
        )
    }

    async fn tag(cloud: &Ec2<'_>, change: &TagChange) -> Result<(), Failure> {
        api::retag(cloud, &change.id, change).await
    }

    async fn delete(cloud: &Ec2<'_>, Deletion { found, .. }: &Deletion<Spec>) -> Result<Progress, Failure> {
        // In a default VPC, AWS would take the address from whatever uses it and not refuse.
        let addresses = describe(cloud, filter("allocation-id", [&found.id])).await?;
        if let Some(address) = addresses.iter().find(|address| filled(address.association_id()).is_some()) {
            let user = filled(address.instance_id()).or(filled(address.network_interface_id())).unwrap_or_default();
            return Err(Failure::new(Class::Blocked, format!("{} is still associated with {user}", found.id)));
        }
        cloud.write()?.release_address().allocation_id(&found.id).send().await?;
        Ok(Progress::Removed)
    }
}
