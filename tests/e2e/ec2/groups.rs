use serde_json::json;

use super::account::{self, rules_of};
use crate::harness::{Blocking, Test};

const GROUP: &str = "{VPC/main: {cidrBlock: 10.0.0.0/16}, EC2SecurityGroup/main: {vpcName: main}}";
const OPEN: &str = "out -1 -1 0.0.0.0/0";
const HTTPS_OUT: &str = "AuthorizeEC2SecurityGroupEgress/https:
    {ec2SecurityGroupName: main, ipProtocol: tcp, fromPort: 443, destinationCidrIp: 10.0.0.0/8}";
const SSH_IN: &str = "AuthorizeEC2SecurityGroupIngress/ssh:
    {ec2SecurityGroupName: main, ipProtocol: tcp, fromPort: 22, sourceCidrIp: 10.0.0.0/8}";

fn with_group() -> (Test, String) {
    let t = Test::new();
    t.create(GROUP);
    let group = t.get("EC2SecurityGroup/main").id();
    (t, group)
}

fn admit_by_hand(t: &Test, group: &str, port: i32) {
    let request = t.ec2().authorize_security_group_ingress().group_id(group).ip_protocol("tcp");
    request.from_port(port).to_port(port).cidr_ip("10.0.0.0/8").send().done();
}

#[test]
fn our_group_loses_the_default_egress_rule_once_egress_is_declared() {
    let (t, group) = with_group();
    t.create(SSH_IN);
    assert_eq!(rules_of(&t, &group), ["in tcp 22 10.0.0.0/8", OPEN]);
    assert!(t.reconcile("EC2SecurityGroup/main").status.unmanaged.is_empty());

    let egress = t.create(HTTPS_OUT);
    assert_eq!(rules_of(&t, &group), ["in tcp 22 10.0.0.0/8", "out tcp 443 10.0.0.0/8"]);
    t.remove(&egress);
    assert_eq!(rules_of(&t, &group), ["in tcp 22 10.0.0.0/8"]);
}

#[test]
fn a_declared_allow_all_rule_takes_over_the_default_one_with_no_gap() {
    let (t, group) = with_group();
    let writes = t.writes_during(|| {
        t.create("AuthorizeEC2SecurityGroupEgress/all: {ec2SecurityGroupName: main, ipProtocol: -1, destinationCidrIp: 0.0.0.0/0}");
        t.create(HTTPS_OUT);
    });
    assert_eq!(rules_of(&t, &group), [OPEN, "out tcp 443 10.0.0.0/8"]);
    assert!(!writes.iter().any(|action| action.starts_with("Revoke")), "{writes:?}");
}

#[test]
fn a_group_that_we_did_not_create_keeps_its_default_egress_rule() {
    let t = Test::new();
    t.create("VPC/main: {cidrBlock: 10.0.0.0/16}");
    let request = t.ec2().create_security_group().vpc_id(t.get("VPC/main").id()).group_name(t.name("theirs"));
    let group = request.description("theirs").send().done().group_id.unwrap();
    t.create("EC2SecurityGroup/main: {adopt: ${ns}-theirs}");
    t.create(HTTPS_OUT);
    assert_eq!(rules_of(&t, &group), [OPEN, "out tcp 443 10.0.0.0/8"]);
}

#[test]
fn a_refused_rule_leaves_its_group_and_can_be_corrected() {
    let (t, group) = with_group();
    let rule = &t.apply(
        "AuthorizeEC2SecurityGroupIngress/db:
            {ec2SecurityGroupName: main, ipProtocol: tcp, fromPort: 5432, sourceSecurityGroupId: sg-0123456789abcdef0}",
    )[0];
    t.condition(rule, "Stalled").assert_says(&["spec.sourceSecurityGroupId", "sg-0123456789abcdef0", "does not exist"]);

    t.patch(rule, "{sourceSecurityGroupId: null, sourceCidrIp: 10.0.0.0/8}");
    t.ready(rule);
    assert_eq!(t.ready("EC2SecurityGroup/main").id(), group);
    assert_eq!(rules_of(&t, &group), ["in tcp 5432 10.0.0.0/8", OPEN]);
    assert_eq!(t.writes().iter().filter(|call| call.action == "CreateSecurityGroup").count(), 1);
}

