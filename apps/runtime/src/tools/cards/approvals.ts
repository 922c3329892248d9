import { Injectable } from '@nestjs/common';
import {
  type AllowanceTerms,
  type ApprovalRequest,
  type Approvers,
  approversInWords,
} from '#contracts';
import type { Call, Pause } from '../calls/call.ts';
import { declined } from '../calls/refusals.ts';
import { accountInWords, asAccount } from '../toolbox/server.ts';
import type { Tool } from '../toolbox/tool.ts';
import type { Toolbox } from '../toolbox/toolboxes.ts';
import { Allowances, sourceName, termsOf } from './allowances.ts';
import { type ApprovalCard, approvalCards, refusalOf } from './approval-cards.ts';
import { CallCards } from './call-cards.ts';

/** What differs between the caller's own card and the one for approvers. */
type Asking = Pick<ApprovalRequest, 'covers' | 'repeats' | 'thenAsks' | 'approvers'>;

/** Gets a person's yes for a call that needs one: from a card, or from an approval that lasts. */
@Injectable()
export class Approvals {
  constructor(
    private readonly cards: CallCards,
    private readonly allowances: Allowances,
  ) {}

  /** Gives nothing when the call may go on. An approval that was asked for is waited for. */
  async obtain(call: Call, tool: Tool, toolbox: Toolbox): Promise<Pause | undefined> {
    const asked = call.scope.interactive ? approvalCards(call).others : undefined;
    const approvers = call.decision?.grounds?.approvers ?? asked?.approvers;
    const pause = await this.fromCaller(call, tool, toolbox, approvers);
    return pause ?? (approvers && this.fromApprovers(call, tool, toolbox, approvers));
  }

  /**
   * Approvers answer a rule in the caller's place, but not the guard. Otherwise a planted instruction
   * could put what the model has read before them, as a request in the caller's name.
   */
  private async fromCaller(
    call: Call,
    tool: Tool,
    toolbox: Toolbox,
    approvers?: Approvers[],
  ): Promise<Pause | undefined> {
    const { interactive } = call.scope;
    const known = approvalCards(call).own;
    // A write that an edit or a new answer would make again always asks.
    const repeats = tool.policy.readOnly ? undefined : call.scope.repeats?.(call);
    const { decision, grounds } = call.decision!;
    const asks = repeats || (approvers ? grounds?.sources.length : decision === 'ask');
    if (known?.state === 'accepted' || (!known && !asks)) return undefined;
    // A person gave these to Gangway's own agents, and not to a program that holds their token.
    const covers = interactive && !repeats ? termsOf(tool, call.decision!) : undefined;
    if (!known && (await this.isAllowed(call, covers))) return undefined;

    const thenAsks = approvers && approversInWords(approvers);
    const card = await this.ask(call, tool, toolbox, { covers, repeats, thenAsks });
    if (card.state === 'accepted') return undefined;
    // The answer to another card of the step may have covered this call too.
    if (!known || !(await this.isAllowed(call, covers))) return { card };
    await this.cards.accept(call, card);
    return undefined;
  }

  private async fromApprovers(
    call: Call,
    tool: Tool,
    toolbox: Toolbox,
    approvers: Approvers[],
  ): Promise<Pause | undefined> {
    const known = approvalCards(call).others;
    const ids = new Set(known?.approvers?.map(({ id }) => id));
    const suffices = approvers.every(({ id }) => ids.has(id));
    if (known?.state === 'accepted' && suffices) return undefined;
    let open = known?.state === 'pending' ? known : undefined;
    if (open && !suffices) {
      // The policy now names other people. That undoes no refusal.
      const found = (await this.cards.retire(call, open)) as ApprovalCard;
      if (['declined', 'dismissed', 'expired'].includes(found.state))
        throw declined(call, refusalOf(found));
      open = undefined;
    }
    const card = await this.ask(call, tool, toolbox, { approvers: open?.approvers ?? approvers });
    if (open && open.id !== card.id) await this.cards.retire(call, open);
    return card.state === 'accepted' ? undefined : { card };
  }

  /** Gives a card that is pending or accepted, and refuses the call otherwise. */
  private async ask(
    call: Call,
    tool: Tool,
    toolbox: Toolbox,
    asking: Asking,
  ): Promise<ApprovalCard> {
    let card = await this.raise(call, tool, toolbox, asking);
    if (!call.scope.interactive && (card.state === 'expired' || card.state === 'cancelled'))
      card = await this.raise(call, tool, toolbox, asking);
    if (card.state === 'pending' || card.state === 'accepted') return card;
    throw declined(call, refusalOf(card));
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
    { approvers, ...asking }: Asking,
  ): Promise<ApprovalCard> {
    const { caller, run, interactive, route } = call.scope;
    const { connector, definition } = tool;
    const title = definition.title ?? definition.annotations?.title;
    const request: ApprovalRequest = {
      kind: 'approval',
      path: call.path,
      name: definition.name,
      connector: connector?.slug,
      displayName: connector?.displayName ?? title ?? definition.name,
      arguments: call.arguments,
      // Part of what is asked, so that no answer to another card passes for theirs.
      ...(approvers && { approvers }),
    };
    const sources = call.decision?.grounds?.sources.map((source) => sourceName(toolbox, source));
    const server = connector && asAccount(toolbox.servers.get(connector.slug), call.accountId);
    const signedInAs = server?.grant?.account;
    const notes: Partial<ApprovalRequest> = {
      title,
      account: accountInWords(call.accountName, signedInAs),
      signedInAs,
      sources: sources?.length && !approvers ? sources : undefined,
      readOnly: tool.policy.readOnly,
      waitsMs: call.decision?.grounds?.expiresMs,
      ...asking,
    };
    const place: unknown[] = interactive ? [run?.id, call.position] : [route.agent, route.via];
    // A program can wait for the same call as each of the user's accounts.
    if (!interactive && server?.grant && call.accountId !== caller.userId)
      place.push(call.accountId);
    // The answer to one client's call is not another client's to spend.
    if (caller.client) place.push(caller.client.id);
    return this.cards.raise(call, request, place, notes) as Promise<ApprovalCard>;
  }
}
