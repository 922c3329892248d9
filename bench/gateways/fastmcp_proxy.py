"""FastMCP's proxy, started as `python fastmcp_proxy.py PORT SERVER_URL`."""

import sys

import uvloop
from fastmcp import Client
from fastmcp.server import create_proxy
from starlette.responses import PlainTextResponse


async def main(port: str, url: str) -> None:
    # Given a client that is connected, it keeps one session. By default each call opens its own.
    async with Client(url) as client:
        proxy = create_proxy(client)

        @proxy.custom_route("/health", methods=["GET"])
        async def health(_request):
            return PlainTextResponse("ok")

        await proxy.run_http_async(
            host="127.0.0.1",
            port=int(port),
            json_response=True,
            show_banner=False,
            log_level="error",
            uvicorn_config={"access_log": False, "timeout_keep_alive": 120},
        )


uvloop.run(main(*sys.argv[1:]))
