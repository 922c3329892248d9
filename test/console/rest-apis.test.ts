import { stringify } from 'yaml';
import { closing } from '../chat/scene.ts';
import { eventually } from '../harness/index.ts';
import { openApi, startRestApi } from '../servers/rest-api.ts';
import { button, dialog, field, fill, look, sees, submit, useConsole } from './console-steps.ts';

const { asAdmin } = useConsole();

test('an admin pastes a URL and picks operations, and later uploads a newer document', async () => {
  const order = (operationId, summary, more = {}) => ({
    operationId,
    summary,
    tags: ['Orders'],
    ...more,
  });
  const paths = {
    '/orders': {
      get: order('listOrders', 'Lists orders'),
      post: order('addOrder', 'Places an order'),
    },
    '/orders/{id}': {
      delete: order('cancelOrder', 'Cancels an order'),
      put: order('importOrder', 'Imports one', { parameters: [{ $ref: 'common.yaml#/id' }] }),
    },
    '/stock': {
      get: { operationId: 'readStock', summary: '<b>Stock</b> levels', tags: ['Stock'] },
    },
  };
  const api = closing(await startRestApi(openApi(paths, { servers: [{ url: '/v1' }] })));
  const { page, admin } = await asAdmin('/connectors');
  const user = await admin.user();
  const offers = (names: string[]) =>
    eventually(async () => {
      const tools = (await user.tools()).tools.filter(({ path }) => path.startsWith('/api/shop/'));
      expect(tools.map(({ name }) => name).sort()).toEqual(names);
    });

  await button(page, 'Add REST API').click();
  await fill(dialog(page), { 'Document’s URL': `${api.origin}/docs` });
  await button(page, 'Read the document').click();
  await sees(dialog(page), 'This is not an OpenAPI document');
  await look(page, 'rest-document');
  await submit(page, 'Read the document', { 'Document’s URL': api.documentUrl });
  await sees(page, 'Cannot be served. PUT /orders/{id}: It refers to another file');
  await sees(page, '<b>Stock</b> levels');
  expect(await field(page, 'Base URL').inputValue()).toBe(api.url);
  await button(page, 'Only reads').click();
  await field(page, 'addOrder').check();
  await look(page, 'rest-operations');
  await submit(page, 'Add');
  await page.getByRole('switch', { name: 'Enabled' }).click();
  await offers(['addOrder', 'listOrders', 'readStock']);
  await sees(page, 'listOrders');
  await sees(page, 'Document read');
  await look(page, 'rest-connector');

  const newer = stringify(openApi({ ...paths, '/refunds': { post: order('refund', 'Refunds') } }));
  await button(page, 'Choose operations').click();
  await field(page, 'Or upload it').setInputFiles({
    name: 'shop.yaml',
    mimeType: '',
    buffer: Buffer.from(newer),
  });
  await submit(page, 'Read the document');
  await field(page, 'refund').check();
  await field(page, 'Stock').uncheck();
  await submit(page, 'Save');
  await offers(['addOrder', 'listOrders', 'refund']);
});
