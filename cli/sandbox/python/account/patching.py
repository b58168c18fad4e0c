"""Decorators that change one of moto's functions, named like the function they decorate."""

from collections.abc import Callable
from typing import Any

Function = Callable[..., Any]


def replace(owner: object) -> Callable[[Function], Function]:
    def install(function: Function) -> Function:
        setattr(owner, function.__name__, function)
        return function

    return install


def around(owner: object) -> Callable[[Function], Function]:
    """The decorated function gets moto's own as its first argument."""

    def install(function: Function) -> Function:
        original = getattr(owner, function.__name__)
        setattr(owner, function.__name__, lambda *args, **kwargs: function(original, *args, **kwargs))
        return function

    return install


def computed(owner: type) -> Callable[[Function], Function]:
    """Makes the function a property, which moto's serialiser then finds by name."""

    def install(function: Function) -> Function:
        setattr(owner, function.__name__, property(function))
        return function

    return install
