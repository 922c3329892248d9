import type { FastifyReply } from 'fastify';
import type { ChatMetadata, JournalEntry, Progress, TextPart } from '#contracts';
import type { Watcher } from '../../agents/loop/agents.ts';
import { Broadcast } from './broadcast.ts';
import { ReplyChunks, type ReplyEnd } from './reply-chunks.ts';

/** Two frames of a 60 Hz screen. A write costs far more than a delta does. */
const gatherMs = 32;
const progressMs = 250;

/** One timer serves every stream, so a busy runtime wakes once for them all. */
const due = new Set<ReplyStream>();
let timer: NodeJS.Timeout | undefined;

function flushDue(): void {
  timer = undefined;
  for (const stream of due) stream.flush();
}

/** One assistant message as server-sent events, from its start, for any number of readers. */
export class ReplyStream implements Watcher {
  /** How many entries of the journal it has been given. */
  entries = 0;
  private readonly broadcast = new Broadcast();
  private readonly chunks = new ReplyChunks((chunk) => {
    this.events += `data: ${JSON.stringify(chunk)}\n\n`;
  });
  private events = '';
  private gathered = '';
  private gatheredType?: TextPart['type'];
  private readonly progressed = new Map<string, Progress>();
  private progressedAt = 0;

  constructor(messageId: string, metadata: Pick<ChatMetadata, 'agent' | 'model'>) {
    this.chunks.start(messageId, metadata);
    this.flushSoon();
  }

  get hasReaders(): boolean {
    return this.broadcast.hasReaders;
  }

  sendTo(reply: FastifyReply): void {
    this.broadcast.add(reply);
  }

  delta(type: TextPart['type'], delta: string): void {
    if (type === this.gatheredType) {
      if (!this.gathered) this.flushSoon();
      this.gathered += delta;
      return;
    }
    // The first delta is what the person is waiting for, so it goes at once.
    this.release();
    this.gatheredType = type;
    this.gathered = delta;
    this.flush();
  }

  progress(position: string, progress: Progress): void {
    this.progressed.set(position, progress);
    this.flushSoon();
  }

  entry(entry: JournalEntry): void {
    this.entries++;
    this.release();
    this.releaseProgress();
    this.gatheredType = undefined;
    this.chunks.entry(entry);
    this.flushSoon();
  }

  end(end: ReplyEnd): void {
    due.delete(this);
    this.release();
    this.chunks.end(end);
    this.broadcast.write(`${this.events}data: [DONE]\n\n`, true);
  }

  flush(): void {
    this.release();
    // Every event is kept for late readers, so a talkative server's progress is thinned.
    if (this.progressed.size > 0 && Date.now() - this.progressedAt >= progressMs) {
      this.releaseProgress();
    }
    if (this.progressed.size > 0) this.flushSoon();
    else due.delete(this);
    if (this.events) this.broadcast.write(this.events);
    this.events = '';
  }

  private release(): void {
    if (this.gathered) this.chunks.text(this.gatheredType!, this.gathered);
    this.gathered = '';
  }

  private releaseProgress(): void {
    if (this.progressed.size === 0) return;
    for (const [position, progress] of this.progressed) this.chunks.progress(position, progress);
    this.progressed.clear();
    this.progressedAt = Date.now();
  }

  private flushSoon(): void {
    due.add(this);
    timer ??= setTimeout(flushDue, gatherMs);
  }
}
