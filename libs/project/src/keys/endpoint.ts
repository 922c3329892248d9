import { z } from 'zod';
import { filled, text, textMap } from './values.ts';
import type { Inspector } from './inspector.ts';
import { key } from './key.ts';

/** What a credential or header may read. */
export const credentialRoots = ['env', 'user', 'sealed'];

/** Set by the HTTP and MCP clients themselves. */
const reservedHeader =
  /^(host|connection|keep-alive|upgrade|expect|transfer-encoding|content-length|mcp-(session-id|protocol-version|method|name))$/i;

export const headerName = z
  .string()
  .regex(/^[\w!#$%&'*+.^`|~-]+$/, 'is not a valid header name (RFC 9110, section 5.1).')
  .refine((name) => !reservedHeader.test(name), 'is a header that Gangway sets itself. Remove it.');

/** Trimmed, since a block scalar ends in a line break. */
const headerValue = text
  .transform((value) => value.trim())
  .refine((value) => value.includes('{{') || !/[\r\n]/.test(value), 'must be one line.');

/** A blank one counts as left out. */
export const token = headerValue.transform((value) => value || undefined);

const headerMap = textMap(headerName, headerValue)
  .refine(
    (all) =>
      new Set(Object.keys(all).map((name) => name.toLowerCase())).size === Object.keys(all).length,
    'names a header twice, in different case. Remove one.',
  )
  .refine((all) => Object.keys(all).length <= 100, 'may hold 100 headers. Remove some.');

export const headers = key(headerMap.default({}), {
  about: 'Sent on every request. Values may read {{ .env.NAME }} and {{ .user.NAME }}.',
  holds: 'headers',
  reads: credentialRoots,
});

const noUserInfo = 'must not hold a user name or password. Send credentials as a token or header.';

export const url = filled
  .transform((value) => value.trim())
  .refine((value) => /^https?:\/\//i.test(value) && URL.canParse(value), {
    error: 'must be a URL that starts with https:// or http://.',
    abort: true,
  })
  .refine((value) => {
    const { username, password } = new URL(value);
    return !username && !password;
  }, noUserInfo);

/** The one place for a secret in a URL. Anywhere else it could change where the others are sent. */
const sealedParameter = /[?&][\w.-]+=\{\{ sealed "[\w.]+" \}\}/g;

/** A URL that is checked here if it is literal, and else once its variables are known. */
export function checkUrlTemplate(
  key: string,
  value: string | undefined,
  inspector: Inspector,
): void {
  if (value === undefined) return;
  if (value.includes('{{')) {
    if (/^([^/]*\/\/)?[^/?#]*@/.test(value)) inspector.error([key], noUserInfo);
    const unsealed = value.replace(sealedParameter, (text) => 'x'.repeat(text.length));
    return inspector.template([key], unsealed, ['env']);
  }
  const issue = url.safeParse(value).error?.issues[0];
  if (issue) inspector.error([key], issue.message);
}
