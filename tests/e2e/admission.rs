//! What the API server refuses and shows, given only the generated CRDs and policy.

use kloudformation_lambda::registry::KINDS;
use kloudformation_protocol::names;
use serde_json::{Value, json};

use crate::harness::{Test, eventually};

const VPC: &str = "VPC/net: {cidrBlock: 10.0.0.0/16}";

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(outcome: Result<T, String>, field: &str, why: &str) {
    let refusal = outcome.expect_err(field);
    assert!(refusal.contains(&format!("{field}:")) && refusal.contains(why), "expected {field} and {why:?}: {refusal}");
}

#[test]
fn a_bad_spec_is_refused_by_field() {
    let t = Test::new();
    let route = |more| format!("Route/x: {{routeTableName: a, destinationCidrBlock: 0.0.0.0/0, {more}}}");
    let rule = |more| {
        format!("AuthorizeEC2SecurityGroupIngress/x: {{ec2SecurityGroupName: a, sourceCidrIp: 10.0.0.0/8, {more}}}")
    };
    let vpc = |more| format!("VPC/x: {{cidrBlock: 10.0.0.0/16, {more}}}");
    let cases = [
        ("VPC/x: {cidrBlock: 10.0.0.0/33}".into(), "spec.cidrBlock", "IPv4 range"),
        ("VPC/x: {cidrBlock: '2001:db8::/56'}".into(), "spec.cidrBlock", "IPv4 range"),
        ("VPC/x: {cidrBlock: 10.0.0.0/8}".into(), "spec.cidrBlock", "/16 to /28"),
        ("VPC/x: {cidrBlock: 10.0.0.0/15}".into(), "spec.cidrBlock", "/16 to /28"),
        ("Subnet/x: {vpcName: a, cidrBlock: 10.0.0.0/29}".into(), "spec.cidrBlock", "/16 to /28"),
        ("VPC/x: {}".into(), "spec.cidrBlock", "or adopt"),
        ("Subnet/x: {vpcName: '', cidrBlock: 10.0.0.0/24}".into(), "spec.vpcName", "at least 1"),
        (route("natGatewayName: a, transitGatewayId: tgw-1"), "spec.transitGatewayId", "set only one of"),
        (route(""), "spec.gatewayName", "set one of"),
        (rule("ipProtocol: tcp, fromPort: 22, toPort: 65536"), "spec.toPort", "65535"),
        (rule("ipProtocol: tcp, fromPort: -1"), "spec.fromPort", "0 to 65535"),
        (rule("ipProtocol: 6, fromPort: 80, toPort: 79"), "spec.toPort", "below fromPort"),
        (rule("ipProtocol: 256"), "spec.ipProtocol", "must be tcp"),
        (vpc("observeOnly: true"), "spec.observeOnly", "needs adopt"),
        (vpc("deletionPolicy: Snapshot"), "spec.deletionPolicy", "Unsupported value"),
        (vpc("region: us-west-2a"), "spec.region", "should match"),
        (vpc("tags: [{key: 'AWS:x'}]"), "spec.tags[0].key", "reserved"),
        (vpc("tags: [{key: a}, {key: kloudformation.dev/stack}]"), "spec.tags[1].key", "reserved"),
        (vpc("tags: [{key: a, value: b}, {key: a, value: c}]"), "spec.tags", "duplicate"),
        (vpc("removeUnmanaged: true"), "spec.removeUnmanaged", "not declared"),
        (route("gatewayName: a, tags: [{key: a}]"), "spec.tags", "not declared"),
    ];
    for (document, field, why) in cases {
        assert_refused(t.try_apply(&document), field, why);
    }
    assert!(t.objects().is_empty());
}

#[test]
fn a_fixed_field_can_change_only_until_the_resource_exists() {
    let t = Test::new();
    t.apply("Subnet/a: {vpcName: mistyped, cidrBlock: 10.9.0.0/28}");
    t.until("Subnet/a", "waiting for its VPC", |subnet| !subnet.status.waiting_for.is_empty());
    t.patch("Subnet/a", "{vpcName: net, cidrBlock: 10.0.1.0/24}");
    t.create(VPC);
    let subnet = t.ready("Subnet/a");

    let edits = [
        ("{cidrBlock: 10.0.2.0/24}", "spec.cidrBlock"),
        ("{vpcName: other}", "spec.vpcName"),
        ("{vpcName: null, vpcId: vpc-0123}", "spec.vpcId"),
        ("{ipv6CidrBlock: '2001:db8::/64'}", "spec.ipv6CidrBlock"),
        ("{region: eu-west-1}", "spec.region"),
    ];
    for (edit, field) in edits {
        assert_refused(t.try_patch("Subnet/a", edit), field, "create another Subnet");
    }
    let rename = "To follow a renamed VPC, wait until this object says ReferenceNotFound";
    assert_refused(t.try_patch("Subnet/a", "{vpcName: other}"), "spec.vpcName", rename);
    assert_refused(t.try_patch("Subnet/a", "{adopt: subnet-0123}"), "spec.adopt", "can only be removed");

    // Writing down what already holds is no change.
    let [zone, region] = ["availabilityZone", "region"].map(|output| &subnet.status.outputs[output]);
    t.patch("Subnet/a", &format!("{{availabilityZone: {zone}, region: {region}, mapPublicIpOnLaunch: true}}"));
    assert_eq!(t.ready("Subnet/a").id(), subnet.id());
}

