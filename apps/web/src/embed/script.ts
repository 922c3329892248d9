import {
  mountChat,
  readJson,
  themeVariables,
  type ChatTheme,
  type MountedChat,
  type MountOptions,
  type TokenReply,
} from '#client';
import type { JsonObject } from '#contracts';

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

function contextOf(text: string | undefined): JsonObject | undefined {
  try {
    return text ? (readJson(text) as JsonObject) : undefined;
  } catch (cause) {
    throw new Error('Gangway: data-context is not JSON.', { cause });
  }
}

function mountFromAttributes(): MountedChat {
  const { org, project, tokenUrl, target, agent, context } = script.dataset;
  if (!org || !project || !tokenUrl) {
    throw new Error('Gangway: the script tag needs data-org, data-project and data-token-url.');
  }
  const theme: ChatTheme = Object.fromEntries(
    [...themeVariables, 'colorScheme'].map((name) => [name, script.dataset[name]]),
  );
  return mount({
    org,
    project,
    agent,
    theme,
    context: contextOf(context),
    target: target ?? script.parentElement!,
    getToken: () => fetchToken(tokenUrl),
  });
}

/** The tag's target may come later in the page. */
const parsed = new Promise<unknown>((resolve) => {
  if (document.readyState === 'loading') addEventListener('DOMContentLoaded', resolve);
  else resolve(undefined);
});

/** `Gangway.chat`: the chat that the tag's attributes mount. */
export const chat: Promise<MountedChat> | undefined = ['org', 'project', 'tokenUrl'].some(
  (name) => name in script.dataset,
)
  ? parsed.then(mountFromAttributes)
  : undefined;
