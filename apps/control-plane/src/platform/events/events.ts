import { Injectable } from '@nestjs/common';
import { Lifecycle } from '#server';
import { Database } from '../database/database.ts';

/** A kind of event. The module that emits it exports it, and modules above that one listen. */
export class Topic<Event> {
  declare readonly event: Event;

  constructor(readonly name: string) {}
}

/**
 * Lets a module react to what one below it does, on the node where it happens. To hear of every
 * node's writes, use `Changes`.
 */
@Injectable()
export class Events {
  private readonly handlers = new Map<Topic<unknown>, ((event: never) => unknown)[]>();

  constructor(
    private readonly database: Database,
    private readonly lifecycle: Lifecycle,
  ) {}

  /** The handler runs in the emitter's transaction. It may write more, or throw to undo it all. */
  on<Event>(topic: Topic<Event>, handler: (event: Event) => unknown): void {
    this.handlers.set(topic, [...(this.handlers.get(topic) ?? []), handler]);
  }

  /** The handler runs in the background once that transaction has committed, and never otherwise. */
  afterCommit<Event>(topic: Topic<Event>, handler: (event: Event) => unknown): void {
    this.on(topic, (event) =>
      this.database.afterCommit(() => this.lifecycle.spawn(topic.name, async () => handler(event))),
    );
  }

  /** Waits for each handler in turn. */
  async emit<Event>(topic: Topic<Event>, event: NoInfer<Event>): Promise<void> {
    for (const handler of this.handlers.get(topic) ?? []) await handler(event as never);
  }
}
