use std::{collections::BTreeSet, fs, path::Path};

use serde_json::{Value, json};

use super::*;
use crate::terminal;

const VPC: &str = "\
apiVersion: kloudformation.dev/v1alpha1
kind: VPC
metadata:
  name: main
spec:
  cidrBlock: 10.0.0.0/16
  tags:
    - key: Name
      value: Zürich
";

fn values(text: impl AsRef<[u8]>) -> Vec<Value> {
    Manifests::parse("f.yaml", text.as_ref()).unwrap().objects.into_iter().map(|object| object.value).collect()
}

fn errors(text: impl AsRef<[u8]>) -> Vec<String> {
    Manifests::parse("f.yaml", text.as_ref()).unwrap_err().0.iter().map(ToString::to_string).collect()
}

fn ours(kind: &str, spec: &str) -> String {
    format!("apiVersion: kloudformation.dev/v1alpha1\nkind: {kind}\nmetadata: {{name: a}}\nspec: {spec}\n")
}

fn original(kind: &str, metadata: &str, spec: &str) -> String {
    format!(
        "apiVersion: ecc.aws.gotopple.com/v1alpha1\nkind: {kind}\nmetadata: {{name: a, {metadata}}}\nspec: {spec}\n"
    )
}

fn spec(text: &str) -> Value {
    values(text)[0]["spec"].clone()
}

#[test]
fn each_way_of_saving_a_file_reads_the_same() {
    let expected = values(VPC);
    assert_eq!(expected[0]["spec"]["tags"][0]["value"], "Zürich");
    let marked = format!("\u{feff}{}", VPC.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for bytes in [
        marked.clone().into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        format!("---\n# nothing\n---\n{VPC}...\n---\n").into_bytes(),
        expected[0].to_string().into_bytes(),
        json!(expected).to_string().into_bytes(),
        json!({"apiVersion": "v1", "kind": "List", "items": expected}).to_string().into_bytes(),
    ] {
        assert_eq!(values(bytes), expected);
    }
    assert_eq!(errors(b"a: b\nc: Z\xfcrich\n"), ["f.yaml:2: not valid UTF-8: save the file as UTF-8"]);
}

#[test]
fn json_objects_may_follow_each_other_as_jq_prints_them() {
    let object = |name: &str| json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}});
    assert_eq!(values(format!("{:#}\n{}\n", object("a"), object("b"))), [object("a"), object("b")]);
    assert!(errors(format!("{0}\n\n{0}", object("a")))[0].starts_with("f.yaml:3: ConfigMap/a: duplicate"));
    let escaped = object("a").to_string().replacen('{', "{\n\t\"x\":\t\"\\ud83d\\ude00\\/\",", 1);
    assert_eq!(values(escaped)[0]["x"], "😀/");
}

#[test]
fn the_schema_decides_what_a_scalar_is() {
    assert_eq!(
        spec(&ours(
            "VPC",
            "{enableDnsSupport: 'False', enableDnsHostnames: yes, region: ~, tags: {v: 1.10, id: 012, no: no}}"
        )),
        json!({"enableDnsSupport": false, "enableDnsHostnames": true, "tags": [
            {"key": "v", "value": "1.10"}, {"key": "id", "value": "012"}, {"key": "no", "value": "no"},
        ]})
    );
    let rule = |fields: &str| ours("AuthorizeEC2SecurityGroupIngress", fields);
    assert_eq!(spec(&rule("{fromPort: '22', ipProtocol: -1}")), json!({"fromPort": 22, "ipProtocol": -1}));
    assert!(errors(rule("{fromPort: 022}"))[0].contains("octal"));
}

#[test]
fn free_form_json_and_the_keys_of_a_map_keep_what_was_written() {
    let read = |schema: Value, text: &str| {
        let node = &parse::documents(&"f".into(), text, &mut Vec::new())[0];
        coerce::Coercion { remarks: &mut Remarks::default(), empty_is_unset: false }
            .value(node, &schema, "spec")
            .unwrap()
    };
    assert_eq!(
        read(
            json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true}),
            "{a: [1.30, 012345678901, 1.5, 7, True, no]}"
        ),
        json!({"a": ["1.30", "012345678901", 1.5, 7, true, "no"]})
    );
    assert_eq!(read(json!({"type": "object", "additionalProperties": {"type": "string"}}), "a:"), json!({"a": ""}));
    let tag = json!({"type": "object", "properties": {"name": {}, "value": {}}});
    assert_eq!(read(json!({"type": "array", "items": tag}), "a: 1"), json!([{"name": "a", "value": "1"}]));
}

