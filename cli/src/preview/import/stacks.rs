//! Finds the CloudFormation stacks that still own what is imported.

use std::collections::BTreeMap;

use aws_config::SdkConfig;
use aws_sdk_cloudformation::Client;
use futures::{StreamExt, stream};
use kloudformation_engine::{Failure, OrAbsent};

use super::haul::Thing;

const STACK_TAG: &str = "aws:cloudformation:stack-name";
/// CloudFormation's answer for a resource that is in no stack.
const IN_NO_STACK: &str = "ValidationError";
const ASKED_AT_ONCE: usize = 4;

/// CloudFormation does not tag what it makes in IAM. It finds only the stacks of one region.
async fn owner_in_iam(client: &Client, id: &str) -> Result<Option<String>, Failure> {
    let reply = client.describe_stack_resources().physical_resource_id(id).send().await.or_absent(IN_NO_STACK)?;
    let mut resources = reply.and_then(|reply| reply.stack_resources).into_iter().flatten();
    let it = resources.find(|one| {
        one.physical_resource_id() == Some(id) && one.resource_type().is_some_and(|sort| sort.starts_with("AWS::IAM::"))
    });
    Ok(it.and_then(|one| one.stack_name))
}

pub async fn warnings(config: &SdkConfig, things: &[Thing]) -> Vec<String> {
    let client = &Client::new(config);
    let owners = stream::iter(things).map(async |Thing { shape, found }| match found.tags.get(STACK_TAG) {
        None if shape.service == "iam" && shape.has_tags() => (&found.id, owner_in_iam(client, &found.id).await),
        tagged => (&found.id, Ok(tagged.cloned())),
    });
    let (mut owners, mut stacks, mut doubt) = (owners.buffer_unordered(ASKED_AT_ONCE), BTreeMap::new(), None);
    while let Some((id, owner)) = owners.next().await {
        match owner {
            Ok(Some(stack)) => stacks.entry(stack).or_insert_with(Vec::new).push(id.as_str()),
            Ok(None) => {}
            Err(failure) => doubt = Some(failure),
        }
    }
    let warning = |(stack, mut ids): (String, Vec<&str>)| {
        ids.sort_unstable();
        let advice = "deleting that stack deletes them. Retire it as docs/import.md says";
        format!("the CloudFormation stack {stack} still owns {}: {advice}", ids.join(", "))
    };
    let doubt = doubt.map(|failure| format!("cannot tell whether a CloudFormation stack owns the roles: {failure}"));
    stacks.into_iter().map(warning).chain(doubt).collect()
}
