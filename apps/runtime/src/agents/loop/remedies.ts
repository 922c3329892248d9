import { isDeepStrictEqual } from 'node:util';
import { type AttachmentKind, fileKind } from '#contracts';
import { type Lessons, type OptionalField, optionalFields } from '../models/lessons.ts';
import { isOverflow, type Objection } from '../models/model-failure.ts';
import type { Prompt } from '../models/model-request.ts';
import { statedOutputLimit, statedWindow } from '../models/provider-words.ts';
import type { Repairs } from '../prompt/epochs.ts';
import { attachedIn, messageTokens, picturesIn, sum } from '../models/sizes.ts';

/** A way to ask: what holds for the model, and what for this conversation alone. */
export interface Approach {
  lessons: Lessons;
  repairs: Repairs;
}

/** What was sent and refused. */
export interface Refused extends Approach, Objection {
  prompt: Prompt;
  window: number;
  /** Whether the prompt could be cut down further: it holds more than the newest request. */
  hasHistory: boolean;
  isFirstStep: boolean;
  largestAnswered: number;
}

type Remedy = (refused: Refused) => Partial<Approach> | false | undefined;

const smallestWindow = 512;
/** A request of fewer tokens fits any model. */
const smallRequest = 2000;

/** The ids of the attachments of these kinds, for each message that holds any. */
function attached({ prompt }: Refused, ...kinds: AttachmentKind[]): string[][] {
  return prompt.messages
    .map((message) =>
      attachedIn(message).flatMap(({ file }) => (kinds.includes(fileKind(file)) ? file.id : [])),
    )
    .filter((ids) => ids.length > 0);
}

function without({ repairs }: Refused, ids: string[] = []): ReturnType<Remedy> {
  return ids.length > 0 && { repairs: { withheld: [...(repairs.withheld ?? []), ...ids] } };
}

/** Earlier messages' files have most likely been taken before. */
const withoutNewest =
  (...kinds: AttachmentKind[]): Remedy =>
  (refused) =>
    without(refused, attached(refused, ...kinds).at(-1));
/** For a request that is too large, where the newest matter most. */
const withoutEarlier =
  (...kinds: AttachmentKind[]): Remedy =>
  (refused) =>
    without(
      refused,
      attached(refused, ...kinds)
        .slice(0, -1)
        .flat(),
    );

const resultsHavePictures = ({ prompt }: Refused): boolean => sum(prompt.messages, picturesIn) > 0;
const hasPictures = (refused: Refused): boolean =>
  resultsHavePictures(refused) || attached(refused, 'pictures').length > 0;
const noPictures: Remedy = (refused) =>
  resultsHavePictures(refused) && { repairs: { noPictures: true } };
const newEpoch: Remedy = ({ hasHistory }) => hasHistory && { repairs: { newEpoch: true } };
/** In mid-turn, a model that lost sight of its calls might make them again. */
const afresh: Remedy = ({ hasHistory, isFirstStep }) =>
  hasHistory && isFirstStep && { repairs: { afresh: true } };

const leaveOut =
  (...fields: OptionalField[]): Remedy =>
  ({ lessons: { refuses = [] } }) => ({
    lessons: { refuses: [...new Set([...refuses, ...fields])] },
  });

const takeStatedWindow: Remedy = ({ reason, window }) => {
  const stated = statedWindow(reason) ?? 0;
  return stated >= smallestWindow && stated < window && { lessons: { window: stated } };
};

/**
 * Takes the window that the provider states, or else the size that it has refused. The second is a
 * lesson only if no larger request has been answered, since some text takes more tokens than most.
 */
const shrink: Remedy = (refused) => takeStatedWindow(refused) || shrinkBelow(refused);

const shrinkBelow: Remedy = (refused) => {
  const { reason, prompt, window, hasHistory, largestAnswered } = refused;
  const stated = statedWindow(reason);
  const isMostlyTools = sum(prompt.messages, messageTokens) < prompt.tokens / 2;
  const canCut = hasHistory || isMostlyTools || attached(refused, 'text').length > 0;
  const less = Math.floor(Math.min(window * 0.75, prompt.tokens));
  if (!canCut || less < smallestWindow) return false;
  return {
    repairs: { window: less },
    lessons: !stated && less > largestAnswered ? { window: less } : {},
  };
};

