import { hash } from 'node:crypto';
import type { Principal } from '../../platform/permissions/principal.ts';
import type { ConsentOutcome } from './consent-flow.ts';
import { closingScript, consentScript } from './consent-script.ts';
import { consentStyle } from './consent-style.ts';

const digest = (source: string): string => `'sha256-${hash('sha256', source, 'base64')}'`;
const escaped = (text: string): string => text.replace(/[&<>"']/g, (c) => `&#${c.charCodeAt(0)};`);

/** There is no Cross-Origin-Opener-Policy, since the popup needs its opener. */
export const headersFor = (...scripts: string[]): Record<string, string> => ({
  'content-type': 'text/html; charset=utf-8',
  'cache-control': 'no-store',
  // The callback's URL holds a code.
  'referrer-policy': 'strict-origin',
  'content-security-policy': [
    "default-src 'none'",
    `script-src ${scripts.map(digest).join(' ')}`,
    `style-src ${digest(consentStyle)}`,
    "connect-src 'self'",
    "img-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; '),
});

export const pageHeaders = headersFor(consentScript, closingScript);

/** A host need not say anything of its user. */
export function personOf({ user: { name, email } }: Principal): string | undefined {
  return name && email && name !== email ? `${name} (${email})` : (email ?? name ?? undefined);
}

export function page(heading: string, body: string, script?: string): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${heading}</title>
<link rel="icon" href="/favicon.svg">
<style>${consentStyle}</style>
</head>
<body>
<main>
<p class="brand">Gangway</p>
<h1 id="heading" tabindex="-1">${heading}</h1>
${body}
</main>
${script ? `<script type="module">${script}</script>` : ''}
</body>
</html>`;
}

/** The same for everyone: the popup learns whom it is for only from the ticket. */
export const consentPage = page(
  'Connecting',
  `<section id="waiting"><p>Waiting for the page that opened this window…</p></section>
<section id="failure" hidden><p id="why" role="alert"></p></section>
<section id="review" hidden>
  <p id="own">The assistant will be able to use <strong data-fact="connector"></strong> as you. You can disconnect at any time.</p>
  <p id="shared"><strong>Everyone</strong> who may use this connector will act as the account that you sign in with next.</p>
  <dl>
    <div><dt>Organisation</dt><dd data-fact="organisation"></dd></div>
    <div><dt>Person</dt><dd data-fact="person"></dd></div>
    <div><dt>Server</dt><dd data-fact="server"></dd></div>
    <div><dt>Opened by</dt><dd data-fact="openedBy"></dd></div>
  </dl>
  <p class="note">Continue only if this is you, and you have just pressed Connect yourself.</p>
  <div class="actions"><button id="cancel">Cancel</button><button id="continue" class="primary">Continue</button></div>
</section>`,
  consentScript,
);

export function outcomePage({ state, message = '', held }: ConsentOutcome): string {
  if (held)
    return page(
      'One more step',
      `<p>To finish connecting, enter this code in the chat or app where you asked to connect.</p>
<p class="code">${held.code}</p>
<p class="note">Never pass it to another person. With it, they could use your account. If someone has sent you their link, close this page, and nothing is connected.</p>`,
    );
  if (state === 'connected')
    return page('Connected', '<p>You can close this window.</p>', closingScript);
  if (state === 'pending')
    return page(
      'Finishing',
      '<p>You can close this window. The page that opened it will show the result.</p>',
    );
  return page('Not connected', `<p role="alert">${escaped(message)}</p>`);
}
