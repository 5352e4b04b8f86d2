import { expect, test } from 'vitest';
import { clockAt } from '../../src/core/clock';
import { mainReason, rank, toSuggestion } from '../../src/core/rank';

const clock = clockAt(Date.parse('2026-05-13T10:00:00Z'));
const candidate = (task, facts) => ({
  task: { source: 'vault', status: 'open', ...task },
  ...facts,
});

const SNOOZED = { code: 'snoozed', points: -40, why: 'snoozed' };

test.each([
  [{}, {}, 1.95, 'in the Inbox'],
  [{ due: '2026-05-13' }, {}, 10.75, 'due today'],
  [{ due: '2026-05-12' }, {}, 11.21, 'overdue by 1 day'],
  [{ due: '2026-04-13', priority: 'lowest' }, {}, 10.2, 'overdue by 30 days'],
  [{ due: '2025-01-01', priority: 'lowest' }, {}, 0.6, 'overdue by 497 days'],
  [{ due: '2025-01-01', priority: 'highest' }, {}, 4.35, 'overdue by 497 days'],
  [{ due: '2025-01-01', priority: 'high' }, { planned: true }, 12.4, 'high priority'],
  [{ due: '2025-01-01', priority: 'high', status: 'in-progress' }, {}, 12.4, 'high priority'],
  [{ due: '2026-12-01', priority: 'low' }, {}, 2.4, 'due in 202 days'],
  [{ scheduled: '2026-05-13', priority: 'highest' }, {}, 14, 'highest priority'],
  [{ scheduled: '2026-05-14', priority: 'medium' }, {}, 3.9, 'medium priority'],
  [{ status: 'in-progress' }, { planned: true }, 9.95, 'in progress'],
  [{}, { waitingSince: '2026-05-10' }, 2.25, 'in the Inbox for 3 days'],
  [{}, { waitingSince: '2020-01-01' }, 3.95, 'in the Inbox for 2324 days'],
  [{}, { sourcePoints: { code: 'asked', points: 12, why: 'asked for' } }, 13.95, 'asked for'],
  [{}, { sourcePoints: { ...SNOOZED, until: clock.now + 1 } }, -38.05, 'snoozed'],
  [{}, { sourcePoints: { ...SNOOZED, until: clock.now } }, 1.95, 'in the Inbox'],
  [{ habit: true, due: '2026-05-13' }, { planned: true }, 0, 'daily habit'],
])('%j with %j scores %d, mainly for "%s"', (task, facts, score, why) => {
  const [suggestion] = rank([candidate(task, facts)], clock, []).map(toSuggestion);
  expect([suggestion.score, mainReason(suggestion)]).toEqual([score, why]);
  expect(suggestion.reasons.reduce((sum, { points }) => sum + points, 0)).toBeCloseTo(score);
});

test('each reason has a code, which decides the main reason whatever the words are', () => {
  const sourcePoints = { code: 'asked', points: 1, why: 'normal priority' };
  const [suggestion] = rank([candidate({}, { sourcePoints })], clock, []).map(toSuggestion);
  expect(suggestion.reasons.map(({ code }) => code)).toEqual(['no-priority', 'asked']);
  expect(mainReason(suggestion)).toBe('normal priority');
});

test('ties go vault, Things, GitHub, and a habit follows even the lowest task', () => {
  const today = [
    candidate({ id: 'habit', habit: true }),
    candidate({ id: 'lowest', priority: 'lowest' }),
    candidate({ id: 'issue', source: 'github' }),
    candidate({ id: 'to-do', source: 'things' }),
  ];
  const ranked = rank([...today, candidate({ id: 'z' }), candidate({ id: 'a' })], clock, [
    'vault',
    'things',
    'github',
  ]);
  expect(ranked.map(({ candidate }) => candidate.task.id)).toEqual([
    'z',
    'a',
    'to-do',
    'issue',
    'lowest',
    'habit',
  ]);
});
