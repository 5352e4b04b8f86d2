/** Works a value out when it is first asked for, and keeps it. */
export function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => (made ??= { value: make() }).value;
}

/** Builds a pattern when it is first used, since one with `\p{…}` can cost every start a millisecond. */
export const lazyPattern = (source: string | (() => string), flags: string): (() => RegExp) =>
  once(() => new RegExp(typeof source === 'string' ? source : source(), flags));
