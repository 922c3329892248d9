type: model
provider: openai_compatible
model: '{{ .env.MODEL_NAME }}'
base_url: '{{ .env.MODEL_URL }}'
