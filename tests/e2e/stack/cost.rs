//! The monthly cost at rest with the template's defaults, from counted calls. It prints the tables of docs/cost.md.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
};

use kloudformation_lambda::registry::KINDS;
use kloudformation_protocol::names::DEFAULT_STACK;
use serde_json::Value;

use super::get_json;
use crate::{
    eks::account::control_plane,
    faults::estate::Estate,
    harness::{Blocking, Part, Test, eventually, repository, yaml},
};

const MONTH_SECONDS: f64 = 730.0 * 3600.0;
const DAYS: f64 = 730.0 / 24.0;
const SIZES: [f64; 3] = [100.0, 1000.0, 10_000.0];
/// The records that one message of a sweep checks.
const PAGE: f64 = 100.0;

// Dollars in us-east-1, with no free tier.
const SQS_REQUEST: f64 = 0.40e-6;
const INVOCATION: f64 = 0.20e-6;
const GB_SECOND: f64 = 0.000_016_666_7;
const READ_UNIT: f64 = 0.125e-6;
const WRITE_UNIT: f64 = 0.625e-6;
/// With point-in-time recovery.
const TABLE_BYTE: f64 = (0.25 + 0.20) * 1e-9;
/// Taken in, and kept for a month.
const LOG_BYTE: f64 = (0.50 + 0.03) * 1e-9;
const KEY: f64 = 1.0;
const ALARM: f64 = 0.10;
const METRIC: f64 = 0.30;

// What the sandbox cannot count.
const POLL_SECONDS: f64 = 20.0;
const POLLERS_WITH_A_CAP: f64 = 5.0;
const POLLERS_WITHOUT: f64 = 2.0;
const FORWARDERS_POLLERS: f64 = 2.0;
/// Lambda receives and deletes each invocation's messages.
const REQUESTS_OF_AN_INVOCATION: f64 = 2.0;
/// Lambda's own START, END and REPORT lines.
const LOG_BYTES_OF_AN_INVOCATION: f64 = 450.0;
/// As if no two calls overlapped.
const SECONDS_OF_AN_INVOCATION: f64 = 0.02;
const SECONDS_OF_A_CALL_TO_THE_STACK: f64 = 0.02;
const SECONDS_OF_A_CALL_TO_THE_ACCOUNT: f64 = 0.1;

const COUNTED: [&str; 7] =
    ["Invocations", "SQS requests", "Table calls", "Read units", "Write units", "Calls to the account", "Log bytes"];
type Counts = [f64; COUNTED.len()];

#[allow(clippy::cast_precision_loss, reason = "counts are small")]
fn number(count: usize) -> f64 {
    count as f64
}

fn counted(t: &Test, work: impl FnOnce()) -> Counts {
    t.quiet();
    get_json(t, "/_sandbox/usage");
    t.rough("calls/reset", Value::Null);
    let logged = t.log("functions").len();
    work();
    t.quiet();
    let usage: BTreeMap<String, f64> = serde_json::from_value(get_json(t, "/_sandbox/usage")).unwrap();
    let sum = |prefix: &str| {
        usage.iter().filter(|(name, _)| name.starts_with(prefix)).fold(0.0, |sum, (_, count)| sum + count)
    };
    assert!(t.writes().is_empty(), "this is not at rest");
    let log = &t.log("functions")[logged..];
    // A kind's function ends each batch with its metrics. The drift function's own invocations come to a cent.
    let invocations = number(log.matches("\"_aws\"").count());
    let account = number(t.calls().len());
    [invocations, sum("sqs:"), sum("dynamodb:"), sum("read units"), sum("write units"), account, number(log.len())]
}

