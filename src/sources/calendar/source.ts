// This file joins the user's calendars into one reading. One that fails does not lose the others.
import type { Problem, SourceStatus } from '../../core/answers';
import type { Clock } from '../../core/clock';
import type { DayRange } from '../../core/day';
import { summarizeError } from '../../core/refusal';
import { joinParts, momentInWords, quoteTitle } from '../../core/words';
import { isFileAddress, splitAddresses } from '../contract/addresses';
import type { OpenWith } from '../contract/row';
import type { FoundEvents } from '../contract/source';
import { nameCalendars } from './addresses';
import { FeedReader } from './feed';
import { FileReader } from './file';
import type { CalendarRead, CalendarReader } from './reader';
import { row } from './row';
import { CalendarStore } from './store';

interface NamedRead extends CalendarRead {
  name: string;
}

/** The source is in the first of these states that any calendar is in. */
const WORST_FIRST = ['failed', 'cached', 'fresh'] as const;

export const open: OpenWith = (context) => {
  const { settings, stateFolder } = context;
  const addresses = splitAddresses(settings.addresses);
  const names = nameCalendars(addresses);
  const calendars = addresses.map((address, index) => {
    const store = new CalendarStore(stateFolder, address);
    const reader: CalendarReader = isFileAddress(address)
      ? new FileReader(address, settings.email, store)
      : new FeedReader(address, context, store);
    return { name: names[index] ?? row.title, store, reader };
  });
  return {
    async read(request) {
      const { clock } = request;
      const reads = await Promise.all(
        calendars.map(async ({ name, reader }) => ({ name, ...(await reader.read(request)) })),
      );
      return {
        status: describeStatus(reads),
        details: Object.fromEntries(reads.map((read) => [read.name, describeRead(read, clock)])),
        blindSpots: calendars.flatMap(({ store }) => store.problem ?? []).slice(0, 1),
        tasks: () => [],
        lists: () => ({ today: [], inbox: [], logbook: [] }),
        listEvents(days) {
          const found = reads.map((read) => listEvents(read, days, clock));
          return {
            events: found.flatMap(({ events }) => events),
            problems: found.flatMap(({ problems }) => problems),
          };
        },
      };
    },
  };
};

function describeStatus(reads: NamedRead[]): SourceStatus {
  const state = WORST_FIRST.find((each) => reads.some((read) => read.state === each)) ?? 'fresh';
  const times = reads.flatMap(({ at }) => at ?? []);
  const problems = reads.flatMap(({ name, failure }): Problem[] =>
    failure ? [{ code: failure.code, message: `${name} ${failure.message}` }] : [],
  );
  return {
    name: row.name,
    state,
    readAt: times.length > 0 ? new Date(Math.min(...times)).toISOString() : null,
    ...(state === 'cached' && problems.length === 0 && { recent: true }),
    problems,
  };
}

const describeRead = ({ at, edition }: NamedRead, clock: Clock): string =>
  joinParts([
    edition?.title && quoteTitle({ title: edition.title }),
    at === undefined ? 'failed' : `as of ${momentInWords(new Date(at).toISOString(), clock)}`,
  ]);

function listEvents({ name, edition }: NamedRead, days: DayRange, clock: Clock): FoundEvents {
  try {
    const { events = [], problems = [] } = edition?.listEvents(days, clock.timekeeping) ?? {};
    return {
      events,
      problems: problems.map((each) => ({ ...each, message: `${name}: ${each.message}` })),
    };
  } catch (error) {
    return { events: [], problems: [summarizeError(error, `${name}: `)] };
  }
}
