import { z } from 'zod';
import {
  argumentOperators,
  isArgumentOperator,
  isExactNumber,
  isNumber,
  isJsonObject,
  parseRemotePath,
  type SecuritySpec,
  type ToolRuleSpec,
} from '#contracts';
import type { Path } from '../yaml/yaml-file.ts';
import { duration, durationText, filled, flag, json, list, text } from './values.ts';
import type { Inspector } from './inspector.ts';
import { key, shapeOf } from './key.ts';

const policyRoots = ['user', 'client', 'env'];

const toolRule = z.strictObject({
  if: text.default('true').describe('Whom the rule is for.'),
  names: list.optional().describe('Tool names or globs. One that starts with / matches the path.'),
  read_only: flag.optional().describe("Selects by the server's readOnlyHint; absent is false."),
  arguments: json.optional().describe('Covers only calls with these values.'),
});

const askRule = toolRule.extend({
  remember: flag
    .optional()
    .describe('In ask: false forbids "Allow for this chat" and "Always allow".'),
  approvers: filled
    .optional()
    .describe('In ask: a condition on who decides. The caller never can.'),
  expires: duration('7d')
    .optional()
    .describe('In ask: how long the call waits. The default is 15m.'),
});

const ruleShape = shapeOf(
  'ToolRule',
  'Selects tools, for the users that its condition holds for.',
  askRule,
  {
    specName: 'ToolRuleSpec',
    derived: [
      {
        name: 'expires',
        specName: 'expires',
        type: 'text',
        optional: true,
        about: '`expiresMs`, as a file has it.',
      },
    ],
  },
);

const rules = <Schema extends z.ZodType>(schema: Schema, about: string): Schema =>
  key(schema, { about, shape: ruleShape, otherwise: () => [] });

const callerSecurity = z.strictObject({
  access: text.nullish().describe('Who may use it. Without this key, nobody may.'),
  include: rules(z.array(toolRule).optional(), 'With any rule here, other tools are denied.'),
  exclude: rules(z.array(toolRule).nullish(), 'Denied tools. A match always wins.'),
  ask: rules(z.array(askRule).nullish(), 'Calls that wait for approval.'),
  ask_destructive: key(flag.optional(), {
    about: 'Ask for tools that their server marks destructive. By default, only a connector does.',
    otherwise: () => false,
  }),
  after_untrusted: z
    .enum(['ask', 'allow', 'deny'])
    .optional()
    .describe(
      "For a model's writes, and its reads elsewhere, once it has read a result. The default is ask.",
    ),
});

const toolSecurity = callerSecurity.extend({
  agents: list.optional().describe('The agents that may use it. The default is all.'),
});

export const securityShape = shapeOf(
  'Security',
  'Who may use a resource, and which of its tools.',
  toolSecurity,
  { specName: 'SecuritySpec' },
);

const traits = {
  about: 'Who may use it, and for which tools. Without this block, everyone may.',
  shape: securityShape,
};

/** For resources that tools are called through: agents, flows and MCP servers. */
export const securityOfCaller = key(callerSecurity.nullish(), { ...traits, toSpec: securitySpec });

/**
 * For resources that hold tools: connectors and functions. Only a connector asks for destructive
 * tools by default. If an agent did too, giving it an `access` rule would undo a connector's
 * `ask_destructive: false`.
 */
export function securityOfTools({ askDestructive = false } = {}): z.ZodOptional {
  return key(toolSecurity.nullish(), {
    ...traits,
    toSpec: (block, inspector) => securitySpec(block, inspector, askDestructive),
  });
}

function securitySpec(
  block: z.output<typeof toolSecurity> | null,
  inspector: Inspector,
  askDestructiveByDefault = false,
): SecuritySpec {
  const access = block?.access ?? undefined;
  if (access === undefined) {
    inspector.warn(
      ['security'],
      'has no access, so it denies everyone. Add "access: true" or a condition.',
    );
  }
  if (block?.include?.length === 0) {
    inspector.warn(['security', 'include'], 'has no rule, so it restricts nothing.');
  }
  inspector.condition(['security', 'access'], access, policyRoots);
  const specs = (key: 'include' | 'exclude' | 'ask') =>
    (block?.[key] ?? []).map((rule, index) => ruleSpec(rule, ['security', key, index], inspector));
  return {
    access,
    agents: block?.agents,
    include: specs('include'),
    exclude: specs('exclude'),
    ask: specs('ask'),
    askDestructive: block?.ask_destructive ?? askDestructiveByDefault,
    afterUntrusted: block?.after_untrusted,
  };
}

