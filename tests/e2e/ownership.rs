//! Whose a resource is: conflicts, adoption, and the ways of letting go.

use kloudformation_engine::marks;
use kloudformation_protocol::{condition::DRIFTED, names};
use serde_json::json;

use crate::{
    drift::{NETWORK, records, repaired},
    harness::{Blocking, Test},
    iam_account::{self as account, with_documents},
};

const VPC_AND_SUBNET: &str = "
VPC/main: {cidrBlock: 10.0.0.0/16}
Subnet/a: {vpcName: main, cidrBlock: 10.0.1.0/24}";

/// The object that the tags of an existing EC2 resource name.
fn owner(t: &Test, id: &str) -> Option<String> {
    let tags = if id.starts_with("vpc-") {
        t.ec2().describe_vpcs().vpc_ids(id).send().done().vpcs()[0].tags().to_vec()
    } else {
        t.ec2().describe_subnets().subnet_ids(id).send().done().subnets()[0].tags().to_vec()
    };
    tags.into_iter().find(|tag| tag.key() == Some(marks::OBJECT))?.value
}

#[track_caller]
fn assert_only_retags(t: &Test, work: impl FnOnce()) {
    let writes = t.writes_during(work);
    assert!(writes.iter().all(|action| action.to_lowercase().contains("tag")), "{writes:?}");
}

fn foreign_vpc(t: &Test) -> String {
    let id = t.ec2().create_vpc().cidr_block("10.9.0.0/16").send().done().vpc.unwrap().vpc_id.unwrap();
    t.define("theirs", &id);
    id
}

#[test]
fn a_name_that_is_taken_is_a_conflict_through_apply_edit_and_delete() {
    let t = with_documents(Test::new());
    let (role, policy) = (account::foreign_role(&t, "app"), account::foreign_policy(&t, "App"));
    let before = (account::role(&t, &role), account::policy(&t, &policy));
    t.assert_no_writes(|| {
        // The policy differs in its path and in the case of its name, and is still the same one to IAM.
        let objects = t.apply(
            "
Role/app: {roleName: ${ns}-app, assumeRolePolicyDocument: ${trustsEc2}}
IAMPolicy/app: {policyName: ${ns}-app, policyDocument: ${getsObjects}}",
        );
        t.reason("IAMPolicy/app", "Conflict").assert_says(&[&policy, "spec.adopt"]);
        t.reason("Role/app", "Conflict").assert_says(&[&role, "spec.adopt"]);
        t.patch("Role/app", "{assumeRolePolicyDocument: ${trustsLambda}, deletionPolicy: Delete}");
        assert_eq!(t.reason("Role/app", "Conflict").status.id, None);
        t.remove(&objects);
    });
    assert_eq!((account::role(&t, &role), account::policy(&t, &policy)), before);
}

#[test]
fn the_second_object_to_claim_a_name_waits_for_the_first_to_go() {
    let t = with_documents(Test::new());
    let (other, name) = (with_documents(t.neighbour()), t.name("app"));
    other.define("name", &name.to_uppercase());
    t.create("Role/first: {roleName: ${ns}-app, assumeRolePolicyDocument: ${trustsEc2}}");
    other.apply("Role/second: {roleName: ${name}, assumeRolePolicyDocument: ${trustsLambda}}");
    other.reason("Role/second", "Conflict").assert_says(&["first", &t.namespace, &name]);
    assert_eq!(account::role(&t, &name).unwrap()["trusts"], "ec2.amazonaws.com");

    t.remove(&["Role/first"]);
    let role = account::role(&t, &other.ready("Role/second").id()).unwrap();
    assert_eq!((&role["roleName"], &role["trusts"]), (&json!(name.to_uppercase()), &json!("lambda.amazonaws.com")));
}

