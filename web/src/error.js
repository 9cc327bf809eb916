/** A failure with a stable `reason`, such as "truncated", and a message for people. */
export class SamerunError extends Error {
  /**
   * @param {string} reason
   * @param {string} message
   */
  constructor(reason, message) {
    super(message);
    this.name = 'SamerunError';
    this.reason = reason;
  }
}

/**
 * The message of anything that was thrown.
 * @param {unknown} thrown
 */
export const messageOf = (thrown) => (thrown instanceof Error ? thrown.message : String(thrown));
