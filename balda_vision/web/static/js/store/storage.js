// Keeps the session in the browser's storage: {version, step, history, rules}.
// A record that cannot be used is never overwritten. It is set aside under a key of its own.

export const KEY = "balda-vision.game";
export const VERSION = 2;

/** @type {Stored} */
const BLANK = { step: null, history: [], rules: {} };
/** @type {Record<string, unknown[]>} */
const RULES = { diagonal: [true, false], yo: [true, false], words: ["common", "standard", "all"] };

/**
 * The stored session, or a blank one and the reason why the record cannot be used.
 * Only the outside is checked here: the server checks each game when it is opened.
 * @returns {Stored & {unusable?: "damaged" | "other-version"}}
 */
export function load() {
  const text = attempt(() => localStorage.getItem(KEY));
  if (!text) return BLANK;
  const found = attempt(() => JSON.parse(text));
  const record = found?.version === 1 ? fromVersion1(found) : found;
  if (record?.version !== VERSION || !isStepOrNone(record.step)) {
    const isOther = Number.isInteger(record?.version) && record.version !== VERSION;
    return { ...BLANK, unusable: isOther ? "other-version" : "damaged" };
  }
  const rules = Object.entries(record.rules ?? {}).filter(([n, v]) => RULES[n]?.includes?.(v));
  return {
    step: record.step,
    history: listed(record.history).filter((earlier) => isStepOrNone(earlier?.step)),
    rules: Object.fromEntries(rules),
  };
}

/**
 * Store the session, with less history if room is short. Returns whether that worked.
 * @param {Stored} session
 * @returns {boolean}
 */
export function save({ step, history, rules }) {
  if (keep(KEY, { version: VERSION, step, history, rules })) return true;
  const newer = history.slice(Math.ceil(history.length / 2));
  return history.length > 0 && save({ step, history: newer, rules });
}

/** Move the record out of harm's way. Returns its text. */
export function setAside() {
  const text = attempt(() => localStorage.getItem(KEY)) ?? "";
  attempt(() => {
    localStorage.setItem(`${KEY}.set-aside.${Date.now()}`, text);
    localStorage.removeItem(KEY);
  });
  return text;
}

/**
 * Store a value as JSON, for good or until the tab closes. Returns whether that worked.
 * @type {(key: string, value: unknown, where?: "localStorage" | "sessionStorage") => boolean}
 */
export function keep(key, value, where = "localStorage") {
  return attempt(() => window[where].setItem(key, JSON.stringify(value))) !== null;
}

/** @type {(key: string, where?: "localStorage" | "sessionStorage") => any} */
export function kept(key, where = "localStorage") {
  return attempt(() => JSON.parse(window[where].getItem(key) ?? "null"));
}

/** @type {(value: unknown) => any[]} */
export const listed = (value) => (Array.isArray(value) ? value : []);

/**
 * The result of `action`, or null if it throws: storage may be full, damaged or forbidden.
 * @template T
 * @param {() => T} action
 */
export function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

/**
 * Each game stays as it is, marked with its version, and the server converts it when it is opened.
 * @param {any} record
 */
function fromVersion1({ game, history, rules }) {
  /** @param {any} old */
  const stepOf = (old) =>
    old && {
      version: 1,
      game: old,
      picture: old.picture ?? null,
      warnings: {},
      latest: listed(old.unnamed).map((letter) => letter?.cell),
    };
  const steps = listed(history).map((earlier) => ({
    step: stepOf(earlier?.game),
    listed: earlier?.refused ? { list: "refused", word: earlier.refused } : null,
  }));
  return { version: VERSION, step: stepOf(game), history: steps, rules };
}

/** @param {any} step */
function isStepOrNone(step) {
  const parts = [step?.game, step?.warnings];
  return step === null || (parts.every((p) => p instanceof Object) && Array.isArray(step.latest));
}
