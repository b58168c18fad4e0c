//! Format 1 is read for good, and what a later release wrote is left as it is.

use std::fs;

use aws_sdk_dynamodb::types::AttributeValue;
use aws_sdk_ec2::types::{ResourceType, TagSpecification};
use kloudformation_engine::{marks, record::Record};
use kloudformation_protocol::{
    FORMAT, Message, Report, decode, encode,
    names::{DEAD_LETTER_QUEUE, STATUS_QUEUE},
};
use kube::api::{Patch, PatchParams};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{
    NETWORK, await_name, rename, sdk_tags, set_tags,
    stage::{CLUSTER, FUNCTIONS, purge, take_message, without_forwarder},
    table::{await_record, next_change, put, record_item, rewrite},
};
use crate::{
    ec2::account,
    harness::{Blocking, Test, eventually, repository},
};

const FIXTURE_VPC: &str = "vpc-0123456789abcdef0";

/// One file, or all in a folder.
fn fixtures(path: &str) -> Vec<String> {
    let files =
        walkdir::WalkDir::new(repository().join("tests/fixtures/v1").join(path)).into_iter().map(Result::unwrap);
    let texts: Vec<_> =
        files.filter(|file| file.path().is_file()).map(|file| fs::read_to_string(file.path()).unwrap()).collect();
    assert!(!texts.is_empty(), "{path}");
    texts
}

fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// Members may have been added since.
fn keeps(now: &Value, then: &Value) -> bool {
    match then.as_object() {
        Some(members) => members.iter().all(|(name, member)| keeps(&now[name], member)),
        None => now == then,
    }
}

#[track_caller]
fn assert_is_read_whole<T: Serialize + DeserializeOwned>(text: &str) {
    let mut again = parse(&encode(&decode::<T>(text).unwrap()));
    again["version"] = 1.into();
    assert!(keeps(&again, &parse(text)), "{text} was read as {again}");
}

#[test]
fn nothing_is_lost_in_reading_format_1() {
    for text in &fixtures("messages") {
        assert_is_read_whole::<Message>(text);
    }
    for text in &fixtures("reports") {
        assert_is_read_whole::<Report>(text);
    }
    for file in ["table/record-with-holding.json", "table/record-with-intent.json"] {
        assert_is_read_whole::<Record>(&parse(&fixtures(file)[0])["body"].to_string());
    }
}

#[test]
fn a_table_tags_and_an_object_of_format_1_are_taken_up_with_no_write_to_aws() {
    CLUSTER.run(|t| {
        let localize = |text: &str| parse(&text.replace("fixture", &t.namespace));
        let tags = localize(&fixtures("tags.json")[0]);
        let tagged = |resource, kind: &str| {
            TagSpecification::builder().resource_type(resource).set_tags(Some(sdk_tags(&tags[kind]))).build()
        };
        let request =
            t.ec2().create_vpc().cidr_block("10.0.0.0/16").tag_specifications(tagged(ResourceType::Vpc, "VPC"));
        let vpc = request.send().done().vpc.unwrap().vpc_id.unwrap();
        let request = t.ec2().create_security_group().vpc_id(&vpc).group_name("web").description("Web servers");
        let request = request.tag_specifications(tagged(ResourceType::SecurityGroup, "EC2SecurityGroup"));
        let group = request.send().done().group_id.unwrap();
        let localize = |text: &str| localize(&text.replace(FIXTURE_VPC, &vpc));

        t.assert_no_writes(|| {
            without_forwarder(t, || {
                let mut object = localize(&fixtures("object.json")[0]);
                let status = Patch::Merge(json!({"status": object.as_object_mut().unwrap().remove("status")}));
                t.apply(&object.to_string());
                t.api("VPC").patch_status("main", &PatchParams::default().validation_strict(), &status).done();
                t.apply("EC2SecurityGroup/main: {vpcName: main, ec2SecurityGroupName: web, description: Web servers}");
                for mut item in fixtures("table").iter().map(|text| localize(text)) {
                    if let Some(kind) = item["pk"].as_str().unwrap().strip_prefix("record/") {
                        item["body"]["input"]["uid"] = t.get(&format!("{kind}/main")).raw.metadata.uid.into();
                    }
                    item["body"] = item["body"].to_string().into();
                    let attribute = |(name, text): (&String, &Value)| {
                        (name.clone(), AttributeValue::S(text.as_str().unwrap().into()))
                    };
                    put(t, item.as_object().unwrap().iter().map(attribute).collect());
                }
            });
            assert_eq!((t.ready("EC2SecurityGroup/main").id(), t.reconcile("VPC/main").id()), (group, vpc.clone()));
        });
        for object in ["VPC/main", "EC2SecurityGroup/main"] {
            let record = await_record(t, object, "ready", |record| record.usable().is_some());
            assert!(!record.usable().unwrap().recovered, "{object} was found by its tags and not by its record");
        }
        t.delete("VPC/main");
        t.reason("VPC/main", "InUse").assert_says(&["EC2SecurityGroup/main"]);
    });
}

