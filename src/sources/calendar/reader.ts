import type { Problem, SourceStatus } from '../../core/answers';
import type { ReadRequest } from '../contract/source';
import type { Edition } from './edition';

/** A reader reads one calendar, and lives as long as the app. */
export interface CalendarReader {
  /** A read never rejects. Its failure is a part of what it returns. */
  read(request: ReadRequest): Promise<CalendarRead>;
}

export interface CalendarRead extends Pick<SourceStatus, 'state'> {
  /** The edition is as of this time. Both are absent if the read has failed. */
  at?: number;
  edition?: Edition;
  /** The message goes on from the calendar's name. */
  failure?: Problem;
}
