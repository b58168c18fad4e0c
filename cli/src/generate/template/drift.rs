//! What invokes the drift function.

use std::collections::{BTreeMap, BTreeSet};

use kloudformation_engine::Shape;
use serde_json::{Value, json};

use super::{access::own_arn_prefix, sub};

/// The schedule, and for each service a rule for its notifications and one for its API calls.
pub fn events(shapes: &[Shape]) -> Value {
    let mut by_service: BTreeMap<_, BTreeSet<&str>> = BTreeMap::new();
    for shape in shapes {
        by_service.entry(shape.service).or_default().extend(shape.triggers.iter().flat_map(|trigger| trigger.events));
    }
    let mut events = json!({"Schedule": {"Type": "Schedule", "Properties": {"Schedule": {"Ref": "DriftSchedule"}}}});
    for (service, names) in by_service {
        // A detail type is words, and the name of a call is one.
        let (notifications, calls): (Vec<_>, Vec<_>) = names.into_iter().partition(|name| name.contains(' '));
        let rule = |mut pattern: Value| {
            pattern["source"] = json!([format!("aws.{service}")]);
            json!({"Type": "EventBridgeRule", "Properties": {"Pattern": pattern}})
        };
        if !notifications.is_empty() {
            events[format!("{}Notifications", service.to_uppercase())] = rule(json!({"detail-type": notifications}));
        }
        if !calls.is_empty() {
            events[format!("{}Calls", service.to_uppercase())] = rule(successful_calls_by_others(&calls));
        }
    }
    events
}

fn successful_calls_by_others(calls: &[&str]) -> Value {
    // `anything-but` matches only where the member exists, and an IAM user's call has no session issuer.
    let not_our_role = json!([{"anything-but": {"prefix": sub(&own_arn_prefix("role"))}}, {"exists": false}]);
    json!({
        "detail-type": ["AWS API Call via CloudTrail"],
        "detail": {
            "eventName": calls,
            "errorCode": [{"exists": false}],
            "userIdentity": {"sessionContext": {"sessionIssuer": {"arn": not_our_role}}},
        },
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// EventBridge's quota, less room for the stack's name and account.
    const LONGEST_PATTERN: usize = 2048 - 100;

    #[test]
    fn every_trigger_is_in_a_pattern_that_fits() {
        let shapes = crate::generate::shapes();
        let events = events(&shapes);
        let patterns: Vec<_> =
            events.as_object().unwrap().values().map(|event| event["Properties"]["Pattern"].to_string()).collect();
        assert!(patterns.iter().all(|pattern| pattern.len() <= LONGEST_PATTERN));
        for name in shapes.iter().flat_map(|shape| &shape.triggers).flat_map(|trigger| trigger.events) {
            assert!(patterns.iter().any(|pattern| pattern.contains(&format!("{name:?}"))), "{name}");
        }
    }
}
