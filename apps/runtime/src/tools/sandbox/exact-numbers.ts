/**
 * Part of the prelude. It teaches the sandbox's `JSON` the numbers that a double would change: a
 * large integer is a `BigInt`, and any other is a `Number` object that remembers its digits. On the
 * way in and out each is a string that starts with `mark`, which no data can guess.
 *
 * It gives a replacer that refuses numbers which can only have come from rounding.
 */
export const exactNumbers = String.raw`(isExact, mark) => {
  const { stringify, parse } = JSON;
  let marks = 0;

  class ExactNumber extends Number {
    #digits;
    constructor(digits) {
      super(digits);
      this.#digits = digits;
    }
    toString() {
      return this.#digits;
    }
  }
  ExactNumber.prototype.toJSON = BigInt.prototype.toJSON = function () {
    marks++;
    return mark + this.toString();
  };

  const isInteger = (digits) => /^-?\d+$/.test(digits);
  const unmarked = (value) => {
    if (typeof value !== 'string' || !value.startsWith(mark)) return value;
    const digits = value.slice(mark.length);
    return isInteger(digits) ? BigInt(digits) : new ExactNumber(digits);
  };
  const marked = (value) =>
    typeof value === 'bigint' || value instanceof ExactNumber ? value.toJSON() : value;

  JSON.parse = (text, reviver) => {
    text = String(text);
    if (!/\d(?:[\d.]{15}|[eE][+-]?\d{3})/.test(text)) return parse(text, reviver);
    parse(text);
    let quoted = false;
    const guarded = text.replace(/\\.|"|-?\d[\d.]*(?:[eE][+-]?\d+)?/g, (token) => {
      if (token === '"') quoted = !quoted;
      if (quoted || token.length < 5) return token;
      const exact = isInteger(token) ? !Number.isSafeInteger(Number(token)) : isExact(token);
      return exact ? '"' + mark + token + '"' : token;
    });
    if (guarded === text) return parse(text, reviver);
    return parse(guarded, function (key, value) {
      return typeof reviver === 'function' ? reviver.call(this, key, unmarked(value)) : unmarked(value);
    });
  };

  JSON.stringify = (value, replacer, space) => {
    const before = marks;
    const replace = function (key, item) {
      return marked(replacer.call(this, key, unmarked(item)));
    };
    const text = stringify(value, typeof replacer === 'function' ? replace : replacer, space);
    return marks === before ? text : text?.replace(new RegExp('"' + mark + '([^"]+)"', 'g'), '$1');
  };

  return (key, value) => {
    if (typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
    if (Number.isFinite(value) && Math.abs(value) >= 1e21) return value;
    throw new RangeError(
      'The argument "' + key + '" is ' + value + ', which is no exact number. Write a large integer as a BigInt, such as 9007199254740993n.',
    );
  };
}`;
