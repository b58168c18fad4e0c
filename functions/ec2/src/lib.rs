//! The kinds that live in EC2, one to a file.

mod address;
mod address_association;
mod api;
mod cidr;
mod disk;
mod gateway;
mod gateway_attachment;
mod instance;
mod key_pair;
mod nat_gateway;
mod route;
mod route_table;
mod route_table_association;
mod rule;
mod security_group;
mod subnet;
mod volume;
mod volume_attachment;
mod vpc;

pub use address::Address;
pub use address_association::AddressAssociation;
pub use aws_sdk_ec2::Client;
pub use gateway::Gateway;
pub use gateway_attachment::GatewayAttachment;
pub use instance::Instance;
pub use key_pair::KeyPair;
pub use nat_gateway::NatGateway;
pub use route::Route;
pub use route_table::RouteTable;
pub use route_table_association::RouteTableAssociation;
pub use rule::{EgressRule, IngressRule};
pub use security_group::SecurityGroup;
pub use subnet::Subnet;
pub use volume::Volume;
pub use volume_attachment::VolumeAttachment;
pub use vpc::Vpc;
