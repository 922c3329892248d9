# With ANTHROPIC_API_KEY or OPENAI_API_KEY set, `npm start` uses a file from
# examples/real-models in place of this one.
type: model
provider: openai_compatible
display_name: Rule-based stand-in (not a real model)
model: stand-in
base_url: '{{ .env.STAND_IN_URL }}'
