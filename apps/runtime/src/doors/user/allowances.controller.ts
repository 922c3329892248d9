import { Controller, Param } from '@nestjs/common';
import type { Allowance } from '#contracts';
import type { Caller } from '../../platform/callers/caller.ts';
import { Allowances } from '../../tools/cards/allowances.ts';
import { CurrentCaller, Serves } from '../access/requires.ts';

@Controller()
export class AllowancesController {
  constructor(private readonly allowances: Allowances) {}

  @Serves('listAllowances')
  async list(@CurrentCaller() caller: Caller): Promise<{ allowances: Allowance[] }> {
    return { allowances: await this.allowances.list(caller) };
  }

  @Serves('withdrawAllowance')
  withdraw(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<void> {
    return this.allowances.withdraw(caller, id);
  }
}
