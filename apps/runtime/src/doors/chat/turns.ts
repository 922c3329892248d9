import { Inject, Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import {
  GangwayError,
  messageText,
  readTurnInput,
  type RunRecord,
  sameMessage,
  turnInput,
  whyUnreadable,
  type Attachment,
} from '#contracts';
import { agentRoute } from '#policy';
import { Lifecycle, publicError, SETTINGS, type Settings, takeTurnFor } from '#server';
import { Agents } from '../../agents/loop/agents.ts';
import { type Branch, branchOf } from '../../agents/history/branch.ts';
import { Attachments } from '../../agents/loop/attachments.ts';
import { sum } from '../../agents/models/sizes.ts';
import { assertWithinLimit } from '../../agents/menu/tool-menu.ts';
import { Rates } from '../../platform/audit/rates.ts';
import { type Caller, holderOf } from '../../platform/callers/caller.ts';
import { ControlPlane } from '../../platform/control-plane/control-plane.ts';
import { runScope } from '../../tools/calls/call.ts';
import { Budgets } from '../../agents/asking/budgets.ts';
import { modelLabel, modelOf, Models } from '../../agents/asking/models.ts';
import { Journal } from '../../runs/journal.ts';
import type { Run } from '../../runs/run.ts';
import { Runs } from '../../runs/runs.ts';
import { Toolboxes } from '../../tools/toolbox/toolboxes.ts';
import type { ChatRequest } from './chat-request.ts';
import { Histories } from './histories.ts';
import { endOf, type ReplyEnd } from './reply-chunks.ts';
import { ReplyStream } from './reply-stream.ts';
import { titleOf } from './titles.ts';
import { byNameAlone, readUploads, type Upload } from './uploads.ts';

const followMs = 400;

/** Like any turn that did not reach its end, it has a page read the record, which is gone. */
const deleted: ReplyEnd = {
  status: 'running',
  error: { code: 'not_found', message: 'This conversation was deleted.' },
};

const interrupted: ReplyEnd = {
  status: 'running',
  error: {
    code: 'unavailable',
    message: 'This turn was interrupted. Retry to go on from where it was; no call is repeated.',
  },
};

interface Claimed {
  record: RunRecord;
  held?: { run: Run; readBranch(): Promise<Branch> };
}

function isTurnOf(record: RunRecord | undefined, messageId: string): boolean {
  return record?.key === messageId || record?.postedAs === messageId;
}

/** Starts, resumes and rejoins turns. A turn belongs to its run, and outlives any reader. */
@Injectable()
export class Turns {
  /** The replies of the turns that this runtime drives, by run. */
  private readonly live = new Map<string, ReplyStream>();

  constructor(
    private readonly controlPlane: ControlPlane,
    private readonly toolboxes: Toolboxes,
    private readonly rates: Rates,
    private readonly runs: Runs,
    private readonly histories: Histories,
    private readonly agents: Agents,
    private readonly attachments: Attachments,
    private readonly models: Models,
    private readonly budgets: Budgets,
    private readonly lifecycle: Lifecycle,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async post(caller: Caller, request: ChatRequest, reply: FastifyReply): Promise<void> {
    const { conversationId, messageId, parts, context, agent, resume } = request;
    await this.count(caller);
    // A turn that is resumed has its files already, and their names tell its versions apart.
    const uploads = await readUploads(resume ? [] : request.files, holderOf(caller), (id) =>
      this.attachments.fetch(caller, id),
    );
    const files = resume ? request.files.map(byNameAlone) : uploads.map(({ file }) => file);
    const model = await this.admit(caller, agent, resume ? [] : files).catch(
      async (error: unknown) => {
        // A turn that exists goes on with its own agent, whichever this request names.
        const newest = await this.newest(caller, conversationId).catch(() => undefined);
        if (!isTurnOf(newest, messageId)) throw error;
        return undefined;
      },
    );
    const turn = { name: agent, key: messageId, input: turnInput(parts, context, files) };
    const title = titleOf(
      messageText(parts).trim() || files.map(({ filename }) => filename).join(', '),
    );
    let claimed = await this.claim(
      caller,
      conversationId,
      turn,
      resume ? undefined : { title, uploads },
      request.placing,
    );
    if (claimed.record.input !== turn.input) {
      if (!sameMessage(readTurnInput(claimed.record.input), { parts, files })) {
        throw new GangwayError(
          'conflict',
          'This message id was used for other text or files. Send it as a new message, or give its id as messageId to edit it.',
        );
      }
      claimed = await this.claim(caller, conversationId, claimed.record);
    } else {
      for (const { file, content } of uploads) this.attachments.keep(caller, file, content);
    }
    this.send(caller, conversationId, claimed, reply, model);
  }

  /** Streams the newest turn if it is running, and answers 204 if it is not. */
  async rejoin(caller: Caller, conversationId: string, reply: FastifyReply): Promise<void> {
    const record = await this.newest(caller, conversationId);
    if (record?.status !== 'running') return void reply.status(204).send();
    await this.count(caller);
    this.send(caller, conversationId, { record }, reply);
  }

  /** With `messageId`, a request that arrives late cannot stop a later turn. */
  async stop(caller: Caller, conversationId: string, messageId?: string): Promise<void> {
    const { turns } = await this.read(caller, conversationId);
    const open = turns.find(({ status }) => status === 'running' || status === 'waiting');
    if (open && isTurnOf(open, messageId ?? open.key)) await this.runs.stop(caller, open.id);
  }

  /** A rejoin counts as a message, which bounds the streams that one user can hold open. */
  private async count(caller: Caller): Promise<void> {
    const { access } = await this.toolboxes.for(caller);
    this.rates.take(caller, access, 'messages');
  }

  private read(caller: Caller, id: string): Promise<{ turns: RunRecord[] }> {
    return this.controlPlane.call('conversations.read', { id, newestOnly: true }, caller);
  }

  /** `useChat` asks to rejoin a conversation before its first message, so none is no fault. */
  private async newest(caller: Caller, conversationId: string): Promise<RunRecord | undefined> {
    try {
      return (await this.read(caller, conversationId)).turns.at(-1);
    } catch (error) {
      if (error instanceof GangwayError && error.code === 'not_found') return undefined;
      throw error;
    }
  }

  /** Refuses a turn that could not take a step, before it is stored. Gives the model's name. */
  private async admit(caller: Caller, agentName: string, files: Attachment[]): Promise<string> {
    const agent = await this.toolboxes.agent(caller, agentName);
    const offer = await this.toolboxes.offer(caller, agentRoute(agent.name, agent));
    assertWithinLimit(offer, agent, this.settings.limits.tools_per_request);
    const model = modelOf(offer.project, agent);
    const why = whyUnreadable(modelLabel(model), this.models.readable(offer.project, model), files);
    if (why) throw new GangwayError('invalid_request', why);
    await this.budgets.check(caller, offer);
    return modelLabel(model);
  }

  /** Starts the turn if it is new and `start` is given. Without it, it only resumes. */
  private async claim(
    caller: Caller,
    id: string,
    { name, key, input }: Pick<RunRecord, 'name' | 'key' | 'input'>,
    start?: { title: string; uploads: Upload[] },
    placing?: ChatRequest['placing'],
  ): Promise<Claimed> {
    const before = this.histories.get(caller, id);
    const known = before && { storedId: before.storedId, turns: before.turns };
    const files = start?.uploads.map(({ file, data }) => ({ id: file.id, data }));
    await takeTurnFor(
      holderOf(caller),
      sum(files ?? [], ({ data }) => data.length),
    );
    const { record, run, history } = await this.runs.claim(caller, {
      kind: 'turn',
      name,
      key,
      input,
      conversation: { id, title: start?.title ?? '', files, known, resume: !start, ...placing },
    });
    if (!run) return { record };
    const readBranch = async (): Promise<Branch> => {
      const { kept, turns } = await this.histories.extend(caller, id, before, history!);
      return branchOf(kept, record, turns, run);
    };
    return { record, held: { run, readBranch } };
  }

  private send(
    caller: Caller,
    conversationId: string,
    { record, held }: Claimed,
    reply: FastifyReply,
    model?: string,
  ): void {
    const live = held ? undefined : this.live.get(record.id);
    if (live) return live.sendTo(reply);
    const stream = new ReplyStream(record.key, { agent: record.name, model });
    stream.sendTo(reply);
    (held ? this.drive(held, stream) : this.follow(caller, conversationId, record, stream)).then(
      (end) => stream.end(end),
      (error) =>
        stream.end({ status: 'running', error: publicError(error, caller.requestId).toJSON() }),
    );
  }

  /** Goes as far as it can, and releases the run. */
  async drive(held: NonNullable<Claimed['held']>, stream: ReplyStream): Promise<ReplyEnd> {
    const { run } = held;
    const unsubscribe = run.onEntry((entry) => stream.entry(entry));
    this.live.set(run.id, stream);
    let end: ReplyEnd & { status: Parameters<Run['finish']>[0] };
    try {
      for (const entry of run.entries.slice(stream.entries)) stream.entry(entry);
      const agent = await this.toolboxes.agent(run.caller, run.record.name);
      const { items, repeats } = await held.readBranch();
      const scope = { ...runScope(run, agentRoute(agent.name, agent), 'chat'), repeats };
      const answer = await this.agents.carryOn({
        run,
        scope,
        agent,
        items,
        watcher: stream,
      });
      end = { status: 'waiting' in answer ? 'waiting' : 'done' };
    } catch (error) {
      end = run.interruption
        ? { status: 'stopped' }
        : { status: 'failed', error: publicError(error, run.caller.requestId).toJSON() };
    }
    await run.finish(end.status, { error: end.error });
    unsubscribe();
    if (this.live.get(run.id) === stream) this.live.delete(run.id);
    const { interruption } = run;
    const handedOn = interruption === 'lost' || (interruption === 'drain' && end.status !== 'done');
    if (!handedOn) return end;
    return interruption === 'lost' && (await this.isGone(run)) ? deleted : interrupted;
  }

  /** A run is also lost when its conversation is deleted, and then there is nothing to go on with. */
  private isGone({ id, caller, record }: Run): Promise<boolean> {
    return this.controlPlane.call('runs.read', { runId: id, after: record.writes }, caller).then(
      () => false,
      (error) => error instanceof GangwayError && error.code === 'not_found',
    );
  }

  /** Shows a turn that another runtime drives, step by step, and takes it over if that one dies. */
  private async follow(
    caller: Caller,
    conversationId: string,
    first: RunRecord,
    stream: ReplyStream,
  ): Promise<ReplyEnd> {
    let record = first;
    for (;;) {
      const journal = await Journal.read(caller, record);
      for (const entry of journal.entries) stream.entry(entry);
      if (record.status !== 'running' || !stream.hasReaders) return endOf(record, journal);
      if (!record.held) {
        const { held } = await this.claim(caller, conversationId, first);
        if (held) return this.drive(held, stream);
      }
      if (!(await this.lifecycle.pause(followMs))) return interrupted;
      const after = record.writes;
      record = await this.controlPlane.call('runs.read', { runId: record.id, after }, caller);
    }
  }
}
