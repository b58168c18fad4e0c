# A public subnet, and a private one that reaches the internet through a NAT gateway.
---
apiVersion: kloudformation.dev/v1alpha1
kind: VPC
metadata:
  name: office
spec:
  cidrBlock: 10.20.0.0/16
  enableDnsHostnames: true
  tags:
    - {key: Name, value: office}
---
apiVersion: kloudformation.dev/v1alpha1
kind: InternetGateway
metadata:
  name: office
spec: {}
---
apiVersion: kloudformation.dev/v1alpha1
kind: InternetGatewayAttachment
metadata:
  name: office
spec:
  vpcName: office
  internetGatewayName: office
---
apiVersion: kloudformation.dev/v1alpha1
kind: Subnet
metadata:
  name: office-public
spec:
  vpcName: office
  cidrBlock: 10.20.0.0/24
  availabilityZone: us-west-2a
---
apiVersion: kloudformation.dev/v1alpha1
kind: RouteTable
metadata:
  name: office-public
spec:
  vpcName: office
---
apiVersion: kloudformation.dev/v1alpha1
kind: RouteTableAssociation
metadata:
  name: office-public
spec:
  subnetName: office-public
  routeTableName: office-public
---
apiVersion: kloudformation.dev/v1alpha1
kind: Route
metadata:
  name: office-public
spec:
  routeTableName: office-public
  destinationCidrBlock: 0.0.0.0/0
  gatewayName: office
---
apiVersion: kloudformation.dev/v1alpha1
kind: EIP
metadata:
  name: office-nat
spec: {}
---
# It waits for the gateway's attachment, though no field names that.
apiVersion: kloudformation.dev/v1alpha1
kind: NATGateway
metadata:
  name: office
spec:
  subnetName: office-public
  eipAllocationName: office-nat
---
apiVersion: kloudformation.dev/v1alpha1
kind: Subnet
metadata:
  name: office-private
spec:
  vpcName: office
  cidrBlock: 10.20.1.0/24
  availabilityZone: us-west-2a
---
apiVersion: kloudformation.dev/v1alpha1
kind: RouteTable
metadata:
  name: office-private
spec:
  vpcName: office
---
apiVersion: kloudformation.dev/v1alpha1
kind: RouteTableAssociation
metadata:
  name: office-private
spec:
  subnetName: office-private
  routeTableName: office-private
---
apiVersion: kloudformation.dev/v1alpha1
kind: Route
metadata:
  name: office-private
spec:
  routeTableName: office-private
  destinationCidrBlock: 0.0.0.0/0
  natGatewayName: office
