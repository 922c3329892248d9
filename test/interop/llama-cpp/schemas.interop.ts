import { TestChat } from '../../chat/chat-client.ts';
import { closing, modelFile, scene } from '../../chat/scene.ts';
import { startLlama } from './party.ts';

const noGrammar = /failed to parse grammar|conversion failed/;

// One tool that llama.cpp cannot turn into a grammar costs the request, or all the tools' grammar.
test.each([
  ['a long bound', { maxLength: 2000 }],
  ['a pattern without anchors', { pattern: 'TRK-' }],
  ['a pattern with a class', { pattern: '^AS\\d+$' }],
])('llama.cpp takes a tool with %s', async (_, rule) => {
  const llama = closing(await startLlama(2048));
  const inputSchema = { type: 'object', properties: { id: { type: 'string', ...rule } } };
  const { ann } = await scene({
    tools: [{ name: 'find', inputSchema }],
    agent: 'tools: [/mcp/desk/*]',
    files: { 'models/default.yaml': modelFile(llama.url, undefined, 'max_output_tokens: 1') },
  });
  expect((await new TestChat(ann).say('Hello')).error).toBeUndefined();
  expect(llama.logs()).not.toMatch(noGrammar);

  const unrepaired = await fetch(`${llama.url}/chat/completions`, {
    method: 'POST',
    body: JSON.stringify({
      messages: [{ role: 'user', content: 'Hello' }],
      tools: [{ type: 'function', function: { name: 'find', parameters: inputSchema } }],
      max_tokens: 1,
    }),
  });
  expect((await unrepaired.text()) + llama.logs()).toMatch(noGrammar);
});
