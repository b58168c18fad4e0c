//! The specs of the two rule kinds, which differ only in what they call the other end.

use kloudformation_engine::prelude::*;

use super::permission::{Peer, Permission, Protocol};

pub trait Direction:
    Serialize + serde::de::DeserializeOwned + JsonSchema + Clone + From<Permission> + Into<Permission> + 'static
{
    const IS_EGRESS: bool;
    const KIND: &str;
    const SHORT_NAME: &str;
    /// The fields for an IPv4 range, an IPv6 range, a prefix list, a group's object and a group's ID.
    const PEER_FIELDS: [&str; 5];
}

macro_rules! rule_spec {
    ($(#[$about:meta])* $name:ident { $ipv4:ident, $ipv6:ident, $list:ident, $group_name:ident, $group_id:ident }) => {
        $(#[$about])*
        #[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "camelCase", deny_unknown_fields)]
        pub struct $name {
            /// Kubernetes name of the EC2SecurityGroup that gets the rule.
            ec2_security_group_name: Option<String>,
            /// AWS ID of a group that is managed elsewhere.
            security_group_id: Option<String>,
            /// The rule's description in AWS.
            #[schemars(length(min = 0, max = 255))]
            rule_name: Option<String>,
            /// tcp, udp, icmp, icmpv6, a protocol's number, or -1 or all for every protocol.
            ip_protocol: Option<Protocol>,
            /// The first port. For ICMP the type, or -1 for all.
            #[schemars(range(min = -1, max = 65535))]
            from_port: Option<i32>,
            /// The last port, by default the first. For ICMP the code, or -1 for all.
            #[schemars(range(min = -1, max = 65535))]
            to_port: Option<i32>,
            /// The other end: an IPv4 range.
            $ipv4: Option<String>,
            /// The other end: an IPv6 range.
            $ipv6: Option<String>,
            /// The other end: AWS ID of a prefix list.
            $list: Option<String>,
            /// The other end: Kubernetes name of an EC2SecurityGroup, which may be the rule's own.
            $group_name: Option<String>,
            /// The other end: AWS ID of a security group.
            $group_id: Option<String>,
        }

        impl From<$name> for Permission {
            fn from(spec: $name) -> Self {
                Self {
                    group: spec.security_group_id,
                    protocol: spec.ip_protocol,
                    from_port: spec.from_port,
                    to_port: spec.to_port,
                    peer: Peer { ipv4: spec.$ipv4, ipv6: spec.$ipv6, prefix_list: spec.$list, group: spec.$group_id },
                    description: spec.rule_name,
                }
            }
        }

        impl From<Permission> for $name {
            fn from(permission: Permission) -> Self {
                Self {
                    security_group_id: permission.group,
                    rule_name: permission.description,
                    ip_protocol: permission.protocol,
                    from_port: permission.from_port,
                    to_port: permission.to_port,
                    $ipv4: permission.peer.ipv4,
                    $ipv6: permission.peer.ipv6,
                    $list: permission.peer.prefix_list,
                    $group_id: permission.peer.group,
                    ..Self::default()
                }
            }
        }
    };
}

rule_spec! {
    /// Lets traffic into a security group.
    Ingress { source_cidr_ip, source_cidr_ipv6, source_prefix_list_id, source_security_group_name, source_security_group_id }
}

rule_spec! {
    /// Lets traffic out of a security group. With its first such rule, a group that Kloudformation created loses the
    /// allow-all rule that AWS gave it, for good.
    Egress {
        destination_cidr_ip, destination_cidr_ipv6, destination_prefix_list_id, destination_security_group_name,
        destination_security_group_id
    }
}

impl Direction for Ingress {
    const IS_EGRESS: bool = false;
    const KIND: &str = "AuthorizeEC2SecurityGroupIngress";
    const SHORT_NAME: &str = "kingress";
    const PEER_FIELDS: [&str; 5] =
        ["sourceCidrIp", "sourceCidrIpv6", "sourcePrefixListId", "sourceSecurityGroupName", "sourceSecurityGroupId"];
}

impl Direction for Egress {
    const IS_EGRESS: bool = true;
    const KIND: &str = "AuthorizeEC2SecurityGroupEgress";
    const SHORT_NAME: &str = "kegress";
    const PEER_FIELDS: [&str; 5] = [
        "destinationCidrIp",
        "destinationCidrIpv6",
        "destinationPrefixListId",
        "destinationSecurityGroupName",
        "destinationSecurityGroupId",
    ];
}
