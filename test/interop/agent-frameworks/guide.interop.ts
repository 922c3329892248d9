import { example, filedByAgent, nodeProgram, runAsHost } from '../../docs/guide.ts';
import { frameworks } from './party.ts';

test.each([
  ['The AI SDK', nodeProgram, example('ts', 'new ServerClient', 'streamText')],
  ['LangChain', frameworks.python, example('python', '= Gangway(', 'create_agent')],
  ['OpenAI Agents', frameworks.python, example('python', 'AsyncGangway(')],
])('%s runs a task with a Connect and an approval in it', async (_name, program, source) => {
  expect(await runAsHost(program, source)).toMatchObject(filedByAgent);
});
