import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { Inject, Injectable } from '@nestjs/common';
import {
  digestOf,
  type DocumentPart,
  GangwayError,
  maxDocumentBytes,
  tooLargeDocument,
} from '#contracts';
import { SETTINGS, type Settings } from '#server';
import { offThread } from '../../projects/files/file-threads.ts';
import { DocumentStore } from './document.store.ts';

type ProjectKey = { id: string; orgId: string };

/** Compressed. What connectors do not use of it keeps earlier versions, for a rollback. */
const projectBytes = 128 * 1024 * 1024;

async function unzipped(zipped: Buffer): Promise<Buffer> {
  try {
    return await promisify(gunzip)(zipped, { maxOutputLength: maxDocumentBytes });
  } catch (error) {
    throw error instanceof RangeError
      ? new GangwayError('too_large', tooLargeDocument)
      : new GangwayError('invalid_request', 'The parts do not make a gzip file. Upload it again.');
  }
}

/** A project's OpenAPI documents, by digest. Storing one changes nothing until a connector names it. */
@Injectable()
export class Documents {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly store: DocumentStore,
  ) {}

  async read(project: ProjectKey, digest: string): Promise<Buffer> {
    const zipped = await this.store.read(project.id, digest);
    if (zipped) return unzipped(zipped);
    throw new GangwayError(
      'config_error',
      'This version of the OpenAPI document is not stored. Deploy the project, or upload it again.',
    );
  }

  /** Gives the id to send the next part with, and after the last part the document's digest. */
  async upload(project: ProjectKey, { data, upload, last }: DocumentPart): Promise<string> {
    const id = `upload:${upload ?? randomUUID()}`;
    const earlier = upload ? await this.store.read(project.id, id) : Buffer.alloc(0);
    if (!earlier) throw new GangwayError('not_found', 'That upload has ended. Start it again.');
    const zipped = Buffer.concat([earlier, Buffer.from(data, 'base64')]);
    const tooLarge = zipped.length > maxDocumentBytes;
    if (upload && (last || tooLarge)) await this.store.remove(project.id, id);
    if (tooLarge) throw new GangwayError('too_large', tooLargeDocument);
    if (!last) {
      await this.put(project, id, zipped);
      return id.slice('upload:'.length);
    }
    const bytes = await unzipped(zipped);
    const { limits } = this.settings;
    await offThread(project.orgId, 'describeApi', bytes, { limits, operations: [] });
    const digest = await digestOf(bytes);
    await this.put(project, digest, zipped);
    return digest;
  }

  /** For `gangway dev`, which has read and checked the file itself. */
  async keep(project: ProjectKey, digest: string, bytes: Uint8Array): Promise<void> {
    if (await this.store.renew(project.id, digest)) return;
    await this.put(project, digest, await promisify(gzip)(bytes));
  }

  private async put(project: ProjectKey, id: string, zipped: Buffer): Promise<void> {
    const room = projectBytes - zipped.length;
    if ((await this.store.trim(project.id, room)) > room) {
      throw new GangwayError(
        'too_large',
        "A project's OpenAPI documents may hold 128 MiB, compressed. Remove a connector, or name a document by its URL.",
      );
    }
    await this.store.put(project, id, zipped);
  }
}
