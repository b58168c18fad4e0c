//! What particular EC2 kinds do beyond the lifecycle that all kinds share.

pub mod account;
mod groups;
mod instances;
mod networks;
mod volumes;

const NETWORK: &str = "
    VPC/main: {cidrBlock: 10.0.0.0/16}
    Subnet/main: {vpcName: main, cidrBlock: 10.0.1.0/24, availabilityZone: ${zone}}";

const GATEWAY: &str = "
    InternetGateway/main: {}
    InternetGatewayAttachment/main: {vpcName: main, internetGatewayName: main}";

const INSTANCE: &str = "EC2Instance/main: {subnetName: main, imageId: ${image}, instanceType: t3.micro}";
