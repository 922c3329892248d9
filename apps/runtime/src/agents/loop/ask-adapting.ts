import type { Summary } from '#contracts';
import type { Lessons } from '../models/lessons.ts';
import { ModelFailure } from '../models/model-failure.ts';
import type { ModelAnswer, ModelRequest, Prompt } from '../models/model-request.ts';
import type { ModelLink } from '../asking/models.ts';
import { type Compaction, summarise } from '../prompt/compaction.ts';
import { nextPrompt, type Situation, type StepPrompt } from '../prompt/epochs.ts';
import { type Approach, type Refused, remedyFor, withChange } from './remedies.ts';

export interface Asking extends Omit<ModelRequest, keyof Prompt> {
  /** Is told each prompt before it is sent. */
  onPrompt?(prompt: StepPrompt): void;
}

/** A refused request is quick, and is not billed. */
const mostRefusals = 12;

/**
 * Asks a model for a conversation's next step, and meets each refusal with a changed request. What
 * a refusal teaches is kept only once a request has succeeded by it.
 */
export async function askAdapting(
  { model, knowledge, ask }: ModelLink,
  situation: Situation,
  { onPrompt, onDelta, ...asking }: Asking,
): Promise<StepPrompt & { answer: ModelAnswer }> {
  let approach: Approach = { lessons: knowledge.lessons, repairs: {} };
  /** Of the guesses, only the last is known to have been needed. */
  const learnt: { sure?: Lessons; guessed?: Lessons } = {};
  let sent: Pick<Refused, 'prompt' | 'window' | 'hasHistory'> | undefined;
  let unexplained: ModelFailure | undefined;
  let wrote = false;

  const summaries = new Map<string, Summary>();
  const summariseOnce = async (compaction: Compaction): Promise<Summary> => {
    const key = `${compaction.dropped.length} ${compaction.window}`;
    const write = async (prompt: Prompt): Promise<string> => {
      sent = { prompt, window: compaction.window, hasHistory: true };
      const request = { ...prompt, ...asking, onDelta: () => undefined };
      const { parts } = await ask(request, approach.lessons);
      return parts.map((part) => (part.type === 'text' ? part.text : '')).join('');
    };
    if (!summaries.has(key)) summaries.set(key, await summarise(compaction, write));
    return summaries.get(key)!;
  };

  for (let refusals = 0; ; refusals++) {
    try {
      const next = await nextPrompt(situation, { model, ...approach }, summariseOnce);
      const { prompt, epoch } = next;
      sent = { prompt, window: epoch.window, hasHistory: prompt.messages.length > 1 };
      onPrompt?.(next);
      const relay: Asking['onDelta'] = (type, delta) => {
        wrote = true;
        onDelta(type, delta);
      };
      const answer = await ask({ ...prompt, ...asking, onDelta: relay }, approach.lessons);
      if (refusals > 0)
        knowledge.lessons = { ...knowledge.lessons, ...learnt.guessed, ...learnt.sure };
      knowledge.largestAnswered = Math.max(knowledge.largestAnswered, prompt.tokens);
      return { ...next, answer };
    } catch (error) {
      if (!(error instanceof ModelFailure) || !error.objection || wrote) throw error;
      const refused: Refused = {
        ...approach,
        ...error.objection,
        ...sent!,
        isFirstStep: situation.items.at(-1)!.role === 'user',
        largestAnswered: knowledge.largestAnswered,
      };
      const remedy = refusals < mostRefusals && remedyFor(refused);
      // What a guess has brought about would only hide the cause.
      if (!remedy) throw unexplained ?? error;
      const { change, guessed } = remedy;
      if (guessed) unexplained ??= error;
      if (guessed) learnt.guessed = change.lessons;
      else learnt.sure = { ...learnt.sure, ...change.lessons };
      approach = withChange(approach, change);
    }
  }
}
