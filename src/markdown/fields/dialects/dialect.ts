/** The fields are in the order in which Obsidian Tasks writes them. */
export const FIELD_ORDER = [
  'id',
  'dependsOn',
  'priority',
  'recurrence',
  'onCompletion',
  'created',
  'start',
  'scheduled',
  'due',
  'cancelled',
  'done',
] as const;

export type FieldName = (typeof FIELD_ORDER)[number];

const DATE_FIELDS = new Set(FIELD_ORDER.slice(FIELD_ORDER.indexOf('created')));

export const isDateField = (name: FieldName): boolean => DATE_FIELDS.has(name);

/** A field spans `start` to `end` of a task's text, its marks included. */
export interface Field {
  name: FieldName;
  value: string;
  dialect: 'emoji' | 'dataview' | 'kanban';
  start: number;
  end: number;
}

/** A dialect is one way of writing fields on a task's line. */
export interface Dialect {
  /** The opener matches where a field of this dialect may begin. */
  opener: RegExp;
  /** This must look at a bounded stretch of the text, or a line full of openers would take quadratic time. */
  read(text: string, start: number): Field | undefined;
}

/** Freshlist can add fields in a written dialect, as well as read them. */
export interface WrittenDialect extends Dialect {
  /** The gap goes between a field and the text before it. */
  gap: string;
  write(name: FieldName, value: string): string;
}

/** This pattern matches the English months, in full or abbreviated. */
export const MONTH =
  'jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?';
