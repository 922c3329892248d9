import { canonicalJson, isJsonObject, type JsonObject, type ResourceKind } from '#contracts';
import { keyFields } from '../generated/key-fields.ts';
import { plural } from '../parts/text.ts';
import { operators, rowsOf } from '../policy/argument-rows.ts';
import { whoOf } from '../policy/who.ts';

interface Change {
  /** Null where the resource did not exist. */
  keys: unknown;
  keysBefore: unknown;
  diff: string;
}

const same = (a: unknown, b: unknown): boolean => canonicalJson(a) === canonicalJson(b);
const listOf = (value: unknown): unknown[] => (value == null ? [] : [value].flat());
const objectOf = (value: unknown): JsonObject => (isJsonObject(value) ? value : {});
const without = (all: unknown[], others: unknown[]): unknown[] => {
  const known = new Set(others.map((one) => canonicalJson(one)));
  return all.filter((one) => !known.has(canonicalJson(one)));
};
const changedKeys = (before: JsonObject, after: JsonObject): string[] =>
  Object.keys({ ...before, ...after }).filter(
    (key) => !same(before[key] ?? null, after[key] ?? null),
  );

function named(items: unknown[]): string {
  const more = items.length > 4 ? ` and ${items.length - 4} more` : '';
  return items.slice(0, 4).join(', ') + more;
}

function whom(condition: unknown): string {
  const who = whoOf(String(condition));
  if (!who) return `those who meet ${condition}`;
  const names = named(who.subjects.map(({ kind, name }) => (kind === 'admins' ? kind : name)));
  if (who.except) return names ? `everyone but ${names}` : 'everyone';
  return names || 'nobody';
}

function ruleText(written: unknown): string {
  const { if: condition, names, read_only, arguments: args, ...terms } = objectOf(written);
  const sort = { true: 'read-only tools', false: 'tools that may write' }[String(read_only)];
  const tools = [sort, named(listOf(names))].filter(Boolean).join(' named ') || 'all tools';
  const tests = rowsOf(objectOf(args))?.map(
    ({ name, operator, value }) => `${name} ${operators[operator]} ${value}`,
  ) ?? ['the arguments match'];
  const when = tests.length > 0 ? ` when ${tests.join(' and ')}` : '';
  return [
    `${tools}${when}, for ${whom(condition)}`,
    terms.approvers && `approved by ${whom(terms.approvers)}`,
    terms.expires && `waiting up to ${terms.expires}`,
    terms.remember === false && 'every time',
  ]
    .filter(Boolean)
    .join(', ');
}

/** The form writes defaults out and quotes conditions, which changes nothing. */
function policyOf(kind: ResourceKind, security: unknown): JsonObject {
  // With no block, everyone has access.
  const block = objectOf(security ?? { access: true });
  const rulesOf = (list: string): JsonObject[] =>
    listOf(block[list]).map((written) => {
      const rule = objectOf(written);
      return { ...rule, if: String(rule.if ?? true), names: listOf(rule.names) };
    });
  return {
    ...block,
    access: String(block.access ?? false),
    ask_destructive: block.ask_destructive ?? kind === 'connector',
    ...Object.fromEntries(Object.keys(ruleLists).map((list) => [list, rulesOf(list)])),
  };
}

const ruleLists: Record<string, string | undefined> = {
  include: 'Allow only',
  exclude: 'Deny',
  ask: 'Ask first',
};

/** For keys that have no field in a form. */
const labels: Record<string, string | undefined> = {
  agents: 'Agents that may use it',
  ask_destructive: 'Ask before destructive tools',
  after_untrusted: 'Once a model has read a tool’s result',
};

function policyChanges(before: JsonObject, after: JsonObject): string[] {
  return changedKeys(before, after).flatMap((key) => {
    if (key === 'access')
      return `Access: ${whom(after.access)}, in place of ${whom(before.access)}`;
    const title = ruleLists[key];
    if (!title) return valueChange(labelOf(key), before[key], after[key]);
    const [was, now] = [listOf(before[key]), listOf(after[key])];
    return [
      ...without(now, was).map((rule) => `Added to ${title}: ${ruleText(rule)}`),
      ...without(was, now).map((rule) => `Removed from ${title}: ${ruleText(rule)}`),
    ];
  });
}

function stepChanges(before: unknown, after: unknown): string[] {
  const byId = (steps: unknown): JsonObject =>
    Object.fromEntries(listOf(steps).map((step) => [objectOf(step).id, step]));
  const [was, now] = [byId(before), byId(after)];
  const changes = changedKeys(was, now).map(
    (id) => `${!was[id] ? 'Added' : now[id] ? 'Changed' : 'Removed'} the step ${id}`,
  );
  return changes.length > 0 ? changes : ['Reordered the steps'];
}

function labelOf(key: string): string {
  return labels[key] ?? key.charAt(0).toUpperCase() + key.slice(1).replaceAll('_', ' ');
}

function valueChange(label: string, before: unknown, after: unknown): string {
  if (after == null) return `Cleared ${label}`;
  if (typeof after === 'boolean') return `Turned ${after ? 'on' : 'off'} ${label}`;
  const isShort = (value: unknown): boolean =>
    !isJsonObject(value) && String(value).length <= 60 && !String(value).includes('\n');
  if (Array.isArray(after) && Array.isArray(before) && [...after, ...before].every(isShort)) {
    const parts = Object.entries({ added: without(after, before), removed: without(before, after) })
      .filter(([, items]) => items.length > 0)
      .map(([verb, items]) => `${verb} ${named(items)}`);
    return `${label}: ${parts.join('; ') || 'reordered'}`;
  }
  if (!listOf(after).every(isShort)) return `Changed ${label}`;
  const earlier = before != null && isShort(before) ? `, in place of “${before}”` : '';
  return `${label}: ${named(listOf(after).map((one) => `“${one}”`)) || 'none'}${earlier}`;
}

function codeChange(diff: string): string[] {
  const start = diff.search(/^--- a\/.*\.js$/m);
  if (start < 0) return /\.js was rewritten/.test(diff) ? ['Rewrote the code'] : [];
  const lines = diff.slice(start).split('\n').slice(2);
  const count = (sign: string): number => lines.filter((line) => line.startsWith(sign)).length;
  return [`Changed the code: ${plural(count('+'), 'line')} added, ${count('-')} removed`];
}

/** What a revision changed, a line for each thing, in the words of the forms. */
export function summaryOf(kind: ResourceKind, { keys, keysBefore, diff }: Change): string[] {
  if (!isJsonObject(keys)) return ['Deleted'];
  if (!isJsonObject(keysBefore)) return ['Created'];
  const lines = changedKeys(keysBefore, keys).flatMap((key) => {
    const [before, after] = [keysBefore[key], keys[key]];
    if (key === 'type') return [];
    if (key === 'steps') return stepChanges(before, after);
    if (key === 'enabled') return after === false ? 'Disabled' : 'Enabled';
    if (key === 'security') return policyChanges(policyOf(kind, before), policyOf(kind, after));
    const { label = labelOf(key), options } = keyFields[kind].find((one) => one.key === key) ?? {};
    if (String(after).startsWith('{{ sealed ')) return `Set ${label}`;
    const shown = (value: unknown): unknown => options?.[String(value)] ?? value;
    return valueChange(label, shown(before), shown(after));
  });
  lines.push(...codeChange(diff));
  if (lines.length > 0) return lines;
  return [
    diff.includes('@@') || diff.includes('rewritten')
      ? 'Changed only how it is written, or another environment’s keys'
      : 'Changed a secret',
  ];
}
