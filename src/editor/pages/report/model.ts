import type { Policy } from '../../../core/answers';
import type { Phrase } from '../kit/protocol';

/** The report has a part for each source, and one for the claims' store if that has failed. */
export type ReportModel = {
  heading: string;
  problems: Phrase[];
  details?: Record<string, string>;
  policies?: Policy[];
}[];
