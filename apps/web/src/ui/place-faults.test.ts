import { placeFaults } from './place-faults.ts';

const controls = [
  { name: 'provider', label: 'Provider', options: { openai_compatible: 'OpenAI-compatible' } },
  { name: 'baseUrl', label: 'Base URL' },
  { name: 'tools', label: 'Tools' },
];

test.each([
  ['base_url must be a URL.', { baseUrl: 'Base URL must be a URL.' }],
  [
    'tools: use at most 200; tools.1: use fewer.',
    { tools: 'Use at most 200. Entry 2: use fewer.' },
  ],
  ['base_url: Only https is allowed.', { baseUrl: 'Only https is allowed.' }],
  [
    'provider is openai_compatible, which needs base_url. Add it.',
    { provider: 'Provider is OpenAI-compatible, which needs Base URL. Add it.' },
  ],
  [
    'tools[1] is "/lib/base_url".\ntools[2] is odd.',
    { tools: 'Entry 2 is "/lib/base_url". Entry 3 is odd.' },
  ],
  [
    'tools.0: must be a path; baseUrl: must be short.',
    { tools: 'Entry 1 must be a path.', baseUrl: 'Base URL must be short.' },
  ],
])('%s goes to its control', (text, at) => {
  expect(placeFaults(text, controls)).toEqual({ at, rest: [] });
});

test.each(['Tools are down; try again.', 'headers.x must be one line.'])(
  '%s is about no control, and stays whole',
  (text) => expect(placeFaults(text, controls)).toEqual({ at: {}, rest: [text] }),
);
