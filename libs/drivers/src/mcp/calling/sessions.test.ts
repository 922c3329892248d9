import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../../../../../test/harness/eventually.ts';
import {
  type Asked,
  event,
  eventStream,
  hello,
  modern,
  sendJson,
  strayServer,
} from '../../../../../test/catalog/stray-server.ts';

const ok = { content: [{ type: 'text', text: 'ok' }] };
const requestedSchema = {
  type: 'object',
  properties: { size: { type: 'string', default: 'M' }, colour: { type: 'string' } },
};
const form = { method: 'elicitation/create', params: { message: 'Which?', requestedSchema } };
const teal = async () => ({ action: 'accept' as const, content: { colour: 'teal' } });

/** Gives each session the next number as its id. */
function stateful() {
  let sessions = 0;
  return {
    initialize: ({ response }: Asked) => (response.setHeader('mcp-session-id', ++sessions), hello),
  };
}

/** Asks on the stream that `streamOf` gives, and returns the answer as the call's result. */
function asking(streamOf: (call: Asked) => Asked['response'], question: object = form) {
  let call: Asked;
  return {
    'tools/call': (asked: Asked) => {
      call = asked;
      asked.response.writeHead(200, eventStream);
      streamOf(asked).write(event({ id: 0, ...question }));
    },
    POST: ({ result, response }: Asked) => {
      response.writeHead(202).end();
      call.response.end(event({ id: call.id, result: { structuredContent: result } }));
    },
  };
}

test('calls share a session with their own headers, and the pool closes the one used least', async () => {
  const seen = [];
  const record = ({ request: { method, headers }, response }: Asked) => {
    seen.push(
      [method, headers['mcp-session-id'], headers.authorization, headers.traceparent]
        .join(' ')
        .trim(),
    );
    return method === 'POST' ? ok : void response.end();
  };
  const { call, endpoint } = await strayServer({
    ...stateful(),
    'tools/call': record,
    DELETE: record,
  });

  endpoint.headers = { Authorization: 'first' };
  await Promise.all([call(), call()]);
  endpoint.headers = { Authorization: 'refreshed' };
  await call({ headers: { traceparent: 'trace', authorization: 'ignored' } });
  expect(seen).toEqual(['POST 1 first', 'POST 1 first', 'POST 1 refreshed trace']);

  await call({}, { identity: 'second' });
  await call({}, { identity: 'third' });
  await eventually(() => expect(seen).toContain('DELETE 1 refreshed'));
});

describe('a session with an id', () => {
  const sayingSession = () => ({
    ...stateful(),
    'tools/call': ({ request }: Asked) => ({ content: request.headers['mcp-session-id'] }),
  });
  const seen = ({ result }) => [result.content[0].text, result.sessionLost];

  test('is not shared by users whose first calls come together, whatever the listing said', async () => {
    const { call, endpoint } = await strayServer(sayingSession());
    endpoint.handshake = { stateful: false };
    const attempts = await Promise.all(['ann', 'ben', 'ann'].map((userId) => call({}, { userId })));
    const [ann, ben, again] = attempts.map((attempt) => seen(attempt)[0]);
    expect([again === ann, ben === ann]).toEqual([true, false]);
  });

  test('makes room only for its own organisation while that holds the most, and its user is told', async () => {
    const { call } = await strayServer(sayingSession());
    const quiet = { orgId: 'quiet', userId: 'quinn' };
    expect(seen(await call({}, quiet))).toEqual(['1', undefined]);
    for (const userId of ['a', 'b', 'c']) await call({}, { userId });
    expect(seen(await call({}, quiet))).toEqual(['1', undefined]);
    expect(seen(await call({}, { userId: 'a' }))).toEqual(['5', true]);
    expect(seen(await call({}, { userId: 'a' }))).toEqual(['5', undefined]);
  });

  test('is known to be lost when the credential changes, or a run has come from another runtime', async () => {
    const { call } = await strayServer(sayingSession());
    await call();
    expect(seen(await call({}, { identity: 'other' }))).toEqual(['2', true]);
    const movedHere = await call({ followsEarlierCall: () => true }, { userId: 'ben' });
    expect(seen(movedHere)).toEqual(['3', true]);
  });

  test('answers pings on its own stream, though nobody could answer a question', async () => {
    const pong = Promise.withResolvers();
    const { call } = await strayServer({
      ...stateful(),
      GET: ({ response }) =>
        void response.writeHead(200, eventStream).write(event({ id: 7, method: 'ping' })),
      POST: ({ id, result, response }) => void (pong.resolve([id, result]), response.end()),
    });
    await call();
    expect(await pong.promise).toEqual([7, {}]);
  });
});

