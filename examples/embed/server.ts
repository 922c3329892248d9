// The backend of a product that embeds the chat. All that Gangway needs of it is the token route.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ServerClient } from 'gangway/client';
import { listen, sendJson } from '../loopback.ts';
import { bundle } from './bundle.ts';
import { scriptTagPage, useChatPage } from './pages.ts';

function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`Set ${name}, or run examples/embed/start.ts.`);
  return value;
}

const project = {
  url: setting('GANGWAY_URL'),
  org: setting('GANGWAY_ORG'),
  project: setting('GANGWAY_PROJECT'),
};
const gangway = new ServerClient({ ...project, serviceToken: setting('GANGWAY_SERVICE_TOKEN') });

// A real product reads this from its own session, never from the request's body.
const user = {
  id: 'user-17',
  company: 'northwind',
  name: 'Ben Lindqvist',
  email: 'ben@example.com',
};

const files = new Map([
  ['/', ['text/html', scriptTagPage(project)]],
  ['/use-chat', ['text/html', useChatPage]],
  ['/use-chat.js', ['text/javascript', await bundle(join(import.meta.dirname, 'use-chat.tsx'))]],
  ['/host.css', ['text/css', readFileSync(join(import.meta.dirname, 'host.css'), 'utf8')]],
]);

const { port } = await listen(
  async (request, response) => {
    if (request.method === 'POST' && request.url === '/api/gangway-token') {
      const token = await gangway.createToken({
        external_user_id: user.id,
        customer_id: user.company,
        attributes: { name: user.name, email: user.email },
      });
      return sendJson(response, 200, token, { 'cache-control': 'no-store' });
    }
    const [type, content] = files.get(request.url!) ?? [];
    if (!type) return response.writeHead(404).end();
    response.writeHead(200, { 'content-type': `${type}; charset=utf-8` }).end(content);
  },
  Number(process.env.PORT ?? 7420),
);

console.log(`The host app is at http://localhost:${port}`);
