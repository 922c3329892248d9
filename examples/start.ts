// What `npm start` runs: the sample servers, and `gangway dev` on the quickstart project.
import { fork } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { styleText } from 'node:util';
import { Command } from 'commander';
import { projectFolder } from './project-folder.ts';
import { startSampleServers } from './sample-servers.ts';

const root = join(import.meta.dirname, '..');
const hostedModels = [
  { provider: 'anthropic', key: 'ANTHROPIC_API_KEY' },
  { provider: 'openai', key: 'OPENAI_API_KEY' },
];

const command = new Command('npm start --')
  .description('Run the quickstart project with its sample servers.')
  .option('--data <dir>', 'where to keep conversations, grants and keys', join(root, '.gangway'))
  .option('--port <n>', "the control plane's port; 0 picks free ports for everything")
  .option('--model-url <url>', 'a local model server, such as http://127.0.0.1:8080/v1')
  .option('--model <name>', "that server's name for the model", 'local')
  .option('--json', 'print the line of `gangway dev --json` in place of the welcome')
  .parse();
const options = command.opts<{
  data: string;
  port?: string;
  modelUrl?: string;
  model: string;
  json?: boolean;
}>();
if (!options.modelUrl && command.getOptionValueSource('model') === 'cli') {
  command.error('--model names a model of the server at --model-url. Give that too.');
}
if (options.modelUrl && !/^https?:$/.test(URL.parse(options.modelUrl)?.protocol ?? '')) {
  command.error('--model-url must be a whole URL, such as http://127.0.0.1:8080/v1.');
}

const dataDir = resolve(options.data);
mkdirSync(dataDir, { recursive: true, mode: 0o700 });
const variables = await startSampleServers(dataDir, { freePorts: options.port === '0' }).catch(
  (error: Error) => command.error(error.message),
);

const real = realModel();
Object.assign(variables, real?.variables);
const modelFile = real && join(import.meta.dirname, 'real-models', `${real.file}.yaml`);

const folder = projectFolder(dataDir, { variables, modelFile });
const port = options.port ? ['--port', options.port] : [];
// `gangway dev` exits when the channel of `fork` closes, so it never outlives this process.
const dev = fork(
  join(root, 'bin/gangway.js'),
  ['dev', folder, '--data', join(dataDir, 'dev'), '--json', ...port],
  { stdio: ['ignore', 'pipe', 'inherit', 'ipc'] },
);
dev.on('exit', (code) => process.exit(code ?? 1));
for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect']) {
  // On Windows a signal would end it before it has stopped.
  process.on(event, () => dev.connected && dev.disconnect());
}

createInterface(dev.stdout!).once('line', (line) => {
  console.log(options.json ? line : welcome(JSON.parse(line)));
});

function realModel(): { file: string; label: string; variables: object } | undefined {
  const { modelUrl: MODEL_URL, model: MODEL_NAME } = options;
  if (MODEL_URL) {
    return {
      file: 'local',
      label: `${MODEL_NAME} at ${MODEL_URL}`,
      variables: { MODEL_URL, MODEL_NAME },
    };
  }
  const hosted = hostedModels.find(({ key }) => process.env[key]);
  if (!hosted) return undefined;
  const { provider, key } = hosted;
  return {
    file: provider,
    label: `${provider}, because ${key} is set`,
    variables: { [key]: process.env[key] },
  };
}

function welcome(ready: Record<'signInUrl' | 'controlPlane' | 'adminToken', string>): string {
  const model =
    real?.label ??
    'a rule-based stand-in; for a real one, set ANTHROPIC_API_KEY or OPENAI_API_KEY, or give --model-url';
  return `
  ${styleText('bold', 'Gangway is running.')} Open this link, and ask about your open issues:

    ${styleText('cyan', ready.signInUrl)}

  GraphQL   POST ${ready.controlPlane}/graphql
            Authorization: Bearer ${ready.adminToken}
  Model     ${model}
  Project   examples/quickstart, reloaded when you save a file
  Data      ${dataDir}

  Press Ctrl-C to stop.
`;
}