#[test]
fn deleting_the_loser_of_a_claim_spares_the_winners_resource() {
    let t = Test::new();
    t.create(NETWORK);
    t.assert_no_writes(|| {
        t.apply("Route/again: {routeTableName: public, destinationCidrBlock: 0.0.0.0/0, gatewayName: main}");
        t.reason("Route/again", "Conflict").assert_says(&["Route/out", "0.0.0.0/0"]);
        t.remove(&["Route/again"]);
        let winner = t.reconcile("Route/out");
        assert!(winner.is("Ready") && !winner.is(DRIFTED), "{winner}");
    });
}

#[test]
fn adoption_is_refused_by_field_and_so_is_a_later_edit_that_admission_cannot_judge() {
    let t = Test::new();
    let id = foreign_vpc(&t);
    t.assert_no_writes(|| {
        t.apply("VPC/main: {adopt: vpc-0123456789abcdef0}");
        t.reason("VPC/main", "AdoptionRefused").assert_says(&["spec.adopt", "vpc-0123456789abcdef0"]);
        t.apply("VPC/main: {adopt: ${theirs}, cidrBlock: 10.8.0.0/16}");
        t.reason("VPC/main", "AdoptionRefused").assert_says(&["spec.cidrBlock", "10.8.0.0/16", "10.9.0.0/16"]);
    });
    t.create("VPC/main: {adopt: ${theirs}}");
    assert!(owner(&t, &id).is_some());

    t.assert_no_writes(|| {
        t.patch("VPC/main", "cidrBlock: 10.8.0.0/16");
        t.reason("VPC/main", "FixedField").assert_says(&["spec.cidrBlock", "Restore the field", names::RECREATE]);
        t.patch("VPC/main", "cidrBlock: 10.9.0.0/16");
        assert_eq!(t.ready("VPC/main").id(), id);
    });
    let refusal = t.try_patch("VPC/main", "cidrBlock: 10.8.0.0/16").unwrap_err();
    assert!(refusal.contains("spec.cidrBlock") && refusal.contains("create another VPC"), "{refusal}");
}

#[test]
fn on_an_adopted_resource_only_fields_that_were_set_are_ours() {
    let t = with_documents(Test::new());
    let (name, cap) = (account::foreign_role(&t, "legacy"), account::foreign_policy(&t, "cap"));
    t.iam().update_role().role_name(&name).description("Theirs").max_session_duration(7200).send().done();
    t.iam().put_role_permissions_boundary().role_name(&name).permissions_boundary(&cap).send().done();
    account::put_inline(&t, &name, "audit", "logs:*");
    let untagged =
        || account::role(&t, &name).map(|mut role| role.as_object_mut().unwrap().remove("tags").map(|_| role));
    let before = untagged();

    t.create("{Role/app: {adopt: 'arn:aws:iam::${account}:role/${ns}-legacy'}, IAMPolicy/cap: {adopt: ${ns}-cap}}");
    assert_eq!((t.get("Role/app").id(), t.get("IAMPolicy/cap").id()), (name.clone(), cap.clone()));
    assert_eq!(untagged(), before);
    account::trust(&t, &name, "glue");
    t.assert_no_writes(|| assert!(!t.reconcile("Role/app").is(DRIFTED)));

    t.patch("Role/app", "{adopt: null, description: Ours, assumeRolePolicyDocument: ${trustsLambda}}");
    t.ready("Role/app");
    assert_eq!(account::role(&t, &name).unwrap()["description"], "Ours");
    t.patch("Role/app", "description: null");
    t.ready("Role/app");
    // It was adopted, so it is retained though the spec no longer says so.
    t.remove(&["Role/app"]);
    let role = account::role(&t, &name).unwrap();
    let fields =
        ["description", "maxSessionDuration", "permissionsBoundary", "trusts", "tags"].map(|field| role[field].clone());
    assert_eq!(json!(fields), json!(["", 7200, cap, "lambda.amazonaws.com", {}]));
}

