import { Socket } from 'node:net';
import { win32 } from 'node:path';
import pg from 'pg';
import { onPath } from '../../bin/node24.js';
import { makeDatabaseSocket } from '../../dist/apps/cli/src/servers/database-socket.js';

// These check what is handed to Windows. None of them runs on it.

test('on Windows the embedded database listens on the named pipe that the driver dials', async () => {
  const { host, path } = await makeDatabaseSocket('win32');
  expect(path).toMatch(/^\\\\\.\\pipe\\gangway-/);

  const dialled = Promise.withResolvers<string>();
  const stream = Object.assign(new Socket(), { connect: dialled.resolve });
  const connectionString = `postgres://postgres@localhost/postgres?host=${encodeURIComponent(host)}`;
  new pg.Client({ connectionString, stream: () => stream }).connect(() => undefined);
  expect(win32.normalize(await dialled.promise)).toBe(path);
});

test('the launcher extends the search path under the name that the system gave it', () => {
  expect(onPath('C:\\node', { Path: 'C:\\Windows' }, 'win32')).toEqual({
    Path: 'C:\\node;C:\\Windows',
  });
  expect(onPath('/node', { Path: 'other', PATH: '/bin' }, 'linux')).toEqual({
    Path: 'other',
    PATH: '/node:/bin',
  });
});
