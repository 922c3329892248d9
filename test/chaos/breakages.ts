// Ways to break one mechanism, to show that its check can fail. With `--break`, each server loads
// this file first, and it rewrites the module that holds the text as that is loaded. Nothing on disk changes.
import { registerHooks } from 'node:module';

interface Breakage {
  check: string;
  server: 'runtime' | 'control-plane';
  /** The first must stand once in the server's built code. A test sees to that. */
  replace: [string, string];
}

export const breakages: Record<string, Breakage> = {
  resend: {
    check: 'no call ran twice',
    server: 'runtime',
    replace: [
      "case 'unknown':",
      "case 'unknown': if (!call.resent) { call.resent = true; return retry; }",
    ],
  },
  leases: {
    check: "no call carried another's token",
    server: 'runtime',
    replace: [
      'get(`${caller.key}:${connector}:${accountId}`',
      'get(`${caller.projectId}:${connector}`',
    ],
  },
  feed: {
    check: 'a withdrawn permission holds in time',
    server: 'runtime',
    replace: ['if (tag) this.invalidate(tag);', ''],
  },
  revisions: {
    check: 'no acknowledged change is lost',
    server: 'control-plane',
    replace: ['FROM edits WHERE revised', 'FROM edits WHERE revised AND random() > 0.05'],
  },
  retention: {
    check: 'no acknowledged message is lost',
    server: 'control-plane',
    replace: [
      '300_000, ()=>this.sweepAll()',
      `5000, ()=>this.conversations.database.query("DELETE FROM conversations WHERE updated_at < now() - interval '1 minute'")`,
    ],
  },
  history: {
    check: 'every conversation goes on',
    server: 'runtime',
    replace: ['tool_call_id: idOf(call.id)', "tool_call_id: 'unpaired'"],
  },
  audit: {
    check: 'every answered call is audited',
    server: 'runtime',
    replace: [
      'group.records.push(record);',
      'if (Math.random() > 0.05) group.records.push(record);',
    ],
  },
  outbox: {
    check: 'a webhook gets every audit record',
    server: 'control-plane',
    replace: ['delivered: reply.status < 300', 'delivered: true'],
  },
  rotation: {
    check: 'no grant is lost',
    server: 'control-plane',
    replace: ['tokens.refreshToken ?? refreshToken', 'refreshToken'],
  },
  election: {
    check: 'one listener at a time',
    server: 'control-plane',
    replace: ['key: `listener:', 'key: `listener:${process.pid}:'],
  },
  discovery: {
    check: 'one discovery at a time',
    server: 'control-plane',
    replace: ['key: `listing:', 'key: `listing:${process.pid}:'],
  },
  handover: {
    check: 'a rolling restart fails no run',
    server: 'runtime',
    replace: ['this.leaving = true;', ''],
  },
  shares: {
    check: 'a noisy organisation gets no other refused',
    server: 'runtime',
    replace: ['places.run(holderOf(scope.caller),', 'places.run([],'],
  },
  takeover: {
    check: 'a new listener takes over within 30 s',
    server: 'control-plane',
    replace: ['const claimMs = 15_000', 'const claimMs = 600_000'],
  },
};

for (const name of process.env.CHAOS_BREAK?.split(',') ?? []) {
  const { server, replace } = breakages[name];
  registerHooks({
    load(url, context, next) {
      const loaded = next(url, context);
      if (!url.includes(`/dist/apps/${server}/src/`)) return loaded;
      const source = Buffer.from(loaded.source as Uint8Array).toString();
      return { ...loaded, source: source.replace(replace[0], () => replace[1]) };
    },
  });
}
