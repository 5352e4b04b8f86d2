import type { Day } from '../../core/day';
import type { Edit } from '../../core/edit';
import { formatHours } from '../../core/hours';
import type { NewStatus } from '../../core/task';
import { dayInWords } from '../../core/words';

const STATUS_WORDS: Record<NewStatus, { changed: string; unchanged: string }> = {
  done: { changed: 'Finished', unchanged: 'Already finished' },
  cancelled: { changed: 'Cancelled', unchanged: 'Already cancelled' },
  open: { changed: 'Reopened', unchanged: 'Already open' },
};

/** Says what an edit did, in a few words that hold none of the user's text. */
export function editInWords(edit: Edit, isChanged: boolean, today: Day): string {
  switch (edit.kind) {
    case 'status':
      return STATUS_WORDS[edit.status][isChanged ? 'changed' : 'unchanged'];
    case 'start':
      return isChanged ? 'Started' : 'Already in progress';
    case 'postpone':
      return edit.day === today
        ? 'Scheduled for today'
        : `Postponed to ${dayInWords(edit.day, today)}`;
    case 'waiting':
      return edit.isOn ? 'Marked as waiting' : 'Not waiting';
    case 'someday':
      return edit.isOn ? 'Kept for someday' : 'Not kept for someday';
    case 'priority':
      return `Priority set to ${edit.priority ?? 'none'}`;
    case 'title':
      return 'Reworded';
    case 'date': {
      const name = edit.name === 'due' ? 'Deadline' : 'Scheduled date';
      return edit.day ? `${name} set to ${dayInWords(edit.day, today)}` : `${name} cleared`;
    }
    case 'time':
      return edit.hours ? `Time set to ${formatHours(edit.hours)}` : 'Time cleared';
    case 'estimate':
      return edit.minutes ? `Estimate set to ${edit.minutes} min` : 'Estimate cleared';
    case 'tags':
      return isChanged ? 'Tags changed' : 'Its tags were already so';
    case 'notes':
      return isChanged ? 'Notes added' : 'Its notes already end with that';
    case 'after':
      return isChanged ? 'Dependency added' : 'It already waits for that';
    case 'move':
      return 'Moved';
  }
}
