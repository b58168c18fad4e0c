"""How cost grows with size, and shapes other than the cell."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from . import estates, report
from .estates import Estate
from .site import FAIR_WEATHER, Run, Site, cpu_seconds, fetch, memory_mb, sandbox, timed

REST_S = 10


def offline(kloud: Path, runs: int) -> None:
    estate = estates.cells(371)
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
        file.write(estate.manifests())
        file.flush()
        rows = [
            (verb, report.spread([timed((kloud, verb, "-f", file.name), dict(os.environ))[0] for _ in range(runs)]))
            for verb in ("validate", "convert")
        ]
    report.table(f"{len(estate.objects)} objects, offline", ["Command", "Time"], rows)


def sweep(site: Site) -> None:
    """The scheduled one, in the functions."""
    event = {"detail-type": "Scheduled Event", "source": "aws.events", "detail": {}}
    url = f"{site.env['AWS_ENDPOINT_URL_LAMBDA']}/2015-03-31/functions/{site.env['KLOUD_STACK']}-Drift/invocations"
    if not fetch(url, event).get("sweeps"):
        raise SystemExit("no sweep started")
    time.sleep(1)


def forwarder_at_rest(site: Site) -> tuple[float, float]:
    """Its peak memory so far, and the share of a core that it uses."""
    pid = site.pid("forwarder")
    before = cpu_seconds(pid)
    time.sleep(REST_S)
    return memory_mb(pid), (cpu_seconds(pid) - before) / REST_S


def one_size(kloud: Path, cells: int) -> Iterator[tuple[str, str]]:
    estate = estates.cells(cells)
    count = len(estate.objects)
    with sandbox(kloud, {}) as site:
        empty_mb = memory_mb(site.pid("forwarder"))
        steps = {"apply": [site.change("apply", estate)], "tree": [site.kloud("tree")]}
        steps["why"] = [site.kloud("why", "VPC/cell0")]
        steps["apply again"] = [site.change("apply", estate)]
        sweep(site)
        site.settle()
        function_mb = max(map(memory_mb, site.stack("function-pids")))
        full_mb, busy = forwarder_at_rest(site)
    report.costs(f"{count} objects, with no delay and no throttle", steps)
    applied = steps["apply"][0]
    for name in report.CALLS:
        yield f"{name} for each object", f"{applied.calls[name] / count:.1f}"
    yield "Our CPU for each object", f"{report.cpu(applied) / count * 1000:.1f} ms"
    yield "The forwarder, empty", f"{empty_mb:.0f} MB"
    yield "The forwarder at its peak", f"{full_mb:.0f} MB"
    yield "The forwarder, for each object", f"{(full_mb - empty_mb) / count * 1024:.1f} KB"
    yield "The forwarder's CPU at rest", f"{busy:.1%}"
    yield "The largest function at its peak, with a sweep", f"{function_mb:.0f} MB"


def growth(kloud: Path, sizes: list[int]) -> None:
    columns = [dict(one_size(kloud, cells)) for cells in sizes]
    rows = [(measure, *(column[measure] for column in columns)) for measure in columns[0]]
    report.table("Growth", ["Measure", *(f"{cells * 27} objects" for cells in sizes)], rows)


SHAPES = {
    "chain": ("A chain of four", estates.deep_chain()),
    "wide": ("One VPC with 1,000 dependents", estates.wide_vpc(1000)),
    "set": ("A set of 500 machines", estates.machine_set(500)),
    "clusters": ("Ten ClusterConfigs", estates.clusters(10)),
    "regions": (
        "A cell in each of four regions",
        estates.regions(["us-west-2", "us-east-1", "eu-west-1", "sa-east-1"]),
    ),
}


def shape(kloud: Path, title: str, estate: Estate) -> None:
    """The throttle is off: under it these would only measure its floor."""
    with sandbox(kloud, FAIR_WEATHER | {"throttle": 0}) as site:
        steps: dict[str, list[Run]] = {"apply": [site.change("apply", estate)]}
        site.account("set", FAIR_WEATHER)
        steps["plan"] = [site.kloud("plan", "-f", site.file(estate))]
        steps["drift"] = [site.kloud("drift")]
        steps["tree"] = [site.kloud("tree")]
        if vpcs := [one["metadata"]["name"] for one in estate.objects if one["kind"] == "VPC"]:
            vpc = site.run("kubectl", "get", "kvpc", vpcs[0], "-o", "jsonpath={.status.id}").output
            steps["import"] = [site.kloud("import", "--observe-only", "--vpc", vpc)]
        site.account("set", {"throttle": 0})
        steps["delete"] = [site.change("delete", estate)]
    report.costs(title, steps)


def fairness(kloud: Path) -> None:
    small, large = estates.cells(1, prefix="small"), estates.cells(60)
    with sandbox(kloud) as site:
        site.run("kubectl", "create", "namespace", "busy")
        alone = site.change("apply", small).seconds
        site.change("delete", small)
        command: list[str | Path] = [kloud, "apply", "-n", "busy", "-f", site.file(large, "large")]
        with subprocess.Popen(command, env=site.env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as busy:
            started = time.monotonic()
            # By then its instances and NAT gateways stand in line.
            while site.account("inventory").get("nat_gateways", 0) < 12:
                time.sleep(1)
            beside = timed((kloud, "apply", "-f", site.file(small)), site.env)[0]
            was_busy = busy.poll() is None
        if busy.returncode or not was_busy:
            raise SystemExit("the large apply failed, or ended before the small one")
        whole = time.monotonic() - started
        site.expect(estates.cells(61).inventory)
    rows = [("27 objects, alone", alone), ("27 objects, during the large apply", beside), ("1,620 objects", whole)]
    report.table("Two namespaces", ["Apply", "Time"], [(what, report.spread([took])) for what, took in rows])
