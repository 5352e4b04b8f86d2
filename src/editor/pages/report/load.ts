import { findOutage, freshnessInWords, titleSource, withoutOutage } from '../../../sources/words';
import type { Session } from '../../window/session';
import { linkProblem } from '../kit/links';
import type { ReportModel } from './model';

export async function loadReport({ engine }: Session): Promise<ReportModel> {
  const { sources, clock, pending } = await engine.report();
  const outage = findOutage(sources);
  return [
    ...(outage ? [{ heading: outage.summary, problems: [linkProblem(outage.problem)] }] : []),
    ...sources.map(withoutOutage).map((source) => ({
      ...source,
      heading: freshnessInWords(source, clock),
      problems: source.problems.map(linkProblem),
    })),
    ...pending.map((source) => ({
      heading: `${titleSource(source)}: still reading`,
      problems: [],
    })),
  ];
}
