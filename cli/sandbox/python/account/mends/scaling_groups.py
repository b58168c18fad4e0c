"""Auto Scaling groups: the settings that moto drops, AWS's checks on sizes, and instances like any other."""

from typing import Any

from moto.autoscaling.models import AutoScalingBackend, FakeAutoScalingGroup, InstanceState, autoscaling_backends
from moto.autoscaling.responses import AutoScalingResponse
from moto.core.responses import ActionResult, EmptyResult

from ..calls import Refusal
from ..inventory import counter
from ..patching import Function, around, replace

# No group can launch this type, so that a test can have one that stays empty.
SOLD_OUT = "p5.48xlarge"
STATES = ("InService", "Pending", "Standby", "Terminating", "Total")
METRICS = [
    *(f"Group{state}{unit}" for state in STATES for unit in ("Instances", "Capacity")),
    *(f"WarmPool{state}Capacity" for state in ("Desired", "Warmed", "Pending", "Terminating", "Total")),
    *("GroupMinSize", "GroupMaxSize", "GroupDesiredCapacity"),
    *("GroupAndWarmPoolDesiredCapacity", "GroupAndWarmPoolTotalCapacity"),
]


def group_of(response: Any) -> Any:
    name = response._get_param("AutoScalingGroupName")
    if name not in response.autoscaling_backend.autoscaling_groups:
        raise Refusal("ValidationError", f"AutoScalingGroup name not found - {name}")
    return response.autoscaling_backend.autoscaling_groups[name]


def check_arguments(response: Any, least: int, most: int) -> None:
    given = response._get_param
    desired = given("DesiredCapacity", least)
    if not least <= desired <= most:
        text = f"Desired capacity:{desired} must be between the specified min size:{least} and max size:{most}"
        raise Refusal("ValidationError", text)
    shares = given("MixedInstancesPolicy.InstancesDistribution", {})
    if "SpotInstancePools" in shares and shares.get("SpotAllocationStrategy", "lowest-price") != "lowest-price":
        raise Refusal("ValidationError", "SpotInstancePools option is only available with the lowest-price strategy.")
    template = given("LaunchTemplate") or given("MixedInstancesPolicy.LaunchTemplate.LaunchTemplateSpecification", {})
    known = response.autoscaling_backend.ec2_backend.launch_templates
    if "LaunchTemplateId" in template and template["LaunchTemplateId"] not in known:
        raise Refusal("ValidationError", "The specified launch template does not exist.")


def keep_settings(response: Any, group: Any) -> None:
    given = response._get_param
    group.capacity_rebalance = given("CapacityRebalance", group.capacity_rebalance)
    group.max_instance_lifetime = given("MaxInstanceLifetime", getattr(group, "max_instance_lifetime", None))
    group.health_check_grace_period = given("HealthCheckGracePeriod", group.health_check_grace_period)


@around(AutoScalingResponse)
def create_auto_scaling_group(original: Function, response: Any) -> Any:
    name = response._get_param("AutoScalingGroupName")
    if name in response.autoscaling_backend.autoscaling_groups:
        raise Refusal("AlreadyExists", f"AutoScalingGroup by this name already exists - {name}")
    check_arguments(response, response._get_param("MinSize"), response._get_param("MaxSize"))
    outcome = original(response)
    keep_settings(response, group_of(response))
    return outcome


@around(AutoScalingResponse)
def update_auto_scaling_group(original: Function, response: Any) -> Any:
    """moto forgets a mix that the call does not repeat, and clamps the size by counting instances."""
    given, group = response._get_param, group_of(response)
    least, most = given("MinSize", group.min_size), given("MaxSize", group.max_size)
    check_arguments(response, least, most)
    response.params.setdefault("DesiredCapacity", min(max(group.desired_capacity, least), most))
    if group.mixed_instances_policy and not given("LaunchTemplate") and not given("MixedInstancesPolicy"):
        group.mixed_instances_policy["LaunchTemplate"]["LaunchTemplateSpecification"].pop("LaunchTemplateName")
        response.params["MixedInstancesPolicy"] = group.mixed_instances_policy
    outcome = original(response)
    keep_settings(response, group)
    return outcome


