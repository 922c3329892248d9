// A preload that writes each route that a server registers into its log.
import { subscribe } from 'node:diagnostics_channel';

subscribe('fastify.initialization', ({ fastify }) => {
  fastify.addHook('onRoute', ({ method, url }) => {
    for (const verb of [method].flat()) console.error(`ROUTE ${verb} ${url}`);
  });
});
