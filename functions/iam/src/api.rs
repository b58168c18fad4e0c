//! What all IAM kinds do the same way: names, pages, tags and error codes.

use aws_sdk_iam::{Client, types::Tag};
use futures::{StreamExt, TryStreamExt, stream};
use kloudformation_engine::{Cloud, marks, prelude::*};

pub type Iam<'a> = Cloud<'a, Client>;
pub type Answer<S> = Result<Option<Observed<S>>, Failure>;
pub type Answers<S> = Result<Vec<Option<Observed<S>>>, Failure>;

pub const ABSENT: &str = "NoSuchEntity";
pub const NAME: &str = r"^[\w+=,.@-]+$";
pub const PATH: &str = r"^/([!-~]+/)?$";
pub const ROLE_NAME_OR_ARN: &str = r"^(arn:[a-z-]+:iam::[0-9]{12}:role/([!-~]+/)?)?[\w+=,.@-]{1,64}$";

/// IAM's request limits are low, and shared by the whole account.
const READS_AT_ONCE: usize = 8;

/// Every item of a listing, from all its pages.
macro_rules! list {
    ($request:expr) => {
        $request.into_paginator().page_size(1000).items().send().try_collect()
    };
}
pub(crate) use list;

/// Removes and sets tags with one resource type's pair of calls.
macro_rules! retag {
    ($cloud:expr, $change:expr, $untag:ident, $tag:ident, $id:ident) => {{
        // Removals go first: on a role, keys that differ only in case are one key.
        if !$change.remove.is_empty() {
            $cloud.write()?.$untag().$id(&$change.id).set_tag_keys(Some($change.remove.clone())).send().await?;
        }
        if !$change.set.is_empty() {
            $cloud.write()?.$tag().$id(&$change.id).set_tags($crate::api::tag_list(&$change.set)?).send().await?;
        }
        Ok(())
    }};
}
pub(crate) use retag;

pub fn shape(kind: &'static str, short_name: &'static str, identity: Identity) -> Shape {
    Shape { kind, short_name, service: "iam", identity, global: true, ..Shape::default() }
        .codes(Class::Blocked, &["DeleteConflict"])
        .codes(Class::Duplicate, &["EntityAlreadyExists"])
        .codes(Class::Throttled, &["ConcurrentModification", "EntityTemporarilyUnmodifiable"])
        // Unlike the other limits, those on a document's size cannot be raised.
        .code_saying(Class::Permanent, "LimitExceeded", "policysize")
        .code_saying(Class::Permanent, "LimitExceeded", "policy size")
}

/// A kind whose resource has a name and a path, neither of which can change.
pub fn named_shape(kind: &'static str, short_name: &'static str, name_field: &'static str) -> Shape {
    Shape { name_field: Some(name_field), provides: true, ..shape(kind, short_name, Identity::Name) }
        .fixed(&[name_field, "path"])
        .default_to("path", "/")
        .output("arn", "The ARN")
}

/// Reads for each item, a few at a time, and keeps their order.
pub async fn each<I, T>(items: &[I], read: impl AsyncFn(&I) -> Result<T, Failure>) -> Result<Vec<T>, Failure> {
    stream::iter(items).map(|item| read(item)).buffered(READS_AT_ONCE).try_collect().await
}

/// The name at the end of an ARN, or the name itself.
pub fn name_of(name_or_arn: &str) -> &str {
    name_or_arn.rsplit('/').next().unwrap_or_default()
}

/// The name to call IAM with. Calls take only names, so another account's ARN would reach a namesake in this one.
pub fn local_name<'a>(cloud: &Iam<'_>, field: &str, name_or_arn: &'a str) -> Result<&'a str, Failure> {
    let ours = &cloud.place().account;
    match name_or_arn.split(':').nth(4) {
        Some(account) if account != ours => {
            Err(Failure::new(Class::Permanent, format!("{name_or_arn} is not in the account {ours}")).on(field))
        }
        _ => Ok(name_of(name_or_arn)),
    }
}

/// A name is unique in the account whatever its path and its case.
pub fn key(name_or_arn: &str) -> String {
    name_of(name_or_arn).to_lowercase()
}

