import { Injectable } from '@nestjs/common';
import type { AllowanceTerms, ApprovalRequest, Card } from '#contracts';
import type { Call, Pause } from '../calls/call.ts';
import { declined } from '../calls/refusals.ts';
import { asAccount } from '../toolbox/server.ts';
import type { Tool } from '../toolbox/tool.ts';
import type { Toolbox } from '../toolbox/toolboxes.ts';
import { Allowances, sourceName, termsOf } from './allowances.ts';
import { CallCards, lastCard } from './call-cards.ts';

const unapproved = {
  declined: 'The user declined this call, so it did not run. Do not try it again unless they ask.',
  dismissed: 'The user chose "Not now", so this call did not run.',
  cancelled: 'The request for approval was cancelled, so this call did not run.',
  expired: 'The request for approval expired, so this call did not run.',
};

/** Gets a person's yes for a call that needs one: from a card, or from an approval that lasts. */
@Injectable()
export class Approvals {
  constructor(
    private readonly cards: CallCards,
    private readonly allowances: Allowances,
  ) {}

  /** Gives nothing when the call may go on. An approval that was asked for is waited for. */
  async obtain(call: Call, tool: Tool, toolbox: Toolbox): Promise<Pause | undefined> {
    const { interactive } = call.scope;
    const known = lastCard(call, 'approval');
    // A write that an edit or a new answer would make again always asks.
    const repeats = tool.policy.readOnly ? undefined : call.scope.repeats?.(call);
    const asks = repeats || call.decision?.decision === 'ask';
    if (known?.state === 'accepted' || (!known && !asks)) return undefined;
    // A person gave these to Gangway's own agents, and not to a program that holds their token.
    const covers = interactive && !repeats ? termsOf(tool, call.decision!) : undefined;
    if (!known && (await this.isAllowed(call, covers))) return undefined;

    let card = await this.raise(call, tool, toolbox, { covers, repeats });
    if (!interactive && (card.state === 'expired' || card.state === 'cancelled')) {
      card = await this.raise(call, tool, toolbox, { covers, repeats });
    }
    if (card.state === 'accepted') return undefined;
    if (card.state !== 'pending') throw declined(call, unapproved[card.state]);
    // The answer to another card of the step may have covered this call too.
    if (!known || !(await this.isAllowed(call, covers))) return { card };
    await this.cards.accept(call, card);
    return undefined;
  }

  private async isAllowed(call: Call, needed?: AllowanceTerms[]): Promise<boolean> {
    if (!needed) return false;
    // A call that has had to wait is admitted again, which must not make it wait again.
    const { caller, run } = call.scope;
    const terms = JSON.stringify(needed);
    if (
      call.allowed !== terms &&
      (await this.allowances.cover(caller, run!.id, needed, call.accountId))
    ) {
      call.allowed = terms;
    }
    return call.allowed === terms;
  }

  private raise(
    call: Call,
    tool: Tool,
    toolbox: Toolbox,
    { covers, repeats }: Pick<ApprovalRequest, 'covers' | 'repeats'>,
  ): Promise<Card> {
    const { run, interactive, route } = call.scope;
    const { connector, definition } = tool;
    const title = definition.title ?? definition.annotations?.title;
    const request: ApprovalRequest = {
      kind: 'approval',
      path: call.path,
      name: definition.name,
      connector: connector?.slug,
      displayName: connector?.displayName ?? title ?? definition.name,
      arguments: call.arguments,
    };
    const sources = call.decision?.grounds?.sources.map((source) => sourceName(toolbox, source));
    const server = connector && asAccount(toolbox.servers.get(connector.slug), call.accountId);
    const signedInAs = server?.grant?.account;
    const notes: Partial<ApprovalRequest> = {
      title,
      account: accountInWords(call.accountName, signedInAs),
      signedInAs,
      sources: sources?.length ? sources : undefined,
      readOnly: tool.policy.readOnly,
      repeats,
      covers,
    };
    const place: unknown[] = interactive ? [run?.id, call.position] : [route.agent, route.via];
    // A program can wait for the same call as each of the user's accounts.
    if (!interactive && server?.grant && call.accountId !== call.scope.caller.userId)
      place.push(call.accountId);
    return this.cards.raise(call, request, place, notes);
  }
}

function accountInWords(name?: string, signedInAs?: string): string | undefined {
  return name && signedInAs && name !== signedInAs
    ? `${name} (${signedInAs})`
    : (name ?? signedInAs);
}
