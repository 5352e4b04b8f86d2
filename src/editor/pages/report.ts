import type { FreshnessReport } from '../../core/answers';
import type { Clock } from '../../core/clock';
import {
  findOutage,
  freshnessInWords,
  titleSource,
  withoutOutage,
  type StoreOutage,
} from '../../sources/words';
import type { Snapshot } from '../engine/protocol';
import { html, problemList, type Html } from './html';

export const reportPage = ({ report, clock, content }: Snapshot): Html =>
  html`<header>
      <h1>Freshness Report</h1>
      <p class="quiet">
        Every answer comes from a read that began after it was asked for, or says how old it is and
        why.
      </p>
    </header>
    ${outageSection(findOutage(report.sources))}
    ${report.sources.map((source) => sourceSection(withoutOutage(source), clock))}
    ${content.pending.map((source) => html`<h2>${titleSource(source)}: still reading</h2>`)}`;

const outageSection = (outage: StoreOutage | undefined): Html | undefined =>
  outage &&
  html`<section>
    <h2>${outage.summary}</h2>
    ${problemList([outage.problem])}
  </section>`;

const sourceSection = (source: FreshnessReport['sources'][number], clock: Clock): Html =>
  html`<section>
    <h2>${freshnessInWords(source, clock)}</h2>
    ${problemList(source.problems)}
    <dl>
      ${Object.entries(source.details).map(
        ([name, value]) =>
          html`<dt>${name}</dt>
            <dd>${value}</dd>`,
      )}
    </dl>
    <table>
      <tr>
        <th>Data</th>
        <th>Does it change?</th>
        <th>Is it expensive?</th>
        <th>Policy</th>
      </tr>
      ${source.policies.map(
        ({ data, changes, expensive, policy }) =>
          html`<tr>
            <td>${data}</td>
            <td>${changes}</td>
            <td>${expensive}</td>
            <td>${policy}</td>
          </tr>`,
      )}
    </table>
  </section>`;
