//! The stack: its privileges, its monitoring, its upgrades, its cost and the zip that users ship.

mod calls;
mod cost;
mod monitoring;
mod privileges;
mod shipped;
mod upgrade;

use aws_config::{BehaviorVersion, Region, SdkConfig};
use aws_sdk_cloudformation::types::Stack;
use aws_sdk_ec2::config::{Credentials, SharedCredentialsProvider};
use kloudformation_protocol::names::DEFAULT_STACK;

use crate::harness::{Blocking, REGION, Test, eventually};

fn stack_url(t: &Test) -> &str {
    &t.env()["AWS_ENDPOINT_URL_CLOUDFORMATION"]
}

/// Takes nothing from the environment, and so can reach nothing but the sandbox's stack.
#[allow(deprecated, reason = "later behaviour versions follow the proxy variables")]
fn stack_config(t: &Test) -> SdkConfig {
    SdkConfig::builder()
        .behavior_version(BehaviorVersion::v2025_01_17())
        .endpoint_url(stack_url(t))
        .region(Region::new(REGION))
        .credentials_provider(SharedCredentialsProvider::new(Credentials::new("sandbox", "sandbox", None, None, "e2e")))
        .build()
}

fn cloudformation(t: &Test) -> aws_sdk_cloudformation::Client {
    aws_sdk_cloudformation::Client::new(&stack_config(t))
}

/// The stack once no operation is under way, unless it has gone.
fn settled_stack(t: &Test) -> Option<Stack> {
    eventually("the stack to settle", || {
        let stacks = cloudformation(t).describe_stacks().send().done().stacks.unwrap_or_default();
        let ours = |stack: &Stack| stack.stack_name() == Some(DEFAULT_STACK) && status(stack) != "DELETE_COMPLETE";
        let stack = stacks.into_iter().find(ours);
        stack.as_ref().is_none_or(|stack| !status(stack).ends_with("PROGRESS")).then_some(stack)
    })
}

fn status(stack: &Stack) -> &str {
    stack.stack_status().unwrap().as_str()
}

fn get_json(t: &Test, path: &str) -> serde_json::Value {
    let scope = format!("AWS4-HMAC-SHA256 Credential=sandbox/20000101/{REGION}/lambda/aws4_request, Signature=0");
    let request = ureq::get(format!("{}{path}", stack_url(t))).config().proxy(None).build();
    request.header("Authorization", scope).call().unwrap().body_mut().read_json().unwrap()
}

fn function_settings(t: &Test, handler: &str) -> serde_json::Value {
    get_json(t, &format!("/2015-03-31/functions/{DEFAULT_STACK}-{handler}/configuration"))
}
