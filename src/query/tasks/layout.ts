import { Refusal } from '../../core/refusal';
import { quote } from '../records/error';
import { readProperty } from './instructions';

/** These are the options that `hide` and `show` take, and whether each is shown by default. */
const SHOWN = {
  backlink: true,
  'cancelled date': true,
  'created date': true,
  'depends on': true,
  'done date': true,
  'due date': true,
  'edit button': true,
  'group count': false,
  id: true,
  'nested backlink': true,
  'on completion': true,
  'postpone button': true,
  priority: true,
  'recurrence rule': true,
  'scheduled date': true,
  'start date': true,
  tags: true,
  'task count': true,
  toolbar: true,
  tree: false,
  urgency: false,
};

export type LayoutOption = keyof typeof SHOWN;
const OPTIONS = Object.keys(SHOWN) as LayoutOption[];

/** A layout is how a query asks to be drawn. Each front end follows as much of it as makes sense there. */
export interface QueryLayout {
  shows: Record<LayoutOption, boolean>;
  isShort: boolean;
  /** `explain` asks for this: every instruction that was applied, with presets and placeholders filled in. */
  explanation?: string[];
}

export const defaultLayout = (): QueryLayout => ({ shows: { ...SHOWN }, isShort: false });

/** Any text after a known option is ignored, which is how `hide backlinks` works. */
export function parseLayoutOption(text: string): LayoutOption {
  const option = OPTIONS.find((each) => text.toLowerCase().startsWith(each));
  if (!option)
    throw new Refusal(
      'invalid',
      `${quote(text)} cannot be hidden or shown. Use one of ${OPTIONS.join(', ')}.`,
    );
  return option;
}

/** Returns the instructions that a note's `TQ_…` properties put before each of its queries. */
export function noteDefaults(properties: Record<string, unknown>): string {
  const toggle = (name: string, on: string, off: string): string => {
    const value = readProperty(properties, name);
    if (value === undefined) return '';
    return value ? on : off;
  };
  const extra = readProperty(properties, 'TQ_extra_instructions');
  return [
    toggle('TQ_explain', 'explain', ''),
    toggle('TQ_short_mode', 'short mode', 'full mode'),
    ...OPTIONS.map((each) =>
      toggle(`TQ_show_${each.replaceAll(' ', '_')}`, `show ${each}`, `hide ${each}`),
    ),
    typeof extra === 'string' ? extra : '',
  ].join('\n');
}
