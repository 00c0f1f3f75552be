// Keeps the session in the browser's storage: {version, game, rules, preferences, dismissed}.
// A record that cannot be used is never overwritten. It is set aside under a key of its own.

export const KEY = "balda-vision.game";
const VERSION = 3;

/** @type {Stored} */
const BLANK = { game: null, rules: {}, preferences: {}, dismissed: [], old: null };
/** @type {Record<string, unknown[]>} */
const RULES = {
  diagonal: [true, false],
  yo: [true, false, null],
  words: ["common", "standard", "all"],
};
/** In characters, most of which take one byte. A request may have 1 MB. */
const LONGEST_OLD_HISTORY = 800_000;

/**
 * The stored session, or a blank one and the reason why the record cannot be used.
 * Only the outside is checked here: the helper checks the game when it is opened.
 * @returns {Stored & {unusable?: "damaged" | "other-version"}}
 */
export function load() {
  const text = attempt(() => localStorage.getItem(KEY));
  if (!text) return BLANK;
  const found = attempt(() => JSON.parse(text));
  const version = found?.version;
  if (Number.isInteger(version) && ![1, 2, VERSION].includes(version)) {
    return { ...BLANK, unusable: "other-version" };
  }
  const record = version === VERSION ? found : attempt(() => fromEarlierVersion(found));
  if (typeof record?.game !== "object") return { ...BLANK, unusable: "damaged" };
  const rules = Object.entries(record.rules ?? {}).filter(([n, v]) => RULES[n]?.includes?.(v));
  return {
    game: record.game,
    rules: Object.fromEntries(rules),
    preferences: { ...record.preferences },
    dismissed: listed(record.dismissed),
    old: version === VERSION ? null : record.old,
  };
}

/**
 * Store the session. Returns whether that worked. A game in an earlier format is left as it is.
 * @param {Stored} session
 */
export function save({ game, rules, preferences, dismissed, old }) {
  return Boolean(old) || keep(KEY, { version: VERSION, game, rules, preferences, dismissed });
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
 * Versions 1 and 2 kept a snapshot of the game for each step of Undo. They go to the helper as
 * `old`, which makes one log of them. Throws if the record is of neither version.
 * @param {any} record
 */
function fromEarlierVersion(record) {
  const { version } = record;
  /** @param {any} entry The record, or one of its history. */
  function snapshotOf(entry) {
    const step = version === 1 ? entry.game && { ...entry, ...entry.game, version } : entry.step;
    if (step === null) return { game: null };
    const { picture, warnings } = step;
    return { game: { ...step.game, previous: null }, version: step.version, picture, warnings };
  }
  if (![1, 2].includes(version)) throw new TypeError();
  const history = listed(record.history).filter((entry) => attempt(() => snapshotOf(entry)));
  // Each entry of the history names the word that was saved in the step after it.
  const snapshots = [...history, record].map((entry, index) => {
    const { listed, refused } = history[index - 1] ?? {};
    return {
      ...snapshotOf(entry),
      listed: listed ?? (refused && { list: "refused", word: refused }),
    };
  });
  const present = snapshots.pop();
  while (JSON.stringify(snapshots).length > LONGEST_OLD_HISTORY) snapshots.shift();
  // The old default for Ё was false. Now the game tells.
  const rules = { ...record.rules, yo: record.rules?.yo || undefined };
  const isBlank = !present?.game && !snapshots.length;
  return { game: null, rules, old: isBlank ? null : { ...present, history: snapshots } };
}
