# A server with 150 tools and no sign-in.
type: connector
driver: mcp
url: '{{ .env.METRICS_URL }}'
display_name: Metrics
ai_instructions: >
  Use Metrics for business figures. Each report covers one day.
