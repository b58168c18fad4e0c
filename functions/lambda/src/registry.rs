//! Every kind, named once.

use std::time::Duration;

use aws_config::SdkConfig;
use kloudformation_ec2 as ec2;
use kloudformation_engine::{Kind, Resource, Shape, aws::client_config, bind};
use kloudformation_iam as iam;

pub struct Registration {
    pub shape: fn() -> Shape,
    /// The kind's own fields, without the common ones.
    pub schema: fn() -> schemars::Schema,
    /// Connects the kind to the managed account, with a limit on each call's time.
    pub bind: fn(&SdkConfig, Duration) -> Box<dyn Kind>,
}

macro_rules! register {
    ($($family:ident :: $kind:ident),* $(,)?) => {
        &[$(Registration {
            shape: $family::$kind::shape,
            schema: || schemars::schema_for!(<$family::$kind as Resource>::Spec),
            bind: |base, call_timeout| {
                let base = base.clone();
                bind::<$family::$kind>(move |place, purpose| {
                    $family::Client::new(&client_config(&base, call_timeout, place, purpose))
                })
            },
        }),*]
    };
}

pub const KINDS: &[Registration] = register![
    ec2::Vpc,
    ec2::Subnet,
    ec2::Gateway,
    ec2::GatewayAttachment,
    ec2::RouteTable,
    ec2::Route,
    ec2::RouteTableAssociation,
    ec2::Address,
    ec2::AddressAssociation,
    ec2::NatGateway,
    ec2::SecurityGroup,
    ec2::IngressRule,
    ec2::EgressRule,
    ec2::KeyPair,
    ec2::Instance,
    ec2::Volume,
    ec2::VolumeAttachment,
    iam::Role,
    iam::Policy,
    iam::AttachRolePolicy,
    iam::InstanceProfile,
    iam::AddRoleToInstanceProfile,
];

pub fn find(kind: &str) -> Option<&'static Registration> {
    KINDS.iter().find(|registration| (registration.shape)().kind == kind)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_reference_leads_to_a_registered_kind() {
        for shape in KINDS.iter().map(|registration| (registration.shape)()) {
            for reference in &shape.references {
                assert!(find(reference.kind).is_some(), "{} refers to {}", shape.kind, reference.kind);
            }
        }
    }
}
