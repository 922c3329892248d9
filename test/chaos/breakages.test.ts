import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../harness/index.ts';
import { breakages } from './breakages.ts';
import { checks } from './checks.ts';

const builtCode = (server: string) =>
  globSync(join(root, 'dist/apps', server, 'src/**/*.js'))
    .map((file) => readFileSync(file, 'utf8'))
    .join('\n');

test.each(Object.entries(breakages))(
  'the breakage "%s" fits one place in the built code, and names a check',
  (_name, { server, replace: [text], check }) => {
    expect(builtCode(server).split(text).length - 1).toBe(1);
    expect(Object.keys(checks)).toContain(check);
  },
);
