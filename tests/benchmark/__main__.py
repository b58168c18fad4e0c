import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

from . import latency, peer, scale, terraform


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description="Prints the figures of docs/performance.md.")
    parser.add_argument("parts", nargs="*", help="default: all")
    parser.add_argument("--kloud", type=Path, required=True, help="beside the other two programs; default: a new build")
    parser.add_argument("--cache", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--cells", type=int, nargs="+", default=[1, 3, 20, 25], help="the sizes for peer")
    parser.add_argument("--growth", type=int, nargs="+", default=[37, 371], help="the sizes for growth, in cells")
    parser.add_argument("--alone", action="store_true", help="leave Terraform out")
    options = parser.parse_args()
    kloud = options.kloud.resolve()

    def against_terraform() -> None:
        prefix = None if options.alone else terraform.installed(options.cache)
        for cells in options.cells:
            peer.compare(kloud, prefix, cells, options.runs)

    parts: dict[str, Callable[[], None]] = {
        "peer": against_terraform,
        "pending": partial(latency.pending, kloud),
        "latency": partial(latency.latencies, kloud, options.runs),
        "offline": partial(scale.offline, kloud, options.runs),
        "fairness": partial(scale.fairness, kloud),
        **{name: partial(scale.shape, kloud, *shape) for name, shape in scale.SHAPES.items()},
        "growth": partial(scale.growth, kloud, options.growth),
    }
    if unknown := set(options.parts) - parts.keys():
        parser.error(f"no such part: {', '.join(sorted(unknown))}. There are: {', '.join(parts)}")
    for name in options.parts or parts:
        parts[name]()


main()
