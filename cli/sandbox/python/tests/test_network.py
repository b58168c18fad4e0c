from typing import Any

from .harness import TAGS, AccountTest, tagged, where


class Networks(AccountTest):
    def test_vpc_and_subnet_attributes(self) -> None:
        made = self.ec2.create_vpc(
            CidrBlock="10.1.2.3/16", InstanceTenancy="dedicated", AmazonProvidedIpv6CidrBlock=True
        )
        self.ec2.modify_vpc_tenancy(VpcId=made["Vpc"]["VpcId"], InstanceTenancy="default")
        [vpc] = self.ec2.describe_vpcs(VpcIds=[made["Vpc"]["VpcId"]])["Vpcs"]
        self.holds(vpc, CidrBlock="10.1.0.0/16", InstanceTenancy="default")
        self.assertRegex(vpc["Ipv6CidrBlockAssociationSet"][0]["Ipv6CidrBlock"], "::/56$")
        for flag in ("MapPublicIpOnLaunch", "AssignIpv6AddressOnCreation"):
            for value in (True, False):
                self.ec2.modify_subnet_attribute(SubnetId=self.subnet, **{flag: {"Value": value}})
                self.holds(self.ec2.describe_subnets(SubnetIds=[self.subnet])["Subnets"][0], **{flag: value})

    def test_one_gateway_that_stays_while_an_address_is_public(self) -> None:
        attachment = {"InternetGatewayId": self.new_gateway(), "VpcId": self.vpc}
        self.ec2.attach_internet_gateway(**attachment)
        with self.refused("Resource.AlreadyAssociated"):
            self.ec2.attach_internet_gateway(InternetGatewayId=self.new_gateway(), VpcId=self.vpc)
        interface = {"DeviceIndex": 0, "SubnetId": self.subnet, "AssociatePublicIpAddress": True}
        instance = self.new_instance(NetworkInterfaces=[interface])
        with self.refused("DependencyViolation"):
            self.ec2.detach_internet_gateway(**attachment)
        self.ec2.terminate_instances(InstanceIds=[instance])
        self.ec2.detach_internet_gateway(**attachment)

    def test_an_address_moves_unless_forbidden(self) -> None:
        address, first, second = self.ec2.allocate_address()["AllocationId"], self.new_instance(), self.new_instance()
        self.ec2.associate_address(AllocationId=address, InstanceId=first)
        with self.refused("Resource.AlreadyAssociated"):
            self.ec2.associate_address(AllocationId=address, InstanceId=second, AllowReassociation=False)
        self.ec2.associate_address(AllocationId=address, InstanceId=second)
        self.holds(self.instance(first), PublicIpAddress=None)
        self.ec2.terminate_instances(InstanceIds=[second])
        self.ec2.release_address(AllocationId=address)

    def test_filters(self) -> None:
        with self.refused("FilterLimitExceeded"):
            self.ec2.describe_vpcs(Filters=where(vpc_id=[f"vpc-{number}" for number in range(201)]))
        nat, _ = self.new_nat(), self.new_nat()
        self.ec2.create_tags(Resources=[nat], Tags=[{"Key": nat, "Value": "x"}, *TAGS])
        self.assertEqual(len(self.ec2.describe_nat_gateways(Filters=where(tag_key=[nat, "other"]))["NatGateways"]), 1)


