import { Args, Field, ObjectType, Query, Resolver } from '@nestjs/graphql';
import { isJsonObject } from '#contracts';
import { Catalog } from '../../connections/catalog/catalog.ts';
import { Allow, CurrentProject, type ProjectRef } from '../../platform/permissions/allow.ts';
import { ResourceArgs } from '../../projects/api/resources.resolver.ts';
import { Projects } from '../../projects/resources/projects.ts';
import { groupsOf, PolicyUsers } from './policy-users.ts';
import { PolicyUserType } from './policy.types.ts';
import { holdsTools, resourceIn } from './project-tools.ts';

const maxChoices = 500;

@ObjectType('ArgumentChoice', { description: "A property of a tool's input." })
class ArgumentChoiceType {
  @Field() name!: string;
  @Field({ description: 'Whether its schema says that it is a string.' }) text!: boolean;
}

@ObjectType('ToolChoice', { description: 'A tool that a rule may name.' })
class ToolChoiceType {
  @Field({ description: "For `names`: a resource's own tool by name, and any other by path." })
  name!: string;
  @Field(() => [ArgumentChoiceType]) arguments!: ArgumentChoiceType[];
}

@ObjectType('PolicyChoices', { description: `Up to ${maxChoices} of each.` })
class PolicyChoicesType {
  @Field(() => [String]) groups!: string[];
  @Field(() => [PolicyUserType]) people!: PolicyUserType[];
  @Field(() => [ToolChoiceType]) tools!: ToolChoiceType[];
}

function toolChoice(name: string, { properties }: { properties?: unknown }): ToolChoiceType {
  return {
    name,
    arguments: Object.entries(isJsonObject(properties) ? properties : {})
      .slice(0, maxChoices)
      .map(([name, schema]) => ({ name, text: isJsonObject(schema) && schema.type === 'string' })),
  };
}

@Allow('project_admin')
@Resolver()
export class ChoicesResolver {
  constructor(
    private readonly projects: Projects,
    private readonly users: PolicyUsers,
    private readonly catalog: Catalog,
  ) {}

  @Query(() => PolicyChoicesType, {
    description: "The groups, people and tools that a resource's rules may name.",
  })
  async policyChoices(
    @CurrentProject() ref: ProjectRef,
    @Args() { kind, name }: ResourceArgs,
  ): Promise<PolicyChoicesType> {
    const project = await this.projects.state(ref);
    const resource = resourceIn(project, kind, name);
    const own = holdsTools(resource);
    const owners = own ? [resource] : project.resources;
    const connectors = owners.flatMap((owner) =>
      owner.kind === 'connector' ? project.connectors.get(owner.name)! : [],
    );
    const [people, listings] = await Promise.all([
      this.users.people(project),
      this.catalog.knownTools(project, connectors),
    ]);
    const remote = [...listings.values()]
      .flat()
      .slice(0, maxChoices)
      .map(({ path, definition }) =>
        toolChoice(own ? definition.name : path, definition.inputSchema),
      );
    const functions = owners.flatMap((owner) =>
      owner.kind === 'function' ? toolChoice(`/lib/${owner.name}`, owner.spec.inputSchema) : [],
    );
    return {
      groups: groupsOf(people).slice(0, maxChoices),
      people: people.slice(0, maxChoices),
      tools: [...remote, ...functions].slice(0, maxChoices),
    };
  }
}
