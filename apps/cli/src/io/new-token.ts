import { InvalidArgumentError, Option } from 'commander';
import { type JsonOption, printable } from './output.ts';

const maxDays = 3650;

export function daysOption(): Option {
  return new Option(
    '--days <number>',
    'how long it lasts (default: until it is revoked)',
  ).argParser((text) => {
    if (/^[1-9]\d*$/.test(text) && Number(text) <= maxDays) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${maxDays}.`);
  });
}

export function expiryOf(days?: number): Date | undefined {
  return days === undefined ? undefined : new Date(Date.now() + days * 86_400_000);
}

interface NewToken {
  secret: string;
  token: { id: string; name: string; project: string | null; expiresAt: Date | string | null };
}

/** Standard output gets the secret alone, so that it can be piped to where it is kept. */
export function reportToken({ json }: JsonOption, { secret, token }: NewToken): void {
  if (json) return console.log(JSON.stringify({ secret, ...token }));
  const reach = token.project ? `the project ${token.project}` : 'the whole organisation';
  const end = token.expiresAt ? new Date(token.expiresAt).toUTCString() : 'it is revoked';
  console.error(
    printable(
      `Made the token "${token.name}" (${token.id}) for ${reach}. It works until ${end}, and is shown only now.`,
    ),
  );
  console.log(secret);
}
