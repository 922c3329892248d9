import { hash, randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import {
  canonicalJson,
  type Card,
  cardLifeMs,
  type CardRequest,
  type ConnectRequest,
  type Elicitation,
  type Question,
  type QuestionAnswer,
} from '#contracts';
import type { RuntimeConnector } from '#contracts/internal';
import { ControlPlane } from '../../platform/control-plane/control-plane.ts';
import { Feed } from '../../platform/control-plane/feed.ts';
import type { Call, Pause } from '../calls/call.ts';
import { declined } from '../calls/refusals.ts';
import type { RemoteTool } from '../toolbox/tool.ts';

/** The feed announces an answer. Looking now and then also notices a card that has expired. */
const pollMs = 5000;

/** The cards that a call can raise. Each state that a card is seen in goes into the journal. */
@Injectable()
export class CallCards {
  constructor(
    private readonly controlPlane: ControlPlane,
    private readonly feed: Feed,
  ) {}

  /** Calls that meet the same closed door in one pass of a run share one card. */
  async connect(
    call: Call,
    { slug, displayName }: RuntimeConnector,
    need: Pick<ConnectRequest, 'reason' | 'scopes'>,
  ): Promise<Pause> {
    const { run, interactive } = call.scope;
    const which = call.accountName && { accountId: call.accountId, account: call.accountName };
    const request: CardRequest = {
      kind: 'connect',
      connector: slug,
      displayName,
      ...need,
      ...which,
    };
    if (!run || !interactive) {
      // The caller gets a link, and there is nothing to answer, so this card is not stored.
      const expiresAt = new Date(Date.now() + cardLifeMs).toISOString();
      return { card: { ...request, id: randomUUID(), state: 'pending', expiresAt } };
    }
    const known = lastCard(call, 'connect');
    if (known?.state === 'pending') return { card: known };
    if (known && known.state !== 'accepted') throw notConnected(call, known);
    const card = await this.raise(call, request, [run.id, run.version]);
    if (card.state === 'pending') return { card };
    throw notConnected(call, card);
  }

  /** Catches up with what the user did to an open Connect card while the run was paused. */
  async assertNotDismissed(call: Call): Promise<void> {
    const known = lastCard(call, 'connect');
    if (known?.state !== 'pending') return;
    const card = await this.read(call, known.id);
    if (card.state === 'dismissed' || card.state === 'declined') throw notConnected(call, card);
  }

  /** A Connect card needs no answer: getting a lease is its acceptance. */
  async connected(call: Call): Promise<void> {
    const known = lastCard(call, 'connect');
    if (known && known.state !== 'accepted') await this.accept(call, known);
  }

  /** Settles a card whose need has been met in another way. */
  async accept(call: Call, card: Card): Promise<void> {
    this.note(call, { ...card, state: 'accepted' });
    await this.controlPlane
      .call('cards.answer', { id: card.id, action: 'accept' }, call.scope.caller)
      .catch(() => undefined);
  }

  /** Takes back a card that its call no longer needs. Gives it as it was found. */
  async retire(call: Call, { id }: Card): Promise<Card> {
    const { caller } = call.scope;
    const card = await this.controlPlane.call('cards.read', { id }, caller);
    const open = card.state === 'pending';
    if (open) await this.controlPlane.call('cards.answer', { id, action: 'dismiss' }, caller);
    this.note(call, open || card.state === 'accepted' ? { ...card, state: 'cancelled' } : card);
    return card;
  }

  /** The questions of one `input_required` round. With no run or `ask`, nobody can be asked. */
  async questions(
    call: Call,
    tool: RemoteTool,
    round: number,
    questions: Record<string, Question>,
  ): Promise<{ answers: Record<string, QuestionAnswer> } | Pause> {
    const { journal, run, ask } = call.scope;
    const answers: [string, QuestionAnswer][] = [];
    let pause: Pause | undefined;
    for (const [key, question] of Object.entries(questions)) {
      const name = `answer:${round}:${key}` as const;
      let answer = journal.value(call.position, name);
      if (!answer && ask) {
        journal.setValue(
          call.position,
          name,
          (answer = await ask(call, tool, question, { key, round: questions })),
        );
      } else if (!answer && run) {
        const card = await this.raise(call, questionRequest(tool, question), [
          run.id,
          call.position,
          name,
        ]);
        if (card.state === 'pending') pause ??= { card };
        else journal.setValue(call.position, name, (answer = answerOf(card)));
      }
      answers.push([key, answer ?? { action: 'cancel' }]);
    }
    return pause ?? { answers: Object.fromEntries(answers) };
  }

  /** A server of 2025 asks while its call stays open, so the run waits here instead of pausing. */
  async liveQuestion(
    call: Call,
    tool: RemoteTool,
    index: number,
    question: Question,
    ended: AbortSignal,
  ): Promise<QuestionAnswer> {
    const { run } = call.scope;
    let card: Card | undefined;
    let changed = Promise.withResolvers<void>();
    const wake = (): void => changed.resolve();
    const timer = setInterval(wake, pollMs);
    ended.addEventListener('abort', wake);
    const unsubscribe = this.feed.subscribe((event) => {
      if (event.type === 'reset' || (event.type === 'card' && (!card || event.cardId === card.id)))
        wake();
    });
    try {
      card = await this.raise(call, questionRequest(tool, question), [
        run?.id,
        call.position,
        index,
      ]);
      await run?.flush();
      while (card.state === 'pending' && !ended.aborted) {
        await changed.promise;
        changed = Promise.withResolvers();
        const before: Card = card;
        card = await this.read(call, card.id).catch(() => before);
      }
      if (card.state === 'pending') {
        this.note(call, { ...card, state: 'cancelled' });
        await this.controlPlane.call(
          'cards.answer',
          { id: card.id, action: 'dismiss' },
          call.scope.caller,
        );
      }
      return answerOf(card);
    } catch {
      return { action: 'cancel' };
    } finally {
      clearInterval(timer);
      ended.removeEventListener('abort', wake);
      unsubscribe();
    }
  }

  /** Gives the card that this place already has for the request, if any. `notes` may differ. */
  async raise(call: Call, asked: CardRequest, place: unknown[], notes?: object): Promise<Card> {
    const { caller, run, interactive } = call.scope;
    const fingerprint = hash('sha256', canonicalJson([place, asked]), 'base64url');
    const runId = interactive ? run?.id : undefined;
    const card = await this.controlPlane.call(
      'cards.raise',
      { fingerprint, runId, accountId: call.accountId, request: { ...asked, ...notes } },
      caller,
    );
    return this.note(call, card);
  }

  private async read(call: Call, id: string): Promise<Card> {
    return this.note(call, await this.controlPlane.call('cards.read', { id }, call.scope.caller));
  }

  private note({ scope: { journal }, position }: Call, card: Card): Card {
    const known = journal
      .at(position)
      .findLast((entry) => entry.type === 'card' && entry.card.id === card.id);
    if (known?.type !== 'card' || known.card.state !== card.state) {
      journal.append({ type: 'card', position, card });
    }
    return card;
  }
}

export function lastCard(
  { scope: { journal }, position }: Call,
  kind: Card['kind'],
): Card | undefined {
  const entry = journal
    .at(position)
    .findLast((item) => item.type === 'card' && item.card.kind === kind);
  return entry?.type === 'card' ? entry.card : undefined;
}

function notConnected(call: Call, { displayName }: Card): Error {
  return declined(
    call,
    `The user did not connect ${displayName}, so its tools cannot be used now. Go on without them.`,
  );
}

function questionRequest({ connector }: RemoteTool, question: Question): CardRequest {
  return {
    kind: 'question',
    connector: connector.slug,
    displayName: connector.displayName,
    // A prompt waits on a card too, which only its re-export call ever reads.
    question: question as Elicitation,
  };
}

function answerOf({ state, content }: Card): QuestionAnswer {
  if (state === 'accepted') return { action: 'accept', content };
  return { action: state === 'declined' ? 'decline' : 'cancel' };
}
