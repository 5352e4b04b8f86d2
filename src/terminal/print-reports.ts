import type { ProjectDetails } from '../day/projects';
import { type FreshnessReport, type Logbook, isWhole, problemInWords } from '../core/answers';
import { type FullReview, type Week, listOtherDone } from '../core/review';
import type { Clock } from '../core/clock';
import type { Task } from '../core/task';
import { count, dateInWords, dayInFull, plainTitle, withTime } from '../core/words';
import { printId } from '../sources';
import { findOutage, freshnessInWords, withoutOutage } from '../sources/words';
import { freshness, printLeftOut, suggestionLines, taskBlock, taskLines } from './print';
import { printAgentWork } from './print-agents';
import {
  block,
  inVault,
  printName,
  printTitle,
  sanitize,
  styled,
  widest,
  withoutControls,
} from './style';

const BARS = '▁▂▃▄▅▆▇█';
/** Only this many of the notes that were written today are named, the newest first. */
const MOST_NAMED = 10;

export function printReview(review: FullReview, clock: Clock): string[] {
  const { history, inbox, projects, inactiveProjects, checks, changedNotes } = review;
  const done = listOtherDone(review);
  const most = Math.max(...history.map(({ done }) => done));
  const total = history.reduce((sum, { done }) => sum + done, 0);
  const chart = history.map(({ done }) =>
    done === 0 ? '·' : BARS.charAt(Math.ceil((done / most) * BARS.length) - 1),
  );
  const written = changedNotes
    .slice(0, MOST_NAMED)
    .map((note) =>
      typeof note === 'string' ? printName(note) : inVault(note.vault, printName(note.path)),
    );
  const leftOut = printLeftOut({
    ...review.omitted,
    'too old to carry over': review.tooOld,
    'inactive among the projects': inactiveProjects,
  });
  return [
    styled('bold', `Review of ${dayInFull(review.day)}`),
    `${styled('green', chart.join(''))}  ${styled('dim', `${total} done in ${count(history.length, 'day')}`)}`,
    ...taskBlock(
      done.length < review.done.length ? 'Done today, not by agents' : 'Done today',
      done,
      clock,
    ),
    ...(review.agents ? printAgentWork(review.agents, clock) : []),
    ...taskBlock('Still open', review.open, clock),
    ...block(
      `Inbox (${inbox.length})`,
      taskLines(inbox, ({ project }) => [project ? `→ ${project}` : 'unfiled']),
    ),
    ...block(
      `Projects (${projects.length})`,
      projects.flatMap(({ vault, name, nextAction, drift }) => [
        `${inVault(vault, printName(name))}  ${styled('dim', printTitle(nextAction ?? '', 100))}`,
        ...drift.map(({ kind, message }) => `  ${styled('yellow', `${kind}: ${message}`)}`),
      ]),
    ),
    ...block(
      'End-of-Day checks',
      checks.map(
        ({ id, vault, status, ...check }) =>
          `${styled('dim', printId(id))}  [${status === 'done' ? 'x' : ' '}] ${inVault(vault, withTime(check, printName(check.title)))}`,
      ),
    ),
    ...block(`Notes written today (${review.cut?.changedNotes ?? changedNotes.length})`, written),
    ...block('First up tomorrow', suggestionLines(review.tomorrow)),
    ...(review.week ? weekBlocks(review.week, clock) : []),
    ...leftOut,
    ...freshness(review.sources, clock),
  ];
}

export function printProject({ project, tasks, sources }: ProjectDetails, clock: Clock): string[] {
  const { vault, name, status, nextAction, due, updated, drift = [] } = project;
  const facts = Object.entries({
    Status: status,
    'Next action': nextAction,
    Due: due,
    Updated: updated,
  });
  return [
    styled('bold', inVault(vault, name)),
    ...facts.flatMap(([label, value]) =>
      value ? `${styled('dim', label.padEnd(12))} ${printName(value)}` : [],
    ),
    ...drift.map(({ kind, message }) => styled('yellow', `${kind}: ${message}`)),
    ...(tasks.length > 0 ? taskBlock('Open tasks', tasks, clock) : ['', 'It has no open task.']),
    ...freshness(sources, clock),
  ];
}

function weekBlocks({ from, to, done, waiting, someday, aged }: Week, clock: Clock): string[] {
  return [
    ...taskBlock(`Done from ${dateInWords(from)} to ${dateInWords(to)}`, done, clock),
    ...taskBlock('Waiting', waiting, clock),
    ...taskBlock('Someday', someday, clock),
    ...taskBlock('Aged out or long overdue', aged, clock),
  ];
}

export function printReport({ day, sources }: FreshnessReport, clock: Clock): string[] {
  const outage = findOutage(sources);
  return [
    styled('bold', `Freshness Report for ${dayInFull(day)}`),
    ...(outage ? block(outage.summary, [styled('yellow', `! ${outage.problem.message}`)]) : []),
    ...sources.map(withoutOutage).flatMap((source) => {
      const width = widest(Object.keys(source.details));
      return block(freshnessInWords(source, clock), [
        ...source.problems.map((problem) => styled('yellow', `! ${problemInWords(problem)}`)),
        ...Object.entries(source.details).map(
          ([name, value]) => `${styled('dim', name.padEnd(width))}  ${sanitize(value)}`,
        ),
        ...source.policies.flatMap(({ data, changes, expensive, policy }) => [
          '',
          data,
          `  ${styled('dim', `Does it change? ${changes}. Is it expensive to read? ${expensive}.`)}`,
          `  ${policy}`,
        ]),
      ]);
    }),
  ];
}

/** Prints Markdown with no colour, to be pasted into a stand-up. */
export function printLogbook({ days, sources }: Logbook, clock: Clock): string[] {
  const suffix = (vault: string | undefined): string => (vault === undefined ? '' : ` (${vault})`);
  const bullet = (task: Task): string => {
    const title = withTime(task, plainTitle(task.title));
    const text = task.status === 'cancelled' ? `~~${title}~~ (cancelled)` : `[x] ${title}`;
    return `- ${text}${suffix(task.vault)}`;
  };
  const lines = days.flatMap(({ day, tasks, workLog, workLogs }) => {
    const logged = (workLogs ?? [{ vault: undefined, entries: workLog }]).flatMap(
      ({ vault, entries }) => entries.map((entry) => `- ${entry}${suffix(vault)}`),
    );
    return [
      '',
      `## ${dayInFull(day)}`,
      '',
      ...[...tasks.map(bullet), ...logged].map(withoutControls),
    ];
  });
  const nothing = `Nothing was finished or logged${isWhole(sources) ? '' : ' in what could be read'}.`;
  return [
    ...(days.length > 0 ? lines.slice(1) : [nothing]),
    ...(isWhole(sources) ? [] : freshness(sources, clock)),
  ];
}
