import { Body, Controller, Header, HttpCode, Inject, Post } from '@nestjs/common';
import { z } from 'zod';
import {
  cardLifeMs,
  GangwayError,
  type Link,
  type LinkConfirmed,
  linkPath,
  listsOrigin,
} from '#contracts';
import { type ControlPlaneSettings, parse, SETTINGS } from '#server';
import { hostId } from '../../access/tokens/host-id.ts';
import { vouchedUser, VouchedUsers } from '../../access/tokens/vouched-users.ts';
import { Consents } from '../../connections/consent/consents.ts';
import { HeldGrants } from '../../connections/consent/held-grants.ts';
import { UserStore } from '../../identity/people/user.store.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import {
  Allow,
  CurrentActor,
  CurrentProject,
  type ProjectRef,
} from '../../platform/permissions/allow.ts';
import { Permits } from '../../projects/callers/permits.ts';
import { Projects } from '../../projects/resources/projects.ts';
import { ApprovalLinks } from './approval-links.ts';

const maxLinkSeconds = 3600;

const linkRequest = vouchedUser
  .extend({
    external_user_id: hostId,
    connector: z.string().max(256).nullish(),
    account: z.string().min(1).max(256).optional(),
    add: z.boolean().optional(),
    card_id: z.uuid().nullish(),
    return_url: z.string().max(2000).nullish(),
    ttl_seconds: z.int().min(1).max(maxLinkSeconds).nullish(),
  })
  .refine(({ connector, card_id }) => !connector !== !card_id, 'Expected connector or card_id')
  .refine(
    ({ card_id, account, add }) => [card_id, account, add].filter(Boolean).length < 2,
    'Expected at most one of card_id, account and add',
  );

const confirmation = z.strictObject({
  external_user_id: hostId,
  customer_id: hostId.nullish(),
  code: z.string().max(100),
});

/** A user's own token may be in a model's reach, so it can neither make a link nor confirm one. */
@Allow('service')
@Controller('/v1/orgs/:org/projects/:project/links')
export class LinksController {
  constructor(
    @Inject(SETTINGS) private readonly settings: ControlPlaneSettings,
    private readonly projects: Projects,
    private readonly permits: Permits,
    private readonly users: UserStore,
    private readonly vouchedUsers: VouchedUsers,
    private readonly consents: Consents,
    private readonly heldGrants: HeldGrants,
    private readonly approvalLinks: ApprovalLinks,
  ) {}

  @Post()
  @HttpCode(200)
  @Header('cache-control', 'no-store')
  async create(
    @CurrentActor() actor: Actor,
    @CurrentProject() project: ProjectRef,
    @Body() body: unknown,
  ): Promise<Link> {
    const { connector, account, add, card_id, return_url, ttl_seconds, ...user } = parse(
      linkRequest,
      body,
    );
    const terms = {
      returnUrl: return_url == null ? null : await this.checkReturnUrl(project, return_url),
      lifeMs: ttl_seconds ? ttl_seconds * 1000 : cardLifeMs,
    };
    const principal = await this.vouchedUsers.principal(actor, project, user, []);
    const link = (secret: string, expires_at: string) => ({
      url: `${this.settings.public_url}${linkPath}#${secret}`,
      expires_at,
    });
    if (card_id) {
      const { secret, expiresAt } = await this.approvalLinks.issue(principal, card_id, terms);
      return { kind: 'approval', card_id, ...link(secret, expiresAt) };
    }
    const target = await this.permits.connector(principal, connector!);
    const { ticket, consentId, expiresAt } = await this.consents.issue(
      principal,
      target,
      false,
      terms,
      { account, add },
    );
    return {
      kind: 'connect',
      connector: connector!,
      consent_id: consentId,
      ...link(ticket, expiresAt),
    };
  }

  @Post('confirm')
  @HttpCode(200)
  async confirm(
    @CurrentProject() { id: projectId }: ProjectRef,
    @Body() body: unknown,
  ): Promise<LinkConfirmed> {
    const { external_user_id: externalUserId, customer_id, code } = parse(confirmation, body);
    const customerId = customer_id ?? '';
    const user = await this.users.findBy({ projectId, customerId, externalUserId });
    return this.heldGrants.confirm(projectId, code, user?.id);
  }

  /** The code goes there, so it must be the host's own page. */
  private async checkReturnUrl(project: ProjectRef, text: string): Promise<string> {
    const { embedOrigins } = (await this.projects.state(project)).settings;
    const url = URL.parse(text);
    if (url && /^https?:$/.test(url.protocol) && listsOrigin(embedOrigins, url.origin))
      return url.href;
    throw new GangwayError(
      'invalid_request',
      "return_url must be a whole URL at one of the project's embed_origins.",
    );
  }
}
