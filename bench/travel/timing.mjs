/** The CPU milliseconds that `work` takes. */
export function cpuMs(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** The least that `work` takes in so many rounds. */
export const bestMs = (rounds, work) =>
  Math.min(...Array.from({ length: rounds }, () => cpuMs(work)));
