//! Backups and consoles copy a resource together with our tags.

use aws_sdk_ec2::types::{InstanceType, ResourceType, TagSpecification};
use kloudformation_protocol::names;
use serde_json::Value;

use super::{INSTANCE, NETWORK, VOLUME, sdk_tags};
use crate::{
    ec2::account,
    harness::{Blocking, IMAGE, Test, ZONE, eventually},
};

struct Copyable {
    object: &'static str,
    manifest: &'static str,
    resource: ResourceType,
    read: fn(&Test, &str) -> Option<Value>,
    make: fn(&Test, TagSpecification) -> String,
    destroy: fn(&Test, &str),
}

impl Copyable {
    fn check(self, t: &Test) {
        let (object, read) = (self.object, self.read);
        t.create(self.manifest);
        let original = t.get(object).id();
        let tags = sdk_tags(&read(t, &original).unwrap()["tags"]);
        let copy =
            (self.make)(t, TagSpecification::builder().resource_type(self.resource).set_tags(Some(tags)).build());
        let as_made = read(t, &copy).unwrap();

        t.sweep_kind(object.split_once('/').unwrap().0);
        assert_eq!(t.until(object, "showing the copy", |it| it.status.lookalikes == [copy.clone()]).id(), original);
        let names_it = |event: &String| event.starts_with("Lookalike") && event.contains(&copy);
        eventually("the Event", || t.events(object).into_iter().find(names_it));

        // Now the copy is the only bearer of the tags.
        (self.destroy)(t, &original);
        t.reconcile(object);
        t.reason(object, "Lost");
        t.annotate(object, names::RECREATE, Some("1"));
        assert_ne!(t.ready(object).id(), copy);
        t.remove(&[object]);
        t.create(self.manifest);
        assert_ne!(t.get(object).id(), copy);
        t.remove(&[object]);
        assert_eq!(read(t, &copy), Some(as_made));
        (self.destroy)(t, &copy);
    }
}

#[test]
fn a_copied_volume_is_reported_and_never_deleted_or_taken() {
    let volume = Copyable {
        object: "Volume/data",
        manifest: VOLUME,
        resource: ResourceType::Volume,
        read: account::volume,
        make: |t, tags| {
            let request = t.ec2().create_volume().availability_zone(ZONE).size(1).encrypted(true);
            request.tag_specifications(tags).send().done().volume_id.unwrap()
        },
        destroy: |t, id| drop(t.ec2().delete_volume().volume_id(id).send().done()),
    };
    volume.check(&Test::new());
}

#[test]
fn a_copied_instance_is_reported_and_never_deleted_or_taken() {
    let t = Test::new();
    t.create(NETWORK);
    let instance = Copyable {
        object: "EC2Instance/main",
        manifest: INSTANCE,
        resource: ResourceType::Instance,
        read: account::instance,
        make: |t, tags| {
            let request = t.ec2().run_instances().image_id(IMAGE).instance_type(InstanceType::T3Micro);
            let request = request.subnet_id(t.get("Subnet/main").id()).min_count(1).max_count(1);
            request.tag_specifications(tags).send().done().instances()[0].instance_id.clone().unwrap()
        },
        destroy: |t, id| drop(t.ec2().terminate_instances().instance_ids(id).send().done()),
    };
    instance.check(&t);
}
