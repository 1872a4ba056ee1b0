import { setTimeout } from 'node:timers/promises';
import type { Relay } from '../Relay';
import type { Replica } from '../Replicas';
import type { Dice } from './Dice';

/** A replica, with the relay through which agents reach it. */
export interface Target extends Replica {
  door: Relay;
}

type Fault = (victim: Target, other: Target, lasting: () => Promise<void>) => Promise<void>;

const FAULTS: Record<string, Fault> = {
  async 'is killed'({ server }) {
    await server.kill();
    await server.start();
  },
  async 'is cut off from its agents'({ door }, _, lasting) {
    door.refuse();
    await lasting();
    door.pass();
  },
  async 'silently loses its agents'({ door }, _, lasting) {
    door.drop();
    door.pass();
    await lasting();
  },
  async 'silently loses its database'({ database }, _, lasting) {
    database.drop();
    await lasting();
    database.pass();
  },
  async "falls behind, and then gets the other's agents"({ database }, other, lasting) {
    database.refuse();
    await lasting();
    other.door.cut();
    await lasting();
    database.pass();
  },
};

/** One fault after another, in rounds that have each kind once. It finishes the round that it is in. */
export async function wreakHavoc(dice: Dice, targets: [Target, Target], seconds: number): Promise<void> {
  const start = performance.now();
  const elapsed = () => (performance.now() - start) / 1000;
  const lasting = () => setTimeout(1000 + dice.below(3000));
  while (elapsed() < seconds) {
    for (const [name, fault] of dice.shuffled(Object.entries(FAULTS))) {
      const [victim, other] = dice.shuffled(targets) as [Target, Target];
      console.log(`      ${elapsed().toFixed(1)} s: replica ${targets.indexOf(victim) + 1} ${name}`);
      await fault(victim, other, lasting);
      await lasting();
    }
  }
}
