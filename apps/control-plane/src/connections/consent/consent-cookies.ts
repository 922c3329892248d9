import { Inject, Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { cardLifeMs } from '#contracts';
import { type ControlPlaneSettings, SETTINGS } from '#server';
import { type Cookie, cookieFor } from '../../identity/credentials/cookie.ts';

/** Each consent has a cookie of its own, which ties the callback to the browser that left. */
@Injectable()
export class ConsentCookies {
  private readonly cookie: Cookie;

  constructor(@Inject(SETTINGS) settings: ControlPlaneSettings) {
    this.cookie = cookieFor(settings.public_url, 'gangway_consent');
  }

  set(reply: FastifyReply, consentId: string, value: string): void {
    const options = { ...this.cookie.options, maxAge: cardLifeMs / 1000 };
    reply.setCookie(this.nameOf(consentId), value, options);
  }

  read(request: FastifyRequest, consentId: string): string | undefined {
    return request.cookies[this.nameOf(consentId)];
  }

  clear(reply: FastifyReply, consentId: string): void {
    reply.clearCookie(this.nameOf(consentId), this.cookie.options);
  }

  private nameOf(consentId: string): string {
    return `${this.cookie.name}_${consentId}`;
  }
}
