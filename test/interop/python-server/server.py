"""The server of sdk-server.ts, on the official Python SDK."""

import sys

from mcp.server.mcpserver import Context, MCPServer
from mcp.types import Completion, ResourceLink
from starlette.responses import PlainTextResponse

server = MCPServer("notes")


@server.tool()
def add(a: int, b: int) -> dict[str, int]:
    """Adds two numbers."""
    return {"sum": a + b}


@server.tool()
async def count(ctx: Context) -> str:
    """Reports its progress."""
    for step in (1, 2):
        await ctx.report_progress(step, 2)
    return "counted"


@server.tool()
def fail() -> str:
    """Always fails."""
    raise ValueError("out of paper")


@server.tool()
def find_note() -> ResourceLink:
    """Links to a note."""
    return ResourceLink(type="resource_link", uri="note://by-name/plan", name="plan")


@server.tool()
async def touch(ctx: Context) -> str:
    """Says that the index has changed."""
    await ctx.notify_resource_updated("note://index")
    return "touched"


@server.resource("note://index", mime_type="text/plain")
def index() -> str:
    return "plan"


@server.resource("note://by-name/{name}", mime_type="text/plain")
def note(name: str) -> str:
    return f"The note {name}."


@server.prompt()
def greet(name: str) -> str:
    return f"Greet {name}."


@server.completion()
async def complete(ref, argument, context) -> Completion:
    return Completion(values=[argument.value + "an"])


@server.custom_route("/ready", methods=["GET"])
async def ready(request) -> PlainTextResponse:
    return PlainTextResponse("ok")


server.run("streamable-http", host="127.0.0.1", port=int(sys.argv[1]))
