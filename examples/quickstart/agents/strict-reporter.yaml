type: agent
display_name: Strict reporter
description: Refuses to chat, because it has more than 128 tools.
tools: [/mcp/metrics/*]
tool_overflow: fail
