import type { Review } from '../../core/answers';
import type { Clock } from '../../core/clock';
import { groupBy } from '../../core/collections';
import { omittedInWords } from '../../core/lists';
import { mainReason } from '../../core/rank';
import type { Task } from '../../core/task';
import { count, dateInWords, dayInFull, dayInWords, shorten } from '../../core/words';
import { supports } from '../../sources';
import { listFreshness, taskNotes, titleSource } from '../../sources/words';
import type { Snapshot } from '../engine/protocol';
import { chart } from './chart';
import { type Control, button, control, projectItem, rowAttribute, taskItem } from './controls';
import { type Html, atMost, html, link, problemList } from './html';

const LATER = [control('doTomorrow'), control('postpone'), control('cancel')];
const RESUME = [control('doToday'), control('postpone'), control('moveTo'), control('cancel')];

export function dailyPage(snapshot: Snapshot): Html | undefined {
  const { review, clock, content } = snapshot;
  if (!review) return undefined;
  const { done, open, tomorrow, tomorrowTotal } = review;
  const checks = (content.page?.checks ?? []).filter(({ status }) => status !== 'cancelled');
  const section = sectionMaker(snapshot);
  // A habit comes again tomorrow by itself.
  const movable = open.filter((task) => !task.habit && supports(task, 'postpone'));
  return frame(snapshot, review, dayInFull(review.day), [
    section(
      'Still open',
      open,
      (task) => noted(task, clock, task.habit ? [control('cancel')] : LATER),
      'Nothing is left.',
      allTo(movable, control('doTomorrow', 'All to tomorrow')),
    ),
    inboxSection(review, section),
    projectsSection(review, section),
    section('End-of-Day checks', checks, (check) => taskItem(check, ''), "Today's note has none."),
    section('Done today', done, (task) => noted(task, clock), 'Nothing yet.'),
    section(
      'First up tomorrow',
      tomorrow,
      (each) =>
        taskItem(
          each.task,
          `${mainReason(each)}${each.verified ? '' : ' · not verified'}`,
          [control('postpone')],
          { hasBox: false },
        ),
      'Nothing is planned.',
      html`${tomorrowTotal > tomorrow.length && html`<span class="quiet">of ${tomorrowTotal}</span>`}`,
    ),
  ]);
}

export function weeklyPage(snapshot: Snapshot): Html | undefined {
  const { review, clock } = snapshot;
  if (!review?.week) return undefined;
  const { from, to, done, waiting, someday, aged } = review.week;
  const section = sectionMaker(snapshot);
  const resumable = (task: Task): Html => noted(task, clock, RESUME);
  const byProject = [...groupBy(done, ({ project }) => project)].sort(
    ([a], [b]) => Number(a === undefined) - Number(b === undefined),
  );
  const firsts = new Set(byProject.map(([, [first]]) => first));
  const doneItem = (task: Task): Html =>
    html`${firsts.has(task) && html`<li><h3>${task.project ?? 'In no project'}</h3></li>`}${taskItem(task, dayInWords(task.doneOn ?? task.noteDay ?? to, to))}`;
  const keepAll = { ...control('postpone', 'All to someday'), values: { when: 'someday' } };
  return frame(snapshot, review, `The week from ${dateInWords(from)} to ${dateInWords(to)}`, [
    inboxSection(review, section),
    section(
      'Aged out or long overdue',
      aged,
      resumable,
      'Nothing has been forgotten.',
      allTo(
        aged.filter(({ due }) => !due),
        keepAll,
      ),
    ),
    section('Waiting', waiting, resumable, 'You are waiting for nothing.'),
    projectsSection(review, section),
    section('Someday', someday, resumable, 'Nothing is kept for someday.'),
    section(
      'Done',
      byProject.flatMap(([, tasks]) => tasks),
      doneItem,
      'Nothing was finished.',
    ),
  ]);
}

type MakeSection = <T>(
  title: string,
  items: T[],
  toItem: (item: T) => Html,
  whenEmpty: string,
  beside?: Html,
) => Html;

const sectionMaker =
  ({ content }: Snapshot): MakeSection =>
  (title, items, toItem, whenEmpty, beside) =>
    html`<section data-key="${title}" aria-label="${title}">
      <div class="heading">
        <h2 tabindex="-1">${title} <span class="count">${items.length}</span></h2>
        ${beside}
      </div>
      ${
        items.length > 0
          ? html`<ul>
              ${atMost(items, toItem)}
            </ul>`
          : html`<p class="empty quiet">
              ${content.isWhole ? whenEmpty : 'None in what could be read.'}
            </p>`
      }
    </section>`;

const inboxSection = ({ inbox }: Review, section: MakeSection): Html =>
  section(
    'Inbox',
    inbox,
    ({ task, project }) => {
      const canFile = project && supports(task, 'move');
      return taskItem(task, project && !canFile ? `about ${project}` : '', [
        ...(canFile
          ? [
              {
                ...control('moveTo', `File in ${shorten(project, 30)}`),
                values: { target: project },
              },
            ]
          : []),
        control('moveTo'),
        control('doTomorrow'),
        control('cancel', 'Dismiss'),
        control('archiveNote'),
      ]);
    },
    'The Inbox is empty.',
  );

const projectsSection = ({ projects }: Review, section: MakeSection): Html =>
  section(
    'Projects',
    projects.toSorted((a, b) => Number(b.drift.length > 0) - Number(a.drift.length > 0)),
    projectItem,
    'No project is active.',
  );

const noted = (task: Task, clock: Clock, controls?: Control[]): Html =>
  taskItem(task, taskNotes(task, clock).join(' · '), controls);

const allTo = (tasks: Task[], all: Control): Html =>
  html`${tasks.length > 1 && html`<span data-revision ${rowAttribute({ tasks })}>${button(all, count(tasks.length, 'task'))}</span>`}`;

function frame(
  { clock, content }: Snapshot,
  review: Review,
  title: string,
  sections: Html[],
): Html {
  const { dailyNote, sources, omitted, inactiveProjects } = review;
  const freshness = [
    ...listFreshness(sources, clock),
    ...content.pending.map((source) => `${titleSource(source)}: still reading`),
  ];
  const leftOut = [
    omittedInWords(omitted),
    inactiveProjects > 0 && count(inactiveProjects, 'inactive project'),
  ]
    .filter(Boolean)
    .join(', ');
  return html`<header>
      <h1>${title}</h1>
      <p class="quiet">
        ${dailyNote.exists && html`${link("Today's note", { path: dailyNote.path })} · `}${freshness.join(' · ')}
      </p>
      ${problemList(content.problems)}
    </header>
    ${chart(review, clock)} ${sections}
    ${leftOut && html`<footer class="quiet">Left out: ${leftOut}.</footer>`}`;
}
