import { expect, test } from 'vitest';
import { TODAY, makeVault, note, titles } from '../support/vault';

const YESTERDAY = TODAY.replace('05-13', '05-12');

test.each([
  ['## Not today', '## Today', 1],
  ['## Heute', '## Morgen', 1],
  ['## 明日の作業', '## 本日の作業', 1],
  ['## Tomorrow\n### Acme', '## Today\n### Acme', 1],
  ['## Tomorrow\n### Acme', '## Today\n### Birch', 2],
  ['## Acme today', '## Birch today', 2],
  ['## Backlog', '## Birch', 2],
])('the only task under %j, which is under %j the day after, is %i', async (from, to, count) => {
  const { today } = await makeVault({
    [YESTERDAY]: note(from, '- [ ] Oil', to),
    [TODAY]: note(from, to, '- [ ] Oil'),
  }).briefing();
  expect(titles(today)).toHaveLength(count);
});
