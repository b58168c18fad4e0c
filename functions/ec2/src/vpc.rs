use aws_sdk_ec2::{
    Client,
    types::{self, AttributeBooleanValue, ResourceType, VpcAttributeName, VpcState, VpcTenancy},
};
use futures::{StreamExt, TryStreamExt, stream};
use kloudformation_engine::prelude::*;

use crate::{
    api::{self, Answers, Ec2, filter, list},
    cidr::{self, CidrChecks},
};

pub struct Vpc;

/// A virtual private cloud.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Spec {
    /// The IPv4 range, from /16 to /28.
    cidr_block: Option<String>,
    /// Whether Amazon gives the VPC a /56 of IPv6 addresses.
    amazon_provided_ipv6_cidr_block: Option<bool>,
    /// Whether Amazon's DNS server answers in the VPC.
    enable_dns_support: Option<bool>,
    /// Whether instances get DNS names.
    enable_dns_hostnames: Option<bool>,
    /// Whether instances run on hardware of their own. It can change only from dedicated to default.
    #[schemars(extend("enum" = ["default", "dedicated"]))]
    instance_tenancy: Option<String>,
}

impl Resource for Vpc {
    type Spec = Spec;
    type Client = Client;

    fn shape() -> Shape {
        api::shape("VPC", "kvpc", Identity::Tags, "vpc-")
            .required(&["cidrBlock"])
            .fixed(&["cidrBlock", "amazonProvidedIpv6CidrBlock"])
            .ipv4_network("cidrBlock")
            .default_to("enableDnsSupport", true)
            .default_to("enableDnsHostnames", false)
            .default_to("instanceTenancy", "default")
            .check_edit(
                "instanceTenancy",
                "self.spec.?instanceTenancy.orValue('') != 'dedicated' || oldSelf.spec.?instanceTenancy.orValue('') == 'dedicated' || oldSelf.status.adopted",
                "cannot change to dedicated: create another VPC",
            )
            .output("cidrBlock", "The IPv4 range")
            .output("ipv6CidrBlock", "The IPv6 range")
            .actions(&["CreateVpc", "DeleteVpc", "DescribeVpcs", "DescribeVpcAttribute", "ModifyVpcAttribute", "ModifyVpcTenancy"])
            .actions(&["DescribeSubnets", "DescribeInternetGateways", "DescribeRouteTables", "DescribeSecurityGroups"])
            .actions(&["DescribeNetworkInterfaces"])
            .trigger(&["DeleteVpc", "ModifyVpcAttribute", "ModifyVpcTenancy"], &["vpcId"])
    }

    fn canonical(mut spec: Spec) -> Result<Spec, Failure> {
        cidr::canonical("cidrBlock", &mut spec.cidr_block).map(|()| spec)
    }

