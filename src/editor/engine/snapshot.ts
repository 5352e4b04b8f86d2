import { fleetTasks } from '../../fleet/activity';
import { deferredTasks } from '../../day/anytime';
import type { App } from '../../app/app';
import { briefingOf, reportOf } from '../../day/briefing';
import type { LiveReads } from '../../day/live-reads';
import { overviewOf } from '../../day/read-result';
import { activeProjects, reviewOf } from '../../day/review';
import { isWhole, problemInWords } from '../../core/answers';
import { dayEndsAt } from '../../core/clock';
import { withoutOutage } from '../../sources/words';
import { branchesOf, type Unfolded } from './branches';
import type { Snapshot } from './protocol';

export function snapshotOf(
  app: App,
  { readResult, pending, looksAhead }: LiveReads,
  unfolded: Unfolded,
  review: { week: boolean },
): Snapshot {
  const { clock, owners } = readResult;
  const overview = overviewOf(readResult);
  const { sources, ...briefing } = briefingOf(readResult);
  const projects = activeProjects(readResult);
  const waiting = deferredTasks(readResult, 'waiting');
  const agents = fleetTasks(readResult);
  const problems = sources.flatMap(({ name, problems }) =>
    problems.map((problem) => ({ ...problem, source: name })),
  );
  return {
    content: {
      ...briefing,
      page: overview.page,
      hasDays: overview.hasDays ?? true,
      projects,
      waiting,
      agents,
      branches: branchesOf(readResult, { ...briefing, projects, waiting }, unfolded),
      problems: [
        ...new Map(problems.map((problem) => [problemInWords(problem), problem])).values(),
      ],
      down: sources.filter(({ state }) => state !== 'fresh').map(({ name }) => name),
      pending,
      isWhole: isWhole(sources.map(withoutOutage), pending),
    },
    clock,
    report: reportOf(app, readResult),
    review: looksAhead ? reviewOf(readResult, review) : undefined,
    staleAt: [
      ...[...owners.claims.values()].map(({ expiresAt }) => expiresAt),
      ...agents.flatMap(({ restingUntil }) => restingUntil ?? []),
    ].reduce((soonest, end) => Math.min(soonest, Date.parse(end)), dayEndsAt(clock)),
  };
}
