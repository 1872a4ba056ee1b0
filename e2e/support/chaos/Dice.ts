import { createHash } from 'node:crypto';

/** Random choices that the same seed repeats. */
export class Dice {
  private throws = 0;

  constructor(private readonly seed: string) {}

  below(bound: number): number {
    return createHash('sha256').update(`${this.seed} ${this.throws++}`).digest().readUInt32BE() % bound;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)] as T;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const rest = [...items];
    return items.flatMap(() => rest.splice(this.below(rest.length), 1));
  }
}
