import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { count } from '../../../core/words';
import { Host } from '../kit/mount';
import { Button, Link, More, useRequest } from '../kit/parts';
import type { Box, Item, Row, Section } from './model';

/** Draws a section's rows where they were shown, with the counts and ticks of the latest sections. */
export function List({ section, latest }: { section: Section; latest: Section[] }): VNode {
  const { title, rows, whenEmpty, note, all } = section;
  const { running } = useContext(Host);
  // The agents' sections leave the page when they are empty.
  const now = latest.find((each) => each.title === title) ?? { rows: [], size: 0 };
  const current = new Set(now.rows.flatMap(({ items }) => items.map(({ key }) => key)));
  const isOutdated = ({ key }: Item): boolean => running.includes(key) || !current.has(key);
  const boxes = new Map(
    latest.flatMap(({ rows }) => rows.flatMap(({ key, box }) => (box ? [[key, box]] : []))),
  );
  // The button for a whole list leaves out the rows that have been dealt with meanwhile.
  const dealtWith = new Set(rows.flatMap(({ key, items }) => (items.some(isOutdated) ? key : [])));
  const tasks = all?.tasks.filter(({ id }) => !dealtWith.has(id));

  const drawRow = ({ key, vault, heading, box, items }: Row): VNode => (
    <li key={key} data-key={`${title}\n${key}`}>
      {heading && <h3>{heading}</h3>}
      {items.map((item, index) => (
        <div key={index && item.key} class={isOutdated(item) ? 'item outdated' : 'item'}>
          {box && (
            <Checkbox
              name={join([item.title, vault], ', ')}
              item={item}
              shown={box}
              latest={boxes.get(key) ?? box}
            />
          )}
          {box === null && <span class="no-box" />}
          <span class="title">
            {item.opens ? (
              <Link opens={item.opens}>{index > 0 ? item.title : <bdi>{item.title}</bdi>}</Link>
            ) : (
              <bdi>{item.title}</bdi>
            )}{' '}
            <span class="quiet">{join([index === 0 && vault, item.notes], ' · ')}</span>
            {item.details?.map((line) => (
              <span class="detail">
                <bdi>{line}</bdi>
              </span>
            ))}
          </span>
          <span class="controls">
            {item.controls.map((control) => (
              <Button
                key={control.label}
                {...control}
                about={join([items[0].title, vault], ', ')}
                item={item.key}
              />
            ))}
          </span>
        </div>
      ))}
    </li>
  );

  return (
    <section data-key={title} aria-label={title}>
      <div class="heading">
        <h2 tabIndex={-1}>
          {title} <span class="count">{now.size}</span>
        </h2>
        {note && <span class="quiet">{note}</span>}
        {all && all.tasks.length > 1 && (
          <Button
            label={all.label}
            command={all.command}
            argument={{ row: { tasks }, values: all.values }}
            about={count(all.tasks.length, 'task')}
            item={title}
          />
        )}
      </div>
      {rows.length === 0 && <p class={now.size > 0 ? 'unseen' : 'quiet'}>{whenEmpty}</p>}
      <ul>
        {rows.map(drawRow)}
        <More amount={section.size - rows.length} />
      </ul>
    </section>
  );
}

const join = (parts: (string | false | undefined)[], separator: string): string =>
  parts.filter(Boolean).join(separator);

/** A ticked task is in another section by now, and unticking it must act on it as it is there. */
function Checkbox(props: { name: string; item: Item; shown: Box; latest: Box }): VNode {
  const { name, item, shown, latest } = props;
  const { isTicked, ...request } = latest.isTicked === shown.isTicked ? shown : latest;
  const onClick = useRequest(request, item.key);
  // While the item's request runs, its box is left as the user set it.
  const checked = useContext(Host).running.includes(item.key) ? undefined : isTicked;
  return <input type="checkbox" aria-label={name} checked={checked} onClick={onClick} />;
}
