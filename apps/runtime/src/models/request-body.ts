const endOfList = Buffer.from(']');
const endOfBody = Buffer.from('}');

/** Replaces escaped lone surrogates, for which providers refuse the whole request. */
export function wellFormedJson(json: string): string {
  if (!json.includes('\\ud')) return json;
  return json.replace(/\\(?:\\|ud[89a-f]..)/g, (escape) => (escape === '\\\\' ? escape : '\ufffd'));
}

/** Items of a JSON list, each after a comma, ready to be copied into any number of requests. */
export function listItems(items: unknown[]): Buffer {
  return Buffer.from(wellFormedJson(items.map((item) => `,${JSON.stringify(item)}`).join('')));
}

/** A JSON object of `fields` and of `lists` made by `listItems`. An empty list is left out. */
export function requestBody(fields: object, lists: Record<string, Buffer[]>): Buffer {
  const pieces: Buffer[] = [Buffer.from(wellFormedJson(JSON.stringify(fields)).slice(0, -1))];
  for (const [name, items] of Object.entries(lists)) {
    if (items.length === 0) continue;
    pieces.push(Buffer.from(`,"${name}":[`));
    items.forEach((item, index) => pieces.push(index === 0 ? item.subarray(1) : item));
    pieces.push(endOfList);
  }
  pieces.push(endOfBody);
  return Buffer.concat(pieces);
}
