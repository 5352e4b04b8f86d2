import type { AgentOutcome, ProjectSummary } from '../../../core/review';
import type { Clock } from '../../../core/clock';
import { contain, isolate, isolateQuoted } from '../../../core/direction';
import { isFinished, type Task } from '../../../core/task';
import { plainTitle, shorten, withTime } from '../../../core/words';
import { supports } from '../../../sources';
import { describeHome, failureInWords, outcomeInWords } from '../../../sources/words';
import type { RowSubject } from '../../commands/subject';
import { listCommandIds, toOffer, type Offer } from '../../engine/task-commands';
import { fixesFor } from '../../notes/drift-fixes';
import { open } from '../kit/links';
import type { Control } from '../kit/protocol';
import type { Item, Row } from './model';

const toControl = ({ values, ...offer }: Offer, row: RowSubject['row']): Control => ({
  ...offer,
  argument: { row, values } satisfies RowSubject,
});

const toTitle = (title: string): string => contain(shorten(plainTitle(title), 300));

/** Makes a task's row, with a button for each of the offers that applies to the task. */
export function toTaskRow(task: Task, notes: string, offers: Offer[] = [], hasBox = true): Row {
  const commands = listCommandIds(task);
  const isTicked = isFinished(task);
  const box = { ...toControl(toOffer(isTicked ? 'reopen' : 'finish'), { task }), isTicked };
  const item: Item = {
    key: `${task.id} ${task.revision}`,
    title: withTime(task, toTitle(task.title)),
    notes: isolateQuoted(notes),
    opens: open({ task }),
    controls: offers
      .filter(({ command }) => commands.includes(command))
      .map((offer) => toControl(offer, { task })),
  };
  return {
    key: task.id,
    vault: task.vault && isolate(task.vault),
    box: hasBox && supports(task, 'status') ? box : null,
    items: [item],
  };
}

/** A note may be a whole log, and the task has all of it. */
const toDetails = (text: string): string[] =>
  shorten(text, 400)
    .split('\n')
    .filter((line) => line.trim())
    .map(contain);

export function toOutcomeRow(outcome: AgentOutcome, clock: Clock): Row {
  const { at, id, vault, title, note = '', task } = outcome;
  const notes = outcomeInWords(outcome, clock);
  const item = task
    ? toTaskRow(task, notes, [toOffer('reopen')]).items[0]
    : { key: `${id} ${at}`, title: toTitle(title), notes, controls: [] };
  const items: Row['items'] = [{ ...item, details: toDetails(note) }];
  return { key: `${id} ${at}`, vault: vault && isolate(vault), box: null, items };
}

export function toFailedRow(task: Task, clock: Clock): Row {
  const offers = [{ command: 'retry', label: 'Retry' }, toOffer('cancel')];
  const row = toTaskRow(task, describeHome(task, clock.day) ?? '', offers);
  const details = (task.failures ?? []).flatMap((each) => toDetails(failureInWords(each, clock)));
  return { ...row, items: [{ ...row.items[0], details }] };
}

export function toProjectRow(project: ProjectSummary): Row {
  const { name, vault, path, nextAction, drift } = project;
  const row = { project: name, vault };
  const key = JSON.stringify([vault, path]);
  const first: Item = {
    key: `${key} ${nextAction ?? ''}`,
    title: contain(name),
    notes: isolate(shorten(plainTitle(nextAction ?? ''), 120)),
    opens: open({ vault, path }),
    controls: drift.length > 0 ? [] : [toControl(toOffer('setNextAction'), row)],
  };
  const drifts = drift.map((each) => ({
    key: `${key} ${each.message}`,
    title: isolateQuoted(each.message),
    opens: open({ vault, path, line: each.line }),
    controls: fixesFor(each, project).map((fix) => toControl(fix, row)),
  }));
  return { key, vault: vault && isolate(vault), items: [first, ...drifts] };
}
