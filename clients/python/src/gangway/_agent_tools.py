import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar

from ._acting import Acting
from ._errors import GangwayError, error
from ._json import dumps, loads
from ._steps import Sleep, Steps
from ._values import Json, Tool

Text = TypeVar("Text", covariant=True)
Arguments = Mapping[str, Any] | str
Run = Callable[[Mapping[str, Any]], Steps[str]]

_UNCONNECTED = ("not_connected", "needs_reconnect")
_LISTING_POLL_SECONDS = 0.25
_LISTING_TRIES = 40
_CALL_TOOL_SCHEMA = {
    "type": "object",
    "properties": {
        "name": {"type": "string"},
        "arguments": {"type": "object", "properties": {}, "additionalProperties": True},
    },
    "required": ["name"],
}


@dataclass(frozen=True)
class AgentTool(Generic[Text]):
    """A tool for any agent framework. It gives text for the model, also when the call fails."""

    name: str
    description: str
    input_schema: Json
    _run: Run = field(repr=False)
    _perform: Callable[[Steps[str]], Text] = field(repr=False)

    def call(self, arguments: Arguments) -> Text:
        """Takes the arguments, or the JSON text that the model wrote."""
        return self._perform(_told(self._run, arguments))

    def call_with_keywords(self, /, **arguments: Any) -> Text:
        return self.call(arguments)


def _object(arguments: Any) -> Mapping[str, Any]:
    try:
        value = loads(arguments or "{}") if isinstance(arguments, str) else arguments
    except ValueError:
        value = None
    if not isinstance(value, Mapping):
        raise error("invalid_request", "The arguments must be a JSON object.")
    return value


def _told(run: Run, arguments: Arguments) -> Steps[str]:
    try:
        return (yield from run(_object(arguments)))
    except GangwayError as failure:
        return f"Error: {failure}"


@dataclass(frozen=True)
class Menu:
    """
    A server lists no tools until the user has connected it, and an agent's tools are fixed for its
    run. So `connect_SLUG` gives the definitions as its result, and `call_tool` calls them.
    """

    user: Acting
    wanted: Callable[[Tool], bool] | None

    def offer(self, perform: Callable[[Steps[str]], Text]) -> Steps[list[AgentTool[Text]]]:
        tools, servers = yield from self._list()
        entries: list[tuple[str, str, Json, Run]] = [
            (tool.alias, tool.description, tool.input_schema, partial(self._call, tool))
            for tool in tools
        ]
        unconnected = [s for s in servers if s["connectable"] and s["status"] in _UNCONNECTED]
        if self.user.on_link and unconnected:
            for server in unconnected:
                slug, name = server["slug"], server["displayName"]
                words = (
                    f"Asks the user to connect {name}, waits until they have, and lists its tools."
                )
                nothing = {"type": "object", "properties": {}}
                entries.append((f"connect_{slug}", words, nothing, partial(self._connect, slug)))
            words = "Calls a tool that a connect tool has listed."
            entries.append(("call_tool", words, _CALL_TOOL_SCHEMA, self._call_by_name))
        # Frameworks write a schema with `json`, which refuses a `Decimal`.
        return [
            AgentTool(name, words, json.loads(dumps(schema)), run, perform)
            for name, words, schema, run in entries
        ]

    def _list(self, slug: str | None = None) -> Steps[tuple[list[Tool], list[Json]]]:
        """Waits for a server's first listing, which takes a moment."""
        for _ in range(_LISTING_TRIES):
            reply = yield from self.user.request("GET", "/v1/tools?portable=true")
            awaited = [s for s in reply["servers"] if slug in (None, s["slug"])]
            if all(server["status"] != "listing" for server in awaited):
                break
            yield Sleep(_LISTING_POLL_SECONDS)
        return list(filter(self.wanted, map(Tool.read, reply["tools"]))), reply["servers"]

    def _call(self, tool: Tool, arguments: Mapping[str, Any]) -> Steps[str]:
        result = yield from self.user.invoke(tool.path, arguments)
        text = result.text or "[The tool returned nothing]"
        return f"Error: {text}" if result.is_error else text

    def _connect(self, slug: str, _arguments: Mapping[str, Any]) -> Steps[str]:
        if (yield from self.user.connection(slug))["status"] in _UNCONNECTED:
            yield from self.user.ask_to_connect(slug)
        tools, _ = yield from self._list(slug)
        definitions = [
            {"name": tool.alias, "description": tool.description, "inputSchema": tool.input_schema}
            for tool in tools
            if tool.path.split("/")[2] == slug and not tool.path.startswith("/lib/")
        ]
        return f"Connected. Call these with call_tool: {dumps(definitions)}"

    def _call_by_name(self, given: Mapping[str, Any]) -> Steps[str]:
        tools, _ = yield from self._list()
        for tool in tools:
            if tool.alias == given.get("name"):
                return (yield from self._call(tool, _object(given.get("arguments", {}))))
        name = dumps(given.get("name"))
        raise error("not_found", f"There is no tool {name}. Connect its server first.")
