//! What is valid in grants, and yet will not do what it seems to.

use kloudformation_engine::{Failure, Grants};
use wildmatch::WildMatch;

use crate::{manifest::nearest, operate::formation::Parameters, stack::Caller};

/// A warning for each. `parameters` are the stack's.
pub async fn doubts(grants: &Grants, caller: &Caller, parameters: &Parameters) -> Vec<String> {
    let mut found = [of_shares(grants), of_boundaries(grants, parameters, &caller.home.account)].concat();
    if grants.namespaces.values().flat_map(|grant| &grant.regions).any(|pattern| pattern != "*") {
        match all_regions(caller).await {
            Ok(regions) => found.extend(of_regions(grants, &regions)),
            Err(failure) => found.push(format!("the regions' names were not checked: {failure}")),
        }
    }
    found
}

/// Those that this account has not enabled too, since a member account may have.
async fn all_regions(caller: &Caller) -> Result<Vec<String>, Failure> {
    let reply = aws_sdk_ec2::Client::new(&caller.config).describe_regions().all_regions(true).send().await?;
    Ok(reply.regions.into_iter().flatten().filter_map(|region| region.region_name).collect())
}

fn of_regions(grants: &Grants, regions: &[String]) -> Vec<String> {
    let mut found = Vec::new();
    for (namespace, grant) in &grants.namespaces {
        for pattern in &grant.regions {
            let unmatched = unmatched(pattern, regions.iter().map(String::as_str), "no region of AWS");
            found.extend(unmatched.map(|doubt| format!("namespaces.{namespace}.regions: {doubt}")));
        }
    }
    found
}

fn of_shares(grants: &Grants) -> Vec<String> {
    let mut found = Vec::new();
    let shares = grants.namespaces.iter().flat_map(|(owner, grant)| grant.shares.iter().map(move |one| (owner, one)));
    for (owner, share) in shares {
        for pattern in share.with.iter().filter(|pattern| grants.of(pattern).is_none()) {
            let unmatched = unmatched(pattern, grants.namespaces.keys().map(String::as_str), "no granted namespace");
            found.extend(unmatched.map(|doubt| format!("namespaces.{owner}.shares, {}: {doubt}", share.object)));
        }
    }
    found
}

fn unmatched<'a>(pattern: &str, names: impl Iterator<Item = &'a str> + Clone, nothing: &str) -> Option<String> {
    let matcher = WildMatch::new(pattern);
    (!names.clone().any(|name| matcher.matches(name))).then(|| {
        let hint = nearest(pattern, names).map(|name| format!(": did you mean {name}?"));
        format!("{pattern} matches {nothing}{}", hint.unwrap_or_default())
    })
}

/// A member account has parameters of its own, which cannot be seen from here.
fn of_boundaries(grants: &Grants, parameters: &Parameters, account: &str) -> Vec<String> {
    let parameter = |name: &str| parameters.get(name).map_or("", String::as_str);
    let is_allowed = |arn: &str| {
        parameter("UnboundedRoles") == "true"
            || arn.contains(&format!(":{account}:policy/kloudformation/"))
            || parameter("OtherBoundaries").split(',').any(|pattern| WildMatch::new(pattern).matches(arn))
    };
    let mut found = Vec::new();
    for (namespace, grant) in grants.namespaces.iter().filter(|(_, grant)| grant.role.is_none()) {
        let fix = match grant.boundary.as_deref().filter(|arn| !is_allowed(arn)) {
            None => continue,
            Some("none") => "name a boundary, or run kloud install --parameter UnboundedRoles=true",
            Some(_) => "add it to the stack's parameter OtherBoundaries with kloud install --parameter",
        };
        found.push(format!("namespaces.{namespace}.boundary: IAM will refuse this namespace's roles: {fix}"));
    }
    found
}

#[cfg(test)]
mod tests {
    use super::{super::file::tests::parsed, *};

    #[test]
    fn a_pattern_that_matches_nothing_is_named_with_the_nearest_name() {
        let text = "namespaces: {team-a: {regions: [eu-*, eu-wset-1]}, net: {shares: [{object: VPC/a, with: [team-*, taem-a]}]}}";
        let grants = parsed(text).unwrap();
        assert_eq!(
            of_regions(&grants, &["eu-west-1".into(), "us-west-2".into()]),
            ["namespaces.team-a.regions: eu-wset-1 matches no region of AWS: did you mean eu-west-1?"]
        );
        assert_eq!(
            of_shares(&grants),
            ["namespaces.net.shares, VPC/a: taem-a matches no granted namespace: did you mean team-a?"]
        );
        assert!(of_shares(&parsed(&text.replace("team-a:", "'*':")).unwrap()).is_empty());
    }

    #[test]
    fn a_boundary_needs_the_stacks_parameter() {
        let text = "namespaces: {a: {boundary: none}, b: {boundary: 'arn:aws:iam::111111111111:policy/teams/b'}, c: {},
            member: {boundary: none, role: 'arn:aws:iam::222222222222:role/member'}}";
        let doubted = |name: &str, value: &str| {
            let found = of_boundaries(&parsed(text).unwrap(), &[(name.into(), value.into())].into(), "111111111111");
            found.iter().map(|doubt| doubt.split('.').nth(1).unwrap()).collect::<String>()
        };
        assert_eq!(doubted("UnboundedRoles", "false"), "ab");
        assert_eq!(doubted("OtherBoundaries", "arn:aws:iam::*:policy/x,arn:aws:iam::*:policy/teams/*"), "a");
        assert_eq!(doubted("UnboundedRoles", "true"), "");
    }
}
