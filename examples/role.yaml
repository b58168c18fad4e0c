# A role with an inline policy, a policy of its own and one that AWS manages.
---
apiVersion: kloudformation.dev/v1alpha1
kind: Role
metadata:
  name: reports
spec:
  description: Writes the nightly reports
  assumeRolePolicyDocument: |
    {
      "Version": "2012-10-17",
      "Statement": [{"Effect": "Allow", "Principal": {"Service": "ec2.amazonaws.com"}, "Action": "sts:AssumeRole"}]
    }
  inlinePolicies:
    write-reports: |
      {
        "Version": "2012-10-17",
        "Statement": [{"Effect": "Allow", "Action": "s3:PutObject", "Resource": "arn:aws:s3:::example-reports/*"}]
      }
---
apiVersion: kloudformation.dev/v1alpha1
kind: IAMPolicy
metadata:
  name: describe-instances
spec:
  policyDocument: |
    {
      "Version": "2012-10-17",
      "Statement": [{"Effect": "Allow", "Action": "ec2:DescribeInstances", "Resource": "*"}]
    }
---
apiVersion: kloudformation.dev/v1alpha1
kind: IAMAttachRolePolicy
metadata:
  name: reports-describe-instances
spec:
  iamRoleName: reports
  iamPolicyName: describe-instances
---
apiVersion: kloudformation.dev/v1alpha1
kind: IAMAttachRolePolicy
metadata:
  name: reports-ssm
spec:
  iamRoleName: reports
  policyArn: arn:aws:iam::aws:policy/AmazonSSMManagedInstanceCore
