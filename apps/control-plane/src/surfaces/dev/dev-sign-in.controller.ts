import { Controller, Get, Inject, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { GangwayError } from '#contracts';
import { sameSecret, SETTINGS, type Settings } from '#server';
import { Allow } from '../../platform/permissions/allow.ts';
import { Sessions } from '../../identity/credentials/sessions.ts';
import { DevProject } from './dev-project.ts';

const sessionMs = 30 * 24 * 3_600_000;

@Controller()
export class DevSignInController {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly project: DevProject,
    private readonly sessions: Sessions,
  ) {}

  @Allow('anyone')
  @Get('/dev/sign-in')
  async signIn(@Query('secret') secret: unknown, @Res() reply: FastifyReply): Promise<void> {
    const { developer } = this.project;
    if (!developer || !sameSecret(String(secret), this.settings.dev?.signInSecret)) {
      throw new GangwayError('unauthenticated', 'Open the link that gangway dev printed.');
    }
    await this.sessions.start(reply, developer, sessionMs);
    await reply.header('referrer-policy', 'no-referrer').redirect('/', 303);
  }
}