#[test]
fn a_fixed_field_is_compared_through_its_default() {
    let t = Test::new();
    t.create(
        "Volume/data: {availabilityZone: '${zone}', size: 10}\n\
         EC2Instance/box: {imageId: '${image}', instanceType: t3.micro}",
    );
    for (object, field, edit) in [
        ("Volume/data", "spec.encrypted", "{encrypted: VALUE}"),
        ("EC2Instance/box", "spec.rootVolume.encrypted", "{rootVolume: {encrypted: VALUE}}"),
    ] {
        assert_refused(t.try_patch(object, &edit.replace("VALUE", "false")), field, "cannot change");
        t.patch(object, &edit.replace("VALUE", "true"));
        t.patch(object, &edit.replace("VALUE", "null"));
    }
    assert_refused(t.try_patch("Volume/data", "{size: 9}"), "spec.size", "cannot shrink");
}

#[test]
fn an_adopted_object_may_gain_a_fixed_field_and_lose_adopt() {
    let t = Test::new();
    t.create("VPC/old: {cidrBlock: 10.3.0.0/16, deletionPolicy: Retain}");
    let id = t.get("VPC/old").id();
    t.remove(&["VPC/old"]);
    t.create(&format!("VPC/new: {{adopt: {id}, deletionPolicy: Delete}}"));

    assert_refused(t.try_patch("VPC/new", "{adopt: vpc-0123}"), "spec.adopt", "can only be removed");
    t.patch("VPC/new", "{cidrBlock: 10.3.0.0/16, adopt: null}");
    assert_eq!(t.ready("VPC/new").id(), id);
    assert_refused(t.try_patch("VPC/new", "{cidrBlock: 10.4.0.0/16}"), "spec.cidrBlock", "cannot change");
}

#[test]
fn a_protected_object_is_not_deleted() {
    let t = Test::new();
    t.create(VPC);
    t.annotate("VPC/net", names::PROTECTED, Some("yes"));
    // A new API server loads its policies in the background.
    eventually("the policy to apply", || {
        (t.kubectl(&["delete", "kvpc", "net", "--dry-run=server"], "").code == Some(1)).then_some(())
    });
    let refusal = t.try_delete("VPC/net").unwrap_err();
    assert!(refusal.contains(&format!("remove the annotation {}", names::PROTECTED)), "{refusal}");
    let everything = format!("/apis/{}/namespaces/{}/vpcs", names::API_VERSION, t.expand("${ns}"));
    t.kubectl(&["delete", "--raw", &everything], "").exits(1).says(&["protected"]);
    assert!(t.get("VPC/net").raw.metadata.deletion_timestamp.is_none());

    t.annotate("VPC/net", names::PROTECTED, Some("False"));
    t.remove(&["VPC/net"]);
}

#[test]
fn a_misspelt_annotation_is_refused_by_name() {
    let t = Test::new();
    let create = |annotation: &str| {
        let metadata = json!({"name": "new", "annotations": {annotation: "true"}});
        let gateway = json!({"apiVersion": names::API_VERSION, "kind": "InternetGateway", "metadata": metadata});
        t.kubectl(&["create", "-f-", "--dry-run=server"], &gateway.to_string())
    };
    let update = |annotation: &str| t.kubectl(&["annotate", "kvpc/net", &format!("{annotation}=false")], "");
    let known = [names::PAUSED, names::PROTECTED, names::RECONCILE, names::RECREATE];
    t.create(VPC);
    eventually("the policy to apply", || (create("kloudformation.dev/x").code == Some(1)).then_some(()));

    for misspelt in ["kloudformation.dev/protect", "kloudformation.dev/pause", "Kloudformation.dev/protected"] {
        for refused in [create(misspelt), update(misspelt)] {
            refused.exits(1).says(&[&format!("unknown annotation {misspelt}:")]).says(&known);
        }
    }
    for annotation in known.into_iter().chain(["example.com/protect"]) {
        create(annotation).exits(0);
    }
    update(names::PROTECTED).exits(0);
}

