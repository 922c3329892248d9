/** The model that Gangway's starter, examples and benchmark name for each provider. */
export const defaultModels = {
  anthropic: 'claude-sonnet-5-6',
  openai: 'gpt-6.2-sol',
} as const;
