import { getOrMake } from '../../core/collections';
import { once } from '../../core/once';
import { LONGEST_LINE, withoutTags } from '../fields/facts';
import { readFields } from '../fields/fields';
import type { Heading, ItemSpan, ListItem, Outline } from '../outline/outline';
import { withoutCheckbox } from '../styles/checkbox';
import { withoutKeyword } from '../styles/logseq';
import type { Syntax } from '../fields/syntax';

/** A place says where a list item stands, as a reader would. A part that the item lacks is empty. */
export interface Place {
  heading: string;
  /** The parent is the title of the item that this one is nested in, whether or not that is a task. */
  parent: string;
  /** This part holds the headings and items further out. */
  outer: string;
}

export const NOWHERE: Place = { heading: '', parent: '', outer: '' };

export const isSamePlace = (a: Place, b: Place): boolean =>
  a.heading === b.heading && a.parent === b.parent && a.outer === b.outer;

/** Every item under a heading carries its text, so a long one is cut to keep a read linear. */
const LONGEST_PART = 300;

/** The returned function must be asked about items in the order of the note. */
export function buildPlaceReader(text: string, { headings }: Outline): (item: ListItem) => Place {
  const open: { heading: Heading; place: Place }[] = [];
  const underItems = new Map<ListItem, Place>();
  let next = 0;

  const readPlace = ({ parent }: ListItem): Place => {
    if (!parent || parent.isHeading) return open.at(-1)?.place ?? NOWHERE;
    return getOrMake(underItems, parent, () => {
      const above = readPlace(parent);
      return {
        ...above,
        parent: readLabel(text, parent),
        outer: extend(above.outer, above.parent),
      };
    });
  };

  return (item) => {
    for (let heading; (heading = headings[next]) && heading.line < item.line; next++) {
      while ((open.at(-1)?.heading.level ?? 0) >= heading.level) open.pop();
      const above = open.at(-1)?.place ?? NOWHERE;
      const outer = extend(above.outer, above.heading);
      open.push({ heading, place: { heading: headingName(heading), parent: '', outer } });
    }
    return readPlace(item);
  };
}

/** Builds the function that gives the lines which run on from an item, and the words of its first sub-item. */
export function buildTextUnderReader(
  text: string,
  { items }: Outline,
  { isLogseq }: Syntax,
): (item: ItemSpan) => string {
  const firstSubItems = once(
    () => new Map(items.toReversed().map((item) => [item.parent?.start, item])),
  );
  return ({ start, end, blockEnd }) => {
    // Logseq keeps a block's clock and properties in these lines, and rewrites them as the task is worked on.
    const runOn = isLogseq ? '' : text.slice(end, Math.min(blockEnd, end + LONGEST_LINE));
    const subItem = firstSubItems().get(start);
    const words = `${runOn} ${subItem ? readLabel(text, subItem) : ''}`;
    return shortCopy(words.replace(/\s+/g, ' ').trim());
  };
}

export const headingName = ({ text, bullet }: Heading): string =>
  shortCopy(bullet ? withoutKeyword(text) : text);

/** Reads an item's words without its box, fields and tags, which change while the item stays the same. */
export function readLabel(text: string, { contentStart, end }: ListItem): string {
  const line = text.slice(contentStart, Math.min(end, contentStart + LONGEST_LINE));
  return shortCopy(withoutTags(readFields(withoutKeyword(withoutCheckbox(line))).title));
}

const extend = (outer: string, part: string): string =>
  part ? `${outer}\n${part}`.slice(-LONGEST_PART) : outer;

/** A substring keeps its whole note alive in V8. A copy lets the note's text be collected. */
export const copyText = (text: string): string => ` ${text}`.slice(1);

const shortCopy = (text: string): string => copyText(text.slice(0, LONGEST_PART));
