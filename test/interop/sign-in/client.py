"""Signs in with the official Python client and calls whoami. It is used like client.go."""

import asyncio
import sys
from urllib.parse import parse_qsl, urlsplit

import httpx2
from mcp import Client
from mcp.client.auth import OAuthClientProvider
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.auth import AuthorizationCodeResult, OAuthClientMetadata


class Storage:
    tokens = client = None

    async def get_tokens(self):
        return self.tokens

    async def set_tokens(self, tokens):
        self.tokens = tokens

    async def get_client_info(self):
        return self.client

    async def set_client_info(self, client):
        self.client = client


async def visit(url):
    print(url, file=sys.stderr, flush=True)


async def answer():
    ended = await asyncio.to_thread(input)
    return AuthorizationCodeResult(**dict(parse_qsl(urlsplit(ended).query)))


async def main(server, redirect):
    metadata = OAuthClientMetadata(client_name="Python", redirect_uris=[redirect])
    auth = OAuthClientProvider(server, metadata, Storage(), visit, answer)
    async with (
        httpx2.AsyncClient(auth=auth) as http,
        Client(streamable_http_client(server, http_client=http)) as client,
    ):
        print((await client.call_tool("whoami")).content[0].text)


asyncio.run(main(*sys.argv[1:]))
