import { evaluateCondition } from '#policy';
import { type ArgumentRow, argumentsOf, rowsOf } from './argument-rows.ts';
import { conditionOf, type Who, whoOf } from './who.ts';

test.each([false, true])(
  'a picked condition reads back and selects its people (except: %s)',
  (except) => {
    const group = 'it\'s "a" }} OR \\ group';
    const who: Who = {
      except,
      subjects: [
        { kind: 'admins', name: '' },
        { kind: 'group', name: group },
        { kind: 'person', name: 'ann@example.com' },
      ],
    };
    const condition = conditionOf(who);
    expect(whoOf(condition)).toEqual(who);
    const holds = (user) =>
      evaluateCondition(condition, { user: { admin: false, groups: [], ...user }, env: {} });
    const picked = [{ admin: true }, { groups: [group] }, { email: 'ann@example.com' }];
    expect(picked.map(holds)).toEqual([!except, !except, !except]);
    expect([{ email: 'bo@example.com' }, {}].map(holds)).toEqual([except, except]);
  },
);

test('any other condition stays text', () => {
  expect(whoOf('{{ .user.admin }} AND {{ has "a" .user.groups }}')).toBeUndefined();
});

test.each([{ amount: { $gt: 1, $lte: 5.5 } }, { id: '7', on: true }, { branch: ['a', 'b'] }])(
  'the arguments %j are rows',
  (written) => expect(argumentsOf(rowsOf(written)!)).toEqual(written),
);

test.each([{ a: { b: 1 } }, { a: ['x, y'] }, { a: [1, '1'] }, { a: { $ne: [1, 2] } }, { a: '' }])(
  'the arguments %j, which rows would change, stay JSON',
  (written) => expect(rowsOf(written)).toBeUndefined(),
);

test('a limit that is no number, and a test that would replace another, are refused', () => {
  const row: ArgumentRow = { name: 'amount', operator: '$gt', value: '100', text: false };
  expect(() => argumentsOf([{ ...row, value: '1,000' }])).toThrow('plain number');
  expect(() => argumentsOf([row, row])).toThrow('cannot be combined');
});
