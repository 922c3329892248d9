import DataLoader from 'dataloader';
import type { FastifyRequest } from 'fastify';
import type { AnswerSize } from './answer-size.ts';

export interface GraphqlContext {
  request: FastifyRequest;
  answerSize: AnswerSize;
  loaders: Map<string, DataLoader<unknown, unknown>>;
}

/** Loads one key together with the others that this request asks of the same `batch`. */
export function batched<Key, Value>(
  { loaders }: GraphqlContext,
  batch: string,
  key: Key,
  loadAll: (keys: readonly Key[]) => Promise<Value[]>,
): Promise<Value> {
  // Not cached, since a later mutation in the same request must see its own result.
  const loader =
    loaders.get(batch) ??
    new DataLoader<unknown, unknown>((keys) => loadAll(keys as Key[]), { cache: false });
  loaders.set(batch, loader);
  return loader.load(key) as Promise<Value>;
}
