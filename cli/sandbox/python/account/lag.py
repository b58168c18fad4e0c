"""Eventual consistency: what was just created is unknown for a while."""

import re
import time

from .calls import Call, Refusal, Reply
from .weather import Weather

# The reply element that holds the new ID, and the error for that ID until it is known.
CREATES = {
    "CreateVpc": ("vpcId", "InvalidVpcID.NotFound"),
    "CreateSubnet": ("subnetId", "InvalidSubnetID.NotFound"),
    "CreateInternetGateway": ("internetGatewayId", "InvalidInternetGatewayID.NotFound"),
    "CreateRouteTable": ("routeTableId", "InvalidRouteTableID.NotFound"),
    "CreateNatGateway": ("natGatewayId", "NatGatewayNotFound"),
    "AllocateAddress": ("allocationId", "InvalidAllocationID.NotFound"),
    "CreateSecurityGroup": ("groupId", "InvalidGroup.NotFound"),
    "RunInstances": ("instanceId", "InvalidInstanceID.NotFound"),
    "CreateVolume": ("volumeId", "InvalidVolume.NotFound"),
}


def unknown_profile(name: str) -> Refusal:
    text = f"Value ({name}) for parameter iamInstanceProfile.name is invalid. Invalid IAM Instance Profile name"
    return Refusal("InvalidParameterValue", text)


class Lag:
    def __init__(self, weather: Weather) -> None:
        self.weather = weather
        self.born: dict[str, tuple[float, Refusal]] = {}

    def note_creation(self, call: Call, reply: Reply) -> None:
        if call.action == "CreateInstanceProfile":
            name = call.params["InstanceProfileName"]
            self.born[f"profile/{name}"] = (time.monotonic(), unknown_profile(name))
        elif call.service == "ec2" and call.action in CREATES:
            element, code = CREATES[call.action]
            for new in re.findall(f"<{element}>([^<]+)<", reply.body.decode()):
                self.born[new] = (time.monotonic(), Refusal(code, f"The ID '{new}' does not exist"))

    def hides(self, name: str) -> bool:
        return name in self.born and time.monotonic() - self.born[name][0] < self.weather.lag_s

    def refuse_unknown_ids(self, call: Call) -> None:
        for key, value in call.params.items():
            name = "profile/" + value.rsplit("/", 1)[-1] if key.startswith("IamInstanceProfile.") else value
            if not key.startswith(("Filter.", "Tag")) and self.hides(name):
                raise self.born[name][1].with_traceback(None)
