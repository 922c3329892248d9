import { TestChat } from '../../chat/chat-client.ts';
import { closing, modelFile, scene } from '../../chat/scene.ts';
import { startLlama } from './party.ts';

// One tool that llama.cpp cannot turn into a grammar costs the request, or all the tools' grammar.
test.each([
  ['a long bound', { maxLength: 2000 }],
  ['a pattern without anchors', { pattern: 'TRK-' }],
  ['a pattern with a class', { pattern: '^AS\\d+$' }],
])('llama.cpp takes a tool with %s', async (_, rule) => {
  const llama = closing(await startLlama(2048));
  const { ann } = await scene({
    tools: [
      {
        name: 'find',
        inputSchema: { type: 'object', properties: { id: { type: 'string', ...rule } } },
      },
    ],
    agent: 'tools: [/mcp/desk/*]',
    files: { 'models/default.yaml': modelFile(llama.url, undefined, 'max_output_tokens: 1') },
  });
  expect((await new TestChat(ann).say('Hello')).error).toBeUndefined();
  expect(llama.logs()).not.toMatch(/failed to parse grammar|conversion failed/);
});
