import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Asking, ListedTool } from '#contracts';
import { modelTool, toolAlias } from '#mcp';
import { askingOf, type Route } from '#policy';
import { pauseIfLong } from '#server';
import type { Offer } from '../../tools/toolbox/offer.ts';
import type { Tool } from '../../tools/toolbox/tool.ts';

/** Users with the same tools, of which the same ones ask, share one list that is serialised once. */
const lists = new LRUCache<string, Buffer>({
  maxSize: 16 * 1024 * 1024,
  sizeCalculation: (list) => list.length,
});
const askingByOffer = new WeakMap<Offer, { asking: Asking[]; key: string }>();

function listed({ path, definition, policy }: Tool, asks: Asking, portable: boolean): ListedTool {
  const { name, description = '', inputSchema } = definition;
  // What Anthropic takes, OpenAI takes too.
  const input = portable ? modelTool(definition, 'anthropic') : { description, inputSchema };
  return { path, name, alias: toolAlias(path), ...input, readOnly: policy.readOnly, asks };
}

/** The `tools` of a `ToolList`, as JSON. */
export async function toolListOf(offer: Offer, route: Route, portable: boolean): Promise<Buffer> {
  let known = askingByOffer.get(offer);
  if (!known) {
    const asking = offer.tools.map(({ policy }) => askingOf(offer.access.rules, route, policy));
    askingByOffer.set(offer, (known = { asking, key: hash('sha256', asking.join(), 'base64url') }));
  }
  const key = `${offer.key}:${known.key}:${portable}`;
  let list = lists.get(key);
  if (!list) {
    const items: string[] = [];
    for (const [index, tool] of offer.tools.entries()) {
      await pauseIfLong();
      items.push(JSON.stringify(listed(tool, known.asking[index]!, portable)));
    }
    lists.set(key, (list = Buffer.from(`[${items.join()}]`)));
  }
  return list;
}
