import { Args, ArgsType, Field, Mutation, ObjectType, Query, Resolver } from '@nestjs/graphql';
import { digestPattern, GangwayError, hasDocument } from '#contracts';
import { asPayload, Payload } from '../../platform/graphql/payload.ts';
import { ProjectArgs } from '../../platform/graphql/project-args.ts';
import { Allow, CurrentProject, type ProjectRef } from '../../platform/permissions/allow.ts';
import { DocumentStore } from './document.store.ts';
import { Documents } from './documents.ts';
import { Projects } from '../../projects/resources/projects.ts';
import { ConnectorAdmin } from '../targets/connector-admin.ts';
import { ApiDocuments } from './api-documents.ts';

const optional = (description: string): PropertyDecorator =>
  Field(() => String, { nullable: true, description });

@ArgsType()
class UploadArgs extends ProjectArgs {
  @Field({ description: 'The next part of the gzipped document, in base64.' }) data!: string;
  @optional('The `id` that the part before was given.') upload?: string | null;
  @Field({ defaultValue: true }) last!: boolean;
}

@ObjectType({ description: 'The outcome of one part of an upload.' })
class UploadPayload extends Payload {
  @optional("For the next part, or after the last one the document's digest.") id?: string;
}

@ArgsType()
class DigestArgs extends ProjectArgs {
  @Field({ description: '`sha256:` and the hash of its bytes, in hex.' }) digest!: string;
}

@ArgsType()
class OutlineArgs extends ProjectArgs {
  @optional("The document's address.") url?: string | null;
  @optional('Of a document that was uploaded.') digest?: string | null;
  @optional('The connector to read it for. Alone, it names its own.') connector?: string | null;
}

@ObjectType('ApiOperation', { description: 'One operation of an OpenAPI document.' })
class ApiOperationType {
  @Field({ description: "Its tool's name." }) name!: string;
  @Field() method!: string;
  @Field() path!: string;
  @Field(() => [String]) tags!: string[];
  @Field(() => String, { nullable: true }) summary?: string;
  @Field({ description: "Whether the connector's `operations` cover it." }) selected!: boolean;
  @optional('Why it cannot be served.') problem?: string;
}

@ObjectType('ApiOutline', {
  description: 'An OpenAPI document, and the settings that it suggests.',
})
class ApiOutlineType {
  @Field(() => String, { nullable: true }) title?: string;
  @Field({ description: 'Such as `OpenAPI 3.1`.' }) format!: string;
  @Field(() => [String]) servers!: string[];
  @Field(() => String) auth!: string;
  @Field(() => String, { nullable: true }) tokenHeader?: string;
  @Field(() => [ApiOperationType]) operations!: ApiOperationType[];
}

@ObjectType({ description: 'The outcome of reading an OpenAPI document.' })
class OutlinePayload extends Payload {
  @Field(() => ApiOutlineType, { nullable: true }) outline?: ApiOutlineType;
}

function checked(digest: string): string {
  if (digestPattern.test(digest)) return digest;
  throw new GangwayError('invalid_request', 'A digest is "sha256:" and 64 hex digits.');
}

@Allow('project_admin')
@Resolver()
export class DocumentsResolver {
  constructor(
    private readonly projects: Projects,
    private readonly admin: ConnectorAdmin,
    private readonly store: DocumentStore,
    private readonly documents: Documents,
    private readonly apis: ApiDocuments,
  ) {}

  @Mutation(() => UploadPayload, {
    description:
      "Stores an OpenAPI document, in parts. Its digest is then a connector's `code` in a deploy, or its `document`.",
  })
  uploadDocument(
    @CurrentProject() project: ProjectRef,
    @Args() { data, upload, last }: UploadArgs,
  ): Promise<UploadPayload> {
    return asPayload(async () => ({
      id: await this.documents.upload(project, { data, upload: upload ?? undefined, last }),
    }));
  }

  @Query(() => Boolean, { description: 'Whether an OpenAPI document needs no upload.' })
  hasDocument(@CurrentProject() project: ProjectRef, @Args() args: DigestArgs): Promise<boolean> {
    return this.store.renew(project.id, checked(args.digest));
  }

  @Query(() => String, { nullable: true, description: 'A stored document, gzipped, in base64.' })
  async document(
    @CurrentProject() project: ProjectRef,
    @Args() args: DigestArgs,
  ): Promise<string | undefined> {
    return (await this.store.read(project.id, checked(args.digest)))?.toString('base64');
  }

  @Mutation(() => OutlinePayload, {
    description: "Reads an OpenAPI document's operations, to choose among them. It stores nothing.",
  })
  outlineDocument(
    @CurrentProject() ref: ProjectRef,
    @Args() { url, digest, connector }: OutlineArgs,
  ): Promise<OutlinePayload> {
    return asPayload(async () => {
      const source = digest ? { digest: checked(digest) } : url ? { location: url } : undefined;
      const target = connector ? await this.admin.find(ref, connector) : undefined;
      if (target && hasDocument(target.connector.spec)) {
        if (target.project.isSuspended(target.connector)) {
          throw new GangwayError('conflict', `${connector} is suspended. Lift that first.`);
        }
        return { outline: await this.apis.outlineFor(target, source) };
      }
      if (source)
        return { outline: await this.apis.outline(await this.projects.state(ref), source) };
      throw new GangwayError('invalid_request', "Give a url, a digest or a REST API's connector.");
    });
  }
}
