import { installLlama } from '../llama-cpp/party.ts';
import { startOutsideServer } from '../outside-server.ts';
import { type Party, programs } from '../programs.ts';

export const litellm = programs('litellm', {
  conda: ['python=3.12', 'pip'],
  pip: ['litellm[proxy]==1.108.22'],
});

export const party: Party = {
  install() {
    installLlama();
    litellm.install();
  },
};

/** By default it fetches each of these from the internet. */
const bundled = [
  'MODEL_COST_MAP',
  'ANTHROPIC_BETA_HEADERS',
  'AUTOROUTER_PRESETS',
  'BLOG_POSTS',
  'POLICY_TEMPLATES',
];

/** LiteLLM's proxy, with these models and MCP servers by name. */
export function startLiteLlm(
  key: string,
  models: Record<string, { model: string; api_base: string }>,
  mcp_servers: Record<string, object> = {},
) {
  const config = {
    model_list: Object.entries(models).map(([model_name, params]) => ({
      model_name,
      litellm_params: { ...params, api_key: 'upstream-key' },
    })),
    mcp_servers,
    litellm_settings: { disable_hf_tokenizer_download: true },
    general_settings: { master_key: key },
  };
  return startOutsideServer(litellm.path('bin/litellm'), (port) => ({
    args: ['--config', 'config.yaml', '--host', '127.0.0.1', '--port', port],
    files: { 'config.yaml': JSON.stringify(config) },
    env: {
      ...Object.fromEntries(bundled.map((name) => [`LITELLM_LOCAL_${name}`, 'True'])),
      LITELLM_TELEMETRY_DISABLED: 'true',
      // In its other mode it reads any .env file above its folder.
      LITELLM_MODE: 'PRODUCTION',
      HF_HUB_OFFLINE: '1',
    },
    readyPath: '/health/liveliness',
  }));
}
