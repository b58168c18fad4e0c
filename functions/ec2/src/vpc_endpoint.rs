use aws_sdk_ec2::{
    Client,
    types::{self, Filter, ResourceType},
};
use kloudformation_engine::prelude::*;
use kloudformation_iam::document;

use crate::api::{self, Answers, Ec2, filled, list, text};

pub struct VpcEndpoint;

/// A way from a VPC to a service that does not lead over the internet.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Spec {
    /// Kubernetes name of the VPC.
    vpc_name: Option<String>,
    /// AWS ID of a VPC that is managed elsewhere.
    vpc_id: Option<String>,
    /// AWS name of the service, such as com.amazonaws.us-west-2.s3.
    service_name: Option<String>,
    /// A Gateway, for S3 and DynamoDB, is a route in route tables. The others are network interfaces in subnets.
    #[schemars(extend("enum" = ["Gateway", "Interface", "GatewayLoadBalancer"]))]
    vpc_endpoint_type: Option<String>,
    /// Kubernetes names of a Gateway's RouteTables.
    route_table_names: Option<Vec<String>>,
    /// AWS IDs of more route tables.
    route_table_ids: Option<Vec<String>>,
    /// Kubernetes names of the Subnets that get an interface, at most one in each zone.
    subnet_names: Option<Vec<String>>,
    /// AWS IDs of more subnets.
    subnet_ids: Option<Vec<String>>,
    /// Kubernetes names of an Interface's EC2SecurityGroups.
    ec2_security_group_names: Option<Vec<String>>,
    /// AWS IDs of more groups. With no group at all, a new endpoint is in its VPC's default group.
    security_group_ids: Option<Vec<String>>,
    /// Whether the service's usual host name leads to an Interface. It needs both of the VPC's DNS flags.
    private_dns_enabled: Option<bool>,
    /// The kinds of address that it has.
    #[schemars(extend("enum" = ["ipv4", "dualstack", "ipv6"]))]
    ip_address_type: Option<String>,
    /// What may be done through it, as a policy in JSON. Unless set, everything may.
    #[schemars(length(min = 1, max = 20480))]
    policy_document: Option<String>,
}

const ALLOW_ALL: &str = r#"{"Statement":[{"Action":"*","Effect":"Allow","Principal":"*","Resource":"*"}]}"#;

async fn describe(cloud: &Ec2<'_>, filter: Filter) -> Result<Vec<Observed<Spec>>, Failure> {
    Ok(list!(cloud.read().describe_vpc_endpoints().filters(filter)).iter().filter_map(observe).collect())
}

impl Resource for VpcEndpoint {
    type Spec = Spec;
    type Client = Client;

    fn shape() -> Shape {
        let only_for = |types: &str, fields: &[&str]| {
            let unset: Vec<_> = fields.iter().map(|field| format!("!has(self.{field})")).collect();
            format!(
                "has(self.adopt) || self.?vpcEndpointType.orValue('Gateway') in [{types}] || ({})",
                unset.join(" && ")
            )
        };
        api::shape("VPCEndpoint", "kvpce", Identity::Token, "vpce-")
            .limited("VPCEndpoint", (4.0, 0.3), (4.0, 0.3))
            .sits_on("vpcName", "VPC", "vpcId")
            .refers("routeTableNames", "RouteTable", "routeTableIds")
            .refers("subnetNames", "Subnet", "subnetIds")
            .refers("ec2SecurityGroupNames", "EC2SecurityGroup", "securityGroupIds")
            .required(&["serviceName"])
            .fixed(&["serviceName", "vpcEndpointType"])
            .default_to("vpcEndpointType", "Gateway")
            .default_to("privateDnsEnabled", false)
            .returns_to("routeTableIds", Vec::<String>::new())
            .returns_to("subnetIds", Vec::<String>::new())
            .returns_to("ipAddressType", "ipv4")
            .returns_to("policyDocument", ALLOW_ALL)
            .check_spec(
                "vpcEndpointType",
                only_for("'Gateway'", &["routeTableNames", "routeTableIds"]),
                "only a Gateway takes route tables",
            )
            .check_spec(
                "vpcEndpointType",
                only_for(
                    "'Interface', 'GatewayLoadBalancer'",
                    &["subnetNames", "subnetIds", "ec2SecurityGroupNames", "securityGroupIds"],
                ),
                "a Gateway takes no subnets or security groups: set it to Interface",
            )
            .output("vpcId", "The VPC")
            .output("dnsName", "An Interface's own host name")
            .actions(&["CreateVpcEndpoint", "ModifyVpcEndpoint", "DeleteVpcEndpoints", "DescribeVpcEndpoints"])
            .actions(&["route53:AssociateVPCWithHostedZone", "route53:DisassociateVPCFromHostedZone"])
            .actions(&["DescribeVpcs", "DescribeSubnets", "DescribeSecurityGroups"])
            .codes(Class::Blocked, &["OperationInProgress"])
            .trigger(&["DeleteVpcEndpoints", "ModifyVpcEndpoint"], &["vpcEndpointId"])
    }

