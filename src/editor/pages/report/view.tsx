import { h, type VNode } from 'preact';
import { mount } from '../kit/mount';
import { Problems } from '../kit/parts';
import type { ReportModel } from './model';

const toRow = (tag: 'th' | 'td', texts: string[]): VNode => (
  <tr>{texts.map((text) => h(tag, {}, text))}</tr>
);

mount<ReportModel>(({ shown }) => (
  <>
    <h1>Freshness Report</h1>
    <p class="quiet">
      Every answer comes from a read that began after it was asked for, or says how old it is and
      why.
    </p>
    {shown.map(({ heading, problems, details = {}, policies }) => (
      <section>
        <h2>{heading}</h2>
        <Problems problems={problems} />
        <dl>
          {Object.entries(details).map(([name, value]) => [<dt>{name}</dt>, <dd>{value}</dd>])}
        </dl>
        {policies && (
          <table>
            {toRow('th', ['Data', 'Does it change?', 'Is it expensive?', 'Policy'])}
            {policies.map((row) => toRow('td', [row.data, row.changes, row.expensive, row.policy]))}
          </table>
        )}
      </section>
    ))}
  </>
));
