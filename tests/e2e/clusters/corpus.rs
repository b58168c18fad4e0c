//! Files that other people wrote. `KLOUD_E2E_CORPUS` is a folder with eksctl's examples in `eksctl/examples`, its
//! schema as `eksctl/schema.json` and EKSCluster files in `eks-composite`.
//! `KLOUD_E2E_CORPUS_ONLY` may list the starts of some files' names, with commas.

use std::{
    collections::BTreeMap,
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use aws_config::Region;
use serde_json::{Value, json};

use super::{fields::FIELDS, reading::PUBLIC_KEY, stage::Stage};
use crate::{
    harness::{ACCOUNT, Blocking, KLOUD, Ran, Test},
    iam_account::define_documents,
};

/// Clusters that share a sweep.
const AT_ONCE: usize = 3;

fn files() -> Vec<PathBuf> {
    let (folder, only) = (env::var("KLOUD_E2E_CORPUS").unwrap(), env::var("KLOUD_E2E_CORPUS_ONLY").unwrap_or_default());
    let all = ["eksctl/examples", "eks-composite"]
        .into_iter()
        .flat_map(|part| fs::read_dir(Path::new(&folder).join(part)).unwrap());
    let mut all: Vec<_> = all.map(|entry| entry.unwrap().path()).collect();
    all.retain(|file| only.split(',').any(|start| file.file_name().unwrap().to_str().unwrap().starts_with(start)));
    all.sort();
    all
}

/// Runs `kloud` on a file, with the keys that the examples name.
fn kloud(arguments: &[&str], file: &Path) -> Ran {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join(".ssh")).unwrap();
    for name in ["id_rsa", "id_rsa_tests", "ec2_id_rsa"] {
        fs::write(home.path().join(format!(".ssh/{name}.pub")), PUBLIC_KEY).unwrap();
    }
    Ran::of(Command::new(&*KLOUD).env_clear().env("HOME", home.path()).args(arguments).arg("-f").arg(file), "")
}

#[test]
#[ignore = "needs KLOUD_E2E_CORPUS"]
fn the_examples_are_valid_or_refused_by_feature() {
    let all = files();
    let refused: Vec<_> = all.iter().map(|file| kloud(&["validate"], file)).filter(|ran| ran.code != Some(0)).collect();
    for line in refused.iter().flat_map(|ran| ran.stderr.lines()).filter(|line| line.contains(".yaml")) {
        assert!(line.ends_with("are not supported"), "{line}");
    }
    println!("{} of {} files are valid", all.len() - refused.len(), all.len());
    assert!(refused.len() <= 9);
}

