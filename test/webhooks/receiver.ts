import type { IncomingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { listen } from '../../examples/loopback.ts';
import type { TestProject } from '../harness/index.ts';

interface Received {
  headers: IncomingHttpHeaders;
  body: string;
  taken: boolean;
}

/** Takes only what the Standard Webhooks library accepts under a secret that it has been given. */
export async function startReceiver(port?: number) {
  const requests: Received[] = [];
  const secrets = new Map<string, string>();
  const state: { answer: (event: { type: string }) => number | 'hang' } = { answer: () => 204 };
  const server = await listen(async (request, response) => {
    const body = await text(request).catch(() => '');
    const received = { headers: request.headers, body, taken: false };
    requests.push(received);
    let status: number | 'hang' = 401;
    try {
      const verifier = new Webhook(secrets.get(request.url!)!);
      status = state.answer(verifier.verify(body, request.headers as never) as never);
    } catch {
      // Unsigned, so refused.
    }
    received.taken = status === 204;
    if (status !== 'hang') response.writeHead(status).end(received.taken ? '' : 'a private page');
  }, port);

  const events = (type: string) =>
    requests
      .filter(({ taken }) => taken)
      .map(({ body }) => JSON.parse(body))
      .filter((event) => event.type === type)
      .map(({ data }) => data);

  async function subscribe(project: TestProject, input: object) {
    const url = `${server.origin}/${project.org}`;
    const { createWebhook } = await project.graphql(
      'mutation ($input: WebhookInput!) { createWebhook(input: $input) { id secret errors { message } } }',
      { input: { url, ...input } },
    );
    secrets.set(`/${project.org}`, createWebhook.secret);
    return { url, ...createWebhook };
  }

  return {
    ...server,
    ...{ requests, secrets, state, events, subscribe },
    records: () => events('audit.records').flatMap(({ records }) => records),
  };
}
