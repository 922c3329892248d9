import { generateKeyPairSync, randomBytes, type JsonWebKey } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import type { AdapterPayload } from 'oidc-provider';
import { sampleIssues, type Issue } from './sample-data.ts';

interface TrackerData {
  signingKey: JsonWebKey;
  cookieKey: string;
  /** The authorization server's clients, grants and tokens, by `model:id`. */
  records: Record<string, { payload: AdapterPayload; expiresAt?: number }>;
  issues: Issue[];
  lastIssueNumber: number;
}

/** Everything that the tracker remembers. With a file, it outlives the process. */
export class TrackerState {
  readonly data: TrackerData;
  readonly #file: string | undefined;

  constructor(file?: string) {
    this.#file = file;
    this.data = file && existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : freshData();
    this.save();
  }

  save(): void {
    if (!this.#file) return;
    const draft = `${this.#file}.tmp`;
    writeFileSync(draft, JSON.stringify(this.data), { mode: 0o600 });
    renameSync(draft, this.#file);
  }
}

function freshData(): TrackerData {
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  return {
    signingKey: privateKey.export({ format: 'jwk' }),
    cookieKey: randomBytes(32).toString('base64url'),
    records: {},
    issues: structuredClone(sampleIssues),
    lastIssueNumber: sampleIssues.length,
  };
}
