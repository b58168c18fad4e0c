use aws_sdk_ec2::{Client, types};
use futures::{StreamExt, TryStreamExt, stream};
use kloudformation_engine::prelude::*;

use crate::{
    api::{self, Answers, Ec2, filter, text},
    route_table,
};

pub struct RouteTableAssociation;

/// Makes a subnet use a route table.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Spec {
    /// Kubernetes name of the Subnet.
    subnet_name: Option<String>,
    /// AWS ID of a subnet that is managed elsewhere.
    subnet_id: Option<String>,
    /// Kubernetes name of the RouteTable.
    route_table_name: Option<String>,
    /// AWS ID of a route table that is managed elsewhere.
    route_table_id: Option<String>,
}

impl Resource for RouteTableAssociation {
    type Spec = Spec;
    type Client = Client;

    fn shape() -> Shape {
        api::shape("RouteTableAssociation", "krtbassoc", Identity::Parent, "rtbassoc-")
            .sits_on("subnetName", "Subnet", "subnetId")
            .refers("routeTableName", "RouteTable", "routeTableId")
            .one_of(Presence::ToCreate, &["routeTableName", "routeTableId"])
            .actions(&[
                "AssociateRouteTable",
                "ReplaceRouteTableAssociation",
                "DisassociateRouteTable",
                "DescribeRouteTables",
            ])
            .trigger(&["DisassociateRouteTable", "ReplaceRouteTableAssociation"], &["associationId"])
    }

    fn claims(spec: &Spec) -> Vec<String> {
        vec![format!("route-table-of/{}", text(spec.subnet_id.as_ref()))]
    }

    async fn read(cloud: &Ec2<'_>, lookups: &[Lookup<Spec>]) -> Answers<Spec> {
        // In a sweep nearly all are where their specs say, and one call finds them.
        let expected: Vec<_> = lookups.iter().filter_map(|lookup| lookup.spec.route_table_id.as_ref()).collect();
        let tables = if expected.len() > 1 {
            route_table::describe(cloud, filter("route-table-id", expected)).await?
        } else {
            Vec::new()
        };
        let subnets = lookups.iter().map(|lookup| text(lookup.spec.subnet_id.as_ref()));
        let answers = stream::iter(subnets).map(async |subnet| match observe(&tables, subnet) {
            None => {
                Ok(observe(&route_table::describe(cloud, filter("association.subnet-id", [subnet])).await?, subnet))
            }
            found => Ok(found),
        });
        answers.buffered(api::READS_AT_ONCE).try_collect().await
    }

    async fn create(cloud: &Ec2<'_>, Creation { spec, .. }: &Creation<Spec>) -> Result<String, Failure> {
        let request = cloud.write()?.associate_route_table().set_subnet_id(spec.subnet_id.clone());
        api::created(request.set_route_table_id(spec.route_table_id.clone()).send().await?.association_id)
    }

    async fn update(cloud: &Ec2<'_>, Update { wanted, found, .. }: &Update<Spec>) -> Result<Progress, Failure> {
        let request = cloud.write()?.replace_route_table_association().association_id(&found.id);
        request.set_route_table_id(wanted.route_table_id.clone()).send().await?;
        Ok(Progress::Done)
    }

    async fn delete(cloud: &Ec2<'_>, deletion: &Deletion<Spec>) -> Result<Progress, Failure> {
        cloud.write()?.disassociate_route_table().association_id(&deletion.found.id).send().await?;
        Ok(Progress::Removed)
    }
}

fn observe(tables: &[types::RouteTable], subnet: &str) -> Option<Observed<Spec>> {
    let all = tables.iter().flat_map(|table| table.associations().iter().map(move |association| (table, association)));
    let found =
        all.filter(|(_, association)| association.subnet_id() == Some(subnet)).filter_map(|(table, association)| {
            let details = association.association_state();
            let state =
                match details.and_then(|details| details.state()).map(types::RouteTableAssociationStateCode::as_str) {
                    Some("disassociated") => return None,
                    Some("disassociating") => State::Deleting,
                    Some("associating") => State::Pending("associating".into()),
                    Some("failed") => {
                        State::Failed(details.and_then(|details| details.status_message()).unwrap_or("failed").into())
                    }
                    _ => State::Ready,
                };
            let spec = Spec {
                subnet_id: Some(subnet.into()),
                route_table_id: table.route_table_id.clone(),
                ..Spec::default()
            };
            Some(Observed::new(association.route_table_association_id()?, spec).state(state))
        });
    // During a replacement the old association is still listed.
    found.min_by_key(|observed| matches!(observed.state, State::Deleting | State::Failed(_)))
}
