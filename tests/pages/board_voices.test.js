import assert from "node:assert/strict";
import { test } from "node:test";
import { chooseVoice } from "../../web/static/js/board/voices.js";

// Safari calls every voice the default.
const voice = (name, lang, more) => ({ name, lang, voiceURI: name, localService: true, default: true, ...more });
const chosen = (voices, language, preferred = []) => chooseVoice(voices, language, preferred)?.name;

test("a novelty voice is never chosen, even under a translated name", () => {
  const jokes = [
    voice("Albert", "en-US"),
    voice("Bad News", "en-US"),
    voice("Bulles", "en-US", { voiceURI: "com.apple.speech.synthesis.voice.Bubbles" }),
  ];
  assert.equal(chosen([...jokes, voice("Grandpa", "en-US"), voice("Daniel", "en-GB")], "en", ["en-US"]), "Daniel");
  assert.equal(chosen(jokes, "en"), undefined);
});

test("only an installed voice of the page's language will do", () => {
  const voices = [voice("Daniel", "en-GB"), voice("Cloud", "es-ES", { localService: false }), voice("Mari", "et-EE")];
  assert.equal(chosen(voices, "es"), undefined);
  assert.equal(chosen([...voices, voice("Mónica", "es-ES")], "es"), "Mónica");
});

test("the browser's own country comes first", () => {
  assert.equal(chosen([voice("Mónica", "es-ES"), voice("Paulina", "es_MX")], "es", ["es-MX"]), "Paulina");
});
