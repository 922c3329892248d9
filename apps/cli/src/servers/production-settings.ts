import { randomBytes } from 'node:crypto';
import { KeyRing } from '#crypto';
import {
  type ControlPlaneSettings,
  isLoopbackHost,
  type RuntimeSettings,
  type Settings,
} from '#server/settings';
import { settingsError } from './read-settings.ts';

const hints = {
  public_url: 'the https address at which browsers reach the control plane',
  runtime_url: 'the https address at which browsers and hosts reach the runtimes',
  database_url: 'a PostgreSQL URL',
  master_key:
    'make one with `openssl rand -base64 32`, and keep a copy: stored secrets are lost without it',
  runtime_token:
    "the control plane's own GANGWAY_RUNTIME_TOKEN, or a credential from `gangway runtime-credentials create`",
};

function check(settings: Settings, required: (keyof typeof hints)[], more: string[] = []): void {
  const causes = required
    .filter((key) => !settings[key])
    .map((key) => `GANGWAY_${key.toUpperCase()} is not set: ${hints[key]}.`);
  for (const key of ['public_url', 'runtime_url'] as const) {
    const url = URL.parse(settings[key] ?? '');
    const name = `GANGWAY_${key.toUpperCase()}`;
    if (url && url.protocol !== 'https:' && !isLoopbackHost(url.hostname)) {
      causes.push(`${name} must use https, or tokens would travel in clear.`);
    }
    if (url && key === 'public_url' && url.pathname !== '/')
      causes.push(`${name} must have no path.`);
  }
  const publicHost = URL.parse(settings.public_url ?? '')?.hostname;
  if (settings.mcp_client.allow_private_addresses && publicHost && !isLoopbackHost(publicHost)) {
    causes.push(
      'mcp_client.allow_private_addresses would let every tenant reach your network. List internal servers in allowed_private_hosts instead.',
    );
  }
  if (causes.length || more.length) throw settingsError([...causes, ...more]);
}

export function controlPlaneSettings(settings: Settings): ControlPlaneSettings {
  const more: string[] = [];
  try {
    if (settings.master_key) KeyRing.parse(settings.master_key);
  } catch (error) {
    more.push((error as Error).message);
  }
  check(settings, ['public_url', 'runtime_url', 'database_url', 'master_key'], more);
  return settings as ControlPlaneSettings;
}

/** A runtime is never handed what would open the store. */
export function runtimeSettings(settings: Settings): RuntimeSettings {
  check(settings, ['public_url', 'runtime_url', 'runtime_token']);
  const { master_key, database_url, redis_url, ...rest } = settings;
  return {
    ...rest,
    control_plane_url: settings.control_plane_url ?? settings.public_url,
  } as RuntimeSettings;
}

/** Settings for a control plane and a runtime on one machine, which talk to each other directly. */
export function pairSettings(settings: Settings): {
  controlPlane: ControlPlaneSettings;
  runtime: RuntimeSettings;
} {
  const host = ['0.0.0.0', '::'].includes(settings.host) ? '127.0.0.1' : settings.host;
  const paired = {
    ...settings,
    runtime_token: settings.runtime_token ?? randomBytes(32).toString('base64url'),
    control_plane_url: `http://${host.includes(':') ? `[${host}]` : host}:${settings.port}`,
  };
  return { controlPlane: controlPlaneSettings(paired), runtime: runtimeSettings(paired) };
}
