//! The functions' log, and the alarms that read its metrics.

use std::collections::BTreeSet;

use kloudformation_protocol::names::DEFAULT_STACK;
use serde_json::{Value, json};

use crate::harness::{Test, eventually, yaml};

fn line_where(t: &Test, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
    eventually(what, || {
        t.log("functions").lines().rev().filter_map(|line| serde_json::from_str(line).ok()).find(&holds)
    })
}

#[test]
fn the_log_is_keyed_by_object_and_event_and_has_the_metrics_that_alarms_watch() {
    let t = Test::new();
    t.create("InternetGateway/logged: {}");
    t.sweep_kind("InternetGateway");
    let object = format!("InternetGateway/{}/logged", t.namespace);
    let created =
        line_where(&t, "the create's line", |line| line["span"]["object"] == object && line["message"] == "created");
    assert_eq!(created["id"], t.get("InternetGateway/logged").id());
    assert!(created["span"]["event"].as_str().is_some_and(|event| !event.is_empty()), "{created}");

    let metrics =
        line_where(&t, "a sweep's metrics", |line| line["Kind"] == "InternetGateway" && line["Sweeps"].is_u64());
    let directive = &metrics["_aws"]["CloudWatchMetrics"][0];
    assert_eq!((&directive["Dimensions"], &metrics["Stack"]), (&json!([["Stack"]]), &json!(DEFAULT_STACK)));
    let template = yaml(&kloud::generate::template());
    for alarm in ["NoSweepAlarm", "QueueAgeAlarm"].map(|name| &template["Resources"][name]["Properties"]) {
        assert_eq!((&alarm["Namespace"], &alarm["Dimensions"][0]["Name"]), (&directive["Namespace"], &json!("Stack")));
        let is_written = directive["Metrics"].as_array().unwrap().iter().any(|one| one["Name"] == alarm["MetricName"]);
        assert!(is_written, "{alarm} watches nothing in {metrics}");
    }
}

#[test]
fn the_template_encrypts_keeps_caps_and_watches_what_it_should() {
    let template = yaml(&kloud::generate::template());
    let all = |of_type: &str| -> Vec<_> {
        let found: Vec<_> =
            template["Resources"].as_object().unwrap().values().filter(|one| one["Type"] == of_type).collect();
        assert!(!found.is_empty(), "no {of_type}");
        found
    };
    assert!(all("AWS::SQS::Queue").iter().all(|queue| queue["Properties"]["SqsManagedSseEnabled"] == true));
    let (table, key) = (all("AWS::DynamoDB::Table")[0], all("AWS::KMS::Key")[0]);
    assert_eq!(table["Properties"]["PointInTimeRecoverySpecification"]["PointInTimeRecoveryEnabled"], true);
    assert!([table, key].iter().all(|one| one["DeletionPolicy"] == "RetainExceptOnCreate"));
    assert_eq!(all("AWS::Logs::LogGroup")[0]["Properties"]["RetentionInDays"], json!({"Ref": "LogRetentionDays"}));

    let functions = all("AWS::Serverless::Function");
    let roles: BTreeSet<_> = functions.iter().map(|function| function["Properties"]["Role"].to_string()).collect();
    assert_eq!(roles.len(), functions.len(), "functions share a role");
    assert!(functions.iter().all(|function| function["Properties"]["ReservedConcurrentExecutions"].is_null()));

    let alarms = all("AWS::CloudWatch::Alarm");
    for metric in ["ApproximateNumberOfMessagesVisible", "MessageAge", "Failures", "Sweeps"] {
        assert!(alarms.iter().any(|alarm| alarm["Properties"]["MetricName"] == metric), "no alarm on {metric}");
    }
    assert_eq!(template["Resources"]["NoSweepAlarm"]["Properties"]["TreatMissingData"], "breaching");
    let body = all("AWS::CloudWatch::Dashboard")[0]["Properties"]["DashboardBody"]["Fn::Sub"].as_str().unwrap();
    assert!(serde_json::from_str::<Value>(body).unwrap()["widgets"][0]["properties"]["metrics"].is_array());
}
