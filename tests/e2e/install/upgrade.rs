//! Upgrades, and handing the chart to Helm.

use std::fs;

use serde_json::Value;

use super::{VPC, chart::written_chart};
use crate::harness::{Blocking, Ran, Test, eventually, yaml};

const ROLE: &str = r#"Role/app: {assumeRolePolicyDocument: '{"Version": "2012-10-17", "Statement":
  [{"Effect": "Allow", "Principal": {"Service": "ec2.amazonaws.com"}, "Action": "sts:AssumeRole"}]}'}"#;

/// What matters here of the first release's stack: its table, and no version.
const FIRST_RELEASE: &str = "
Parameters: {ClusterId: {Type: String, Default: CLUSTER}, DriftSchedule: {Type: String, Default: rate(1 day)}}
Resources:
  Table:
    Type: AWS::DynamoDB::Table
    Properties:
      TableName: {Ref: AWS::StackName}
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions: [{AttributeName: pk, AttributeType: S}, {AttributeName: sk, AttributeType: S}]
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]";

#[test]
#[ignore = "deploys a stack of its own"]
fn namespaces_with_objects_keep_their_rights_in_an_upgrade_from_before_grants() {
    let t = Test::empty();
    let idle = t.neighbour();
    assert_eq!(t.deploy_by_hand(FIRST_RELEASE), "CREATE_COMPLETE");
    let apply = ["apply", "--server-side", "--filename", "-"];
    Ran::of(t.command("kubectl").args(apply), &kloud::generate::manifests()).exits(0);
    let foreign = t.ec2().create_vpc().cidr_block("10.9.0.0/16").send().done().vpc.unwrap().vpc_id.unwrap();
    let objects = format!("Subnet/by-id: {{vpcId: {foreign}, cidrBlock: 10.9.1.0/24}}\n{ROLE}");
    eventually("the CRDs to be served", || t.try_apply(&objects).ok());

    t.operate("doctor", "").exits(1).says(&["the stack is of the first release"]);
    let plan = ["from the first release", "UnboundedRoles: true", "+ boundary: none", "keep every right"];
    t.operate("install --yes --families ec2,iam --image i --identity none", "").exits(0).says(&plan);
    t.ready("Subnet/by-id");
    let role = t.iam().get_role().role_name(t.ready("Role/app").id()).send().done().role.unwrap();
    assert_eq!(role.permissions_boundary, None);
    let grants = yaml(&t.operate("grants", "").exits(0).stdout);
    assert_eq!(grants["namespaces"].as_object().unwrap().keys().collect::<Vec<_>>(), [&t.namespace]);
    idle.apply(VPC);
    idle.condition("VPC/main", "Stalled");
    // Only that one upgrade grants anything unasked.
    t.operate("install --dry-run", "").exits(0).says(&["keep the grants", "Warning: objects stall", &idle.namespace]);
}

#[test]
#[ignore = "updates a stack of its own five times"]
fn an_upgrade_keeps_its_settings_and_helm_can_take_over() {
    let (t, folder) = (Test::empty(), written_chart());
    let values = folder.path().join("given.yaml");
    t.define("values", values.to_str().unwrap());
    t.define("chart", folder.path().to_str().unwrap());
    fs::write(&values, "replicas: 3\nreplica: 1").unwrap();
    let install = "install --yes --image i --identity none --families ec2 --grant ${ns} --values ${values} --parameter Concurrency=3";
    t.operate(install, "").exits(1).says(&["given.yaml:2", "`replica`"]);
    fs::write(&values, "replicas: 3").unwrap();
    t.operate(install, "").exits(0);
    t.create(VPC);

    let bad = t.operate("install --yes --parameter 'DriftSchedule=rate(1 fortnight)'", "");
    bad.exits(1).says(&["UPDATE_ROLLBACK_COMPLETE", "run this command again"]);
    t.operate("doctor", "").exits(0).says(&["the last upgrade failed"]);
    t.operate("install --dry-run", "").exits(3).says(&["update the stack"]);
    t.operate("install --yes --families iam", "").exits(1).says(&["no function would serve", "/main"]);
    t.operate("install --yes --identity irsa", "").exits(1).says(&["create-open-id-connect-provider"]);
    let iam = aws_sdk_iam::Client::new(&t.stack_emulator());
    iam.create_open_id_connect_provider().url("https://127.0.0.1").client_id_list("sts.amazonaws.com").send().done();

    t.at_home("kubectl", "annotate --overwrite crd vpcs.kloudformation.dev kloudformation.dev/digest=older");
    let upgrade = t.operate("install --yes --families ec2,iam --identity irsa --image newer", "");
    let plan = upgrade.exits(0).says(&["WithIam: false -> true", "upgrade 1 CRD: VPC", "3 replicas of newer"]).stderr;
    assert!(!plan.contains("Concurrency"), "{plan}");
    assert!(t.at_home("kubectl", "get serviceaccount kloudformation -o yaml").contains("role-arn: arn:aws:iam:"));
    t.create(ROLE);
    t.remove(&["Role/app"]);
    t.operate("install --yes --families ec2", "").exits(0).says(&["delete ", "Role"]);
    eventually("the CRDs to go", || (!t.at_home("kubectl", "get crd -o name").contains("roles.")).then_some(()));

    let printed = t.operate("install --yes --stack-only --image by-helm", "").exits(0).stdout;
    assert_eq!(yaml(&printed)["replicas"], Value::from(3));
    fs::write(&values, printed).unwrap();
    t.at_home("helm", "upgrade --install kloudformation ${chart} --values ${values}");
    assert!(t.at_home("kubectl", "get deployment kloudformation -o wide").contains("by-helm"));
    assert!(t.reconcile("VPC/main").is("Ready"));
    t.operate("install --yes", "").exits(1).says(&["Helm manages", "--stack-only"]);

    t.assert_no_writes(|| t.at_home("helm", "uninstall kloudformation"));
    assert!(t.has_vpc(&t.get("VPC/main").id()), "the CRDs and their objects stay");
    t.operate("install --yes", "").exits(0);
    t.remove(&["VPC/main"]);
    t.operate("uninstall --yes", "").exits(0);
    t.operate("uninstall --yes", "").exits(1).says(&["has no stack named"]);
    assert_eq!((t.stack_status(), t.inventory().values().sum::<u32>()), (None, 0));
}
