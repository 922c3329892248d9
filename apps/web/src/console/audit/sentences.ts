import { type AuditAction, type Budget, parseRemotePath } from '#contracts';
import type { Tone } from '../../ui/index.ts';
import type { AuditEntryFragment as Entry } from '../generated/operations.ts';

/** `stage` is how far a call with that outcome is known to have come. */
const outcomes: Record<string, [label: string, tone: Tone, stage?: 'sent' | 'held']> = {
  ok: ['Done', 'neutral', 'sent'],
  tool_error: ['Tool reported an error', 'danger', 'sent'],
  outcome_unknown: ['May have run', 'warning', 'sent'],
  approval_required: ['Held for approval', 'warning', 'held'],
  authorization_required: ['Held for a sign-in', 'warning', 'held'],
  input_required: ['Held for an answer', 'warning', 'sent'],
  declined: ['Not approved', 'warning', 'held'],
  cancelled: ['Stopped', 'warning'],
  not_found: ['Not offered', 'danger'],
  forbidden: ['Refused', 'danger'],
  unauthenticated: ['Refused', 'danger'],
  invalid_request: ['Bad request', 'danger'],
  call_limit: ['Over a limit', 'danger'],
  rate_limited: ['Over a limit', 'danger'],
  budget_exceeded: ['Over budget', 'danger'],
};

export function outcomeOf({ outcome }: Entry): [label: string, tone: Tone] {
  const [label, tone] = outcomes[outcome] ?? ['Failed', 'danger'];
  return [label, tone];
}

const mostNames = 3;

function peopleOf({ detail }: Entry): string {
  const { people, members = people.length } = detail as { people: string[]; members?: number };
  return members > mostNames ? `${members} people` : people.join(', ');
}

function budgetOf({ detail, target }: Entry): string {
  const { per, period } = detail as Budget;
  const owners = {
    user: 'their own',
    customer: `the customer ${target}’s`,
    project: 'the project’s',
  };
  return `${owners[per]} budget for the ${period}`;
}

/** In text, `%` is the target. */
type Deed = string | ((record: Entry) => string);

/** What was done, where the words for its noun and verb would not say it well. */
const actions: Partial<Record<string, Deed>> = {
  connect: 'connected an account at %',
  disconnect: 'disconnected an account at %',
  'approval.accept': 'approved a call of %',
  'approval.decline': 'denied a call of %',
  'budget.low': (record) => `came near the end of ${budgetOf(record)}`,
  'budget.spent': (record) => `reached the end of ${budgetOf(record)}`,
  'audit.export': 'exported the audit log',
  'audit.read_arguments': 'read the arguments of calls in the audit log',
  'audit.set_retention': 'changed how long the audit log is kept',
  'client.allow': 'signed the MCP client % in',
  'client.limit': 'changed which MCP clients are allowed',
  'connector.disconnect': 'disconnected an account at %',
  'connector.discover': 'looked up the sign-in service of %',
  'connector.reset_registration': 'reset the OAuth client of %',
  'group.add': (record) => `put ${peopleOf(record)} in the group ${record.target}`,
  'group.remove': (record) => `took ${peopleOf(record)} out of the group ${record.target}`,
  'instructions.accept': 'accepted changed instructions of %',
  'person.remove': 'removed %',
  'person.sign_in': 'signed in',
  'person.sign_in_failed': ({ target }) =>
    target === 'sso' ? 'failed at single sign-on' : `failed to sign in as ${target}`,
  'person.change_password': 'changed their password',
  'person.reset_link': 'made a link to reset the password of %',
  'person.end_session': 'ended a session of theirs',
  'person.forgot_password': 'was asked to e-mail a reset link to %',
  'sso.update': 'changed single sign-on',
  'sso.test': 'began a test of single sign-on',
  'sso.require': 'required single sign-on',
  'sso.allow_passwords': 'allowed passwords again',
  'sso.recover': 'used their recovery link',
  'sso.remove': 'removed single sign-on',
  'tool.accept': 'accepted changed tools of %',
  'tool.expose': 'chose which tools of % are offered',
  'tool.prune': 'removed missing tools of %',
  'variables.update': 'changed the variables',
  'webhook.rotate_secret': 'replaced the secret of the webhook %',
} satisfies Partial<Record<AuditAction, Deed>> &
  Record<Exclude<AuditAction, `${string}.${keyof typeof verbs}`>, Deed>;

const verbs = {
  create: 'added',
  update: 'changed',
  delete: 'deleted',
  rename: 'renamed',
  rollback: 'rolled back',
  deploy: 'deployed',
  suspend: 'suspended',
  resume: 'lifted the suspension of',
  invite: 'invited',
  provision: 'provisioned',
  revoke: 'revoked',
  erase: 'erased',
};

const nouns: Record<string, string> = {
  person: '',
  client: 'the MCP client ',
  connector: 'the connection ',
  mcp_server: 'the MCP server ',
};

function deedOf(record: Entry): string {
  const { action, target } = record;
  const deed = actions[action!];
  if (deed) return typeof deed === 'string' ? deed.replace('%', () => target) : deed(record);
  const [noun = '', verb = ''] = action!.split('.');
  const thing = `${nouns[noun] ?? `the ${noun.replaceAll('_', ' ')} `}${target}`;
  return `${verbs[verb as keyof typeof verbs] ?? 'acted on'} ${thing}`;
}

export function accountOf({ account, accountId, userId }: Entry): string | undefined {
  return account ?? (accountId && accountId === userId ? 'their own account' : undefined);
}

function callOf(record: Entry): string {
  const { target, outcome, approvedBy } = record;
  const remote = parseRemotePath(target);
  if (remote && !remote.name) return `was asked to connect ${remote.slug}`;
  const stage = outcomes[outcome]?.[2];
  const verb = stage === 'sent' ? 'called' : stage === 'held' ? 'asked to call' : 'tried to call';
  const account = accountOf(record);
  return [
    `${verb} ${remote ? `${remote.name} at ${remote.slug}` : target}`,
    account && ` as ${account}`,
    approvedBy && `, approved by ${approvedBy}`,
  ]
    .filter(Boolean)
    .join('');
}

/** A record as one sentence. */
export function sentenceOf(record: Entry): string {
  const { type, actor, target, action } = record;
  const who =
    actor ??
    (action === 'person.sign_in_failed' ? 'Someone' : record.userId ? 'A removed user' : 'Gangway');
  if (type === 'call') return `${who} ${callOf(record)}`;
  if (type === 'model') return `${who} asked the model ${target}`;
  if (type === 'sampling') return `${who} had their client’s model prompted by ${target}`;
  return `${who} ${deedOf(record)}`;
}

const doors: Record<string, string> = {
  chat: 'in a chat',
  flow: 'in a flow',
  execute: 'from a function',
  invoke: 'by API',
  reexport: 'from an MCP client',
  probe: 'as a test',
};

export function placeOf({ door, client }: Entry): string | undefined {
  return client ? `from ${client}` : doors[door ?? ''];
}
