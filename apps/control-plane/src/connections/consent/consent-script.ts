import { consentPath } from '#contracts';

/** Runs in the popup. Everything that came from elsewhere is written as text. */
export const consentScript = `
const element = (id) => document.getElementById(id);
let presented;

function show(view, heading) {
  for (const section of document.querySelectorAll('section')) section.hidden = section.id !== view;
  document.title = element('heading').textContent = heading;
  element('heading').focus();
}

function fail({ message }) {
  element('why').textContent = message;
  show('failure', 'Not connected');
}

async function post(step) {
  const response = await fetch('${consentPath}/' + step, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(presented),
  });
  const body = await response.json();
  if (!response.ok) throw new Error(body.error.message);
  return body;
}

async function review() {
  const { shared, ...facts } = await post('describe');
  for (const node of document.querySelectorAll('[data-fact]')) node.textContent = facts[node.dataset.fact];
  element('own').hidden = shared;
  element('shared').hidden = !shared;
  show('review', 'Connect ' + facts.connector);
}

const startedAt = Date.now();
const greeting = setInterval(() => {
  if (opener && !opener.closed && Date.now() - startedAt < 30000) {
    // The opener's origin is not known yet, and this message says nothing.
    return opener.postMessage({ type: 'gangway:consent-ready' }, '*');
  }
  clearInterval(greeting);
  fail(new Error(
    'This window cannot reach the page that opened it. Close it and press Connect again. If that page ' +
    'sends Cross-Origin-Opener-Policy: same-origin, it must send same-origin-allow-popups instead.',
  ));
}, 100);

addEventListener('message', ({ source, origin, data }) => {
  if (presented || !source || source !== opener || data?.type !== 'gangway:consent-ticket') return;
  clearInterval(greeting);
  const framedBy = origin === location.origin ? opener.location.ancestorOrigins?.[0] : undefined;
  // A host's referrer policy can mask its origin there. The frame's own word then stands.
  const hostOrigin = framedBy && framedBy !== 'null' ? framedBy : data.hostOrigin;
  presented = { ticket: data.ticket, origin, hostOrigin };
  review().catch(fail);
});

element('continue').addEventListener('click', () => {
  element('continue').disabled = element('cancel').disabled = true;
  post('continue').then(({ url }) => location.replace(url), fail);
});
element('cancel').addEventListener('click', () => post('cancel').then(() => close(), fail));
`;

/** Runs on the page that a successful callback shows. */
export const closingScript = 'setTimeout(() => close(), 800);';
