//! What all EC2 kinds do the same way: filters, pages, tags and error codes.

use std::collections::HashMap;

use aws_sdk_ec2::{
    Client,
    types::{Filter, NetworkInterface, ResourceType, Tag, TagSpecification},
};
use kloudformation_engine::{
    Bearer, Class, Cloud, Failure, Identity, Lookup, Observed, Search, Shape, TagChange, Tags, Trigger, marks,
};

pub type Ec2<'a> = Cloud<'a, Client>;
pub type Answers<S> = Result<Vec<Option<Observed<S>>>, Failure>;

/// For the attributes that EC2 shows for only one resource a call. A third of the burst that it allows.
pub const READS_AT_ONCE: usize = 32;

/// EC2's burst and refill per second for most calls that change something.
pub const USUAL_LIMIT: (f64, f64) = (50.0, 5.0);

/// Every item of a listing, from all its pages. Listings go by filter and never by a list of IDs, in which one
/// unknown ID fails the call.
macro_rules! list {
    ($request:expr) => {
        $crate::api::list!($request, 500)
    };
    ($request:expr, $page:expr) => {
        $request.into_paginator().page_size($page).items().send().try_collect().await?
    };
}
pub(crate) use list;

pub fn shape(kind: &'static str, short_name: &'static str, identity: Identity, id_prefix: &'static str) -> Shape {
    let mut shape =
        Shape { kind, short_name, service: "ec2", identity, id_prefix, reads_in_bulk: true, ..Shape::default() }
            .limited(kind, USUAL_LIMIT, USUAL_LIMIT)
            .codes(Class::Blocked, &["DependencyViolation", "IncorrectState", "IncorrectInstanceState", "InvalidState"])
            .codes(Class::Duplicate, &["Resource.AlreadyAssociated"])
            .codes(Class::Lag, &["Gateway.NotAttached"]);
    if shape.has_tags() {
        shape.triggers.push(Trigger {
            events: &["CreateTags", "DeleteTags"],
            members: &["resourceId"],
            prefix: id_prefix,
        });
        shape = shape.actions(&["CreateTags", "DeleteTags"]);
    }
    shape
}

/// Matches the values exactly: EC2 would read `*` and `?` as wildcards.
pub fn filter(name: &str, values: impl IntoIterator<Item = impl AsRef<str>>) -> Filter {
    let literal = |value: &str| value.replace('\\', r"\\").replace('*', r"\*").replace('?', r"\?");
    let mut values: Vec<_> = values.into_iter().map(|value| literal(value.as_ref())).collect();
    values.sort();
    values.dedup();
    Filter::builder().name(name).set_values(Some(values)).build()
}

pub fn id_filter<S>(name: &str, lookups: &[Lookup<S>]) -> Filter {
    filter(name, lookups.iter().map(|lookup| &lookup.id))
}

pub fn search_filter(cloud: &Ec2, search: &Search) -> Filter {
    match search {
        Search::Objects(objects) => filter(&format!("tag:{}", marks::OBJECT), objects),
        Search::Stack => filter(&format!("tag:{}", marks::STACK), [&cloud.stack().name]),
    }
}

pub fn bearers<'a>(cloud: &Ec2, items: impl Iterator<Item = (Option<&'a str>, &'a [Tag])>) -> Vec<Bearer> {
    let all = items.filter_map(|(id, list)| Some(Bearer { id: id?.to_owned(), tags: tags(list) }));
    all.filter(|bearer| bearer.tags.get(marks::STACK) == Some(&cloud.stack().name)).collect()
}

/// Puts what was read in the order of the lookups.
pub fn by_id<S: Clone>(
    lookups: &[Lookup<S>],
    found: impl IntoIterator<Item = Observed<S>>,
) -> Vec<Option<Observed<S>>> {
    let found: HashMap<_, _> = found.into_iter().map(|observed| (observed.id.clone(), observed)).collect();
    lookups.iter().map(|lookup| found.get(&lookup.id).cloned()).collect()
}

pub fn tags(list: &[Tag]) -> Tags {
    list.iter().filter_map(|tag| Some((tag.key.clone()?, tag.value.clone().unwrap_or_default()))).collect()
}

fn tag_list(tags: &Tags) -> Vec<Tag> {
    tags.iter().map(|(key, value)| Tag::builder().key(key).value(value).build()).collect()
}

pub fn tagged(resource: ResourceType, tags: &Tags) -> TagSpecification {
    TagSpecification::builder().resource_type(resource).set_tags(Some(tag_list(tags))).build()
}

pub async fn set_tags(cloud: &Ec2<'_>, id: &str, tags: &Tags) -> Result<(), Failure> {
    // With no tags, the call is an error.
    if !tags.is_empty() {
        cloud.write()?.create_tags().resources(id).set_tags(Some(tag_list(tags))).send().await?;
    }
    Ok(())
}

pub async fn remove_tags(cloud: &Ec2<'_>, id: &str, keys: &[String]) -> Result<(), Failure> {
    // With no tags, the call removes all of them.
    if !keys.is_empty() {
        let tags = keys.iter().map(|key| Tag::builder().key(key).build()).collect();
        cloud.write()?.delete_tags().resources(id).set_tags(Some(tags)).send().await?;
    }
    Ok(())
}

pub async fn retag(cloud: &Ec2<'_>, id: &str, change: &TagChange) -> Result<(), Failure> {
    remove_tags(cloud, id, &change.remove).await?;
    set_tags(cloud, id, &change.set).await
}

/// The ID in the reply to a create.
pub fn created(id: Option<impl Into<String>>) -> Result<String, Failure> {
    id.map(Into::into).ok_or_else(|| Failure::missing("ID"))
}

pub fn text(value: Option<&String>) -> &str {
    value.map_or("", String::as_str)
}

/// EC2 sends an empty element where it means none.
pub fn filled(value: Option<&str>) -> Option<String> {
    value.filter(|value| !value.is_empty()).map(str::to_owned)
}

pub async fn interfaces(cloud: &Ec2<'_>, name: &str, value: &str) -> Result<Vec<NetworkInterface>, Failure> {
    Ok(list!(cloud.read().describe_network_interfaces().filters(filter(name, [value]))))
}

/// An interface's ID and what it belongs to. A load balancer or a NAT gateway gives its name in the description.
pub fn describe_interface(interface: &NetworkInterface) -> String {
    let owner = filled(interface.attachment().and_then(|attachment| attachment.instance_id()))
        .or(filled(interface.description()));
    let id = interface.network_interface_id().unwrap_or_default();
    owner.map_or_else(|| id.to_owned(), |owner| format!("{id} ({owner})"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_in_a_filter_is_not_a_pattern() {
        assert_eq!(filter("group-name", [r"web* ?\"]).values(), [r"web\* \?\\"]);
    }
}
