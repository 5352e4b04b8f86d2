import type { VNode } from 'preact';
import { weekdayName } from '../../../core/day';
import { count, dayInFull } from '../../../core/words';
import { mount } from '../kit/mount';
import { Link, Problems } from '../kit/parts';
import { List } from './list';
import type { ReviewModel } from './model';

function Chart({ history, day: today }: ReviewModel): VNode {
  const most = Math.max(1, ...history.map(({ done }) => done));
  const total = history.reduce((sum, { done }) => sum + done, 0);
  const bars = history.map(({ day, done }) => {
    const label = `${dayInFull(day)}: ${done} done`;
    return (
      <li class={day === today ? 'today' : ''} title={label} aria-label={label}>
        <span>{done || ''}</span>
        <span class="bar" style={{ height: `${Math.max(1, (done / most) * 60)}px` }} />
        <span class="quiet">{weekdayName(day).slice(0, 2)}</span>
      </li>
    );
  });
  return (
    <figure>
      <ol class="chart">{bars}</ol>
      <figcaption class="quiet">{`${total} done in the last ${count(history.length, 'day')}`}</figcaption>
    </figure>
  );
}

mount<ReviewModel>(({ shown, latest }) => (
  <>
    <h1>{shown.title}</h1>
    <p class="quiet">
      {shown.dailyNotes.map(({ text, opens }) => [<Link opens={opens}>{text}</Link>, ' · '])}
      {shown.freshness}
    </p>
    <Problems problems={shown.problems} />
    <Chart {...latest} />
    {shown.sections.map((section) => (
      <List key={section.title} section={section} latest={latest.sections} />
    ))}
    {shown.leftOut && <footer class="quiet">Left out: {shown.leftOut}.</footer>}
  </>
));
