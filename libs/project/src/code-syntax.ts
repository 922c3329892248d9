import { parse } from 'acorn';
import type { Problem, ResourceSource } from '#contracts';
import { codeFile } from './files.ts';

/** Only a warning, since the sandbox's own parser has the last word. */
export function codeWarnings({ name, code }: ResourceSource): Problem[] {
  try {
    parse(code ?? '', { ecmaVersion: 'latest', sourceType: 'module' });
    return [];
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number; column: number } };
    return [
      {
        severity: 'warning',
        file: codeFile(name),
        ...(loc && { line: loc.line, column: loc.column + 1 }),
        message: `This is not valid JavaScript, so calls will fail: ${message.replace(/ \(\d+:\d+\)$/, '')}.`,
      },
    ];
  }
}
