import { GangwayError } from '#contracts';
import { neverSent } from '#egress';
import type { CallAttempt, CallOwner, ToolCall } from '../common/calls.ts';
import type { Driver, Endpoint } from '../common/driver.ts';
import type { ListingOutcome } from '../common/listings.ts';
import { Secrets } from '../common/secrets.ts';
import { callOperation } from './calling/call.ts';

/** REST APIs. Their tools come from a document, so a listing says nothing of the credential. */
export class OpenApiDriver implements Driver {
  async list(endpoint: Endpoint): Promise<ListingOutcome> {
    // Some servers write their reader's key into the document's examples.
    const secrets = new Secrets();
    secrets.add(endpoint.secrets);
    try {
      const listing = await endpoint.readDocument!();
      await endpoint.pause?.();
      secrets.hideIn(listing);
      return { listing };
    } catch (error) {
      if (!(error instanceof GangwayError)) throw error;
      const code = ['unreachable', 'unavailable'].includes(error.code)
        ? 'unreachable'
        : 'config_error';
      const step = neverSent(error) ? 'connect' : 'list';
      return { failure: { code, step, message: secrets.hideInText(error.message) } };
    }
  }

  call(_owner: CallOwner, endpoint: Endpoint, call: ToolCall): Promise<CallAttempt> {
    return callOperation(endpoint, call);
  }
}
