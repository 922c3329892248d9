import { Inject, Injectable } from '@nestjs/common';
import { GangwayError } from '#contracts';
import { sameSecret, SETTINGS, type Settings } from '#server';

export interface RuntimeIdentity {
  /** Whether this runtime may act for an organisation. */
  serves(orgId: string): boolean;
}

@Injectable()
export class RuntimeCredentials {
  constructor(@Inject(SETTINGS) private readonly settings: Settings) {}

  async identify(secret: string | undefined): Promise<RuntimeIdentity> {
    if (sameSecret(secret, this.settings.runtime_token)) return { serves: () => true };
    throw new GangwayError(
      'unavailable',
      "The control plane refused this runtime's credential. Check GANGWAY_RUNTIME_TOKEN.",
    );
  }
}
