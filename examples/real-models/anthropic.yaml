type: model
provider: anthropic
model: claude-sonnet-5-6
api_key: '{{ .env.ANTHROPIC_API_KEY }}'
