/** Whether two lists hold the same objects, by identity, in the same order. */
export const isSameList = <T>(these: T[], those: T[]): boolean =>
  these === those ||
  (these.length === those.length && these.every((item, index) => item === those[index]));

const isSame = (a: unknown, b: unknown): boolean =>
  Array.isArray(a) && Array.isArray(b) ? isSameList(a, b) : a === b;

/**
 * Has `make` run again only for other arguments than last time, where lists of the very same items count
 * as the same. `make` must be a function of its module, so that its arguments are all that it can depend on.
 */
export function keepLast<Given extends unknown[], Value>(
  make: (...given: Given) => Value,
): typeof make {
  let last: { given: Given; value: Value } | undefined;
  return (...given) => {
    if (!last?.given.every((each, index) => isSame(each, given[index])))
      last = { given, value: make(...given) };
    return last.value;
  };
}
