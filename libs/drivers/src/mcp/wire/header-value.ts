const plain = /^[\x21-\x7e](?:[\t\x20-\x7e]*[\x21-\x7e])?$/;

/** Any text as the value of `Mcp-Name` or `Mcp-Param-*`, in the encoding of revision 2026-07-28. */
export function headerValue(text: string): string {
  const looksEncoded = text.startsWith('=?base64?') && text.endsWith('?=');
  if (plain.test(text) && !looksEncoded) return text;
  return `=?base64?${Buffer.from(text).toString('base64')}?=`;
}
