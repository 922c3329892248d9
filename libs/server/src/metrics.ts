import { Histogram, Registry } from 'prom-client';

/** What `/metrics` serves. Labels never name a tenant or a user, which would be unbounded. */
export const metrics = new Registry();

export const requestSeconds = new Histogram({
  name: 'gangway_http_request_duration_seconds',
  help: 'Time to answer a request.',
  labelNames: ['route', 'status'] as const,
  buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10, 60],
  registers: [metrics],
});
