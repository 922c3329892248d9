import type { Type } from '@nestjs/common';
import { ArgsType, Field, Int, ObjectType } from '@nestjs/graphql';
import { GangwayError } from '#contracts';

@ArgsType()
export class PageArgs {
  @Field(() => Int, {
    defaultValue: 50,
    description: 'How many to return. At most 200 by default.',
  })
  first!: number;

  @Field(() => String, { nullable: true, description: 'The `endCursor` of the page before.' })
  after?: string | null;
}

@ObjectType({ description: 'Where a page ends.' })
export class PageInfo {
  @Field() hasNextPage!: boolean;
  @Field(() => String, { nullable: true }) endCursor!: string | null;
}

export interface Page<Node> {
  nodes: Node[];
  pageInfo: PageInfo;
}

/** The type `<name>Connection`: one page of a list. */
export function Connection<Node>(node: Type<Node>, name: string): Type<Page<Node>> {
  @ObjectType(`${name}Connection`, { description: `A page of \`${name}\`.` })
  class NodeConnection {
    @Field(() => [node]) nodes!: Node[];
    @Field(() => PageInfo) pageInfo!: PageInfo;
  }
  return NodeConnection;
}

/**
 * Reads one page. `read` gets the sort key of the last row before the page, and returns up to
 * `limit` rows in key order.
 */
export async function readPage<Node>(
  { first, after }: PageArgs,
  keyOf: (node: Node) => string,
  read: (limit: number, afterKey: string | undefined) => Promise<Node[]> | Node[],
): Promise<Page<Node>> {
  const afterKey = after ? Buffer.from(after, 'base64url').toString() : undefined;
  if (
    after &&
    (!afterKey || afterKey.includes('\0') || Buffer.from(afterKey).toString('base64url') !== after)
  ) {
    throw new GangwayError(
      'invalid_request',
      '`after` must be the `endCursor` of an earlier page.',
    );
  }
  const rows = await read(first + 1, afterKey);
  const nodes = rows.slice(0, first);
  const last = nodes.at(-1);
  const endCursor = last === undefined ? null : Buffer.from(keyOf(last)).toString('base64url');
  return { nodes, pageInfo: { hasNextPage: rows.length > first, endCursor } };
}

/** One page of a list that is in memory. */
export function pageOf<Node>(
  args: PageArgs,
  all: Node[],
  keyOf: (node: Node) => string,
): Promise<Page<Node>> {
  return readPage(args, keyOf, (limit, afterKey = '') =>
    all
      .filter((node) => keyOf(node) > afterKey)
      .sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1))
      .slice(0, limit),
  );
}
