import { createHash } from "node:crypto";

/** A seeded stream of choices. Each name has its own, so that timing cannot shift one by drawing from another. */
export class Random {
  readonly #seed: string;
  #draws = 0;

  constructor(seed: number, name: string) {
    this.#seed = `${seed} ${name}`;
  }

  /** From 0 to `limit - 1`. */
  below(limit: number): number {
    return (
      createHash("sha256")
        .update(`${this.#seed} ${this.#draws++}`)
        .digest()
        .readUInt32BE() % limit
    );
  }

  percent(chance: number): boolean {
    return this.below(100) < chance;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  weighted<Key extends string>(weights: Record<Key, number>): Key {
    return this.pick((Object.keys(weights) as Key[]).flatMap((key) => Array<Key>(weights[key]).fill(key)));
  }
}
