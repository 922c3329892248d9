/** Remembers the newest result for each object, for as long as the object lives. */
export function weakMemo<Item extends object, Result, Variant = void>(
  compute: (item: Item, variant: Variant) => Result,
): (item: Item, variant: Variant) => Result {
  const known = new WeakMap<Item, { variant: Variant; result: Result }>();
  return (item, variant) => {
    const hit = known.get(item);
    if (hit && hit.variant === variant) return hit.result;
    const result = compute(item, variant);
    known.set(item, { variant, result });
    return result;
  };
}