    fn canonical(mut spec: Spec) -> Result<Spec, Failure> {
        for ids in [&mut spec.route_table_ids, &mut spec.subnet_ids, &mut spec.security_group_ids].into_iter().flatten()
        {
            ids.sort();
            ids.dedup();
        }
        let policy_document =
            spec.policy_document.map(|text| document::canonical("policyDocument", &text)).transpose()?;
        Ok(Spec { policy_document, security_group_ids: spec.security_group_ids.filter(|ids| !ids.is_empty()), ..spec })
    }

    async fn read(cloud: &Ec2<'_>, lookups: &[Lookup<Spec>]) -> Answers<Spec> {
        Ok(api::by_id(lookups, describe(cloud, api::id_filter("vpc-endpoint-id", lookups)).await?))
    }

    async fn search(cloud: &Ec2<'_>, search: &Search) -> Result<Vec<Bearer>, Failure> {
        let mut endpoints = list!(cloud.read().describe_vpc_endpoints().filters(api::search_filter(cloud, search)));
        endpoints.retain(|endpoint| matches!(state(endpoint), Some(State::Ready | State::Pending(_))));
        Ok(api::bearers(cloud, endpoints.iter().map(|endpoint| (endpoint.vpc_endpoint_id(), endpoint.tags()))))
    }

    async fn create(cloud: &Ec2<'_>, Creation { spec, tags, token, .. }: &Creation<Spec>) -> Result<String, Failure> {
        // Unlike AWS's own services, one of this form is somebody's load balancer.
        let service = text(spec.service_name.as_ref());
        if service.contains("vpce-svc-") {
            cloud.require(Power::Id, service, &Tags::new()).map_err(|failure| failure.on("serviceName"))?;
        }
        let is_interface = spec.vpc_endpoint_type.as_deref() == Some("Interface");
        let request = (cloud.write()?.create_vpc_endpoint().client_token(token).service_name(service))
            .set_vpc_id(spec.vpc_id.clone())
            .set_vpc_endpoint_type(spec.vpc_endpoint_type.as_deref().map(Into::into))
            .set_route_table_ids(some(spec.route_table_ids.clone().unwrap_or_default()))
            .set_subnet_ids(some(spec.subnet_ids.clone().unwrap_or_default()))
            .set_security_group_ids(spec.security_group_ids.clone())
            .set_private_dns_enabled(spec.private_dns_enabled.filter(|is_on| *is_on || is_interface))
            .set_ip_address_type(spec.ip_address_type.as_deref().map(Into::into))
            .set_policy_document(spec.policy_document.clone())
            .tag_specifications(api::tagged(ResourceType::VpcEndpoint, tags));
        api::created(request.send().await?.vpc_endpoint.and_then(|endpoint| endpoint.vpc_endpoint_id))
    }

