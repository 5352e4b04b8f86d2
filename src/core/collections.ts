/** Does what `Map.groupBy` does, which Node 20 lacks. */
export function groupBy<T, Key>(items: Iterable<T>, toKey: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = toKey(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Keeps the items that pass, unless none does. */
export function preferring<T>(items: T[], passes: (item: T) => boolean): T[] {
  const passing = items.filter(passes);
  return passing.length > 0 ? passing : items;
}

/** Gives, for each name, how many equal names come before it. */
export function countOccurrences(names: string[]): number[] {
  const seen = new Map<string, number>();
  return names.map((name) => seen.set(name, (seen.get(name) ?? -1) + 1).get(name) ?? 0);
}

/** Returns what a map holds for a key, which is made and stored if there is none yet. */
export function getOrMake<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: (key: Key) => Value,
): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make(key)));
  return value;
}

/** Counts the items that two lists share at their start, and then those of the rest that they share at their end. */
export function measureSharedEnds<T>(a: ArrayLike<T>, b: ArrayLike<T>): [number, number] {
  let [head, tail] = [0, 0];
  const shorter = Math.min(a.length, b.length);
  while (head < shorter && a[head] === b[head]) head++;
  while (head + tail < shorter && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return [head, tail];
}
