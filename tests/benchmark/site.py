"""A sandbox, the commands that run in it, and what they cost."""

import json
import os
import shlex
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, build_opener

from .estates import Estate

FAIR_WEATHER = {"read_ms": 100, "write_ms": 300, "throttle": 1}
PARTS = ("forwarder", "stack", "account", "api-server", "etcd", "controller-manager")
TEMPLATES_RATE_SHARE = 90
TICKS = os.sysconf("SC_CLK_TCK")


@dataclass
class Run:
    seconds: float
    output: str
    peak_mb: float
    # By part of the sandbox, with `command` and `functions`.
    cpu: dict[str, float]
    # By `AWS reads`, `AWS writes`, `throttled`, `DynamoDB`, `SQS` and `Kubernetes`.
    calls: dict[str, int]


def fetch(url: str, body: object = None) -> Any:
    with build_opener(ProxyHandler({})).open(url, None if body is None else json.dumps(body).encode()) as reply:
        return json.load(reply)


def cpu_seconds(pid: int) -> float:
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except FileNotFoundError:
        return 0
    return sum(map(int, fields[11:13])) / TICKS


def memory_mb(pid: int, field: str = "VmHWM") -> float:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next((int(line.split()[1]) / 1024 for line in lines if line.startswith(field)), 0)


class Site:
    def __init__(self, kloud: Path, folder: Path, start_seconds: float) -> None:
        self.program, self.folder, self.start_seconds = kloud, folder, start_seconds
        exports = (shlex.split(line)[1].split("=", 1) for line in (folder / "env").read_text().splitlines())
        self.env = dict(os.environ) | dict(exports)
        self.env["PATH"] = self.env["PATH"].replace("$PATH", os.environ["PATH"])

    def account(self, control: str, order: object = None) -> Any:
        return fetch(f"{self.env['AWS_ENDPOINT_URL']}/rough/{control}", order)

    def stack(self, report: str) -> Any:
        return fetch(f"{self.env['AWS_ENDPOINT_URL_SQS']}/_sandbox/{report}")

    def pid(self, part: str) -> int:
        return int((self.folder / "run" / f"{part}.pid").read_text())

    def cpu(self) -> Counter[str]:
        """In milliseconds."""
        used = {part: cpu_seconds(self.pid(part)) for part in PARTS}
        used["functions"] = sum(map(cpu_seconds, self.stack("function-pids")))
        return Counter({part: round(seconds * 1000) for part, seconds in used.items()})

    def kubernetes_calls(self) -> int:
        """Those about our objects and Events, without watches."""
        metrics = subprocess.check_output(["kubectl", "get", "--raw", "/metrics"], env=self.env, text=True)
        totals = (line for line in metrics.splitlines() if line.startswith("apiserver_request_total"))
        ours = (line for line in totals if "kloudformation.dev" in line or 'resource="events"' in line)
        return sum(int(line.split()[-1]) for line in ours if 'verb="WATCH"' not in line)

    def settle(self) -> None:
        """Waits until the functions have stopped calling the stack."""
        while self.stack("usage").get("read units"):
            time.sleep(0.5)

    def run(self, *command: str | Path, cwd: Path | None = None, codes: tuple[int, ...] = (0,)) -> Run:
        """Starts from rest and with full token buckets, whichever the tool."""
        self.settle()
        self.account("fill-buckets")
        self.account("calls/reset")
        requests, before = self.kubernetes_calls(), self.cpu()
        seconds, output, usage = timed(command, self.env, cwd, codes)
        cpu = {part: used / 1000 for part, used in (self.cpu() - before).items()}
        account, stack = self.account("calls"), self.stack("usage")
        calls = {
            "AWS reads": sum(account["reads"].values()),
            "AWS writes": sum(account["writes"].values()),
            "throttled": account["refused"].get("RequestLimitExceeded", 0),
            "DynamoDB": sum(count for name, count in stack.items() if name.startswith("dynamodb:")),
            "SQS": sum(count for name, count in stack.items() if name.startswith("sqs:")),
            "Kubernetes": self.kubernetes_calls() - requests,
        }
        return Run(seconds, output, usage.ru_maxrss / 1024, cpu | {"command": usage.ru_utime + usage.ru_stime}, calls)

    def file(self, estate: Estate, name: str = "estate") -> Path:
        path = self.folder / f"{name}.yaml"
        path.write_text(estate.manifests())
        return path

    def kloud(self, *arguments: str | Path) -> Run:
        return self.run(self.program, *arguments)

    def change(self, verb: str, estate: Estate) -> Run:
        """Applies or deletes, and checks the account."""
        run = self.kloud(verb, "-f", self.file(estate), "--timeout", "1h")
        self.expect(estate.inventory if verb == "apply" else {})
        return run

    def expect(self, inventory: dict[str, int]) -> None:
        """An empty one stands for an empty account. Any other need not name all that there is."""
        found = self.account("inventory")
        if (inventory.items() - found.items()) or (found and not inventory):
            raise SystemExit(f"the account holds {found}, and should hold {inventory}")


def timed(
    command: tuple[str | Path, ...], env: dict[str, str], cwd: Path | None = None, codes: tuple[int, ...] = (0,)
) -> tuple[float, str, Any]:
    with tempfile.TemporaryFile("w+") as output:
        start = time.monotonic()
        process = subprocess.Popen(command, env=env, cwd=cwd, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.monotonic() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        text = output.read()
    if process.returncode not in codes:
        raise SystemExit(f"{shlex.join(map(str, command))} exited with {process.returncode}:\n{text[-3000:]}")
    return seconds, text, usage


@contextmanager
def sandbox(kloud: Path, weather: dict[str, int] = FAIR_WEATHER) -> Iterator[Site]:
    """Under the throttle the stack has the template's own pace. Without one it has none."""
    # No scheduled sweep falls into a measurement.
    parameters = {"DriftSchedule": "rate(1 day)", "RateShare": TEMPLATES_RATE_SHARE if weather.get("throttle") else 0}
    with tempfile.TemporaryDirectory() as folder:
        options = [f"--parameter={name}={value}" for name, value in parameters.items()]
        up = timed((kloud, "dev", "up", "--dir", folder, "--programs", kloud.parent, *options), dict(os.environ))
        try:
            site = Site(kloud, Path(folder), up[0])
            site.account("set", weather)
            yield site
        finally:
            timed((kloud, "dev", "down", "--dir", folder), dict(os.environ))
