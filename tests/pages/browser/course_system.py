"""A course system on loopback. Its LTI is that of lti1p3platform; this adds pages and storage.

Usage: course_system.py TOOL_URL. It prints its own address, and ends when its input does.
"""

import html
import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from jwcrypto.jwk import JWK
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.membership import Context
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.request import Request
from lti1p3platform.score import UpdateScoreStatus
from lti1p3platform.service_connector import AssignmentsGradesService, NamesRoleProvisioningService

TOOL = sys.argv[1]
ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership#"
PEOPLE = {
    user: {
        "user_id": user,
        "name": name,
        "email": f"{user}@example.invalid",
        "roles": [ROLE + role],
    }
    for user, name, role in [
        ("t", "Teacher A", "Instructor"),
        ("a", "Student A", "Learner"),
        ("b", "Student B", "Learner"),
        ("c", "Student C", "Learner"),
    ]
}
activity, columns, cells = {}, [], {}


class Platform(LTI1P3PlatformConfAbstract):
    def init_platform_config(self):
        key = JWK.generate(kty="RSA", size=2048)
        self._registration = (
            Registration()
            .set_iss(URL)
            .set_client_id("client-1")
            .set_deployment_id("deployment-1")
            .set_oidc_login_url(f"{TOOL}/lti/login")
            .set_launch_url(f"{TOOL}/lti/launch")
            .set_deeplink_launch_url(f"{TOOL}/lti/launch")
            .set_tool_key_set_url(f"{TOOL}/lti/jwks")
            .set_platform_public_key(key.export_to_pem().decode())
            .set_platform_private_key(key.export_to_pem(True, None).decode())
        )

    def get_registration_by_params(self):
        return self._registration


class Asked(Request):
    def build_metadata(self, request):
        return request


class Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self._lti_message_hint = hint

    def get_redirect(self, url):
        return url


class Launch(LTIAdvantageMessageLaunchAbstract):
    def prepare_launch(self, asked):
        person = PEOPLE[asked["login_hint"]]
        self.set_user_data(person["user_id"], person["roles"], person["name"], person["email"])
        self.set_launch_context_claim("course-1", context_title="Programming 1")
        self.set_nrps(f"{URL}/members")
        if asked["lti_message_hint"] == "choose":
            self.set_ags(f"{URL}/columns").set_dl(f"{URL}/chosen")
        else:
            self.set_ags(f"{URL}/columns", columns[0]["id"])
            self.set_resource_link_claim("activity-1")
            self.set_custom_parameters_claim(activity["custom"])

    def render_launch_form(self, data):
        fields = "".join(
            f'<input type=hidden name={key} value="{data[key]}">' for key in ["id_token", "state"]
        )
        form = f'<form method=post action="{data["launch_url"]}">{fields}</form>'
        return form + "<script>document.forms[0].submit()</script>"


def whole(rows):
    return {"content": rows, "has_next": False}


class Gradebook(AssignmentsGradesService):
    find_lineitem = update_lineitem = delete_lineitem = None

    def find_lineitems(self):
        return whole(columns)

    def create_lineitem(self, creation_data):
        columns.append({**creation_data, "id": f"{URL}/columns/{len(columns)}"})
        return columns[-1]

    def update_score(self, line_item_id, score):
        result = {"resultScore": score["scoreGiven"], "resultMaximum": score["scoreMaximum"]}
        cells.setdefault(line_item_id, {})[score["userId"]] = result
        return UpdateScoreStatus.SUCCESS

    def get_results(self, line_item_id, user_id=None):
        own = cells.get(line_item_id, {}).items()
        return whole([{"userId": user, **cell} for user, cell in own if user_id in (None, user)])


class Roster(NamesRoleProvisioningService):
    def get_member_data_page(self):
        return whole(list(PEOPLE.values()))

    def get_context_by_id(self):
        return Context("course-1", "CS101", "Programming 1")


def answer(request):
    """Gives a page, JSON, or a service's response."""
    gradebook = Gradebook(request, platform, f"{URL}/columns")
    match request.method, request.path.split("/")[1:]:
        case "GET", ["course", user, hint]:
            login = Login(request, platform)
            login.set_lti_message_hint(hint)
            address = html.escape(login.initiate_login(user))
            return f'<iframe width=900 height=500 src="{address}"></iframe>'
        case "GET", ["auth"]:
            return Launch(request, platform).lti_launch()
        case "POST", ["chosen"]:
            [item] = platform.validate_deeplinking_resp(request.form_data)
            activity.update(item)
            gradebook.create_lineitem(item["lineItem"])
            return f"Added {html.escape(item['title'])}"
        case "GET", ["keys"]:
            return platform.get_jwks()
        case "POST", ["token"]:
            return platform.get_access_token(request.form_data)
        case "GET", ["members"]:
            return Roster(request, platform, f"{URL}/members").handle_get_members()
        case "GET", ["columns"]:
            return gradebook.handle_get_lineitems()
        case "POST", ["columns"]:
            return gradebook.handle_create_lineitem()
        case "GET", ["columns", column, "results"]:
            return gradebook.handle_get_results(column)
        case "POST", ["columns", column, "scores"]:
            return gradebook.handle_update_score(column)
        case "GET", ["gradebook"]:
            return {"columns": [column["label"] for column in columns], "cells": cells}
    return ""


class Handler(BaseHTTPRequestHandler):
    def handle_any(self):
        address = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("content-length", 0))).decode()
        is_json = "json" in self.headers.get("content-type", "")
        request = {
            "method": self.command,
            "path": address.path,
            "headers": self.headers,
            "get_data": dict(parse_qsl(address.query)),
            "form_data": {} if is_json else dict(parse_qsl(body)),
            "json": json.loads(body) if is_json else None,
        }
        status, result = 200, answer(Asked(request))
        if hasattr(result, "code"):
            status, result = result.code, (result.result or {}).get("content", result.result)
        self.send_response(status)
        self.send_header(
            "content-type", "text/html" if isinstance(result, str) else "application/json"
        )
        self.end_headers()
        self.wfile.write((result if isinstance(result, str) else json.dumps(result)).encode())

    do_GET = do_POST = handle_any

    def log_message(self, *_):
        pass


server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
# For a browser, this is another site than the tool's 127.0.0.1.
URL = f"http://localhost:{server.server_port}"
platform = Platform()
threading.Thread(target=server.serve_forever, daemon=True).start()
print(URL, flush=True)
sys.stdin.read()
