import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY } from './machine';
import type { Prometheus, Series } from './Prometheus';

export interface Target {
  expr: string;
  legendFormat?: string;
  instant?: boolean;
}

export interface Panel {
  id: number;
  type: string;
  title: string;
  gridPos: { x: number; y: number; w: number; h: number };
  datasource?: { uid: string };
  targets?: Target[];
  /** Those of a collapsed row. */
  panels?: Panel[];
}

interface Variable {
  type: string;
  name: string;
  query: string;
  allValue?: string;
}

export type Choices = Record<string, string>;

const dashboard = JSON.parse(readFileSync(join(REPOSITORY, 'deploy', 'grafana-dashboard.json'), 'utf8')) as {
  panels: Panel[];
  templating: { list: Variable[] };
};

export const PANELS = dashboard.panels.flatMap((panel) => [panel, ...(panel.panels ?? [])]);
export const VARIABLES = dashboard.templating.list.filter(({ type }) => type === 'query');

function interpolate(query: string, choices: Choices): string {
  const values: Choices = { __rate_interval: '20s', ...choices };
  return query.replace(/\$(\w+)/g, (variable, name: string) => values[name] ?? variable);
}

/** What Grafana would list in the variable's menu. */
export function optionsOf(prometheus: Prometheus, { query }: Variable, choices: Choices): Promise<string[]> {
  const [, selector = '', label = ''] = /^label_values\((.+), (\w+)\)$/.exec(query) ?? [];
  return prometheus.labelValues(interpolate(selector, choices), label);
}

/** What Grafana chooses when the dashboard opens: "All" where there is that, or else the first option, or nothing. */
export async function defaultChoices(prometheus: Prometheus): Promise<Choices> {
  const choices: Choices = {};
  for (const variable of VARIABLES) {
    choices[variable.name] = variable.allValue ?? (await optionsOf(prometheus, variable, choices))[0] ?? '';
  }
  return choices;
}

/** The series that Grafana would draw. It draws nothing for NaN. */
export async function drawn(prometheus: Prometheus, target: Target, choices: Choices): Promise<Series[]> {
  const query = interpolate(target.expr, choices);
  const series = await (target.instant ? prometheus.instant(query) : prometheus.range(query));
  return series.filter(({ values }) => values.some(Number.isFinite));
}

/** A line for each query that draws nothing, or whose legend names a label that its series lack. */
export async function faultsOf(prometheus: Prometheus, panels: Panel[], choices: Choices): Promise<string[]> {
  const faults = [];
  for (const { title, targets = [] } of panels) {
    for (const target of targets) {
      const series = await drawn(prometheus, target, choices);
      if (series.length === 0) {
        faults.push(`${title}: nothing from ${target.expr}`);
      }
      for (const [, label = ''] of target.legendFormat?.matchAll(/{{ *(\w+) *}}/g) ?? []) {
        if (series.some(({ labels }) => !(label in labels))) {
          faults.push(`${title}: no label ${label}`);
        }
      }
    }
  }
  return faults;
}
