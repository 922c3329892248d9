import type { Type } from '@nestjs/common';
import type { MercuriusDriverConfig } from '@nestjs/mercurius';
import type { FastifyRequest } from 'fastify';
import type { GraphQLError, GraphQLFormattedError } from 'graphql';
import { publicError, type Settings } from '#server';
import { AnswerSize, limitAnswers } from './answer-size.ts';
import { checkArguments } from './argument-checks.ts';
import type { GraphqlContext } from './context.ts';
import { checkQuerySize } from './query-size.ts';

const maxErrors = 200;

function format(error: GraphQLError, requestId: string | undefined): GraphQLFormattedError[] {
  const cause = error.originalError;
  if (error.path) {
    const { code, message } = publicError(cause ?? error, requestId);
    return [{ ...error.toJSON(), message, extensions: { code } }];
  }
  // Mercurius wraps the errors of parsing and validation in one of its own.
  const inner =
    cause && 'errors' in cause && Array.isArray(cause.errors)
      ? (cause.errors as GraphQLError[])
      : [error];
  return inner.map(({ message, locations }) => ({
    message,
    locations,
    extensions: { code: 'invalid_request' },
  }));
}

/** `orphanedTypes` are those that the schema reaches only through an interface. */
export function graphqlOptions({ limits }: Settings, orphanedTypes: Type[]): MercuriusDriverConfig {
  return {
    autoSchemaFile: true,
    sortSchema: true,
    buildSchemaOptions: { orphanedTypes },
    inheritResolversFromInterfaces: true,
    graphiql: false,
    // The cache counts queries and not their bytes, so strangers could fill the memory through it.
    cache: false,
    hooks: { preParsing: async (_schema, source) => checkQuerySize(source, limits.graphql_depth) },
    context: (request: FastifyRequest): GraphqlContext => ({
      request,
      answerSize: new AnswerSize(),
      loaders: new Map(),
    }),
    transformSchema: (schema) => limitAnswers(checkArguments(schema, limits.graphql_page)),
    errorFormatter: ({ data, errors }, context) => ({
      statusCode: errors.some(({ path }) => path) ? 200 : 400,
      response: {
        data,
        errors: errors
          .slice(0, maxErrors)
          .flatMap((error) => format(error, context.reply?.request.id)) as GraphQLError[],
      },
    }),
  };
}
