import { Inject, Injectable } from '@nestjs/common';
import { GangwayError } from '#contracts';
import { decideConnector } from '#policy';
import { parse, type Settings, SETTINGS } from '#server';
import { Rates } from '../../platform/audit/rates.ts';
import { Leases } from '../../platform/leases/leases.ts';
import type { Call, Pause } from '../calls/call.ts';
import { afterUntrusted, noSuchTool } from '../calls/refusals.ts';
import { Approvals } from '../cards/approvals.ts';
import { CallCards } from '../cards/call-cards.ts';
import { InputChecks } from '../sandbox/input-checks.ts';
import { decisionOn } from '../toolbox/tool.ts';
import { asAccount, needsConnecting, type Server } from '../toolbox/server.ts';
import type { Tool } from '../toolbox/tool.ts';
import { serverOf, type Toolbox, Toolboxes } from '../toolbox/toolboxes.ts';
import { AccountChoice } from './account-choice.ts';

export interface Admitted {
  tool: Tool;
  toolbox: Toolbox;
}

const decisionLifeMs = 50;

/** Whether a call has waited since its decision, which must then be made again. */
export function isStale(call: Call): boolean {
  return performance.now() - call.decidedAt > decisionLifeMs;
}

/** The steps before a call may start: resolve the path, decide, and ask for approval. */
@Injectable()
export class Admission {
  constructor(
    private readonly toolboxes: Toolboxes,
    private readonly accounts: AccountChoice,
    private readonly leases: Leases,
    private readonly cards: CallCards,
    private readonly approvals: Approvals,
    private readonly rates: Rates,
    private readonly inputChecks: InputChecks,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  /** It can be asked again after a wait, and then costs nothing unless something has changed. */
  async admit(call: Call): Promise<Admitted | Pause> {
    const { caller, route, journal } = call.scope;
    const server = await this.accounts.choose(call, serverOf(await this.open(call), call.path));
    let toolbox = call.toolbox!;
    if (server && !server.toolSet) {
      const reached = await this.reach(call, toolbox, server);
      if ('card' in reached) return reached;
      toolbox = reached;
    }

    const tool = await this.toolboxes.find(caller, toolbox, call.path, call.accountId);
    if (!tool) throw noSuchTool(call.path, call.accountName);
    call.tool = tool;
    call.decision = decisionOn(toolbox.access, route, tool, call.arguments);
    if (call.decision.decision === 'deny') {
      // The model was offered a tool that the guard refuses, so it is told why.
      throw call.decision.grounds
        ? afterUntrusted(call.path)
        : noSuchTool(call.path, call.accountName);
    }
    if (tool.kind === 'remote') {
      if (tool.missing) {
        throw new GangwayError(
          'tool_missing',
          `${tool.connector.displayName} no longer offers ${tool.definition.name}. Use another tool.`,
        );
      }
      // What has begun is not held for approval.
      if (call.task) return { tool, toolbox };
      this.assertBudget(call);
    } else if (call.decision.decision === 'ask' && !journal.cards(call.position).length) {
      // Nobody is asked to approve arguments that the tool would then refuse.
      if (tool.kind === 'built-in') parse(tool.source.input, call.arguments);
      else await this.inputChecks.check(caller.orgId, tool.source.inputSchema, call.arguments);
    }
    const pause = await this.approvals.obtain(call, tool, toolbox);
    return pause ?? { tool, toolbox };
  }

  /** Reads the caller's toolbox. The first reading for a call counts towards their rate. */
  async open(call: Call): Promise<Toolbox> {
    const { caller } = call.scope;
    const first = !call.toolbox;
    call.decidedAt = performance.now();
    call.toolbox = await this.toolboxes.for(caller);
    if (first) this.rates.take(caller, call.toolbox.access, 'calls');
    return call.toolbox;
  }

  /** Gets as far as a listing of the server's tools, by way of a Connect card if need be. */
  async reach(
    call: Call,
    toolbox: Toolbox,
    { slug, connector, accountId }: Server,
  ): Promise<Toolbox | Pause> {
    const { caller, route } = call.scope;
    call.decision = decideConnector(toolbox.access.rules, route, connector);
    if (call.decision.decision === 'deny') throw noSuchTool(call.path);

    await this.cards.assertNotDismissed(call);
    const answer = await this.leases.connector(caller, slug, accountId);
    if (!('lease' in answer))
      return this.cards.connect(call, connector, answer.authorizationRequired);
    await this.cards.connected(call);

    let fresh = await this.toolboxes.reload(caller);
    if (asAccount(fresh.servers.get(slug), accountId)?.status === 'listing')
      fresh = await this.toolboxes.relist(caller, slug, accountId);
    const server = asAccount(fresh.servers.get(slug), accountId);
    if (!server) throw noSuchTool(call.path);
    if (needsConnecting(server))
      return this.cards.connect(call, connector, { reason: 'needs_reconnect' });
    return (call.toolbox = server.toolSet
      ? fresh
      : await this.toolboxes.diagnose(caller, slug, accountId));
  }

  assertBudget({ scope: { journal }, position }: Call): void {
    const limit = this.settings.limits.calls_per_message;
    if (journal.externalCalls < limit) return;
    if (journal.hasStarted(position)) return;
    throw new GangwayError(
      'call_limit',
      `The limit of ${limit} external tool calls for one message or request is reached, so this call was not sent. Answer with what you have.`,
    );
  }
}
