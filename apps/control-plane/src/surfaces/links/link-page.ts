import { linkPath } from '#contracts';
import { headersFor, page } from '../../connections/consent/consent-page.ts';

/** Everything that came from elsewhere is written as text. */
const script = `
const element = (id) => document.getElementById(id);
const endings = {
  connect: [['Not connected', 'Nothing was connected. You can close this page.']],
  approval: [
    ['Declined', 'The call will not run. You can close this page.'],
    ['Approved', 'Your approval is recorded. You can close this page.'],
  ],
};
const secret = location.hash.slice(1);
// A second link that is opened in this tab differs only in its fragment, which loads nothing.
addEventListener('hashchange', () => location.reload());

function show(view, heading) {
  for (const section of document.querySelectorAll('section')) section.hidden = section.id !== view;
  document.title = element('heading').textContent = heading;
  element('heading').focus();
}

function end(heading, words) {
  element('words').textContent = words;
  show('ending', heading);
}

async function post(step, values) {
  const response = await fetch('${linkPath}/' + step, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ secret, ...values }),
  }).catch(() => undefined);
  const body = await response?.json().catch(() => undefined);
  if (response?.ok && body) return body;
  // Its service token or its user is gone. The server's advice, to sign in, is for members.
  if (response?.status === 401) throw new Error('This link was withdrawn. Ask for a new one.');
  throw new Error(body?.error?.message ?? 'The server could not be reached. Reload the page.');
}

async function answer(kind, accepted) {
  for (const button of document.querySelectorAll('button')) button.disabled = true;
  const { url } = await post('answer', { accepted });
  if (url) location.replace(url);
  else end(...endings[kind][Number(accepted)]);
}

const fail = ({ message }) => end('This link cannot be used', message);

post('describe').then(({ kind, ...facts }) => {
  for (const node of document.querySelectorAll('[data-fact]')) {
    node.textContent = facts[node.dataset.fact] ?? '';
    (node.closest('dl div') ?? node).hidden = !node.textContent;
  }
  for (const button of document.querySelectorAll('button')) {
    button.addEventListener('click', () => answer(kind, button.matches('.primary')).catch(fail));
  }
  show(kind, kind === 'connect' ? 'Connect ' + facts.connector : 'Allow ' + facts.tool + '?');
}, fail);
`;

function facts(labels: Record<string, string>): string {
  const rows = Object.entries({ organisation: 'Organisation', person: 'Person', ...labels }).map(
    ([name, label]) => `<div><dt>${label}</dt><dd data-fact="${name}"></dd></div>`,
  );
  return `<dl>${rows.join('')}</dl>`;
}

export const linkPageHeaders = headersFor(script);

/** The same for everyone: the page learns what it is for only from the secret. */
export const linkPage = page(
  'One moment',
  `<noscript><p>This page needs JavaScript.</p></noscript>
<section id="ending" hidden><p id="words" role="alert"></p></section>
<section id="connect" hidden>
  <p><strong data-fact="product"></strong> will be able to use <strong data-fact="connector"></strong> as you.</p>
  ${facts({ server: 'Server' })}
  <p class="note">Continue only if this link was made for you. If someone has passed it on to you, cancel.</p>
  <div class="actions"><button>Cancel</button><button class="primary">Continue</button></div>
</section>
<section id="approval" hidden>
  <p><strong data-fact="product"></strong> wants to make this call as you. <span data-fact="reason"></span></p>
  ${facts({ connector: 'Service', account: 'Account', tool: 'Tool', thenAsks: 'Then asks' })}
  <pre data-fact="arguments"></pre>
  <p class="note">Your answer holds for one call, with exactly these values.</p>
  <div class="actions"><button>Decline</button><button class="primary">Approve</button></div>
</section>`,
  script,
);
