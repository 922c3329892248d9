import type { Allowance, ApprovalRequest } from '#contracts';
import { exactText } from './exact-json.ts';

/** What a card belongs to: a chat, or the run of a flow. */
export type CardPlace = 'chat' | 'run';

function listOf(names: string[]): string {
  return exactText(new Intl.ListFormat('en').format(new Set(names)));
}

export function isMemory({ path }: ApprovalRequest): boolean {
  return path === '/lib/gangway/ai/remember';
}

/** Why these calls wait for a person, unless it is only that a rule asks. */
export function approvalReason(
  requests: ApprovalRequest[],
  place: CardPlace = 'chat',
): string | undefined {
  const next = requests.map(
    ({ name, thenAsks }) => thenAsks && exactText(`After you, ${thenAsks} must approve ${name}.`),
  );
  const reasons = [...requests.map(repeatReason), guardReason(requests, place), ...next];
  return [...new Set(reasons)].filter(Boolean).join(' ') || undefined;
}

function repeatReason({ repeats, name }: ApprovalRequest): string | undefined {
  const made = repeats === 'sent' ? 'has already made' : 'may already have made';
  return repeats && `Another version of this chat ${made} this call of ${exactText(name)}.`;
}

function guardReason(requests: ApprovalRequest[], place: CardPlace): string | undefined {
  const sources = requests.flatMap((request) => request.sources ?? []);
  if (sources.length === 0) return undefined;
  const read = `This ${place} has read from ${listOf(sources)}.`;
  const these = requests.length > 1 ? 'these' : 'this';
  if (requests.every(isMemory)) return `${read} Remember ${these} in all your chats?`;
  if (!requests.every(({ connector }) => connector)) return `${read} Run ${these}?`;
  return `${read} Send ${these} to ${listOf(requests.map(({ displayName }) => displayName))}?`;
}

/** The calls that an allowance lets pass. */
export function allowanceCovers({
  tool,
  server,
  account,
  source,
}: Pick<Allowance, 'tool' | 'server' | 'account' | 'source'>): string {
  const at = (server ? ` at ${server}` : '') + (account ? ` as ${account}` : '');
  const calls = tool ? `Every call of ${tool}${at}, with any arguments` : `Every read${at}`;
  return exactText(source ? `${calls}, after reading from ${source}` : calls);
}

/** The later calls that would need no card after an answer with `remember`, a line each. */
export function approvalCovers(requests: ApprovalRequest[]): string[] {
  const lines = requests.flatMap(
    ({ covers = [], name, displayName, account, signedInAs, sources = [] }) =>
      // A rule and the guard may both hold one tool, which then has one line for the two.
      [...new Set(covers.map(({ path }) => path))].map((path) => {
        const terms = covers.filter((one) => one.path === path);
        const calls = {
          tool: path && name,
          server: terms[0]!.connector && displayName,
          account: account === signedInAs ? undefined : account,
        };
        if (terms.every(({ source }) => source))
          return allowanceCovers({ ...calls, source: listOf(sources) });
        const also = terms.length > 1 ? `, also after reading from ${listOf(sources)}` : '';
        return allowanceCovers(calls) + also;
      }),
  );
  return [...new Set(lines)];
}
