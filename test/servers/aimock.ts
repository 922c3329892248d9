import { LLMock } from '@copilotkit/aimock';

/** A third party's model server, for the OpenAI, Anthropic, Gemini and Bedrock wire formats. */
export async function startAimock() {
  const mock = new LLMock({ host: '127.0.0.1', port: 0, logLevel: 'silent' });
  return { url: await mock.start(), mock, close: () => mock.stop() };
}
