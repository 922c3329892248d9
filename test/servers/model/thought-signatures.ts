import { randomId, type Rule } from './api.ts';

/** Gemini takes these in place of a signature that the client has lost. */
const placeholders = ['skip_thought_signature_validator', 'context_engineering_is_the_way_to_go'];

export const thoughtSignature = (): string => btoa(randomId('thought'));

const isGenuine = (signature: string) =>
  placeholders.includes(signature) ||
  /^thought[0-9a-f]{24}$/.test(Buffer.from(signature, 'base64').toString());

/** The first call of a step, and the signature that came back with it. */
export interface SignedCall {
  name: string;
  signature?: string;
}

/**
 * Gemini wants a signature on the first call of each step since the newest user message. Earlier
 * turns need none. An empty string is no signature, and a placeholder is one.
 */
export function signatureRule<Body>(
  stepsOfTurn: (body: Body) => SignedCall[],
): Omit<Rule<Body>, 'broken'> & { broken(request: { body: Body }): string | undefined } {
  return {
    name: 'a call of this turn without its thought signature',
    source: 'https://ai.google.dev/gemini-api/docs/thought-signatures',
    broken: ({ body }) => {
      const steps = stepsOfTurn(body);
      const bare = steps.find(({ signature }) => !signature);
      if (bare) {
        return `Function call is missing a thought_signature in functionCall parts. This is required for tools to work correctly, and missing thought_signature may lead to degraded model performance. Additional data, function call \`default_api:${bare.name}\` , position 2. Please refer to https://ai.google.dev/gemini-api/docs/thought-signatures for more details.`;
      }
      if (!steps.every(({ signature }) => isGenuine(signature!)))
        return 'Corrupted thought signature.';
    },
  };
}
