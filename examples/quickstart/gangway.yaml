# `npm start` runs this folder. Save any file in it, and the change holds at once.
display_name: Quickstart

env:
  TRACKER_URL: http://127.0.0.1:7410/mcp
  METRICS_URL: http://127.0.0.1:7411/mcp
  STAND_IN_URL: http://127.0.0.1:7412/v1

# The host app in examples/embed.
embed_origins: ['http://localhost:7420']

# Under `gangway dev` each of these is a person, with their own connections and conversations.
mock_users:
  - email: ada@example.com
    name: Ada Okafor
    admin: true
    groups: [engineering]
  - email: ben@example.com
    name: Ben Lindqvist
    groups: [engineering]
  - email: cleo@contractor.example
    name: Cleo Marsh
    groups: [contractors]

suggested_prompts:
  # Shows the Connect card.
  - prompt: What are my open issues?
  # Waits for approval.
  - prompt: Create an issue to update the onboarding guide
  # Only an admin has the tool.
  - prompt: Delete issue TRK-4
  # Asks for 30 calls, of which 25 are sent.
  - prompt: Get daily signups for each of the last 30 days
  # 150 tools do not fit in a model request. One agent searches them, and the other refuses.
  - prompt: Search all 150 reports for refunds by plan
    agent: reporter
  - prompt: Load all 150 reports at once
    agent: strict-reporter
