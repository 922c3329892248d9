import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { type Attachment, fileTextPieces, GangwayError, fileKind } from '#contracts';
import { type Holder, inTurns, Memory, takeTurnFor } from '#server';
import { type Caller, holderOf } from '../../platform/callers/caller.ts';
import { ControlPlane } from '../../platform/control-plane/control-plane.ts';
import { retryInFlow } from '../../runs/retry.ts';
import type { Run } from '../../runs/run.ts';
import type { Item } from '../history/history.ts';
import type { ModelAnswer, ModelMessage, ModelRequest } from '../models/model-request.ts';
import { attachedIn, sum } from '../models/sizes.ts';
import { fileAlias, fileParts, filesOf } from '../prompt/files.ts';
import { decoded, wirePieces } from './base64.ts';

/** A text file's text, or the bytes of another's base64. */
export type Content = string | Buffer[];

/** A file that must be fetched is held three times as base64: in lines, joined, and as bytes. */
const copiesPerRequest = 4;

const keyOf = ({ userId }: Caller, id: string): string => `${userId} ${id}`;

export async function readText(holder: Holder, filename: string, bytes: Buffer): Promise<string> {
  const pieces = await Array.fromAsync(inTurns(holder, fileTextPieces(filename, bytes)));
  await takeTurnFor(holder, bytes.length);
  return pieces.join('');
}

/** The content of attachments. It joins a prompt for one request, so that no cached history holds it. */
@Injectable()
export class Attachments {
  /** By user and id. */
  private readonly recent = new LRUCache<string, Content>({
    maxSize: 64 * 1024 * 1024,
    sizeCalculation: (content) => sum([content].flat(), ({ length }) => length) + 1,
    ttl: 5 * 60_000,
    ttlAutopurge: true,
  });

  constructor(
    private readonly controlPlane: ControlPlane,
    private readonly memory: Memory,
  ) {}

  /** As base64. The control plane is always asked, so a deleted file is gone at once. */
  async fetch(caller: Caller, id: string): Promise<string> {
    return (await this.controlPlane.call('attachments.read', { id }, caller)).data;
  }

  /** Spares the turn that brings a file from reading it back. */
  keep(caller: Caller, { id }: Attachment, content: Content): void {
    this.recent.set(keyOf(caller, id), content);
  }

  /** All of a text file of the reader's own history, for `read_result`. */
  async text(run: Run, items: readonly Item[], alias: string): Promise<string | undefined> {
    const file = filesOf(items).findLast(
      (one) => fileAlias(one) === alias && fileKind(one) === 'text',
    );
    const text = file && ((await this.contentOf(run, file)) as string | undefined);
    await takeTurnFor(holderOf(run.caller), text?.length ?? 0);
    return text;
  }

  /** Has `ask` send a request with its files in it, within its owner's share of the memory. */
  async sendWith(
    run: Run,
    request: ModelRequest,
    ask: (request: ModelRequest) => Promise<ModelAnswer>,
  ): Promise<ModelAnswer> {
    const bytes = sum(request.messages.flatMap(attachedIn), ({ file }) => file.bytes);
    if (bytes === 0) return ask(request);
    const holder = holderOf(run.caller);
    const send = async (): Promise<ModelAnswer> => {
      const files = new Map<string, Buffer[]>();
      const messages = await Array.fromAsync(request.messages, (message) =>
        this.filled(run, message, files),
      );
      await takeTurnFor(holder, bytes);
      return ask({ ...request, messages, files });
    };
    const entry = { weight: copiesPerRequest * bytes, signal: run.signal, waitMs: 30_000 };
    return this.memory.run(holder, send, entry);
  }

  private async filled(
    run: Run,
    message: ModelMessage,
    files: Map<string, Buffer[]>,
  ): Promise<ModelMessage> {
    if (message.role !== 'user' || !message.attached?.length) return message;
    const parts = [];
    for (const shown of message.attached) {
      const content = await this.contentOf(run, shown.file);
      // It is new for each request, so no text in the prompt can name it.
      const key = randomBytes(18).toString('base64');
      if (Array.isArray(content)) files.set(key, content);
      parts.push(...fileParts(shown, Array.isArray(content) ? key : content));
    }
    return { role: 'user', parts: [...parts, ...message.parts] };
  }

  /** Gives nothing for a file whose stored bytes are damaged, so that the conversation goes on. */
  private async contentOf(run: Run, file: Attachment): Promise<Content | undefined> {
    const { caller } = run;
    const kept = this.recent.get(keyOf(caller, file.id));
    if (kept !== undefined) return kept;
    let data;
    try {
      data = await retryInFlow(run, () => this.fetch(caller, file.id));
    } catch (error) {
      if (error instanceof GangwayError && error.code === 'not_found') return undefined;
      throw error;
    }
    const holder = holderOf(caller);
    const content =
      fileKind(file) === 'text'
        ? await readText(holder, file.filename, (await decoded(holder, data))!)
        : await wirePieces(holder, data);
    this.keep(caller, file, content);
    return content;
  }
}