test('users share a session that has no id', async () => {
  const { call, count } = await strayServer();
  for (const userId of ['ann', 'ben', 'cy']) await call({}, { userId });
  expect([count('initialize'), count('tools/call')]).toEqual([1, 3]);
});

describe('a call that keeps reporting progress', () => {
  /** Answers after so many reports, a twentieth of a second apart. */
  const reporting = (reports: number) => ({
    'tools/call': async ({ id, params: { _meta }, response }: Asked) => {
      for (let progress = 0; progress < reports && !response.destroyed; progress++) {
        response.write(event({ method: 'notifications/progress', params: { ..._meta, progress } }));
        await sleep(50);
      }
      response.end(event({ id, result: ok }));
    },
  });

  test('outlives its timeout', async () => {
    const { call } = await strayServer(reporting(40));
    expect((await call({ timeoutMs: 1500, maxTimeoutMs: 60_000 })).type).toBe('result');
  });

  test('ends at the maximum', async () => {
    const { call } = await strayServer(reporting(Infinity));
    const { error } = await call({ timeoutMs: 1500, maxTimeoutMs: 1700 });
    expect(error.message).toContain('no answer within 1.7 s');
  });
});

test('progress reaches the caller, and a flood of it is thinned', async () => {
  const { call } = await strayServer({
    'tools/call': ({ id, params, response }) => {
      const progressToken = String(params._meta.progressToken);
      const report = (progress) =>
        event({
          method: 'notifications/progress',
          params: { progressToken, progress, total: null, message: 'step' },
        });
      response.end(
        Array.from({ length: 5000 }, (_, i) => report(i + 1)).join('') + event({ id, result: ok }),
      );
    },
  });
  const reports = [];
  expect((await call({ onProgress: (report) => reports.push(report) })).type).toBe('result');
  expect(reports[1]).toEqual({ progress: 2, message: 'step' });
  expect(reports.length).toBeLessThan(1000);
});

test('an abort reaches a 2025 server with a fixed reason, and leaves the session usable', async () => {
  const stop = new AbortController();
  const [ids, notices] = [[], []];
  const { call, count } = await strayServer({
    'tools/call': ({ id }) => (ids.push(id) === 1 ? stop.abort(new Error('internal detail')) : ok),
    'notifications/cancelled': ({ params, response }) =>
      void (notices.push(params), response.end()),
  });

  expect(await call({ signal: stop.signal })).toEqual({ type: 'cancelled', sent: true });
  await eventually(() =>
    expect(notices).toEqual([{ requestId: ids[0], reason: 'The client cancelled the request.' }]),
  );
  expect(await call({ signal: stop.signal })).toEqual({ type: 'cancelled', sent: false });
  expect([(await call()).type, count('initialize'), count('tools/call')]).toEqual(['result', 1, 2]);
});

describe('a reply that is cut after an event id', () => {
  test('is resumed by that id, without a second call', async () => {
    let callId;
    const { call, count } = await strayServer({
      'tools/call': ({ id, response }) =>
        void ((callId = id), response.end('id: 1\nretry: 10\ndata:\n\n')),
      GET: ({ request, response }) =>
        void response.end(
          request.headers['last-event-id'] === '1'
            ? 'id: 2\ndata:\n\n'
            : event({ id: callId, result: ok }),
        ),
    });
    expect((await call()).result.content).toEqual(ok.content);
    expect([count('tools/call'), count('GET')]).toEqual([1, 2]);
  });

  test('is given up when resuming brings nothing', async () => {
    const { call, count } = await strayServer({
      'tools/call': ({ response }) => void response.end('id: 1\ndata:\n\n'),
      GET: ({ response }) => void response.end(),
    });
    expect([(await call()).type, count('tools/call'), count('GET')]).toEqual(['unknown', 1, 2]);
  });
});

