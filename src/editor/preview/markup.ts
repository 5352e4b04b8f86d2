import { dirname, relative, sep } from 'node:path';
import type * as vscode from 'vscode';
import type { BlockResult } from '../../day/queries';
import type { Clock } from '../../core/clock';
import type { Day } from '../../core/day';
import { isolateQuoted } from '../../core/direction';
import type { Status, Task } from '../../core/task';
import { dayInWords, joinParts, noteName, plainTitle, shorten, withTime } from '../../core/words';
import type { QueryLayout, LayoutOption } from '../../query';
import { tallyInWords } from '../notes/note';
import type { Session } from '../window/session';
import { linkOutside } from '../window/task-links';
import { type Html, html, isolated } from './html';

/** Makes a block's results for the Markdown preview. `link` gives the address that a task's title leads to. */
export function resultMarkup(
  result: BlockResult,
  { day }: Clock,
  link: (task: Task) => string,
): Html {
  const { groups, layout, total, shown, error } = result;
  if (error) return html`<p class="freshlist-error">${error}</p>`;

  const lists = groups.map(({ names, tasks }, index) => {
    const firstNew = names.findIndex((name, depth) => name !== groups[index - 1]?.names[depth]);
    const headings = names.map(
      (name, depth) =>
        depth >= firstNew &&
        name &&
        html`<p class="freshlist-group" role="heading" aria-level="${Math.min(4 + depth, 6)}">
          ${isolated(plainTitle(name))}${layout.shows['group count'] && depth === names.length - 1 && ` (${tasks.length})`}
        </p>`,
    );
    return html`${headings}
      <ul>
        ${tasks.map((task) => taskMarkup(task, layout, link(task), day))}
      </ul>`;
  });

  // The count cannot be hidden from a list that is empty or cut.
  const isCounted = layout.shows['task count'] || shown === 0 || shown < total;
  return html`${layout.explanation && html`<pre>${layout.explanation.join('\n')}</pre>`}${lists}${isCounted && html`<span class="freshlist-quiet">${tallyInWords(result)} · </span>`}`;
}

const BOXES: Record<Status, string> = {
  open: '☐',
  'in-progress': '◐',
  done: '☑',
  cancelled: '☒',
  moved: '→',
};

/** These notes follow a title, each under the layout option that hides it. */
const NOTES: [LayoutOption, (task: Task, today: Day) => string | undefined][] = [
  ['priority', ({ priority }) => priority && `${priority} priority`],
  ['recurrence rule', ({ recurrence }) => recurrence],
  ['start date', ({ start }, today) => start && `starts ${dayInWords(start, today)}`],
  [
    'scheduled date',
    ({ scheduled }, today) => scheduled && `scheduled ${dayInWords(scheduled, today)}`,
  ],
  ['due date', ({ due }, today) => due && `due ${dayInWords(due, today)}`],
  ['done date', ({ doneOn }, today) => doneOn && `finished ${dayInWords(doneOn, today)}`],
  ['backlink', ({ vault, path, project }) => (path ? joinParts([vault, noteName(path)]) : project)],
];

function taskMarkup(task: Task, { shows, isShort }: QueryLayout, href: string, today: Day): Html {
  const notes = NOTES.flatMap(([option, note]) => (shows[option] && note(task, today)) || []).join(
    ' · ',
  );
  const isShown = (word: string): boolean =>
    shows.tags || !word.startsWith('#') || !task.tags.includes(word.slice(1));
  const title = shorten(plainTitle(task.title).split(' ').filter(isShown).join(' '), 1000);
  return html`<li class="freshlist-${task.status}">
    <span role="img" aria-label="${task.status}">${BOXES[task.status]}</span>
    <a href="${href}" title="${notes}">${withTime(task, '')}${isolated(title)}</a>
    ${!isShort && html`<span class="freshlist-quiet">${isolateQuoted(notes)}</span>`}
  </li>`;
}

/** The preview opens a note by its path from the note that is previewed, which may be in another vault. */
export function linkTo({ vaults }: Session, task: Task, previewed: vscode.Uri): string {
  const { vault, path, line = 1 } = task;
  if (path === undefined) return linkOutside(task);
  const way = relative(dirname(previewed.fsPath), vaults.toUri({ vault, path }).fsPath);
  return `./${way.split(sep).map(encodeURIComponent).join('/')}#L${line}`;
}
