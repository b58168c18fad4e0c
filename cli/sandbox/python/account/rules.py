"""Faults aimed at particular calls."""

from dataclasses import dataclass
from typing import Any

from .calls import Call, Refusal


@dataclass
class Effect:
    refusal: Refusal | None = None
    carried_out: bool = True
    answered: bool = True
    hold_s: float = 0


def parse_effect(effect: Any) -> Effect:
    match effect:
        case "lose":
            return Effect(answered=False)
        case "ignore":
            return Effect(carried_out=False, answered=False)
        case {"hold": int(seconds) | float(seconds)} if seconds >= 0:
            return Effect(hold_s=seconds)
        case {"refuse": {"code": str(code), "message": str(message)}}:
            return Effect(refusal=Refusal(code, message, int(effect["refuse"].get("status") or 400)))
    raise ValueError(f"no such effect: {effect!r}")


@dataclass
class Rule:
    action: str
    effect: Any
    contains: str | None = None
    times: int | None = None  # how many more calls it strikes; None is all

    def __post_init__(self) -> None:
        parse_effect(self.effect)
        if not isinstance(self.contains, str | None) or not isinstance(self.times, int | None):
            raise TypeError("`contains` is a string and `times` an integer")

    def matches(self, call: Call) -> bool:
        if self.action != call.action or (self.times is not None and self.times <= 0):
            return False
        texts = call.params.values() or (call.target, call.body.decode(errors="replace"))
        return self.contains is None or any(self.contains in text for text in texts)


def effect_on(call: Call, rules: list[Rule]) -> Effect:
    """The first rule that matches strikes, and uses up one of its times."""
    for rule in rules:
        if rule.matches(call):
            if rule.times is not None:
                rule.times -= 1
            return parse_effect(rule.effect)
    return Effect()