describe("a 2025 server's question", () => {
  test('gets defaults in its answer, and stops the clock while it waits', async () => {
    const { call } = await strayServer(asking(({ response }) => response));
    const attempt = await call({ timeoutMs: 1500, onQuestion: () => sleep(1700).then(teal) });
    expect(attempt.result.structuredContent).toEqual({
      action: 'accept',
      content: { size: 'M', colour: 'teal' },
    });
  });

  test('is cancelled when nobody can answer, or when it links to no web page', async () => {
    const unattended = await strayServer(asking(({ response }) => response));
    expect((await unattended.call()).result.structuredContent).toEqual({ action: 'cancel' });

    const link = {
      method: 'elicitation/create',
      params: { mode: 'url', message: 'Go', url: 'javascript:alert(1)' },
    };
    const linking = await strayServer(asking(({ response }) => response, link));
    expect((await linking.call({ onQuestion: teal })).result.structuredContent).toEqual({
      action: 'cancel',
    });
  });

  test("on the session's own stream reaches only the person whose session it is", async () => {
    const streams = new Map();
    const sessionOf = ({ request }: Asked) => request.headers['mcp-session-id'];
    const { call, endpoint, count } = await strayServer({
      ...stateful(),
      ...asking((asked) => streams.get(sessionOf(asked))),
      GET: (asked) =>
        void (
          streams.set(sessionOf(asked), asked.response),
          asked.response.writeHead(200, eventStream).flushHeaders()
        ),
    });
    endpoint.handshake = { stateful: true };

    for (const caller of ['ann', 'ben', 'ann']) {
      const attempt = await call(
        { onQuestion: async () => ({ action: 'accept', content: { colour: caller } }) },
        { userId: caller },
      );
      expect(attempt.result.structuredContent.content.colour).toBe(caller);
    }
    expect([count('initialize'), count('GET')]).toEqual([2, 2]);
  });

  test.each<[string, (asked: Asked) => unknown]>([
    ['405', ({ response }) => response.writeHead(405).end()],
    ['404', ({ response }) => response.writeHead(404).end()],
    ['400', ({ response }) => response.writeHead(400).end()],
    ['a plain 200', ({ response }) => response.end('ok')],
    ['an empty stream', ({ response }) => response.writeHead(200, eventStream).end()],
    ['silence', () => undefined],
  ])('does not trouble calls to a server that answers GET with %s', async (_name, answer) => {
    const { call, endpoint, count } = await strayServer({
      ...stateful(),
      GET: (asked) => void answer(asked),
    });
    endpoint.handshake = { stateful: true };

    for (let i = 0; i < 3; i++) expect((await call({ onQuestion: teal })).type).toBe('result');
    await eventually(() => expect(count('GET')).toBeGreaterThan(0));
    expect(count('GET')).toBeLessThan(3);
  });

  test('to visit a page first pauses the call, which goes again only if the user agreed', async () => {
    const elicitations = [
      { mode: 'url', elicitationId: 'e', message: 'Sign in', url: 'https://crm.example/login' },
    ];
    const error = { code: -32042, message: 'Sign in first', data: { elicitations } };
    let calls = 0;
    const { call } = await strayServer({
      'tools/call': (asked) =>
        calls++ ? sendJson(asked, ok) : void asked.response.end(event({ id: asked.id, error })),
    });

    const { type, questions, state } = await call();
    expect([type, questions]).toEqual([
      'input_required',
      { 0: { mode: 'url', message: 'Sign in', url: elicitations[0].url } },
    ]);
    expect(
      (await call({ continuation: { state, answers: { 0: { action: 'decline' } } } })).result
        .isError,
    ).toBe(true);
    expect(calls).toBe(1);
    expect(
      (await call({ continuation: { state, answers: { 0: { action: 'accept' } } } })).result
        .isError,
    ).toBe(false);
  });
});

describe("a 2026 server's question", () => {
  test('ends the attempt, and the answer goes back with its state from any session', async () => {
    const { call } = await strayServer({
      ...modern,
      'tools/call': ({ params: { inputResponses, requestState } }) =>
        inputResponses
          ? { structuredContent: { inputResponses, requestState } }
          : { resultType: 'input_required', inputRequests: { pick: form }, requestState: 'opaque' },
    });
    const { questions, state } = await call();
    expect(questions).toEqual({ pick: { mode: 'form', message: 'Which?', requestedSchema } });

    const attempt = await call(
      { continuation: { state, answers: { pick: await teal() } } },
      { identity: 'another' },
    );
    expect(attempt.result.structuredContent).toEqual({
      requestState: 'opaque',
      inputResponses: { pick: { action: 'accept', content: { size: 'M', colour: 'teal' } } },
    });
  });

  test.each([
    ['sampling/createMessage', { type: 'needs_sampling' }],
    ['roots/list', { result: { content: [{ text: expect.stringContaining('cannot ask') }] } }],
  ])('that asks for %s, which was not offered, ends the call', async (method, attempt) => {
    const inputRequests = { think: { method, params: {} } };
    const { call } = await strayServer({
      ...modern,
      'tools/call': () => ({ resultType: 'input_required', inputRequests }),
    });
    expect(await call()).toMatchObject(attempt);
  });
});
