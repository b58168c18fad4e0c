//! CloudWatch metrics, written to the log in its embedded format at the end of each batch.

use std::{cell::RefCell, collections::BTreeMap, fmt::Debug};

use kloudformation_protocol::Millis;
use serde_json::{Value, json};
use tracing::{
    Event, Level, Subscriber,
    field::{Field, Visit},
};
use tracing_subscriber::{Layer, filter::filter_fn, layer::Context, registry::LookupSpan};

pub const AGE: &str = "MessageAge";
/// The fields of the engine's log events that count when they are true.
const FLAGS: [(&str, &str); 2] = [("stalled", "Stalled"), ("drifted", "Drifted")];

thread_local! {
    static COUNTS: RefCell<BTreeMap<&'static str, u64>> = RefCell::default();
}

/// CloudWatch bills a metric by the hours in which it has data, so a zero is never written.
pub fn count(name: &'static str, amount: u64) {
    COUNTS.with_borrow_mut(|counts| *counts.entry(name).or_default() += amount);
}

pub fn flush(stack: &str, kind: &str, now: Millis) {
    println!("{}", document(stack, kind, now, &COUNTS.take()));
}

/// The kind is no dimension: each would multiply the bill.
fn document(stack: &str, kind: &str, now: Millis, counts: &BTreeMap<&str, u64>) -> Value {
    let unit = |name: &str| if name == AGE { "Seconds" } else { "Count" };
    let metrics: Vec<_> = counts.keys().map(|name| json!({"Name": name, "Unit": unit(name)})).collect();
    let mut document = json!(counts);
    let directive = json!({"Namespace": "Kloudformation", "Dimensions": [["Stack"]], "Metrics": metrics});
    document["_aws"] = json!({"Timestamp": now, "CloudWatchMetrics": [directive]});
    (document["Stack"], document["Kind"]) = (stack.into(), kind.into());
    document
}

struct Flags;

pub fn layer<S: Subscriber + for<'a> LookupSpan<'a>>() -> impl Layer<S> {
    // Without the hint, each of the SDK's many trace points is looked at.
    Flags.with_filter(filter_fn(|event| event.fields().field(FLAGS[0].0).is_some()).with_max_level_hint(Level::INFO))
}

impl<S: Subscriber> Layer<S> for Flags {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        event.record(&mut Self);
    }
}

impl Visit for Flags {
    fn record_bool(&mut self, field: &Field, value: bool) {
        if let Some((_, metric)) = FLAGS.iter().find(|(name, _)| value && *name == field.name()) {
            count(metric, 1);
        }
    }

    fn record_debug(&mut self, _: &Field, _: &dyn Debug) {}
}
