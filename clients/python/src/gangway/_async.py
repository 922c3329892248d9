import asyncio
import inspect
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, cast

import httpx

from ._acting import Acting, Host
from ._agent_tools import AgentTool, Menu
from ._steps import Deliver, Sleep, Steps, T
from ._values import Json, Link, Tool, ToolResult


class AsyncGangway:
    """As `Gangway`, for asyncio. `on_link` may be a coroutine function."""

    def __init__(
        self,
        url: str,
        org: str,
        project: str,
        service_token: str,
        *,
        http: httpx.AsyncClient | None = None,
    ) -> None:
        self._host = Host(url, org, project, service_token)
        self._http = http or httpx.AsyncClient()

    def as_user(
        self,
        external_user_id: str,
        *,
        customer_id: str | None = None,
        attributes: Mapping[str, Any] | None = None,
        on_link: Callable[[Link], object] | None = None,
        return_url: str | None = None,
    ) -> "AsyncUser":
        acting = Acting(self._host, external_user_id, customer_id, attributes, on_link, return_url)
        return AsyncUser(acting, self._http)

    async def aclose(self) -> None:
        await self._http.aclose()

    async def __aenter__(self) -> "AsyncGangway":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()


class AsyncUser:
    """As `User`. Cancelling a call that waits for an approval withdraws the approval."""

    def __init__(self, acting: Acting, http: httpx.AsyncClient) -> None:
        self._acting = acting
        self._http = http

    async def invoke(
        self,
        path: str,
        arguments: Mapping[str, Any] | None = None,
        *,
        account: str | None = None,
        idempotency_key: str | None = None,
    ) -> ToolResult:
        return await self._perform(self._acting.invoke(path, arguments, account, idempotency_key))

    async def tools(self) -> list[Tool]:
        return await self._perform(self._acting.tools())

    async def agent_tools(
        self, filter: Callable[[Tool], bool] | None = None
    ) -> list[AgentTool[Awaitable[str]]]:
        return await self._perform(Menu(self._acting, filter).offer(self._perform))

    async def create_link(
        self,
        *,
        connector: str | None = None,
        account: str | None = None,
        add: bool = False,
        card_id: str | None = None,
        ttl_seconds: int | None = None,
    ) -> Link:
        return await self._perform(
            self._acting.create_link(
                connector=connector,
                account=account,
                add=add,
                card_id=card_id,
                ttl_seconds=ttl_seconds,
            )
        )

    async def confirm_link(self, code: str) -> Json:
        return await self._perform(self._acting.confirm_link(code))

    async def wait_for(self, link: Link) -> None:
        await self._perform(self._acting.wait_for(link))

    async def request(self, method: str, path: str, body: Any = None) -> Any:
        return await self._perform(self._acting.request(method, path, body))

    async def _perform(self, steps: Steps[T]) -> T:
        resume: Callable[[Any], Any] = steps.send
        outcome: object = None
        while True:
            try:
                step = resume(outcome)
            except StopIteration as end:
                return cast(T, end.value)
            try:
                resume, outcome = steps.send, await self._take(step)
            except BaseException as failure:
                resume, outcome = steps.throw, failure

    async def _take(self, step: httpx.Request | Sleep | Deliver) -> httpx.Response | None:
        if isinstance(step, httpx.Request):
            return await self._http.send(step)
        if isinstance(step, Sleep):
            await asyncio.sleep(step.seconds)
        elif inspect.isawaitable(delivery := step.on_link(step.link)):
            await delivery
        return None
