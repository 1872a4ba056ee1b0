import { useEffect, useMemo, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import uPlot from 'uplot';
import type { TrafficOverTime } from '../api/types';
import { useUtc } from '../ui/clock';
import { Panel } from '../ui/Panel';
import { describeGap } from './gaps';
import { columnsOf, type Figure, optionsFor, stackUp } from './plot';
import 'uplot/dist/uPlot.min.css';

const HEIGHT = 190;

/** Something that happened, to draw across a chart. */
export interface Mark {
  time: string;
  kind: 'trip' | 'edit' | 'override';
  text: string;
}

/** A stretch of time, to draw as a bar above a chart. */
export interface Span {
  from: string;
  until: string;
  lane: 'upper' | 'lower';
}

export const MARK_SIGNS: Record<Mark['kind'], string> = { trip: '▼', edit: '●', override: '◆' };

interface Props {
  /** A new one makes a new chart, so it must stay the same between renders. */
  figure: Figure;
  history: TrafficOverTime;
  /** The right edge, in milliseconds. */
  now: number;
  marks: Mark[];
  spans?: Span[];
}

function usePlot(figure: Figure) {
  const holder = useRef<HTMLDivElement>(null);
  const [plot, setPlot] = useState<uPlot>();
  const utc = useUtc();
  useEffect(() => {
    const element = holder.current;
    if (!element) {
      return undefined;
    }
    const size = () => ({ width: element.clientWidth, height: HEIGHT });
    const made = new uPlot({ ...optionsFor(figure, utc), ...size() }, undefined, element);
    const resizing = new ResizeObserver(() => made.setSize(size()));
    const scheme = matchMedia('(prefers-color-scheme: dark)');
    resizing.observe(element);
    scheme.onchange = () => made.redraw();
    setPlot(made);
    return () => {
      scheme.onchange = null;
      resizing.disconnect();
      made.destroy();
    };
  }, [figure, utc]);
  return { holder, plot };
}

export function Chart({ figure, history, now, marks, spans = [] }: Props) {
  const { holder, plot } = usePlot(figure);
  const from = Date.parse(history.since);
  const to = Math.max(now, Date.parse(history.until), ...marks.map((mark) => Date.parse(mark.time)));
  const { times, columns } = useMemo(() => columnsOf(history, figure.lines), [history, figure]);
  useEffect(() => {
    plot?.batch(() => {
      plot.setData([times, ...(figure.stacked ? stackUp(columns) : columns)]);
      plot.setScale('x', { min: from / 1000, max: to / 1000 });
    });
  }, [plot, figure, times, columns, from, to]);

  const highest = figure.lines.map((line, index) => {
    const values = columns[index]?.filter((value) => value !== null) ?? [];
    return values.length > 0 ? `${line.label} up to ${figure.format(Math.max(...values))}` : `${line.label} unknown`;
  });
  const across = (time: string) => `${Math.max(0, (100 * (Date.parse(time) - from)) / (to - from))}%`;
  const bars = spans.map((span, index) => (
    <span
      key={index}
      className={`span ${span.lane}`}
      style={{ left: across(span.from), right: `calc(100% - ${across(span.until)})` }}
    />
  ));
  const gaps = history.gaps.map((gap, index) => (
    <span
      key={index}
      className="gap"
      title={describeGap(gap)}
      style={{ left: across(gap.since), right: `max(0%, 100% - ${across(gap.until)})` }}
    />
  ));
  const drawn = marks.map((mark, index) => (
    <span key={index} className={`mark ${mark.kind}`} title={mark.text} style={{ left: across(mark.time) }}>
      <span>{MARK_SIGNS[mark.kind]}</span>
    </span>
  ));
  return (
    <Panel title={figure.title} aside={<span className="aside">{figure.unit}</span>}>
      <div
        ref={holder}
        className={figure.stacked ? 'chart stacked' : 'chart'}
        role="img"
        aria-label={`${figure.title}, ${figure.unit}: ${highest.join(', ')}`}
      />
      {history.points.length === 0 && <p className="no-data">No calls were reported in this time.</p>}
      {plot && createPortal(gaps, plot.over)}
      {plot && createPortal(drawn, plot.over)}
      {plot && createPortal(bars, plot.over)}
    </Panel>
  );
}
