import { bearer, sendJson } from '../harness/index.ts';
import { button, field, go, look, revealed, row, sees, useConsole } from './console-steps.ts';

const { asAdmin } = useConsole();

test("an admin sets a directory up with the page's URL and token, and sees its people", async () => {
  const { page } = await asAdmin('/organisation?tab=provisioning');
  const url = await field(page, 'SCIM URL').inputValue();
  await button(page, 'New SCIM token').click();
  const headers = bearer(await revealed(page, 'Token'));
  const made = await sendJson('POST', `${url}/Users`, { userName: 'ben@example.com' }, { headers });
  expect(made.status).toBe(201);

  await page.reload();
  await look(page, 'provisioning');
  await go(page, 'People');
  await row(page, 'ben@example.com').waitFor();

  const group = { displayName: 'ops', members: [{ value: (await made.json()).id }] };
  const { id } = await (await sendJson('POST', `${url}/Groups`, group, { headers })).json();
  await sendJson('PUT', `${url}/Groups/${id}`, { ...group, members: [] }, { headers });
  await go(page, 'Organisation audit');
  await sees(page, 'put ben@example.com in the group ops');
  await sees(page, 'took ben@example.com out of the group ops');
});
