import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { Memory } from '#contracts';
import { BuiltIns } from '../toolbox/built-ins.ts';
import type { Caller } from '../../platform/callers/caller.ts';
import { ControlPlane } from '../../platform/control-plane/control-plane.ts';
import { FeedCache } from '../../platform/control-plane/feed-cache.ts';
import { Feed } from '../../platform/control-plane/feed.ts';

/** What agents have been asked to remember, per user and project. */
@Injectable()
export class Memories {
  private readonly cache: FeedCache<{ memories: Memory[] }>;

  constructor(
    private readonly controlPlane: ControlPlane,
    builtIns: BuiltIns,
    feed: Feed,
  ) {
    this.cache = new FeedCache(feed, { max: 20_000 });
    builtIns.register({
      path: '/lib/gangway/ai/remember',
      description:
        'Remember one lasting fact or preference of this user for later conversations. Use it only for what the user has said themselves, and never for secrets. The user can see and delete it.',
      input: z.object({ text: z.string().trim().min(1).max(2000).describe('One short sentence.') }),
      // An anonymous user has no later conversation.
      offered: (access) => access.kind !== 'anonymous',
      run: async (input, { caller }) => {
        await this.controlPlane.call('memories.add', input, caller);
        this.cache.invalidate(caller.userId);
        return 'Remembered.';
      },
    });
  }

  async list(caller: Caller): Promise<Memory[]> {
    return (await this.cache.get(caller.key, caller.tags, () => this.read(caller))).memories;
  }

  read(caller: Caller): Promise<{ memories: Memory[] }> {
    return this.controlPlane.call('memories.list', {}, caller);
  }

  async delete(caller: Caller, id: string): Promise<void> {
    await this.controlPlane.call('memories.delete', { id }, caller);
    this.cache.invalidate(caller.userId);
  }
}
