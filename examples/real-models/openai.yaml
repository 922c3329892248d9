type: model
provider: openai
model: gpt-6.2-sol
api_key: '{{ .env.OPENAI_API_KEY }}'
