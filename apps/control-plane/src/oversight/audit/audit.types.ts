import { ArgsType, Field, ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import { enumType } from '../../platform/graphql/enum-type.ts';
import { JsonScalar } from '../../platform/graphql/json.scalar.ts';
import { Connection, PageArgs } from '../../platform/graphql/pages.ts';
import { type AuditType, auditTypes } from './audit-record.entity.ts';

const AuditTypeEnum = enumType(
  'AuditType',
  "A tool call or its refusal, a model step, a server's prompt for a client's model, a connect or disconnect, an admin change or a sign-in, or an approver's decision.",
  auditTypes,
);

function Optional(type: unknown, description?: string): PropertyDecorator {
  return Field(() => type as object, { nullable: true, description });
}

const described = {
  actor: "A member's e-mail address, an embedded user's external id, or `token NAME`.",
  client: 'The MCP client that the person had signed in, as `NAME (HOST)`.',
  connector: "The connector's slug.",
  target: "The tool's path, the model's name, or what an admin changed.",
  decision: '`allow`, `ask` or `deny`.',
  outcome: '`ok`, `tool_error`, `declined`, `cancelled`, `input_required`, or an error code.',
};

@ObjectType('AuditRecord', {
  description: 'Who did what. It holds no results or message text.',
})
export class AuditRecordType {
  @Field(() => ID) id!: string;
  @Field() at!: Date;
  @Field(() => AuditTypeEnum) type!: AuditType;
  @Optional(String, "The project's slug. Null for a change to the organisation.") project!:
    string | null;
  @Optional(ID) userId!: string | null;
  @Optional(String, described.actor) actor!: string | null;
  @Optional(String) customer!: string | null;
  @Optional(String, 'For `admin` and `connection`, such as `connector.update` or `connect`.')
  action!: string | null;
  @Optional(String) agent!: string | null;
  @Optional(String, '`chat`, `flow`, `execute`, `invoke`, `reexport` or `probe`.') door!:
    string | null;
  @Optional(String, described.client) client!: string | null;
  @Optional(String, described.connector) connector!: string | null;
  @Optional(String, 'The account at an OAuth connector that it concerns.') accountId!:
    string | null;
  @Optional(String, "That account in words. Null for a read as a person's only account.") account!:
    string | null;
  @Optional(ID, 'Set if the call met a card. A record replaces earlier ones of the same call.')
  callId!: string | null;
  @Field({ description: 'Whether `arguments` are kept. Asking this is not recorded.' })
  hasArguments!: boolean;
  /** Set once they have been opened. */
  arguments?: unknown;
  @Field({ description: described.target }) target!: string;
  @Optional(String, described.decision) decision!: string | null;
  @Optional(String, 'The rule that made the decision.') rule!: string | null;
  @Optional(String, 'Who approved the call, named as `actor` is, with commas between.')
  approvedBy!: string | null;
  @Field({ description: described.outcome }) outcome!: string;
  @Optional(Int) durationMs!: number | null;
  @Optional(String, 'The model that the provider says answered.') providerModel!: string | null;
  @Optional(Int) inputTokens!: number | null;
  @Optional(Int, 'Those of `inputTokens` that were read from a cache.') cachedInputTokens!:
    number | null;
  @Optional(Int, 'Those of `inputTokens` that were written to a cache.') cacheWriteTokens!:
    number | null;
  @Optional(Int) outputTokens!: number | null;
  @Optional(Number, "By the model's `prices` at the time. Null without them.") cost!: number | null;
  @Optional(ID) runId!: string | null;
  @Optional(String, "The same as in both servers' logs.") requestId!: string | null;
  @Optional(JsonScalar, 'More about an admin change.') detail!: unknown;
}

export const AuditRecordConnection = Connection(AuditRecordType, 'AuditRecord');

@InputType('AuditFilter', {
  description: 'A record must match each given field, and all but `search` exactly.',
})
class AuditFilterInput {
  @Optional(
    String,
    'Free text. Each of its words must be in a name in the record, or in its arguments.',
  )
  search?: string;
  @Optional(ID) id?: string;
  @Optional(Date, 'At or after.') from?: Date;
  @Optional(Date, 'Before.') to?: Date;
  @Optional(AuditTypeEnum) type?: AuditType;
  @Optional(ID) userId?: string;
  @Optional(ID) runId?: string;
  @Optional(String, described.actor) actor?: string;
  @Optional(String) customer?: string;
  @Optional(String) agent?: string;
  @Optional(String, described.client) client?: string;
  @Optional(String, described.connector) connector?: string;
  @Optional(String, described.target) target?: string;
  @Optional(String, described.decision) decision?: string;
  @Optional(String, described.outcome) outcome?: string;
  @Optional(Boolean, 'Whether the outcome is other than `ok`.') failed?: boolean;
}

@ArgsType()
export class AuditArgs extends PageArgs {
  @Optional(AuditFilterInput) filter?: AuditFilterInput | null;
}
