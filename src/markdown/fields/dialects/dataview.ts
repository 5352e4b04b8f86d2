import { matchAt } from '../../text/cursor';
import { FIELD_ORDER, type FieldName, type WrittenDialect } from './dialect';

const toKey = (name: FieldName): string =>
  name === 'recurrence' ? 'repeat' : name === 'done' ? 'completion' : name;

const NAMES = new Map(FIELD_ORDER.map((name) => [toKey(name).toLowerCase(), name]));

const FIELD = /[[(] ?(\w{2,12})::\s{0,8}(\[\[[^[\]]{1,80}\]\] ?|[^[\]()]*)[\])]/y;

/** Dataview writes inline fields as `[due:: 2026-03-10]` or `(due:: 2026-03-10)`. */
export const dataview: WrittenDialect = {
  opener: /[[(] ?\w{2,12}::/,
  // With one space, Markdown would read two bracketed fields as a reference link.
  gap: '  ',

  read(text, start) {
    const [whole = '', key = '', value = ''] = matchAt(FIELD, text, start) ?? [];
    const name = NAMES.get(key.toLowerCase());
    return (
      name && { name, value: value.trim(), dialect: 'dataview', start, end: start + whole.length }
    );
  },

  write: (name, value) => `[${toKey(name)}:: ${value}]`,
};
