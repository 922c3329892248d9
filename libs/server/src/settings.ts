import { z } from 'zod';

const kib = 1024;
const mib = 1024 * kib;

const count = (fallback: number) => z.coerce.number().int().positive().default(fallback);
const port = (fallback: number) => z.coerce.number().int().min(0).max(65535).default(fallback);
const flag = z.union([z.boolean(), z.stringbool()]).default(false);
const origin = z
  .url({ protocol: /^https?$/ })
  .transform((url) => url.replace(/(?<!\/)\/+$/, ''))
  .optional();

const mcpClient = z.strictObject({
  allowed_hosts: z.array(z.string()).default([]),
  allow_private_addresses: flag,
  allowed_private_hosts: z
    .array(
      z.strictObject({
        host: z.string(),
        port: z.number().int().min(1).max(65535),
        /** Organisations' slugs. */
        organisations: z.array(z.string()).min(1),
      }),
    )
    .default([]),
  max_response_bytes: count(8 * mib),
  default_timeout_ms: z.coerce.number().int().positive().optional(),
  name_servers: z.array(z.string()).default([]),
  proxy_url: z.url({ protocol: /^https?$/ }).optional(),
});

/** The operator's mail server. Without `host`, no mail is sent. */
const smtp = z
  .strictObject({
    host: z
      .string()
      .regex(/^[\w.:-]+$/, 'give a host name, with no scheme')
      .optional(),
    port: port(587),
    /** Unless set, it is `implicit` on port 465 and `starttls` elsewhere. */
    tls: z.enum(['starttls', 'implicit', 'none']).optional(),
    username: z.string().optional(),
    password: z.string().optional(),
    from: z
      .string()
      .regex(
        /^(?:[^\s<>@]+@[^\s<>@]+|[^\r\n<>]*<[^\s<>@]+@[^\s<>@]+>)$/,
        'give an address, or `Name <address>`',
      )
      .optional(),
  })
  .superRefine((given, context) => {
    const pairs = [
      ['host', 'from'],
      ['from', 'host'],
      ['username', 'password'],
      ['password', 'username'],
    ] as const;
    for (const [key, needed] of pairs)
      if (given[key] && !given[needed])
        context.addIssue({ code: 'custom', path: [needed], message: `is needed with smtp.${key}` });
  });

const limits = z.strictObject({
  request_bytes: count(4 * mib),
  resource_file_bytes: count(mib),
  project_bytes: count(8 * mib),
  resources_per_project: count(5000),
  condition_bytes: count(8 * kib),
  condition_depth: count(32),
  tools_per_server: count(5000),
  tool_definition_bytes: count(256 * kib),
  tool_definition_depth: count(64),
  calls_per_message: count(25),
  tools_per_request: count(128),
  model_steps: count(40),
  function_memory_bytes: count(64 * mib),
  function_cpu_ms: count(5000),
  function_depth: count(8),
  graphql_depth: count(12),
  graphql_page: count(200),
  user_messages_per_minute: count(120),
  user_calls_per_minute: count(60_000),
  customer_messages_per_minute: count(12_000),
  customer_calls_per_minute: count(300_000),
  organisation_messages_per_minute: count(60_000),
  organisation_calls_per_minute: count(1_200_000),
  connector_calls_in_flight: count(256),
  runs_per_runtime: count(5000),
  organisation_mails_per_day: count(500),
  sign_in_attempts: count(10),
  client_registrations: count(300),
  pending_clients: count(20_000),
});

/** `gangway.toml`. Each key is also a variable: `[limits] model_steps` is `GANGWAY_LIMITS_MODEL_STEPS`. */
export const settingsSchema = z.strictObject({
  host: z.string().default('127.0.0.1'),
  port: port(7400),
  runtime_port: port(7401),
  /** Where browsers reach the control plane. */
  public_url: origin,
  /** Where browsers and hosts reach the runtimes. */
  runtime_url: origin,
  /** Where a runtime reaches the control plane. Defaults to `public_url`. */
  control_plane_url: origin,
  /** How many proxies stand in front, for the client's address. */
  trusted_proxies: z.coerce.number().int().min(0).default(0),
  database_url: z.string().optional(),
  database_pool: count(10),
  /** Turn off behind a pooler that shares one session between connections. */
  database_prepared_statements: z.union([z.boolean(), z.stringbool()]).default(true),
  redis_url: z.string().optional(),
  /** The key ring: comma-separated keys, of which the first seals. */
  master_key: z.string().optional(),
  /** A runtime's credential. A control plane that has it accepts it for every organisation. */
  runtime_token: z.string().min(32).optional(),
  /** Opens `/metrics`, which is closed without it. */
  metrics_token: z.string().min(16).optional(),
  otlp_url: z.url({ protocol: /^https?$/ }).optional(),
  log_level: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
  drain_seconds: count(25),
  mcp_client: mcpClient.prefault({}),
  smtp: smtp.prefault({}),
  limits: limits.prefault({}),
});

export type Limits = z.infer<typeof limits>;

/** Where `gangway dev` serves the folder's stdio servers, on loopback. */
export interface BridgeAddress {
  port: number;
  secret: string;
}

export type Settings = z.infer<typeof settingsSchema> & {
  /** Set by `gangway dev` alone. No file or variable can turn it on. */
  dev?: {
    /** The secret in the sign-in link. */
    signInSecret: string;
    bridge?: BridgeAddress;
  };
};

/** The settings without which a control plane cannot start. */
export type ControlPlaneSettings = Settings &
  Record<'public_url' | 'runtime_url' | 'database_url' | 'master_key', string>;

/** The settings without which a runtime cannot start. */
export type RuntimeSettings = Settings &
  Record<'public_url' | 'runtime_url' | 'control_plane_url' | 'runtime_token', string>;

/** The injection token of `Settings` in both servers. */
export const SETTINGS = Symbol('settings');

export const defaultLimits: Limits = limits.parse({});

export function isLoopbackHost(hostname: string): boolean {
  return ['localhost', '127.0.0.1', '[::1]'].includes(hostname);
}
