/** Whether `embed_origins` lists an origin. `https://*.example.com` does not cover the apex. */
export function listsOrigin(embedOrigins: readonly string[], origin: string): boolean {
  if (URL.parse(origin)?.origin !== origin) return false;
  return embedOrigins.some((entry) => {
    const [scheme, suffix] = entry.split('://*');
    if (suffix === undefined) return entry === origin;
    return origin.startsWith(`${scheme}://`) && origin.endsWith(suffix);
  });
}
