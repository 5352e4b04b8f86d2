// Logseq keeps a page's properties as `key:: value` lines at its top, where others have front matter.
import { findLineBreak, lineEnd } from './cursor';
import { inOrder, type Splice } from './splice';
import { lineAfter } from './yaml';

const PROPERTY = /^(?:- )?([\w-]+)::(.*)/;

interface Property {
  name: string;
  value: string;
  /** These offsets span the property's line, without the line break. */
  start: number;
  end: number;
}

/** Reads a page's properties. They start on the first line, so a property's index is its line's too. */
export function readPageProperties(text: string): Property[] {
  const properties: Property[] = [];
  for (let start = 0; start < text.length; start = lineAfter(text, start)) {
    const end = lineEnd(text, start);
    const [, name, value = ''] = PROPERTY.exec(text.slice(start, end).trimStart()) ?? [];
    if (!name || (start > 0 && text.startsWith('- ', start))) break;
    properties.push({ name, value: value.trim(), start, end });
  }
  return properties;
}

/** Does what `setFrontMatter` does, for a page that has at least one property. */
export function setPageProperties(
  text: string,
  changes: Record<string, string | undefined>,
): Splice[] {
  const properties = readPageProperties(text);
  const last = properties.at(-1)?.end ?? 0;
  const newLine = findLineBreak(text) + (text.startsWith('- ') ? '  ' : '');
  return inOrder(
    Object.entries(changes).flatMap(([name, value]): Splice[] => {
      const old = properties.find((each) => each.name === name);
      if ((old?.value ?? '') === (value ?? '')) return [];
      if (!old) return [{ start: last, end: last, text: `${newLine}${name}:: ${value ?? ''}` }];
      // An emptied property keeps its line, which may be the one that holds the block's bullet.
      return [
        { start: text.indexOf('::', old.start) + 2, end: old.end, text: value ? ` ${value}` : '' },
      ];
    }),
  );
}
