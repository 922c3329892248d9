"""aiosmtpd with STARTTLS and a login. It prints each message as Python's own parser reads it."""

import json
import ssl
import sys
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

port, certificate, key, password = sys.argv[1:]


class Printer:
    async def handle_DATA(self, _server, _session, envelope):
        message = message_from_bytes(envelope.content, policy=policy.strict)
        read = {"to": envelope.rcpt_tos, "headers": dict(message), "text": message.get_content()}
        print(json.dumps(read), flush=True)
        return "250 OK"


def check(_server, _session, _envelope, _mechanism, login):
    return AuthResult(success=login == (b"gangway", password.encode()), handled=False)


tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
tls.load_cert_chain(certificate, key)
Controller(
    Printer(),
    hostname="127.0.0.1",
    port=int(port),
    server_hostname="localhost",
    tls_context=tls,
    require_starttls=True,
    auth_required=True,
    authenticator=check,
).start()
print("{}", flush=True)
sys.stdin.read()
