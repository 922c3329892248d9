import { z } from 'zod';
import type { Problem } from '#contracts';
import { filled, flag, json, list } from './keys/values.ts';
import { validate } from './yaml/validate.ts';
import { YamlFile } from './yaml/yaml-file.ts';

const policyTest = z
  .strictObject({
    name: filled.optional(),
    user: filled.describe("A mock user's e-mail address."),
    agent: filled.optional().describe('The default is analyst.'),
    mcp_server: filled.optional().describe('The MCP server that is asked, in place of agent.'),
    client: filled.optional().describe("An MCP client's host, or its metadata document's URL."),
    connector: filled.optional(),
    function: filled.optional().describe('Such as myapp/list-shifts, in place of connector.'),
    tool: filled.optional().describe('The remote name. Without it, the connector is decided.'),
    read_only: flag.optional().describe('Whether the server marks the tool read-only.'),
    destructive: flag.optional().describe('Whether the server marks the tool destructive.'),
    open_world: flag.optional().describe('Whether the server marks the tool open-world.'),
    sources: list.optional().describe('The connectors whose results the model has read.'),
    arguments: json.optional().describe('Without them, the listing is decided.'),
    expect: z.enum(['allow', 'ask', 'deny']),
    approvers: list.optional().describe('All the other mock users who may decide the call.'),
  })
  .refine((test) => !test.connector !== !test.function, 'must have either connector or function.')
  .refine((test) => !test.agent || !test.mcp_server, 'cannot have both agent and mcp_server.');

export const policyTestsSchema = z.strictObject({
  type: z.literal('policy_test').optional(),
  tests: z.array(policyTest).min(1),
});

/** An expected decision for a mock user. */
export type PolicyTest = z.output<typeof policyTest> & { file: string; line?: number };

export function parsePolicyTests(
  file: string,
  text: string,
): { tests: PolicyTest[]; problems: Problem[] } {
  const yaml = new YamlFile(file, text);
  if (!yaml.value) return { tests: [], problems: yaml.problems };
  const { data, findings } = validate(policyTestsSchema, yaml.value);
  return {
    tests: (data?.tests ?? []).map((test, index) => ({
      ...test,
      file,
      line: yaml.lineAt(['tests', index]),
    })),
    problems: findings.map(({ path, severity, message }) =>
      yaml.problemAt(path, severity, message),
    ),
  };
}
