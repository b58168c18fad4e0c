use kloudformation_protocol::{
    Condition, Status,
    condition::{READY, STALLED},
};

use super::{estate::Estate, *};
use crate::{cluster::Use, wait::Sighting};

const HOSTILE: &str = "\u{1b}[2J\"]\n```<img src=x>[a](b)*";

fn key(object: &str) -> Key {
    let (kind, name) = object.split_once('/').unwrap();
    Key::new(kind, "team", name)
}

/// Each line is an object and its reason, then `>what/it-uses`, `?what/it-waits-for`, `^its/owner` or `paused`.
fn estate(lines: &str) -> Estate {
    let mut estate = Estate::default();
    for words in lines.lines().map(|line| line.split_whitespace().collect::<Vec<_>>()) {
        let marked = |mark| words.iter().filter_map(move |word: &&str| word.strip_prefix(mark)).map(key);
        let reason = words[1];
        let conditions =
            [(READY, reason == "Available"), (STALLED, ["Refused", "Conflict", "ChildStalled"].contains(&reason))];
        let status = Status {
            conditions: conditions
                .map(|(name, holds)| Condition::new(name, holds, reason, format!("says {reason}")))
                .into(),
            waiting_for: marked('?').map(String::from).collect(),
            ..Status::default()
        };
        let sighting = Sighting {
            status: Some(status),
            uses: marked('>').map(|target| Use { field: "field", target }).collect(),
            owner: marked('^').next(),
            is_paused: words.contains(&"paused"),
            ..Sighting::default()
        };
        estate.objects.insert(key(words[0]), sighting);
    }
    estate
}

/// Each cause as its path and its reason.
fn causes(lines: &str, start: &str) -> Vec<String> {
    let describe = |cause: &causes::Cause| {
        format!("{} {}", cause.path.iter().map(|key| key.name.as_str()).collect::<Vec<_>>().join(">"), cause.reason)
    };
    causes::of(&estate(lines), &key(start)).iter().map(describe).collect()
}

const NETWORK: &str = "VPC/main Available
    Subnet/a Available >VPC/main
    RouteTable/a Available >VPC/main
    RouteTableAssociation/a Available >Subnet/a >RouteTable/a
    Subnet/b ReferenceNotFound >VPC/mian ?VPC/mian
    MachineSet/web Pending
    Machine/web-1 Available >Subnet/a ^MachineSet/web";

#[test]
fn each_object_stands_once_under_what_it_sits_on_or_its_composite() {
    let estate = estate(NETWORK);
    let text = tree::text(&estate, &forest::with_foundations(&estate, estate.objects.keys()), "team");
    let expected = "\
MachineSet/web                 waiting     says Pending
└─ Machine/web-1               ready       uses Subnet/a
VPC/main                       ready
├─ RouteTable/a                ready
└─ Subnet/a                    ready
   └─ RouteTableAssociation/a  ready       uses RouteTable/a
VPC/mian                       missing
└─ Subnet/b                    waiting     says ReferenceNotFound
8 objects: 1 missing, 5 ready, 2 waiting
";
    assert_eq!(console::strip_ansi_codes(&text), expected);
    let subnet = key("Subnet/a");
    let around = ["Machine/web-1", "RouteTableAssociation/a", "Subnet/a", "VPC/main"].map(key);
    assert!(forest::around(&estate, &subnet).into_iter().eq(&around));
}

#[test]
fn objects_in_a_circle_are_shown_and_explained() {
    let lines = "VPC/a ReferenceNotReady >VPC/b ?VPC/b ^VPC/b\nVPC/b ReferenceNotReady >VPC/a ?VPC/a ^VPC/a";
    let estate = estate(lines);
    assert_eq!(forest::rows(&estate, &estate.objects.keys().collect()).len(), 2);
    assert_eq!(causes(lines, "VPC/a"), ["a>b>a Circle"]);
}

