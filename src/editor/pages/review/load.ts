import { dropRepeatedProblems } from '../../../core/answers';
import { listOtherDone, type Review, type Week } from '../../../core/review';
import { groupBy } from '../../../core/collections';
import { omittedInWords } from '../../../core/lists';
import { mainReason } from '../../../core/rank';
import type { Task } from '../../../core/task';
import { count, dateInWords, dayInFull, dayInWords, shorten } from '../../../core/words';
import { supports } from '../../../sources';
import {
  blockersInWords,
  listFreshness,
  listRemarks,
  titleSource,
  hasEveryTask,
} from '../../../sources/words';
import type { Engine } from '../../engine/engine';
import { toOffer, type Offer } from '../../engine/task-commands';
import type { Session } from '../../window/session';
import { linkProblem, open } from '../kit/links';
import { MOST_ROWS } from '../kit/protocol';
import type { ReviewModel, Row, Section } from './model';
import { toOutcomeRow, toFailedRow, toProjectRow, toTaskRow } from './rows';

type Answer = Awaited<ReturnType<Engine['review']>>;

const offer = (...commands: string[]): Offer[] => commands.map(toOffer);

export async function loadDailyReview({ engine }: Session): Promise<ReviewModel> {
  const review = await engine.review({ week: false });
  const { open, done, checks, tomorrow, tomorrowTotal, clock } = review;
  const describe = (task: Task, offers?: Offer[]): Row =>
    toTaskRow(task, listRemarks(task, clock).join(' · '), offers);
  const others = listOtherDone(review);
  // A habit comes again tomorrow by itself.
  const movable = open.filter((task) => !task.habit && supports(task, 'postpone'));
  return toModel(review, dayInFull(review.day), [
    ...listStuck(review),
    {
      ...toSection('Still open', 'Nothing is left.', open, (task) =>
        describe(task, task.habit ? offer('cancel') : offer('doTomorrow', 'postpone', 'cancel')),
      ),
      all: { label: 'All to tomorrow', command: 'doTomorrow', tasks: movable },
    },
    listInbox(review),
    listProjects(review),
    toSection('End-of-Day checks', "Today's note has none.", checks, (task) => toTaskRow(task, '')),
    ...listOutcomes(review),
    {
      ...toSection(
        'Done today',
        done.length > 0 ? 'Nothing else.' : 'Nothing yet.',
        others,
        (task) => describe(task),
      ),
      note:
        others.length < done.length ? `and ${done.length - others.length} by agents` : undefined,
    },
    {
      ...toSection('First up tomorrow', 'Nothing is planned.', tomorrow, (each) => {
        const notes = `${mainReason(each)}${each.verified ? '' : ' · not verified'}`;
        return toTaskRow(each.task, notes, offer('postpone'), false);
      }),
      note: tomorrowTotal > tomorrow.length ? `of ${tomorrowTotal}` : undefined,
    },
  ]);
}

export async function loadWeeklyReview({ engine }: Session): Promise<ReviewModel> {
  const review = await engine.review({ week: true });
  const { from, to, done, waiting, someday, aged } = review.week as Week;
  const offers = offer('doToday', 'postpone', 'moveTo', 'cancel');
  const describe = (task: Task): Row =>
    toTaskRow(task, listRemarks(task, review.clock).join(' · '), offers);
  const byProject = [...groupBy(done, nameProject)]
    .sort(([a], [b]) => Number(a === undefined) - Number(b === undefined))
    .flatMap(([name = 'In no project', tasks]) =>
      tasks.map((task, index) => ({ task, heading: index === 0 ? name : undefined })),
    );
  const tasks = aged.filter(({ due }) => !due);
  return toModel(review, `The week from ${dateInWords(from)} to ${dateInWords(to)}`, [
    ...listStuck(review),
    listInbox(review),
    {
      ...toSection('Aged out or long overdue', 'Nothing has been forgotten.', aged, describe),
      all: { label: 'All to someday', command: 'postpone', values: { when: 'someday' }, tasks },
    },
    toSection('Waiting', 'You are waiting for nothing.', waiting, describe),
    listProjects(review),
    toSection('Someday', 'Nothing is kept for someday.', someday, describe),
    ...listOutcomes(review),
    toSection('Done', 'Nothing was finished.', byProject, ({ task, heading }) => ({
      ...toTaskRow(task, dayInWords(task.doneOn ?? task.noteDay ?? to, to)),
      heading,
    })),
  ]);
}

