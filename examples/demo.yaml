# What `kloud demo` applies: a public network, a role, and an instance that uses both.
# Objects refer to each other by name, and their order does not matter.
---
apiVersion: kloudformation.dev/v1alpha1
kind: VPC
metadata:
  name: demo
spec:
  cidrBlock: 10.10.0.0/16
  enableDnsHostnames: true
  tags:
    - {key: Name, value: demo}
---
apiVersion: kloudformation.dev/v1alpha1
kind: InternetGateway
metadata:
  name: demo
spec: {}
---
apiVersion: kloudformation.dev/v1alpha1
kind: InternetGatewayAttachment
metadata:
  name: demo
spec:
  vpcName: demo
  internetGatewayName: demo
---
apiVersion: kloudformation.dev/v1alpha1
kind: Subnet
metadata:
  name: demo
spec:
  vpcName: demo
  cidrBlock: 10.10.1.0/24
  mapPublicIpOnLaunch: true
---
apiVersion: kloudformation.dev/v1alpha1
kind: RouteTable
metadata:
  name: demo
spec:
  vpcName: demo
---
apiVersion: kloudformation.dev/v1alpha1
kind: RouteTableAssociation
metadata:
  name: demo
spec:
  subnetName: demo
  routeTableName: demo
---
apiVersion: kloudformation.dev/v1alpha1
kind: Route
metadata:
  name: demo
spec:
  routeTableName: demo
  destinationCidrBlock: 0.0.0.0/0
  gatewayName: demo
---
apiVersion: kloudformation.dev/v1alpha1
kind: EC2SecurityGroup
metadata:
  name: demo
spec:
  vpcName: demo
  description: Web server
---
apiVersion: kloudformation.dev/v1alpha1
kind: AuthorizeEC2SecurityGroupIngress
metadata:
  name: demo
spec:
  ec2SecurityGroupName: demo
  ipProtocol: tcp
  fromPort: 443
  sourceCidrIp: 0.0.0.0/0
---
apiVersion: kloudformation.dev/v1alpha1
kind: Role
metadata:
  name: demo
spec:
  assumeRolePolicyDocument: |
    {
      "Version": "2012-10-17",
      "Statement": [{"Effect": "Allow", "Principal": {"Service": "ec2.amazonaws.com"}, "Action": "sts:AssumeRole"}]
    }
---
apiVersion: kloudformation.dev/v1alpha1
kind: IAMInstanceProfile
metadata:
  name: demo
spec: {}
---
apiVersion: kloudformation.dev/v1alpha1
kind: AddRoleToInstanceProfile
metadata:
  name: demo
spec:
  iamInstanceProfileName: demo
  iamRoleName: demo
---
apiVersion: kloudformation.dev/v1alpha1
kind: EC2Instance
metadata:
  name: demo
spec:
  imageId: ami-6cd6f714 # On AWS, put a current image of your region here.
  instanceType: t3.micro
  subnetName: demo
  ec2SecurityGroupName: demo
  iamInstanceProfileName: demo
  tags:
    - {key: Name, value: demo}
