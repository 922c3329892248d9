import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { GangwayError, type ToolResult } from '#contracts';
import { modelContent } from '#mcp';
import { log } from '#server';
import { ControlPlane } from '../../platform/control-plane/control-plane.ts';
import type { Run } from '../../runs/run.ts';
import { type Item, pastCall } from '../history/history.ts';
import { contentOf } from '../prompt/messages.ts';

/** The whole text of results that were cut, stored beside the journal so that no history carries it. */
@Injectable()
export class WholeResults {
  private readonly recent = new LRUCache<string, string>({
    maxSize: 32 * 1024 * 1024,
    sizeCalculation: (text) => text.length + 1,
    ttl: 5 * 60_000,
    ttlAutopurge: true,
  });

  constructor(private readonly controlPlane: ControlPlane) {}

  /** The call has run, so its result must stand even if the rest of it cannot be stored. */
  async keep(run: Run, position: string, result: ToolResult): Promise<void> {
    const { text } = modelContent(result);
    this.recent.set(`${run.id} ${position}`, text);
    await this.controlPlane
      .call('results.write', { position, text }, run.caller)
      .catch((err: unknown) => log.warn({ err, runId: run.id }, 'A long result was not stored'));
  }

  async read(run: Run, items: readonly Item[], id: string): Promise<string | undefined> {
    const past = pastCall(items, id);
    if (!past) return undefined;
    const { text, truncated } = contentOf(past);
    if (!truncated) return text;
    const { runId, position } = past;
    const key = `${runId} ${position}`;
    try {
      const whole =
        this.recent.get(key) ??
        (await this.controlPlane.call('results.read', { runId, position }, run.caller)).text;
      this.recent.set(key, whole);
      return whole;
    } catch (error) {
      if (error instanceof GangwayError && error.code === 'not_found') return undefined;
      throw error;
    }
  }
}