#[test]
fn a_policy_may_be_written_as_a_map() {
    let role = spec(&ours(
        "Role",
        "{assumeRolePolicyDocument: {Version: 2012-10-17}, inlinePolicies: {p: {AWS: 012345678901}}}",
    ));
    assert_eq!(role["assumeRolePolicyDocument"], r#"{"Version":"2012-10-17"}"#);
    assert_eq!(role["inlinePolicies"]["p"], r#"{"AWS":"012345678901"}"#);
}

#[test]
fn anchors_and_merge_keys_are_expanded() {
    let head = "apiVersion: kloudformation.dev/v1alpha1, kind: Volume";
    let list = format!(
        "- {{{head}, metadata: {{name: a}}, spec: &disk {{size: 8, volumeType: gp3}}}}\n\
         - {{{head}, metadata: {{name: b}}, spec: {{size: 9, <<: *disk}}}}"
    );
    assert_eq!(values(list)[1]["spec"], json!({"size": 9, "volumeType": "gp3"}));
}

#[test]
fn every_error_names_its_file_line_object_and_field() {
    let first = VPC.replace("cidrBlock", "cidrblok").replace("  tags:", "  enableDnsSupport: maybe\n  tags:");
    let text = format!("{first}---\n{}---\na: b: c\n---\n{VPC}region: x\n", ours("Subnett", "{}"));
    let found = errors(text);
    assert_eq!(found[0], "f.yaml:6: VPC/main: spec.cidrblok: unknown field: did you mean cidrBlock?");
    assert_eq!(found[1], "f.yaml:7: VPC/main: spec.enableDnsSupport: expected true or false, found \"maybe\"");
    assert_eq!(found[2], "f.yaml:13: Subnett/a: kind: unknown kind: did you mean Subnet?");
    assert!(found[3].starts_with("f.yaml:17: not valid YAML"), "{found:?}");
    assert_eq!(found[4], "f.yaml:28: VPC/main: region: unknown field: indent it under spec");
    assert_eq!(found[5..], ["f.yaml:19: VPC/main: duplicate object, also at f.yaml:1"]);
}

#[test]
fn a_bare_reference_is_offered_both_of_its_fields() {
    assert!(errors(ours("Subnet", "{vpc: main}"))[0].ends_with("vpcName (an object's name) or vpcId (an AWS ID)?"));
    assert!(errors(ours("Subnet", "{vpcname: main}"))[0].ends_with("did you mean vpcName?"));
}

#[test]
fn a_name_like_no_other_is_offered_one_that_holds_it_or_the_few_that_there_are() {
    let known = ["clusterAdmins", "regions"];
    assert_eq!(super::unknown("field", "admin", known), "unknown field: did you mean clusterAdmins?");
    assert_eq!(super::unknown("field", "xyz", known), "unknown field: use one of clusterAdmins, regions");
}

#[test]
fn an_empty_map_is_left_out_unless_being_there_may_say_something() {
    assert_eq!(values(ours("Role", "{inlinePolicies: {}}"))[0]["spec"], json!({}));
    assert_eq!(values(ours("EC2Instance", "{rootVolume: {}}"))[0]["spec"], json!({"rootVolume": {}}));
}

#[test]
fn one_message_is_not_repeated_without_end() {
    let text = Manifests::parse("f", "x\n---\n".repeat(8).as_bytes()).unwrap_err().to_string();
    assert_eq!(text.lines().count(), 7);
    assert!(text.starts_with("8 problems:") && text.contains("and 3 more: expected a Kubernetes object"), "{text}");
}

#[test]
fn what_would_be_misread_is_refused() {
    for (text, part) in [
        (String::new(), "holds no objects"),
        ("just text".into(), "expected a Kubernetes object"),
        ("kind: VPC".into(), "apiVersion: is required"),
        (ours("VPC", "{cidrBlock: a, cidrBlock: b}"), "spec.cidrBlock: duplicate key"),
        (ours("VPC", "{cidrBlock: !Ref Range}"), "!Ref has no meaning"),
        (VPC.replace("kloudformation.dev", "cloudformation.dev"), "did you mean kloudformation.dev/v1alpha1?"),
        (VPC.replace("v1alpha1", "v1"), "did you mean kloudformation.dev/v1alpha1?"),
        (VPC.replace("name: main", "name: ../main"), "is not a Kubernetes name"),
        (VPC.replace("  name:", "\tname:"), "a tab cannot indent"),
        (VPC.replace("kind: ", "kind:\u{a0}"), "line 2 has a no-break space"),
    ] {
        let found = errors(&text);
        assert!(found[0].contains(part), "{text}: {found:?}");
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let doubling = (1..40).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}]", level - 1));
    let bomb = format!("a0: &a0 x\n{}", doubling.collect::<Vec<_>>().join("\n"));
    assert!(errors(bomb)[0].contains("limit of 32 MiB"));
    assert!(errors("[".repeat(100_000))[0].contains("limit of 64 levels"));
    assert!(errors("x\n---\n".repeat(5000)).last().unwrap().contains("limit of 1000 problems"));

    let large = tempfile::NamedTempFile::new().unwrap();
    large.as_file().set_len(limits::FILE_BYTES as u64 + 1).unwrap();
    assert!(Manifests::read(&[large.path().into()]).unwrap_err().to_string().contains("limit of 64 MiB"));
}

#[test]
fn an_export_loses_what_the_cluster_added() {
    let added = "  uid: u\n  resourceVersion: '7'\n  creationTimestamp: 2026-01-01T00:00:00Z\n  managedFields: [{manager: m}]\n  \
                 finalizers: [kloudformation.dev/resource]\n  \
                 annotations: {kubectl.kubernetes.io/last-applied-configuration: x}\nstatus: {id: vpc-1}\nspec:";
    assert_eq!(values(VPC.replace("spec:", added)), values(VPC));
}

#[test]
fn plain_objects_pass_through_as_kubectl_reads_them() {
    let text = "apiVersion: rbac.authorization.k8s.io/v1\nkind: Role\nmetadata: {name: a}\nx: [0644, yes, '1', 1.5, ~]";
    assert_eq!(values(text)[0]["x"], json!([0o644, true, "1", 1.5, null]));
    assert_eq!(values(text)[0]["apiVersion"], "rbac.authorization.k8s.io/v1");
}

#[test]
fn the_originals_spellings_become_ours() {
    let profile = original("IAMInstanceProfile", "", "{instanceProfileName: web, path: ''}").replace("ecc.", "iam.");
    assert_eq!(values(profile), values(ours("IAMInstanceProfile", "{iamInstanceProfileName: web}")));
    let both = original("IAMInstanceProfile", "", "{instanceProfileName: a, iamInstanceProfileName: b}");
    assert!(errors(both)[0].contains("keep one"));
}

#[test]
fn an_export_of_the_original_adopts_its_resource_and_never_makes_a_twin() {
    let finalizer = "finalizers: [vpcs.ecc.aws.gotopple.com]";
    let export = original("VPC", &format!("{finalizer}, annotations: {{vpcid: vpc-1}}"), "{}");
    assert_eq!(values(&export), values(ours("VPC", "{adopt: vpc-1}")));
    assert!(Manifests::parse("f", export.as_bytes()).unwrap().warnings[0].message.contains("adopts vpc-1"));
    assert!(errors(original("VPC", finalizer, "{}"))[0].contains("metadata.annotations.vpcid: is missing"));
}

#[test]
fn printed_yaml_reads_back_the_same() {
    let texts = [
        "yes",
        "n",
        "Off",
        "~",
        "null",
        "",
        " a ",
        "1.10",
        "0644",
        "1_000",
        "1e3",
        "0x1f",
        "0b1",
        ".5",
        "+1",
        "a: b",
        "# c",
        "<<",
        "- x",
        "*x",
        "a\nb",
        " a\n\n",
        "a\n\n\n",
        "\n",
        "a \n\tb\n",
        "a\r\nb",
        "\u{1b}[2J",
        "\u{85}",
        "---\n",
        "'\"",
    ];
    for text in texts {
        let object = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}, "data": {text: text}});
        let printed = terminal::yaml([&object]).unwrap();
        assert_eq!(values(&printed), [object], "{printed}");
    }
}

#[test]
fn a_folder_gives_its_manifests_in_the_order_of_their_names() {
    let folder = tempfile::tempdir().unwrap();
    for (path, name) in [("b.YML", "b"), ("a/z.yaml", "a"), (".github/ci.yaml", "hidden"), ("notes.txt", "text")] {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, VPC.replace("main", name)).unwrap();
    }
    let objects = Manifests::read(&[folder.path().into()]).unwrap().objects;
    assert!(objects.iter().map(Object::name).eq(["a", "b"]));
}

#[test]
fn the_examples_use_every_kind_of_the_original() {
    let objects = Manifests::read(&[Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples")]).unwrap().objects;
    let used: BTreeSet<_> = objects.iter().map(Object::kind).collect();
    let originals = original::IDS.iter().map(|(kind, _)| *kind);
    assert_eq!(originals.filter(|kind| !used.contains(kind)).collect::<Vec<_>>(), [""; 0]);
}
