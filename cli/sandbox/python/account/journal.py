"""The calls since the last reset: counted, and the latest in full."""

import time
from collections import Counter, deque
from typing import Any

from .calls import Call, Reply

LOG_LENGTH = 20_000


class Journal:
    def __init__(self) -> None:
        self.counts: Counter[tuple[str, str]] = Counter()
        self.log: deque[dict[str, Any]] = deque(maxlen=LOG_LENGTH)

    def record(self, call: Call, reply: Reply | None, *, answered: bool) -> None:
        error = reply.error_code if reply else None
        self.counts["writes" if call.writes else "reads", f"{call.service}:{call.action}"] += 1
        if error:
            self.counts["refused", error] += 1
        if not answered:
            self.counts["lost", call.action] += 1
        self.log.append(
            {
                "time": time.time(),
                "service": call.service,
                "region": call.region,
                "action": call.action,
                "params": call.params,
                "writes": call.writes,
                "error": error,
                "answered": answered,
            }
        )

    def since(self, start: float) -> list[dict[str, Any]]:
        return [call for call in self.log if call["time"] >= start]

    def totals(self) -> dict[str, dict[str, int]]:
        groups: dict[str, dict[str, int]] = {"reads": {}, "writes": {}, "refused": {}, "lost": {}}
        for (group, name), count in sorted(self.counts.items()):
            groups[group][name] = count
        return groups

    def reset(self) -> None:
        self.counts.clear()
        self.log.clear()
