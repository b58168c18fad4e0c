//! Log groups, queues, event rules and OIDC providers.

use aws_sdk_eventbridge::types::Tag;
use aws_sdk_sqs::types::QueueAttributeName as Attribute;
use kloudformation_protocol::names::DEFAULT_STACK;
use serde_json::{Value, json};

use super::case::{Case, Edit};
use crate::{
    harness::{Blocking, Test},
    iam_account::tag,
};

cases![log_group, queue, event_rule, oidc_provider];

fn logs(t: &Test) -> aws_sdk_cloudwatchlogs::Client {
    aws_sdk_cloudwatchlogs::Client::new(t.account_config())
}

fn events(t: &Test) -> aws_sdk_eventbridge::Client {
    aws_sdk_eventbridge::Client::new(t.stack_config())
}

fn arn(t: &Test, object: &str) -> String {
    t.get(object).status.outputs["arn"].clone()
}

pub fn log_group() -> Case {
    Case {
        spec: "{logGroupName: /aws/eks/${ns}/cluster, retentionInDays: 7}",
        read: |t, name| {
            let group = logs(t).describe_log_groups().log_group_name_prefix(name).send().done().log_groups?.pop()?;
            let tags = logs(t).list_tags_for_resource().set_resource_arn(group.log_group_arn).send().done().tags;
            Some(json!({"retentionInDays": group.retention_in_days, "kmsKeyId": group.kms_key_id, "tags": tags}))
        },
        created: "{retentionInDays: 7, kmsKeyId: null}",
        edits: vec![
            Edit::new("{retentionInDays: 90, kmsKeyId: 'arn:aws:kms:us-west-2:${account}:key/1'}", |t, name| {
                logs(t).put_retention_policy().log_group_name(name).retention_in_days(1).send().done();
                logs(t).disassociate_kms_key().log_group_name(name).send().done();
            })
            .returns_to("{retentionInDays: null, kmsKeyId: null}")
            .only_emulated(),
        ],
        retag: Some(|t, _| {
            logs(t).tag_resource().resource_arn(arn(t, "LogGroup/it")).tags("team", "theirs").send().done();
        }),
        destroy: |t, name| drop(logs(t).delete_log_group().log_group_name(name).send().done()),
        ..Case::of("LogGroup")
    }
}

fn url_of(t: &Test, name: &str) -> Option<String> {
    let urls = t.sqs().list_queues().queue_name_prefix(name).send().done().queue_urls?;
    urls.into_iter().find(|url| url.ends_with(&format!("/{name}")))
}

fn read_queue(t: &Test, name: &str) -> Option<Value> {
    let url = url_of(t, name)?;
    let found =
        t.sqs().get_queue_attributes().queue_url(&url).attribute_names(Attribute::All).send().done().attributes?;
    let parsed = |name| found.get(&name).and_then(|text| serde_json::from_str::<Value>(text).ok()).unwrap_or_default();
    Some(json!({
        "messageRetentionPeriod": parsed(Attribute::MessageRetentionPeriod),
        "visibilityTimeout": parsed(Attribute::VisibilityTimeout),
        "sqsManagedSseEnabled": parsed(Attribute::SqsManagedSseEnabled),
        "allows": parsed(Attribute::Policy)["Statement"][0]["Action"],
        "tags": t.sqs().list_queue_tags().queue_url(url).send().done().tags,
    }))
}

pub fn queue() -> Case {
    Case {
        spec: "{queueName: ${ns}-notices, messageRetentionPeriod: 300}",
        read: read_queue,
        created: "{messageRetentionPeriod: 300, sqsManagedSseEnabled: true, allows: null}",
        edits: vec![
            Edit::new(
                r#"{messageRetentionPeriod: 600, visibilityTimeout: 5, sqsManagedSseEnabled: false,
                    policy: '{"Statement": {"Effect": "Allow", "Principal": {"Service": "events.amazonaws.com"}, "Action": ["sqs:SendMessage"]}}'}"#,
                |t, name| {
                    let request = (t.sqs().set_queue_attributes().set_queue_url(url_of(t, name)))
                        .attributes(Attribute::MessageRetentionPeriod, "60")
                        .attributes(Attribute::VisibilityTimeout, "9")
                        .attributes(Attribute::SqsManagedSseEnabled, "true");
                    request.attributes(Attribute::Policy, "").send().done();
                },
            )
            .seen("{messageRetentionPeriod: 600, visibilityTimeout: 5, sqsManagedSseEnabled: false, allows: 'sqs:SendMessage'}")
            .returns_to("{messageRetentionPeriod: 345600, visibilityTimeout: 30, sqsManagedSseEnabled: true, allows: null}"),
        ],
        retag: Some(|t, name| drop(t.sqs().tag_queue().set_queue_url(url_of(t, name)).tags("team", "theirs").send().done())),
        destroy: |t, name| drop(t.sqs().delete_queue().set_queue_url(url_of(t, name)).send().done()),
        ..Case::of("SQSQueue")
    }
}

fn read_rule(t: &Test, name: &str) -> Option<Value> {
    let client = events(t);
    let rule = client.list_rules().name_prefix(name).send().done().rules?.pop()?;
    let tags = client.list_tags_for_resource().resource_arn(rule.arn()?).send().done().tags.unwrap_or_default();
    let targets = client.list_targets_by_rule().rule(name).send().done().targets.unwrap_or_default();
    Some(json!({
        "description": rule.description().unwrap_or_default(),
        "state": rule.state().map(ToString::to_string),
        "pattern": serde_json::from_str::<Value>(rule.event_pattern()?).unwrap(),
        "queues": targets.iter().map(|target| target.arn.rsplit(':').next()).collect::<Vec<_>>(),
        "tags": tags.into_iter().map(|tag| (tag.key, tag.value)).collect::<Value>(),
    }))
}

