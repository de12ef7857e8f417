// Chooses the voice that reads to the class.

// Apple's joke voices, by name and by the older names in their URIs, which stay English in every language.
const NOVELTY =
  /\b(albert|bad ?news|bahh|bells|boing|bubbles|cellos|deranged|good ?news|hysterical|jester|organ|princess|superstar|trinoids|whisper|wobble|zarvox)\b/i;
const ROBOTIC = /\b(eloquence|eddy|flo|fred|grandma|grandpa|junior|kathy|ralph|reed|rocko|sandy|shelley)\b/i;

/**
 * An installed voice of that language, or undefined. One that is not installed would send the names to its maker.
 * @template {Pick<SpeechSynthesisVoice, "name" | "voiceURI" | "lang" | "localService" | "default">} Voice
 * @param {Voice[]} voices
 * @param {string} language such as "es"
 * @param {readonly string[]} preferred the browser's languages, such as "es-MX"
 * @returns {Voice | undefined}
 */
export function chooseVoice(voices, language, preferred) {
  /** @param {Voice} voice */
  const tag = (voice) => voice.lang.replace("_", "-"); // Android writes es_MX
  /** @type {(kind: RegExp, voice: Voice) => boolean} */
  const is = (kind, voice) => kind.test(`${voice.name} ${voice.voiceURI}`);
  /** @param {Voice} voice Safari calls every voice the default, so that counts for least. */
  const merit = (voice) =>
    (is(ROBOTIC, voice) ? 0 : 4) + (preferred.includes(tag(voice)) ? 2 : 0) + (voice.default ? 1 : 0);
  return voices
    .filter((voice) => voice.localService && tag(voice).split("-")[0] === language && !is(NOVELTY, voice))
    .sort((a, b) => merit(b) - merit(a))[0];
}
