import { closing, modelFile } from '../../chat/scene.ts';
import { tellOfFerry } from '../ferry.ts';
import { startLlama } from './party.ts';

test('a conversation goes on after it overflows a window that Gangway was not told of', async () => {
  const llama = closing(await startLlama(1024, 8));
  await tellOfFerry(modelFile(llama.url), 6);
  expect(llama.logs().match(/exceeds the available context size/g)).toHaveLength(1);
});
