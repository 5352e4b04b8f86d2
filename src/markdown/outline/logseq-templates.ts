// In Logseq, a template is a block that has a `template::` property.
import { scanOutline, type ListItem, type Outline } from './outline';
import { subtreeLines } from './subtree';

const PROPERTY = /^[ \t]*(?:- )?template(?:-including-parent)?:: *(.*)(?:\r\n?|\n)?/gm;

const readTemplateProperties = (text: string, { contentStart, blockEnd }: ListItem): string[] =>
  [...text.slice(contentStart, blockEnd).matchAll(PROPERTY)].map(([, value = '']) =>
    value.trim().toLowerCase(),
  );

/** Finds the items that are templates or inside one, since their tasks are only patterns for later ones. */
export function templateItems(text: string, { items }: Outline): Set<ListItem> {
  const inside = new Set<ListItem>();
  for (const item of text.includes('template::') ? items : [])
    if ((item.parent && inside.has(item.parent)) || readTemplateProperties(text, item).length > 0)
      inside.add(item);
  return inside;
}

/** Returns the blocks that the template of this name inserts, moved to the left margin. */
export function logseqTemplateIn(text: string, name: string): string | undefined {
  const outline = scanOutline(text);
  const top = outline.items.find((item) =>
    readTemplateProperties(text, item).includes(name.toLowerCase()),
  );
  if (!top) return undefined;
  const blocks = readTemplateProperties(text, top).includes('false')
    ? outline.items.filter(({ parent }) => parent === top)
    : [top];
  return blocks
    .flatMap((item) => subtreeLines(text, outline, item))
    .map((line) => `${line}\n`)
    .join('')
    .replace(PROPERTY, (line) => (line.startsWith('- ') ? '-\n' : ''));
}
