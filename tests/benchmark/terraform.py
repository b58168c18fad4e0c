"""The fastest peer that runs without a cloud."""

import os
import subprocess
import sys
from pathlib import Path

from .estates import Estate
from .site import Run, Site

PACKAGES = ("terraform ==1.15.5", "terraform-provider-aws ==6.46.0")
INSTALLER = Path(__file__).parents[2] / "cli/sandbox/python/cluster/install.py"


def installed(cache: Path) -> Path:
    prefix = cache / "-".join(package.replace(" ==", "-") for package in PACKAGES)
    if not (prefix / "complete").exists():
        subprocess.run([sys.executable, INSTALLER, prefix, *PACKAGES], check=True)
        (prefix / "complete").touch()
    return prefix


class Terraform:
    def __init__(self, site: Site, prefix: Path) -> None:
        self.site, self.prefix, self.folder = site, prefix, site.folder / "terraform"
        self.folder.mkdir()
        site.env |= {"CHECKPOINT_DISABLE": "1", "TF_CLI_CONFIG_FILE": os.devnull}

    def run(self, estate: Estate, verb: str, *options: str) -> Run:
        (self.folder / "main.tf.json").write_text(estate.terraform())
        program = self.prefix / "bin/terraform"
        if not (self.folder / ".terraform").exists():
            self.site.run(program, "init", "-plugin-dir", self.prefix / "plugins", cwd=self.folder)
        return self.site.run(program, verb, "-parallelism=100", "-no-color", *options, cwd=self.folder)

    def check(self, estate: Estate) -> Run:
        return self.run(estate, "plan", "-detailed-exitcode")

    def change(self, verb: str, estate: Estate) -> Run:
        run = self.run(estate, verb, "-auto-approve")
        self.site.expect(estate.inventory if verb == "apply" else {})
        return run
