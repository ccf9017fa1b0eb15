"""The checks of host, origin and token that every HTTP request passes before its body is read."""

import hashlib
from http import HTTPStatus

from anyio import to_thread
from starlette.datastructures import Headers
from starlette.responses import JSONResponse

from solo_desktop.core.projects.registry import find_project
from solo_desktop.errors import SoloError
from solo_desktop.server.http.tokens import Tokens
from solo_desktop.server.replies import error_body
from solo_desktop.store.database import Store

_OWN_NAMES = ("127.0.0.1", "localhost")
_HOW_TO_GET_ONE = (
    'Send the header "Authorization: Bearer TOKEN". To get the token, run "solo-desktop token" '
    "in the project's folder, or copy the configuration from Solo Desktop's Settings."
)


class Refused(Exception):
    def __init__(self, status: HTTPStatus, error: SoloError, **headers: str) -> None:
        if status == HTTPStatus.UNAUTHORIZED:
            headers["WWW-Authenticate"] = 'Bearer realm="solo"'
        self.response = JSONResponse(error_body(error), status, headers)


class Gate:
    def __init__(self, store: Store, port: int) -> None:
        self._hosts = {f"{name}:{port}" for name in _OWN_NAMES}
        if port == 80:
            self._hosts.update(_OWN_NAMES)
        self._origins = {f"http://{host}" for host in self._hosts}
        self._tokens = Tokens(store.home)
        self._store = store
        self._known: dict[tuple[object, bytes], int] = {}

    def check_source(self, headers: Headers) -> None:
        """Keeps out web pages, which can call a local port, even under their own host name."""
        hosts, origins = headers.getlist("host"), headers.getlist("origin")
        if len(hosts) != 1 or hosts[0].lower() not in self._hosts:
            text = f"The Host header must be {' or '.join(sorted(self._hosts))}."
            raise Refused(HTTPStatus.FORBIDDEN, SoloError("forbidden", text))
        if any(origin.lower() not in self._origins for origin in origins):
            text = "Web pages may not call this server. Send no Origin header."
            raise Refused(HTTPStatus.FORBIDDEN, SoloError("forbidden", text))

    async def project_of(self, headers: Headers) -> int:
        scheme, _, token = headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not token.strip():
            raise _unauthorized("This server needs a project's token.")
        project_id = await self._verified(token.strip())
        if project_id is None:
            raise _unauthorized("The token is wrong, or was replaced.")
        if find_project(self._store, project_id) is None:
            raise _unauthorized("The token's project was removed from Solo Desktop.")
        return project_id

    async def _verified(self, token: str) -> int | None:
        # A check may wait for the keyring, so it runs on a thread, and good tokens are remembered.
        # They are kept as digests, so that the time a look-up takes gives no token away.
        key = self._tokens.stamp(), hashlib.sha256(token.encode()).digest()
        project_id = self._known.get(key) or await to_thread.run_sync(
            self._tokens.project_of, token, abandon_on_cancel=True
        )
        if project_id is not None:
            self._known[key] = project_id
        return project_id


def _unauthorized(reason: str) -> Refused:
    return Refused(HTTPStatus.UNAUTHORIZED, SoloError("forbidden", f"{reason} {_HOW_TO_GET_ONE}"))