/// With a cell and the examples, every kind has an object.
const OTHER_KINDS: &str = "
- DockerSwarm/swarm: {numManagers: 1, numWorkers: 0}
- MachineSet/set: {replicas: 1, template: {spec: {ami: {id: IMAGE}, instanceType: t3.micro, subnetName: cell0-back}}}
- NodePool/pool: {replicas: 1, kubernetesVersion: v1.34.1, iamInstanceProfileName: cell0, subnetNames: [cell0-back]}
- VPCCidrBlock/more: {vpcName: cell0, cidrBlock: 100.64.0.0/16}
- VPCEndpoint/s3: {vpcName: cell0, serviceName: com.amazonaws.us-west-2.s3}
- EgressOnlyInternetGateway/six: {vpcName: cell0}
- PlacementGroup/close: {}
- LaunchTemplate/nodes: {imageId: IMAGE, instanceType: t3.micro}
- AutoScalingGroup/nodes: {launchTemplateName: nodes, subnetNames: [cell0-back], minSize: 1, maxSize: 1}
- SQSQueue/notices: {}
- EventRule/notices: {eventPattern: '{\"source\": [\"test.notice\"]}', sqsQueueNames: [notices]}
- EKSFargateProfile/jobs: {controlPlaneName: main, podExecutionRoleName: main, subnetNames: [a], selectors: [{namespace: jobs}]}
- EKSPodIdentityAssociation/jobs: {controlPlaneName: main, namespace: jobs, serviceAccount: jobs, roleName: main}
- EKSAccessEntry/main: {controlPlaneName: main, roleName: main}
- EKSAddon/cni: {controlPlaneName: main, addonName: vpc-cni}
- EKSIdentityProvider/staff: {controlPlaneName: main, issuerUrl: 'https://login.example.com', clientId: kubernetes}
";
const EXAMPLES: [&str; 2] = ["examples/cluster.yaml", "examples/cluster-crossplane.yaml"];

/// Fills a namespace, and returns the number of its objects, composites' children included.
fn fill_with_every_kind(t: &Test) -> f64 {
    control_plane(t, "");
    let examples = EXAMPLES.map(|file| fs::read_to_string(repository().join(file)).unwrap());
    // A cluster's name is the account's.
    let examples = examples.map(|text| text.replace("shop", &t.name("shop")).replace("simple", &t.name("simple")));
    let all = format!("{}\n---\n{}", Estate::of(1).with(OTHER_KINDS).backwards(), examples.join("\n---\n"));
    t.kloud(&["apply", "-n", &t.namespace, "-f", "-", "--timeout=10m"], &all).exits(0);
    let objects = t.objects();
    let used: BTreeSet<_> = objects.iter().map(|object| object.name.split_once('/').unwrap().0).collect();
    let unused: Vec<_> = KINDS.iter().map(|kind| (kind.shape)().kind).filter(|kind| !used.contains(kind)).collect();
    assert_eq!(unused, [""; 0], "kinds that would not be counted");
    number(objects.len())
}

/// Timers follow each create for a while, and a first sweep may still learn of outputs. Rest is when sweeps are alike.
fn counted_sweep(t: &Test) -> Counts {
    let mut before = counted(t, || t.sweep());
    eventually("two sweeps with the same invocations and calls", || {
        let (earlier, later) = (before, counted(t, || t.sweep()));
        before = later;
        (earlier[..3] == later[..3]).then_some(later)
    })
}

/// A forwarder does daily what it does at its start: it sends every object again.
fn resend_all(t: &Test, objects: f64) {
    let logged = t.log("functions").len();
    t.sandbox().stop(Part::Forwarder).unwrap();
    t.sandbox().start(Part::Forwarder).unwrap();
    let mut calm = (0, 0);
    eventually("every object to be sent again", || {
        let log = &t.log("functions")[logged..];
        let lines = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        let messages: f64 = lines.filter_map(|line| line["Messages"].as_f64()).sum();
        calm = (log.len(), if calm.0 == log.len() { calm.1 + 1 } else { 0 });
        (messages >= objects && calm.1 >= 5).then_some(())
    });
}

fn table_bytes(t: &Test) -> f64 {
    let items = t.dynamodb().scan().table_name(DEFAULT_STACK).into_paginator().items().send().try_collect().done();
    let texts = items.iter().flat_map(|item| item.values()).filter_map(|value| value.as_s().ok());
    number(texts.map(String::len).sum::<usize>() + 100 * items.len())
}

/// What the template alone decides.
struct Fixed {
    sweeps: f64,
    gigabytes: f64,
    capped: f64,
    uncapped: f64,
    alarms: f64,
}

impl Fixed {
    fn of(template: &Value) -> Self {
        let schedule = template["Parameters"]["DriftSchedule"]["Default"].as_str().unwrap();
        let minutes: f64 = schedule.trim_start_matches("rate(").trim_end_matches(" minutes)").parse().unwrap();
        let count = |holds: &dyn Fn(&Value) -> bool| {
            number(template["Resources"].as_object().unwrap().values().filter(|one| holds(one)).count())
        };
        let has = |one: &Value, member| {
            one["Properties"]["Events"]["Messages"]["Properties"]["ScalingConfig"].get(member).is_some()
        };
        assert_eq!(template["Parameters"]["CappedKinds"]["Default"], "busy");
        assert_eq!(template["Parameters"]["Dashboard"]["Default"], "false");
        Self {
            sweeps: MONTH_SECONDS / 60.0 / minutes,
            gigabytes: template["Globals"]["Function"]["MemorySize"].as_f64().unwrap() / 1024.0,
            capped: count(&|one| has(one, "MaximumConcurrency")),
            uncapped: count(&|one| has(one, "Fn::If")),
            alarms: count(&|one| one["Type"] == "AWS::CloudWatch::Alarm"),
        }
    }

