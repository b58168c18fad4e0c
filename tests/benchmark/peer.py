"""Both tools in turn, on the same estates and the same account."""

import re
from collections import defaultdict
from pathlib import Path

from . import estates, report
from .site import Run, Site, sandbox
from .terraform import Terraform

Steps = defaultdict[str, list[Run]]
# Each of our steps, and the one of Terraform's that it is held against.
RIVALS = {
    "create": "create",
    "create with kubectl": "create",
    "check": "check",
    "plan": "check",
    "import": "check",
    "edit": "edit",
    "delete": "delete",
    "delete with kubectl": "delete",
}
# kubectl's own waits make five requests a second, which is 108 s for 540 objects, so these ask for a listing instead.
LISTING = "kubectl get kloud --no-headers --ignore-not-found"
KUBECTL_APPLY = f'kubectl apply --server-side -f "$0" && while {LISTING} | grep -qv " True "; do sleep 1; done'
KUBECTL_DELETE = f'kubectl delete --wait=false -f "$0" && while {LISTING} | grep -q .; do sleep 1; done'


def edit(site: Site, run: Run) -> Run:
    writes = site.account("calls")["writes"]
    if writes != {"ec2:ModifySubnetAttribute": 1}:
        raise SystemExit(f"the edit wrote {writes}")
    return run


def our_turn(site: Site, cells: int, steps: Steps) -> None:
    estate = estates.cells(cells)
    steps["create"].append(site.change("apply", estate))
    steps["check"].append(site.kloud("drift"))
    steps["plan"].append(site.kloud("plan", "-f", site.file(estate)))
    vpcs = re.findall(r"vpc-[0-9a-f]+", site.run("kubectl", "get", "kvpc").output)
    steps["import"].append(site.kloud("import", "--observe-only", "--vpc", ",".join(vpcs)))
    steps["edit"].append(edit(site, site.change("apply", estates.cells(cells, edited=True))))
    steps["delete"].append(site.change("delete", estate))


def kubectl_turn(site: Site, cells: int, steps: Steps) -> None:
    estate = estates.cells(cells)
    steps["create with kubectl"].append(site.run("sh", "-c", KUBECTL_APPLY, site.file(estate)))
    site.expect(estate.inventory)
    steps["delete with kubectl"].append(site.run("sh", "-c", KUBECTL_DELETE, site.file(estate)))
    site.expect({})


def their_turn(terraform: Terraform, cells: int, steps: Steps) -> None:
    estate = estates.cells(cells)
    steps["create"].append(terraform.change("apply", estate))
    steps["check"].append(terraform.check(estate))
    steps["edit"].append(edit(terraform.site, terraform.change("apply", estates.cells(cells, edited=True))))
    steps["delete"].append(terraform.change("destroy", estate))


def throttles_floor(cells: int) -> int:
    """Seconds until the last NAT gateway may be asked for: ten at once, then one a second."""
    return max(cells - 10, 0)


def compare(kloud: Path, prefix: Path | None, cells: int, runs: int) -> None:
    """Without Terraform's prefix, only our side is timed."""
    ours: Steps = defaultdict(list)
    theirs: Steps = defaultdict(list)
    with sandbox(kloud) as site:
        terraform = prefix and Terraform(site, prefix)
        for _ in range(runs):
            our_turn(site, cells, ours)
            if terraform:
                their_turn(terraform, cells, theirs)
        kubectl_turn(site, cells, ours)
    size = f"{cells * 27} objects"
    if theirs:
        pairs = ((step, ours[step], theirs[rival]) for step, rival in RIVALS.items() if step in ours)
        rows = [(step, report.times(a), report.times(b), report.ratio(a, b)) for step, a, b in pairs]
        report.table(size, ["Step", "Kloudformation", "Terraform", "Ratio"], rows)
        report.costs(f"{size}: Terraform", theirs)
    report.costs(f"{size}: Kloudformation, with the throttle's floor at {throttles_floor(cells)} s", ours)
