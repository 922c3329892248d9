import { Args, Mutation, Resolver } from '@nestjs/graphql';
import { GangwayError, listsPerUser } from '#contracts';
import { Actor } from '../../platform/permissions/actor.ts';
import {
  Allow,
  CurrentActor,
  CurrentProject,
  type ProjectRef,
} from '../../platform/permissions/allow.ts';
import { resourceNode } from '../../projects/api/resource-node.ts';
import type { ConnectorType } from '../../projects/api/resource.types.ts';
import { Relisting } from '../listings/relisting.ts';
import type { Visit } from '../listings/servers.ts';
import { type AdminTarget, ConnectorAdmin, ConnectorArgs } from '../targets/connector-admin.ts';
import { CatalogPayload, ProbePayload, PrunePayload, RefreshPayload } from './catalog.types.ts';
import { Curation } from './curation.ts';
import { Probes } from './probes.ts';

@Allow('project_admin')
@Resolver()
export class CatalogResolver {
  constructor(
    private readonly admin: ConnectorAdmin,
    private readonly relisting: Relisting,
    private readonly curation: Curation,
    private readonly probes: Probes,
  ) {}

  @Mutation(() => RefreshPayload, {
    description:
      "Lists the connector's tools now, also while it is disabled, and waits for that. A failure is in its `status`. On a per-user connector it lists as you, and renews up to 100 users' listings, each with their own credentials.",
  })
  refreshTools(
    @CurrentActor() actor: Actor,
    @CurrentProject() ref: ProjectRef,
    @Args() args: ConnectorArgs,
  ): Promise<RefreshPayload> {
    return this.changed(actor, ref, args, async (target) => ({
      staleListings: await this.relisting.refresh(await this.asAdmin(target)),
    }));
  }

  @Mutation(() => ProbePayload, {
    description:
      'Makes a handshake and lists the tools, with your own credentials on a per-user connector. It never calls a tool, and works while the connector is disabled.',
  })
  probeConnector(
    @CurrentActor() actor: Actor,
    @CurrentProject() ref: ProjectRef,
    @Args() args: ConnectorArgs,
  ): Promise<ProbePayload> {
    return this.admin.mutate(actor, ref, args, async (target) => {
      const visit = await this.asAdmin(target);
      if (listsPerUser(visit.connector.spec) && !visit.user) {
        const message = `${args.connector} has credentials for each user, and a service token is nobody. Probe it as a person.`;
        throw new GangwayError('invalid_request', message);
      }
      return { probe: await this.probes.probe(visit) };
    });
  }

  @Mutation(() => CatalogPayload, { description: 'Offers a tool, or withholds it from everyone.' })
  setToolExposed(
    @CurrentActor() actor: Actor,
    @CurrentProject() ref: ProjectRef,
    @Args() args: ConnectorArgs,
    @Args('tool', { description: 'The remote name.' }) tool: string,
    @Args('exposed', {
      type: () => Boolean,
      nullable: true,
      description: "Null follows the connector's `exposed`.",
    })
    exposed?: boolean | null,
  ): Promise<CatalogPayload> {
    return this.changed(actor, ref, args, (target) =>
      this.curation.expose(target, tool, exposed ?? null),
    );
  }

  @Mutation(() => CatalogPayload, {
    description:
      'Accepts exactly these definitions. If the server has replaced one since, it accepts none.',
  })
  acceptTools(
    @CurrentActor() actor: Actor,
    @CurrentProject() ref: ProjectRef,
    @Args() args: ConnectorArgs,
    @Args('hashes', { type: () => [String], description: 'The `hash` of each pending definition.' })
    hashes: string[],
  ): Promise<CatalogPayload> {
    return this.changed(actor, ref, args, (target) => this.curation.accept(target, hashes));
  }

  @Mutation(() => CatalogPayload, {
    description:
      "Accepts exactly these of a server's instructions, unless it has replaced them since.",
  })
  acceptInstructions(
    @CurrentActor() actor: Actor,
    @CurrentProject() ref: ProjectRef,
    @Args() args: ConnectorArgs,
    @Args('hash') hash: string,
  ): Promise<CatalogPayload> {
    return this.changed(actor, ref, args, (target) =>
      this.curation.acceptInstructions(target, hash),
    );
  }

  @Mutation(() => PrunePayload, {
    description:
      'Removes missing tools with their history. It is refused while a resource lists the path of one.',
  })
  pruneTools(
    @CurrentActor() actor: Actor,
    @CurrentProject() ref: ProjectRef,
    @Args() args: ConnectorArgs,
    @Args('tool', {
      type: () => String,
      nullable: true,
      description: 'A remote name. Without it, all missing tools.',
    })
    tool?: string | null,
  ): Promise<PrunePayload> {
    return this.changed(actor, ref, args, async (target) => ({
      pruned: await this.curation.prune(target, tool ?? undefined),
    }));
  }

  private async asAdmin(target: AdminTarget): Promise<Visit> {
    if (!listsPerUser(target.connector.spec)) return target;
    return { ...target, user: (await this.admin.principal(target.actor, target.project))?.user };
  }

  private changed(
    actor: Actor,
    ref: ProjectRef,
    args: ConnectorArgs,
    work: (target: AdminTarget) => Promise<object | void>,
  ): Promise<CatalogPayload> {
    return this.admin.mutate(actor, ref, args, async (target) => ({
      ...(await work(target)),
      connector: resourceNode(target.project, target.connector) as ConnectorType,
    }));
  }
}