#[test]
#[ignore = "needs KLOUD_E2E_CORPUS"]
fn each_valid_eksctl_example_expands_to_valid_children() {
    let mut faults = Vec::new();
    for file in files() {
        let text = kloud(&["convert", "-o", "json"], &file).stdout;
        // Some examples have account numbers that no account has.
        let text = [":11111:", "::11111:", "::123:"]
            .iter()
            .fold(text, |text, short| text.replace(&format!("iam{short}"), &format!("iam::{ACCOUNT}:")));
        let mut list: Value = serde_json::from_str(&text).unwrap_or_default();
        if list["items"][0]["kind"] == "ClusterConfig" {
            let spec = &mut list["items"][0]["spec"];
            spec["metadata"]["version"] = json!("1.34");
            let ran = Stage::new(spec.clone()).validate_children();
            faults.extend((ran.code != Some(0)).then(|| format!("{}: {}", file.display(), ran.stderr)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// The paths of the fields under a node of a JSON schema, as the fixture writes them.
fn leaves(schema: &Value, node: &Value, path: &str) -> Vec<String> {
    if let Some(target) = node["$ref"].as_str() {
        return leaves(schema, schema.pointer(&target[1..]).unwrap_or(&Value::Null), path);
    }
    let members = node["properties"].as_object().into_iter().flatten().map(|(key, member)| (format!(".{key}"), member));
    let items = [("[]", "items"), (".*", "additionalProperties")].map(|(step, key)| (step.to_owned(), &node[key]));
    let below = members.chain(items).filter(|(_, member)| member.is_object());
    let mut found: Vec<_> = below.flat_map(|(step, member)| leaves(schema, member, &format!("{path}{step}"))).collect();
    // A list or a map of plain values is one field.
    found.retain(|one| !one.ends_with([']', '*']));
    if found.is_empty() { vec![path.trim_start_matches('.').into()] } else { found }
}

#[test]
#[ignore = "needs KLOUD_E2E_CORPUS"]
fn the_list_of_fields_has_all_of_eksctls_schema() {
    let file = Path::new(&env::var("KLOUD_E2E_CORPUS").unwrap()).join("eksctl/schema.json");
    let schema: Value = serde_json::from_str(&fs::read_to_string(file).unwrap()).unwrap();
    let all = leaves(&schema, &schema, "");
    assert!(all.len() > 400);
    assert_eq!(all.iter().filter(|path| FIELDS.lines().all(|line| line != *path)).collect::<Vec<_>>(), [""; 0]);
}

/// Makes what one example refers to, and puts its IDs in the spec.
struct Host<'a> {
    t: &'a Test,
    name: String,
    region: String,
    made: BTreeMap<String, String>,
}

impl Host<'_> {
    /// Gives the ID of an object that stands for `written`.
    fn make(&mut self, written: &str, kind: &str, mut spec: Value) -> String {
        if !self.made.contains_key(written) {
            if !kind.starts_with("IAM") && kind != "Role" {
                spec["region"] = json!(self.region);
            }
            let object = format!("{kind}/{}-{}", self.name, self.made.len());
            self.t.create(&format!("{object}: {spec}"));
            self.made.insert(written.into(), self.t.get(&object).id());
        }
        self.made[written].clone()
    }

    fn vpc(&mut self) -> String {
        self.make("vpc", "VPC", json!({"cidrBlock": "192.168.0.0/16"}))
    }

    fn subnet(&mut self, written: &str, zone: Option<&str>, range: Option<&str>) -> String {
        let (vpc, number) = (self.vpc(), self.made.len());
        let zone = zone.map_or_else(|| format!("{}{}", self.region, ['a', 'b', 'c'][number % 3]), str::to_owned);
        let range = range.map_or_else(|| format!("192.168.{}.0/24", 224 + number), str::to_owned);
        self.make(
            written,
            "Subnet",
            json!({"vpcId": vpc, "availabilityZone": zone, "cidrBlock": range, "mapPublicIpOnLaunch": true}),
        )
    }

    fn config(&self) -> aws_config::SdkConfig {
        self.t.account_config().to_builder().region(Region::new(self.region.clone())).build()
    }

    fn provide(&mut self, field: &str, value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| self.provide(field, item)),
            Value::Object(subnets) if ["public", "private"].contains(&field) => {
                for (key, subnet) in subnets {
                    let zone = Some(key.as_str()).filter(|key| key.starts_with(&self.region));
                    self.subnet(subnet["id"].as_str().unwrap_or(key), zone, subnet["cidr"].as_str());
                    self.provide("", subnet);
                }
            }
            Value::Object(members) => {
                if field == "launchTemplate" {
                    members["version"] = json!("1");
                }
                // The VPC first, since groups name its subnets.
                members.iter_mut().rev().for_each(|(field, member)| self.provide(field, member));
            }
            Value::String(text) => *text = self.stand_in(field, text).unwrap_or_else(|| text.clone()),
            _ => {}
        }
    }

    fn stand_in(&mut self, field: &str, text: &str) -> Option<String> {
        let is_iam = |noun: &str| text.starts_with("arn:aws:iam:") && !text.contains("::aws:") && text.contains(noun);
        Some(match (field, text.split('-').next()?) {
            ("version" | "k8s-version", _) if text.len() == 4 && text < "1.30" => "1.34".into(),
            // The sandbox's EC2 no longer lists this generation.
            ("instanceTypes", _) if text.starts_with("p3.") => text.replace("p3.", "g5."),
            ("id", "vpc") => self.vpc(),
            (_, "subnet") => self.subnet(text, None, None),
            (_, "sg") => {
                let spec = json!({"vpcId": self.vpc(), "description": "given"});
                self.make(text, "EC2SecurityGroup", spec)
            }
            (_, "lt") => self.make(text, "LaunchTemplate", json!({"instanceType": "m5.large"})),
            ("ami", _) => {
                let images = aws_sdk_ec2::Client::new(&self.config()).describe_images().owners("amazon").send().done();
                images.images()[0].image_id.clone()?
            }
            ("publicKeyName", _) => self.make(text, "EC2KeyPair", json!({"publicKey": PUBLIC_KEY})),
            ("targetGroupARNs", _) => {
                let request = aws_sdk_elasticloadbalancingv2::Client::new(&self.config()).create_target_group();
                let request = request.name(&self.name).vpc_id(self.vpc()).protocol("TCP".into()).port(80);
                request.send().done().target_groups()[0].target_group_arn.clone()?
            }
            ("classicLoadBalancerNames", _) => {
                let listener = aws_sdk_elasticloadbalancing::types::Listener::builder().protocol("TCP");
                let listener = listener.load_balancer_port(80).instance_port(80).build().unwrap();
                let request = aws_sdk_elasticloadbalancing::Client::new(&self.config()).create_load_balancer();
                request
                    .load_balancer_name(text)
                    .listeners(listener)
                    .subnets(self.subnet(text, None, None))
                    .send()
                    .done();
                return None;
            }
            _ if is_iam(":role/") => {
                let spec = json!({"assumeRolePolicyDocument": crate::harness::yaml(&self.t.expand("${trustsEc2}"))});
                format!("arn:aws:iam::{ACCOUNT}:role/{}", self.make(text, "Role", spec))
            }
            _ if is_iam(":user/") => self.t.iam().create_user().user_name(&self.name).send().done().user?.arn,
            _ if is_iam(":policy/") => {
                let policy = json!({"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "s3:*", "Resource": "*"}]});
                self.make(text, "IAMPolicy", json!({"policyDocument": policy.to_string()}))
            }
            _ => return None,
        })
    }
}

/// Gives `Kind/name` and the spec.
fn prepare(given: &Test, number: usize, file: &Path) -> (String, Value) {
    let mut list: Value = serde_json::from_str(&kloud(&["convert", "-o", "json"], file).exits(0).stdout).unwrap();
    let (object, name) =
        (&mut list["items"][0], format!("c{}-{number}", &file.file_name().unwrap().to_str().unwrap()[..2]));
    let region = object["spec"]["region"].as_str().unwrap().to_owned();
    // Some examples share their cluster's name.
    if let Some(own) = object["spec"].pointer_mut("/metadata/name") {
        *own = json!(name);
    }
    Host { t: given, name: name.clone(), region, made: BTreeMap::new() }.provide("", &mut object["spec"]);
    (format!("{}/{name}", object["kind"].as_str().unwrap()), object["spec"].clone())
}

#[test]
#[ignore = "needs KLOUD_E2E_CORPUS, and takes many minutes"]
fn each_valid_example_becomes_ready_rests_and_leaves_nothing() {
    let t = Test::private(&[]);
    let (given, mut failures) = (t.neighbour(), Vec::new());
    define_documents(&given);
    let valid: Vec<_> = files().into_iter().filter(|file| kloud(&["validate"], file).code == Some(0)).collect();
    for batch in valid.iter().enumerate().collect::<Vec<_>>().chunks(AT_ONCE) {
        let objects: BTreeMap<_, _> = batch.iter().map(|(number, file)| prepare(&given, *number, file)).collect();
        let (before, names, earlier) = (t.inventory(), objects.keys().collect::<Vec<_>>(), failures.len());
        for (name, spec) in &objects {
            t.apply(&format!("{name}: {spec}"));
        }
        let ends =
            names.iter().map(|name| t.until(name, "an end", |object| object.is("Ready") || object.is("Stalled")));
        failures.extend(ends.filter(|object| !object.is("Ready")).map(|object| object.to_string()));
        let writes = t.writes_during(|| t.sweep());
        failures.extend((!writes.is_empty()).then(|| format!("{names:?}: a sweep wrote {writes:?}")));
        let drifted = names.iter().map(|name| t.get(name)).filter(|object| object.is("Drifted"));
        failures.extend(drifted.map(|object| format!("{object}: {:?}", object.status.drift)));
        t.remove(&names);
        let after = t.inventory();
        failures.extend((after != before).then(|| format!("{names:?}: from {before:?} to {after:?}")));
        println!("{names:?}: {:#?}", &failures[earlier..]);
    }
    println!("{} files were applied", valid.len());
    assert_eq!(failures.len(), 0);
}
