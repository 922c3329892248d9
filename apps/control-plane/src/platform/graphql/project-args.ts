import { ArgsType, Field } from '@nestjs/graphql';
import { PageArgs } from './pages.ts';

const description = "The project's slug.";

@ArgsType()
export class ProjectArgs {
  @Field({ description }) project!: string;
}

@ArgsType()
export class ProjectPageArgs extends PageArgs {
  @Field({ description }) project!: string;
}
