import { Injectable } from '@nestjs/common';
import { ArgsType, Field } from '@nestjs/graphql';
import { GangwayError } from '#contracts';
import { type AdminEvent, AuditLog } from '../../oversight/audit/audit-log.ts';
import { asPayload, type Payload } from '../../platform/graphql/payload.ts';
import { ProjectArgs } from '../../platform/graphql/project-args.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import type { ProjectRef } from '../../platform/permissions/allow.ts';
import type { Principal } from '../../platform/permissions/principal.ts';
import { Principals } from '../../projects/callers/principals.ts';
import { Projects } from '../../projects/resources/projects.ts';
import type { Target } from './target.ts';

@ArgsType()
export class ConnectorArgs extends ProjectArgs {
  @Field({ description: "The connector's slug." }) connector!: string;
}

/** A connector, with the admin who acts on it. */
export interface AdminTarget extends Target {
  actor: Actor;
}

/** What admins' operations on a connector have in common. */
@Injectable()
export class ConnectorAdmin {
  constructor(
    private readonly projects: Projects,
    private readonly principals: Principals,
    private readonly auditLog: AuditLog,
  ) {}

  async find(ref: ProjectRef, slug: string): Promise<Target> {
    const project = await this.projects.state(ref);
    const connector = project.connectors.get(slug);
    if (!connector) throw new GangwayError('not_found', `There is no connector "${slug}".`);
    return { project, connector };
  }

  mutate<Fields extends object | void>(
    actor: Actor,
    ref: ProjectRef,
    args: ConnectorArgs,
    work: (target: AdminTarget) => Promise<Fields>,
  ): Promise<Payload & Partial<Fields>> {
    return asPayload(async () => work({ actor, ...(await this.find(ref, args.connector)) }));
  }

  /** The admin as a user of the project. A service token is none. */
  async principal(
    { member }: Actor,
    { id, orgId }: Pick<ProjectRef, 'id' | 'orgId'>,
  ): Promise<Principal | undefined> {
    return member && this.principals.of({ sub: member.id, org: orgId, project: id, scopes: [] });
  }

  audit(
    { actor, project, connector }: AdminTarget,
    event: Omit<AdminEvent, 'target'>,
  ): Promise<void> {
    return this.auditLog.admin(actor, { ...event, target: connector.name, projectId: project.id });
  }
}
