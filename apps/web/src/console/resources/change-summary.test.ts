import { summaryOf } from './change-summary.ts';

const contractors = '{{ has "contractors" .user.groups }}';
const step = (id, tool = '/lib/a') => ({ id, tool });

test.each([
  [
    'connector',
    { display_name: 'Shop', timeout: '5s', enabled: false },
    { display_name: 'Store', auth: 'token', token: '{{ sealed "token" }}' },
    [
      'Title: “Store”, in place of “Shop”',
      'Cleared Timeout of a call',
      'Enabled',
      'Method: “Token or API key”',
      'Set Token',
    ],
  ],
  [
    'connector',
    {},
    {
      security: {
        access: true,
        exclude: [{ if: contractors, read_only: false }],
        ask: [{ names: 'refund', arguments: { amount: { $gt: 100 } } }],
      },
    },
    [
      'Added to Deny: tools that may write, for contractors',
      'Added to Ask first: refund when amount is over 100, for everyone',
    ],
  ],
  [
    'connector',
    { security: { access: true, ask: [{ if: true, names: ['pay'] }] } },
    {
      security: {
        access: 'true',
        ask_destructive: true,
        ask: [{ names: ['pay'] }, { if: 'true', names: ['wire'], expires: '1d', remember: false }],
      },
    },
    ['Added to Ask first: wire, for everyone, waiting up to 1d, every time'],
  ],
  ['agent', { security: {} }, {}, ['Access: everyone, in place of nobody']],
  [
    'agent',
    { tools: ['/lib/a', '/lib/b'], system_prompt: 'Be brief.' },
    { tools: ['/lib/b', '/lib/c'], system_prompt: 'Be\nbrief.' },
    ['Tools: added /lib/c; removed /lib/a', 'Changed System prompt'],
  ],
  [
    'flow',
    { steps: [step('a'), step('b')] },
    { steps: [step('b', '/lib/b'), step('c')] },
    ['Removed the step a', 'Changed the step b', 'Added the step c'],
  ],
  ['model', {}, {}, ['Changed a secret']],
  ['model', null, {}, ['Created']],
  ['model', {}, null, ['Deleted']],
] as const)('a change of a %s is put in words (%#)', (kind, keysBefore, keys, expected) => {
  expect(summaryOf(kind, { keysBefore, keys, diff: '' })).toEqual(expected);
});
