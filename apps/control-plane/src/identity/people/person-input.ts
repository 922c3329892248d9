import { z } from 'zod';
import { type ExactNumber, isNumber, reservedAttributes } from '#contracts';
import { label } from '../organisations/names.ts';

const maxAttributeBytes = 16 * 1024;
export const maxGroups = 1000;

const builtIn = new Set<string>([...reservedAttributes, 'email', 'name', 'groups', 'admin']);
const scalar = z.union([z.string(), z.custom<number | ExactNumber>(isNumber), z.boolean()]);

const attributes = z
  .record(
    z.string(),
    z.union([scalar, z.array(scalar)], 'must be text, a number, true, false, or a list of those'),
    'must be an object',
  )
  .superRefine((given, context) => {
    const refuse = (message: string, path: string[] = []) =>
      context.addIssue({ code: 'custom', message, path });
    for (const name of Object.keys(given)) {
      if (builtIn.has(name)) refuse('Gangway sets this one itself, so choose another name', [name]);
      if (!/^[A-Za-z]\w*$/.test(name))
        refuse('name it with a letter, then letters, digits and _', [name]);
    }
    if (Buffer.byteLength(JSON.stringify(given)) > maxAttributeBytes) {
      refuse(`use at most ${maxAttributeBytes} bytes`);
    }
  });

export const personInput = z.object({
  name: z.literal('').or(label).nullish(),
  orgAdmin: z.boolean().nullish(),
  aiAccess: z.boolean().nullish(),
  adminOf: z.array(z.string()).nullish(),
  groups: z.array(label).max(maxGroups).nullish(),
  attributes: attributes.nullish(),
});
export type PersonValues = z.infer<typeof personInput>;
