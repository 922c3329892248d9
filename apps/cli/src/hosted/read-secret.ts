import { createInterface } from 'node:readline/promises';
import { text } from 'node:stream/consumers';
import { GangwayError } from '#contracts';

/** Asks for a secret without showing it, or reads all of standard input when that is a pipe. */
export async function readSecret(prompt: string): Promise<string> {
  const secret = process.stdin.isTTY
    ? await ask(prompt)
    : (await text(process.stdin)).replace(/\r?\n$/, '');
  if (secret) return secret;
  throw new GangwayError(
    'invalid_request',
    `${prompt} is empty. Type it, or pipe it to standard input.`,
  );
}

async function ask(prompt: string): Promise<string> {
  process.stderr.write(`${prompt}: `);
  // With no output stream, nothing that is typed is echoed.
  const terminal = createInterface({ input: process.stdin, terminal: true });
  try {
    return await terminal.question('');
  } finally {
    terminal.close();
    process.stderr.write('\n');
  }
}
