//! The one program that every function runs. Its handler's name says which function it is.

mod batch;
mod metrics;
pub mod registry;

use std::{convert::Infallible, env, rc::Rc, time::Duration};

use anyhow::{Context, anyhow};
use aws_config::SdkConfig;
use aws_lambda_events::{eventbridge::EventBridgeEvent, sqs::SqsEvent};
use kloudformation_engine::{
    Engine, Error, Pacer, Place, Shape, Stack,
    aws::{DynamoTable, KmsVault, SqsQueues, stack_config},
};
use kloudformation_protocol::{Millis, SystemHost};
use lambda_runtime::{LambdaEvent, service_fn};
use serde_json::{Value, json};
use tracing_subscriber::{EnvFilter, prelude::*};

/// The handler of the function that the schedule and AWS's events invoke.
pub const DRIFT_HANDLER: &str = "Drift";
const LONGEST_CALL: Duration = Duration::from_secs(20);

pub fn engine(config: &SdkConfig, stack: Stack, status_queue_url: &str) -> Engine {
    let config = stack_config(config);
    Engine {
        table: Rc::new(DynamoTable::new(&config, &stack.name)),
        queues: Rc::new(SqsQueues::new(&config, status_queue_url)),
        vault: Rc::new(KmsVault::new(&config)),
        host: Rc::new(SystemHost),
        pacer: Pacer::default(),
        stack,
    }
}

pub async fn run() -> anyhow::Result<()> {
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| "warn,kloudformation=info".into());
    let logs = tracing_subscriber::fmt::layer().json().flatten_event(true).with_span_list(false).with_filter(filter);
    tracing_subscriber::registry().with(logs).with(metrics::layer()).init();
    let (config, status_url) = (aws_config::load_from_env().await, setting("KLOUD_STATUS_QUEUE")?);
    // A stack whose code was updated ahead of its template has no such setting.
    let percent = env::var("KLOUD_RATE_SHARE").map_or(Ok(0), |text| text.parse()).context("KLOUD_RATE_SHARE")?;
    let engine = &Engine { pacer: Pacer::with_percent(percent), ..engine(&config, stack()?, &status_url) };

    let handler = setting("_HANDLER")?;
    let served = if handler == DRIFT_HANDLER {
        let families = env::var("KLOUD_FAMILIES").ok();
        let shapes = registry::shapes(families.as_deref());
        lambda_runtime::run(service_fn(|event: LambdaEvent<_>| fan_out(engine, &shapes, event.payload))).await
    } else {
        let registration = registry::find(&handler).with_context(|| format!("the handler {handler} is no kind"))?;
        let worker = &batch::Worker {
            engine,
            kind: (registration.bind)(&config, engine.stack.call_timeout),
            queues: SqsQueues::new(&stack_config(&config), &status_url),
        };
        lambda_runtime::run(service_fn(|event: LambdaEvent<SqsEvent>| async move {
            Ok::<_, Infallible>(worker.handle(event.payload, Millis(event.context.deadline)).await)
        }))
        .await
    };
    served.map_err(|error| anyhow!(error))
}

async fn fan_out(engine: &Engine, shapes: &[Shape], event: EventBridgeEvent<Value>) -> Result<Value, String> {
    let answer = if event.detail_type == "Scheduled Event" {
        engine.start_sweeps(shapes).await.map(|sweeps| json!({"sweeps": sweeps}))
    } else {
        engine.route_event(shapes, &event.detail_type, &event.detail).await.map(|pokes| json!({"pokes": pokes}))
    };
    answer.map_err(|error: Error| error.to_string())
}

fn setting(name: &str) -> anyhow::Result<String> {
    env::var(name).with_context(|| name.to_owned())
}

fn stack() -> anyhow::Result<Stack> {
    let timeout = Duration::from_secs(setting("KLOUD_FUNCTION_TIMEOUT")?.parse().context("KLOUD_FUNCTION_TIMEOUT")?);
    Ok(Stack {
        name: setting("KLOUD_STACK")?,
        cluster: setting("KLOUD_CLUSTER")?,
        partition: setting("KLOUD_PARTITION")?,
        home: Place { account: setting("KLOUD_ACCOUNT")?, region: setting("AWS_REGION")? },
        call_timeout: LONGEST_CALL.min(timeout / 3),
    })
}