/** Two vaults may each have a project of one name. */
const nameProject = ({ project, vault }: Task): string | undefined =>
  project && vault ? `${project} · ${vault}` : project;

const toSection = <T>(
  title: string,
  whenEmpty: string,
  all: T[],
  toRow: (each: T) => Row,
): Section => ({ title, whenEmpty, size: all.length, rows: all.slice(0, MOST_ROWS).map(toRow) });

const listInbox = ({ inbox }: Review): Section =>
  toSection('Inbox', 'The Inbox is empty.', inbox, ({ task, project }) => {
    const canFile = project && supports(task, 'move');
    const label = `File in ${shorten(project ?? '', 30)}`;
    return toTaskRow(task, project && !canFile ? `about ${project}` : '', [
      ...(canFile ? [{ command: 'moveTo', label, values: { target: project } }] : []),
      ...offer('moveTo', 'doTomorrow'),
      { command: 'cancel', label: 'Dismiss' },
      toOffer('archiveNote'),
    ]);
  });

/** The agents' sections are left out while they are empty, as they always are for most people. */
function listStuck({ agents, clock }: Answer): Section[] {
  const { parked = [], failed = [], blocked = [] } = agents ?? {};
  return [
    toSection('Parked by agents', '', parked, (task) => toFailedRow(task, clock)),
    toSection('Failed, to be tried again', '', failed, (task) => toFailedRow(task, clock)),
    toSection("Blocked behind agents' tasks", '', blocked, (task) =>
      toTaskRow(task, blockersInWords(task)),
    ),
  ].filter(({ size }) => size > 0);
}

function listOutcomes({ agents, clock }: Answer): Section[] {
  if (!agents?.finished.length && !agents?.earlier) return [];
  const { finished, since, earlier } = agents;
  const section = toSection('Finished by agents', 'Nothing.', finished, (each) =>
    toOutcomeRow(each, clock),
  );
  const more = earlier ? `, and ${earlier} earlier in the Weekly Review` : '';
  return [{ ...section, note: `since ${dayInWords(since, clock.day)}${more}` }];
}

function listProjects({ projects }: Review): Section {
  const sorted = projects.toSorted((a, b) => Number(!a.drift.length) - Number(!b.drift.length));
  return toSection('Projects', 'No project is active.', sorted, toProjectRow);
}

function toModel(review: Answer, title: string, sections: Section[]): ReviewModel {
  const { day, history, dailyNote, sources, pending, clock, omitted, inactiveProjects } = review;
  const unread = pending.map((source) => `${titleSource(source)}: still reading`);
  const unknown = review.agents?.problem ? [review.agents.problem] : [];
  const inactive = inactiveProjects > 0 && count(inactiveProjects, 'inactive project');
  return {
    day,
    history,
    title,
    dailyNotes: (review.dailyNotes ?? [dailyNote])
      .filter(({ exists }) => exists)
      .map((note) => ({
        text: `Today's note${note.vault ? ` in ${note.vault}` : ''}`,
        opens: open(note),
      })),
    freshness: [...listFreshness(sources, clock), ...unread].join(' · '),
    problems: dropRepeatedProblems([
      ...sources.flatMap(({ problems }) => problems),
      ...unknown,
    ]).map(linkProblem),
    sections: hasEveryTask(sources, pending)
      ? sections
      : sections.map((section) => ({ ...section, whenEmpty: 'None in what could be read.' })),
    leftOut: [omittedInWords(omitted), inactive].filter(Boolean).join(', '),
  };
}
