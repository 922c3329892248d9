import { Inject, Injectable } from '@nestjs/common';
import { type Card, GangwayError, kindOf, organisationPath } from '#contracts';
import type { ProjectSnapshot } from '#contracts/internal';
import { type RuntimeSettings, SETTINGS } from '#server';

type Project = Pick<ProjectSnapshot, 'orgSlug' | 'slug'>;

/** Outside a chat there is nowhere to show a card, so the caller gets a link to a page for it. */
@Injectable()
export class CardLinks {
  constructor(@Inject(SETTINGS) private readonly settings: RuntimeSettings) {}

  /** The link holds no secret: the page needs the person's own sign-in. */
  url(card: Card, { orgSlug, slug }: Project): string {
    const path = kindOf(card).page(card);
    return `${this.settings.public_url}${organisationPath(orgSlug)}/${path}?project=${encodeURIComponent(slug)}`;
  }

  error(card: Card, project: Project): GangwayError {
    const url = this.url(card, project);
    const { code, need, details } = kindOf(card);
    const message = `${need(card)} at ${url} and then send the same request again.`;
    return new GangwayError(code, message, { ...details(card), url });
  }
}
