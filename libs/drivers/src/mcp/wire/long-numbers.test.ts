import { event, eventStream, strayServer } from '../../../../../test/catalog/stray-server.ts';

const digits = '1234567890123456789';
const long = JSON.rawJSON(digits);
const said = (text) => ({ content: [{ type: 'text', text }] });

test("a server's request with a 64-bit id is answered", async () => {
  const answered = Promise.withResolvers();
  const { call } = await strayServer({
    POST: ({ id, response }) => void (answered.resolve(id), response.writeHead(202).end()),
    async 'tools/call'({ id, response }) {
      response.writeHead(200, eventStream).write(event({ id: long, method: 'ping' }));
      response.end(event({ id, result: said(typeof (await answered.promise)) }));
    },
  });
  expect((await call()).result).toMatchObject(said('number'));
});

test('an answer under a 64-bit id is not taken for ours', async () => {
  const { call } = await strayServer({
    'tools/call': ({ id, response }) =>
      void response
        .writeHead(200, eventStream)
        .end(event({ id: long, result: said('theirs') }) + event({ id, result: said('ours') })),
  });
  expect((await call()).result).toMatchObject(said('ours'));
});

test('a 64-bit cursor is followed', async () => {
  const { list } = await strayServer({
    'tools/list': ({ params }) =>
      params.cursor ? { tools: [{ name: 'b' }] } : { tools: [{ name: 'a' }], nextCursor: long },
  });
  expect((await list()).listing.tools).toMatchObject([{ name: 'a' }, { name: 'b' }]);
});

test('a secret that is quoted as a number is hidden', async () => {
  const { call, endpoint } = await strayServer({
    'tools/call': () => ({ structuredContent: { key: long } }),
  });
  Object.assign(endpoint, { secrets: [digits] });
  expect((await call()).result.structuredContent).toEqual({ key: '[hidden]' });
});
