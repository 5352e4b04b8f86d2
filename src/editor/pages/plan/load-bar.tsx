import type { VNode } from 'preact';
import { minutesInWords } from '../../../core/words';
import type { Load } from './model';
import { loadInWords } from './words';

/** A week's column has no room for the second unit of "1 h 30 min". */
const inBrief = (minutes: number): string => minutesInWords(minutes).replace(/(?<=h \d+) min/, '');

/** The bar stands for the working hours: what is taken or past, then what is planned, and then what is left or too much. */
export function LoadBar({ load }: { load: Load }): VNode {
  const { work, free, planned, lacksEvents } = load;
  const parts = {
    taken: work - free,
    planned: Math.min(planned, free),
    over: planned - free,
    left: free - planned,
  };
  const label = loadInWords(load);
  return (
    <div
      class="load"
      role="img"
      aria-label={label}
      title={`${label}\nGrey is the working time that is taken or past.`}
    >
      <div class="load-bar">
        {Object.entries(parts).map(
          ([name, minutes]) => minutes > 0 && <span class={name} style={{ flexGrow: minutes }} />,
        )}
      </div>
      <div class="load-words">
        {planned > 0 && (
          <span class={parts.over > 0 ? 'planned too-much' : 'planned'}>
            <b>{inBrief(planned)}</b> planned
          </span>
        )}
        <span>
          <b>{inBrief(free)}</b> free{lacksEvents && '?'}
        </span>
      </div>
    </div>
  );
}
