import { cookieFor } from './cookie.ts';

test('over https a cookie is secure, and bound to its host', () => {
  expect(cookieFor('https://gangway.example.com', 'session')).toEqual({
    name: '__Host-session',
    options: { path: '/', httpOnly: true, sameSite: 'lax', secure: true },
  });
});

test('two local servers do not share a cookie', () => {
  const names = [7400, 7500].map((port) => cookieFor(`http://127.0.0.1:${port}`, 'session').name);
  expect(names[0]).not.toBe(names[1]);
});
