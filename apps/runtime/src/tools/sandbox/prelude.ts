import { exactNumbers } from './exact-numbers.ts';

/**
 * Runs inside each sandbox before the tenant's module. Only text crosses the boundary. The clock
 * and the random numbers come from the journal, so a replay makes the same calls as the first pass.
 */
export const prelude = String.raw`(log, isExact, [a, b, c, d], mark) => {
  const refuseRounded = (${exactNumbers})(isExact, mark);
  const { stringify, parse } = JSON;
  const waiting = [];
  let calls = [];
  let ending;
  let now = 0;

  Math.random = () => {
    const t = (a + b + d++) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + t) | 0;
    return (t >>> 0) / 2 ** 32;
  };
  Date.now = () => now;
  globalThis.Date = Date.prototype.constructor = new Proxy(Date, {
    construct: (type, args, target) => Reflect.construct(type, args.length ? args : [now], target),
    apply: (type) => new type(now).toString(),
  });

  const show = (value) => {
    if (value instanceof Error) return value + '\n' + value.stack;
    try {
      return (typeof value === 'object' && stringify(value)) || String(value);
    } catch {
      return '[' + typeof value + ']';
    }
  };
  globalThis.console = {};
  for (const level of ['debug', 'log', 'info', 'warn', 'error']) {
    console[level] = (...values) => log(level, values.map(show).join(' '), new Error().stack);
  }

  const execute = (path, args = {}) => {
    const error = new Error();
    return new Promise((resolve, reject) => {
      calls.push(stringify({ path, arguments: args }, refuseRounded));
      waiting.push((outcome) =>
        outcome.error ? reject(Object.assign(error, outcome.error)) : resolve(outcome.result),
      );
    });
  };
  globalThis.gangway = { functions: { execute } };

  return {
    setClock: (time) => void (now = time),
    start: async (module, input, context) => {
      try {
        const main = (await module).default;
        if (typeof main !== 'function') {
          throw new TypeError('The module needs "export default async (input, context) => ...".');
        }
        ending = stringify({ type: 'returned', value: await main(parse(input), parse(context)) });
      } catch (error) {
        ending = stringify({ type: 'threw', message: show(error) });
      }
    },
    resume: (outcome) => void waiting.shift()(parse(outcome)),
    collect: () => {
      const text = '{"calls":[' + calls.join() + '],"ending":' + (ending ?? 'null') + '}';
      calls = [];
      return text;
    },
  };
}`;