fn rewrite_rule(t: &Test, name: &str) {
    let client = events(t);
    client
        .put_rule()
        .name(name)
        .description("theirs")
        .state("ENABLED".into())
        .event_pattern(r#"{"source": ["x"]}"#)
        .send()
        .done();
    for target in client.list_targets_by_rule().rule(name).send().done().targets() {
        client.remove_targets().rule(name).ids(target.id()).send().done();
    }
}

pub fn event_rule() -> Case {
    Case {
        given: "{SQSQueue/a: {}, SQSQueue/b: {}}",
        spec: r#"{ruleName: ${ns}-spot, eventPattern: '{"source": ["test.spot"], "detail-type": ["Warning"]}', sqsQueueNames: [a]}"#,
        read: read_rule,
        created: "{pattern: {source: [test.spot], detail-type: [Warning]}, state: ENABLED, queues: [${SQSQueue/a}]}",
        edits: vec![
            Edit::new(r#"eventPattern: '{"source": ["test.health"]}'"#, rewrite_rule)
                .seen("pattern: {source: [test.health]}"),
            Edit::new("{description: Ours, state: DISABLED, sqsQueueNames: [b]}", rewrite_rule)
                .seen("{description: Ours, state: DISABLED, queues: [${SQSQueue/b}]}")
                .returns_to("{description: '', state: ENABLED, queues: []}"),
        ],
        retag: Some(|t, _| {
            let tag = Tag::builder().key("team").value("theirs").build().unwrap();
            events(t).tag_resource().resource_arn(arn(t, "EventRule/it")).tags(tag).send().done();
        }),
        destroy: |t, name| {
            rewrite_rule(t, name);
            events(t).delete_rule().name(name).send().done();
        },
        ..Case::of("EventRule")
    }
}

pub fn oidc_provider() -> Case {
    Case {
        spec: "url: https://issuer.invalid/id/${ns}",
        read: |t, arn| {
            let all = t.iam().list_open_id_connect_providers().send().done().open_id_connect_provider_list?;
            all.iter().find(|one| one.arn() == Some(arn))?;
            let found = t.iam().get_open_id_connect_provider().open_id_connect_provider_arn(arn).send().done();
            let tags: Value = found.tags().iter().map(|tag| (tag.key(), tag.value())).collect();
            Some(
                json!({"url": found.url, "clientIdList": found.client_id_list, "thumbprintList": found.thumbprint_list, "tags": tags}),
            )
        },
        created: "{url: issuer.invalid/id/${ns}, clientIdList: [sts.amazonaws.com]}",
        edits: vec![
            Edit::new(
                "{clientIdList: [a, b], thumbprintList: [aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa]}",
                |t, arn| {
                    t.iam()
                        .add_client_id_to_open_id_connect_provider()
                        .open_id_connect_provider_arn(arn)
                        .client_id("c")
                        .send()
                        .done();
                    let request =
                        t.iam().update_open_id_connect_provider_thumbprint().open_id_connect_provider_arn(arn);
                    request.thumbprint_list("b".repeat(40)).send().done();
                },
            )
            .returns_to("clientIdList: [sts.amazonaws.com]"),
        ],
        retag: Some(|t, arn| {
            t.iam()
                .tag_open_id_connect_provider()
                .open_id_connect_provider_arn(arn)
                .tags(tag("team", "theirs"))
                .send()
                .done();
        }),
        destroy: |t, arn| {
            t.iam().delete_open_id_connect_provider().open_id_connect_provider_arn(arn).send().done();
        },
        ..Case::of("IAMOIDCProvider")
    }
}

#[test]
fn the_stacks_own_queues_rules_and_logs_are_out_of_reach() {
    let t = Test::new();
    let own_queue = format!("{DEFAULT_STACK}-VPC");
    let rules = events(&t).list_rules().name_prefix(DEFAULT_STACK).send().done().rules.unwrap();
    let own_rule = rules.iter().find(|rule| rule.event_pattern.is_some()).unwrap().name().unwrap();
    let before = (read_queue(&t, &own_queue), read_rule(&t, own_rule));
    assert!(before.0.is_some() && before.1.is_some());
    let objects = t.apply(&format!(
        r#"
        SQSQueue/named: {{queueName: {own_queue}, visibilityTimeout: 1}}
        SQSQueue/adopted: {{adopt: {own_queue}, deletionPolicy: Delete}}
        SQSQueue/future: {{queueName: {DEFAULT_STACK}-Later}}
        EventRule/adopted: {{adopt: {own_rule}, state: DISABLED, deletionPolicy: Delete}}
        EventRule/aimed: {{ruleName: ${{ns}}-aimed, eventPattern: '{{"source": ["x"]}}', targetArns: ['arn:aws:sqs:us-west-2:${{account}}:{own_queue}']}}
        LogGroup/adopted: {{adopt: /aws/lambda/{DEFAULT_STACK}, deletionPolicy: Delete}}"#
    ));
    for object in &objects {
        t.condition(object, "Stalled").assert_says(&["the stack's own"]);
    }
    t.remove(&objects);
    assert_eq!((read_queue(&t, &own_queue), read_rule(&t, own_rule)), before);
    assert_eq!((url_of(&t, &format!("{DEFAULT_STACK}-Later")), read_rule(&t, &t.name("aimed"))), (None, None));
}
