import { defaultModels } from '#project';

const schema = (up: string, kind: string): string =>
  `# yaml-language-server: $schema=${up}.schemas/${kind}.json`;

/** What `gangway init` writes. It dials nothing until its owner adds a key or a connector. */
export const starterFiles: Record<string, string> = {
  'gangway.yaml': `${schema('', 'project')}
display_name: My project

# Under "gangway dev" each of these is a person, with their own connections and conversations.
mock_users:
  - email: admin@example.com
    name: Admin
    admin: true
    groups: [staff]
  - email: guest@partner.example
    name: Guest

suggested_prompts:
  - Greet me
`,

  'models/default.yaml': `${schema('../', 'model')}
type: model
# Or openai, google, bedrock, or openai_compatible with a base_url.
provider: anthropic
model: ${defaultModels.anthropic}
api_key: '{{ .env.ANTHROPIC_API_KEY }}'
`,

  'connectors/linear.yaml.example': `${schema('../', 'connector')}
# Rename this file to linear.yaml, and each user can connect their own Linear account.
type: connector
driver: mcp
url: https://mcp.linear.app/mcp
display_name: Linear
auth: oauth
security:
  access: true
  # Tools that change something wait for the user's approval.
  ask:
    - read_only: false
`,

  'functions/demo/greet.yaml': `${schema('../../', 'function')}
type: function
description: Greets the user by name.
read_only: true
security:
  access: '{{ has "staff" .user.groups }}'
`,

  'functions/demo/greet.js': `export default async function greet(input, context) {
  return \`Hello, \${context.user.name ?? 'there'}.\`;
}
`,

  'policy_tests/greet.yaml': `${schema('../', 'policy_test')}
tests:
  - user: admin@example.com
    function: demo/greet
    expect: allow
  - user: guest@partner.example
    function: demo/greet
    expect: deny
`,
};

export const starterEnv = `# Secrets for "gangway dev". Keep this file out of version control.
ANTHROPIC_API_KEY=
`;
