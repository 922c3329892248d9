import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Redis } from 'ioredis';
import { log, SETTINGS, type Settings } from '#server';

/** Redis only speeds things up and shares counts, so a command fails at once while it is away. */
@Injectable()
export class RedisLink implements OnApplicationShutdown {
  /** Absent without `redis_url`. */
  readonly client?: Redis;
  private readonly connections: Redis[] = [];

  constructor(@Inject(SETTINGS) private readonly settings: Settings) {
    this.client = this.connect();
  }

  /** Calls `wake` for each message on a channel, across reconnections. */
  subscribe(channel: string, wake: () => void): void {
    const subscriber = this.connect();
    subscriber?.on('message', wake).on('ready', () => {
      subscriber
        .subscribe(channel)
        .catch((err: unknown) => log.warn({ err }, 'Redis refused to subscribe'));
    });
  }

  onApplicationShutdown(): void {
    for (const connection of this.connections) connection.disconnect();
  }

  private connect(): Redis | undefined {
    if (!this.settings.redis_url) return undefined;
    const connection = new Redis(this.settings.redis_url, {
      enableOfflineQueue: false,
      autoResubscribe: false,
      maxRetriesPerRequest: 0,
      commandTimeout: 250,
    });
    let reported = false;
    connection.on('ready', () => (reported = false));
    connection.on('error', (err) => {
      if (!reported) log.warn({ err }, 'Redis is unreachable');
      reported = true;
    });
    this.connections.push(connection);
    return connection;
  }
}
