import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { Host, mount } from '../kit/mount';
import { Button, Link } from '../kit/parts';
import type { ChangeRow, ChangesModel } from './model';

function Change({ receipt, time, summary, notes, opens, undo }: ChangeRow): VNode {
  const isRunning = useContext(Host).running.includes(receipt);
  return (
    <li data-key={receipt} class={isRunning ? 'item change outdated' : 'item change'}>
      <time class="quiet">{time}</time>
      <span class="title">
        <Link opens={opens}>{undo ? summary : <s>{summary}</s>}</Link>{' '}
        <span class="quiet">{notes}</span>
      </span>
      <span class="controls">
        {undo && <Button {...undo} label="Undo" about={summary} item={receipt} />}
      </span>
    </li>
  );
}

function Older({ label, note, query }: Required<ChangesModel>['more']): VNode {
  const { ask } = useContext(Host);
  return (
    <li data-key="older" class="item older">
      <button onClick={() => ask(query)}>{label}</button>
      <span class="quiet">{note}</span>
    </li>
  );
}

const listRows = ({ days }: ChangesModel): ChangeRow[] =>
  days.flatMap(({ authors }) => authors.flatMap(({ rows }) => rows));

function Changes({
  shown: { days, more },
  latest,
}: Record<'shown' | 'latest', ChangesModel>): VNode {
  // A change that has been undone is marked at once, even while rows hold still.
  const current = new Map(listRows(latest).map((row) => [row.receipt, row]));
  return (
    <>
      <h1>Recent Changes</h1>
      <p class="quiet">
        {days.length > 0
          ? 'What you and your agents changed through Freshlist in the last 7 days.'
          : 'Nothing was changed through Freshlist in the last 7 days.'}
      </p>
      {days.map(({ title, authors }, index) => (
        <section key={title} data-key={title} aria-label={title}>
          <h2 tabIndex={-1}>{title}</h2>
          {authors.map(({ name, rows }) => (
            <div key={name} role="group" aria-label={name}>
              <h3>{name}</h3>
              <ul>
                {rows.map((row) => (
                  <Change key={row.receipt} {...(current.get(row.receipt) ?? row)} />
                ))}
              </ul>
            </div>
          ))}
          <ul>{more && index === days.length - 1 && <Older {...more} />}</ul>
        </section>
      ))}
    </>
  );
}

mount(Changes, (model) => listRows(model).map(({ receipt }) => receipt));
