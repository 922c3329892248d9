import { GangwayError, listsOrigin } from '#contracts';
import type { Actor } from '../../platform/permissions/actor.ts';
import type { CheckedConsent } from './consents.ts';

/** What the popup found out about its own browser. No other page can send it in that browser. */
export interface Opener {
  /** `event.origin` of the message that brought the ticket. */
  origin: string;
  /** When the opener is Gangway's own frame: the page that holds it. */
  hostOrigin?: string;
  /** Whose session cookie the browser has. */
  actor?: Actor;
}

function isSignedIn({ principal }: CheckedConsent, actor?: Actor): boolean {
  if (principal.kind === 'member') return actor?.member?.id === principal.userId;
  // Under `gangway dev` every mock user is the developer.
  return actor?.orgId === principal.orgId && actor.managesOrganisation;
}

/**
 * Ties a ticket to the browser that holds it, and gives the origin to show. Otherwise someone could
 * hand their own ticket to another person's browser, and receive that person's grant.
 */
export function verifyOpener(checked: CheckedConsent, opener: Opener, ownOrigin: string): string {
  const isEmbedded = checked.principal.kind === 'embedded';
  if (!isEmbedded && !isSignedIn(checked, opener.actor)) {
    throw new GangwayError(
      'forbidden',
      `This browser is not signed in as the person who asked to connect. Sign in at ${ownOrigin}, then press Connect again.`,
    );
  }
  const origin = opener.origin === ownOrigin ? (opener.hostOrigin ?? ownOrigin) : opener.origin;
  // An embedded user has no cookie, so the host page is all that vouches for the browser.
  if (
    origin === ownOrigin ? !isEmbedded : listsOrigin(checked.project.settings.embedOrigins, origin)
  ) {
    return origin;
  }
  throw new GangwayError(
    'forbidden',
    `This window was opened by ${origin}, which is not a host of this project. If you expected it, ask an admin to add it to embed_origins.`,
  );
}
