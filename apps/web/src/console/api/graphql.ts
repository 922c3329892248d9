import {
  keepPreviousData,
  useQuery,
  useQueryClient,
  type UseQueryResult,
} from '@tanstack/react-query';
import { GangwayError, hasCode, type ErrorCode } from '#client';
import { useSession } from '../../session/session.tsx';
import { toast } from '../../ui/index.ts';
import type { TypedDocumentString } from '../generated/operations.ts';

export type Operation<Data, Variables> = TypedDocumentString<Data, Variables>;

/** What a caller passes. `$project` is always the chosen project. */
export type Given<Variables> = Omit<Variables, 'project'>;

type Send = <Data, Variables>(
  operation: Operation<Data, Variables>,
  variables: Given<Variables>,
) => Promise<Data>;

interface Reply<Data> {
  data: Data;
  errors?: { message: string; extensions: { code: ErrorCode } }[];
}

/** Sends an operation, and throws its fault. A session that has ended leads to the sign-in page. */
export function useSend(): Send {
  const { project, post, refresh } = useSession();
  return async <Data, Variables>(
    operation: Operation<Data, Variables>,
    variables: Given<Variables>,
  ) => {
    try {
      const { data, errors: [fault] = [] } = await post<Reply<Data>>('/graphql', {
        query: String(operation),
        variables: { ...variables, project: project?.slug },
      });
      if (fault) throw new GangwayError(fault.extensions.code, fault.message);
      return data;
    } catch (error) {
      if (hasCode(error, 'unauthenticated') || hasCode(error, 'forbidden')) void refresh();
      throw error;
    }
  };
}

export interface ReadOptions<Data> {
  enabled?: boolean;
  /** Whether the data is about to change by itself, so that it is worth reading again soon. */
  pollWhile?: (data: Data) => boolean;
  /** Reads it again now and then, as servers and other people change it. */
  follow?: boolean;
}

/** A query. While new variables load, it keeps the data of the ones before. */
export function useRead<Data, Variables>(
  operation: Operation<Data, Variables>,
  variables: Given<Variables>,
  { enabled, pollWhile, follow = false }: ReadOptions<Data> = {},
): UseQueryResult<Data> {
  const send = useSend();
  const { project } = useSession();
  return useQuery<Data>({
    queryKey: ['console', project?.slug, String(operation), variables],
    queryFn: () => send(operation, variables),
    placeholderData: keepPreviousData,
    enabled,
    refetchInterval: ({ state }) =>
      state.data && pollWhile?.(state.data) ? 1000 : follow && 10_000,
  });
}

/** Reads again all that is on the screen. The session goes too, as it lists projects and roles. */
export function useReload(): () => Promise<void> {
  const queries = useQueryClient();
  return () => queries.invalidateQueries();
}

interface Payload {
  errors: { code: ErrorCode; message: string }[];
  warnings?: { message: string }[] | null;
}

export type Mutate = <Data extends Record<string, Payload>, Variables>(
  operation: Operation<Data, Variables>,
  variables: Given<Variables>,
  /** Shown on success. */
  done?: string,
) => Promise<Data[keyof Data]>;

/**
 * Runs a mutation and throws its user errors. It ends when the screen shows the new state. A form
 * that stays on the screen shows the warnings at its fields, and wants no toasts of them.
 */
export function useMutate({ inForm = false } = {}): Mutate {
  const send = useSend();
  const reload = useReload();
  return async (operation, variables, done) => {
    const data = await send(operation, variables);
    const payload = Object.values(data)[0] as (typeof data)[keyof typeof data];
    await reload();
    const [first] = payload.errors;
    if (first) {
      throw new GangwayError(first.code, payload.errors.map(({ message }) => message).join('\n'));
    }
    if (done) toast(done);
    if (!inForm) for (const { message } of payload.warnings ?? []) toast(message, 'warning');
    return payload;
  };
}
