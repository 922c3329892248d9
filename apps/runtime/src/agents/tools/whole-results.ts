import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { ToolResult } from '#contracts';
import { modelContent } from '#mcp';
import type { Run } from '../../runs/run.ts';
import type { Item } from '../prompt/history.ts';
import { contentOf } from '../prompt/messages.ts';

/** The whole text of results that were cut, kept beside the journal so that no history carries it. */
@Injectable()
export class WholeResults {
  private readonly recent = new LRUCache<string, string>({
    maxSize: 32 * 1024 * 1024,
    sizeCalculation: (text) => text.length + 1,
    ttl: 5 * 60_000,
    ttlAutopurge: true,
  });

  async keep(run: Run, position: string, result: ToolResult): Promise<void> {
    this.recent.set(`${run.id} ${position}`, modelContent(result).text);
  }

  /** Only a call in the reader's own history can be named. */
  async read(_run: Run, items: readonly Item[], id: string): Promise<string | undefined> {
    const past = items
      .flatMap((item) => (item.role === 'user' ? [] : item.calls))
      .findLast(({ call }) => call.id === id);
    if (!past) return undefined;
    const { text, truncated } = contentOf(past);
    return truncated ? this.recent.get(`${past.runId} ${past.position}`) : text;
  }
}
