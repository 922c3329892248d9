import { startReceiver } from '../webhooks/receiver.ts';
import {
  button,
  closeDialog,
  dialog,
  fill,
  look,
  revealed,
  row,
  sees,
  useConsole,
} from './console-steps.ts';

const { asAdmin } = useConsole();
let receiver;
beforeAll(async () => (receiver = await startReceiver()));
afterAll(() => receiver.close());

test('an admin adds a webhook, sees it fail until the receiver has its secret, and then work', async () => {
  const { page } = await asAdmin('/organisation?tab=webhooks');
  await button(page, 'Add a webhook').click();
  await fill(dialog(page), { URL: `${receiver.origin}/siem` });
  await button(dialog(page), 'Save').click();
  expect(await dialog(page).getByRole('alert').innerText()).toBe('Choose at least one event.');
  await dialog(page).getByLabel('Audit records', { exact: true }).check();
  await look(page, 'webhook');
  await button(dialog(page), 'Save').click();
  const secret = await revealed(page, 'Secret');

  await row(page, '/siem').getByRole('button', { name: /siem/ }).first().click();
  await sees(dialog(page), 'Answered 401');
  receiver.secrets.set('/siem', secret);
  await button(page, 'Send a test, and retry now').click();
  await sees(row(page, '1 audit record'), 'Delivered');
  await sees(row(page, 'A test'), 'Delivered');
  await look(page, 'webhook-deliveries');
  await closeDialog(page);
  await look(page, 'webhooks');
});
