# Other MCP clients reach these tools at /mcp/issues on the runtime, each person as themselves.
type: mcp_server
display_name: Issues
tools:
  - /mcp/tracker/search-issues
  - /mcp/tracker/get-issue
  - /lib/issues/workload
