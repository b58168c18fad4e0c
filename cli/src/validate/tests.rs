use std::{collections::BTreeMap, path::Path};

use serde_json::Value;

use super::*;
use crate::{
    cluster::{SHAPES, Use},
    generate::rules::KEYWORD,
};

/// Each line is `Kind/name spec`, so an object's line is its number.
fn file(lines: &str) -> String {
    let item = |line: &str| {
        let (object, spec) = line.trim().split_once(' ').unwrap();
        let (kind, name) = object.split_once('/').unwrap();
        format!(
            "- {{apiVersion: kloudformation.dev/v1alpha1, kind: {kind}, metadata: {{name: {name}}}, spec: {spec}}}\n"
        )
    };
    lines.lines().map(item).collect()
}

fn found(text: &str, outside: Outside) -> [Vec<String>; 2] {
    let read = Manifests::parse_despite_errors("f", text.as_bytes());
    let Findings { errors, warnings } = check(&read.objects, None, outside);
    [[read.errors, errors], [read.warnings, warnings]]
        .map(|all| in_order(all.concat()).iter().map(ToString::to_string).collect())
}

fn errors(lines: &str) -> Vec<String> {
    found(&file(lines), Outside::Doubted)[0].clone()
}

#[test]
fn the_errors_of_reading_of_admission_and_of_the_kinds_come_together_and_once_each() {
    let all = errors(
        "VPC/typo {cidrblok: 10.0.0.0/16, instanceTenancy: dedicatd}
         VPC/rule {cidrBlock: 10.0.0.0/8}
         VPC/empty {}
         VPC/Upper {cidrBlock: 10.0.0.0/16, region: Oregon, tags: [{key: a}, {key: a}, {key: 'aws:x'}, {value: v}]}
         IAMPolicy/text {policyDocument: '[]'}
         AuthorizeEC2SecurityGroupIngress/port {securityGroupId: sg-1, ipProtocol: tcp, sourceCidrIp: 0.0.0.0/0}",
    );
    let expected = [
        "f:1: VPC/typo: spec.cidrblok: unknown field: did you mean cidrBlock?",
        "f:1: VPC/typo: spec.instanceTenancy: must be one of default, dedicated: did you mean dedicated?",
        "f:2: VPC/rule: spec.cidrBlock: must be an IPv4 range from /16 to /28",
        "f:3: VPC/empty: spec.cidrBlock: set cidrBlock, or adopt",
        "f:4: VPC/Upper: metadata.name: must be up to 253 lower-case",
        "f:4: VPC/Upper: spec.region: must match",
        "f:4: VPC/Upper: spec.tags[1]: a is given twice",
        "f:4: VPC/Upper: spec.tags[2].key: the prefixes aws: and",
        "f:4: VPC/Upper: spec.tags[3].key: is required",
        "f:5: IAMPolicy/text: spec.policyDocument: is not a policy document",
        "f:6: AuthorizeEC2SecurityGroupIngress/port: spec.fromPort: tcp and udp need a port",
    ];
    assert!(
        all.len() == expected.len() && all.iter().zip(expected).all(|(one, start)| one.starts_with(start)),
        "{all:#?}"
    );
}

#[test]
fn a_misspelt_annotation_is_an_error_and_a_field_with_no_effect_a_warning() {
    let rule = file(
        "AuthorizeEC2SecurityGroupIngress/a {securityGroupId: sg-1, ipProtocol: all, fromPort: 22, sourceCidrIp: 0.0.0.0/0}",
    );
    let [errors, warnings] =
        found(&rule.replace("name: a", "name: a, annotations: {kloudformation.dev/protect: yes}"), Outside::Doubted);
    assert!(errors.len() == 1 && errors[0].ends_with("did you mean kloudformation.dev/protected?"), "{errors:?}");
    assert!(warnings.len() == 1 && warnings[0].contains("Port"), "{warnings:?}");
}

#[test]
fn a_dangling_reference_is_an_error_unless_the_files_are_only_a_part() {
    let table = "RouteTable/a {vpcName: mian}";
    let both = format!("VPC/main {{cidrBlock: 10.0.0.0/16}}\n{table}");
    assert!(
        errors(&both)[0]
            .starts_with("f:2: RouteTable/a: spec.vpcName: VPC/mian is not in these files: did you mean main?")
    );
    assert!(found(&file(&both), Outside::Trusted).concat().is_empty());
    assert_eq!(
        found(&file(table), Outside::Doubted).concat(),
        ["f:1: RouteTable/a: spec.vpcName: VPC/mian is not in these files"]
    );
    assert_eq!(errors(&both.replace("mian", "default/main")), [""; 0]);
    let arn = errors("IAMAttachRolePolicy/a {iamRole: r, iamPolicyName: 'arn:aws:iam::aws:policy/X'}");
    assert!(arn[0].ends_with("belongs in spec.policyArn"), "{arn:?}");
}

