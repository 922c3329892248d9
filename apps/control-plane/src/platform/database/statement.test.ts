import { bind } from './statement.ts';

test('a name has one position, however often it is used', () => {
  expect(bind('SELECT :b::uuid, (:a), :b', { a: 1, b: undefined, unused: 3 })).toMatchObject({
    text: 'SELECT $1::uuid, ($2), $1',
    values: [undefined, 1],
  });
});

test('casts, literals, quoted names, slices and comments are left alone', () => {
  const text = `SELECT 'run :id', 'it''s :id', "a :id", now()::text, list[1:n] -- isn't :id\n`;
  expect(bind(`${text}WHERE id = :id AND a = ''`, { id: 7 })).toMatchObject({
    text: `${text}WHERE id = $1 AND a = ''`,
    values: [7],
  });
});

test('a name without a value is an error', () => {
  expect(() => bind('SELECT :orgId', { org: 1 })).toThrow('No value was given for :orgId');
});
