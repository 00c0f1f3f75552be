// How long an answer is waited for.

const USUAL_SECONDS = 60;
const LONG_SECONDS = 300;

/**
 * The most that a helper which is alive may take. Pictures and reviews may queue, and are slow.
 * @type {(route: string, file?: Blob) => number}
 */
export const secondsFor = (route, file) =>
  file || route === "review" ? LONG_SECONDS : USUAL_SECONDS;

/**
 * Call `action` after so many seconds, and return the function that calls it off.
 * The seconds are counted one by one, which leaves out the time that a phone was asleep.
 * @param {number} seconds
 * @param {() => void} action
 */
export function after(seconds, action) {
  const timer = setInterval(() => {
    if (--seconds > 0) return;
    clearInterval(timer);
    action();
  }, 1000);
  return () => clearInterval(timer);
}
