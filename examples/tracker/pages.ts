import { sampleAccounts } from './sample-data.ts';

const style = `
  :root { color-scheme: light dark; --brand: light-dark(#0f766e, #2dd4bf);
    --line: light-dark(#dde3e2, #2f3b3a); --muted: light-dark(#55625f, #a3b1ae); }
  * { box-sizing: border-box; }
  body { margin: 0; min-height: 100vh; display: grid; place-items: center; padding: 16px;
    font: 15px/1.45 system-ui, sans-serif; background: light-dark(#f1f5f4, #0e1514); }
  main { width: min(100%, 400px); padding: 28px; border: 1px solid var(--line);
    border-radius: 16px; background: light-dark(#fff, #17201f); }
  h1 { margin: 14px 0 4px; font-size: 21px; letter-spacing: -0.01em; }
  p { margin: 0; color: var(--muted); }
  strong { color: CanvasText; font-weight: 600; }
  fieldset { display: grid; gap: 8px; margin: 18px 0; padding: 0; border: 0; }
  legend { margin-bottom: 8px; padding: 0; font-size: 13px; font-weight: 600; }
  label { display: flex; gap: 12px; align-items: center; padding: 9px 12px; cursor: pointer;
    border: 1px solid var(--line); border-radius: 10px; }
  label:has(:checked) { border-color: var(--brand); box-shadow: 0 0 0 1px var(--brand); }
  input { margin: 0 0 0 auto; accent-color: var(--brand); }
  small { display: block; font-size: 13px; color: var(--muted); }
  .avatar { display: grid; place-items: center; width: 34px; height: 34px; border-radius: 50%;
    font-weight: 600; color: var(--brand); background: light-dark(#e3f4f1, #1d3835); }
  .actions { display: flex; flex-direction: row-reverse; gap: 8px; margin-bottom: 16px; }
  button { flex: 1; padding: 10px; font: inherit; font-weight: 600; cursor: pointer;
    border: 1px solid var(--line); border-radius: 10px; background: none; }
  button[value='allow'] { border: 0; color: light-dark(#fff, #06201d); background: var(--brand); }`;

const logo = `<svg width="40" height="40" viewBox="0 0 40 40" aria-hidden="true">
  <rect width="40" height="40" rx="10" fill="#0f766e"/>
  <path d="m12 21 6 6 11-13" fill="none" stroke="#fff" stroke-width="3.5" stroke-linecap="round"
    stroke-linejoin="round"/></svg>`;

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function page(title: string, body: string): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="icon" href="data:,"><title>${title}</title><style>${style}</style>
    <main>${logo}<h1>${title}</h1>${body}</main></html>`;
}

/** It suggests an account that is not connected yet, so that each mock user ends up with their own. */
export function consentPage(clientName: string, connected: unknown[]): string {
  const suggested = Math.max(
    0,
    sampleAccounts.findIndex(({ email }) => !connected.includes(email)),
  );
  const choices = sampleAccounts.map(
    ({ email, name }, index) => `<label>
      <span class="avatar" aria-hidden="true">${name[0]}</span>
      <span>${name}<small>${email}</small></span>
      <input type="radio" name="account" value="${email}" ${index === suggested ? 'checked' : ''}>
    </label>`,
  );
  return page(
    'Sign in to Tracker',
    `<p><strong>${escapeHtml(clientName)}</strong> asks to read and change your issues.</p>
    <form method="post">
      <fieldset><legend>Choose an account</legend>${choices.join('')}</fieldset>
      <div class="actions">
        <button name="decision" value="allow">Allow</button>
        <button name="decision" value="deny">Deny</button>
      </div>
    </form>
    <small>This sample runs on your machine. Its accounts are made up and need no password.</small>`,
  );
}

export function errorPage(message: string): string {
  return page(
    'Could not sign in',
    `<p>${escapeHtml(message)}</p><p>Close this window and choose Connect again.</p>`,
  );
}
