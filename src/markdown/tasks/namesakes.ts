import { groupBy } from '../../core/collections';
import { findAnchor, type Facts } from '../fields/facts';
import type { ItemSpan } from '../outline/outline';
import type { Place } from './place';
import type { Section, Syntax } from '../fields/syntax';

/** A person tells namesakes apart by these traits, in this order. */
export const TRAITS = ['heading', 'parent', 'outer', 'dates'] as const;

export type Trait = (typeof TRAITS)[number];

/**
 * A distinction says how an entry differs from its namesakes, the other entries of its note that
 * have its title.
 */
export interface Distinction {
  /** Only the traits that tell the entry apart are listed, so that a change to any other leaves its id alone. */
  traits: Trait[];
  /** The details tell the entry from the namesakes that have all of its traits, if anything does. */
  details: string | undefined;
  /** The entry has this position among the namesakes that differ from it in nothing, which number `among`. */
  position: number;
  among: number;
}

interface Namesake extends Facts {
  name: string;
  item: ItemSpan;
  place: Place;
  section: Section | undefined;
  distinction: Distinction | undefined;
}

/** The time of day counts among the dates. */
export const readTrait = (entry: Namesake, trait: Trait): string =>
  trait === 'dates'
    ? [entry.due, entry.scheduled, entry.start, entry.created].join() +
      (entry.time ? ` ${entry.time}` : '')
    : entry.place[trait];

/** Reads what namesakes have in common. The instances of a recurring task are not namesakes. */
export const readSharedName = (entry: Namesake): string =>
  entry.recurrence === undefined ? entry.name : `${entry.name}\n${findAnchor(entry) ?? ''}\n`;

/** Names an entry with its time if it has namesakes, so that a lone task is the same at any hour. */
export const nameAmongNamesakes = ({ name, time, distinction }: Namesake): string =>
  distinction && time ? `${time} ${name}` : name;

/** Gives each entry that has namesakes its distinction. `textUnder` gives the first words below an item's own line. */
export function distinguishNamesakes(
  entries: Namesake[],
  { recurrenceOnNextLine }: Syntax,
  textUnder: (item: ItemSpan) => string,
): void {
  if (entries.length < 2) return;
  // Captures, and by default next instances, are added above their namesakes, so they are counted from the bottom.
  const arrivesAbove = ({ recurrence, section }: Namesake): boolean =>
    recurrence === undefined ? section === 'captures' : !recurrenceOnNextLine;
  const readDetails = ({ priority, sharedId, item }: Namesake): string =>
    [priority, sharedId, textUnder(item)].join('\n').normalize();
  for (const group of groupBy(entries, (entry) => readSharedName(entry).normalize()).values()) {
    if (group.length < 2) continue;
    const ordered = [
      ...group.filter((entry) => !arrivesAbove(entry)),
      ...group.filter(arrivesAbove).reverse(),
    ];
    for (const { alike, traits } of splitByTraits(ordered, [], TRAITS)) {
      const parts = groupBy(alike, (entry) => (alike.length > 1 ? readDetails(entry) : ''));
      for (const [text, equals] of parts) {
        const details = parts.size > 1 ? text : undefined;
        for (const [position, entry] of equals.entries())
          entry.distinction = { traits, details, position, among: equals.length };
      }
    }
  }
}

/** Splits namesakes into the sets that have all traits in common, each with the traits that set it apart. */
function splitByTraits(
  group: Namesake[],
  traits: Trait[],
  [trait, ...untried]: readonly Trait[],
): { alike: Namesake[]; traits: Trait[] }[] {
  if (group.length === 1 || !trait) return [{ alike: group, traits }];
  const parts = [...groupBy(group, (entry) => readTrait(entry, trait).normalize()).values()];
  return parts.flatMap((part) =>
    splitByTraits(part, parts.length > 1 ? [...traits, trait] : traits, untried),
  );
}
