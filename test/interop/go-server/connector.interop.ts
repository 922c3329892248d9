import { startOutsideServer } from '../outside-server.ts';
import { worksAsConnector } from '../sdk-server.ts';
import { built } from './party.ts';

describe.each(['stateful', 'stateless'])('a %s server on the Go SDK', (mode) => {
  worksAsConnector(() =>
    startOutsideServer(built.path('server'), (port) => ({
      args: [port, mode],
      readyPath: '/ready',
    })),
  );
});
