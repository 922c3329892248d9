/** A template tag for URLs, in which no value can add a path segment or a query parameter. */
export function encode(text: TemplateStringsArray, ...values: string[]): string {
  return String.raw(text, ...values.map(encodeURIComponent));
}
