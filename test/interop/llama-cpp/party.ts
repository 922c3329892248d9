import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { provideChromium } from '../../browser/chromium.ts';
import { startOutsideServer } from '../outside-server.ts';
import { cachedFolder, type Party, programs, run } from '../programs.ts';

const repository = 'HuggingFaceTB/SmolLM2-135M-Instruct';
const converter = join(import.meta.dirname, 'make-gguf.py');

const llama = programs('llama.cpp', {
  conda: ['llama.cpp=9222=cpu*', 'python=3.12', 'pip'],
  pip: ['gguf==0.19.0', 'huggingface_hub==2.9.0'],
});

const model = cachedFolder('smollm2', [repository, readFileSync(converter, 'utf8')], (folder) =>
  run(llama.path('bin/python'), [converter, repository, folder], { HF_HUB_DISABLE_TELEMETRY: '1' }),
);

export const gguf = model.path('model.gguf');

export function installLlama(): void {
  llama.install();
  model.install();
}

export const party: Party = {
  install() {
    installLlama();
    if (!provideChromium()) throw new Error('Chromium could not be installed.');
  },
};

/** llama.cpp's server, with a window of so many tokens. Its answers are short and do not vary. */
export function startLlama(window: number, answerTokens = 48) {
  return startOutsideServer(llama.path('bin/llama-server'), (port) => ({
    args: [
      ...['--host', '127.0.0.1', '--port', port, '--offline', '--no-ui'],
      ...['--model', gguf, '--chat-template-file', join(import.meta.dirname, 'tools.jinja')],
      ...['--ctx-size', window, '--predict', answerTokens, '--temp', 0],
      ...['--parallel', 1, '--threads', 1, '--device', 'none'],
    ],
    readyPath: '/health',
  }));
}
