/** A URL from a model or a server, if it is one that a link may lead to. */
export function webUrl(text: string): URL | undefined {
  const url = URL.parse(text);
  return url?.protocol === 'https:' || url?.protocol === 'http:' ? url : undefined;
}
