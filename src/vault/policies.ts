// This file says, for `doctor` and the freshness report, what is kept of a vault and for how long.
import type { Policy } from '../core/answers';

export const POLICIES: Policy[] = [
  {
    data: 'Settings, recent daily notes, inbox, projects',
    changes: 'yes',
    expensive: 'no',
    policy: 'Read in full on every request.',
  },
  {
    data: 'The rest of the vault',
    changes: 'yes',
    expensive: 'in a large vault',
    policy:
      'Every note is listed and stat-ed on every request, and read again if it may have changed. Refresh reads every byte.',
  },
  {
    data: 'The index of parsed notes',
    changes: 'with the notes',
    expensive: 'no',
    policy:
      'Kept in the state folder for a vault of 100 notes or more. A note is taken from it only while that note is unchanged, by the rules above.',
  },
  {
    data: 'Hand-off note',
    changes: 'only when written on purpose',
    expensive: 'no',
    policy: 'Kept, read at a cold start, and shown with its date.',
  },
];
