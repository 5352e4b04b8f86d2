// The review's controls. Each runs one of the editor's commands on the row that it is in.
// While rows hold still, the page's script dims an item whose `data-revision` is out of date.

import { EDITOR_COMMANDS, commandsFor } from '../../changes/actions';
import type { Values } from '../../changes/actions/action';
import type { ProjectSummary } from '../../core/answers';
import { isolateQuoted } from '../../core/direction';
import { type Task, isFinished } from '../../core/task';
import { plainTitle, shorten } from '../../core/words';
import { supports } from '../../sources';
import type { RowSubject } from '../commands/subject';
import { fixesFor } from '../notes/drift-fixes';
import { type Html, html, isolated, link } from './html';

export interface Control {
  label: string;
  /** Without `freshlist.`. */
  command: string;
  values?: Values;
}

/** A control with the label that the table of actions gives its command. */
export const control = (command: string, label?: string): Control => ({
  command,
  label:
    label ?? EDITOR_COMMANDS.find((each) => each.command.id === command)?.command.button ?? command,
});

/** `about` completes its accessible name, since every row has the same buttons. */
export const button = ({ label, command, values }: Control, about: string): Html =>
  html`<button
    data-command="${command}"
    data-values="${values && JSON.stringify(values)}"
    aria-label="${label}: ${about}"
  >
    ${label}
  </button>`;

export const rowAttribute = (row: RowSubject['row']): Html =>
  html`data-row="${JSON.stringify(row)}"`;

/** A task with its checkbox, a link to its line, and those of the controls that apply to it. */
export function taskItem(
  task: Task,
  notes: string,
  controls: Control[] = [],
  { hasBox = true } = {},
): Html {
  const title = shorten(plainTitle(task.title), 300);
  const offered = commandsFor(task).map(({ id }) => id);
  const box =
    hasBox && supports(task, 'status')
      ? html`<input type="checkbox" aria-label="${title}" ${isFinished(task) && html`checked`} />`
      : html`<span class="no-box"></span>`;
  return html`<li
    class="item"
    data-key="${task.id}"
    data-revision="${task.revision}"
    ${rowAttribute({ task })}
  >
    ${box}
    <span class="title"
      >${link(isolated(title), { task })} <span class="quiet">${isolateQuoted(notes)}</span></span
    >
    <span class="controls"
      >${controls.filter(({ command }) => offered.includes(command)).map((each) => button(each, title))}</span
    >
  </li>`;
}

export const projectItem = (project: ProjectSummary): Html => {
  const { name, path, nextAction, drift } = project;
  return html`<li data-key="${path}" ${rowAttribute({ project: name })}>
    <div class="item" data-revision="${nextAction ?? ''}">
      <span class="title"
        >${link(isolated(name), { path })}
        <span class="quiet">${isolated(shorten(plainTitle(nextAction ?? ''), 120))}</span></span
      >
      <span class="controls">${drift.length === 0 && button(control('setNextAction'), name)}</span>
    </div>
    ${drift.map(
      (each) =>
        html`<div class="item drift" data-revision="${each.message}">
          <span class="title">${link(each.message, { path, line: each.line })}</span>
          <span class="controls">${fixesFor(each, project).map((fix) => button(fix, name))}</span>
        </div>`,
    )}
  </li>`;
};
