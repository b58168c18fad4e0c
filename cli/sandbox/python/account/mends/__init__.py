"""Changes to moto where it lacks a call or gets one wrong. Importing a module applies its changes."""

import importlib
import pkgutil


def install() -> None:
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