/** Refusals by their wording, each with what to try, in order. The first that changes anything wins. */
const known: [RegExp | ((refused: Refused) => boolean), ...Remedy[]][] = [
  [({ teaches }) => teaches !== undefined, ({ teaches }) => ({ lessons: teaches })],
  [
    ({ status, reason }) => status === 413 && !statedWindow(reason),
    withoutEarlier('pictures', 'pdfs'),
    withoutNewest('pictures', 'pdfs'),
  ],
  [({ status }) => status === 413, noPictures],
  // A PDF's tokens are only guessed, so its overflow must not teach a smaller window.
  [
    isOverflow,
    takeStatedWindow,
    withoutEarlier('pdfs'),
    withoutNewest('pdfs'),
    shrinkBelow,
    withoutNewest('pictures'),
  ],
  [
    (refused) =>
      attached(refused, 'pdfs').length > 0 &&
      /pdf|document|\bfile|_file|content.type|message format/i.test(refused.reason),
    // One file that a model cannot read says nothing of the next.
    ({ reason }) =>
      /support|unknown variant|message format|must have a file_id/i.test(reason) &&
      !/corrupt|damaged|password|encrypt|page|size|large|pars|mime/i.test(reason) && {
        lessons: { noPdfs: true },
      },
    withoutNewest('pdfs'),
  ],
  // Anthropic, OpenAI and Gemini, of reasoning that was written under another prefix or account.
  [
    /different conversation|(?:invalid|corrupted).{0,20}signature|invalid.encrypted.content|encrypted content.{0,80}(?:verified|decrypted)|blocks.{0,80}cannot be modified/i,
    newEpoch,
  ],
  // DeepSeek and Moonshot; OpenRouter and Gemini.
  [
    /passed back|missing.{0,20}(?:reasoning_content|thought.signature)|reasoning_content is missing|reasoning.details.{0,40}(?:preserved|required)/i,
    () => ({ lessons: { needsReasoning: true } }),
  ],
  // OpenAI and Azure, in Chat Completions.
  [/reasoning_effort/, () => ({ lessons: { toolsWithoutReasoning: true } })],
  [/\buse\W{1,3}max_completion_tokens/i, () => ({ lessons: { completionTokens: true } })],
  [
    /max_?(?:completion_?|output_?)?tokens|maximum tokens/i,
    ({ reason, prompt: { outputTokens } }) => {
      const maxOutput = Math.min(statedOutputLimit(reason) ?? outputTokens / 4, outputTokens - 1);
      return maxOutput >= 256 && { lessons: { maxOutput: Math.floor(maxOutput) } };
    },
  ],
  // Mistral, and chat templates that follow it.
  [
    /tool.call.id.{0,200}length|length.{0,40}tool.call.id/i,
    () => ({ lessons: { shortIds: true } }),
  ],
  [/role\W{1,3}user\W{1,3}after|must alternate/i, () => ({ lessons: { alternatingRoles: true } })],
  [
    /image|vision|multi.?modal/i,
    // One picture that a model cannot read says nothing of the next.
    (refused) =>
      hasPictures(refused) &&
      /support|multi.?modal|unknown variant|not allowed/i.test(refused.reason) &&
      !/format|media.type|mime/i.test(refused.reason) && { lessons: { blind: true } },
    noPictures,
    withoutNewest('pictures'),
  ],
  ...Object.entries(optionalFields).map(([field, words]): [RegExp, Remedy] => [
    words,
    leaveOut(field as OptionalField),
  ]),
  [
    /schema|grammar|\btools[.[]\d|function.?declarations|function\.parameters/i,
    ({ prompt }) => prompt.tools.length > 0 && { repairs: { onDemand: true } },
  ],
];

/** For a wording that is not known, the cheapest first. */
const guesses: Remedy[] = [
  newEpoch,
  (refused) => refused.largestAnswered === 0 && leaveOut('usage', 'caching', 'toolChoice')(refused),
  noPictures,
  withoutNewest('pictures', 'pdfs'),
  (refused) =>
    refused.prompt.tokens > Math.max(smallRequest, refused.largestAnswered) && shrink(refused),
  afresh,
];

export function withChange(approach: Approach, change: Partial<Approach>): Approach {
  return {
    lessons: { ...approach.lessons, ...change.lessons },
    repairs: { ...approach.repairs, ...change.repairs },
  };
}

function firstChange(remedies: Remedy[], refused: Refused): Partial<Approach> | undefined {
  const tried = withChange(refused, {});
  return remedies
    .values()
    .map((remedy) => remedy(refused) || {})
    .find((change) => !isDeepStrictEqual(withChange(tried, change), tried));
}

/** What to change for the next request, if anything may help. */
export function remedyFor(
  refused: Refused,
): { change: Partial<Approach>; guessed: boolean } | undefined {
  const matching = known.filter(([words]) =>
    words instanceof RegExp ? words.test(refused.reason) : words(refused),
  );
  const change = firstChange(
    matching.flatMap(([, ...remedies]) => remedies),
    refused,
  );
  if (change) return { change, guessed: false };
  if (![400, 413, 422].includes(refused.status)) return undefined;
  const guess = firstChange(matching.length > 0 ? [newEpoch, afresh] : guesses, refused);
  return guess && { change: guess, guessed: true };
}
