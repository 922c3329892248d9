# A model request holds at most 128 tools. Past that, an agent gets a tool that searches the rest.
type: agent
display_name: Reporter
description: Searches 150 reports for the one that it needs.
tools: [/mcp/metrics/*]
