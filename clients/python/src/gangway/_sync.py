import inspect
import time
from collections.abc import Callable, Mapping
from typing import Any, cast

import httpx

from ._acting import Acting, Host
from ._agent_tools import AgentTool, Menu
from ._errors import error
from ._steps import Deliver, Sleep, Steps, T
from ._values import Json, Link, Tool, ToolResult


class Gangway:
    """For your backend. The service token can act as any of your users."""

    def __init__(
        self,
        url: str,
        org: str,
        project: str,
        service_token: str,
        *,
        http: httpx.Client | None = None,
    ) -> None:
        self._host = Host(url, org, project, service_token)
        self._http = http or httpx.Client()

    def as_user(
        self,
        external_user_id: str,
        *,
        customer_id: str | None = None,
        attributes: Mapping[str, Any] | None = None,
        on_link: Callable[[Link], object] | None = None,
        return_url: str | None = None,
    ) -> "User":
        """
        `on_link` gets a link to the user, and to nobody else. With it, a call that needs a
        connection or an approval waits for the user, and is then sent again. `return_url` is your
        signed-in page, where links end. Without it, connecting ends with a code.
        """
        acting = Acting(self._host, external_user_id, customer_id, attributes, on_link, return_url)
        return User(acting, self._http)

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> "Gangway":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class User:
    """Acts as one user. Keep it for as long as you do, as it holds their token."""

    def __init__(self, acting: Acting, http: httpx.Client) -> None:
        self._acting = acting
        self._http = http

    def invoke(
        self,
        path: str,
        arguments: Mapping[str, Any] | None = None,
        *,
        account: str | None = None,
        idempotency_key: str | None = None,
    ) -> ToolResult:
        """Only a call that was refused before it ran is sent again, and once for each answer."""
        return self._perform(self._acting.invoke(path, arguments, account, idempotency_key))

    def tools(self) -> list[Tool]:
        """What the user can invoke."""
        return self._perform(self._acting.tools())

    def agent_tools(self, filter: Callable[[Tool], bool] | None = None) -> list[AgentTool[str]]:
        """The user's tools, for an agent framework."""
        return self._perform(Menu(self._acting, filter).offer(self._perform))

    def create_link(
        self,
        *,
        connector: str | None = None,
        account: str | None = None,
        add: bool = False,
        card_id: str | None = None,
        ttl_seconds: int | None = None,
    ) -> Link:
        """A single-use link at which this user connects or approves."""
        return self._perform(
            self._acting.create_link(
                connector=connector,
                account=account,
                add=add,
                card_id=card_id,
                ttl_seconds=ttl_seconds,
            )
        )

    def confirm_link(self, code: str) -> Json:
        """Says that this user has brought the code. It fails if the link was another's."""
        return self._perform(self._acting.confirm_link(code))

    def wait_for(self, link: Link) -> None:
        """Returns once the link has connected or approved, and raises on any other outcome."""
        self._perform(self._acting.wait_for(link))

    def request(self, method: str, path: str, body: Any = None) -> Any:
        """Any endpoint of the runtime that takes the scope `invoke`."""
        return self._perform(self._acting.request(method, path, body))

    def _perform(self, steps: Steps[T]) -> T:
        resume: Callable[[Any], Any] = steps.send
        outcome: object = None
        while True:
            try:
                step = resume(outcome)
            except StopIteration as end:
                return cast(T, end.value)
            try:
                resume, outcome = steps.send, self._take(step)
            except BaseException as failure:
                resume, outcome = steps.throw, failure

    def _take(self, step: httpx.Request | Sleep | Deliver) -> httpx.Response | None:
        if isinstance(step, httpx.Request):
            return self._http.send(step)
        if isinstance(step, Sleep):
            time.sleep(step.seconds)
        elif inspect.isawaitable(step.on_link(step.link)):
            raise error("invalid_request", "An async on_link needs AsyncGangway.")
        return None
