import { listFleetTasks } from '../../day/fleet-tasks';
import { listLostClaims } from '../../fleet/fleet-state';
import { listDeferred } from '../../day/anytime';
import type { App } from '../../app/app';
import { selectBriefing } from '../../day/briefing';
import type { LiveReads } from '../../day/live-reads';
import { findNextEdge, listSlots, selectNowAndNext } from '../../day/now-and-next';
import { summarizeProjects } from '../../day/review';
import { findNextRankingChange } from '../../day/suggestions';
import { isCurrent, dropRepeatedProblems, type SourceStatus } from '../../core/answers';
import { listEntries } from '../../changes/list';
import { isByAgent } from '../../core/changes';
import { findDayStart, MINUTE_MS, type Clock } from '../../core/clock';
import { hasTasks } from '../../sources';
import { RECENT_MS } from '../../sources/contract/source';
import { hasEveryTask } from '../../sources/words';
import { nameVault } from '../../vault';
import { foldLists, type Unfolded } from './folded-lists';
import type { DaySnapshot } from './protocol';
import { listReminderSlots, selectJustBegun } from './reminders';

export function takeSnapshot(
  app: App,
  { view, pending }: LiveReads,
  unfolded: Unfolded,
): DaySnapshot {
  const { clock, owners } = view;
  const { sources, ...briefing } = selectBriefing(view);
  const projects = summarizeProjects(view);
  const waiting = listDeferred(view, 'waiting');
  const agents = listFleetTasks(view);
  const outlines = view.vaults.flatMap((each) => {
    const { page } = each.overview();
    return page ? { ...page, vault: each.status.vault } : [];
  });
  const problems = sources.flatMap(({ name, problems }) =>
    problems.map((problem) => ({ ...problem, source: name })),
  );
  const slots = listSlots([...briefing.today, ...briefing.upcoming], briefing.events, clock);
  const reminded = listReminderSlots(view);
  return {
    vaults: app.vaults.map(({ root, label }) => ({ root, label, name: label ?? nameVault(root) })),
    lists: {
      ...briefing,
      outlines,
      hasDays: view.vaults.length === 0 || view.vaults.some((each) => each.overview().hasDays),
      projects,
      waiting,
      agents,
      lostClaims: pending.some(hasTasks) ? [] : listLostClaims(view, agents),
      agentChanges: countAgentChanges(app, clock),
      folded: foldLists(view, { ...briefing, outlines, projects, waiting }, unfolded),
      problems: dropRepeatedProblems(problems),
      down: sources.filter((source) => !isCurrent(source)).map(({ name }) => name),
      pending,
      isWhole: hasEveryTask(sources, pending),
    },
    clock,
    sources,
    nowAndNext: selectNowAndNext(slots, clock),
    justBegun: selectJustBegun(reminded, clock.now).map(({ task, start }) => `${start} ${task.id}`),
    staleAt: [
      ...[...owners.claims.values()].map(({ expiresAt }) => Date.parse(expiresAt)),
      ...agents.flatMap(({ restingUntil }) => (restingUntil ? Date.parse(restingUntil) : [])),
      findNextEdge([...slots, ...reminded], clock),
      findNextRankingChange(view, [...briefing.next, ...briefing.fallback]),
      ...listExpiries(sources, clock),
    ].reduce((soonest, end) => Math.min(soonest, end)),
  };
}

/** No watcher hears of a change to a feed, so its events are read again when their copy is no longer recent. */
const listExpiries = (sources: SourceStatus[], { now }: Clock): number[] =>
  sources
    .filter((source) => !hasTasks(source))
    .map(({ readAt }) => Date.parse(readAt ?? '') + RECENT_MS)
    .map((expiry) => (expiry > now ? expiry : now + MINUTE_MS));

function countAgentChanges(app: App, { day, timekeeping }: Clock): number {
  const entries = listEntries(app, findDayStart(day, timekeeping));
  return entries.filter(([entry]) => isByAgent(entry) && entry.undoneBy === undefined).length;
}
