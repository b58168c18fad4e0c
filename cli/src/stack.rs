//! The way into a stack, with the caller's AWS credentials and no cluster.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use aws_config::SdkConfig;
use aws_sdk_sqs::operation::get_queue_url::GetQueueUrlError;
use kloudformation_engine::{Engine, Failure, Kind, Place, aws::stack_config};
use kloudformation_lambda::registry::KINDS;
use kloudformation_protocol::names;

pub const CALL_TIMEOUT: Duration = Duration::from_secs(30);
/// How many kinds are read at once. EC2 limits each call by itself, and few kinds share one.
pub const KINDS_AT_ONCE: usize = 24;

#[derive(Clone, Debug, clap::Args)]
pub struct StackOptions {
    /// The stack's name. Its account and region are those of your AWS settings
    #[arg(long, env = "KLOUD_STACK", default_value = names::DEFAULT_STACK, value_name = "NAME")]
    pub stack: String,
}

pub struct Stack {
    pub engine: Engine,
    pub sqs: aws_sdk_sqs::Client,
    pub status_queue: String,
    pub config: SdkConfig,
}

/// Whose the AWS credentials are, and where they lead.
pub struct Caller {
    pub config: SdkConfig,
    pub arn: String,
    pub partition: String,
    pub home: Place,
}

impl StackOptions {
    pub async fn connect(&self) -> Result<Stack> {
        Caller::find().await?.connect(&self.stack).await
    }
}

impl Caller {
    pub async fn find() -> Result<Self> {
        let config = aws_config::load_from_env().await;
        let region = config.region().context("no AWS region is set: set AWS_REGION to the stack's")?.to_string();
        let caller = aws_sdk_sts::Client::new(&stack_config(&config)).get_caller_identity().send().await;
        let caller = caller.map_err(Failure::from).context("cannot reach AWS")?;
        let account = caller.account.context("AWS does not say whose the credentials are")?;
        let arn = caller.arn.unwrap_or_default();
        let partition = arn.split(':').nth(1).unwrap_or("aws").to_owned();
        Ok(Self { config, arn, partition, home: Place { account, region } })
    }

    pub async fn connect(&self, name: &str) -> Result<Stack> {
        let sqs = aws_sdk_sqs::Client::new(&stack_config(&self.config));
        let status_queue = match sqs.get_queue_url().queue_name(names::queue(name, names::STATUS_QUEUE)).send().await {
            Err(error) if error.as_service_error().is_some_and(GetQueueUrlError::is_queue_does_not_exist) => {
                bail!(self.has_no_stack(name))
            }
            reply => reply.map_err(Failure::from)?.queue_url.unwrap_or_default(),
        };
        let tags = sqs.list_queue_tags().queue_url(&status_queue).send().await.map_err(Failure::from)?.tags;
        let cluster = tags.unwrap_or_default().remove(names::CLUSTER_TAG);
        let cluster = cluster.with_context(|| format!("the queue {status_queue} has no tag {}", names::CLUSTER_TAG))?;
        Ok(Stack { engine: self.engine(name, cluster, &status_queue), sqs, status_queue, config: self.config.clone() })
    }

    /// For a stack that may have no queues yet, or none any more.
    pub fn table_only(&self, name: &str) -> Engine {
        self.engine(name, String::new(), "")
    }

    pub fn has_no_stack(&self, name: &str) -> String {
        let Place { account, region } = &self.home;
        format!("account {account} has no stack named {name} in {region}: check --stack and AWS_REGION")
    }

    fn engine(&self, name: &str, cluster: String, status_queue: &str) -> Engine {
        let (name, partition, home) = (name.to_owned(), self.partition.clone(), self.home.clone());
        let stack = kloudformation_engine::Stack { name, cluster, partition, home, call_timeout: CALL_TIMEOUT };
        kloudformation_lambda::engine(&self.config, stack, status_queue)
    }
}

impl Stack {
    pub fn kinds(&self) -> Vec<Box<dyn Kind>> {
        KINDS.iter().map(|kind| (kind.bind)(&self.config, CALL_TIMEOUT)).collect()
    }
}