#[test]
fn a_wait_leads_to_each_root_once_and_those_that_need_a_person_come_first() {
    let lines = "Route/top ReferenceNotReady ?NATGateway/slow ?Subnet/left ?Subnet/right ?VPC/done
        NATGateway/slow Creating
        Subnet/left ReferenceNotFound ?VPC/gone
        Subnet/right ReferenceNotFound ?VPC/gone
        VPC/done Available";
    assert_eq!(causes(lines, "Route/top"), ["top>left>gone Missing", "top>slow Creating"]);
    assert_eq!(causes(lines, "VPC/done"), [""; 0]);
}

#[test]
fn a_stall_is_the_objects_own_unless_it_is_a_childs() {
    assert_eq!(causes("Role/second Conflict ?Role/first\nRole/first Refused", "Role/second"), ["second Conflict"]);
    let set = "MachineSet/set ChildStalled\nMachine/bad Refused ^MachineSet/set\nMachine/slow Creating ^MachineSet/set";
    assert_eq!(causes(set, "MachineSet/set"), ["set>bad Refused"]);
    assert_eq!(causes("VPC/old InUse ?Subnet/user\nSubnet/user Available", "VPC/old"), ["old>user InUse"]);
}

#[test]
fn members_that_fail_alike_are_explained_once_and_by_their_set() {
    let estate =
        estate("MachineSet/set ChildStalled\nMachine/a Refused ^MachineSet/set\nMachine/b Refused ^MachineSet/set");
    let set = key("MachineSet/set");
    let text = why::text(&estate, &set, &causes::of(&estate, &set));
    assert!(text.contains("Machine/a, and 1 more like it") && text.contains("the spec of MachineSet/set"), "{text}");
}

#[test]
fn advice_for_a_child_names_the_outermost_composite() {
    let set = key("MachineSet/set");
    for state in ["ReferenceNotFound >Subnet/typo ?Subnet/typo", "Refused", "Conflict", "NotGranted", "Protected"] {
        let lines =
            format!("Machine/a {state} ^MachineSet/set\nMachineSet/set Pending ^NodePool/pool\nNodePool/pool Pending");
        let mut estate = estate(&lines);
        for status in estate.objects.values_mut().filter_map(|seen| seen.status.as_mut()) {
            status.receipt.get_or_insert_default().controls.protected = true;
        }
        let advice = causes::of(&estate, &set).remove(0).advice;
        assert!(advice.contains("/pool") && !advice.contains("of Machine") && !advice.contains("adopt"), "{advice}");
    }
}

#[test]
fn an_inherited_pause_leads_to_the_outermost_paused_composite() {
    let lines = "Machine/child Paused paused ^MachineSet/set\nMachineSet/set Paused paused ^NodePool/pool\nNodePool/pool Paused paused";
    assert_eq!(causes(lines, "Machine/child"), ["child>pool Paused"]);
    assert!(causes::of(&estate("VPC/a Paused"), &key("VPC/a"))[0].advice.contains("kloud resume"));
}

#[test]
fn what_aws_says_stays_text() {
    let mut estate = estate("VPC/a Refused");
    let seen = estate.objects.values_mut().next().unwrap();
    seen.id = Some(HOSTILE.into());
    seen.status.as_mut().unwrap().conditions[1].message = HOSTILE.into();
    let (key, shown) = (key("VPC/a"), estate.objects.keys().collect());
    for text in [tree::text(&estate, &shown, "team"), why::text(&estate, &key, &causes::of(&estate, &key))] {
        assert!(text.contains("\\u{1b}[2J") && !text.contains("\u{1b}[2J"), "{text}");
    }
    let graph = mermaid::graph(&estate, &shown, "team");
    let label = graph.split('"').collect::<Vec<_>>()[1].replace("<br>", "");
    assert!(label.ends_with("stalled") && !label.contains(|c| "\u{1b}\n`<[(*".contains(c)), "{graph}");
}

#[test]
fn an_object_may_be_named_as_kubectl_or_a_status_names_it() {
    for text in ["Subnet/a", "subnet/a", "subnets.kloudformation.dev/a", "ksubnet/a", "Subnet/team/a"] {
        assert_eq!(Named::parse(text).unwrap().key("team"), key("Subnet/a"));
    }
    assert!(Named::parse("subent/a").unwrap_err().contains("did you mean Subnet?"));
}
