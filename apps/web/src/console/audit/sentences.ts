import { parseRemotePath } from '#contracts';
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

/** What was done, where the words for its noun and verb would not say it well. `%` is the target. */
const actions: Record<string, string> = {
  connect: 'connected an account at %',
  disconnect: 'disconnected an account at %',
  'approval.accept': 'approved a call of %',
  'approval.decline': 'denied a call of %',
  'budget.low': 'came near a budget for %',
  'budget.spent': 'used up a budget for %',
  'audit.export': 'exported the audit log',
  'audit.read_arguments': 'read the arguments of calls in the audit log',
  'audit.set_retention': 'changed how long the audit log is kept',
  'connector.disconnect': 'disconnected an account at %',
  'connector.discover': 'looked up the sign-in service of %',
  'connector.reset_registration': 'reset the OAuth client of %',
  'person.sign_in': 'signed in',
  'person.sign_in_failed': 'failed to sign in as %',
  'person.change_password': 'changed their password',
  'person.reset_link': 'made a link to reset the password of %',
  'sso.update': 'changed single sign-on',
  'person.end_session': 'ended a session of theirs',
  'person.forgot_password': 'was asked to e-mail a reset link to %',
  'sso.test': 'began a test of single sign-on',
  'sso.require': 'required single sign-on',
  'sso.allow_passwords': 'allowed passwords again',
  'sso.recover': 'used their recovery link',
  'sso.remove': 'removed single sign-on',
  'tool.accept': 'accepted changed tools of %',
  'tool.expose': 'chose which tools of % are offered',
  'tool.prune': 'removed missing tools of %',
  'variables.update': 'changed the variables',
};

const verbs: Record<string, string> = {
  create: 'added',
  update: 'changed',
  delete: 'deleted',
  remove: 'removed',
  rename: 'renamed',
  rollback: 'rolled back',
  restore: 'restored',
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
  connector: 'the connection ',
  mcp_server: 'the MCP server ',
};

function deedOf({ action, target }: Entry): string {
  if (action === 'person.sign_in_failed' && target === 'sso') return 'failed at single sign-on';
  if (Object.hasOwn(actions, action!)) return actions[action!]!.replace('%', () => target);
  const [noun = '', verb = ''] = action!.split('.');
  const thing = `${nouns[noun] ?? `the ${noun.replaceAll('_', ' ')} `}${target}`;
  return verbs[verb] ? `${verbs[verb]} ${thing}` : `acted on ${thing}`;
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
