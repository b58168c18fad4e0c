"""An AWS account on loopback: moto, with the habits of real AWS that moto lacks."""

import os

# moto reads these as it is imported.
os.environ["MOTO_IAM_LOAD_MANAGED_POLICIES"] = "true"
os.environ["MOTO_DISABLE_GLOBAL_CORS"] = "true"
os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