#[test]
fn rules_that_aws_merges_stay_as_they_are_through_ten_sweeps() {
    let (t, group) = with_group();
    let rules = t.create(
        "
        AuthorizeEC2SecurityGroupIngress/a: {ec2SecurityGroupName: main, ipProtocol: 6, fromPort: 80, sourceCidrIp: 10.0.0.0/8}
        AuthorizeEC2SecurityGroupIngress/b: {ec2SecurityGroupName: main, ipProtocol: tcp, fromPort: 80, sourceCidrIp: 172.16.0.1/12}
        AuthorizeEC2SecurityGroupIngress/self: {ec2SecurityGroupName: main, ipProtocol: tcp, fromPort: 80, sourceSecurityGroupName: main}",
    );
    t.patch("EC2SecurityGroup/main", "removeUnmanaged: true");
    let merged = t.ec2().describe_security_groups().group_ids(&group).send().done();
    assert_eq!(merged.security_groups()[0].ip_permissions().len(), 1);

    t.assert_no_writes(|| {
        for _ in 0..10 {
            t.sweep_kind("EC2SecurityGroup");
            t.sweep_kind("AuthorizeEC2SecurityGroupIngress");
        }
        for rule in &rules {
            let id = t.get(rule).id();
            assert_eq!(t.reconcile(rule).id(), id);
            assert_eq!(account::rule(&t, &id).unwrap()["fromPort"], json!(80));
        }
    });
    assert!(t.writes().iter().all(|call| !call.action.starts_with("Revoke")));
}

#[test]
fn groups_that_admit_each_other_come_and_go_together() {
    let t = Test::new();
    let objects = t.create(
        "
        VPC/main: {cidrBlock: 10.0.0.0/16}
        EC2SecurityGroup/a: {vpcName: main}
        EC2SecurityGroup/b: {vpcName: main}
        AuthorizeEC2SecurityGroupIngress/a: {ec2SecurityGroupName: a, ipProtocol: all, sourceSecurityGroupName: b}
        AuthorizeEC2SecurityGroupIngress/b: {ec2SecurityGroupName: b, ipProtocol: all, sourceSecurityGroupName: a}",
    );
    let [a, b, vpc] = ["EC2SecurityGroup/a", "EC2SecurityGroup/b", "VPC/main"].map(|object| t.get(object).id());
    assert_eq!(rules_of(&t, &a), [&format!("in -1 -1 {b}"), OPEN]);
    assert_eq!(rules_of(&t, &b), [&format!("in -1 -1 {a}"), OPEN]);

    t.remove(&objects.iter().rev().collect::<Vec<_>>());
    assert_eq!(
        [account::security_group(&t, &a), account::security_group(&t, &b), account::vpc(&t, &vpc)],
        [None, None, None]
    );
    assert!(t.writes().iter().all(|call| call.error.is_none()), "{:?}", t.writes());
}

#[test]
fn a_foreign_rule_is_listed_and_stays_until_the_group_opts_in() {
    let (t, group) = with_group();
    t.create(SSH_IN);
    admit_by_hand(&t, &group, 3389);
    t.assert_no_writes(|| {
        t.sweep_kind("EC2SecurityGroup");
        let listed = t.until("EC2SecurityGroup/main", "listing the rule", |it| !it.status.unmanaged.is_empty());
        assert!(matches!(&listed.status.unmanaged[..], [rule] if rule.contains("tcp 3389")), "{:?}", listed.status);
        assert!(listed.is("Ready") && !listed.is("Drifted"));
    });

    t.patch("EC2SecurityGroup/main", "removeUnmanaged: true");
    assert!(t.ready("EC2SecurityGroup/main").status.unmanaged.is_empty());
    assert_eq!(rules_of(&t, &group), ["in tcp 22 10.0.0.0/8", OPEN]);
}

#[test]
fn a_rule_that_someone_else_made_is_a_conflict_and_is_never_revoked() {
    let (t, group) = with_group();
    admit_by_hand(&t, &group, 22);
    t.assert_no_writes(|| {
        let rule = t.apply(SSH_IN);
        t.reason(&rule[0], "Conflict").assert_says(&["spec.adopt", "sgr-"]);
        t.remove(&rule);
    });
    assert_eq!(rules_of(&t, &group), ["in tcp 22 10.0.0.0/8", OPEN]);
}

#[test]
fn ports_that_aws_would_ignore_get_a_warning() {
    let (t, group) = with_group();
    let rule = t.create(
        "AuthorizeEC2SecurityGroupIngress/all:
            {ec2SecurityGroupName: main, ipProtocol: '-1', fromPort: 22, toPort: 22, sourceCidrIp: 10.0.0.0/8}",
    );
    assert!(t.get(&rule[0]).status.warnings[0].contains("spec.fromPort has no effect"));
    assert_eq!(rules_of(&t, &group), ["in -1 -1 10.0.0.0/8", OPEN]);
}
