//! Input past a limit, and input as large as real use gets.

use std::{fs, process::Command, time::Instant};

use crate::{
    cli_apply::file,
    harness::{KLOUD, Ran, Test, kloud},
};

/// The caps are on memory and on CPU time, which a busy machine does not change.
#[test]
fn an_alias_bomb_and_a_gigabyte_are_refused_within_a_second_and_512_mb() {
    let folder = tempfile::tempdir().unwrap();
    let levels =
        (1..30).map(|level| format!("a{level}: &a{level} [{}]", vec![format!("*a{}", level - 1); 9].join(", ")));
    fs::write(folder.path().join("bomb.yaml"), format!("a0: &a0 x\n{}", levels.collect::<Vec<_>>().join("\n")))
        .unwrap();
    fs::write(folder.path().join("deep.json"), "[".repeat(1 << 20)).unwrap();
    fs::File::create(folder.path().join("huge.yaml")).unwrap().set_len(1 << 30).unwrap();
    for (arguments, limit) in [
        ("bomb.yaml", "aliases expand to more than the limit of 32 MiB"),
        ("deep.json", "limit of 64 levels"),
        ("huge.yaml", "limit of 64 MiB"),
        ("- < huge.yaml", "limit of 64 MiB"),
    ] {
        let script = format!(r#"ulimit -d 500000; ulimit -t 1; exec "$0" validate -f {arguments}"#);
        let mut shell = Command::new("/bin/sh");
        Ran::of(shell.args(["-ec", &script, &KLOUD]).current_dir(folder.path()), "").exits(1).says(&[limit]);
    }
}

/// 100 networks of 100 objects.
fn ten_thousand_objects() -> String {
    let mut objects = Vec::new();
    for network in 0..100 {
        objects.push((format!("VPC/n{network}"), "{cidrBlock: 10.0.0.0/16, tags: {Team: shop}}".to_owned()));
        for zone in 0..33 {
            let (name, vpc) = (format!("n{network}-{zone}"), format!("vpcName: n{network}"));
            objects.extend([
                (format!("Subnet/{name}"), format!("{{{vpc}, cidrBlock: 10.0.{zone}.0/24, tags: {{Name: {name}}}}}")),
                (format!("RouteTable/{name}"), format!("{{{vpc}}}")),
                (format!("RouteTableAssociation/{name}"), format!("{{subnetName: {name}, routeTableName: {name}}}")),
            ]);
        }
    }
    file(&objects.iter().map(|(object, spec)| (object.as_str(), spec.as_str())).collect::<Vec<_>>())
}

#[test]
#[ignore = "a benchmark"]
fn ten_thousand_objects_are_validated_and_converted() {
    let objects = ten_thousand_objects();
    for (command, says) in [("validate", "10000 objects valid"), ("convert", "name: n99-32")] {
        let start = Instant::now();
        let ran = kloud(&[command, "-f", "-"], &objects);
        println!("kloud {command}, 10,000 objects: {:.2?}", start.elapsed());
        ran.exits(0).says(&[says]);
    }
}

#[test]
#[ignore = "large files"]
fn too_many_objects_or_values_are_refused_with_the_limit() {
    let object = |index| format!("---\n{{apiVersion: v1, kind: ConfigMap, metadata: {{name: a{index}}}}}\n");
    let objects = (0..=100_000).map(object).collect::<Vec<_>>().concat();
    kloud(&["validate", "-f", "-"], &objects).exits(1).says(&["limit of 100000 objects"]);
    kloud(&["validate", "-f", "-"], &"- a\n".repeat(4_000_000)).exits(1).says(&["limit of 4000000 values"]);
}

#[test]
#[ignore = "takes many minutes"]
fn ten_thousand_objects_go_in_one_apply() {
    let (t, objects) = (Test::private(&[]), ten_thousand_objects());
    let run = |verb| t.kloud(&[verb, "-f", "-", "-n", &t.namespace, "--timeout", "2h"], &objects).exits(0);
    run("apply").says(&["10000 objects ready"]);
    assert_eq!([t.inventory()["vpcs"], t.inventory()["subnets"], t.inventory()["route_tables"]], [100, 3300, 3300]);
    let start = Instant::now();
    t.kloud(&["tree", "-n", &t.namespace], "").exits(0).says(&["10000 objects: 10000 ready"]);
    println!("kloud tree, 10,000 objects: {:.2?}", start.elapsed());
    run("delete");
    assert!(t.inventory().is_empty());
}
