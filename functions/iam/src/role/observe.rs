//! Reads roles: a few by name, or many from two listings.

use std::collections::{BTreeMap, HashMap};

use aws_sdk_iam::types::{self, AttachedPolicy, EntityType, RoleDetail};
use kloudformation_engine::prelude::*;

use super::{INLINE, Spec};
use crate::{
    api::{self, ABSENT, Answer, Answers, Iam, list},
    attach_policy, document,
    shortcut::first_pages,
};

/// Some of the account's roles, with their policies and tags, by [`api::key`].
pub async fn details<S>(cloud: &Iam<'_>, lookups: &[Lookup<S>]) -> HashMap<String, RoleDetail> {
    let pages = first_pages!(lookups, cloud.read().get_account_authorization_details().filter(EntityType::Role)).await;
    let roles = pages.into_iter().flat_map(|page| page.role_detail_list.unwrap_or_default());
    roles.filter_map(|role| Some((api::key(role.role_name()?), role))).collect()
}

pub async fn bearers(cloud: &Iam<'_>) -> Result<Vec<Bearer>, Failure> {
    let request = cloud.read().get_account_authorization_details().filter(EntityType::Role);
    let pages = request.into_paginator().page_size(1000).send().try_collect().await?;
    let roles = pages.into_iter().flat_map(|page| page.role_detail_list.unwrap_or_default());
    Ok(roles.filter_map(|role| Some(Bearer { tags: api::tags(role.tags()), id: role.role_name? })).collect())
}

pub async fn attached_policies(cloud: &Iam<'_>, role: &str) -> Result<Vec<AttachedPolicy>, Failure> {
    Ok(list!(cloud.read().list_attached_role_policies().role_name(role)).await?)
}

pub async fn get(cloud: &Iam<'_>, name: &str) -> Result<types::Role, Failure> {
    cloud.read().get_role().role_name(name).send().await?.role.ok_or_else(|| Failure::missing("role"))
}

pub async fn read(cloud: &Iam<'_>, lookups: &[Lookup<Spec>]) -> Answers<Spec> {
    // Only the plain listing has a role's description and session duration.
    let (pages, listed) = futures::join!(first_pages!(lookups, cloud.read().list_roles()), details(cloud, lookups));
    let roles = pages.into_iter().flat_map(|page| page.roles);
    let roles: HashMap<_, _> = roles.map(|role| (api::key(&role.role_name), role)).collect();
    api::each(lookups, async |lookup| {
        let (name, key) = (api::local_name(cloud, "adopt", &lookup.id)?, api::key(&lookup.id));
        match roles.get(&key).zip(listed.get(&key)) {
            Some((role, detail)) => from_listings(role, detail).map(Some),
            None => by_name(cloud, name).await,
        }
    })
    .await
}

fn from_listings(role: &types::Role, detail: &RoleDetail) -> Result<Observed<Spec>, Failure> {
    let mut role = role.clone();
    (role.tags, role.permissions_boundary) = (detail.tags.clone(), detail.permissions_boundary.clone());
    let inline = (detail.role_policy_list().iter()).map(|policy| {
        Ok((policy.policy_name.clone().unwrap_or_default(), document::decode(policy.policy_document())?))
    });
    observe(&role, inline.collect::<Result<_, Failure>>()?, detail.attached_managed_policies())
}

async fn by_name(cloud: &Iam<'_>, name: &str) -> Answer<Spec> {
    let Some(role) = get(cloud, name).await.or_absent(ABSENT)? else { return Ok(None) };
    let name = &role.role_name;
    let (inline, attached) = futures::try_join!(inline_policies(cloud, name), attached_policies(cloud, name))?;
    observe(&role, inline, &attached).map(Some)
}

async fn inline_policies(cloud: &Iam<'_>, role: &str) -> Result<BTreeMap<String, String>, Failure> {
    let names = list!(cloud.read().list_role_policies().role_name(role)).await?;
    let policies = api::each(&names, async |name| {
        let reply = cloud.read().get_role_policy().role_name(role).policy_name(name).send().await.or_absent(ABSENT)?;
        reply.map(|reply| Ok((name.clone(), document::decode(Some(&reply.policy_document))?))).transpose()
    });
    Ok(policies.await?.into_iter().flatten().collect())
}

fn observe(
    role: &types::Role,
    inline: BTreeMap<String, String>,
    attached: &[AttachedPolicy],
) -> Result<Observed<Spec>, Failure> {
    let inline_members = inline.keys().map(|name| Member {
        claim: None,
        field: Some(format!("{INLINE}{name}")),
        handle: name.clone(),
        description: format!("inline policy {name}"),
    });
    let attached_members = attached.iter().filter_map(AttachedPolicy::policy_arn).map(|arn| Member {
        claim: Some(attach_policy::claim(&role.role_name, arn)),
        field: None,
        handle: arn.to_owned(),
        description: format!("attached policy {arn}"),
    });
    let members = inline_members.chain(attached_members).collect();
    let boundary = role.permissions_boundary().and_then(|boundary| boundary.permissions_boundary_arn());
    let spec = Spec {
        role_name: Some(role.role_name.clone()),
        path: Some(role.path.clone()),
        assume_role_policy_document: Some(document::decode(role.assume_role_policy_document())?),
        description: Some(role.description().unwrap_or_default().into()),
        max_session_duration: role.max_session_duration,
        inline_policies: Some(inline).filter(|inline| !inline.is_empty()),
        permissions_boundary_name: None,
        permissions_boundary: Some(boundary.unwrap_or_default().into()),
    };
    let observed = Observed::new(&role.role_name, spec).tags(api::tags(role.tags())).members(members);
    Ok(observed.output("arn", Some(&role.arn)).output("roleId", Some(&role.role_id)))
}
