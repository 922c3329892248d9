import { Inject, Injectable } from '@nestjs/common';
import { type Card, GangwayError, kindOf, organisationPath } from '#contracts';
import { type RuntimeSettings, SETTINGS } from '#server';
import type { Toolbox } from '../toolbox/toolboxes.ts';

type Viewer = Pick<Toolbox, 'project' | 'access'>;

/** Outside a chat there is nowhere to show a card, so a member gets a link to a page for it. */
@Injectable()
export class CardLinks {
  constructor(@Inject(SETTINGS) private readonly settings: RuntimeSettings) {}

  /**
   * The link holds no secret: the page needs the person's own sign-in. A host's user has none, and
   * their kind of link is a secret, which only the host can ask for.
   */
  url(card: Card, { project: { orgSlug, slug }, access: { kind } }: Viewer): string | undefined {
    if (kind === 'embedded' || kind === 'anonymous') return undefined;
    const path = kindOf(card).page(card);
    return `${this.settings.public_url}${organisationPath(orgSlug)}/${path}?project=${encodeURIComponent(slug)}`;
  }

  error(card: Card, viewer: Viewer): GangwayError {
    const url = this.url(card, viewer);
    const { code, need, details } = kindOf(card);
    const place = url ? `at ${url}` : 'in the product that you are using,';
    const message = `${need(card)} ${place} and then send the same request again.`;
    return new GangwayError(code, message, { ...details(card), url });
  }
}
