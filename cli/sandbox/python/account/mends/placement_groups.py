"""Placement groups, which moto lacks."""

from typing import Any

from moto.core.responses import ActionResult, EmptyResult
from moto.ec2 import utils
from moto.ec2.models.core import TaggedEC2Resource
from moto.ec2.responses import EC2Response

from ..backends import live_instances, used_regions
from ..calls import Refusal
from ..inventory import counter
from ..patching import replace

utils.EC2_RESOURCE_TO_PREFIX["placement-group"] = "pg"
utils.EC2_PREFIX_TO_RESOURCE["pg"] = "placement-group"
utils.filter_dict_attribute_mapping["placement-group-name"] = "placement_group"


class PlacementGroup(TaggedEC2Resource):
    def __init__(self, ec2: Any, params: dict[str, Any]) -> None:
        self.ec2_backend, self.id, self.params = ec2, utils.random_id(prefix="pg"), params

    def get_filter_value(self, filter_name: str, method_name: str | None = None) -> Any:
        if filter_name == "group-name":
            return self.params["GroupName"]
        return super().get_filter_value(filter_name, method_name)

    def view(self) -> dict[str, Any]:
        defaults: dict[str, Any] = {"partition": {"PartitionCount": 2}, "spread": {"SpreadLevel": "rack"}}
        state = {"GroupId": self.id, "State": "available", "Tags": self.get_tags()}
        return {**defaults.get(self.params["Strategy"], {}), **self.params, **state}


def groups_in(ec2: Any) -> dict[str, PlacementGroup]:
    groups: dict[str, PlacementGroup] = vars(ec2).setdefault("placement_groups", {})
    return groups


def named(ec2: Any, name: str) -> PlacementGroup:
    if name not in groups_in(ec2):
        raise Refusal("InvalidPlacementGroup.Unknown", f"The placement group '{name}' is unknown.")
    return groups_in(ec2)[name]


@replace(EC2Response)
def create_placement_group(response: Any) -> ActionResult:
    ec2, name = response.ec2_backend, response._get_param("GroupName")
    if name in groups_in(ec2):
        raise Refusal("InvalidPlacementGroup.Duplicate", f"The placement group '{name}' already exists.")
    given = {key: response._get_param(key) for key in ("GroupName", "Strategy", "PartitionCount", "SpreadLevel")}
    group = groups_in(ec2)[name] = PlacementGroup(ec2, {key: value for key, value in given.items() if value})
    group.add_tags(response._parse_tag_specification().get("placement-group", {}))
    return ActionResult({"PlacementGroup": group.view()})


@replace(EC2Response)
def describe_placement_groups(response: Any) -> ActionResult:
    ec2 = response.ec2_backend
    groups = [named(ec2, name) for name in response._get_param("GroupNames", []) or groups_in(ec2)]
    matching = utils.generic_filter(response._filters_from_querystring(), groups)
    return ActionResult({"PlacementGroups": [group.view() for group in matching]})


@replace(EC2Response)
def delete_placement_group(response: Any) -> ActionResult:
    ec2, name = response.ec2_backend, response._get_param("GroupName")
    named(ec2, name)
    if any(getattr(instance, "placement_group", None) == name for instance in live_instances(ec2)):
        raise Refusal("InvalidPlacementGroup.InUse", f"The placement group '{name}' is in use and may not be deleted.")
    del groups_in(ec2)[name]
    return EmptyResult()


@counter
def placement_groups() -> dict[str, int]:
    return {"placement_groups": sum(len(groups_in(ec2)) for ec2 in used_regions())}
