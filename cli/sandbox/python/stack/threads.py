"""Keeps MiniStack's waiting threads asleep.

It has several for each function process, and each wakes ten times a second or more. On a busy machine, a few hundred
of them leave the thread that serves requests hardly any of the interpreter's lock.
"""

import queue
import socketserver
from typing import Any

from ministack.core import lambda_runtime

# Only the end of a function process is noticed this late. Events and replies wake their threads at once.
NAP_S = 1.0


class PatientReader:
    def __init__(self, events: queue.Queue[Any]) -> None:
        self.events = events

    def get(self, timeout: float) -> Any:
        return self.events.get(timeout=max(timeout, NAP_S))


def patch() -> None:
    build_handler_class = lambda_runtime.ProvidedWorker._build_handler_class
    serve_forever = socketserver.BaseServer.serve_forever

    def with_patient_reader(worker: Any, generation: int, events: queue.Queue[Any]) -> Any:
        return build_handler_class(worker, generation, PatientReader(events))

    def serve_patiently(server: socketserver.BaseServer, poll_interval: float = NAP_S) -> None:
        serve_forever(server, max(poll_interval, NAP_S))

    lambda_runtime.ProvidedWorker._build_handler_class = with_patient_reader
    setattr(socketserver.BaseServer, "serve_forever", serve_patiently)  # noqa: B010
    lambda_runtime._PROVIDED_POLL = NAP_S / 4
