import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import PostalMime, { type Email } from 'postal-mime';
import { SMTPServer } from 'smtp-server';
import { eventually } from '../harness/index.ts';

/** An SMTP server that wants a login. `before` may delay a recipient, or throw to refuse one. */
export async function startMailServer() {
  const login = { username: 'gangway', password: 'a secret: with/odd+characters' };
  const received: (Email & { recipients: string[] })[] = [];
  const hooks = { before: async (_recipient: string): Promise<unknown> => undefined };
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    allowInsecureAuth: true,
    closeTimeout: 100,
    onAuth: ({ username, password }, _session, done) =>
      username === login.username && password === login.password
        ? done(null, { user: username })
        : done(new Error('Wrong login')),
    onRcptTo: ({ address }, _session, done) => void hooks.before(address).then(() => done(), done),
    async onData(stream, { envelope }, done) {
      const recipients = envelope.rcptTo.map(({ address }) => address);
      received.push({ ...(await PostalMime.parse(await buffer(stream))), recipients });
      done();
    },
  });
  // A server that is killed resets its connections.
  server.on('error', () => {});
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const to = (address: string) => received.filter(({ recipients }) => recipients.includes(address));
  return {
    hooks,
    to,
    env: {
      GANGWAY_SMTP_HOST: '127.0.0.1',
      GANGWAY_SMTP_PORT: String(server.server.address().port),
      GANGWAY_SMTP_TLS: 'none',
      GANGWAY_SMTP_USERNAME: login.username,
      GANGWAY_SMTP_PASSWORD: login.password,
      GANGWAY_SMTP_FROM: 'Gangway <gangway@example.com>',
    },
    /** Waits for an address's nth mail, and gives it with the line that is its link. */
    async nth(address: string, count = 1) {
      await eventually(() => expect(to(address)).toHaveLength(count));
      const mail = to(address).at(-1)!;
      return { ...mail, url: /^http\S+$/m.exec(mail.text!)![0] };
    },
    close: () => new Promise((resolve) => server.close(resolve)),
  };
}
