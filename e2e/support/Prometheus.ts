import { expect } from '@playwright/test';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Cleanup } from './Cleanup';
import { freePort, temporaryDirectory } from './machine';
import { Program } from './Program';

export type Labels = Record<string, string>;

export interface Series {
  labels: Labels;
  values: number[];
}

type Sample = [seconds: number, value: string];

/** A real Prometheus, which scrapes every two seconds. */
export class Prometheus {
  private readonly startedAt = new Date();

  private constructor(private readonly url: string) {}

  static async launch(cleanup: Cleanup, scrapeConfigs: object[]): Promise<Prometheus> {
    const folder = temporaryDirectory(cleanup);
    const config = join(folder, 'prometheus.yml');
    writeFileSync(config, JSON.stringify({ global: { scrape_interval: '2s' }, scrape_configs: scrapeConfigs }));
    const address = `127.0.0.1:${await freePort()}`;
    const program = new Program(cleanup, 'prometheus', [
      `--config.file=${config}`,
      `--storage.tsdb.path=${join(folder, 'data')}`,
      `--web.listen-address=${address}`,
    ]);
    await expect.poll(() => program.output).toContain('Server is ready to receive web requests');
    return new Prometheus(`http://${address}`);
  }

  async instant(query: string): Promise<Series[]> {
    const { result } = await this.get<{ result: { metric: Labels; value: Sample }[] }>('query', { query });
    return result.map(({ metric, value }) => ({ labels: metric, values: [Number(value[1])] }));
  }

  /** Over all the time that it has run. */
  async range(query: string): Promise<Series[]> {
    const span = { start: this.startedAt.toISOString(), end: new Date().toISOString(), step: '2s' };
    const { result } = await this.get<{ result: { metric: Labels; values: Sample[] }[] }>('query_range', {
      query,
      ...span,
    });
    return result.map(({ metric, values }) => ({ labels: metric, values: values.map(([, value]) => Number(value)) }));
  }

  labelValues(selector: string, label: string): Promise<string[]> {
    return this.get(`label/${label}/values`, { 'match[]': selector });
  }

  private async get<T>(path: string, parameters: Record<string, string>): Promise<T> {
    const response = await fetch(`${this.url}/api/v1/${path}?${new URLSearchParams(parameters).toString()}`);
    const { data, error } = (await response.json()) as { data: T; error?: string };
    expect(error, JSON.stringify(parameters)).toBeUndefined();
    return data;
  }
}
