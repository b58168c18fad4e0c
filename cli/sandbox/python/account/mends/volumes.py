"""Volumes: the figures that go with a type, and attachments."""

from typing import Any

from moto.ec2.models import EC2Backend
from moto.ec2.models.elastic_block_store import VolumeAttachment

from ..patching import Function, around, computed

GP3_IOPS, GP3_THROUGHPUT = 3000, 125


def fit_figures_to_type(volume: Any) -> Any:
    if volume.volume_type == "gp3":
        volume.iops, volume.throughput = volume.iops or GP3_IOPS, volume.throughput or GP3_THROUGHPUT
    else:
        volume.throughput = None
        if volume.volume_type not in ("io1", "io2"):
            volume.iops = None
    return volume


@around(EC2Backend)
def create_volume(original: Function, *args: Any, **kwargs: Any) -> Any:
    return fit_figures_to_type(original(*args, **kwargs))


@around(EC2Backend)
def modify_volume(original: Function, *args: Any) -> Any:
    return fit_figures_to_type(original(*args))


@computed(VolumeAttachment)
def delete_on_termination(attachment: Any) -> bool:
    disk = attachment.instance.block_device_mapping.get(attachment.device)
    return bool(disk and disk.delete_on_termination)
