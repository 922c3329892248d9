"""`npm run interop -- python-client` runs these, and plays the user at the links they print."""

import asyncio
import os
import pickle
import socket
import threading
import unittest
from decimal import Decimal
from typing import Any

import httpx

import gangway as g

URL, TOKEN = os.environ["GANGWAY_URL"], os.environ["GANGWAY_SERVICE_TOKEN"]
ORG, PROJECT = "local", "quickstart"


class Sync(unittest.TestCase):
    def setUp(self) -> None:
        self.host = g.Gangway(URL, ORG, PROJECT, TOKEN)
        self.addCleanup(self.host.close)
        self.user = self.host.as_user(self.id())

    def test_numbers_keep_their_digits(self) -> None:
        sent = {"id": 2**64 + 1, "price": Decimal("0.10000000000000000001"), "plain": [0.1, "é"]}
        result = self.user.invoke("/mcp/echo/echo", sent)
        self.assertEqual(result.structured_content, sent)
        unsendable: list[Any] = [float("nan"), Decimal("Infinity"), {1: 2}, b"bytes"]
        for value in unsendable:
            with self.assertRaises(g.InvalidRequest):
                self.user.invoke("/mcp/echo/echo", {"value": value})

    def test_errors_have_types(self) -> None:
        with self.assertRaises(g.AuthorizationRequired) as caught:
            self.user.invoke("/mcp/tracker/whoami")
        self.assertEqual(pickle.loads(pickle.dumps(caught.exception)).connector, "tracker")
        with self.assertRaises(g.NotFound):
            self.user.invoke("/mcp/echo/none")
        self.user.invoke("/mcp/echo/echo", {"a": 1}, idempotency_key="one")
        with self.assertRaises(g.Conflict):
            self.user.invoke("/mcp/echo/echo", {"a": 2}, idempotency_key="one")
        with (
            g.Gangway(URL, ORG, PROJECT, "gws_wrong") as host,
            self.assertRaises(g.Unauthenticated),
        ):
            host.as_user("ann").tools()

    def test_a_call_whose_reply_is_lost_may_have_run(self) -> None:
        with socket.create_server(("127.0.0.1", 0)) as server:

            def hang_up() -> None:
                with server.accept()[0] as connection:
                    connection.recv(65536)

            def divert(request: httpx.Request) -> None:
                if request.url.path == "/v1/invoke":
                    request.url = request.url.copy_with(port=port)

            port = server.getsockname()[1]
            threading.Thread(target=hang_up, daemon=True).start()
            http = httpx.Client(event_hooks={"request": [divert]})
            with (
                g.Gangway(URL, ORG, PROJECT, TOKEN, http=http) as host,
                self.assertRaises(g.OutcomeUnknown),
            ):
                host.as_user("ann").invoke("/mcp/echo/echo")

    def test_a_link_can_be_made_and_waited_for(self) -> None:
        with self.assertRaises(g.ApprovalRequired) as caught:
            self.user.invoke("/mcp/asking/echo")
        link = self.user.create_link(card_id=caught.exception.card_id)
        self.assertNotIn(link.url, repr(link))
        print("Open", link.url)
        self.user.wait_for(link)
        self.assertFalse(self.user.invoke("/mcp/asking/echo").is_error)

        link = self.user.create_link(connector="tracker")
        print("Decline", link.url)
        with self.assertRaisesRegex(g.AuthorizationRequired, "cancelled"):
            self.user.wait_for(link)

    def test_a_link_adds_an_account_that_a_call_can_name(self) -> None:
        for name in ("ann", "ann-at-work"):
            link = self.user.create_link(connector="tracker", add=True)
            print(f"As {name}@example.com: Open", link.url)
            self.user.confirm_link(input())
        work = self.user.request("GET", "/v1/connections/tracker")["accounts"][1]["id"]
        result = self.user.invoke("/mcp/tracker/whoami", account=work)
        self.assertEqual(result.text, "ann-at-work@example.com")

    def test_an_agent_is_told_of_failures_but_of_no_link(self) -> None:
        def fail(link: g.Link) -> None:
            raise RuntimeError(link.url)

        user = self.host.as_user(self.id(), on_link=fail)
        tools = {tool.name: tool for tool in user.agent_tools(lambda tool: tool.asks == "never")}
        self.assertNotIn("asking__echo", tools)
        self.assertIn("9007199254740993", tools["echo__echo"].call('{"id": 9007199254740993}'))
        self.assertIn("must be a JSON object", tools["echo__echo"].call("[1"))
        self.assertIn("There is no tool", tools["call_tool"].call({"name": "asking__echo"}))
        told = "Error: The user could not be asked: on_link raised RuntimeError."
        self.assertEqual(tools["connect_tracker"].call({}), told)


class Async(unittest.IsolatedAsyncioTestCase):
    async def asyncSetUp(self) -> None:
        self.host = g.AsyncGangway(URL, ORG, PROJECT, TOKEN)
        self.addAsyncCleanup(self.host.aclose)

    async def test_a_declined_call_is_not_sent_again_and_then_asks_afresh(self) -> None:
        verbs = ["Open", "Decline", "Open"]

        async def on_link(link: g.Link) -> None:
            print(verbs.pop(0), link.url)
            if link.kind == "connect":
                await user.confirm_link(await asyncio.to_thread(input))

        user = self.host.as_user(self.id(), on_link=on_link)
        with self.assertRaisesRegex(g.Forbidden, "declined"):
            await user.invoke("/mcp/tracker/create-issue", {"title": "Yes"})
        result = await user.invoke("/mcp/tracker/create-issue", {"title": "Yes"})
        self.assertIn("TRK-", result.text)
        self.assertEqual(verbs, [])

    async def test_cancelling_withdraws_the_approval(self) -> None:
        links: asyncio.Queue[g.Link] = asyncio.Queue()
        user = self.host.as_user(self.id(), on_link=links.put)
        call = asyncio.create_task(user.invoke("/mcp/asking/echo"))
        link = await links.get()
        call.cancel()
        with self.assertRaises(asyncio.CancelledError):
            await call
        card = await user.request("GET", f"/v1/cards/{link.card_id}")
        self.assertEqual(card["state"], "cancelled")


if __name__ == "__main__":
    unittest.main()
