import { Injectable } from '@nestjs/common';
import { compress, decompress, type SealContext } from '#crypto';
import { log } from '#server';
import { clearMark, type ContentField } from './content-column.ts';
import { Vault } from './vault.ts';

export interface Owner {
  orgId: string;
  projectId: string;
  userId: string;
}

function contextOf(field: ContentField, owner: Owner, row: string): SealContext {
  return {
    orgId: owner.orgId,
    row: `${owner.projectId}/${owner.userId}/${row}`,
    field: field.name,
  };
}

/** Seals and opens the values of `@ContentColumn(field)` columns. Each opens for its owner alone. */
@Injectable()
export class ContentVault {
  constructor(private readonly vault: Vault) {}

  async seal(field: ContentField, owner: Owner, row: string, text: string): Promise<Buffer> {
    const packed = await compress(text);
    return this.vault.ring.sealBytes(packed, contextOf(field, owner, row), this.vault.sealingKey);
  }

  /** Gives nothing for a value that is damaged, so that its reader can do without it. */
  async open(
    field: ContentField,
    owner: Owner,
    row: string,
    stored: Buffer | null,
  ): Promise<string | undefined> {
    if (stored?.toString('latin1', 0, clearMark.length) === clearMark)
      return stored.toString('utf8', clearMark.length);
    let packed: Buffer;
    try {
      packed = this.vault.ring.openBytes(stored ?? Buffer.of(), contextOf(field, owner, row));
    } catch (err) {
      log.error({ err, field: field.name, userId: owner.userId, row }, 'Stored content is damaged');
      return undefined;
    }
    return decompress(packed);
  }
}
