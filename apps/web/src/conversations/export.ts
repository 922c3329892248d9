import { exactJson, type RuntimeClient } from '#client';
import { callLabels, callsOf, messagesOf, type Call, type GangwayMessage } from '#client/react';
import type { ToolResult } from '#contracts';
import { saveFile } from '../ui/index.ts';

/** The fence is longer than any in the text, so that a result cannot end its own block. */
function fenced(text: string, language = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** A title or a tool's name, as one line that holds no markup. */
function plain(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>&#]/g, '\\$&');
}

function resultText({ content, structuredContent }: ToolResult): string {
  if (content.length === 0 && structuredContent !== undefined) return exactJson(structuredContent);
  return content
    .map(({ type, text }) => (typeof text === 'string' ? text : `(${type})`))
    .join('\n');
}

function callBlocks({ part, about, state }: Call): string[] {
  const name = [about?.name ?? part.toolName, about?.server].filter(Boolean).join(', ');
  const outcome =
    part.state === 'output-available' ? resultText(part.output as ToolResult) : part.errorText;
  return [
    `**Tool call: ${plain(name)}** (${callLabels[state]})`,
    fenced(exactJson(part.input), 'json'),
    outcome ? fenced(outcome) : '',
  ];
}

function messageBlocks(message: GangwayMessage): string[] {
  const calls = callsOf(message);
  const { status = 'done', error } = message.metadata ?? {};
  return [
    message.role === 'user' ? '## You' : '## Assistant',
    ...message.parts.flatMap((part) => {
      if (part.type === 'text') return part.text;
      if (part.type === 'file') return `_Attached: ${plain(part.filename ?? 'a file')}_`;
      if (part.type === 'data-notice') return `_${plain(part.data.message)}_`;
      return calls.filter((call) => call.part === part).flatMap(callBlocks);
    }),
    status === 'done' ? '' : `_${plain(error?.message ?? 'This answer did not finish.')}_`,
  ];
}

/** Saves the whole conversation as the server has it, and not only what the page has loaded. */
export async function downloadConversation(client: RuntimeClient, id: string): Promise<void> {
  let page = await client.conversation<GangwayMessage>(id);
  const { title } = page;
  let messages = messagesOf(page);
  while (page.nextCursor) {
    page = await client.conversation<GangwayMessage>(id, page.nextCursor);
    messages = [...page.messages, ...messages];
  }
  const blocks = [`# ${plain(title)}`, ...messages.flatMap(messageBlocks)].filter(Boolean);
  saveFile(`${title}.md`, `${blocks.join('\n\n')}\n`);
}
