import { Body, Controller, Param, Query } from '@nestjs/common';
import { z } from 'zod';
import {
  type ConnectionList,
  type ConnectionStatus,
  type ConsentTicket,
  type Disconnection,
  GangwayError,
} from '#contracts';
import { accountChange } from '#contracts/internal';
import { parse } from '#server';
import type { Caller } from '../../platform/callers/caller.ts';
import { CurrentCaller, Serves } from '../access/requires.ts';
import { ControlPlane } from '../../platform/control-plane/control-plane.ts';
import { Leases } from '../../platform/leases/leases.ts';
import { accountsOf, serverSummary } from '../../tools/toolbox/server.ts';
import { type Toolbox, Toolboxes } from '../../tools/toolbox/toolboxes.ts';

const statusQuery = z.object({ consent: z.uuid().optional() });

/** A user's own connections. They are always read afresh, since the user is watching them change. */
@Controller()
export class ConnectionsController {
  constructor(
    private readonly controlPlane: ControlPlane,
    private readonly toolboxes: Toolboxes,
    private readonly leases: Leases,
  ) {}

  @Serves('listConnections')
  async list(@CurrentCaller() caller: Caller): Promise<ConnectionList> {
    const { servers } = await this.toolboxes.reload(caller);
    const { closed } = await this.controlPlane.call('access.closed', {}, caller);
    const others = closed.filter(({ slug }) => !servers.has(slug));
    return { connections: [...[...servers.values()].map(serverSummary), ...others] };
  }

  @Serves('readConnection')
  async status(
    @CurrentCaller() caller: Caller,
    @Param('slug') slug: string,
    @Query() query: unknown,
  ): Promise<ConnectionStatus> {
    const { consent: consentId } = parse(statusQuery, query);
    // Read first, so that a consent which has ended is never beside the status from before it.
    const consent = consentId
      ? await this.controlPlane.call('connections.consent', { consentId }, caller)
      : undefined;
    const server = (await this.refresh(caller, slug)).servers.get(slug);
    if (server) return { ...serverSummary(server), consent };
    throw new GangwayError(
      'not_found',
      `There is no connector "${slug}". GET /v1/connections lists those that you can use.`,
    );
  }

  @Serves('connect')
  ticket(
    @CurrentCaller() caller: Caller,
    @Param('slug') connector: string,
  ): Promise<ConsentTicket> {
    return this.controlPlane.call('connections.ticket', { connector }, caller);
  }

  @Serves('addAccount')
  add(@CurrentCaller() caller: Caller, @Param('slug') connector: string): Promise<ConsentTicket> {
    return this.controlPlane.call('connections.ticket', { connector, add: true }, caller);
  }

  @Serves('reconnectAccount')
  reconnect(
    @CurrentCaller() caller: Caller,
    @Param('slug') connector: string,
    @Param('account') account: string,
  ): Promise<ConsentTicket> {
    return this.controlPlane.call('connections.ticket', { connector, account }, caller);
  }

  @Serves('changeAccount')
  async change(
    @CurrentCaller() caller: Caller,
    @Param('slug') connector: string,
    @Param('account') account: string,
    @Body() body: unknown,
  ): Promise<ConnectionStatus> {
    const change = parse(accountChange, body);
    await this.controlPlane.call('connections.change', { connector, account, change }, caller);
    return this.status(caller, connector, {});
  }

  @Serves('disconnect')
  disconnectAll(
    @CurrentCaller() caller: Caller,
    @Param('slug') connector: string,
  ): Promise<Disconnection> {
    return this.disconnect(caller, connector, undefined);
  }

  @Serves('disconnectAccount')
  async disconnect(
    @CurrentCaller() caller: Caller,
    @Param('slug') connector: string,
    @Param('account') account: string | undefined,
  ): Promise<Disconnection> {
    const answer = await this.controlPlane.call(
      'connections.disconnect',
      { connector, account },
      caller,
    );
    await this.refresh(caller, connector).catch(() => undefined);
    return answer;
  }

  private async refresh(caller: Caller, slug: string): Promise<Toolbox> {
    const toolbox = await this.toolboxes.reload(caller);
    const server = toolbox.servers.get(slug);
    for (const { accountId } of server ? accountsOf(server) : [])
      this.leases.dropConnector(caller, slug, accountId);
    return toolbox;
  }
}