class Routes(AccountTest):
    def setUp(self) -> None:
        super().setUp()
        self.table = self.new_table()

    def routes(self) -> list[Any]:
        [table] = self.ec2.describe_route_tables(RouteTableIds=[self.table])["RouteTables"]
        return [route for route in table["Routes"] if route.get("GatewayId") != "local"]

    def targets(self) -> list[dict[str, str]]:
        ec2, gateway = self.ec2, self.new_gateway()
        ec2.attach_internet_gateway(InternetGatewayId=gateway, VpcId=self.vpc)
        peer = ec2.create_vpc(CidrBlock="10.9.0.0/16")["Vpc"]["VpcId"]
        made = {
            "NetworkInterface": ec2.create_network_interface(SubnetId=self.subnet),
            "TransitGateway": ec2.create_transit_gateway(),
            "VpcPeeringConnection": ec2.create_vpc_peering_connection(VpcId=self.vpc, PeerVpcId=peer),
            "EgressOnlyInternetGateway": ec2.create_egress_only_internet_gateway(VpcId=self.vpc),
            "CarrierGateway": ec2.create_carrier_gateway(VpcId=self.vpc),
        }
        return [
            {"GatewayId": gateway},
            {"GatewayId": ec2.create_vpn_gateway(Type="ipsec.1")["VpnGateway"]["VpnGatewayId"]},
            {"NatGatewayId": self.new_nat()},
            {"InstanceId": self.new_instance()},
            {"LocalGatewayId": "lgw-1"},
            {"CoreNetworkArn": "arn:aws:networkmanager::123456789012:core-network/core-network-1"},
            {"OdbNetworkArn": "arn:aws:odb:us-west-2:123456789012:odb-network/odbnet_1"},
            *({f"{kind}Id": reply[kind][f"{kind}Id"]} for kind, reply in made.items()),
        ]

    def test_every_target_and_destination(self) -> None:
        targets = self.targets()
        destinations = {
            "DestinationCidrBlock": "0.0.0.0/0",
            "DestinationIpv6CidrBlock": "::/0",
            "DestinationPrefixListId": self.new_prefix_list(),
        }
        for kind, destination in destinations.items():
            for target in targets:
                with self.subTest(kind=kind, target=target):
                    self.table = self.new_table()
                    route = {"RouteTableId": self.table, kind: destination}
                    self.ec2.create_route(**route, **target)
                    self.holds(self.routes()[0], State="active", **{kind: destination}, **target)
                    self.ec2.replace_route(**route, **targets[0])
                    self.ec2.replace_route(**route, **target)
                    self.holds(self.routes()[0], **target)
                    self.ec2.delete_route(**route)
                    self.assertEqual(self.routes(), [])
            self.ec2.create_route(RouteTableId=self.table, **{kind: destination}, **targets[0])
            with self.refused("RouteAlreadyExists"):
                self.ec2.create_route(RouteTableId=self.table, **{kind: destination}, **targets[0])

    def test_an_endpoint_is_reported_as_a_gateway(self) -> None:
        made = self.ec2.create_vpc_endpoint(VpcId=self.vpc, ServiceName="test", VpcEndpointType="GatewayLoadBalancer")
        endpoint = made["VpcEndpoint"]["VpcEndpointId"]
        self.ec2.create_route(RouteTableId=self.table, DestinationCidrBlock="0.0.0.0/0", VpcEndpointId=endpoint)
        self.holds(self.routes()[0], GatewayId=endpoint, State="active")

    def test_a_target_must_be_there(self) -> None:
        route = {"RouteTableId": self.table, "DestinationCidrBlock": "0.0.0.0/0"}
        nat = self.new_nat()
        self.ec2.create_route(**route, NatGatewayId=nat)
        self.ec2.delete_nat_gateway(NatGatewayId=nat)
        self.holds(self.routes()[0], NatGatewayId=nat, State="blackhole")
        with self.refused("InvalidParameterValue"):
            self.ec2.replace_route(**route, GatewayId=self.new_gateway())
        with self.refused("InvalidNatGatewayID.NotFound"):
            self.ec2.replace_route(**route, NatGatewayId="nat-0")

    def test_associations(self) -> None:
        other, subnets = self.new_table(), [self.subnet, self.new_subnet("10.0.1.0/24")]
        first, _ = (self.ec2.associate_route_table(RouteTableId=self.table, SubnetId=each) for each in subnets)
        batch = [{"Name": "association.subnet-id", "Values": [self.subnet, "subnet-0"]}]
        with self.subTest("a batch of subnets"):
            self.assertEqual(len(self.ec2.describe_route_tables(Filters=batch)["RouteTables"]), 1)
        with self.refused("Resource.AlreadyAssociated"):
            self.ec2.associate_route_table(RouteTableId=other, SubnetId=self.subnet)
        new = self.ec2.replace_route_table_association(AssociationId=first["AssociationId"], RouteTableId=other)
        [table] = self.ec2.describe_route_tables(RouteTableIds=[other])["RouteTables"]
        self.holds(table["Associations"][0], RouteTableAssociationId=new["NewAssociationId"], SubnetId=self.subnet)
        self.ec2.delete_subnet(SubnetId=self.subnet)
        self.ec2.delete_route_table(RouteTableId=other)


