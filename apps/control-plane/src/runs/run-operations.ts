import { Injectable } from '@nestjs/common';
import { GangwayError } from '#contracts';
import { Changes } from '../platform/changes/changes.ts';
import { Operations } from '../platform/operations/operations.ts';
import { Rates } from '../oversight/rates/rates.ts';
import { RunClaims } from './records/run-claims.ts';
import { Runs } from './records/runs.ts';
import { AttachmentStore } from './conversations/attachment.store.ts';
import { ConversationStore } from './conversations/conversation.store.ts';
import { TurnClaims } from './conversations/turn-claims.ts';
import { WholeResultStore } from './results/whole-result.store.ts';

@Injectable()
export class RunOperations {
  constructor(
    operations: Operations,
    runs: Runs,
    claims: RunClaims,
    turns: TurnClaims,
    conversations: ConversationStore,
    results: WholeResultStore,
    attachments: AttachmentStore,
    rates: Rates,
    changes: Changes,
  ) {
    operations.handle('runs.claim', ({ conversation, ...request }, { principal }) => {
      if (request.kind !== 'turn') return claims.claim(principal, request);
      if (!conversation) throw new GangwayError('invalid_request', 'A turn needs a conversation.');
      return turns.claim(principal, { ...request, conversation });
    });
    operations.handle('runs.resume', ({ keyPrefix }, { principal }) =>
      claims.resume(principal, keyPrefix),
    );
    operations.handle('runs.adopt', async ({ runId }, { runtime }) => {
      const taken = await claims.adopt(runtime, runId);
      if (taken.run?.kind !== 'turn') return taken;
      const history = await conversations.historyBefore(runId);
      return history ? { ...taken, history } : {};
    });
    operations.handle('runs.renew', (request, { runtime }) => claims.renew(runtime, request.runs));
    operations.handle('runs.read', ({ runId, after }, { principal }) =>
      runs.read(principal, runId, after),
    );

    operations.handle('runs.write', async (request, { principal, runtime }) => {
      const [stop, over] = await Promise.all([
        runs.write(principal, request),
        rates.add(runtime, request.counts),
      ]);
      return { stop, over };
    });

    operations.handle('results.write', async ({ position, text }, { principal }) => {
      const { runId } = principal;
      if (!runId) throw new GangwayError('forbidden', "Only a run's own token can write to it.");
      await results.write(principal, { runId, position }, text);
      return {};
    });
    operations.handle('results.read', async ({ runId, position }, { principal }) => {
      const text = await results.read(principal, { runId, position });
      if (text === undefined) throw new GangwayError('not_found', 'You have no such result.');
      return { text };
    });
    operations.handle('attachments.read', async ({ id }, { principal }) => {
      const data = await attachments.read(principal, id);
      if (data === undefined) throw new GangwayError('not_found', 'You have no such attachment.');
      return { data };
    });

    operations.handle('runs.stop', async ({ runId }, { principal }) => {
      await runs.stop(principal, runId);
      return {};
    });
    operations.handle('calls.cancel', async ({ request }, { principal: { orgId, userId } }) => {
      await changes.record({ type: 'cancel', orgId, userId, request });
      return {};
    });
  }
}
