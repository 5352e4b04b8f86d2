import { expect, test } from 'vitest';
import { serve } from '../support/mcp';
import { makeVault, note, TODAY } from '../support/vault';

test('the command line and MCP keep the lines of a text, and write to other days', async () => {
  const text = '- Met\r\n- [ ] Send\r\n## Notes';
  const item = ['- Met', '  - [ ] Send', '  \\## Notes'];
  const files = { [TODAY]: note('## Captures', '## Work Log'), 'A.md': '- [ ] Fly\n' };

  const typed = makeVault(files);
  await typed.json('capture', text);
  await typed.json('log', text);
  await typed.json('add', 'Pack', '--to', 'tomorrow');
  await typed.json('move', await typed.idOf('Fly'), '2026-05-14');

  const { vault: called, raw } = await serve(makeVault(files));
  await raw('capture', { content: text });
  await raw('log_work', { content: text });
  await raw('add_task', { text: 'Pack', to: 'tomorrow' });
  await raw('update_task', { id: await called.idOf('Fly'), move_to: '2026-05-14' });

  for (const vault of [typed, called])
    expect([vault.read(), vault.read('Daily/2026-05-14.md')]).toEqual([
      note('## Captures', ...item, '## Work Log', ...item),
      note('- [ ] Pack', '- [ ] Fly'),
    ]);
});
