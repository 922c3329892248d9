import { ArgsType, Field, Int, ObjectType } from '@nestjs/graphql';
import type { DiagnosisCode, JsonObject } from '#contracts';
import { enumType } from '../../platform/graphql/enum-type.ts';
import { JsonScalar } from '../../platform/graphql/json.scalar.ts';
import { Connection, PageArgs } from '../../platform/graphql/pages.ts';
import { ErrorCodeEnum, Payload } from '../../platform/graphql/payload.ts';
import { ConnectorType } from '../../projects/api/resource.types.ts';
import type { StoredConnector } from '../../projects/resources/project-state.ts';
import type { ToolState } from '../tools/tool-views.store.ts';
import type { ToolChangeKind } from '../tools/tool.entity.ts';

const optionalText = (description?: string): PropertyDecorator =>
  Field(() => String, { nullable: true, description });

const ToolStateEnum = enumType<ToolState>('ToolState', 'Where a remote tool stands.', {
  active: 'A current listing holds it.',
  missing: 'No current listing holds it. It keeps its path, and a call gives `tool_missing`.',
  conflict: 'An earlier tool has the same path, so this one is not offered.',
});

const ConnectorState = enumType('ConnectorState', 'How a connector stands.', {
  disabled: 'It is not enabled.',
  suspended: 'It, its project or its organisation is suspended.',
  listing: 'Its first listing is on the way.',
  awaiting_user: 'Its tools differ by user, and nobody has been listed for yet.',
  connected: 'Its last listing worked.',
  stale: 'Its last listing failed. The tools of an earlier one are offered.',
  unavailable: 'No listing has worked, so it offers no tools.',
});

const ListenerState = enumType('ListenerState', 'How `liveUpdates` stands.', {
  off: 'It is not set, or the connector is not in use.',
  starting: 'No node holds the stream yet.',
  listening: 'One node holds the stream, or is reconnecting it.',
  unsupported: 'There will be no stream, and a warning says why. The interval applies.',
});

const ToolChangeKindEnum = enumType<ToolChangeKind>('ToolChangeKind', 'What became of a tool.', {
  added: 'It was listed for the first time.',
  changed: 'Its definition changed.',
  missing: 'It left the last listing that held it.',
  returned: 'It was missing, and is listed again.',
});

@ObjectType('Diagnosis', { description: 'Why a server could not be listed.' })
export class DiagnosisType {
  @Field(() => ErrorCodeEnum, { description: '`auth_expired`, `config_error` or `unreachable`.' })
  code!: DiagnosisCode;
  @Field({ description: 'The step that failed: `connect`, `handshake` or `list`.' }) step!: string;
  @Field({ description: 'The cause and the remedy.' }) message!: string;
}

@ObjectType('ServerIdentity', { description: 'What a server says that it is.' })
export class ServerIdentityType {
  @Field() name!: string;
  @optionalText() version?: string;
  @optionalText() title?: string;
}

@ObjectType('ListingNote', { description: 'Something that was wrong with a listing.' })
export class ListingNoteType {
  @optionalText('The remote name, if it concerns one tool.') tool?: string;
  @Field({ description: 'Whether the tool was left out. Otherwise it was repaired.' })
  setAside!: boolean;
  @Field() reason!: string;
}

@ObjectType('ConnectorStatus', {
  description:
    'How discovery stands. For a per-user connector it follows the newest listing of any user.',
})
export class ConnectorStatusType {
  @Field(() => ConnectorState) state!: keyof typeof ConnectorState;
  @Field(() => DiagnosisType, { nullable: true, description: 'Why the last listing failed.' })
  diagnosis?: DiagnosisType | null;
  @Field(() => Date, { nullable: true, description: 'When a listing last worked.' })
  listedAt?: Date | null;
  @optionalText() protocolVersion?: string;
  @Field(() => ServerIdentityType, { nullable: true }) server?: ServerIdentityType;
  @Field(() => ListenerState) listener!: keyof typeof ListenerState;
  @Field(() => [String], { description: 'Settings that do not have the effect that they suggest.' })
  warnings!: string[];
  @Field(() => [ListingNoteType], { description: 'Tools that were repaired or set aside.' })
  notes!: ListingNoteType[];
}

@ObjectType('ToolCounts', { description: "A connector's tools, counted." })
export class ToolCountsType {
  @Field(() => Int) active!: number;
  @Field(() => Int) missing!: number;
  @Field(() => Int) conflict!: number;
  @Field(() => Int, { description: 'Active, with Exposed on.' }) exposed!: number;
  @Field(() => Int, { description: 'With a definition that waits for review.' }) pending!: number;
}