pub fn claim(noun: &str, name_or_arn: &str) -> String {
    format!("{noun}/{}", key(name_or_arn))
}

/// What a spec gives by AWS name may still be some object's, and is then waited for and held like a reference.
pub fn needs(related: &Related, ends: [(&str, Option<&String>); 2]) -> Vec<Need> {
    let given = ends.into_iter().filter_map(|(noun, id)| Some((noun, id?)));
    let unnamed = given.filter(|(_, id)| !related.contains_key(*id) && !id.contains(":iam::aws:"));
    unnamed.map(|(noun, id)| Need { claim: claim(noun, id), grip: Grip::Firm }).collect()
}

/// The two ends of a link: those that its spec gives, or else those in its ID.
pub fn ends<'a>(id: &'a str, first: Option<&'a String>, second: Option<&'a String>) -> Option<(&'a str, &'a str)> {
    first.map(String::as_str).zip(second.map(String::as_str)).or(id.split_once('/'))
}

pub fn tags(list: &[Tag]) -> Tags {
    list.iter().map(|tag| (tag.key.clone(), tag.value.clone())).collect()
}

pub fn tag_list(tags: &Tags) -> Result<Option<Vec<Tag>>, Failure> {
    let list = tags.iter().map(|(key, value)| Tag::builder().key(key).value(value).build());
    Ok(Some(list.collect::<Result<_, _>>()?))
}

/// Those of the resources that bear the stack's tag.
///
/// Only [`Search::Stack`] is answered. IAM cannot look up a tag, so a search for one object would read the whole account
/// before each create. The name finds the resource instead, and rules out a twin.
pub async fn search(
    cloud: &Iam<'_>,
    search: &Search,
    all: impl AsyncFnOnce() -> Result<Vec<Bearer>, Failure>,
) -> Result<Vec<Bearer>, Failure> {
    let Search::Stack = search else { return Ok(Vec::new()) };
    let mut bearers = all().await?;
    bearers.retain(|bearer| bearer.tags.get(marks::STACK) == Some(&cloud.stack().name));
    Ok(bearers)
}

/// Stops a deletion before its first write, so that a resource that has to stay also stays whole.
pub fn require_unused(id: &str, blockers: &[String]) -> Result<(), Failure> {
    const MOST_NAMED: usize = 20;
    if blockers.is_empty() {
        return Ok(());
    }
    let more = if blockers.len() > MOST_NAMED { " and more" } else { "" };
    let named = blockers[..blockers.len().min(MOST_NAMED)].join(", ");
    Err(Failure::new(Class::Blocked, format!("{id} cannot be deleted yet. Blocked by {named}{more}")))
}

/// IAM's complaints about a document do not say which argument they mean.
pub fn blame(error: impl Into<Failure>, document_field: &str) -> Failure {
    let failure = error.into();
    if failure.code == "MalformedPolicyDocument" { failure.on(document_field) } else { failure }
}

pub fn text(value: Option<&String>) -> &str {
    value.map_or("", String::as_str)
}

/// In a spec, empty stands for none.
pub fn filled(value: Option<&String>) -> Option<String> {
    value.filter(|value| !value.is_empty()).cloned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_name_is_one_claim() {
        assert_eq!(claim("role", "App"), claim("role", "arn:aws:iam::123456789012:role/team/a/app"));
        assert_ne!(claim("role", "app"), claim("policy", "app"));
    }

    #[test]
    fn only_what_no_reference_covers_is_a_need() {
        let (role, ours, amazons) =
            ("App".to_owned(), "arn:aws:iam::1:policy/p".to_owned(), "arn:aws:iam::aws:policy/p".to_owned());
        let claims = |related: &Related, policy| -> Vec<_> {
            needs(related, [("role", Some(&role)), ("policy", Some(policy))])
                .into_iter()
                .map(|need| need.claim)
                .collect()
        };
        assert_eq!(claims(&Related::new(), &ours), ["role/app", "policy/p"]);
        assert!(claims(&[(role.clone(), Tags::new())].into(), &amazons).is_empty());
    }
}
