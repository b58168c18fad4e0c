# A server with an SSH key, a fixed address and a data volume, and then the network that it is in.
---
# The key is made in the cluster. Its private half is in the Secret server-private-key, under PrivateKey.
apiVersion: kloudformation.dev/v1alpha1
kind: EC2KeyPair
metadata:
  name: server
spec: {}
---
apiVersion: kloudformation.dev/v1alpha1
kind: EC2SecurityGroup
metadata:
  name: server
spec:
  vpcName: server
  description: SSH in, HTTPS out
---
apiVersion: kloudformation.dev/v1alpha1
kind: AuthorizeEC2SecurityGroupIngress
metadata:
  name: server-ssh
spec:
  ec2SecurityGroupName: server
  ruleName: SSH from the office
  ipProtocol: tcp
  fromPort: 22
  sourceCidrIp: 203.0.113.0/24
---
# With this rule, the group loses AWS's rule that lets everything out.
apiVersion: kloudformation.dev/v1alpha1
kind: AuthorizeEC2SecurityGroupEgress
metadata:
  name: server-https
spec:
  ec2SecurityGroupName: server
  ipProtocol: tcp
  fromPort: 443
  destinationCidrIp: 0.0.0.0/0
---
apiVersion: kloudformation.dev/v1alpha1
kind: EC2Instance
metadata:
  name: server
spec:
  imageId: ami-6cd6f714 # On AWS, put a current image of your region here.
  instanceType: t3.micro
  subnetName: server
  ec2KeyPair: server
  ec2SecurityGroupName: server
  rootVolume:
    size: 20
    volumeType: gp3
  userData: |
    #!/bin/sh
    echo "Made by Kloudformation" > /etc/motd
---
apiVersion: kloudformation.dev/v1alpha1
kind: EIP
metadata:
  name: server
spec: {}
---
apiVersion: kloudformation.dev/v1alpha1
kind: EIPAssociation
metadata:
  name: server
spec:
  allocationName: server
  ec2InstanceName: server
---
# Deleting the object deletes the data. To keep it, set deletionPolicy to Snapshot or Retain, and apply that before
# you delete.
apiVersion: kloudformation.dev/v1alpha1
kind: Volume
metadata:
  name: server-data
spec:
  availabilityZone: us-west-2a
  size: 50
  volumeType: gp3
---
apiVersion: kloudformation.dev/v1alpha1
kind: EC2VolumeAttachment
metadata:
  name: server-data
spec:
  volumeName: server-data
  ec2InstanceName: server
  devicePath: /dev/xvdb
---
apiVersion: kloudformation.dev/v1alpha1
kind: VPC
metadata:
  name: server
spec:
  cidrBlock: 10.30.0.0/16
  enableDnsHostnames: true
  tags:
    - {key: Name, value: server}
---
apiVersion: kloudformation.dev/v1alpha1
kind: InternetGateway
metadata:
  name: server
spec: {}
---
apiVersion: kloudformation.dev/v1alpha1
kind: InternetGatewayAttachment
metadata:
  name: server
spec:
  vpcName: server
  internetGatewayName: server
---
apiVersion: kloudformation.dev/v1alpha1
kind: Subnet
metadata:
  name: server
spec:
  vpcName: server
  cidrBlock: 10.30.0.0/24
  availabilityZone: us-west-2a
---
apiVersion: kloudformation.dev/v1alpha1
kind: RouteTable
metadata:
  name: server
spec:
  vpcName: server
---
apiVersion: kloudformation.dev/v1alpha1
kind: RouteTableAssociation
metadata:
  name: server
spec:
  subnetName: server
  routeTableName: server
---
apiVersion: kloudformation.dev/v1alpha1
kind: Route
metadata:
  name: server
spec:
  routeTableName: server
  destinationCidrBlock: 0.0.0.0/0
  gatewayName: server
