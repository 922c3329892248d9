import type { GangwayMessage } from '#client/react';

export function textOf(message: GangwayMessage): string {
  return message.parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n\n');
}
