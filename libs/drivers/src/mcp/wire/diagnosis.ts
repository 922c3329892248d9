import { GangwayError } from '#contracts';
import { neverSent } from '#egress';
import { cleanText } from '#mcp';
import type { ListingFailure } from '../../common/listings.ts';
import { NoAnswer, Rejection, TimedOut } from './faults.ts';

const actions = { handshake: 'the handshake', list: 'tools/list' };

/** A fault in the terms that an admin can act on. It names the host alone: a path may hold a key. */
export function diagnose(fault: unknown, step: 'handshake' | 'list', url: string): ListingFailure {
  if (fault instanceof GangwayError) {
    const code = fault.code === 'unreachable' ? fault.code : 'config_error';
    return { code, step: neverSent(fault) ? 'connect' : step, message: fault.message };
  }
  const why = cleanText((fault as Error).message, 500);
  const failed = `${URL.parse(url)?.host ?? 'The server'} failed ${actions[step]}: ${why}.`;
  if (fault instanceof Rejection && fault.refusal) {
    const message = `${failed} The credential is missing, wrong or expired: connect again or set a new token.`;
    return { code: 'auth_expired', step, message, refusal: fault.refusal };
  }
  const passing =
    fault instanceof TimedOut ||
    (fault instanceof NoAnswer && fault.spoke) ||
    (fault instanceof Rejection && (fault.passing || fault.rpc?.code === -32603));
  return passing
    ? { code: 'unreachable', step, message: `${failed} Check that the server is running.` }
    : {
        code: 'config_error',
        step,
        message: `${failed} Check that the URL is the Streamable HTTP endpoint of an MCP server.`,
      };
}
