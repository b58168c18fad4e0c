"""Hands a call to moto."""

import importlib
import traceback
from urllib.parse import urlencode, urlsplit

from moto.core.utils import get_service_model
from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
from werkzeug.test import EnvironBuilder, run_wsgi_app

from .calls import Call, Refusal, Reply

WARM_UP_CALLS = (("ec2", "DescribeVpcs"), ("iam", "ListRoles"), ("sts", "GetCallerIdentity"))
# What moto imports in the middle of a launch, a termination or an encrypted volume's creation.
LATE_IMPORTS = ("moto.autoscaling", "moto.elbv2", "moto.kms")


class Moto:
    def __init__(self) -> None:
        self.app = DomainDispatcherApplication(create_backend_app)

    def run(self, call: Call) -> Reply:
        url = urlsplit(call.target)
        body = urlencode(call.params).encode() if call.params else call.body
        headers = [(name, value) for name, value in call.headers.items() if name.lower() != "content-length"]
        request = EnvironBuilder(url.path, query_string=url.query, method=call.method, headers=headers, data=body)
        try:
            chunks, status, reply_headers = run_wsgi_app(self.app, request.get_environ(), buffered=True)
        except Refusal:
            raise
        except NotImplementedError as error:
            raise Refusal("NotImplemented", str(error), 501) from error
        except Exception as error:
            traceback.print_exc()
            raise Refusal("InternalError", f"moto failed: {error!r}", 500) from error
        return Reply(int(status[:3]), b"".join(chunks), list(reply_headers))

    def warm_up(self, region: str) -> None:
        """Pays for imports, API models and the region's defaults before any caller waits on them."""
        for module in LATE_IMPORTS:
            importlib.import_module(module)
        for service, action in WARM_UP_CALLS:
            headers = {
                "Authorization": f"AWS4-HMAC-SHA256 Credential=sandbox/20000101/{region}/{service}/aws4_request, x",
                "Content-Type": "application/x-www-form-urlencoded",
            }
            params = {"Action": action, "Version": get_service_model(service).api_version}
            self.run(Call(service, region, action, params, headers=headers))
