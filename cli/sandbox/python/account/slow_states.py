"""States that take time to pass: pending, shutting-down, deleting and a busy detach."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from moto.core.responses import ActionResult
from moto.ec2.models import EC2Backend
from moto.ec2.models.instances import Instance, InstanceState
from moto.ec2.responses import EC2Response

from .backends import free_addresses_of
from .calls import Refusal
from .patching import Function, around, replace
from .weather import Weather


def end_nat(nat: Any, state: str) -> None:
    nat.state = state
    free_addresses_of(nat._eni)
    nat.ec2_backend.enis.pop(nat._eni.id, None)


def fail_nat(nat: Any, failure: Refusal) -> None:
    nat.failure_code, nat.failure_message = failure.code, failure.message
    end_nat(nat, "failed")


class SlowStates:
    def __init__(self, weather: Weather) -> None:
        self.weather = weather
        # By resource ID: when its passage began, and what ends it.
        self.passages: dict[str, tuple[float, Callable[[], object]]] = {}
        self.next_nat_failure: Refusal | None = None
        self.busy_volumes: set[str] = set()
        self.held_detaches: dict[str, Any] = {}
        self.slow_instances()
        self.slow_nats()
        self.slow_detaches()

    def settle(self) -> None:
        """Runs before each call, so a change to `pending_s` also applies to what is under way."""
        now = time.monotonic()
        for name, (began, finish) in list(self.passages.items()):
            if now - began >= self.weather.pending_s:
                del self.passages[name]
                finish()
        for name in self.held_detaches.keys() - self.busy_volumes:
            attachment = self.held_detaches.pop(name)
            if attachment.volume.attachment is attachment:
                attachment.volume.ec2_backend.detach_volume(name, attachment.instance.id, attachment.device)

    def begin(self, resource: Any, finish: Callable[[], object]) -> None:
        self.passages[resource.id] = (time.monotonic(), finish)

    def slow_instances(self) -> None:
        @around(EC2Backend)
        def run_instances(original: Function, *args: Any, **kwargs: Any) -> Any:
            reservation = original(*args, **kwargs)
            for instance in reservation.instances:
                self.begin(instance, partial(setattr, instance, "_state", instance._state))
                instance._state = InstanceState("pending", 0)
            return reservation

        @around(Instance)
        def terminate(original: Function, instance: Any) -> Any:
            previous = instance._state
            if previous.name not in ("shutting-down", "terminated"):
                instance._state = InstanceState("shutting-down", 32)
                self.begin(instance, partial(original, instance))
            return previous

    def slow_nats(self) -> None:
        @around(EC2Backend)
        def create_nat_gateway(original: Function, *args: Any, **kwargs: Any) -> Any:
            nat = original(*args, **kwargs)
            nat.state = "pending"
            failure, self.next_nat_failure = self.next_nat_failure, None
            self.begin(nat, partial(fail_nat, nat, failure) if failure else partial(setattr, nat, "state", "available"))
            return nat

        @replace(EC2Backend)
        def delete_nat_gateway(ec2: Any, nat_gateway_id: str) -> Any:
            [nat] = ec2.describe_nat_gateways(None, [nat_gateway_id])
            if nat.state not in ("deleting", "deleted"):
                nat.state = "deleting"
                self.begin(nat, partial(end_nat, nat, "deleted"))
            return nat

    def slow_detaches(self) -> None:
        @around(EC2Response)
        def detach_volume(original: Function, response: Any) -> Any:
            ec2, name = response.ec2_backend, response._get_param("VolumeId")
            attachment = ec2.get_volume(name).attachment
            is_held = name in self.busy_volumes and attachment.instance.state != "stopped"
            if not is_held or response._get_param("Force"):
                return original(response)
            attachment.status = attachment.instance.block_device_mapping[attachment.device].status = "busy"
            self.held_detaches[name] = attachment
            return ActionResult(attachment)
