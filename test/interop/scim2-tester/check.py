"""Runs scim2-tester against the URL in the first argument, and prints its results as JSON."""

import json
import os
import sys

from httpx2 import Client
from scim2_client.engines.httpx2 import SyncSCIMClient
from scim2_tester import check_server

headers = {"Authorization": f"Bearer {os.environ['SCIM_TOKEN']}"}
client = SyncSCIMClient(Client(base_url=sys.argv[1], headers=headers, trust_env=False, timeout=60))
results = check_server(client, seed=1)
print(json.dumps([{"status": r.status.name, "title": r.title, "reason": r.reason} for r in results]))