function ruleSpec(rule: z.output<typeof askRule>, path: Path, inspector: Inspector): ToolRuleSpec {
  // An empty list selects nothing even beside `read_only`, so an `exclude` would silently not hold.
  if (rule.names ? rule.names.length === 0 : rule.read_only === undefined) {
    inspector.error(
      path,
      "selects no tools. Give it read_only, or at least one name; names: ['*'] selects all.",
    );
  }
  if (rule.names?.some((name) => name.includes('{{'))) {
    inspector.error([...path, 'names'], 'cannot hold a template. Put the condition under "if".');
  }
  if (rule.names?.some((name) => name.includes(','))) {
    inspector.error([...path, 'names'], 'has a comma inside a name. Write a list: [a, b].');
  }
  if (rule.names?.some((name) => /[_.A-Z ]/.test(parseRemotePath(name)?.name ?? ''))) {
    inspector.error(
      [...path, 'names'],
      `has a path that no tool can have. Write the tool's name alone, or its path in lower case with "-".`,
    );
  }
  inspector.condition([...path, 'if'], rule.if, policyRoots);
  if (rule.arguments) {
    checkArgumentValues(rule.arguments, [...path, 'arguments'], inspector);
    inspector.template([...path, 'arguments'], rule.arguments, policyRoots);
  }
  inspector.condition([...path, 'approvers'], rule.approvers, ['user', 'env']);
  if (rule.approvers?.trim() === 'false') {
    inspector.error([...path, 'approvers'], 'names nobody, so no call could be approved.');
  }
  const { read_only: readOnly, expires: expiresMs, ...rest } = rule;
  return { ...rest, readOnly, ...(expiresMs && { expires: durationText(expiresMs), expiresMs }) };
}

const operatorKey =
  /^(\$\w+|[<>=!~]+|_?([gl](te?|e)|n?eq|ne|not|n?in|not_?in|min(imum)?|max(imum)?|above|below|over|under|between|(greater|less|more)_?than|equals|i?like|glob|regexp?|pattern|matches|contains|(starts|ends)_?with))$/i;
const operatorText =
  /^([<>≤≥≠]=? *[-+$€£.\d{]|<>|[!=]=|[=!]~|= *\d|\$?[gl]te?[ :]+-?\d|\d+ *(\+$|\.\. *\d))/i;
const noOperators = `It is no operator. Write one of ${argumentOperators.join(', ')} as a key, such as {$gt: 100}.`;

function checkArgumentValues(value: unknown, path: Path, inspector: Inspector): void {
  const items = isJsonObject(value) ? Object.values(value) : [value].flat();
  if (items.length === 0) return inspector.error(path, 'must not be empty.');
  if (isJsonObject(value)) {
    for (const key in value) {
      const at = [...path, key];
      // Directly under `arguments`, such a word is the name of an argument.
      const isNested = path.length > 4;
      if (isNested && isArgumentOperator(key)) {
        checkOperand(key, value[key], at, inspector);
        continue;
      }
      if (isNested && operatorKey.test(key)) {
        inspector.warn(at, `names an argument inside "${String(path.at(-1))}". ${noOperators}`);
      }
      checkArgumentValues(value[key], at, inspector);
    }
  } else if (items.some((item) => typeof item === 'object' && !isExactNumber(item))) {
    inspector.error(path, 'must be text, a number, true or false, or a list of these.');
  } else if (items.some((item) => typeof item === 'string' && hasBareStar(item))) {
    inspector.error(
      path,
      'takes values, so "*" is no wildcard here. List each value, or write {$glob: ...}. For a star itself, write {{ "*" }}.',
    );
  } else if (items.some((item) => typeof item === 'string' && operatorText.test(item.trim()))) {
    inspector.warn(path, `is read as plain text. ${noOperators}`);
  }
}

function checkOperand(operator: string, operand: unknown, path: Path, inspector: Inspector): void {
  const items = [operand].flat();
  const isText = (item: unknown): item is string => typeof item === 'string';
  if (operator === '$ne') {
    if (isJsonObject(operand)) inspector.error(path, 'must be a value, or a list of values.');
    else checkArgumentValues(operand, path, inspector);
  } else if (operator === '$glob') {
    if (items.length === 0 || !items.every(isText))
      inspector.error(path, 'must be a pattern, such as "release/*", or a list of them.');
  } else if (!isNumber(operand) && !isText(operand)) {
    inspector.error(path, 'must be one number, or one text such as a date.');
  } else if (isText(operand) && operand.trim() && Number.isFinite(Number(operand))) {
    inspector.error(
      path,
      'is a number in quotes, and text is compared letter by letter. Take the quotes away.',
    );
  }
}

/**
 * As a wildcard, `*@example.com` would let `eve@evil.example, ada@example.com` through an `include`.
 * As a character, `release/*` would leave an `exclude` that never holds.
 */
function hasBareStar(value: string): boolean {
  return value.split('{{').some((part, index) => part.includes('*', index && part.indexOf('}}')));
}
