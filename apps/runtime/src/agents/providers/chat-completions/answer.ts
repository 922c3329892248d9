import type { ChatCompletionChunk } from 'openai/resources/chat/completions';
import { isJsonObject, type JsonObject, type TextPart } from '#contracts';
import { parseJson } from '#mcp';
import type { ModelAnswer, ModelRequest, RawCall } from '../../models/model-request.ts';

/** Gemini sends its thought signature in `extra_content`. Not every server sends `index`. */
type CallDelta = Partial<ChatCompletionChunk.Choice.Delta.ToolCall> & {
  extra_content?: JsonObject;
};

export interface Delta {
  /** Mistral sends a list of parts. */
  content?: unknown;
  refusal?: unknown;
  tool_calls?: CallDelta[] | null;
  /** DeepSeek and llama.cpp use the first, vLLM and Ollama the second, OpenRouter the last two. */
  reasoning_content?: unknown;
  reasoning?: unknown;
  reasoning_details?: unknown;
  /** LiteLLM's, for Claude's signed thinking. It takes that back in no other field. */
  thinking_blocks?: unknown;
}

const blockFields = ['reasoning_details', 'thinking_blocks'] as const;

/** Where a block of reasoning keeps its text. Other kinds are encrypted, and come whole. */
const textKeys = new Map<unknown, string>([
  ['reasoning.text', 'text'],
  ['reasoning.summary', 'summary'],
  ['thinking', 'thinking'],
]);

/** Joins the fragments of calls, whichever of `index` and `id` the server tells them apart by. */
class CallFragments {
  readonly calls: RawCall[] = [];
  private readonly open = new Map<number | undefined, RawCall>();

  add({ index, id, function: fragment, extra_content }: CallDelta): void {
    let call = this.open.get(index);
    const name = fragment?.name;
    const args: unknown = fragment?.arguments ?? '';
    const json = typeof args === 'string' ? args : JSON.stringify(args);
    if (!call || (name && call.alias && this.isAnother(call, id, name, json))) {
      call = { type: 'call', alias: '', json: '' };
      this.calls.push(call);
      this.open.set(index, call);
    }
    if (id) call.id ??= id;
    if (name) call.alias ||= name;
    if (extra_content) call.meta = { extra_content };
    call.json += json;
  }

  /** Some servers repeat the name in each fragment; others send every call under one index. */
  private isAnother(call: RawCall, id: string | undefined, name: string, json: string): boolean {
    if (name !== call.alias) return true;
    const whole = parseJson(call.json) !== undefined;
    return (whole && json.trim() !== '') || (!!id && id !== call.id && (whole || !call.json));
  }
}

/** Gathers the deltas of one choice into the parts of an answer. */
export class AnswerReader {
  private readonly reasoning: TextPart = { type: 'reasoning', text: '' };
  private readonly text: TextPart = { type: 'text', text: '' };
  private readonly details: JsonObject[] = [];
  private detailsField?: (typeof blockFields)[number];
  private readonly fragments = new CallFragments();

  constructor(private readonly onDelta: ModelRequest['onDelta']) {}

  get parts(): ModelAnswer<RawCall>['parts'] {
    const { reasoning, text, detailsField: field } = this;
    // LiteLLM's `index` is for joining the fragments, and no part of Claude's block.
    const details =
      field === 'thinking_blocks' ? this.details.map(({ index, ...block }) => block) : this.details;
    if (field) reasoning.meta = { field, details };
    return [...[reasoning, text].filter((part) => part.text || part.meta), ...this.fragments.calls];
  }

  read(delta: Delta): void {
    if (delta.reasoning_content) this.think('reasoning_content', delta.reasoning_content);
    else if (delta.reasoning) this.think('reasoning', delta.reasoning);
    const field = blockFields.find((name) => Array.isArray(delta[name]) && delta[name].length > 0);
    if (field && field === (this.detailsField ??= field)) {
      for (const detail of delta[field] as unknown[]) if (isJsonObject(detail)) this.detail(detail);
    }
    this.append(this.text, delta.content || delta.refusal);
    if (delta.tool_calls) for (const call of delta.tool_calls) this.fragments.add(call);
  }

  private think(field: string, content: unknown): void {
    this.reasoning.meta ??= { field };
    this.append(this.reasoning, content);
  }

  private append(part: TextPart, content: unknown): void {
    if (typeof content === 'string') {
      part.text += content;
      if (content) this.onDelta(part.type, content);
    } else if (Array.isArray(content)) {
      for (const item of content) this.append(part, item);
    } else if (isJsonObject(content)) {
      if (content.type === 'thinking') this.think('content', content.thinking);
      else this.append(part, content.text ?? content.refusal);
    }
  }

  /** One block of thinking comes in fragments, its signature last, and must go back whole. */
  private detail(fragment: JsonObject): void {
    const key = textKeys.get(fragment.type);
    const open = this.details.at(-1);
    const continues =
      open && open.type === fragment.type && open.index === fragment.index && !open.signature;
    if (!continues || !key) {
      this.details.push(fragment);
      return;
    }
    // Some versions of LiteLLM repeat the whole text beside the signature.
    const more = fragment.signature && fragment[key] === open[key] ? '' : fragment[key];
    const joined = [open[key], more].filter((text) => typeof text === 'string').join('');
    for (const [name, value] of Object.entries(fragment)) open[name] ||= value;
    open[key] = joined;
  }
}
