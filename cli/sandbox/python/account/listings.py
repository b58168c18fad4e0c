"""EC2's listings as a caller sees them: in pages, and without what lag still hides."""

from operator import attrgetter
from typing import Any

from moto.core.responses import ActionResult
from moto.ec2.responses import EC2Response

from .calls import Refusal
from .lag import Lag
from .patching import Function, around
from .weather import Weather

# The largest page that a caller may ask for. Addresses have no pages, and moto pages instances itself.
PAGE_LIMITS = {
    "DescribeVpcs": 1000,
    "DescribeSubnets": 1000,
    "DescribeInternetGateways": 1000,
    "DescribeRouteTables": 100,
    "DescribeNatGateways": 1000,
    "DescribeSecurityGroups": 1000,
    "DescribeSecurityGroupRules": 1000,
    "DescribeNetworkInterfaces": 1000,
    "DescribeVolumes": 1000,
}
SMALLEST_PAGE = 5
ID_OF: dict[str, Function] = {
    **dict.fromkeys(PAGE_LIMITS, attrgetter("id")),
    "DescribeAddresses": attrgetter("allocation_id"),
    "DescribeInstances": lambda reservation: reservation.instances[0].id,
}


def one_page(items: list[Any], size: int, after: str) -> tuple[list[Any], str | None]:
    """The token is an ID, so that a deletion between two pages skips nothing."""
    rest = sorted((item for item in items if item.id > after), key=attrgetter("id"))
    return rest[:size], rest[size - 1].id if len(rest) > size else None


def install(weather: Weather, lag: Lag) -> None:
    # Trimming before moto serialises spares it the items that nobody will see.
    @around(EC2Response)
    def serialized(original: Function, response: Any, outcome: Any) -> Any:
        action = response._get_action()
        if action not in ID_OF or not isinstance(outcome.result, dict):
            return original(response, outcome)
        result = dict(outcome.result)
        listing = next(name for name in result if name != "NextToken")
        result[listing] = [item for item in result[listing] if not lag.hides(ID_OF[action](item))]
        asked = response._get_param("MaxResults")
        if asked is not None and action in PAGE_LIMITS:
            if not SMALLEST_PAGE <= asked <= PAGE_LIMITS[action]:
                raise Refusal("InvalidParameterValue", f"Value ( {asked} ) for parameter maxResults is invalid.")
            size, after = min(asked, int(weather.page) or asked), response._get_param("NextToken", "")
            result[listing], result["NextToken"] = one_page(result[listing], size, after)
        return original(response, ActionResult(result))
