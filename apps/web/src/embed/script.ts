import {
  mountChat,
  themeVariables,
  type ChatTheme,
  type MountedChat,
  type MountOptions,
  type TokenReply,
} from '#client';

// `/embed.js`. It mounts the chat from its tag's attributes, and offers `Gangway.mount` to code.

const script = document.currentScript as HTMLScriptElement;

export function mount(options: Omit<MountOptions, 'url'>): MountedChat {
  return mountChat({ url: script.src, ...options });
}

/** The request carries the host's own cookies, by which its backend knows the user. */
async function fetchToken(url: string): Promise<TokenReply> {
  const response = await fetch(url, { method: 'POST' });
  if (!response.ok) throw new Error(`Gangway: ${url} answered with status ${response.status}.`);
  return response.json() as Promise<TokenReply>;
}

function mountFromAttributes(): void {
  const { org, project, tokenUrl, target, agent } = script.dataset;
  if (!org || !project || !tokenUrl) {
    throw new Error('Gangway: the script tag needs data-org, data-project and data-token-url.');
  }
  const theme: ChatTheme = Object.fromEntries(
    [...themeVariables, 'colorScheme'].map((name) => [name, script.dataset[name]]),
  );
  mount({
    org,
    project,
    agent,
    theme,
    target: target ?? script.parentElement!,
    getToken: () => fetchToken(tokenUrl),
  });
}

if (['org', 'project', 'tokenUrl'].some((name) => name in script.dataset)) {
  if (document.readyState === 'loading') addEventListener('DOMContentLoaded', mountFromAttributes);
  else mountFromAttributes();
}
