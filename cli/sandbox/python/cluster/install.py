"""Installs conda-forge packages: install.py PREFIX SPEC..."""

import asyncio
import sys
import tempfile
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def main(prefix: Path, specs: list[str]) -> None:
    # Beside the prefix, so that files are linked and not copied.
    with tempfile.TemporaryDirectory(dir=prefix.parent) as downloads:
        gateway = Gateway(cache_dir=Path(downloads, "index"))
        records = await solve(["conda-forge"], specs, gateway=gateway, virtual_packages=VirtualPackage.detect())
        await install(records, prefix, cache_dir=Path(downloads, "packages"), show_progress=False)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), sys.argv[2:]))