    async fn update(cloud: &Ec2<'_>, Update { field, wanted, found, .. }: &Update<Spec>) -> Result<Progress, Failure> {
        let changes = |ids: fn(&Spec) -> &Option<Vec<String>>| {
            let [wanted, found] = [wanted, &found.spec].map(|spec| ids(spec).clone().unwrap_or_default());
            let without = |all: &[String], some_of: &[String]| {
                some(all.iter().filter(|id| !some_of.contains(id)).cloned().collect())
            };
            (without(&wanted, &found), without(&found, &wanted))
        };
        let request = cloud.write()?.modify_vpc_endpoint().vpc_endpoint_id(&found.id);
        let request = match field.as_str() {
            "routeTableIds" => {
                let (add, remove) = changes(|spec| &spec.route_table_ids);
                request.set_add_route_table_ids(add).set_remove_route_table_ids(remove)
            }
            "subnetIds" => {
                let (add, remove) = changes(|spec| &spec.subnet_ids);
                request.set_add_subnet_ids(add).set_remove_subnet_ids(remove)
            }
            "securityGroupIds" => {
                let (add, remove) = changes(|spec| &spec.security_group_ids);
                request.set_add_security_group_ids(add).set_remove_security_group_ids(remove)
            }
            "privateDnsEnabled" => request.set_private_dns_enabled(wanted.private_dns_enabled),
            "ipAddressType" => request.set_ip_address_type(wanted.ip_address_type.as_deref().map(Into::into)),
            _ if wanted.policy_document.as_deref() == Some(ALLOW_ALL) => request.reset_policy(true),
            _ => request.set_policy_document(wanted.policy_document.clone()),
        };
        request.send().await?;
        Ok(Progress::Done)
    }

    async fn tag(cloud: &Ec2<'_>, change: &TagChange) -> Result<(), Failure> {
        api::retag(cloud, &change.id, change).await
    }

    async fn delete(cloud: &Ec2<'_>, Deletion { found, .. }: &Deletion<Spec>) -> Result<Progress, Failure> {
        // A refusal comes in a reply that says it succeeded.
        let reply = cloud.write()?.delete_vpc_endpoints().vpc_endpoint_ids(&found.id).send().await?;
        match reply.unsuccessful().iter().find_map(|item| item.error()) {
            Some(error) if !error.code().is_some_and(|code| code.ends_with("NotFound")) => Err(Failure {
                action: "DeleteVpcEndpoints".into(),
                code: error.code().unwrap_or_default().into(),
                ..Failure::new(Class::Blocked, error.message().unwrap_or_default())
            }),
            _ => Ok(Progress::Done),
        }
    }
}

/// An empty list would be sent as an empty argument.
fn some(ids: Vec<String>) -> Option<Vec<String>> {
    Some(ids).filter(|ids| !ids.is_empty())
}

/// The API's model spells the states with capitals, and its replies do not.
fn state(endpoint: &types::VpcEndpoint) -> Option<State> {
    Some(match endpoint.state()?.as_str().to_lowercase().as_str() {
        "deleted" => return None,
        "available" => State::Ready,
        "deleting" => State::Deleting,
        end @ ("failed" | "rejected" | "expired") => {
            let reason = endpoint.last_error().and_then(|error| error.message()).or(endpoint.failure_reason());
            State::Failed(reason.unwrap_or(end).into())
        }
        "pendingacceptance" => State::Pending("waiting for the service's owner to accept it".into()),
        other => State::Pending(other.into()),
    })
}

fn observe(endpoint: &types::VpcEndpoint) -> Option<Observed<Spec>> {
    let spec = Spec {
        vpc_id: endpoint.vpc_id.clone(),
        service_name: endpoint.service_name.clone(),
        vpc_endpoint_type: endpoint.vpc_endpoint_type().map(ToString::to_string),
        route_table_ids: Some(endpoint.route_table_ids().to_vec()),
        subnet_ids: Some(endpoint.subnet_ids().to_vec()),
        security_group_ids: Some(endpoint.groups().iter().filter_map(|group| group.group_id.clone()).collect()),
        private_dns_enabled: endpoint.private_dns_enabled.or(Some(false)),
        ip_address_type: Some(endpoint.ip_address_type().map_or("ipv4", |kind| kind.as_str()).into()),
        policy_document: filled(endpoint.policy_document()).or(Some(ALLOW_ALL.into())),
        ..Spec::default()
    };
    let observed =
        Observed::new(endpoint.vpc_endpoint_id()?, spec).state(state(endpoint)?).tags(api::tags(endpoint.tags()));
    let dns_name = endpoint.dns_entries().first().and_then(|entry| entry.dns_name());
    Some(observed.output("vpcId", endpoint.vpc_id()).output("dnsName", dns_name))
}
