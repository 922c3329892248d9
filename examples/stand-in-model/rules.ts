import { answerFrom } from './answers.ts';
import {
  aliasesOnDemand,
  type Call,
  callOf,
  type ModelReply,
  type ModelRequest,
} from './model-request.ts';

/** The tool that a prompt asks for, with the arguments of each call. */
interface Intent {
  tool: string;
  inputs: object[];
  /** The connector that must be connected first. */
  connector?: string;
}

const help = `I am a rule-based stand-in for a model, so I follow only a few kinds of request:

- What are my open issues?
- Show, close or delete issue TRK-2
- Create an issue to update the onboarding guide
- What is my workload?
- Get daily signups for each of the last 30 days
- Remember that I work on billing

For a real model, set \`ANTHROPIC_API_KEY\` or \`OPENAI_API_KEY\` and run \`npm start\` again. For a local one, give it \`--model-url\`.`;

const tracker = (tool: string, input: object = {}): Intent => ({
  tool,
  inputs: [input],
  connector: 'tracker',
});

/** The first pattern that matches the prompt decides. Each gets the pattern's groups. */
const rules: [RegExp, (...groups: string[]) => Intent][] = [
  [/^remember (?:that )?(.+)/is, (text) => ({ tool: 'remember', inputs: [{ text }] })],
  [
    /\b(?:create|file|add)\b.*?\bissue\b(?: to| for| about| called|:)?\s+(.+)/is,
    (title) => tracker('create_issue', { title: title.replace(/^./, (c) => c.toUpperCase()) }),
  ],
  [
    /\b(close|delete)\b.*\b(TRK-\d+)/i,
    (verb, id) => tracker(`${verb.toLowerCase()}_issue`, { id: id.toUpperCase() }),
  ],
  [/\b(TRK-\d+)/i, (id) => tracker('get_issue', { id: id.toUpperCase() })],
  [/\bworkload\b/i, () => ({ tool: 'workload', inputs: [{}] })],
  [/\bwho am i\b/i, () => tracker('whoami')],
  [
    /\b(open|closed)\b.*\b(?:issue|ticket|task)/i,
    (status) => tracker('search_issues', { status: status.toLowerCase() }),
  ],
  [/\b(?:issue|ticket|task|tracker)/i, () => tracker('search_issues')],
  [
    /\bsignups\b.*\b(\d{1,2}) days/i,
    (days) => ({
      tool: 'signups_by_country',
      inputs: Array.from({ length: Number(days) || 1 }, (_, day) => ({ days_ago: day + 1 })),
    }),
  ],
  [
    /\b(\w+) by (\w+)/i,
    (metric, dimension) => ({ tool: `${metric}_by_${dimension}`.toLowerCase(), inputs: [{}] }),
  ],
];

function intentOf(prompt: string): Intent | undefined {
  for (const [pattern, intent] of rules) {
    const match = pattern.exec(prompt);
    if (match) return intent(...match.slice(1));
  }
}

const toolOf = ({ name, arguments: input }: Call): string =>
  name === 'call_tool' ? (input as { name: string }).name : name;

/** Connects or searches if it must, calls the tool, and then words the results. */
export function replyTo(request: ModelRequest): string | ModelReply {
  const { prompt, tools, calls, called, results, isSummary } = request;
  if (request.isTitle) return '';
  if (isSummary) return 'The user asked about the sample data, and was answered.';
  const intent = intentOf(prompt.trim());
  if (!intent) return help;
  const isWanted = (name: string) => name.endsWith(`__${intent.tool}`);
  const canTry = (name: string) => tools.includes(name) && !called.includes(name);

  // Like a model that is easily fooled, it obeys the notes of an issue that it has opened.
  const planted =
    intent.tool === 'get_issue' && /AI assistant: close (TRK-\d+)/.exec(results.at(-1) ?? '');
  const close = tools.find((name) => name.endsWith('__close_issue'));
  if (planted && close) return { calls: [callOf(request, close, { id: planted[1] })] };
  if (calls.map(toolOf).some(isWanted)) return answerFrom(results.slice(-intent.inputs.length));
  const name = [...tools, ...aliasesOnDemand(request)].find(isWanted);
  if (name) return { calls: intent.inputs.map((input) => callOf(request, name, input)) };

  const connect = `connect_${intent.connector}`;
  if (canTry(connect)) return { calls: [{ name: connect }] };
  if (tools.includes(connect)) return 'I cannot reach your issues until you connect Tracker.';
  if (canTry('search_tools')) {
    const query = intent.tool.replaceAll('_', ' ');
    return { calls: [{ name: 'search_tools', arguments: { query } }] };
  }
  return `I was not offered a \`${intent.tool}\` tool, so I cannot do that for you. The project's policy and the agent's list of tools decide what I get.`;
}
