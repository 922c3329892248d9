import { closing, modelFile } from '../../chat/scene.ts';
import { tellOfFerry } from '../ferry.ts';
import { startOllama } from './party.ts';

test('Ollama is never sent more than its window, of which it would silently drop the start', async () => {
  const ollama = closing(await startOllama('scripted', 1024));
  await tellOfFerry(modelFile(ollama.url), 7);
  expect(ollama.logs()).not.toMatch(/truncating input/);

  const content = 'The ferry left the harbour on time. '.repeat(70);
  const messages = ['user', 'assistant', 'user'].map((role) => ({ role, content }));
  const tooLong = await fetch(`${ollama.url}/chat/completions`, {
    method: 'POST',
    body: JSON.stringify({ model: 'scripted', messages, max_tokens: 1 }),
  });
  expect(tooLong.status).toBe(200);
  expect(ollama.logs()).toMatch(/truncating input/);
});