    fn bill(&self, month: Counts, stored: f64, metrics: f64) -> [(&'static str, f64); 7] {
        let [invocations, sqs, table, reads, writes, account, logged] = month;
        let pollers = self.capped * POLLERS_WITH_A_CAP + self.uncapped * POLLERS_WITHOUT + FORWARDERS_POLLERS;
        let seconds = invocations * SECONDS_OF_AN_INVOCATION
            + (sqs + table) * SECONDS_OF_A_CALL_TO_THE_STACK
            + account * SECONDS_OF_A_CALL_TO_THE_ACCOUNT;
        [
            ("SQS, idle polling", pollers * MONTH_SECONDS / POLL_SECONDS * SQS_REQUEST),
            ("SQS, messages", (sqs + invocations * REQUESTS_OF_AN_INVOCATION) * SQS_REQUEST),
            ("Lambda", invocations * INVOCATION + seconds * self.gigabytes * GB_SECOND),
            ("DynamoDB", reads * READ_UNIT + writes * WRITE_UNIT + stored * TABLE_BYTE),
            ("Logs", (logged + invocations * LOG_BYTES_OF_AN_INVOCATION) * LOG_BYTE),
            ("Alarms and metrics", self.alarms * ALARM + metrics * METRIC),
            ("KMS key", KEY),
        ]
    }
}

fn print_row(title: &str, cells: impl IntoIterator<Item = f64>, decimals: usize) {
    let cells: Vec<_> = cells.into_iter().map(|cell| format!("{cell:.decimals$}")).collect();
    println!("| {title} | {} |", cells.join(" | "));
}

#[test]
#[ignore = "makes some hundreds of objects: .ci/slow cost"]
fn a_hundred_objects_at_rest_cost_less_than_fifteen_dollars_a_month() {
    let t = Test::private(&[]);
    let empty = counted(&t, || t.sweep());
    let (few, at_few) = (fill_with_every_kind(&t), counted_sweep(&t));
    assert!(few >= SIZES[0], "the counts for {few} objects cannot stand for more");
    let (many, at_many) = (few + fill_with_every_kind(&t.neighbour()), counted_sweep(&t));
    let daily = counted(&t, || resend_all(&t, many));
    let (stored, fixed) = (table_bytes(&t) / many, Fixed::of(&yaml(&kloud::generate::template())));
    let metrics = ["Messages", "Sweeps", "MessageAge"];
    assert!(metrics.iter().all(|name| t.log("functions").contains(&format!("\"{name}\":"))));

    let bills = SIZES.map(|objects| {
        let month = std::array::from_fn(|index| {
            let per_object = ((at_many[index] - at_few[index]) / (many - few)).max(0.0);
            // A further page costs what the first of a kind does, on average.
            let per_page = at_few[index] / number(KINDS.len());
            let sweep = at_few[index] + (objects - few).max(0.0) * (per_object + per_page / PAGE);
            fixed.sweeps * sweep + DAYS * daily[index] * objects / many
        });
        fixed.bill(month, stored * objects, number(metrics.len()))
    });
    println!(
        "{} kinds with a cap, {} without; {stored:.0} bytes in the table an object\n",
        fixed.capped, fixed.uncapped
    );
    println!("| | Sweep, 0 objects | Sweep, {few} | Sweep, {many} | Daily resend, {many} |\n|---|--:|--:|--:|--:|");
    for (index, name) in COUNTED.iter().enumerate() {
        print_row(name, [empty, at_few, at_many, daily].map(|counts| counts[index]), 0);
    }
    println!("\n| Dollars a month | 100 objects | 1,000 | 10,000 |\n|---|--:|--:|--:|");
    for (index, (name, _)) in bills[0].iter().enumerate() {
        print_row(name, bills.map(|bill| bill[index].1), 2);
    }
    let totals = bills.map(|bill| bill.iter().map(|(_, dollars)| dollars).sum::<f64>());
    print_row("**Total**", totals, 2);
    assert!(at_many[0] > empty[0] && at_many[3] > empty[3], "nothing was counted");
    assert!(totals[0] < 15.0, "100 objects cost too much");
}
