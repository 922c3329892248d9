import { Injectable } from '@nestjs/common';
import { accountNamed, GangwayError, noSuchAccount } from '#contracts';
import type { Call } from '../calls/call.ts';
import { accountArgument, accountArgumentOf } from '../toolbox/account-argument.ts';
import { accountName, accountsOf, asAccount, type Server } from '../toolbox/server.ts';
import { Toolboxes } from '../toolbox/toolboxes.ts';

/** Decides which account a call acts as. That is decided once, however long the call then waits. */
@Injectable()
export class AccountChoice {
  constructor(private readonly toolboxes: Toolboxes) {}

  /** Gives the server as that account finds it. */
  async choose(call: Call, server: Server | undefined): Promise<Server | undefined> {
    if (!server?.connector.connectable) {
      call.accountId = server?.accountId;
      if (call.account === undefined) return server;
      const message = `${call.path.slice(0, 200)} acts as no account of your own. Leave "account" out.`;
      throw new GangwayError('invalid_request', message);
    }
    const { position, scope } = call;
    const { caller, journal } = scope;
    if (Object.keys(call.arguments).some((name) => name.startsWith(accountArgument)))
      await this.takeArgument(call, server);

    const fixed = journal.value(position, 'account');
    // The usual call, as the user's first and only account, leaves no entry to say so.
    call.accountId ??=
      fixed?.id ?? (journal.at(position).some(isOfCall) ? caller.userId : undefined);
    if (!call.accountId && call.account !== undefined) {
      // It may have been added or named a moment ago.
      if (!accountNamed(server.accounts ?? [], call.account)) {
        call.toolbox = await this.toolboxes.reload(caller);
        server = call.toolbox.servers.get(server.slug) ?? server;
      }
      const { accounts = [], connector } = server;
      call.accountId = accountNamed(accounts, call.account)?.id;
      if (!call.accountId) throw noSuchAccount(connector.displayName, accounts, call.account);
    }
    const id = (call.accountId ??= server.accountId!);
    const name = (call.accountName = accountName(server, id) ?? fixed?.name);
    if (!fixed && (name || id !== caller.userId))
      journal.setValue(position, 'account', { id, name });
    const chosen = asAccount(server, id);
    if (chosen) return chosen;
    throw new GangwayError(
      'conflict',
      `The account that this call was for has been disconnected from ${server.connector.displayName}, so it did not run.`,
    );
  }

  private async takeArgument(call: Call, server: Server): Promise<void> {
    let tool;
    for (const { accountId } of [server, ...accountsOf(server)])
      tool ??= await this.toolboxes.find(call.scope.caller, call.toolbox!, call.path, accountId);
    const key = accountArgumentOf(tool?.definition.inputSchema);
    const { [key]: named, ...own } = call.arguments;
    call.arguments = own;
    // Some models write null for an argument that they mean to leave out.
    if (named == null) return;
    if (typeof named !== 'string' || named !== (call.account ?? named)) {
      throw new GangwayError('invalid_request', `Name one account, as text, in ${key}.`);
    }
    call.account = named;
  }
}

function isOfCall({ type }: { type: string }): boolean {
  return type === 'card' || type === 'started';
}
