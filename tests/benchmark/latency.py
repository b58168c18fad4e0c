"""How soon each thing follows the one before."""

import json
import socket
import subprocess
import time
from collections import defaultdict
from datetime import datetime
from pathlib import Path

from . import estates, report
from .site import FAIR_WEATHER, Site, sandbox

PENDING_S = 30


def pending(kloud: Path) -> None:
    """A cell's instance and NAT gateway are pending side by side, so the chain has one such state."""
    estate = estates.cells(1)
    with sandbox(kloud, FAIR_WEATHER | {"pending_s": PENDING_S}) as site:
        steps = {verb: [site.change(verb, estate)] for verb in ("apply", "delete")}
    report.costs(f"27 objects, with a chain of pending states of {PENDING_S} s", steps)


def hops(site: Site) -> list[float]:
    """From a function's log line that an object is Ready to the arrival of its dependent's first call."""
    site.change("apply", estates.deep_chain())
    lines = map(json.loads, (site.folder / "logs/functions.log").read_text().splitlines())
    ready = {
        line["span"]["object"].split("/")[0]: datetime.fromisoformat(line["timestamp"]).timestamp()
        for line in lines
        if line.get("reason") == "Available"
    }
    arrivals = defaultdict(list)
    for call in site.account("log"):
        arrivals[call["action"]].append(call["time"] - FAIR_WEATHER["write_ms" if call["writes"] else "read_ms"] / 1000)
    site.change("delete", estates.deep_chain())
    first_calls = {"VPC": "DescribeSubnets", "Subnet": "DescribeInstances"}
    return [min(arrivals[action]) - ready[kind] for kind, action in first_calls.items()]


def start_ms(site: Site, function: Path) -> float:
    """From the exec until the function asks Lambda's runtime API for its first event."""
    with socket.create_server(("127.0.0.1", 0)) as runtime:
        settings = {
            "_HANDLER": "EC2Instance",
            "AWS_LAMBDA_RUNTIME_API": f"127.0.0.1:{runtime.getsockname()[1]}",
            "AWS_LAMBDA_FUNCTION_NAME": "benchmark",
            "AWS_LAMBDA_FUNCTION_MEMORY_SIZE": "256",
            "AWS_LAMBDA_FUNCTION_VERSION": "1",
            "KLOUD_ACCOUNT": "123456789012",
            "KLOUD_CLUSTER": "benchmark",
            "KLOUD_FUNCTION_TIMEOUT": "60",
            "KLOUD_PARTITION": "aws",
            "KLOUD_RATE_SHARE": "90",
            "KLOUD_STATUS_QUEUE": site.env["AWS_ENDPOINT_URL_SQS"],
        }
        runtime.settimeout(30)
        start = time.monotonic()
        with subprocess.Popen(function, env=site.env | settings, stdout=subprocess.DEVNULL) as process:
            try:
                with runtime.accept()[0]:
                    return (time.monotonic() - start) * 1000
            finally:
                process.kill()


def latencies(kloud: Path, runs: int) -> None:
    with sandbox(kloud) as site:
        waits = [wait for _ in range(runs + 2) for wait in hops(site)]
        starts = [start_ms(site, kloud.with_name("bootstrap")) for _ in range(10)]
    rows = [
        ("A target Ready, until its dependent's first call", report.spread(waits)),
        ("A function ready for its first event", report.spread(starts, "ms")),
        ("kloud dev up", report.spread([site.start_seconds])),
    ]
    report.table("Latency", ["Measure", "Time"], rows)
