import { dropRepeatedProblems } from '../../core/answers';
import { toTasks } from '../../core/lists';
import { tidyNotes } from '../../core/task-notes';
import { momentInWords } from '../../core/words';
import type { Reading } from '../contract/source';
import type { KnownIssues } from './known';
import { checkIssues } from './checks';
import { checkLinks } from './linked';
import { buildLists, toCandidates } from './lists';

export function toReading(known: KnownIssues): Reading {
  const { state, readAt, issues, login, clock } = known;
  const { searchedAt, older } = known.search;
  const candidates = toCandidates(known, clock.day);
  const checks = new Map<string, Promise<Reading>>();
  const problems = [...known.problems, known.cache.problem ?? []].flat();
  return {
    status: {
      name: 'github',
      state,
      readAt: new Date(readAt).toISOString(),
      ...(older && { older }),
      problems: dropRepeatedProblems(problems),
    },
    details: {
      API: known.base,
      Account: login,
      'Last search': searchedAt ? momentInWords(new Date(searchedAt).toISOString(), clock) : 'none',
    },
    blindSpots: known.blindSpots,
    tasks: () => toTasks(candidates),
    lists: (day) =>
      buildLists(day, day === clock.day ? candidates : toCandidates(known, day), known.closedLinks),
    readNotes: ({ id }) => Promise.resolve(tidyNotes(issues.get(id)?.body)),
    mayRecover: known.mayRecover,
    lookUpLinks: async (aliases) => toReading(await checkLinks(known, aliases)),
    verify(ids, { forClaim } = { forClaim: false }) {
      // Requests that share this reading share its checks. A claim's check must begin after the claim was taken.
      const shared = forClaim ? undefined : checks.get(ids.join());
      const checked =
        shared ?? checkIssues(known, ids, forClaim ? 'claim' : 'thread').then(toReading);
      checks.set(ids.join(), checked);
      return checked;
    },
  };
}