#[test]
fn a_newer_record_is_left_untouched_and_reported_and_its_dead_letter_can_be_redriven() {
    FUNCTIONS.run(|t| {
        t.create(NETWORK);
        let vpc = t.get("VPC/main").id();
        t.quiet();
        let newer = rewrite(t, "VPC/main", |record| record["version"] = (FORMAT + 1).into());
        let format = format!("format {}", FORMAT + 1);
        t.assert_no_writes(|| {
            rename(t, "second");
            t.reason("VPC/main", "Unprocessed").assert_says(&[&format, "untouched"]);
            t.reconcile("Subnet/main").assert_says(&[&format, "VPC/"]);
            t.sweep_kind("VPC");
        });
        assert_eq!(record_item(t, "VPC/main"), newer);

        rewrite(t, "VPC/main", |record| record["version"] = FORMAT.into());
        t.kloud(&["redrive"], "").exits(0).says(&["0 kept"]);
        await_name(t, &vpc, "second");
        t.ready("VPC/main");
    });
}

#[test]
fn a_newer_message_becomes_a_dead_letter_and_a_newer_report_stays_in_its_queue() {
    FUNCTIONS.run(|t| {
        t.create(NETWORK);
        let record = await_record(t, "Subnet/main", "at rest", |record| record.lock.is_none());
        let change = next_change(t, &record, |input| input.want = kloudformation_protocol::Want::Delete);
        let newer =
            |text: &str| text.replacen(&format!(r#""version":{FORMAT}"#), &format!(r#""version":{}"#, FORMAT + 1), 1);
        let message = newer(&encode(&Message::Change(Box::new(change))));
        let format = format!("it has format {}", FORMAT + 1);
        t.assert_no_writes(|| {
            t.send("Subnet", &message);
            assert_eq!(take_message(t, DEAD_LETTER_QUEUE), message);
        });
        assert_eq!(t.records("Subnet")[0].head, record.head);
        assert!(t.log("functions").contains(&format));

        t.send(STATUS_QUEUE, &newer(&encode(&json!({"key": record.key}))));
        eventually("the forwarder to complain", || t.log("forwarder").contains(&format).then_some(()));
        assert_ne!(t.backlog(STATUS_QUEUE), 0);
        purge(t, STATUS_QUEUE);
    });
}

#[test]
fn a_resource_with_newer_tags_is_neither_edited_nor_deleted() {
    let t = Test::new();
    t.create("VPC/main: {cidrBlock: 10.0.0.0/16}");
    let vpc = t.get("VPC/main").id();
    set_tags(&t, &vpc, &json!({marks::ORIGIN: format!("{}:unheard-of", FORMAT + 1)}));
    let before = account::vpc(&t, &vpc).unwrap();
    t.assert_no_writes(|| {
        rename(&t, "second");
        t.reason("VPC/main", "NewerFormat").assert_says(&[&vpc, &format!("format {}", FORMAT + 1)]);
        t.delete("VPC/main");
        t.reason("VPC/main", "NewerFormat");
    });
    assert_eq!(account::vpc(&t, &vpc), Some(before));
}
