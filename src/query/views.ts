import { Refusal } from '../core/refusal';
import { oneLine } from '../core/text';
import { findLineBreak } from '../markdown/text/cursor';
import { escapeComments, unescapeText } from '../markdown/text/escape';
import { findBlocks, type QueryBlock } from './blocks';
import { quote } from './records/error';
import { foldCase } from './records/text';

export const VIEWS_PATH = '.freshlist/views.md';

/** Finds the blocks of the views file. Each is named by its heading. */
export const findViews = (note: string): QueryBlock[] =>
  findBlocks(note).map((block) => ({
    ...block,
    heading: oneLine(unescapeText(block.heading ?? '')) || 'Untitled',
  }));

export const viewsNamed = (views: QueryBlock[], name: string): QueryBlock[] =>
  views.filter(({ heading = '' }) => foldCase(heading) === foldCase(oneLine(name)));

/** Returns the text of the views file with one more view at its end. */
export function withView(note: string, name: string, filter: string): string {
  if (oneLine(name) === '') throw new Refusal('invalid', 'A view needs a name.');
  if (viewsNamed(findViews(note), name).length > 0)
    throw new Refusal('invalid', `There is already a view named ${quote(name)}, in ${VIEWS_PATH}.`);

  const text = oneLine(filter);
  const fence = text.startsWith('`') ? '~~~' : '```';
  const gap = note === '' ? [] : /[\r\n]$/.test(note) ? [''] : ['', ''];
  const lines = [`## ${escapeComments(oneLine(name))}`, '', `${fence}freshlist`, text, fence, ''];
  const added = note + [...gap, ...lines].join(findLineBreak(note));
  if (viewsNamed(findViews(added), name)[0]?.text !== text)
    throw new Refusal(
      'unsafe',
      `That view would not be read back from ${VIEWS_PATH}. Close any open code block or comment there, or choose another name.`,
    );
  return added;
}
