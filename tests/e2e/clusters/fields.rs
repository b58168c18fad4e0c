//! Every field of eksctl's schema is honoured, means nothing today, or is refused by name.

use std::{collections::BTreeMap, fmt::Write, fs};

use serde_json::{Value, json};

use super::stage::{Stage, convert};
use crate::harness::{kloud, repository};

pub const FIELDS: &str = include_str!("../../fixtures/eksctl/fields.txt");
const EVERYTHING: &str = include_str!("../../fixtures/eksctl/everything.yaml");

/// `groups` stands for both lists. A path also stands for all that is under it.
const IDLE: [(&str, &str); 11] = [
    ("apiVersion", "It names the format"),
    ("kind", "It names the format"),
    ("metadata.annotations", "They become the object's annotations"),
    ("fargateProfiles[].status", "eksctl writes it"),
    ("iam.serviceAccounts[].status", "eksctl writes it"),
    ("identityProviders[].type", "`oidc` is the only type"),
    ("nodeGroups[].asgMetricsCollection[].granularity", "`1Minute` is the only one"),
    ("nodeGroups[].containerRuntime", "EKS images have only containerd; another value is an error"),
    ("groups[].ssh.enableSsm", "The default node role always allows Systems Manager"),
    ("addons[].podIdentityAssociations[].namespace", "EKS uses the add-on's own"),
    ("iamIdentityMappings[].noDuplicateARNs", "It only decides whether a repeated ARN is skipped or an error"),
];
/// Tried in turn, in place of a text.
const OTHER_TEXTS: [&str; 5] = ["cluster", "NoExecute", "us-west-2c", "2001:db8:0:200::/56", "ipv6pool-ec2-0a"];

fn idle_reason(path: &str) -> Option<&'static (&'static str, &'static str)> {
    let general = path.replacen("managedNodeGroups", "groups", 1).replacen("nodeGroups", "groups", 1);
    let covers =
        |start: &str, path: &str| path.strip_prefix(start).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    IDLE.iter().find(|(start, _)| covers(start, path) || covers(start, &general))
}

/// The JSON pointers of the places where a spec sets a path.
fn places(value: &Value, path: &str) -> Vec<String> {
    let path = path
        .replace("metadata.region", "region")
        .replace("metadata.tags", "tags")
        .replace("publicKeyPath", "publicKey");
    let mut found = vec![String::new()];
    for step in path.replace("[]", ".*").split('.') {
        let members = |at: &String| -> Vec<String> {
            match (step, value.pointer(at)) {
                ("*", Some(Value::Array(items))) => (0..items.len()).map(|index| format!("{at}/{index}")).collect(),
                ("*", Some(Value::Object(members))) => members.keys().map(|key| format!("{at}/{key}")).collect(),
                _ => vec![format!("{at}/{step}")],
            }
        };
        found = found.iter().flat_map(members).filter(|at| value.pointer(at).is_some()).collect();
    }
    found
}

/// The spec with another value in one place, or none there.
fn variants(spec: &Value, at: &str) -> Vec<Value> {
    let others = match spec.pointer(at).unwrap() {
        Value::Bool(flag) => vec![json!(!flag)],
        Value::Number(number) => number.as_u64().map(|number| json!(number + 1)).into_iter().collect(),
        Value::String(text) => {
            [format!("{text}1")].into_iter().chain(OTHER_TEXTS.map(str::to_owned)).map(Value::from).collect()
        }
        Value::Array(items) => vec![json!(items[1..])],
        _ => Vec::new(),
    };
    let (parent, key) = at.rsplit_once('/').unwrap();
    let mut without = spec.clone();
    without.pointer_mut(parent).unwrap().as_object_mut().unwrap().remove(key);
    let with = others.into_iter().map(|other| {
        let mut spec = spec.clone();
        *spec.pointer_mut(at).unwrap() = other;
        spec
    });
    [without].into_iter().chain(with).collect()
}

/// A fixture's cluster as if it were new, but with every output known, so that one expansion shows all of it.
struct Specimen {
    stage: Stage,
    usual: Value,
}

impl Specimen {
    fn all() -> Vec<Self> {
        let prepare = |object: Value| {
            let mut stage = Stage::new(object["spec"].clone());
            stage.settle();
            stage.scene.memory = Value::Null;
            stage.scene.children.retain(|child| ["EKSControlPlane", "Role"].contains(&&*child.kind));
            stage.scene.children.iter_mut().for_each(|child| child.id = None);
            Self { usual: Self::outcome(&mut stage).unwrap(), stage }
        };
        convert(EVERYTHING).into_iter().map(prepare).collect()
    }

