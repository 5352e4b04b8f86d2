import { problemInWords, type FreshnessReport, type Review } from '../core/answers';
import type { Clock } from '../core/clock';
import {
  count,
  countsInWords,
  dayInFull,
  freshnessInWords,
  plainTitle,
  shorten,
} from '../core/words';
import { block, harmless, ink, widest } from './ink';
import { freshness, suggestionLines, taskBlock, taskLines } from './print';

const BARS = '▁▂▃▄▅▆▇█';

export function printReview(review: Review, clock: Clock): string[] {
  const { history, inbox, projects, inactiveProjects, endOfDayChecks } = review;
  const most = Math.max(...history.map(({ done }) => done));
  const total = history.reduce((sum, { done }) => sum + done, 0);
  const chart = history.map(({ done }) =>
    done === 0 ? '·' : BARS.charAt(Math.ceil((done / most) * BARS.length) - 1),
  );
  const leftOut = countsInWords({
    ...review.omitted,
    'inactive among the projects': inactiveProjects,
  });
  return [
    ink('bold', `Review of ${dayInFull(review.day)}`),
    `${ink('green', chart.join(''))}  ${ink('dim', `${total} done in ${count(history.length, 'day')}`)}`,
    ...taskBlock('Done today', review.done, clock),
    ...taskBlock('Still open', review.open, clock),
    ...block(
      `Inbox (${inbox.length})`,
      taskLines(inbox, ({ project }) => [project ? `→ ${project}` : 'unfiled']),
    ),
    ...block(
      `Projects (${projects.length})`,
      projects.flatMap(({ name, nextAction, drift }) => [
        `${harmless(name)}  ${ink('dim', shorten(plainTitle(nextAction ?? ''), 100))}`,
        ...drift.map(({ kind, message }) => `  ${ink('yellow', `${kind}: ${message}`)}`),
      ]),
    ),
    ...block(
      'End-of-Day checks',
      endOfDayChecks.map(({ label, checked }) => `[${checked ? 'x' : ' '}] ${harmless(label)}`),
    ),
    ...block('Tomorrow', suggestionLines(review.tomorrow)),
    ...(leftOut ? ['', ink('dim', `Left out: ${leftOut}`)] : []),
    ...freshness(review.sources, clock),
  ];
}

export function printReport({ day, sources }: FreshnessReport, clock: Clock): string[] {
  return [
    ink('bold', `Freshness Report for ${dayInFull(day)}`),
    ...sources.flatMap((source) => {
      const width = widest(Object.keys(source.details));
      return block(freshnessInWords(source, clock), [
        ...source.problems.map((problem) => ink('yellow', `! ${problemInWords(problem)}`)),
        ...Object.entries(source.details).map(
          ([name, value]) => `${ink('dim', name.padEnd(width))}  ${harmless(value)}`,
        ),
        ...source.policies.flatMap(({ data, changes, expensive, policy }) => [
          '',
          data,
          `  ${ink('dim', `Does it change? ${changes}. Is it expensive to read? ${expensive}.`)}`,
          `  ${policy}`,
        ]),
      ]);
    }),
  ];
}
