import type { SourceRow } from '../../../src/sources/contract/row';

/** A source that the product does not have: a shopping list in one JSON file. */
export const row: SourceRow = {
  name: 'shopping',
  title: 'Shopping',
  product: 'a shopping list',
  settings: [{ key: 'file', variable: 'SHOPPING_FILE', type: 'path' }],
  connectCommand: 'connectShopping',
  fixes: [],
  policies: [],
  owns: (id) => id.startsWith('item#'),
  supports: (_, kind) => kind === 'status',
  linkIn(title) {
    const id = /^shopping:\/\/(item#\d+)$/.exec(title)?.[1];
    return id ? { id, source: 'shopping', alias: id } : undefined;
  },
};
