//! eksctl's ClusterConfig. Its fields become the spec, but for the few that mean something else here.

use super::{Foreign, keys, moved};
use crate::manifest::{
    problem::member,
    tree::{Content, Entry, Node},
};

/// By path, with `[]` for a list's items and `groups` for both lists of groups.
const REFUSED: [(&str, &str); 20] = [
    ("outpost", "Outposts"),
    ("groups[].outpostARN", "Outposts"),
    ("groups[].placement.spreadLevel", "Outposts"),
    ("localZones", "Local zones"),
    ("groups[].localZones", "Local zones"),
    ("remoteNetworkConfig", "Hybrid nodes"),
    ("capabilities", "EKS capabilities"),
    ("kubeAPIServerConfig", "Settings of control plane components"),
    ("kubeControllerManagerConfig", "Settings of control plane components"),
    ("kubeSchedulerConfig", "Settings of control plane components"),
    ("metadata.rollbackConfig", "Version rollbacks"),
    ("vpc.controlPlaneEgressMode", "Control plane egress modes"),
    ("kubernetesNetworkConfig.serviceIPv6CIDR", "Chosen IPv6 ranges for services"),
    ("iamIdentityMappings[].account", "Mappings of a whole account"),
    ("iamIdentityMappings[].serviceName", "Mappings of an AWS service"),
    ("iamIdentityMappings[].namespace", "Mappings of an AWS service"),
    ("addons[].podIdentityAssociations[].createServiceAccount", FOR_ADDON),
    ("addons[].podIdentityAssociations[].disableSessionTags", FOR_ADDON),
    ("addons[].podIdentityAssociations[].policy", FOR_ADDON),
    ("addons[].podIdentityAssociations[].targetRoleARN", FOR_ADDON),
];
const FOR_ADDON: &str = "Settings that EKS does not take for an add-on's pod identity";
const IDLE: [(&str, &str); 4] = [
    ("status", "eksctl writes it"),
    ("fargateProfiles[].status", "eksctl writes it"),
    ("iam.serviceAccounts[].status", "eksctl writes it"),
    ("groups[].ssh.enableSsm", "the default node role always allows Systems Manager"),
];
/// Other programs' documents, in which anything may stand.
const OPAQUE: [&str; 4] = ["attachPolicy", "permissionPolicy", "settings", "kubeletExtraConfig"];
/// Maps in which an empty value is a value.
const PAIRS: [&str; 5] = ["labels", "annotations", "tags", "flags", "requiredClaims"];
/// What a Kubernetes object has, and so what a tool that passes the file on may have added.
const OF_THE_OBJECT: [&str; 8] = [
    "annotations",
    "labels",
    "namespace",
    "uid",
    "resourceVersion",
    "generation",
    "creationTimestamp",
    "managedFields",
];

pub fn translate(document: &mut Foreign) -> Node {
    let (node, line) = (document.node, document.node.line);
    let all = clean(document, &node.without(&["apiVersion", "kind"]), "", "");
    let written = all.get("metadata").cloned().unwrap_or_else(|| Node::map(line, []));
    let mut metadata = OF_THE_OBJECT.iter().fold(Node::map(written.line, []), |to, key| moved(to, &written, key));
    if let Some(name) = written.text_at("name") {
        let plain = name.to_lowercase().replace('_', "-");
        metadata = metadata.with("name", Node::string(written.line_of("name"), plain.trim_end_matches('-')));
    }
    let spec = all.with("metadata", written.without(&OF_THE_OBJECT).without(&["region", "tags"]));
    Node::object(line, "ClusterConfig", metadata, moved(moved(spec, &written, "region"), &written, "tags"))
}

/// `path` is as it is shown, and `pattern` as the tables have it.
fn clean(document: &mut Foreign, node: &Node, path: &str, pattern: &str) -> Node {
    let last = pattern.rsplit('.').next().unwrap_or_default();
    match &node.content {
        _ if OPAQUE.contains(&last) || PAIRS.contains(&last) => node.clone(),
        Content::Map(entries) if pattern == "groups[].taints" => Node::list(node.line, entries.iter().map(taint)),
        Content::Map(entries) => {
            let entries: Vec<_> = entries.iter().filter_map(|entry| field(document, entry, path, pattern)).collect();
            let cleaned = Node::map(node.line, entries);
            if pattern == "groups[].ssh" { keys::inline(document, &cleaned, path) } else { cleaned }
        }
        Content::List(items) => {
            let item = |(index, item)| clean(document, item, &format!("{path}[{index}]"), &format!("{pattern}[]"));
            Node::list(node.line, items.iter().enumerate().map(item).collect::<Vec<_>>())
        }
        _ => node.clone(),
    }
}

fn field(document: &mut Foreign, entry: &Entry, path: &str, pattern: &str) -> Option<Entry> {
    let is_groups = pattern.is_empty() && ["nodeGroups", "managedNodeGroups"].contains(&&*entry.key);
    let (path, pattern) = (member(path, &entry.key), member(pattern, if is_groups { "groups" } else { &entry.key }));
    // Go writes what is unset as empty.
    if entry.value.is_null() || entry.value.text() == Some("") {
        return None;
    }
    let is_empty = entry.value.text().is_none() && entry.value.items().is_empty() && entry.value.entries().is_empty();
    if let Some((_, feature)) = REFUSED.iter().find(|(refused, _)| *refused == pattern) {
        if !is_empty && entry.value.text() != Some("false") {
            document.remarks.error(entry.line, &path, format!("{feature} are not supported"));
        }
        return None;
    } else if let Some((_, reason)) = IDLE.iter().find(|(idle, _)| *idle == pattern) {
        if pattern != "status" {
            document.remarks.warn(entry.line, &path, format!("has no effect: {reason}"));
        }
        return None;
    }
    Some(Entry { value: clean(document, &entry.value, &path, &pattern), ..entry.clone() })
}

/// The older spelling: `key: value:Effect`.
fn taint(entry: &Entry) -> Node {
    let text = entry.value.text().unwrap_or_default();
    let (value, effect) = text.rsplit_once(':').unwrap_or(("", text));
    let members = [("key", &*entry.key), ("value", value), ("effect", effect)];
    Node::map(entry.line, members.map(|(name, text)| Node::string(entry.line, text).named(name)))
}
