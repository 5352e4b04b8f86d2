import type { FullReview, ProjectSummary, Review, Week } from '../core/review';
import { addDays } from '../core/day';
import { toTasks } from '../core/lists';
import { toSuggestion } from '../core/rank';
import { isForgotten } from '../core/task';
import { listChecks, toCheck, type DailyBodies } from '../vault';
import { readAgentWork } from './agent-work';
import { listDeferred } from './anytime';
import { selectDailyNotes, selectToday } from './briefing';
import type { DayContext } from './context';
import { cutReview } from './cut-review';
import type { DayView } from './day-view';
import { listFinishedByDay } from './logbook';
import { suggestFiling } from './places';
import { listProjects } from './projects';
import { verifyTop, readAll, takeTop } from './read';
import { countOmitted } from './select';

const HISTORY_DAYS = 14;
const WEEK_DAYS = 7;
const TOMORROW = 5;

const readView = async (context: DayContext): Promise<DayView> =>
  verifyTop(await readAll(context), (now) => takeTop(now.tomorrow().shortlist()));

export const review = async (context: DayContext, { week = false } = {}): Promise<FullReview> =>
  cutReview(await selectFullReview(context, await readView(context), week), Infinity);

/** An agent may have no file tool, so its review has the daily notes' texts. */
export async function reviewForAgent(
  context: DayContext,
  week: boolean,
): Promise<FullReview & Partial<DailyBodies>> {
  const view = await readView(context);
  const whole = await selectFullReview(context, view, week);
  return {
    ...whole,
    endOfDayChecks: whole.checks.map((check) => ({ id: check.id, ...toCheck(check) })),
    ...(await view.firstVault?.readDailyBodies()),
  };
}

async function selectFullReview(
  context: DayContext,
  view: DayView,
  week: boolean,
): Promise<FullReview> {
  const changed = view.vaults.map(async (reading) => {
    const { vault } = reading.status;
    const paths = await reading.listChangedNotes();
    return paths.map((path) => (vault === undefined ? path : { vault, path }));
  });
  const [agents, ...paths] = await Promise.all([
    readAgentWork(context, view, { week }),
    ...changed,
  ]);
  const finished = agents?.finished.map((outcome) => ({ ...outcome, task: undefined })) ?? [];
  return {
    ...selectReview(view, { week }),
    ...(agents && { agents: { ...agents, finished } }),
    changedNotes: paths.flat(),
  };
}

export function selectReview(view: DayView, { week = false } = {}): Review {
  const pool = view.pool();
  const projects = summarizeProjects(view);
  const tomorrow = view.tomorrow().shortlist();
  const checks = view.vaults.flatMap((reading) => listChecks(reading.overview().page));
  return {
    day: view.clock.day,
    ...selectDailyNotes(view),
    done: toTasks(pool.logbook),
    history: countDoneByDay(view),
    open: selectToday(view),
    inbox: suggestFiling(pool.inbox, projects),
    projects,
    inactiveProjects: view.projects().filter(({ path }) => path).length - projects.length,
    checks,
    endOfDayChecks: checks.map(toCheck),
    tomorrow: tomorrow.slice(0, TOMORROW).map(toSuggestion),
    tomorrowTotal: tomorrow.length,
    week: week ? selectWeek(view) : undefined,
    omitted: countOmitted(view),
    tooOld: view.counts().tooOld,
    sources: view.listStatuses(),
  };
}

export function summarizeProjects(view: DayView): ProjectSummary[] {
  return listProjects(view).flatMap(
    ({ name, vault, path, isActive, note, drift, findFirstTask }) => {
      if (!path || !isActive) return [];
      return {
        name,
        vault,
        path,
        nextAction: note.nextAction ?? findFirstTask()?.title ?? null,
        successor: note.nextAction && findFirstTask()?.title,
        drift,
      };
    },
  );
}

/** Selects what the last seven days finished, and the open tasks that no day brings up by itself. */
export function selectWeek(view: DayView): Week {
  const to = view.clock.day;
  const from = addDays(to, 1 - WEEK_DAYS);
  const done = [...listFinishedByDay(view, from, to).values()].flat();
  const aged = [
    ...toTasks(view.pool().today).filter(
      (task) => isForgotten(task, to) && !view.listHindrances(task).includes('waiting'),
    ),
    ...view
      .anytime()
      .flatMap((item) => (item.isTooOld && !item.hold ? view.expand(item).task : [])),
  ];
  return {
    from,
    to,
    done: done.filter(({ status }) => status === 'done'),
    waiting: listDeferred(view, 'waiting'),
    someday: listDeferred(view, 'someday'),
    aged,
  };
}

function countDoneByDay(view: DayView): Review['history'] {
  const today = view.clock.day;
  const first = addDays(today, 1 - HISTORY_DAYS);
  const finished = listFinishedByDay(view, first, today);
  return Array.from({ length: HISTORY_DAYS }, (_, index) => {
    const day = addDays(first, index);
    return { day, done: finished.get(day)?.filter(({ status }) => status === 'done').length ?? 0 };
  });
}
