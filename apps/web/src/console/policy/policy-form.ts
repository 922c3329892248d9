import type { JsonObject } from '#contracts';
import type {
  EditableFragment,
  RuleFragment,
  SecurityInput,
  ToolRuleInput,
} from '../generated/operations.ts';
import { jsonObjectOf } from '../parts/text.ts';
import { type ArgumentRow, argumentsOf, rowsOf } from './argument-rows.ts';

export const ruleLists = ['include', 'exclude', 'ask'] as const;
export type RuleList = (typeof ruleLists)[number];

/** A rule as it is typed, under the keys of a file. */
export interface RuleForm {
  if: string;
  names: string;
  read_only: string;
  /** JSON, where rows cannot say it. */
  arguments: ArgumentRow[] | string;
  remember?: boolean | null;
  /** Without it, the caller approves. */
  approvers?: string | null;
  expires?: string | null;
}

export interface PolicyForm extends Record<RuleList, RuleForm[]> {
  access: string;
  /** Null allows every agent. */
  agents: string | null;
  askDestructive: boolean;
  afterUntrusted?: string | null;
}

export const blankRule: RuleForm = { if: 'true', names: '', read_only: '', arguments: [] };

/** A resource with no `security` block reads as the block that would do the same. */
export function policyForm({ kind, security }: EditableFragment): PolicyForm {
  return {
    access: security ? (security.access ?? 'false') : 'true',
    agents: security?.agents?.join(', ') ?? null,
    askDestructive: security?.askDestructive ?? kind === 'connector',
    afterUntrusted: security?.afterUntrusted,
    include: security?.include.map(ruleForm) ?? [],
    exclude: security?.exclude.map(ruleForm) ?? [],
    ask: security?.ask.map(ruleForm) ?? [],
  };
}

function ruleForm(rule: RuleFragment): RuleForm {
  return {
    if: rule.if,
    remember: rule.remember,
    approvers: rule.approvers,
    expires: rule.expires,
    names: rule.names?.join(', ') ?? '',
    read_only: String(rule.readOnly ?? ''),
    arguments: rowsOf((rule.arguments ?? {}) as JsonObject) ?? JSON.stringify(rule.arguments),
  };
}

/** Tool names may hold spaces, and never a comma. */
export function namesOf(text: string): string[] {
  return text
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean);
}

/** The block to send. `errors` are worded as the server's are, starting with their key. */
export function securityOf(form: PolicyForm): { security: SecurityInput; errors: string[] } {
  const errors: string[] = [];
  const rules = (list: RuleList): ToolRuleInput[] =>
    form[list].map((rule, index) => {
      const { remember, approvers, expires } = rule;
      const input: ToolRuleInput = { if: rule.if.trim() || 'true', remember, approvers, expires };
      if (rule.names.trim()) input.names = namesOf(rule.names);
      if (rule.read_only) input.readOnly = rule.read_only === 'true';
      const key = `security.${list}[${index}]`;
      if (!input.names && !rule.read_only)
        errors.push(`${key}.names Choose tools, or a kind of tool.`);
      if (approvers === 'false') errors.push(`${key}.approvers Add a group or person.`);
      try {
        input.arguments =
          typeof rule.arguments === 'string'
            ? jsonObjectOf(rule.arguments, 'This')
            : argumentsOf(rule.arguments);
      } catch (error) {
        errors.push(`${key}.arguments ${(error as Error).message}`);
      }
      return input;
    });
  const security = {
    access: form.access.trim() || undefined,
    agents: form.agents === null ? undefined : namesOf(form.agents),
    askDestructive: form.askDestructive,
    afterUntrusted: form.afterUntrusted,
    include: rules('include'),
    exclude: rules('exclude'),
    ask: rules('ask'),
  };
  return { security, errors };
}

const keyOfMessage =
  /^security\.(access|(?:include|exclude|ask)\[\d+\](?:\.(?:if|names|arguments|approvers|expires))?)\S*?:? (.*)/s;

/** Sorts messages by the key that they start with. Those about no field come under `''`. */
export function byKey(messages: string[]): Record<string, string | undefined> {
  const sorted: Record<string, string> = {};
  for (const message of messages) {
    const [, key = '', rest = message] = keyOfMessage.exec(message) ?? [];
    const sentence = key ? rest.charAt(0).toUpperCase() + rest.slice(1) : rest;
    sorted[key] = `${sorted[key] ?? ''} ${sentence}`.trim();
  }
  return sorted;
}
