//! The allow-all egress rule that AWS gives each group. It goes once, when a group of ours first has egress declared.

use std::collections::BTreeSet;

use aws_sdk_ec2::types::{SecurityGroup, SecurityGroupRule};
use kloudformation_engine::{Failure, marks};

use super::permission::Permission;
use crate::{
    api::{self, Ec2, filter},
    security_group,
};

/// On a group whose default rule has been dealt with. An allow-all rule found there later is someone else's.
const DECLARED: &str = "kloudformation.dev/egress";
pub const CHORE: &str = "the default egress rule";

pub fn looks_default(rule: &SecurityGroupRule) -> bool {
    let permission = Permission::of(rule);
    rule.is_egress == Some(true)
        && permission.allows_everything()
        && rule.tags().is_empty()
        && permission.description.as_deref() == Some("")
}

pub fn is_dealt_with(group: &SecurityGroup) -> bool {
    api::tags(group.tags()).contains_key(DECLARED)
}

/// Those of `groups` that this stack created and that have not been dealt with.
pub async fn pending(cloud: &Ec2<'_>, groups: Vec<&str>) -> Result<BTreeSet<String>, Failure> {
    if groups.is_empty() {
        return Ok(BTreeSet::new());
    }
    let mut groups = security_group::describe(cloud, vec![filter("group-id", groups)]).await?;
    groups
        .retain(|group| marks::was_created_by(&cloud.stack().name, &api::tags(group.tags())) && !is_dealt_with(group));
    Ok(groups.into_iter().filter_map(|group| group.group_id).collect())
}

pub async fn remove(cloud: &Ec2<'_>, group: &str) -> Result<(), Failure> {
    for rule in super::describe(cloud, filter("group-id", [group])).await?.iter().filter(|rule| looks_default(rule)) {
        super::revoke(cloud, group, rule.security_group_rule_id().unwrap_or_default(), true).await?;
    }
    api::set_tags(cloud, group, &[(DECLARED.into(), "declared".into())].into()).await
}
