"""The client's logic is written once, as generators of steps. Each client performs them its way."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any, TypeVar

import httpx

from ._errors import GangwayError, error
from ._json import dumps, loads
from ._values import Link

T = TypeVar("T")


@dataclass(frozen=True)
class Sleep:
    seconds: float


@dataclass(frozen=True)
class Deliver:
    on_link: Callable[[Link], object]
    link: Link


Steps = Generator[httpx.Request | Sleep | Deliver, Any, T]

_NEVER_LEFT = (
    httpx.ConnectError,
    httpx.ConnectTimeout,
    httpx.PoolTimeout,
    httpx.UnsupportedProtocol,
)
_TIMEOUT_SECONDS = 30


def send(
    method: str,
    url: str,
    token: str,
    body: Any = None,
    idempotency_key: str | None = None,
    runs_tools: bool = False,
) -> Steps[Any]:
    """Sends one request, once. Every failure is a `GangwayError`."""
    headers = {"authorization": f"Bearer {token}"}
    if body is not None:
        headers["content-type"] = "application/json"
    if idempotency_key is not None:
        headers["idempotency-key"] = idempotency_key
    # A call's reply is silent until it ends, and the server bounds how long that takes.
    timeout = httpx.Timeout(_TIMEOUT_SECONDS, read=None if runs_tools else _TIMEOUT_SECONDS)
    content = None if body is None else dumps(body)
    try:
        response: httpx.Response = yield httpx.Request(
            method, url, headers=headers, content=content, extensions={"timeout": timeout.as_dict()}
        )
    except httpx.RequestError as cause:
        may_have_run = runs_tools and not isinstance(cause, _NEVER_LEFT)
        raise _lost(type(cause).__name__, may_have_run) from cause
    if response.status_code == 204:
        return None
    try:
        reply = loads(response.content)
        if response.is_success:
            return reply
        refusal = error(**reply["error"])
    except (ValueError, KeyError, TypeError):
        # A proxy's error page has no such body.
        raise _lost(f"status {response.status_code}", runs_tools) from None
    raise refusal


def _lost(why: str, may_have_run: bool) -> GangwayError:
    said = f"Gangway gave no usable answer ({why})."
    if may_have_run:
        return error(
            "outcome_unknown", f"{said} The call may have run. Check before you repeat it."
        )
    return error("unavailable", f"{said} Check its URL, or try again in a moment.")
