import { isCurrent, type SourceStatus } from '../../core/answers';
import type { Clock } from '../../core/clock';
import { count, joinParts, momentInWords } from '../../core/words';
import { hasTasks } from '../../sources';
import { findOutage, freshnessInWords, titleSource } from '../../sources/words';
import type { DaySnapshot } from '../engine/protocol';
import { withoutIcons } from './escape';

export interface Freshness {
  /** The text is for the status bar, and starts with an icon. */
  text: string;
  isWarning: boolean;
  /** Each source has a line, which says what is wrong with it if anything is. */
  lines: string[];
  /** The warning tops the sidebar when the answer is partial or cached. */
  warning: string | undefined;
}

/** Says in words how far a snapshot can be trusted. */
export function describeFreshness({ lists, sources, clock }: DaySnapshot): Freshness {
  const troubles = listTroubles(sources, clock);
  const oldest = findOldestRead(sources);
  const waiting = lists.pending.map((source) => `reading ${titleSource(source)}`);
  const isWarning = troubles.length > 0;
  const parts = [
    oldest && String(lists.today.length),
    ...(isWarning ? troubles.map(({ brief }) => brief) : [oldest && momentInWords(oldest, clock)]),
    ...waiting,
    !isWarning && lists.problems.length > 0 && count(lists.problems.length, 'problem'),
  ];
  const icon = isWarning ? 'warning' : waiting.length > 0 ? 'sync~spin' : 'check';
  return {
    text: `$(${icon}) ${withoutIcons(joinParts(parts))}`,
    isWarning,
    lines: [
      ...(oldest ? [`${count(lists.today.length, 'task')} open today`] : []),
      ...sources.filter(isCurrent).map((source) => freshnessInWords(source, clock)),
      ...troubles.map(({ cause }) => cause),
    ],
    // A view's message has no line breaks. With several problems it gives only each source's state,
    // and the causes are under Left out.
    warning:
      troubles.length > 1
        ? `${troubles.map(({ summary }) => summary).join('. ')}. Left out has the causes.`
        : troubles[0]?.cause,
  };
}

/** The age that is shown is the tasks'. A source of events has its own line. */
const findOldestRead = (sources: SourceStatus[]): string | undefined =>
  sources
    .filter(hasTasks)
    .flatMap(({ readAt }) => readAt ?? [])
    .sort()[0];

/** Describes each source that is down, and the claims' store if that is, at three lengths. */
function listTroubles(
  sources: SourceStatus[],
  clock: Clock,
): Record<'brief' | 'summary' | 'cause', string>[] {
  const troubles = sources
    .filter((source) => !isCurrent(source))
    .map((source) => {
      const { state, readAt, problems } = source;
      const summary = freshnessInWords(source, clock);
      return {
        brief: `${titleSource(source)} ${readAt && state !== 'failed' ? `from ${momentInWords(readAt, clock)}` : 'failed'}`,
        summary,
        cause: `${summary}. ${problems[0]?.message ?? ''}`,
      };
    });
  const outage = findOutage(sources);
  if (!outage) return troubles;
  const { title, summary, problem } = outage;
  return [...troubles, { brief: `${title} failed`, summary, cause: problem.message }];
}

/** Gives the time of the oldest read and any source that is missing, to go beside a query's results. */
export function whenRead({ lists, sources, clock }: DaySnapshot): string {
  const oldest = findOldestRead(sources);
  const missing = [...sources.filter(({ readAt }) => !readAt), ...lists.pending];
  const without = missing.filter(hasTasks).map((source) => `without ${titleSource(source)}`);
  return joinParts([oldest && `read ${momentInWords(oldest, clock)}`, ...without]);
}
