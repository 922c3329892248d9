import { Inject, Injectable } from '@nestjs/common';
import { GangwayError } from '#contracts';
import { KeyRing, type SealContext, type Sealed } from '#crypto';
import { log, type Settings, SETTINGS } from '#server';

/** The row that holds a secret. Give it its id before it is inserted. */
export interface SealedRow {
  id: string;
  orgId?: string | null;
}

function contextOf(field: string, row: SealedRow): SealContext {
  return { orgId: row.orgId ?? 'installation', row: row.id, field };
}

/** Seals and opens the values of `@SealedColumn(field)` columns. */
@Injectable()
export class Vault {
  readonly ring: KeyRing;
  /** The first key of the ring that every running control plane has. `NodeKeys` keeps it so. */
  sealingKey: string;

  constructor(@Inject(SETTINGS) settings: Settings) {
    if (!settings.master_key) {
      throw new GangwayError(
        'config_error',
        'GANGWAY_MASTER_KEY is not set. For a new installation, make one with ' +
          '`openssl rand -base64 32` and keep a copy: stored secrets are lost without it.',
      );
    }
    this.ring = KeyRing.parse(settings.master_key);
    this.sealingKey = this.ring.primary;
  }

  seal(field: string, row: SealedRow, text: string): Sealed {
    return this.ring.seal(text, contextOf(field, row), this.sealingKey);
  }

  open(field: string, row: SealedRow, sealed: Sealed): string {
    return this.ring.open(sealed, contextOf(field, row));
  }

  /** For a value that is read along with others, which must not fail with it. */
  openUnlessDamaged(field: string, row: SealedRow, sealed: Sealed): string | undefined {
    try {
      return this.open(field, row, sealed);
    } catch (err) {
      log.error({ err, field, row: row.id }, 'A stored secret is damaged');
      return undefined;
    }
  }
}
