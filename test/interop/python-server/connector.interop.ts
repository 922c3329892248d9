import { join } from 'node:path';
import { startOutsideServer } from '../outside-server.ts';
import { worksAsConnector } from '../sdk-server.ts';
import { python } from './party.ts';

describe('a server on the Python SDK', () => {
  worksAsConnector(() =>
    startOutsideServer(python.path('bin/python'), (port) => ({
      args: [join(import.meta.dirname, 'server.py'), port],
      readyPath: '/ready',
    })),
  );
});
