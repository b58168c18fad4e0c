//! Address ranges, as AWS spells them and as admission checks them.

use ipnet::IpNet;
use kloudformation_engine::{Class, Failure, Shape};

/// AWS drops a range's host bits, and writes IPv6 in its short form.
pub fn canonical(field: &str, range: &mut Option<String>) -> Result<(), Failure> {
    if let Some(text) = range {
        let refuse = |_| Failure::new(Class::Permanent, format!("{text:?} is not a range in CIDR form")).on(field);
        *text = text.parse::<IpNet>().map_err(refuse)?.trunc().to_string();
    }
    Ok(())
}

pub trait CidrChecks {
    fn ipv4_range(self, field: &'static str) -> Self;
    /// An IPv4 range of a size that AWS takes for a VPC or a subnet.
    fn ipv4_network(self, field: &'static str) -> Self;
    fn ipv6_range(self, field: &'static str) -> Self;
}

impl CidrChecks for Shape {
    fn ipv4_range(self, field: &'static str) -> Self {
        self.check(field, "isCIDR(self) && !self.contains(':')", "must be an IPv4 range such as 10.0.0.0/16")
    }

    fn ipv4_network(self, field: &'static str) -> Self {
        let rule = "isCIDR(self) && self.matches('^[0-9.]+/(1[6-9]|2[0-8])$')";
        self.check(field, rule, "must be an IPv4 range from /16 to /28, such as 10.0.0.0/16")
    }

    fn ipv6_range(self, field: &'static str) -> Self {
        self.check(field, "isCIDR(self) && self.contains(':')", "must be an IPv6 range such as 2001:db8::/64")
    }
}

#[cfg(test)]
mod tests {
    use std::net::{Ipv4Addr, Ipv6Addr};

    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn spelled(text: &str) -> String {
        let mut range = Some(text.to_owned());
        canonical("cidrBlock", &mut range).unwrap();
        range.unwrap()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn host_bits_do_not_count_and_network_bits_do(address: u32, noise: u32, prefix in 1u32..=32) {
            let of = |address| spelled(&format!("{}/{prefix}", Ipv4Addr::from(address)));
            prop_assert_eq!(of(address ^ noise.checked_shr(prefix).unwrap_or(0)), of(address));
            prop_assert_ne!(of(address ^ (1 << (32 - prefix))), of(address));
            prop_assert_eq!(spelled(&of(address)), of(address));
        }

        #[test]
        fn long_and_short_ipv6_are_one(address: u128, prefix in 0..=128) {
            let address = Ipv6Addr::from(address);
            let long = address.segments().map(|segment| format!("{segment:04X}")).join(":");
            prop_assert_eq!(spelled(&format!("{long}/{prefix}")), spelled(&format!("{address}/{prefix}")));
        }
    }

    #[test]
    fn a_bad_range_names_its_field() {
        let error = canonical("cidrBlock", &mut Some("10.0.0.0/33".into())).unwrap_err();
        assert_eq!(error.field.as_deref(), Some("cidrBlock"));
    }
}
