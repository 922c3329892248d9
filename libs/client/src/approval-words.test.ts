import { approvalCovers } from '#client';

const tool = { connector: 'web', path: '/mcp/web/post', version: '1' };
const linesFor = (...covers) =>
  approvalCovers([
    {
      ...{ kind: 'approval', path: tool.path, name: 'post', displayName: 'Web', arguments: {} },
      ...{ sources: ['Mail', 'Wiki'], covers },
    },
  ]);

test('a tool that both a rule and the guard hold is listed once', () => {
  expect(linesFor(tool, { ...tool, source: 'mail' }, { ...tool, source: 'wiki' })).toEqual([
    'Every call of post at Web, with any arguments, also after reading from Mail and Wiki',
  ]);
  expect(linesFor(tool, { connector: 'web', version: '2', source: 'mail' })).toEqual([
    'Every call of post at Web, with any arguments',
    'Every read at Web, after reading from Mail and Wiki',
  ]);
});
