import { hash } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { Inject, Injectable } from '@nestjs/common';
import { GangwayError } from '#contracts';
import { staleTag } from '#contracts/internal';
import { FairPool, Lifecycle, publicError, SETTINGS, type Settings } from '#server';
import { holderOf } from '../../platform/callers/caller.ts';
import { Tokens } from '../../platform/callers/tokens.ts';
import { Feed } from '../../platform/control-plane/feed.ts';
import { ResourceWatches } from '../../tools/executor/resource-watches.ts';
import type { ExportedTools } from './exported-tools.ts';
import { type Export, Exports } from './exports.ts';
import { assertWatchable, sessionKey, Subscriptions, WatchedResources } from './subscriptions.ts';
import type { Client } from './tool-calls.ts';

interface Listener extends Pick<Client, 'via' | 'sessionId'> {
  /** The token as the caller sent it. The stream lasts only as long as that is good. */
  bearer: string;
  response: ServerResponse;
  /** The resources that a client of 2026-07-28 has named. One of 2025 names them by its session. */
  uris?: string[];
  notify(): void;
  updated(uri: string): void;
  close(): void;
}

interface Watcher extends Listener {
  exported: Export;
  digest: string;
  due: boolean;
  session?: string;
  resources: WatchedResources;
}

const maxPerUser = 32;
/** Gathers a burst of changes into one look at each list. */
const settleMs = 50;
const recheckMs = 15_000;
const maxUnreadBytes = 64 * 1024;

const digests = new WeakMap<ExportedTools, string>();

function digestOf(tools: ExportedTools): string {
  let digest = digests.get(tools);
  if (!digest) {
    digest = hash('sha256', JSON.stringify([tools.listed, tools.all.map((tool) => tool.listed)]));
    digests.set(tools, digest);
  }
  return digest;
}

/** Held-open streams, each told when its own caller's list, or a resource of theirs, has changed. */
@Injectable()
export class ListWatchers {
  private readonly watchers = new Set<Watcher>();
  private readonly places: FairPool;

  constructor(
    private readonly exports: Exports,
    private readonly tokens: Tokens,
    private readonly subscriptions: Subscriptions,
    private readonly resourceWatches: ResourceWatches,
    @Inject(SETTINGS) settings: Settings,
    feed: Feed,
    lifecycle: Lifecycle,
  ) {
    this.places = new FairPool({ size: settings.limits.runs_per_runtime });
    feed.subscribe((event) => {
      const tag = event.type === 'reset' ? undefined : staleTag(event);
      if (!tag && event.type !== 'reset') return;
      for (const watcher of this.watchers) {
        if (!tag || watcher.exported.caller.tags.includes(tag)) this.schedule(watcher);
      }
    });
    subscriptions.on('change', (key) => {
      for (const watcher of this.watchers) if (watcher.session === key) this.schedule(watcher);
    });
    lifecycle.every('list watchers', recheckMs, async () => {
      for (const watcher of this.watchers) this.schedule(watcher);
    });
    lifecycle.stopping.addEventListener('abort', () => {
      for (const watcher of this.watchers) watcher.close();
    });
  }

  add(exported: Export, listener: Listener): void {
    const { userId } = exported.caller;
    assertWatchable(listener.uris ?? []);
    const holder = holderOf(exported.caller);
    if (!this.places.admits(holder)) {
      throw new GangwayError(
        'unavailable',
        "Your share of this runtime's streams is in use (limits.runs_per_runtime). Try again.",
      );
    }
    if (
      [...this.watchers].filter((other) => other.exported.caller.userId === userId).length >=
      maxPerUser
    ) {
      throw new GangwayError(
        'rate_limited',
        `You have ${maxPerUser} streams open. Close one first.`,
        {
          retryAfterSeconds: 5,
        },
      );
    }
    if (listener.response.destroyed) return;
    const session = listener.sessionId && sessionKey(exported, listener.sessionId);
    const resources = new WatchedResources(this.resourceWatches, {
      ...listener,
      uris: () => listener.uris ?? this.subscriptions.of(session ?? ''),
    });
    const digest = digestOf(exported.tools);
    const watcher = { ...listener, exported, digest, due: false, session, resources };
    listener.response.once('close', () => resources.close());
    this.watchers.add(watcher);
    listener.response.once('close', () => this.watchers.delete(watcher));
    listener.response.once('close', this.places.take(holder));
    // The list may have changed while the request was being opened.
    this.schedule(watcher);
  }

  private schedule(watcher: Watcher): void {
    if (watcher.due) return;
    watcher.due = true;
    setTimeout(() => void this.check(watcher), settleMs);
  }

  private async check(watcher: Watcher): Promise<void> {
    watcher.due = false;
    if (!this.watchers.has(watcher)) return;
    if (watcher.response.writableLength > maxUnreadBytes) return void watcher.response.destroy();
    const { caller, spec } = watcher.exported;
    try {
      const identity = await this.tokens.identify(watcher.bearer);
      watcher.exported = await this.exports.open({ ...caller, ...identity }, spec.name);
      const digest = digestOf(watcher.exported.tools);
      if (digest !== watcher.digest) watcher.notify();
      watcher.digest = digest;
      await watcher.resources.renew(watcher.exported);
    } catch (error) {
      if (publicError(error).code !== 'unavailable') watcher.close();
    }
  }
}