class GroupRules(AccountTest):
    def setUp(self) -> None:
        super().setUp()
        self.group = self.new_group()

    def rule(self, name: str) -> Any:
        [rule] = self.ec2.describe_security_group_rules(Filters=where(security_group_rule_id=name))[
            "SecurityGroupRules"
        ]
        return rule

    def test_every_peer_in_both_directions(self) -> None:
        source, prefixes = self.new_group(), self.new_prefix_list()
        peers = [
            ("IpRanges", "CidrIp", "CidrIpv4", "10.1.0.0/16"),
            ("Ipv6Ranges", "CidrIpv6", "CidrIpv6", "2001:db8::/32"),
            ("PrefixListIds", "PrefixListId", "PrefixListId", prefixes),
            ("UserIdGroupPairs", "GroupId", "ReferencedGroupId", source),
        ]
        for direction in ("ingress", "egress"):
            for peer in peers:
                with self.subTest(direction=direction, peer=peer[0]):
                    self.check_life_of_rule(direction, *peer)

    def check_life_of_rule(self, direction: str, listing: str, key: str, field: str, peer: str) -> None:
        def authorize(description: str) -> Any:
            permission = {
                "IpProtocol": "6",
                "FromPort": 1,
                "ToPort": 2,
                listing: [{key: peer, "Description": description}],
            }
            call = getattr(self.ec2, f"authorize_security_group_{direction}")
            return call(GroupId=self.group, IpPermissions=[permission], TagSpecifications=tagged("security-group-rule"))

        name = authorize("old")["SecurityGroupRules"][0]["SecurityGroupRuleId"]
        rule = self.rule(name)
        self.holds(rule, Description="old", IpProtocol="tcp", Tags=TAGS, IsEgress=direction == "egress")
        self.assertEqual(rule.get(field) or rule["ReferencedGroupInfo"]["GroupId"], peer)
        with self.refused("InvalidPermission.Duplicate"):
            authorize("other")
        change = {"IpProtocol": "udp", "FromPort": 3, "ToPort": 4, "Description": "new"}
        update = {"SecurityGroupRuleId": name, "SecurityGroupRule": {**change, field: peer}}
        self.ec2.modify_security_group_rules(GroupId=self.group, SecurityGroupRules=[update])
        self.holds(self.rule(name), Tags=TAGS, **change)
        revoke = getattr(self.ec2, f"revoke_security_group_{direction}")
        revoke(GroupId=self.group, SecurityGroupRuleIds=[name])
        with self.refused("InvalidSecurityGroupRuleId.NotFound"):
            revoke(GroupId=self.group, SecurityGroupRuleIds=[name])

    def test_protocols_without_ports(self) -> None:
        permissions = [{"IpProtocol": each, "IpRanges": [{"CidrIp": "10.1.2.3/16"}]} for each in ("-1", "50")]
        made = self.ec2.authorize_security_group_ingress(GroupId=self.group, IpPermissions=permissions)
        self.assertEqual(len(made["SecurityGroupRules"]), 2)
        for rule in made["SecurityGroupRules"]:
            self.holds(rule, FromPort=-1, ToPort=-1, CidrIpv4="10.1.0.0/16")

    def test_pages(self) -> None:
        ranges = [{"CidrIp": f"10.{number}.0.0/16"} for number in range(5)]
        self.ec2.authorize_security_group_ingress(
            GroupId=self.group, IpPermissions=[{"IpProtocol": "-1", "IpRanges": ranges}]
        )
        pages = self.ec2.get_paginator("describe_security_group_rules").paginate(
            Filters=where(group_id=[self.group]), PaginationConfig={"PageSize": 5}
        )
        # The VPC has IPv6, so the group starts with two egress rules.
        self.assertEqual([len(page["SecurityGroupRules"]) for page in pages], [5, 2])

    def test_a_group_that_another_names_stays(self) -> None:
        source = self.new_group()
        permission = {"IpProtocol": "-1", "UserIdGroupPairs": [{"GroupId": source}, {"GroupId": self.group}]}
        self.ec2.authorize_security_group_ingress(GroupId=self.group, IpPermissions=[permission])
        with self.refused("DependencyViolation"):
            self.ec2.delete_security_group(GroupId=source)
        self.ec2.delete_security_group(GroupId=self.group)
        self.ec2.delete_security_group(GroupId=source)
