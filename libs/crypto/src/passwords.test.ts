import { hashPassword, verifyPassword } from './index.ts';

test('a password matches its own hash alone, however its accents were typed', async () => {
  const stored = await hashPassword('caf\u00e9 au lait');
  expect(await verifyPassword('cafe\u0301 au lait', stored)).toBe(true);
  expect(await verifyPassword('cafe au lait', stored)).toBe(false);
});

test('nothing matches an account that has no password', async () => {
  expect(await verifyPassword('', null)).toBe(false);
});
