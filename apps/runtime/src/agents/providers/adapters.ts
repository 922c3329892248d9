import type { ModelProvider } from '#contracts';
import type { ModelAdapter } from '../models/model-request.ts';
import { bedrock } from './ai-sdk/bedrock.ts';
import { google } from './ai-sdk/google.ts';
import { openai } from './ai-sdk/openai.ts';
import { anthropic } from './anthropic/anthropic.ts';
import { openaiCompatible } from './chat-completions/openai-compatible.ts';

export const adapters: Record<ModelProvider, ModelAdapter> = {
  openai_compatible: openaiCompatible,
  anthropic,
  openai,
  google,
  bedrock,
};
