export const BAD_REQUEST = 400;
export const NO_BOARD = 422;

/** A request that failed, with a message that is fit to show. */
export class Failure extends Error {
  /**
   * @param {string} message
   * @param {{status?: number, code?: string, cell?: Cell, waitSeconds?: number}} details
   *   `cell` is the place at fault. `waitSeconds` is there if trying again later may work.
   */
  constructor(message, details = {}) {
    super(message);
    this.details = details;
  }
}
