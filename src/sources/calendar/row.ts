import type { SourceRow } from '../contract/row';
import { nameCalendars } from './addresses';

export const row: SourceRow = {
  name: 'calendar',
  title: 'Calendar',
  product: 'a calendar',
  settings: [
    { key: 'addresses', variable: 'FRESHLIST_CALENDARS', type: 'addresses', isSecret: true },
    { key: 'email', variable: 'FRESHLIST_CALENDAR_EMAIL', type: 'text', isSecret: true },
  ],
  nameAddresses: nameCalendars,
  connectCommand: 'connectCalendar',
  fixes: [{ label: 'Connect Calendar', icon: 'calendar', command: 'connectCalendar' }],
  policies: [
    {
      data: 'Feeds',
      changes: 'yes',
      expensive: 'yes: a whole download',
      policy:
        'Fetched for every agenda and Refresh. Other reads use a copy until it is five minutes old.',
    },
    {
      data: 'Files',
      changes: 'yes',
      expensive: 'no',
      policy:
        'Read in full on every request. Their events are worked out again only after a change.',
    },
  ],
  minIntervalMs: 10_000,
  hasOnlyEvents: true,
  owns: () => false,
  supports: () => false,
};