@around(AutoScalingResponse)
def delete_auto_scaling_group(original: Function, response: Any) -> Any:
    if group_of(response).instance_states and not response._get_param("ForceDelete"):
        raise Refusal("ResourceInUse", "You cannot delete an AutoScalingGroup while there are instances in the group.")
    return original(response)


@around(FakeAutoScalingGroup)
def set_desired_capacity(original: Function, group: Any, capacity: int | None) -> None:
    """moto loses an instance when it shares a mix out between spot and on demand."""
    mix, group.mixed_instances_policy = group.mixed_instances_policy, None
    overrides = mix["LaunchTemplate"].get("Overrides") if mix else None
    group.first_type = overrides[0].get("InstanceType") if overrides else None
    try:
        original(group, capacity)
    finally:
        group.mixed_instances_policy = mix


@around(FakeAutoScalingGroup)
def replace_autoscaling_group_instances(original: Function, group: Any, count: int, tags: dict[str, str]) -> None:
    if not group.ec2_launch_template:
        original(group, count, tags)
        return
    data = group.ec2_launch_template.get_version(group.launch_template_version).data
    instance_type = group.first_type or group.instance_type or "m1.small"
    group.failure = f"We currently do not have sufficient {SOLD_OUT} capacity." if instance_type == SOLD_OUT else None
    subnets = (group.vpc_zone_identifier or "").split(",")
    for _ in range(0 if group.failure else count):
        instance = group.ec2_backend.run_instances(
            group.image_id,
            1,
            group.user_data,
            [],
            instance_type=instance_type,
            is_instance_type_default=False,
            security_group_ids=data.get("SecurityGroupIds") or data.get("NetworkInterfaces", [{}])[0].get("Groups", []),
            subnet_id=subnets[len(group.instance_states) % len(subnets)] or None,
            tags={"instance": group.instance_tags | tags | {"aws:autoscaling:groupName": group.name}},
        ).instances[0]
        instance.placement_group = data.get("Placement", {}).get("GroupName")
        instance.nics[0].delete_on_termination = True
        group.instance_states.append(InstanceState(instance, autoscaling_group=group))


@replace(AutoScalingBackend)
def update_attached_target_groups(backend: Any, name: str) -> None:
    """moto refuses the group if an instance is still starting. AWS registers it later."""
    group = backend.autoscaling_groups[name]
    for arn in group.target_group_arns or []:
        [targets] = backend.elbv2_backend.describe_target_groups(None, [arn], None)
        for state in group.instance_states:
            targets.targets[state.instance.id] = {"Id": state.instance.id, "Port": targets.port}


@replace(AutoScalingResponse)
def describe_scaling_activities(response: Any) -> ActionResult:
    failure = getattr(group_of(response), "failure", None)
    return ActionResult({"Activities": [{"StatusCode": "Failed", "StatusMessage": failure}] if failure else []})


@replace(AutoScalingResponse)
def enable_metrics_collection(response: Any) -> ActionResult:
    group, asked = group_of(response), response._get_param("Metrics") or METRICS
    if unknown := sorted({*asked} - {*METRICS}):
        raise Refusal("ValidationError", f"Invalid metrics: {unknown}")
    group.metrics = sorted({*group.metrics, *asked})
    return EmptyResult()


@replace(AutoScalingResponse)
def disable_metrics_collection(response: Any) -> ActionResult:
    group = group_of(response)
    group.metrics = sorted({*group.metrics} - {*(response._get_param("Metrics") or METRICS)})
    return EmptyResult()


@counter
def scaling_groups() -> dict[str, int]:
    backends = [backend for account in autoscaling_backends.values() for backend in account.values()]
    groups = [group for backend in backends for group in backend.autoscaling_groups.values()]
    # The others come and go with a managed node group.
    return {"scaling_groups": sum(bool(group.ec2_launch_template) for group in groups)}
