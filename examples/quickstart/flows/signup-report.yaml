# POST /v1/flows/signup-report/runs with {"input": {"days_ago": 1}}
type: flow
description: Fetch one day's signups and refunds.
input_schema:
  type: object
  properties:
    days_ago: { type: integer, minimum: 0 }
  required: [days_ago]
steps:
  - id: signups
    tool: /mcp/metrics/signups-by-country
    arguments:
      days_ago: '{{ .input.days_ago }}'
  - id: refunds
    if: '{{ .user.admin }}'
    tool: /mcp/metrics/refunds-by-country
    arguments:
      days_ago: '{{ .input.days_ago }}'
