//! The checks that the simulation's table and queues pass, on DynamoDB and SQS.

use aws_config::{BehaviorVersion, Region, SdkConfig};
use aws_sdk_sqs::config::{Credentials, SharedCredentialsProvider};
use kloudformation_engine::aws::{DynamoTable, SqsQueues};
use kloudformation_protocol::names::{DEFAULT_STACK, STATUS_QUEUE};
use kloudformation_simulation::contract;

use super::stage::FUNCTIONS;
use crate::harness::{Blocking, REGION, Test};

#[allow(deprecated, reason = "later behaviour versions follow the proxy variables")]
fn stack(t: &Test) -> SdkConfig {
    let keys = SharedCredentialsProvider::new(Credentials::new("sandbox", "sandbox", None, None, "e2e"));
    let config = SdkConfig::builder().behavior_version(BehaviorVersion::v2025_01_17()).credentials_provider(keys);
    config.endpoint_url(&t.env()["AWS_ENDPOINT_URL_SQS"]).region(Region::new(REGION)).build()
}

#[test]
fn dynamodb_keeps_the_tables_contract() {
    FUNCTIONS.run(|t| contract::table(&DynamoTable::new(&stack(t), DEFAULT_STACK)).done());
}

#[test]
fn sqs_keeps_the_queues_contract() {
    let t = Test::new();
    let create = |suffix| (suffix, t.sqs().create_queue().queue_name(t.name(suffix)).send().done().queue_url.unwrap());
    let urls = [STATUS_QUEUE, "One", "Two"].map(create);
    let receive = async || {
        for (suffix, url) in urls.iter().cycle().take(20_000) {
            let reply = t.sqs().receive_message().queue_url(url).visibility_timeout(3600).send().await.unwrap();
            if let Some(message) = reply.messages().first() {
                return ((*suffix).to_owned(), message.body.clone().unwrap());
            }
            tokio::time::sleep(std::time::Duration::from_millis(10)).await;
        }
        panic!("a message never came");
    };
    contract::queues(&SqsQueues::new(&stack(&t), &urls[0].1), receive).done();
}
