import type { Adapter, AdapterPayload } from 'oidc-provider';
import type { TrackerState } from './state.ts';

/** Keeps one of `oidc-provider`'s models in the tracker's state. */
export function stateAdapter(state: TrackerState, model: string): Adapter {
  const { records } = state.data;
  const key = (id: string) => `${model}:${id}`;
  const findBy = async (field: keyof AdapterPayload, value: string) =>
    Object.entries(records).find(
      ([name, { payload }]) => name.startsWith(key('')) && payload[field] === value,
    )?.[1].payload;

  return {
    async upsert(id, payload, expiresIn) {
      const now = Date.now();
      records[key(id)] = { payload, expiresAt: expiresIn ? now + expiresIn * 1000 : undefined };
      for (const [name, { expiresAt = Infinity }] of Object.entries(records)) {
        if (expiresAt < now) delete records[name];
      }
      state.save();
    },
    find: async (id) => records[key(id)]?.payload,
    findByUid: (uid) => findBy('uid', uid),
    findByUserCode: (userCode) => findBy('userCode', userCode),
    async consume(id) {
      const record = records[key(id)];
      if (record) record.payload.consumed = Math.floor(Date.now() / 1000);
      state.save();
    },
    async destroy(id) {
      delete records[key(id)];
      state.save();
    },
    async revokeByGrantId(grantId) {
      for (const [name, { payload }] of Object.entries(records)) {
        if (name.startsWith(key('')) && payload.grantId === grantId) delete records[name];
      }
      state.save();
    },
  };
}
