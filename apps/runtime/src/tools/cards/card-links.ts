import { Inject, Injectable } from '@nestjs/common';
import { type Card, GangwayError, organisationPath } from '#contracts';
import type { ProjectSnapshot } from '#contracts/internal';
import { type RuntimeSettings, SETTINGS } from '#server';

type Project = Pick<ProjectSnapshot, 'orgSlug' | 'slug'>;

/** Outside a chat there is nowhere to show a card, so the caller gets a link to a page for it. */
@Injectable()
export class CardLinks {
  constructor(@Inject(SETTINGS) private readonly settings: RuntimeSettings) {}

  /** The link holds no secret: the page needs the person's own sign-in. */
  url(card: Card, { orgSlug, slug }: Project): string {
    const path = card.kind === 'connect' ? `connect/${card.connector}` : `cards/${card.id}`;
    return `${this.settings.public_url}${organisationPath(orgSlug)}/${path}?project=${encodeURIComponent(slug)}`;
  }

  error(card: Card, project: Project): GangwayError {
    const url = this.url(card, project);
    const again = 'then send the same request again.';
    if (card.kind === 'connect') {
      const need = {
        not_connected: 'is not connected',
        needs_reconnect: 'has to be connected again',
        more_access: 'needs more access than you have given it',
      }[card.reason];
      return new GangwayError(
        'authorization_required',
        `${card.displayName} ${need}. Connect it at ${url} and ${again}`,
        { connector: card.connector, url },
      );
    }
    const need =
      card.kind === 'approval'
        ? `The call of ${card.path} needs your approval. Give it`
        : `${card.displayName} has a question for you. Answer it`;
    return new GangwayError('approval_required', `${need} at ${url} and ${again}`, {
      cardId: card.id,
      url,
    });
  }
}
