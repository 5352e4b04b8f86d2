import type { App } from '../../app/app';
import { briefingOf, reportOf } from '../../app/briefing';
import type { LivePicture } from '../../app/live';
import { activeProjects, reviewOf } from '../../app/review';
import { isWhole, problemInWords } from '../../core/answers';
import { dayEndsAt } from '../../core/clock';
import type { Snapshot } from './protocol';

export function snapshotOf(
  app: App,
  { picture, notebook, pending, looksAhead }: LivePicture,
): Snapshot {
  const { clock, owners } = picture;
  const { sources, ...briefing } = briefingOf(picture);
  const problems = sources.flatMap(({ name, problems }) =>
    problems.map((problem) => ({ ...problem, source: name })),
  );
  return {
    content: {
      ...briefing,
      page: notebook.page,
      projects: activeProjects(notebook, clock.day, briefing.logbook),
      problems: [
        ...new Map(problems.map((problem) => [problemInWords(problem), problem])).values(),
      ],
      down: sources.filter(({ state }) => state !== 'fresh').map(({ name }) => name),
      pending,
      isWhole: isWhole(sources, pending),
    },
    clock,
    report: reportOf(app, picture),
    review: looksAhead ? reviewOf(picture, notebook) : undefined,
    staleAt: [...owners.claims.values()].reduce(
      (soonest, { expiresAt }) => Math.min(soonest, Date.parse(expiresAt)),
      dayEndsAt(clock),
    ),
  };
}
