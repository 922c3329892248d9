/** The colours are the web app's defaults. */
export const consentStyle = `
:root {
  color-scheme: light dark;
  --accent: light-dark(#0b6b74, #5cc8d0);
  --background: light-dark(#ffffff, #15181b);
  --text: light-dark(#161b1f, #e9ecee);
  --muted: color-mix(in srgb, var(--text) 68%, var(--background));
  --border: color-mix(in srgb, var(--text) 14%, var(--background));
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body {
  display: grid; place-items: center; min-height: 100vh; margin: 0; padding: 2rem 1.5rem;
  background: var(--background); color: var(--text); overflow-wrap: anywhere;
  font: 0.9375rem/1.5 Inter, ui-sans-serif, system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif;
}
main { width: 100%; max-width: 25rem; }
h1 { margin: 0.25rem 0 0.5rem; font-size: 1.5rem; line-height: 1.25; letter-spacing: -0.01em; outline: 0; }
p { margin: 0; color: var(--muted); }
strong { color: var(--text); font-weight: 600; }
.brand { color: var(--accent); font-size: 0.875rem; font-weight: 600; }
.note { font-size: 0.8125rem; }
dl {
  margin: 1.5rem 0 1rem; padding: 0 1rem; border: 1px solid var(--border); border-radius: 12px;
  background: color-mix(in srgb, var(--text) 3%, var(--background)); font-size: 0.875rem;
}
dl div { display: grid; grid-template-columns: 6.5rem 1fr; gap: 0.5rem; padding: 0.75rem 0; }
dl div + div { border-top: 1px solid var(--border); }
dt { color: var(--muted); }
dd { margin: 0; font-weight: 500; }
.code, pre {
  padding: 1rem; border: 1px solid var(--border); border-radius: 12px; color: var(--text);
  font: 0.8125rem/1.5 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace;
}
.code { margin: 1.5rem 0 1rem; font-size: 1.5rem; text-align: center; user-select: all; }
pre { margin: 0 0 1rem; white-space: pre-wrap; }
.actions { display: flex; gap: 0.75rem; margin-top: 1.5rem; }
button {
  flex: 1; height: 2.625rem; border: 1px solid var(--border); border-radius: 8px;
  background: none; color: inherit; font: inherit; font-weight: 500; cursor: pointer;
}
button:hover { filter: brightness(0.94); }
button:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
button:disabled { opacity: 0.6; cursor: progress; }
.primary { border: 0; background: var(--accent); color: var(--background); }
`;