#[test]
fn an_adopted_role_is_made_anew_under_the_name_that_it_had() {
    let t = with_documents(Test::new());
    let name = account::foreign_role(&t, "legacy");
    t.create("Role/app: {adopt: ${ns}-legacy, assumeRolePolicyDocument: ${trustsEc2}}");
    account::destroy_role(&t, &name);
    t.sweep_kind("Role");
    assert_eq!(repaired(&t, "Role/app", 1).id(), name);
    assert_eq!(account::role(&t, &name).unwrap()["trusts"], "ec2.amazonaws.com");
}

#[test]
fn recreate_replaces_what_is_stalled_on_a_fixed_field_unless_it_is_to_be_retained() {
    let t = Test::new();
    let old = foreign_vpc(&t);
    t.create("VPC/main: {adopt: ${theirs}}");
    t.assert_no_writes(|| {
        t.patch("VPC/main", "cidrBlock: 10.8.0.0/16");
        t.reason("VPC/main", "FixedField");
        t.annotate("VPC/main", names::RECREATE, Some("1"));
        t.reason("VPC/main", "FixedField").assert_says(&["spec.deletionPolicy"]);
    });
    t.patch("VPC/main", "deletionPolicy: Delete");
    let new = t.ec2().describe_vpcs().vpc_ids(t.ready("VPC/main").id()).send().done();
    assert_eq!(new.vpcs()[0].cidr_block(), Some("10.8.0.0/16"));
    assert!(t.ec2().describe_vpcs().vpc_ids(old).send().wait().is_err());
}

#[test]
fn an_observed_resource_serves_references_and_shows_differences_but_is_never_written() {
    let t = Test::new();
    let id = foreign_vpc(&t);
    t.assert_no_writes(|| {
        t.create("VPC/main: {adopt: ${theirs}, observeOnly: true, enableDnsHostnames: true, deletionPolicy: Delete}");
        assert_eq!(t.condition("VPC/main", DRIFTED).status.drift[0].field, "enableDnsHostnames");
    });
    t.create("Subnet/a: {vpcName: main, cidrBlock: 10.9.1.0/24}");
    let subnet = t.ec2().describe_subnets().subnet_ids(t.get("Subnet/a").id()).send().done();
    assert_eq!(subnet.subnets()[0].vpc_id(), Some(id.as_str()));
    t.assert_no_writes(|| t.remove(&["VPC/main"]));
    assert_eq!(owner(&t, &id), None);
}

#[test]
fn pausing_and_unpausing_take_effect_by_themselves_and_start_no_loop() {
    let t = with_documents(Test::new());
    t.create("Role/app: {assumeRolePolicyDocument: ${trustsEc2}}");
    let role = t.get("Role/app").id();
    t.annotate("Role/app", names::PAUSED, Some("true"));
    t.ready("Role/app").assert_says(&["paused"]);
    account::trust(&t, &role, "glue");
    t.assert_no_writes(|| {
        t.sweep_kind("Role");
        t.condition("Role/app", DRIFTED);
        t.patch("Role/app", "description: Edited");
        t.reason("Role/app", "Paused");
    });

    t.annotate("Role/app", names::PAUSED, None);
    let settled = t.until("Role/app", "in step", |it| it.is("Ready") && !it.is(DRIFTED));
    let found = account::role(&t, &role).unwrap();
    assert_eq!((&found["description"], &found["trusts"]), (&json!("Edited"), &json!("ec2.amazonaws.com")));
    t.drain("Role");
    let stored = records(&t);
    t.sweep_kind("Role");
    assert_eq!((t.get("Role/app").raw, records(&t)), (settled.raw, stored));

    t.annotate("Role/app", names::PAUSED, Some("true"));
    t.assert_no_writes(|| {
        t.delete("Role/app");
        t.reason("Role/app", "Paused")
    });
    t.annotate("Role/app", names::PAUSED, None);
    t.gone("Role/app");
    assert_eq!(account::role(&t, &role), None);
}