/// None of our objects can come by such an annotation here, so a copy of the policy is put on a ConfigMap that has one.
#[test]
fn an_unknown_annotation_from_before_the_policy_holds_nothing_back() {
    let t = Test::new();
    let name = t.expand("${ns}");
    let annotate = |change: &str| t.kubectl(&["annotate", "configmap/old", change], "");
    t.kubectl(&["create", "configmap", "old"], "").exits(0);
    annotate("kloudformation.dev/protect=true").exits(0);

    let kinds = "validatingadmissionpolicy,validatingadmissionpolicybinding";
    let installed = t.kubectl(&["get", kinds, "annotations.kloudformation.dev", "-ojson"], "").exits(0);
    let mut copy: Value = serde_json::from_str(&installed.stdout).unwrap();
    let [policy, binding] = copy["items"].as_array_mut().unwrap().as_mut_slice() else { panic!("not a pair") };
    (policy["metadata"], binding["metadata"]) = (json!({"name": name}), json!({"name": name}));
    let requests = &mut policy["spec"]["matchConstraints"]["resourceRules"][0];
    (requests["apiGroups"], requests["resources"]) = (json!([""]), json!(["configmaps"]));
    binding["spec"]["policyName"] = json!(name);
    binding["spec"]["matchResources"] =
        json!({"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": name}}});
    t.kubectl(&["create", "-f-"], &copy.to_string()).exits(0);
    eventually("the copy to apply", || {
        let added = t.kubectl(&["annotate", "configmap/old", "kloudformation.dev/pause=true", "--dry-run=server"], "");
        added.stderr.contains("unknown annotation kloudformation.dev/pause:").then_some(())
    });

    annotate("example.com/note=kept").exits(0);
    annotate("kloudformation.dev/protect-").exits(0);
    t.kubectl(&["delete", kinds, &name], "").exits(0);
}

#[test]
fn a_new_object_is_not_taken_for_ready() {
    let t = Test::new();
    let gateway = format!("{{apiVersion: {}, kind: InternetGateway, metadata: {{name: a}}}}", names::API_VERSION);
    let created = t.kubectl(&["create", "-f-", "-ojson"], &format!("---\n{gateway}")).exits(0);
    assert_eq!(serde_json::from_str::<Value>(&created.stdout).unwrap()["status"]["observedGeneration"], -1);
    t.ready("InternetGateway/a");
}

fn undescribed(schema: &Value, path: &str) -> Vec<String> {
    let inner = ["items", "additionalProperties"].into_iter().filter_map(|keyword| schema.get(keyword));
    let mut missing: Vec<_> = inner.flat_map(|member| undescribed(member, path)).collect();
    for (name, field) in schema["properties"].as_object().into_iter().flatten() {
        let path = format!("{path}.{name}");
        missing.extend(undescribed(field, &path));
        if field["description"].as_str().is_none_or(|text| text.is_empty() || text.starts_with([' ', '.'])) {
            missing.push(path);
        }
    }
    missing
}

#[test]
fn every_field_has_a_description() {
    let t = Test::new();
    let listing = t.kubectl(&["get", "crds", "-ojson", "--selector", names::KIND_LABEL], "").exits(0);
    let listing: Value = serde_json::from_str(&listing.stdout).unwrap();
    let crds = listing["items"].as_array().unwrap();
    assert_eq!(crds.len(), KINDS.len());
    for crd in crds {
        let schema = &crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"];
        assert_eq!(undescribed(schema, crd["spec"]["names"]["kind"].as_str().unwrap()), [""; 0]);
    }
}

#[test]
fn kubectl_finds_the_kinds_by_category_and_short_name() {
    let t = Test::new();
    t.create(&format!("{VPC}\nRouteTable/table: {{vpcName: net}}"));
    let ids = ["VPC/net", "RouteTable/table"].map(|object| t.get(object).id());
    let expected = ["READY", "AWS ID", "REASON", "DRIFTED", "AGE", "True", &ids[0], &ids[1]];
    t.kubectl(&["get", names::CATEGORY], "").exits(0).says(&expected);

    let short_names: Vec<_> = KINDS.iter().map(|kind| (kind.shape)().short_name).collect();
    let listed = t.kubectl(&["get", &short_names.join(",")], "").exits(0).says(&expected);
    assert_eq!(listed.stderr, "", "kubectl warns of a short name that could mean two kinds");
}
