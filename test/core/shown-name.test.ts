import { expect, test } from 'vitest';
import { shownName } from '../../src/core/words';

test.each([
  ['pages/Garden___Shed%3A roof.md', 'Garden/Shed: roof'],
  ['pages/100% done.md', '100% done'],
  ['Notes/a___b%3A.md', 'a___b%3A'],
])('%s is shown as %s', (path, name) => expect(shownName(path)).toBe(name));