#[test]
fn protection_stops_a_delete_at_admission_and_one_that_is_already_waiting() {
    let t = Test::new();
    t.create(VPC_AND_SUBNET);
    let id = t.get("VPC/main").id();
    t.annotate("VPC/main", names::PROTECTED, Some("true"));
    assert!(t.try_delete("VPC/main").unwrap_err().contains(names::PROTECTED));

    t.annotate("VPC/main", names::PROTECTED, None);
    t.delete("VPC/main");
    t.reason("VPC/main", "InUse");
    t.annotate("VPC/main", names::PROTECTED, Some("true"));
    t.reason("VPC/main", "Protected");
    t.remove(&["Subnet/a"]);
    t.reconcile("VPC/main").assert_says(&[names::PROTECTED]);
    assert!(owner(&t, &id).is_some());

    t.annotate("VPC/main", names::PROTECTED, None);
    t.gone("VPC/main");
    assert!(t.ec2().describe_vpcs().vpc_ids(id).send().wait().is_err());
}

#[test]
fn a_waiting_delete_is_called_off_with_retain_and_an_adoption() {
    let t = Test::new();
    t.create(VPC_AND_SUBNET);
    let (vpc, subnet) = (t.get("VPC/main").id(), t.get("Subnet/a").id());
    assert_only_retags(&t, || {
        t.delete("VPC/main");
        t.reason("VPC/main", "InUse").assert_says(&["Subnet/a"]);
        t.patch("VPC/main", "deletionPolicy: Retain");
        t.gone("VPC/main");
        assert_eq!(owner(&t, &vpc), None);
        t.reason("Subnet/a", "ReferenceNotFound");

        t.create(&format!("VPC/main: {{cidrBlock: 10.0.0.0/16, adopt: {vpc}, deletionPolicy: Delete}}"));
        assert_eq!(t.ready("Subnet/a").id(), subnet);
    });
    // The subnet holds the new object back as it did the old one.
    t.delete("VPC/main");
    t.reason("VPC/main", "InUse");
}

#[test]
fn a_renamed_object_keeps_its_resource_and_its_dependents() {
    let t = Test::new();
    t.create(VPC_AND_SUBNET);
    let (vpc, subnet) = (t.get("VPC/main").id(), t.get("Subnet/a").id());
    assert_only_retags(&t, || {
        t.apply("VPC/renamed: {cidrBlock: 10.0.0.0/16, adopt: ${VPC/main}}");
        t.reason("VPC/renamed", "Conflict").assert_says(&["belongs to VPC/main"]);
        t.patch("VPC/main", "deletionPolicy: Retain");
        t.remove(&["VPC/main"]);
        assert_eq!(t.ready("VPC/renamed").id(), vpc);

        t.reason("Subnet/a", "ReferenceNotFound");
        t.patch("Subnet/a", "vpcName: renamed");
        assert_eq!(t.ready("Subnet/a").id(), subnet);
    });
    assert_eq!(owner(&t, &vpc), Some(t.expand("VPC/${ns}/renamed")));
}

#[test]
fn a_network_moves_to_another_namespace_with_the_same_ids() {
    let t = Test::new();
    let (other, objects) = (t.neighbour(), t.create(NETWORK));
    let ids: Vec<_> = objects.iter().map(|object| t.get(object).id()).collect();
    let mut moved = crate::harness::yaml(NETWORK);
    assert_only_retags(&t, || {
        for (object, id) in objects.iter().zip(&ids) {
            t.patch(object, "deletionPolicy: Retain");
            moved[object]["adopt"] = json!(id);
        }
        t.remove(&objects);
        other.create(&moved.to_string());
    });
    assert_eq!(objects.iter().map(|object| other.get(object).id()).collect::<Vec<_>>(), ids);
    assert_eq!(owner(&t, &other.get("Subnet/a").id()), Some(other.expand("Subnet/${ns}/a")));
}