    fn irreversible(field: &str, wanted: &Spec, _: &Spec) -> Option<&'static str> {
        let to_dedicated = field == "instanceTenancy" && wanted.instance_tenancy.as_deref() != Some("default");
        to_dedicated.then_some("AWS changes tenancy only to default")
    }

    async fn read(cloud: &Ec2<'_>, lookups: &[Lookup<Spec>]) -> Answers<Spec> {
        let vpcs = list!(cloud.read().describe_vpcs().filters(api::id_filter("vpc-id", lookups)));
        let observing = stream::iter(&vpcs).map(|vpc| observe(cloud, vpc)).buffer_unordered(api::READS_AT_ONCE / 2);
        Ok(api::by_id(lookups, observing.try_collect::<Vec<_>>().await?))
    }

    async fn search(cloud: &Ec2<'_>, search: &Search) -> Result<Vec<Bearer>, Failure> {
        let vpcs = list!(cloud.read().describe_vpcs().filters(api::search_filter(cloud, search)));
        Ok(api::bearers(cloud, vpcs.iter().map(|vpc| (vpc.vpc_id(), vpc.tags()))))
    }

    async fn create(cloud: &Ec2<'_>, Creation { spec, tags, .. }: &Creation<Spec>) -> Result<String, Failure> {
        let request = (cloud.write()?.create_vpc())
            .set_cidr_block(spec.cidr_block.clone())
            .set_amazon_provided_ipv6_cidr_block(spec.amazon_provided_ipv6_cidr_block)
            .set_instance_tenancy(spec.instance_tenancy.as_deref().map(Into::into))
            .tag_specifications(api::tagged(ResourceType::Vpc, tags));
        api::created(request.send().await?.vpc.and_then(|vpc| vpc.vpc_id))
    }

    async fn update(cloud: &Ec2<'_>, Update { field, wanted, found }: &Update<Spec>) -> Result<Progress, Failure> {
        let flag = |value| AttributeBooleanValue::builder().set_value(value).build();
        if field == "instanceTenancy" {
            cloud.write()?.modify_vpc_tenancy().vpc_id(&found.id).instance_tenancy(VpcTenancy::Default).send().await?;
            return Ok(Progress::Done);
        }
        // A call takes only one attribute.
        let request = cloud.write()?.modify_vpc_attribute().vpc_id(&found.id);
        let request = match field.as_str() {
            "enableDnsHostnames" => request.enable_dns_hostnames(flag(wanted.enable_dns_hostnames)),
            _ => request.enable_dns_support(flag(wanted.enable_dns_support)),
        };
        request.send().await?;
        Ok(Progress::Done)
    }

    async fn tag(cloud: &Ec2<'_>, change: &TagChange) -> Result<(), Failure> {
        api::retag(cloud, &change.id, change).await
    }

    async fn delete(cloud: &Ec2<'_>, deletion: &Deletion<Spec>) -> Result<Progress, Failure> {
        cloud.write()?.delete_vpc().vpc_id(&deletion.found.id).send().await?;
        Ok(Progress::Removed)
    }

    async fn blockers(cloud: &Ec2<'_>, id: &str) -> Result<Vec<String>, Failure> {
        let (client, inside) = (cloud.read(), || filter("vpc-id", [id]));
        let mut blockers: Vec<_> =
            api::interfaces(cloud, "vpc-id", id).await?.iter().map(api::describe_interface).collect();
        blockers.extend(
            list!(client.describe_subnets().filters(inside())).into_iter().filter_map(|subnet| subnet.subnet_id),
        );
        let gateways = list!(client.describe_internet_gateways().filters(filter("attachment.vpc-id", [id])));
        blockers.extend(gateways.into_iter().filter_map(|gateway| gateway.internet_gateway_id));
        let mut tables = list!(client.describe_route_tables().filters(inside()), 100);
        tables.retain(|table| table.associations().iter().all(|association| association.main != Some(true)));
        blockers.extend(tables.into_iter().filter_map(|table| table.route_table_id));
        let mut groups = list!(client.describe_security_groups().filters(inside()));
        groups.retain(|group| group.group_name() != Some("default"));
        blockers.extend(groups.into_iter().filter_map(|group| group.group_id));
        Ok(blockers)
    }
}

async fn observe(cloud: &Ec2<'_>, vpc: &types::Vpc) -> Result<Observed<Spec>, Failure> {
    let id = vpc.vpc_id().unwrap_or_default();
    let attribute = |name| cloud.read().describe_vpc_attribute().vpc_id(id).attribute(name).send();
    let (support, hostnames) = futures::try_join!(
        attribute(VpcAttributeName::EnableDnsSupport),
        attribute(VpcAttributeName::EnableDnsHostnames)
    )?;
    let ranges = vpc.ipv6_cidr_block_association_set().iter().filter_map(|range| {
        range.ipv6_pool().is_none_or(|pool| pool == "Amazon").then_some(())?;
        let state = range.ipv6_cidr_block_state()?.state()?.as_str();
        state.starts_with("associat").then_some((range.ipv6_cidr_block(), state))
    });
    let ipv6 = ranges.min_by_key(|(_, state)| *state);
    let spec = Spec {
        cidr_block: vpc.cidr_block.clone(),
        amazon_provided_ipv6_cidr_block: Some(ipv6.is_some()),
        enable_dns_support: support.enable_dns_support.and_then(|flag| flag.value),
        enable_dns_hostnames: hostnames.enable_dns_hostnames.and_then(|flag| flag.value),
        instance_tenancy: vpc.instance_tenancy().map(ToString::to_string),
    };
    let is_pending = vpc.state == Some(VpcState::Pending) || ipv6.is_some_and(|(_, state)| state == "associating");
    Ok(Observed::new(id, spec)
        .state(if is_pending { State::Pending("pending".into()) } else { State::Ready })
        .tags(api::tags(vpc.tags()))
        .output("cidrBlock", vpc.cidr_block())
        .output("ipv6CidrBlock", ipv6.and_then(|(range, _)| range)))
}
