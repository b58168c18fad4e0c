//! The chart, and the commands that install and operate a stack.
//!
//! With `KLOUD_E2E_FUNCTION_ZIP`, `kloud install` deploys that zip in place of the sandbox's own.

mod chart;
mod doctor;
mod gitops;
mod journey;
mod operations;
mod real_account;
mod upgrade;

use std::{env, time::Duration};

use aws_config::SdkConfig;
use kloudformation_protocol::names::{DEFAULT_STACK, SYSTEM_NAMESPACE};

use crate::harness::{Blocking, Ran, Test, eventually};

const VPC: &str = "VPC/main: {cidrBlock: 10.0.0.0/16}";

impl Test {
    /// A sandbox with no stack and no CRDs.
    fn empty() -> Self {
        Self::private_with(|options| options.is_empty = true)
    }

    /// `kloud` with these words, no default image or identity, and the IAM that holds the stack's own users and policies.
    fn operate(&self, words: &str, input: &str) -> Ran {
        let mut command = self.command("kloud");
        command.args(shlex::split(&self.expand(words)).unwrap());
        command.env("AWS_ENDPOINT_URL_IAM", &self.env()["AWS_ENDPOINT_URL_CLOUDFORMATION"]);
        command.env_remove("KLOUD_IMAGE").env_remove("KLOUD_IDENTITY");
        command.envs(env::var_os("KLOUD_E2E_FUNCTION_ZIP").map(|zip| ("KLOUD_FUNCTION_ZIP", zip)));
        Ran::of(&mut command, &self.expand(input))
    }

    /// kubectl or helm, in the forwarder's namespace.
    #[track_caller]
    fn at_home(&self, program: &str, words: &str) -> String {
        let mut command = self.command(program);
        command.args(["--namespace", SYSTEM_NAMESPACE]).args(shlex::split(&self.expand(words)).unwrap());
        Ran::of(&mut command, "").exits(0).stdout
    }

    fn has_vpc(&self, id: &str) -> bool {
        self.ec2().describe_vpcs().send().done().vpcs().iter().any(|vpc| vpc.vpc_id() == Some(id))
    }

    fn stack_emulator(&self) -> SdkConfig {
        kloud::dev::stack_emulator(self.sandbox())
    }

    /// Deploys a template under the stack's name without `kloud`, and returns the status in which that ends.
    fn deploy_by_hand(&self, template: &str) -> String {
        let cluster = self.at_home("kubectl", "get namespace kube-system -o jsonpath={.metadata.uid}");
        let client = aws_sdk_cloudformation::Client::new(&self.stack_emulator());
        client
            .create_stack()
            .stack_name(DEFAULT_STACK)
            .template_body(template.replace("CLUSTER", &cluster))
            .send()
            .done();
        eventually("the stack to settle", || self.stack_status().filter(|status| !status.ends_with("PROGRESS")))
    }

    fn stack_status(&self) -> Option<String> {
        let stacks = aws_sdk_cloudformation::Client::new(&self.stack_emulator()).describe_stacks().send().done().stacks;
        let statuses = stacks.into_iter().flatten().filter_map(|stack| stack.stack_status);
        statuses.map(|status| status.as_str().to_owned()).find(|status| status != "DELETE_COMPLETE")
    }

    /// What the forwarder that started last answers.
    fn monitor(&self, path: &str) -> String {
        let log = self.log("forwarder");
        let url = log.rsplit("probes and metrics are at ").next().unwrap().lines().next().unwrap();
        let request =
            ureq::get(format!("{url}{path}")).config().proxy(None).timeout_global(Some(Duration::from_mins(1)));
        request.build().call().unwrap().body_mut().read_to_string().unwrap()
    }
}
