import { hash } from 'node:crypto';
import type { Epoch, Facts, Memory, Step, Summary } from '#contracts';
import type { RuntimeModel } from '#contracts/internal';
import { type Lessons, outputTokens, readableBy, takes, windowOf } from '../models/lessons.ts';
import { type ModelMessage, originOf, type Prompt } from '../models/model-request.ts';
import { modelKey } from '../asking/models.ts';
import type { RuntimeAgent } from '../../tools/toolbox/tool.ts';
import type { Offer } from '../../tools/toolbox/offer.ts';
import { ToolMenu } from '../menu/tool-menu.ts';
import { type Compaction, cutPlace, fullness } from './compaction.ts';
import { factsInWords, factsNow, hasForgotten, noteOn } from './facts.ts';
import { filesOf, filesToWithhold } from './files.ts';
import { type Item, turnStart } from '../history/history.ts';
import { unmarked } from '../history/marks.ts';
import { keptItems, layOut, type Reader } from './messages.ts';
import { bytesPerToken, messageTokens, picturesIn, sum, textTokens } from '../models/sizes.ts';
import { instructions } from './system-prompt.ts';

/** All that a step's prompt is made from. `items` end with a user's message or a step's results. */
export interface Situation {
  agent: Pick<RuntimeAgent, 'systemPrompt' | 'toolLoading' | 'toolOverflow'>;
  offer: Offer;
  memories: readonly Memory[];
  toolLimit: number;
  items: readonly Item[];
}

/** What to change in one conversation, after a provider's refusal. Each begins an epoch. */
export interface Repairs {
  newEpoch?: true;
  noPictures?: true;
  /** The ids of attachments to go without. */
  withheld?: string[];
  onDemand?: true;
  /** Only a summary and the newest request are sent. */
  afresh?: true;
  window?: number;
}

export interface StepPrompt {
  prompt: Prompt;
  menu: ToolMenu;
  epoch: Epoch;
  /** What the step must store, for later steps to begin as this one did. */
  stored: Pick<Step, 'epoch' | 'facts' | 'unread'>;
}

/** Past this many, Anthropic takes only small pictures. */
const mostPictures = 20;

const lostSummary: Summary = { text: 'The earlier messages are no longer at hand.', writes: [] };

/** The newest epoch, and the facts that the model has last been told in it. */
function standing(items: readonly Item[]): { epoch: Epoch; facts: Facts } | undefined {
  let facts: Facts | undefined;
  for (let index = items.length - 1; index >= 0; index--) {
    const item = items[index]!;
    if (item.role === 'user') continue;
    const { epoch } = item.step;
    if (epoch) return { epoch, facts: facts ?? epoch.facts };
    facts ??= item.step.facts;
  }
  return undefined;
}

/**
 * The prompt of the next step: the last one plus more, unless an epoch must begin. The start of the
 * prompt is made anew each time and compared by its digest, so no conversation stores a copy of it.
 */
export async function nextPrompt(
  { agent, offer, memories, toolLimit, items }: Situation,
  { model, lessons, repairs }: { model: RuntimeModel; lessons: Lessons; repairs: Repairs },
  summarise: (compaction: Compaction) => Promise<Summary>,
): Promise<StepPrompt> {
  const last = standing(items);
  const own = last?.epoch.model === modelKey(model) ? last.epoch : undefined;
  const window = Math.min(
    windowOf(model, lessons),
    own?.window ?? Infinity,
    repairs.window ?? Infinity,
  );
  const onDemand = repairs.onDemand ?? own?.onDemand;
  const menu = new ToolMenu(offer, agent, { limit: toolLimit, window, onDemand });
  const shared = instructions({ agentPrompt: agent.systemPrompt, offer, menu, window });
  const { name } = offer.access.user;
  const named = name ? `The user's name is ${JSON.stringify(name)}.\n` : '';
  const prefix = hash('sha256', shared + named + menu.digest, 'base64url').slice(0, 22);
  const facts = factsNow(offer.servers, memories);
  const reader: Reader = {
    origin: takes(lessons, 'reasoning') ? originOf(model) : undefined,
    seesPictures: !lessons.blind,
    canRead: menu.canRead,
    memories,
    facts,
  };

  const output = outputTokens(model, lessons, window);
  const personalOf = (known: Facts): string => unmarked(named + factsInWords(known, memories));
  const fixed = textTokens(shared) + textTokens(personalOf(facts)) + menu.tokens;
  // The estimate errs high, so it never takes all the room: the provider has the last word.
  const room = Math.max(window - Math.min(output, window / 2) - fixed, window / 8);
  const finish = (
    epoch: Epoch,
    messages: ModelMessage[],
    stored: StepPrompt['stored'],
  ): StepPrompt => ({
    prompt: {
      system: [shared, personalOf(epoch.facts)],
      tools: menu.offered,
      messages,
      tokens: fixed + sum(messages, messageTokens),
      outputTokens: output,
    },
    menu,
    epoch,
    stored,
  });

  const oldest = items[0]!.place;
  const isWhole = turnStart(last?.epoch.messagesFrom ?? 0) >= oldest;
  const from = isWhole ? (last?.epoch.messagesFrom ?? 0) : oldest;
  const kept = keptItems(items, from);
  const refused = [...(own?.withheld ?? []), ...(repairs.withheld ?? [])];
  const withheld = filesToWithhold(kept, readableBy(model, lessons), refused);
  const newlyWithheld = withheld.filter((id) => !last?.epoch.withheld?.includes(id));
  const repaired = Object.keys(repairs).length > 0;
  if (
    last &&
    own?.prefix === prefix &&
    isWhole &&
    !repaired &&
    newlyWithheld.length === 0 &&
    !hasForgotten(last.facts, memories)
  ) {
    const messages = layOut(kept, own, reader);
    if (fullness(kept, messages, room) <= 1 && sum(messages, picturesIn) <= mostPictures) {
      return finish(own, messages, noteOn(facts, memories, last.facts) ? { facts } : {});
    }
  }

  const newest = items.at(-1)!.place;
  const start = newest + 1;
  const epoch: Epoch = {
    model: modelKey(model),
    prefix,
    facts,
    window,
    onDemand,
    resultBytes: Math.floor((room / 2) * bytesPerToken),
    start,
    messagesFrom: from,
    reasoningFrom: lessons.needsReasoning && !repairs.newEpoch ? turnStart(newest) : start,
    picturesFrom: repairs.noPictures ? start : (last?.epoch.picturesFrom ?? 0),
    withheld: withheld.length > 0 ? withheld : undefined,
    summary: last?.epoch.summary ?? (isWhole ? undefined : lostSummary),
  };
  let messages = layOut(kept, epoch, reader);
  if (sum(messages, picturesIn) > mostPictures) {
    epoch.picturesFrom = newest;
    messages = layOut(kept, epoch, reader);
  }
  // An epoch that begins nearly full would soon cost another.
  if (repairs.afresh || fullness(kept, messages, room) > 0.8) {
    const cut = repairs.afresh ? start : cutPlace(kept, messages, room);
    const dropped = kept.filter(({ place }) => place < cut);
    if (keptItems(kept, cut).length < kept.length) {
      epoch.summary = await summarise({
        dropped,
        earlier: epoch.summary,
        window,
        room,
        outputTokens: output,
      });
      epoch.messagesFrom = cut;
      messages = layOut(keptItems(kept, cut), epoch, reader);
    }
  }
  const unread = filesOf(kept).flatMap(({ id, filename }) =>
    newlyWithheld.includes(id) ? filename : [],
  );
  return finish(epoch, messages, unread.length > 0 ? { epoch, unread } : { epoch });
}
