use aws_sdk_ec2::{
    Client,
    types::{self, Filter, ResourceType},
};
use kloudformation_engine::prelude::*;

use crate::{
    api::{self, Answers, Ec2, filter, list},
    rule,
};

pub struct SecurityGroup;

/// A security group. Its rules are objects of their own.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Spec {
    /// AWS name of the group.
    #[schemars(length(min = 1, max = 255))]
    ec2_security_group_name: Option<String>,
    /// Kubernetes name of the VPC.
    vpc_name: Option<String>,
    /// AWS ID of a VPC that is managed elsewhere.
    vpc_id: Option<String>,
    /// What the group is for.
    #[schemars(length(min = 1, max = 255))]
    description: Option<String>,
}

pub async fn describe(cloud: &Ec2<'_>, filters: Vec<Filter>) -> Result<Vec<types::SecurityGroup>, Failure> {
    Ok(list!(cloud.read().describe_security_groups().set_filters(Some(filters))))
}

impl Resource for SecurityGroup {
    type Spec = Spec;
    type Client = Client;

    fn shape() -> Shape {
        let shape = api::shape("EC2SecurityGroup", "ksg", Identity::Name, "sg-");
        Shape { name_field: Some("ec2SecurityGroupName"), members: Some("rules"), ..shape }
            .sits_on("vpcName", "VPC", "vpcId")
            .fixed(&["ec2SecurityGroupName", "description"])
            .default_to("description", "Managed by Kloudformation")
            .output("vpcId", "The VPC")
            .output("name", "The group's AWS name")
            .actions(&[
                "CreateSecurityGroup",
                "DeleteSecurityGroup",
                "DescribeSecurityGroups",
                "DescribeSecurityGroupRules",
            ])
            .actions(&["RevokeSecurityGroupIngress", "RevokeSecurityGroupEgress", "DescribeNetworkInterfaces"])
            .codes(Class::Duplicate, &["InvalidGroup.Duplicate"])
            .codes(Class::Blocked, &["InvalidGroup.InUse"])
            .trigger(
                &["DeleteSecurityGroup", "AuthorizeSecurityGroupIngress", "AuthorizeSecurityGroupEgress"],
                &["groupId"],
            )
    }

    fn claims(spec: &Spec) -> Vec<String> {
        spec.vpc_id
            .iter()
            .zip(&spec.ec2_security_group_name)
            .map(|(vpc, name)| format!("group/{vpc}/{}", name.to_lowercase()))
            .collect()
    }

    async fn read(cloud: &Ec2<'_>, lookups: &[Lookup<Spec>]) -> Answers<Spec> {
        let by_group = api::id_filter("group-id", lookups);
        let (groups, rules) =
            futures::try_join!(describe(cloud, vec![by_group.clone()]), rule::describe(cloud, by_group))?;
        let observe = |group: &types::SecurityGroup| {
            let spec = Spec {
                ec2_security_group_name: group.group_name.clone(),
                vpc_name: None,
                vpc_id: group.vpc_id.clone(),
                description: group.description.clone(),
            };
            Observed::new(group.group_id().unwrap_or_default(), spec)
                .tags(api::tags(group.tags()))
                .members(rule::members(group, &rules))
                .output("vpcId", group.vpc_id())
                .output("name", group.group_name())
        };
        Ok(api::by_id(lookups, groups.iter().map(observe)))
    }

    async fn search(cloud: &Ec2<'_>, search: &Search) -> Result<Vec<Bearer>, Failure> {
        let groups = describe(cloud, vec![api::search_filter(cloud, search)]).await?;
        Ok(api::bearers(cloud, groups.iter().map(|group| (group.group_id(), group.tags()))))
    }

    async fn locate(cloud: &Ec2<'_>, spec: &Spec) -> Result<Option<String>, Failure> {
        let Some(name) = &spec.ec2_security_group_name else { return Ok(None) };
        let filters = spec.vpc_id.iter().map(|vpc| filter("vpc-id", [vpc])).chain([filter("group-name", [name])]);
        let mut ids: Vec<_> =
            describe(cloud, filters.collect()).await?.into_iter().filter_map(|group| group.group_id).collect();
        if ids.len() > 1 {
            return Err(Failure::new(
                Class::Permanent,
                format!("{} are all named {name}: give the ID", ids.join(", ")),
            )
            .on("adopt"));
        }
        Ok(ids.pop())
    }

    async fn create(cloud: &Ec2<'_>, Creation { spec, tags, .. }: &Creation<Spec>) -> Result<String, Failure> {
        let request = (cloud.write()?.create_security_group())
            .set_group_name(spec.ec2_security_group_name.clone())
            .set_description(spec.description.clone())
            .set_vpc_id(spec.vpc_id.clone())
            .tag_specifications(api::tagged(ResourceType::SecurityGroup, tags));
        api::created(request.send().await?.group_id)
    }

    async fn tag(cloud: &Ec2<'_>, change: &TagChange) -> Result<(), Failure> {
        api::retag(cloud, &change.id, change).await
    }

    async fn remove_member(cloud: &Ec2<'_>, id: &str, member: &Member) -> Result<(), Failure> {
        rule::remove_member(cloud, id, member).await
    }

    async fn delete(cloud: &Ec2<'_>, deletion: &Deletion<Spec>) -> Result<Progress, Failure> {
        cloud.write()?.delete_security_group().group_id(&deletion.found.id).send().await?;
        Ok(Progress::Removed)
    }

    async fn blockers(cloud: &Ec2<'_>, id: &str) -> Result<Vec<String>, Failure> {
        let mut blockers: Vec<_> =
            api::interfaces(cloud, "group-id", id).await?.iter().map(api::describe_interface).collect();
        for name in ["ip-permission.group-id", "egress.ip-permission.group-id"] {
            let naming =
                describe(cloud, vec![filter(name, [id])]).await?.into_iter().filter_map(|group| group.group_id);
            blockers.extend(naming.filter(|other| other != id).map(|other| format!("a rule of {other}")));
        }
        Ok(blockers)
    }
}
