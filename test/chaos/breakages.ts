// Ways to break one mechanism, to show that its check can fail. With `--break`, each server loads
// this file first, and it rewrites the named module as that is loaded. Nothing on disk changes.
import { registerHooks } from 'node:module';

interface Breakage {
  check: string;
  /** Under dist/apps. */
  module: string;
  replace: [string, string];
}

export const breakages: Record<string, Breakage> = {
  resend: {
    check: 'no call ran twice',
    module: 'runtime/src/tools/executor/remote-calls.js',
    replace: [
      "case 'unknown':",
      "case 'unknown': if (!call.resent) return void (call.resent = true);",
    ],
  },
  leases: {
    check: "no call carried another's token",
    module: 'runtime/src/platform/leases/leases.js',
    replace: ['get(`${caller.key}:${connector}`', 'get(`${caller.projectId}:${connector}`'],
  },
  feed: {
    check: 'a withdrawn permission holds in time',
    module: 'runtime/src/platform/control-plane/feed-cache.js',
    replace: ['if (tag) this.invalidate(tag);', ''],
  },
  revisions: {
    check: 'no acknowledged change is lost',
    module: 'control-plane/src/projects/edits/resource-writer.js',
    replace: ['FROM edits WHERE revised', 'FROM edits WHERE revised AND random() > 0.05'],
  },
  retention: {
    check: 'no acknowledged message is lost',
    module: 'control-plane/src/runs/conversations/conversation-retention.js',
    replace: [
      '300_000, ()=>this.sweepAll()',
      `5000, ()=>this.database.query("DELETE FROM conversations WHERE updated_at < now() - interval '1 minute'")`,
    ],
  },
  history: {
    check: 'every conversation goes on',
    module: 'runtime/src/agents/models/openai-compatible.js',
    replace: ['tool_call_id: reply.call.id', "tool_call_id: 'unpaired'"],
  },
  audit: {
    check: 'every answered call is audited',
    module: 'runtime/src/platform/audit/audit-log.js',
    replace: [
      'group.records.push(record);',
      'if (Math.random() > 0.05) group.records.push(record);',
    ],
  },
  rotation: {
    check: 'no grant is lost',
    module: 'control-plane/src/connections/grants/refresher.js',
    replace: ['tokens.refreshToken ?? refreshToken', 'refreshToken'],
  },
  election: {
    check: 'one listener at a time',
    module: 'control-plane/src/connections/catalog/listeners.js',
    replace: ['key: `listener:', 'key: `listener:${process.pid}:'],
  },
  discovery: {
    check: 'one discovery at a time',
    module: 'control-plane/src/connections/catalog/lister.js',
    replace: ['key: `listing:', 'key: `listing:${process.pid}:'],
  },
  handover: {
    check: 'a rolling restart fails no run',
    module: 'runtime/src/runs/run.js',
    replace: ['this.leaving = true;', ''],
  },
  shares: {
    check: 'a noisy organisation gets no other refused',
    module: 'runtime/src/doors/invoke/invocations.js',
    replace: ['holderOf(scope.caller)', '[]'],
  },
  takeover: {
    check: 'a new listener takes over within 30 s',
    module: 'control-plane/src/connections/catalog/listeners.js',
    replace: ['const claimMs = 15_000', 'const claimMs = 600_000'],
  },
};

for (const name of process.env.CHAOS_BREAK?.split(',') ?? []) {
  const { module, replace } = breakages[name];
  registerHooks({
    load(url, context, next) {
      const loaded = next(url, context);
      if (!url.endsWith(`/dist/apps/${module}`)) return loaded;
      const source = Buffer.from(loaded.source as Uint8Array).toString();
      if (!source.includes(replace[0]))
        throw new Error(`The breakage "${name}" no longer fits ${module}.`);
      return { ...loaded, source: source.replace(replace[0], () => replace[1]) };
    },
  });
}
