import { Injectable } from '@nestjs/common';
import { requestPath } from '#contracts';
import { Drivers } from '#drivers';
import { decideTool, type Route } from '#policy';
import { Lifecycle } from '#server';
import { AuditLog } from '../../platform/audit/audit-log.ts';
import { auditRecord } from '../../platform/audit/audit-record.ts';
import { Rates } from '../../platform/audit/rates.ts';
import type { Caller } from '../../platform/callers/caller.ts';
import { Leases } from '../../platform/leases/leases.ts';
import { Toolboxes } from '../toolbox/toolboxes.ts';
import { CallSender } from './call-sender.ts';

export interface WatchRequest {
  caller: Caller;
  route: Route;
  slug: string;
  uri: string;
  headers: Record<string, string>;
  onChanged(): void;
}

/** A stream from a server, held with one credential. */
export interface Watch {
  fingerprint: string;
  stopper: AbortController;
  /** It has ended, and is worth opening again. */
  lapsed?: boolean;
}

/** Listens at connectors' servers for changes of single resources, each for one user. */
@Injectable()
export class ResourceWatches {
  constructor(
    private readonly toolboxes: Toolboxes,
    private readonly leases: Leases,
    private readonly sender: CallSender,
    private readonly drivers: Drivers,
    private readonly rates: Rates,
    private readonly auditLog: AuditLog,
    private readonly lifecycle: Lifecycle,
  ) {}

  /**
   * Decides and leases anew, and gives the watch that now holds: `held`, another, or none. News of a
   * change says nothing of the content, so it needs no approval.
   */
  async renew(request: WatchRequest, held?: Watch): Promise<Watch | undefined> {
    const { caller, route, slug, uri, headers } = request;
    const toolbox = await this.toolboxes.for(caller);
    const { access, project } = toolbox;
    const tool = await this.toolboxes.find(
      caller,
      toolbox,
      requestPath(slug, 'resources/subscribe'),
    );
    if (tool?.kind !== 'remote') return undefined;
    const { decision, rule } = decideTool(access.rules, route, tool.policy, { uri });
    if (decision === 'deny') return undefined;
    const answer = await this.leases.connector(caller, slug, toolbox.servers.get(slug)?.accountId);
    if (!('lease' in answer)) return undefined;
    const { fingerprint, accountId } = answer.lease;
    if (held?.fingerprint === fingerprint && !held.lapsed) return held;

    if (!held) {
      this.rates.take(caller, access, 'calls');
      await this.auditLog.commit(
        auditRecord(caller, access, {
          ...{ type: 'call', door: 'reexport', agent: route.agent, connector: slug, accountId },
          ...{ target: tool.path, decision: 'allow', rule, outcome: 'ok', durationMs: 0 },
        }),
      );
    }
    const watch: Watch = { fingerprint, stopper: new AbortController() };
    const endpoint = this.sender.endpoint(project, tool, answer.lease);
    endpoint.headers = { ...headers, ...endpoint.headers };
    this.lifecycle.spawn('resource watch', async () => {
      const end = await this.drivers.of(tool.connector).watch?.(endpoint, uri, {
        signal: watch.stopper.signal,
        // It may have changed between the two streams.
        onOpen: () => held && request.onChanged(),
        onChanged: () => request.onChanged(),
      });
      watch.lapsed = end?.type !== 'declined';
      // A subscription that fails once its stream is open leaves that open.
      watch.stopper.abort();
    });
    return watch;
  }
}
