type: model
provider: openai
model: gpt-5.4-mini
api_key: '{{ .env.OPENAI_API_KEY }}'