    /// Roles hold digests of the spec, which would change even if nothing else did, so they and references are left out.
    fn outcome(stage: &mut Stage) -> Option<Value> {
        let expansion = stage.expand().ok()?;
        let specs = expansion.children.into_iter().map(|mut child| {
            child.spec.as_object_mut().unwrap().remove("launchTemplateName");
            child.spec
        });
        Some(json!([specs.collect::<Vec<_>>(), expansion.status, expansion.secrets]))
    }

    fn honours(&self, path: &str) -> bool {
        let spec = &self.stage.spec;
        places(spec, path).iter().flat_map(|at| variants(spec, at)).any(|spec| {
            Self::outcome(&mut Stage { spec, ..self.stage.clone() }).is_some_and(|outcome| outcome != self.usual)
        })
    }
}

/// What `kloud validate` says of a file that sets nothing but this field, if it refuses it by name.
fn refusal(path: &str) -> Option<String> {
    let mut file = json!({"apiVersion": "eksctl.io/v1alpha5", "kind": "ClusterConfig", "metadata": {"name": "x"}});
    let mut place = &mut file;
    for step in path.split('.') {
        place = match step.strip_suffix("[]") {
            Some(list) => {
                place[list] = json!([{}]);
                &mut place[list][0]
            }
            None => &mut place[step],
        };
    }
    *place = json!("x");
    let said = kloud(&["validate", "-f", "-"], &file.to_string()).stderr;
    let line = said.lines().find(|line| line.ends_with("are not supported"))?;
    Some(line.trim_end_matches(" are not supported").rsplit(": ").next()?.to_owned())
}

#[test]
fn every_field_changes_the_expansion_or_is_listed_in_the_manual() {
    let specimens = Specimen::all();
    let (older, newer) = FIELDS.split_once("\n#").unwrap();
    let paths = |part: &'static str, is_newer: bool| part.lines().skip(1).map(move |path| (path, is_newer));
    let (mut counts, mut unexplained) = (BTreeMap::<_, [u32; 3]>::new(), Vec::new());
    let mut refused = BTreeMap::<String, Vec<&str>>::new();
    for (path, is_newer) in paths(older, false).chain(paths(newer, true)) {
        let key = path.split(['.', '[']).next().unwrap();
        let known = refused.iter().find(|(_, listed)| listed.contains(&key)).map(|(feature, _)| feature.clone());
        let column = if specimens.iter().any(|specimen| specimen.honours(path)) {
            assert_eq!(idle_reason(path), None, "{path} is honoured");
            0
        } else if idle_reason(path).is_some() {
            1
        } else if let Some(feature) = known.or_else(|| refusal(path)).filter(|_| is_newer) {
            let is_whole =
                !older.contains(&format!("\n{key}")) && !specimens.iter().any(|one| one.stage.spec.get(key).is_some());
            let listed = refused.entry(feature).or_default();
            listed.extend(Some(if is_whole { key } else { path }).filter(|name| !listed.contains(name)));
            2
        } else {
            unexplained.push(path);
            continue;
        };
        counts.entry(key).or_default()[column] += 1;
    }
    assert_eq!(unexplained, [""; 0], "neither honoured, nor idle, nor a newer field that is refused");

    let mut tables = "| Key | Honoured | No effect | Refused |\n|---|---|---|---|\n".to_owned();
    let all = [0, 1, 2].map(|column| counts.values().map(|row| row[column]).sum());
    for (key, [honoured, idle, refused]) in
        counts.into_iter().map(|(key, row)| (format!("`{key}`"), row)).chain([("All".into(), all)])
    {
        writeln!(tables, "| {key} | {honoured} | {idle} | {refused} |").unwrap();
    }
    tables += "\n| No effect on what is made | Why |\n|---|---|\n";
    for (path, reason) in &IDLE {
        writeln!(tables, "| `{path}` | {reason} |").unwrap();
    }
    tables += "\n| Refused | Fields |\n|---|---|\n";
    for (feature, paths) in &refused {
        writeln!(tables, "| {feature} | `{}` |", paths.join("`, `")).unwrap();
    }
    let manual = fs::read_to_string(repository().join("docs/from-eksctl.md")).unwrap_or_default();
    assert!(manual.contains(&tables), "docs/from-eksctl.md must have these tables:\n{tables}");
}

#[test]
fn every_child_passes_its_kinds_schema_rules_and_checks() {
    for object in convert(EVERYTHING) {
        let ran = Stage::new(object["spec"].clone()).validate_children().exits(0);
        assert!(!format!("{ran:?}").contains("warning"), "{}{}", ran.stdout, ran.stderr);
    }
}
