// The global of a JavaScript game. Add "samerun/global" to "types" in tsconfig.json.

declare const samerun: {
  /** The run's seed, in decimal. `Math.random` already follows it. */
  readonly seed: string;

  /** Sets the run's score, rounded down. After `end`, it changes nothing. */
  setScore(score: number): void;

  /** Makes this tick the run's last. */
  end(): void;

  /** Adds up to 8 numbers to the result. Call it while the game loads. */
  stats(stats: Record<string, () => number>): void;

  /**
   * Gives the values by which each tick is compared, in place of what the game draws: numbers,
   * booleans and texts, in arrays and plain objects. `read` must change nothing.
   */
  digest(read: () => unknown): void;

  /**
   * Declares a bot, which is called before each tick and must change nothing but its inputs. They
   * have the names of an `--inputs` file, such as "ArrowLeft" or "MouseX", and stay as they are
   * set. Call it while the game loads.
   */
  bot(name: string, decide: (input: (name: string, value: number | boolean) => void) => void): void;
};
