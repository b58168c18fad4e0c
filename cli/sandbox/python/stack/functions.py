"""Changes to how MiniStack runs functions."""

import subprocess
from functools import partial
from typing import Any

from ministack.core import lambda_runtime
from ministack.services import eventbridge, lambda_svc

Worker = lambda_runtime.ProvidedWorker
processes: set[subprocess.Popen[bytes]] = set()


class FunctionProcess(subprocess.Popen[bytes]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Our standard input is the lock that shows this part as running, for as long as any process has it.
        if kwargs.get("stdin") == subprocess.DEVNULL:
            kwargs["stdin"] = None
        super().__init__(*args, **kwargs)
        if "AWS_LAMBDA_RUNTIME_API" in (kwargs.get("env") or {}):
            processes.add(self)


def live_pids() -> list[int]:
    processes.difference_update([process for process in processes.copy() if process.poll() is not None])
    return sorted(process.pid for process in processes.copy())


def concurrency(mapping: dict[str, Any], *_: Any) -> int:
    """MiniStack's CloudFormation leaves a number that came from a parameter as text."""
    return int(mapping.get("ScalingConfig", {}).get("MaximumConcurrency", lambda_svc._ESM_SQS_DEFAULT_CONCURRENCY))


def patch() -> None:
    build_handler_class = Worker._build_handler_class

    def without_nagle(*args: Any) -> Any:
        handler_class = build_handler_class(*args)
        handler_class.disable_nagle_algorithm = True
        return handler_class

    Worker._build_handler_class = without_nagle
    vars(subprocess)["Popen"] = FunctionProcess
    # Functions write straight to their log file, so there is no output to wait for or to keep in memory.
    Worker._drain_stderr_bounded = lambda *_, **__: ""
    lambda_svc._emit_lambda_logs = lambda_svc._emit_lambda_metrics = lambda *_, **__: None
    lambda_svc._sqs_esm_concurrency = concurrency
    eventbridge._SCHEDULER_TICK_INTERVAL = 1
    # The account sends no events, so a user sends them in its name.
    eventbridge._put_events = partial(eventbridge._put_events, allow_aws_source=True)
