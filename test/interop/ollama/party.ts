import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { gguf, installLlama } from '../llama-cpp/party.ts';
import { startOutsideServer } from '../outside-server.ts';
import { type Party, programs } from '../programs.ts';

const ollama = programs('ollama', { conda: ['ollama=0.24.0=cpu*'] });

export const party: Party = {
  install() {
    installLlama();
    ollama.install();
  },
};

const modelfile = `FROM ${gguf}
PARAMETER temperature 0
PARAMETER num_predict 32
PARAMETER num_thread 1`;

/** Ollama with the small model under this name, and a window of so many tokens. */
export async function startOllama(name: string, window: number) {
  const command = ollama.path('bin/ollama');
  const server = await startOutsideServer(command, (port) => ({
    args: ['serve'],
    files: { Modelfile: modelfile },
    env: {
      OLLAMA_HOST: `127.0.0.1:${port}`,
      OLLAMA_CONTEXT_LENGTH: String(window),
      OLLAMA_NO_CLOUD: '1',
      // Only its debug log says that it dropped messages.
      OLLAMA_DEBUG: '1',
    },
    readyPath: '/api/version',
  }));
  await promisify(execFile)(command, ['create', name], server.options).catch(async (error) => {
    await server.close();
    throw error;
  });
  return server;
}
