import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import { LRUCache } from 'lru-cache';

/** Ciphertext, as `gw1.<key name>.<nonce, data and tag>`. Only `KeyRing.seal` makes one. */
export type Sealed = string & { readonly sealed: unique symbol };

/** Where a secret is stored. A value that is copied anywhere else does not open. */
export interface SealContext {
  orgId: string;
  row: string;
  field: string;
}

const version = 'gw1';
const cipher = 'aes-256-gcm';
const keyBytes = 32;
const nonceBytes = 12;
const tagBytes = 16;
const keyNameBytes = 4;
const bytesVersion = 1;

/** Sealed bytes are a version, the key's name, the nonce, and then the data and tag. */
export const sealedBytesLayout = {
  keyNameAt: 1,
  nonceAt: 1 + keyNameBytes,
  dataAt: 1 + keyNameBytes + nonceBytes,
};

/** How every sealed value begins; with a name, how those sealed under that master key begin. */
export function sealedPrefix(keyName?: string): string {
  return keyName === undefined ? `${version}.` : `${version}.${keyName}.`;
}

export function generateMasterKey(): string {
  return randomBytes(keyBytes).toString('base64');
}

function derive(masterKey: Buffer, purpose: string, bytes: number): Buffer {
  return Buffer.from(hkdfSync('sha256', masterKey, 'gangway', purpose, bytes));
}

function decodeMasterKey(text: string, index: number): Buffer {
  if (/^[0-9a-f]{64}$/i.test(text)) return Buffer.from(text, 'hex');
  if (/^[\w+/-]{43}=?$/.test(text)) return Buffer.from(text, 'base64');
  throw new Error(
    `Key ${index + 1} of GANGWAY_MASTER_KEY is not 32 bytes in base64 or hex. ` +
      'Make one with `openssl rand -base64 32`.',
  );
}

function associatedData({ orgId, row, field }: SealContext): Buffer {
  return Buffer.from(JSON.stringify([orgId, row, field]));
}

function damaged({ field }: SealContext, cause?: unknown): Error {
  return new Error(`The stored secret ${field} is damaged, or belongs to another row.`, { cause });
}

/**
 * The master keys. The first seals, and all open. A key's name is derived from the key, so a
 * different key can never be put in under an old name.
 */
export class KeyRing {
  readonly #masterKeys: Map<string, Buffer>;
  readonly #organisationKeys = new LRUCache<string, Buffer>({ max: 10_000 });
  /** The name of the key that seals. */
  readonly primary: string;

  private constructor(keys: Buffer[]) {
    this.#masterKeys = new Map(
      keys.map((key) => [derive(key, 'name', keyNameBytes).toString('hex'), key]),
    );
    this.primary = this.names[0]!;
  }

  /** Reads comma-separated keys. */
  static parse(masterKey: string): KeyRing {
    return new KeyRing(masterKey.split(',').map((key, at) => decodeMasterKey(key.trim(), at)));
  }

  get names(): string[] {
    return [...this.#masterKeys.keys()];
  }

  seal(text: string, context: SealContext, keyName = this.primary): Sealed {
    const data = Buffer.concat(this.#encrypt(Buffer.from(text), context, keyName));
    return (sealedPrefix(keyName) + data.toString('base64url')) as Sealed;
  }

  open(sealed: Sealed, context: SealContext): string {
    const [, keyName = '', encoded = ''] = sealed.split('.');
    const data = Buffer.from(encoded, 'base64url');
    // Base64 decoding forgives stray characters and spare bits, which the tag would not cover.
    if (sealed !== sealedPrefix(keyName) + data.toString('base64url')) throw damaged(context);
    return this.#decrypt(data, context, keyName).toString();
  }

  /** As `seal`, for values so large that base64 would cost too much. */
  sealBytes(bytes: Buffer, context: SealContext, keyName = this.primary): Buffer {
    const header = [Buffer.of(bytesVersion), Buffer.from(keyName, 'hex')];
    return Buffer.concat([...header, ...this.#encrypt(bytes, context, keyName)]);
  }

  openBytes(sealed: Buffer, context: SealContext): Buffer {
    if (sealed[0] !== bytesVersion) throw damaged(context);
    const { keyNameAt, nonceAt } = sealedBytesLayout;
    const keyName = sealed.toString('hex', keyNameAt, nonceAt);
    return this.#decrypt(sealed.subarray(nonceAt), context, keyName);
  }

  #encrypt(bytes: Buffer, context: SealContext, keyName: string): Buffer[] {
    const nonce = randomBytes(nonceBytes);
    const sealer = createCipheriv(cipher, this.#keyFor(keyName, context.orgId), nonce);
    sealer.setAAD(associatedData(context));
    return [nonce, sealer.update(bytes), sealer.final(), sealer.getAuthTag()];
  }

  #decrypt(data: Buffer, context: SealContext, keyName: string): Buffer {
    if (data.length < nonceBytes + tagBytes) throw damaged(context);
    const key = this.#keyFor(keyName, context.orgId);
    const opener = createDecipheriv(cipher, key, data.subarray(0, nonceBytes));
    opener.setAAD(associatedData(context)).setAuthTag(data.subarray(-tagBytes));
    try {
      const bytes = opener.update(data.subarray(nonceBytes, -tagBytes));
      return Buffer.concat([bytes, opener.final()]);
    } catch (cause) {
      throw damaged(context, cause);
    }
  }

  #keyFor(keyName: string, orgId: string): Buffer {
    const masterKey = this.#masterKeys.get(keyName);
    if (!masterKey) {
      throw new Error(`A secret is sealed under key ${keyName}, which GANGWAY_MASTER_KEY lacks.`);
    }
    const cacheKey = `${keyName}/${orgId}`;
    const key = this.#organisationKeys.get(cacheKey) ?? derive(masterKey, `org/${orgId}`, keyBytes);
    this.#organisationKeys.set(cacheKey, key);
    return key;
  }
}
