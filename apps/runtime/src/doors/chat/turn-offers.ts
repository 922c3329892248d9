import { Injectable } from '@nestjs/common';
import { Lifecycle } from '#server';
import { type Branch, branchOf } from '../../agents/history/branch.ts';
import { Feed } from '../../platform/control-plane/feed.ts';
import { Runs } from '../../runs/runs.ts';
import { pastTurns } from './histories.ts';
import { ReplyStream } from './reply-stream.ts';
import { Turns } from './turns.ts';

/** Goes on with a turn once its approvers have decided, which may be days after its reader left. */
@Injectable()
export class TurnOffers {
  constructor(turns: Turns, runs: Runs, feed: Feed, lifecycle: Lifecycle) {
    feed.subscribe((event) => {
      if (event.type !== 'run' || event.event !== 'turn_ready') return;
      if (!runs.hasRoom(event.orgId)) return;
      lifecycle.spawn('turn', async () => {
        const { run, history } = await runs.adopt(event);
        if (!run) return;
        const { record } = run;
        const readBranch = async (): Promise<Branch> => {
          const past = await pastTurns(run.caller, history!);
          return branchOf(past, record, history!.skipped + past.length, run);
        };
        const stream = new ReplyStream(record.key, { agent: record.name });
        stream.end(await turns.drive({ run, readBranch }, stream));
      });
    });
  }
}
