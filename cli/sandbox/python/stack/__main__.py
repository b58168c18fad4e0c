"""Serves MiniStack and deploys the stack that the JSON file named on the command line describes."""

import asyncio
import gc
import json
import os
import resource
import socket
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import uvicorn
import uvloop
from ministack.app import app as ministack_app

from authorization.callers import Authority

from . import deploy, functions, meter, queues, shortcut, swarm_nodes, threads, triggers
from .permissions import guarded

OPEN_FILES = 10_240  # each function process costs several
REPORTS: dict[str, Callable[[], object]] = {
    "/_sandbox/function-pids": functions.live_pids,
    "/_sandbox/usage": meter.take,
}


async def app(scope: Any, receive: Any, send: Any) -> None:
    if report := REPORTS.get(scope.get("path")):
        await send({"type": "http.response.start", "status": 200, "headers": []})
        await send({"type": "http.response.body", "body": json.dumps(report()).encode()})
    elif not await shortcut.serve(scope, receive, send):
        await ministack_app(scope, receive, send)


async def announce_when_deployed(stack: dict[str, Any], url: str) -> None:
    await asyncio.to_thread(deploy.deploy, stack, url)
    gc.freeze()
    print("stack is ready", flush=True)


async def main(authority: Authority) -> None:
    port = int(os.environ["GATEWAY_PORT"])
    config = uvicorn.Config(
        guarded(app, authority),
        ws="none",
        lifespan="on",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        # A connection that the server closes as a client reuses it costs that client a retry.
        timeout_keep_alive=3600,
        timeout_graceful_shutdown=0,  # long polls would hold up a stop
    )
    # Listening first lets the deployment's calls queue up while MiniStack starts.
    listener = socket.create_server(("127.0.0.1", port), backlog=config.backlog)
    triggers.start()
    deploying = announce_when_deployed(authority.settings, f"http://127.0.0.1:{port}")
    await asyncio.gather(uvicorn.Server(config).serve([listener]), deploying)


soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft_limit, min(OPEN_FILES, hard_limit)), hard_limit))
deploy.patch()
functions.patch()
queues.patch()
threads.patch()
swarm_nodes.patch(os.environ["KLOUD_STACK"])
uvloop.run(main(Authority(Path(sys.argv[1]), os.environ["MINISTACK_REGION"])))
