//! One lifecycle, run over every kind. A kind supplies a [`case::Case`].

mod case;
mod compute;
mod coverage;
mod iam;
mod network;
mod run;
mod security;

/// Makes a test of each function that returns a case.
macro_rules! cases {
    ($($module:ident: $($case:ident),+;)+) => {
        const CASES: &[fn() -> case::Case] = &[$($($module::$case),+),+];
        $($(
            #[test]
            fn $case() {
                run::run(&$module::$case());
            }
        )+)+
    };
}

cases! {
    network: vpc, subnet, gateway, gateway_attachment, nat_gateway, route_table, route, route_table_association;
    security: security_group, ingress_rule, egress_rule, key_pair;
    compute: instance, volume, volume_attachment, address, address_association;
    iam: role, policy, instance_profile, attach_role_policy, add_role_to_instance_profile;
}
