import type { Lessons, OptionalField } from '../../agents/models/lessons.ts';

const refused: Record<OptionalField, string> = {
  usage: 'It refuses to be asked for token counts, so usage may lack them.',
  caching: 'It refuses cache marks, so its prompts may not be cached.',
  toolChoice: 'It refuses tool_choice, which is left out.',
  reasoning: 'It refuses its own earlier reasoning, which is left out.',
};

type Wording = {
  [Name in keyof Lessons]-?: (value: NonNullable<Lessons[Name]>) => string | string[];
};

const wording: Wording = {
  window: (tokens) => `It reads at most ${tokens} tokens.`,
  maxOutput: (tokens) => `It is asked for at most ${tokens} tokens in one answer.`,
  refuses: (fields) => fields.map((field) => refused[field]),
  blind: () => 'It takes no pictures.',
  noPdfs: () => 'It takes no PDFs.',
  needsReasoning: () => 'It needs its reasoning back with each earlier answer.',
  toolsWithoutReasoning: () =>
    'It takes tools only with reasoning off. For OpenAI and Azure, "provider: openai" gives both.',
  completionTokens: () => 'It takes max_completion_tokens, and not max_tokens.',
  shortIds: () => "It needs calls' ids of nine letters and digits.",
  alternatingRoles: () => "It needs an answer between a tool's result and the next message.",
};

export function lessonsInWords(lessons: Lessons): string[] {
  return Object.entries(lessons).flatMap(([name, value]) =>
    wording[name as keyof Lessons](value as never),
  );
}
