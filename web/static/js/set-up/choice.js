// What a table plays: its game, the options as typed, and its robots.

/** @typedef {string | number | boolean | null} Value */
/** @typedef {Record<string, Value>} Values by the option's name */
/** @typedef {Pick<Api.Described, "id" | "options" | "min_players">} Game */

/**
 * @typedef {object} Typed
 * @property {Values} shared
 * @property {{player: string, values: Values}[]} own for each player who has any of their own
 */

/**
 * @typedef {object} Choice
 * @property {string} game
 * @property {number} least the fewest players that the game takes
 * @property {number} robots
 * @property {Record<string, Typed>} typed each game keeps what was typed for it while another is looked at
 */

/** @type {(choice: Choice, id?: string) => Typed} */
export function typedFor(choice, id = choice.game) {
  choice.typed[id] ??= { shared: {}, own: [] };
  return choice.typed[id];
}

/** @param {Value | undefined} value */
const isBlank = (value) => String(value ?? "").trim() === "";

/** @type {(typed: Typed, option: Api.OptionEntry) => Value} */
export const sharedValue = ({ shared }, { name, default: usual }) => (isBlank(shared[name]) ? usual : shared[name]);

/** @type {(typed: Typed, player: string) => Values} */
export const ownValues = ({ own }, player) => own.find((each) => each.player === player)?.values ?? {};

/** @type {(typed: Typed, player: string, option: string, value: Value) => void} */
export function setOwn(typed, player, option, value) {
  const values = { ...ownValues(typed, player), [option]: value };
  typed.own = [...typed.own.filter((each) => each.player !== player), { player, values }];
}

/**
 * The options that are not as usual, ready to send. Robots take the shared values.
 * @param {Choice} choice
 * @param {Game} game
 * @param {string[]} players those who can have values of their own
 */
export function optionsFor(choice, game, players) {
  const typed = typedFor(choice, game.id);
  /** @type {Record<string, Value | Value[]>} */
  const options = {};
  for (const option of game.options) {
    const shared = sharedValue(typed, option);
    const theirs = [...players.map((player) => ownValues(typed, player)[option.name]), ...Array(choice.robots)];
    if (!theirs.every(isBlank)) options[option.name] = theirs.map((value) => (isBlank(value) ? shared : value));
    else if (String(shared) !== String(option.default)) options[option.name] = shared;
  }
  return options;
}

/**
 * A game keeps only each player's value. The commonest is taken as the shared one, and the others as their own.
 * @param {Game} game
 * @param {Record<string, Value | Value[]>} options
 * @param {string[]} players
 */
export function asTyped(game, options, players) {
  /** @type {Typed} */
  const typed = { shared: {}, own: [] };
  for (const { name, default: usual } of game.options.filter(({ name }) => name in options)) {
    const values = [options[name]].flat();
    /** @param {Value} value */
    const times = (value) => values.filter((other) => other === value).length;
    typed.shared[name] = values.reduce((best, value) => (times(value) > times(best) ? value : best), usual);
    players.forEach((player, at) => {
      if (at < values.length && values[at] !== typed.shared[name]) setOwn(typed, player, name, values[at]);
    });
  }
  return typed;
}

/**
 * When one name has taken another's place, the player keeps their own values.
 * @type {(choice: Choice, before: string[], after: string[]) => void}
 */
export function followRespelling(choice, before, after) {
  const respell = respelling(before, after);
  for (const { own } of Object.values(choice.typed)) {
    for (const each of own) {
      if (!own.some(({ player }) => player === respell(each.player))) each.player = respell(each.player);
    }
  }
}

/**
 * If just one name has gone from a list and one has come, it was corrected.
 * @type {(before: string[], after: string[]) => (name: string) => string}
 */
export function respelling(before, after) {
  const gone = before.filter((name) => !after.includes(name));
  const come = after.filter((name) => !before.includes(name));
  return (name) => (gone.length === 1 && come.length === 1 && name === gone[0] ? come[0] : name);
}