#[test]
fn ranges_and_zones_are_checked_across_objects() {
    let all = errors(
        "VPC/main {cidrBlock: 10.0.0.0/16}
         Subnet/wide {vpcName: main, cidrBlock: 10.0.0.0/20, availabilityZone: us-west-2a}
         Subnet/inner {vpcName: main, cidrBlock: 10.0.9.0/24}
         Subnet/beside {vpcName: main, cidrBlock: 10.0.16.0/24}
         Subnet/outside {vpcName: main, cidrBlock: 10.1.0.0/24}
         VPC/adopted {adopt: vpc-1, cidrBlock: 10.0.0.0/16}
         Subnet/elsewhere {vpcName: adopted, cidrBlock: 10.1.0.0/24}
         EC2Instance/web {subnetName: wide, imageId: ami-1, instanceType: t3.micro}
         Volume/far {availabilityZone: us-west-2b, size: 1}
         Volume/near {availabilityZone: us-west-2a, size: 1}
         EC2VolumeAttachment/far {volumeName: far, ec2InstanceName: web, devicePath: /dev/sdf}
         EC2VolumeAttachment/near {volumeName: near, ec2InstanceName: web, devicePath: /dev/sdg}",
    );
    assert_eq!(
        all,
        [
            "f:3: Subnet/inner: spec.cidrBlock: 10.0.9.0/24 overlaps 10.0.0.0/20 of Subnet/wide at f:2",
            "f:5: Subnet/outside: spec.cidrBlock: 10.1.0.0/24 is outside VPC/main, which has 10.0.0.0/16",
            "f:11: EC2VolumeAttachment/far: spec.volumeName: Volume/far is in us-west-2b, and EC2Instance/web in us-west-2a, \
             the zone of Subnet/wide",
        ]
    );
}

#[test]
fn a_circle_of_references_is_found_once_and_a_diamond_is_none() {
    let key = |name: char| Key::new("Thing", "team", name);
    let keys: Vec<_> = ('a'..='g').map(key).collect();
    let edges = ["bc", "d", "d", "", "f", "gz", "e"];
    let uses = |targets: &str| targets.chars().map(|name| Use { field: "next", target: key(name) }).collect::<Vec<_>>();
    let graph: BTreeMap<_, _> = keys.iter().zip(edges.map(uses)).collect();
    assert_eq!(references::circles(&graph), [keys[4..].iter().map(|key| (key, "next")).collect::<Vec<_>>()]);
}

#[test]
fn a_name_where_an_id_belongs_is_a_warning_and_a_version_without_its_group_an_error() {
    let tables =
        file("RouteTable/a {vpcId: main}\nRouteTable/b {vpcId: aws_vpc.a-1.id}\nRouteTable/c {vpcId: vpc-1a2b}");
    let [errors, warnings] = found(&tables, Outside::Doubted);
    assert!(errors.is_empty() && warnings.len() == 2 && warnings[1].contains("spec.vpcName"), "{warnings:?}");
    let [errors, _] = found(&file("VPC/a {}").replace("kloudformation.dev/", ""), Outside::Doubted);
    assert!(errors[0].contains("did you mean kloudformation.dev/v1alpha1"), "{errors:?}");
}

#[test]
fn the_examples_are_valid() {
    for entry in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples")).unwrap() {
        let objects = Manifests::read(&[entry.unwrap().path()]).unwrap().objects;
        assert_eq!(check(&objects, None, Outside::Doubted).errors, []);
    }
}

/// A value of the schema, with only the required fields or with all.
fn sample(schema: &Value, is_full: bool) -> Value {
    let is_wanted =
        |name: &String| is_full || schema["required"].as_array().is_some_and(|all| all.contains(&json!(name)));
    match schema["type"].as_str() {
        _ if schema["enum"].is_array() => schema["enum"][0].clone(),
        Some("object") => {
            let fields = schema["properties"].as_object().into_iter().flatten().filter(|(name, _)| is_wanted(name));
            fields.map(|(name, field)| (name, sample(field, is_full))).collect()
        }
        Some("array") => json!([sample(&schema["items"], is_full)]),
        Some("integer" | "number") => json!(1),
        Some("boolean") => json!(true),
        _ => json!("1"),
    }
}

/// A rule that cannot run would be skipped without a word.
#[test]
fn every_rule_of_every_kind_runs_offline() {
    let (mut rules, mut broken, mut ran) = (cel::Rules::default(), Vec::new(), 0);
    for shape in SHAPES.iter() {
        let mut pending = vec![manifest::spec_schema(shape.kind).unwrap()];
        while let Some(schema) = pending.pop() {
            pending.extend(schema["properties"].as_object().into_iter().flat_map(|fields| fields.values()));
            pending.extend(["items", "additionalProperties"].into_iter().filter_map(|keyword| schema.get(keyword)));
            for is_full in [false, true].into_iter().filter(|_| schema.get(KEYWORD).is_some()) {
                for (rule, verdict) in rules.evaluate(&sample(schema, is_full), schema) {
                    ran += 1;
                    broken.extend(verdict.err().map(|why| format!("{}: {}: {why}", shape.kind, rule["rule"])));
                }
            }
        }
    }
    assert!(ran > 100 && broken.is_empty(), "{}", broken.join("\n"));
}
