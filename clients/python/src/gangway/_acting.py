import contextlib
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from urllib.parse import quote

from ._errors import (
    ApprovalRequired,
    AuthorizationRequired,
    GangwayError,
    RateLimited,
    Unauthenticated,
    Unavailable,
    error,
)
from ._json import dumps
from ._steps import Deliver, Sleep, Steps, send
from ._values import Json, Link, Tool, ToolResult, time_of

# The share of a token's life after which it is replaced.
_RENEW_AT = 0.8
_LONGEST_POLL_SECONDS = 2.0


def _segment(text: str | None) -> str:
    return quote(str(text), safe="")


def _given(**values: Any) -> Json:
    return {name: value for name, value in values.items() if value is not None}


def _account_of(server: Json, account_id: str | None) -> Json:
    """With no id, the default. It is empty if there is none."""
    accounts: list[Json] = server.get("accounts", [])
    return next(
        (a for a in accounts if (a["id"] == account_id if account_id else a["default"])), {}
    )


@dataclass(frozen=True)
class Host:
    url: str
    org: str
    project: str
    service_token: str = field(repr=False)

    def post(self, path: str, body: Json) -> Steps[Any]:
        project = f"/v1/orgs/{_segment(self.org)}/projects/{_segment(self.project)}"
        return send("POST", self.url.rstrip("/") + project + path, self.service_token, body)


@dataclass
class Acting:
    """What a host does as one of its users."""

    host: Host
    external_user_id: str
    customer_id: str | None
    attributes: Mapping[str, Any] | None
    on_link: Callable[[Link], object] | None
    return_url: str | None
    _token: Json = field(default_factory=dict, repr=False)
    _renew_at: float = 0

    def _as_host(self, path: str, **body: Any) -> Steps[Any]:
        user = _given(external_user_id=self.external_user_id, customer_id=self.customer_id)
        return self.host.post(path, user | _given(**body))

    def request(
        self, method: str, path: str, body: Any = None, idempotency_key: str | None = None
    ) -> Steps[Any]:
        """A refused token means that nothing ran, so only that request is sent again."""
        runs_tools = method.upper() == "POST" and path.startswith(("/v1/invoke", "/v1/flows/"))

        def attempt() -> Steps[Any]:
            if time.time() >= self._renew_at:
                self._token = yield from self._as_host(
                    "/tokens", attributes=self.attributes, scopes=["invoke"]
                )
                self._renew_at = time.time() + self._token["expires_in"] * _RENEW_AT
            url = f"{self._token['runtime_url']}/{path.lstrip('/')}"
            token = self._token["access_token"]
            return (yield from send(method, url, token, body, idempotency_key, runs_tools))

        try:
            return (yield from attempt())
        except Unauthenticated:
            self._renew_at = 0
        return (yield from attempt())

    def tools(self) -> Steps[list[Tool]]:
        reply = yield from self.request("GET", "/v1/tools")
        return [Tool.read(tool) for tool in reply["tools"]]

    def connection(self, connector: str | None, query: str = "") -> Steps[Json]:
        return self.request("GET", f"/v1/connections/{_segment(connector)}{query}")

    def invoke(
        self,
        path: str,
        arguments: Mapping[str, Any] | None,
        account: str | None = None,
        idempotency_key: str | None = None,
    ) -> Steps[ToolResult]:
        body = _given(path=path, arguments=arguments, account=account)
        met: set[str] = set()
        while True:
            try:
                reply = yield from self.request("POST", "/v1/invoke", body, idempotency_key)
                return ToolResult.read(reply)
            except (AuthorizationRequired, ApprovalRequired) as refusal:
                need = dumps(refusal.details)
                if self.on_link is None or need in met:
                    raise
                met.add(need)
                if isinstance(refusal, ApprovalRequired):
                    yield from self._ask_to_approve(refusal)
                else:
                    yield from self.ask_to_connect(refusal.connector, refusal.account_id)

    def create_link(self, **terms: Any) -> Steps[Link]:
        reply = yield from self._as_host(
            "/links", attributes=self.attributes, return_url=self.return_url, **terms
        )
        return Link.read(reply)

    def confirm_link(self, code: str) -> Steps[Json]:
        return self._as_host("/links/confirm", code=code)

    def wait_for(self, link: Link) -> Steps[None]:
        if link.kind == "connect":
            return _poll(link.expires_at, lambda: self._is_connected(link))
        return _poll(link.expires_at, lambda: self._is_approved(link.card_id, link.expires_at))

    def ask_to_connect(self, connector: str, account_id: str | None = None) -> Steps[None]:
        earlier = _account_of((yield from self.connection(connector)), account_id)
        link = yield from self._deliver(connector=connector, account=earlier.get("id"))
        yield from _poll(link.expires_at, lambda: self._is_connected(link, earlier))

    def _ask_to_approve(self, refusal: ApprovalRequired) -> Steps[None]:
        path = f"/v1/cards/{_segment(refusal.card_id)}"
        card = yield from self.request("GET", path)
        # Approvers may take days, and their request must outlast this call.
        if card["kind"] != "approval" or card.get("approvers"):
            raise refusal
        until = time_of(card["expiresAt"])
        try:
            if card["state"] == "pending":
                until = (yield from self._deliver(card_id=refusal.card_id)).expires_at
            yield from _poll(until, lambda: self._is_approved(refusal.card_id, until))
        except GeneratorExit:
            raise
        except BaseException:
            # Otherwise a late yes, or this no, would be the answer to the next such call.
            with contextlib.suppress(GangwayError):
                yield from self.request("DELETE", path)
            raise

    def _deliver(self, **terms: Any) -> Steps[Link]:
        assert self.on_link
        link = yield from self.create_link(**terms)
        try:
            yield Deliver(self.on_link, link)
        except GangwayError:
            raise
        except Exception as cause:
            # Its message may quote the link, and an agent shows errors to its model.
            why = f"The user could not be asked: on_link raised {type(cause).__name__}."
            raise GangwayError("config_error", why) from cause
        return link

    def _is_connected(self, link: Link, earlier: Json | None = None) -> Steps[bool]:
        """A grant other than the `earlier` one counts too, as calls at once each send a link."""
        server = yield from self.connection(link.connector, f"?consent={_segment(link.consent_id)}")
        consent = server["consent"]
        if consent["state"] == "connected":
            return True
        if earlier is not None:
            now = _account_of(server, earlier.get("id"))
            if now and now["connectedAt"] != earlier.get("connectedAt"):
                return True
        if consent["state"] == "pending":
            return False
        why = f"{server['displayName']} was not connected. {consent.get('message')}"
        raise error("authorization_required", why, connector=link.connector)

    def _is_approved(self, card_id: str | None, until: datetime) -> Steps[bool]:
        state = (yield from self.request("GET", f"/v1/cards/{_segment(card_id)}"))["state"]
        if state == "accepted":
            return True
        if state == "pending" and time.time() <= until.timestamp():
            return False
        why = "not answered in time" if state in ("pending", "expired") else state
        raise error("forbidden", f"The request for approval was {why}, so the call did not run.")


def _poll(until: datetime, is_done: Callable[[], Steps[bool]]) -> Steps[None]:
    """An outage is waited out, but not past `until`."""
    seconds = 0.1
    while True:
        try:
            if (yield from is_done()):
                return
        except (Unavailable, RateLimited):
            if time.time() > until.timestamp():
                raise
        yield Sleep(seconds)
        seconds = min(seconds * 1.5, _LONGEST_POLL_SECONDS)
