import { startMcpServer } from '../../servers/mcp-server.ts';
import { type Script, startModel } from '../../servers/model.ts';

/** The message of the waiting turn, which 0.1.0 stored as one text. */
export const payment = {
  id: 'payment',
  role: 'user',
  parts: [
    { type: 'text', text: 'Reserve it.' },
    { type: 'text', text: 'Then pay.' },
  ],
};

const replies = [
  { calls: [{ name: 'search_tools', arguments: { query: 'reserve pay' } }] },
  { calls: [{ name: 'shop__reserve' }] },
  { calls: [{ name: 'shop__pay', arguments: { amount: 5 } }] },
  'Paid.',
];

/** Only the flow's agent has to search. */
const script: Script = ({ prompt, step }) => replies[prompt === 'Buy it' ? step : step + 1]!;

/** A model, and a server with too many tools to offer at once. */
export async function startWorld() {
  const others = Array.from({ length: 130 }, (_, n) => ({ name: `t${n}` }));
  const tools = [{ name: 'reserve' }, { name: 'pay' }, { name: 'ship' }, ...others];
  const mcp = await startMcpServer({ tools, port: 17493 });
  const model = await startModel(script, 17494);
  return { mcp, model, close: () => Promise.all([mcp.close(), model.close()]) };
}