@ObjectType('ToolDefinition', {
  description: "A server's description of a tool. Treat it as untrusted text.",
})
export class ToolDefinitionType {
  @Field({ description: 'Names exactly this definition, for `acceptTools`.' }) hash!: string;
  @optionalText() title?: string;
  @optionalText() description?: string;
  @Field(() => JsonScalar) inputSchema!: JsonObject;
  @Field(() => JsonScalar, { nullable: true }) outputSchema?: JsonObject;
  @Field({ description: "The server's `readOnlyHint`." }) readOnly!: boolean;
  @Field({ description: "The server's `destructiveHint`." }) destructive!: boolean;
}

@ObjectType('PendingDefinition', {
  description: 'A definition that is withheld until an admin accepts it.',
})
export class PendingDefinitionType extends ToolDefinitionType {
  @Field({
    description: 'A unified diff from the definition that was accepted last, or from nothing.',
  })
  diff!: string;
}

@ObjectType('ServerInstructions', {
  description: 'What a server says to a model about itself. Treat it as untrusted text.',
})
export class ServerInstructionsType {
  @Field({ description: 'Names exactly this text, for `acceptInstructions`.' }) hash!: string;
  @Field() text!: string;
  @Field({ description: 'Whether it is withheld until an admin accepts it.' }) pending!: boolean;
  @optionalText('While pending, a unified diff from the text that was accepted last.')
  diff!: string | null;
}

@ObjectType('RemoteTool', { description: "A tool in the union of a connector's listings." })
export class RemoteToolType {
  connector!: StoredConnector;

  @Field({ description: 'The remote name, which policies match.' }) name!: string;
  @Field({ description: 'What a `tools` list holds.' }) path!: string;
  @Field(() => ToolStateEnum) state!: ToolState;
  @Field({ description: "Its own setting, or else the connector's." }) exposed!: boolean;
  @optionalText('With `conflict`: the tool that has the path.') conflictsWith?: string | null;
  @Field(() => ToolDefinitionType, { description: 'The newest one.' })
  definition!: ToolDefinitionType;
  @Field(() => [String], {
    description: 'The resources that name its path, such as `flow/triage`.',
  })
  dependants?: string[];
}

@ObjectType('ToolChange', { description: "An entry in a connector's history of tools." })
export class ToolChangeType {
  @Field() id!: string;
  @Field({ description: 'The remote name.' }) tool!: string;
  @Field(() => ToolChangeKindEnum) kind!: ToolChangeKind;
  @optionalText('A unified diff, if the definition changed.') diff!: string | null;
  @Field() createdAt!: Date;
}

export const RemoteToolConnection = Connection(RemoteToolType, 'RemoteTool');
export const ToolChangeConnection = Connection(ToolChangeType, 'ToolChange');

@ArgsType()
export class ToolsArgs extends PageArgs {
  @Field(() => ToolStateEnum, { nullable: true }) state?: ToolState | null;
  @optionalText('Part of a name or a path.') search?: string | null;
  @Field({ defaultValue: false, description: 'Only tools that wait for review.' })
  pending!: boolean;
}

@ArgsType()
export class ToolChangesArgs extends PageArgs {
  @optionalText('A remote name.') tool?: string | null;
}

@ObjectType('ProbedTool', { description: 'A tool that a probe was offered.' })
export class ProbedToolType {
  @Field() name!: string;
  @Field() path!: string;
  @Field({ description: 'Whether it would be offered to those whom policy allows.' })
  exposed!: boolean;
}

@ObjectType('Probe', { description: 'What a handshake and `tools/list` found.' })
export class ProbeType {
  @Field() ok!: boolean;
  @Field(() => DiagnosisType, { nullable: true }) diagnosis?: DiagnosisType;
  @optionalText() protocolVersion?: string;
  @Field(() => ServerIdentityType, { nullable: true }) server?: ServerIdentityType;
  @Field(() => Int, { nullable: true }) toolsOffered?: number;
  @Field(() => Int, { nullable: true }) toolsExposed?: number;
  @Field(() => [ProbedToolType]) tools!: ProbedToolType[];
  @Field(() => [ListingNoteType]) notes!: ListingNoteType[];
}

@ObjectType({
  description: 'The outcome of a probe. A broken server is a `diagnosis`, not an error.',
})
export class ProbePayload extends Payload {
  @Field(() => ProbeType, { nullable: true }) probe?: ProbeType;
}

@ObjectType({ description: "The outcome of a change to a connector's catalog." })
export class CatalogPayload extends Payload {
  @Field(() => ConnectorType, { nullable: true }) connector?: ConnectorType;
}

@ObjectType({ description: 'The outcome of refreshing.' })
export class RefreshPayload extends CatalogPayload {
  @Field(() => Int, {
    nullable: true,
    description: "How many users' listings were not renewed. Each is when it is next used.",
  })
  staleListings?: number;
}

@ObjectType({ description: 'The outcome of pruning.' })
export class PrunePayload extends CatalogPayload {
  @Field(() => [String], { nullable: true, description: 'The remote names that were removed.' })
  pruned?: string[];
}
