import { Body, Controller, Get, HttpCode, Inject, Post, Query } from '@nestjs/common';
import { z } from 'zod';
import type { EmbeddedUserList } from '#contracts';
import { parse, type Settings, SETTINGS } from '#server';
import { hostId } from '../../access/tokens/host-id.ts';
import { UserStore } from '../../identity/people/user.store.ts';
import { storable } from '../../platform/database/storable.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import {
  Allow,
  CurrentActor,
  CurrentProject,
  type ProjectRef,
} from '../../platform/permissions/allow.ts';
import { EmbeddedUsers, type HostUser } from './embedded-users.ts';

const listQuery = z.strictObject({
  customer_id: hostId.optional(),
  search: z.string().transform(storable).optional(),
  cursor: z.string().optional(),
});
const customer = z.strictObject({ customer_id: hostId });
const user = z.strictObject({ external_user_id: hostId, customer_id: hostId.nullish() });
const disconnection = user.extend({ connector: z.string().nullish() });

function hostUserOf({ external_user_id, customer_id }: z.output<typeof user>): HostUser {
  return { externalUserId: external_user_id, customerId: customer_id };
}

/** Ids travel in bodies, since a host's id may be one that no URL path can hold, such as `..`. */
@Allow('host')
@Controller('/v1/orgs/:org/projects/:project')
export class EmbeddedController {
  private readonly listQuery;

  constructor(
    @Inject(SETTINGS) { limits }: Settings,
    private readonly store: UserStore,
    private readonly users: EmbeddedUsers,
  ) {
    const limit = z.coerce.number().int().min(1).max(limits.graphql_page).default(50);
    this.listQuery = listQuery.extend({ limit });
  }

  @Get('users')
  async list(
    @CurrentProject() project: ProjectRef,
    @Query() query: unknown,
  ): Promise<EmbeddedUserList> {
    const {
      customer_id: customerId,
      search,
      limit: first,
      cursor: after,
    } = parse(this.listQuery, query);
    const { nodes, pageInfo } = await this.store.embeddedPage(project, {
      customerId,
      search,
      first,
      after,
    });
    const connections = await this.users.connectionsOf(nodes.map(({ id }) => id));
    return {
      users: nodes.map((node, index) => ({
        id: node.id,
        external_user_id: node.externalUserId,
        customer_id: node.customerId,
        suspended: node.suspended,
        created_at: node.createdAt.toISOString(),
        connections: connections[index]!.map(({ connector, state, connectedAt }) => ({
          connector,
          state,
          connected_at: connectedAt.toISOString(),
        })),
      })),
      next_cursor: pageInfo.hasNextPage ? pageInfo.endCursor! : undefined,
    };
  }

  @Post('users/disconnect')
  @HttpCode(200)
  async disconnect(
    @CurrentActor() actor: Actor,
    @CurrentProject() project: ProjectRef,
    @Body() body: unknown,
  ): Promise<{ disconnected: number }> {
    const request = parse(disconnection, body);
    return {
      disconnected: await this.users.disconnect(
        actor,
        project,
        hostUserOf(request),
        request.connector,
      ),
    };
  }

  @Post('users/erase')
  @HttpCode(200)
  async eraseUser(
    @CurrentActor() actor: Actor,
    @CurrentProject() project: ProjectRef,
    @Body() body: unknown,
  ): Promise<{ erased: number }> {
    return { erased: await this.users.eraseUser(actor, project, hostUserOf(parse(user, body))) };
  }

  @Post('customers/erase')
  @HttpCode(200)
  async eraseCustomer(
    @CurrentActor() actor: Actor,
    @CurrentProject() project: ProjectRef,
    @Body() body: unknown,
  ): Promise<{ erased: number }> {
    return {
      erased: await this.users.eraseCustomer(actor, project, parse(customer, body).customer_id),
    };
  }
}
