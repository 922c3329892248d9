import { Inject, Injectable } from '@nestjs/common';
import { z } from 'zod';
import { GangwayError } from '#contracts';
import { parse, type Settings, SETTINGS } from '#server';
import { UserStore } from '../../identity/people/user.store.ts';
import type { Actor } from '../../platform/permissions/actor.ts';

export const typedName = z.string().regex(/^[^\0]+$/);
export const browserUser = { mockUser: typedName.optional() };

/** Whom a signed-in browser acts as: its member, or under `gangway dev` a mock user. */
@Injectable()
export class BrowserUsers {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly users: UserStore,
  ) {}

  async idOf({ orgId, member, token }: Actor, body: unknown): Promise<string> {
    if (token) {
      throw new GangwayError(
        'forbidden',
        'This is for browsers. A runtime takes a personal token directly.',
      );
    }
    const { mockUser } = parse(z.object(browserUser), body);
    if (mockUser === undefined) return member!.id;
    const user =
      this.settings.dev &&
      (await this.users.findBy({ orgId, kind: 'mock', email: mockUser.toLowerCase() }));
    if (!user) {
      throw new GangwayError(
        'not_found',
        `${mockUser} is not a mock user. They come from gangway.yaml, under gangway dev.`,
      );
    }
    return user.id;
  }
}
