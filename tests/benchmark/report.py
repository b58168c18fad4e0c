"""Medians, spreads and ratios, as Markdown."""

from collections.abc import Iterable, Sequence
from statistics import median

from .site import Run

OURS = ("command", "forwarder", "functions")
CALLS = ("AWS reads", "AWS writes", "throttled", "DynamoDB", "SQS", "Kubernetes")
OTHERS = {"MiniStack": ("stack",), "moto": ("account",), "Kubernetes": ("api-server", "etcd", "controller-manager")}


def spread(values: Sequence[float], unit: str = "s") -> str:
    digits = 2 if median(values) < 2 else 1
    middle = f"{median(values):.{digits}f} {unit}"
    return f"{middle} ({min(values):.{digits}f} to {max(values):.{digits}f})" if len(values) > 1 else middle


def times(runs: Sequence[Run]) -> str:
    return spread([run.seconds for run in runs])


def ratio(ours: Sequence[Run], theirs: Sequence[Run]) -> str:
    return f"{median(run.seconds for run in theirs) / median(run.seconds for run in ours):.1f}x"


def cpu(run: Run, parts: Iterable[str] = OURS) -> float:
    return sum(run.cpu.get(part, 0) for part in parts)


def table(title: str, heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n")
    for row in heads, ["---"] * len(heads), *rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def costs(title: str, steps: dict[str, list[Run]]) -> None:
    def row(step: str, runs: list[Run]) -> list[object]:
        groups = [*((part,) for part in OURS), *OTHERS.values()]
        used = [f"{median(cpu(run, parts) for run in runs):.1f}" for parts in groups]
        calls = [round(median(run.calls[name] for run in runs)) for name in CALLS]
        return [step, times(runs), *calls, *used, round(max(run.peak_mb for run in runs))]

    heads = ["Step", "Time", *CALLS, *(f"CPU s: {name}" for name in (*OURS, *OTHERS)), "Command's MB"]
    table(title, heads, (row(step, runs) for step, runs in steps.items()))
