import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { cardLifeMs, GangwayError, type LinkConfirmed } from '#contracts';
import { hashToken } from '#crypto';
import { Vault } from '../../platform/keys/vault.ts';
import type { NewGrant } from '../grants/grants.ts';
import { Connections, disconnectedMeanwhile } from './connections.ts';
import { type ConsentEntity, heldGrantField } from './consent.entity.ts';
import { ConsentStore } from './consent.store.ts';
import { Consents } from './consents.ts';

/** Crockford's base 32, which leaves out the letters that pass for digits. */
const alphabet = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';

/**
 * 60 bits, too many to guess within a consent's life. It follows from the browser's cookie, so that
 * this browser alone can be shown it, also after a reload, while only its hash is stored.
 */
export function codeOf(cookie: string): string {
  const bytes = hash('sha256', `code:${cookie}`, 'buffer').subarray(0, 12);
  const code = [...bytes].map((byte) => alphabet[byte % alphabet.length]).join('');
  return code.replace(/(.{4})(?=.)/g, '$1-');
}

/** People type a code, so case, separators and look-alike letters do not count. */
function hashCode(code: string): string {
  const plain = code.toUpperCase().replace(/[^0-9A-Z]/g, '');
  return hashToken(plain.replaceAll('O', '0').replace(/[IL]/g, '1'));
}

interface Held {
  grant: NewGrant;
  heldAt: number;
}

/**
 * Anyone can open a link, so the grant that it brings waits on its consent, where no call can use
 * it, until the host says who finished. One that is dropped is not revoked, as at some providers
 * that would also end the same person's working grant.
 */
@Injectable()
export class HeldGrants {
  constructor(
    private readonly vault: Vault,
    private readonly store: ConsentStore,
    private readonly consents: Consents,
    private readonly connections: Connections,
  ) {}

  async hold(consent: ConsentEntity, grant: NewGrant, cookie: string): Promise<void> {
    const held: Held = { grant, heldAt: Date.now() };
    const advanced = await this.store.advance(consent.id, 'returned', {
      step: 'held',
      verifier: null,
      codeHash: hashCode(codeOf(cookie)),
      heldGrant: this.vault.seal(heldGrantField, consent, JSON.stringify(held)),
      expiresAt: new Date(Date.now() + cardLifeMs),
    });
    if (!advanced) throw disconnectedMeanwhile();
  }

  /** `userId` is whom the host has found to bring the code, if it has ever vouched for them. */
  async confirm(projectId: string, code: string, userId?: string): Promise<LinkConfirmed> {
    const consent = await this.store.byUnspentCode(hashCode(code));
    if (consent?.subject.project !== projectId) {
      throw new GangwayError(
        'not_found',
        'This code is wrong, was used or has expired. Check it, or ask for a new link.',
      );
    }
    if (consent.userId !== userId) {
      const message =
        'The link was finished by someone other than the person it was made for, so nothing was connected. Ask for a link of your own.';
      await this.store.fail({ id: consent.id }, message);
      throw new GangwayError('forbidden', message);
    }
    const checked = await this.consents.check(consent);
    const sealed = consent.heldGrant!;
    const { grant, heldAt } = JSON.parse(this.vault.open(heldGrantField, consent, sealed)) as Held;
    // The token has aged while it waited.
    grant.tokens.lifeMs &&= Math.max(1, grant.tokens.lifeMs - (Date.now() - heldAt));
    await this.connections.connect(checked, grant);
    return { connector: checked.connector.name, account: grant.accountName };
  }
}
