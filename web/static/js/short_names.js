// Shortens names without ever cutting the part that tells two of them apart.

const LONGEST_WORD = 14; // letters
const segmenter = Intl.Segmenter && new Intl.Segmenter();

const lettersOf = (text) => (segmenter ? [...segmenter.segment(text)].map(({ segment }) => segment) : [...text]);
const folded = (text) => text.toLowerCase();

/**
 * The shortest form of each name that no other has: "Christopher", or "Christopher Will" beside "Christopher Wils".
 * A name of up to `keptWhole` letters is left as it is, so that "Team 1" and "Mary Jane" stay so.
 */
export function shortNames(names, keptWhole = 10) {
  const everyone = names.map((name) => name.trim().split(/\s+/));
  const forms = everyone.map((words, index) =>
    lettersOf(names[index]).length <= keptWhole ? names[index] : shorten(words, everyone.toSpliced(index, 1)),
  );
  const isShared = (form) => forms.filter((other) => folded(other) === folded(form)).length > 1;
  return forms.map((form, index) => (isShared(form) ? names[index] : form));
}

/** The first word, then the start of each later word that sets the name apart from some that are still like it. */
function shorten(words, others) {
  const kept = [];
  for (const [place, word] of words.entries()) {
    const rivals = others.map((other) => other[place] ?? "").filter((other) => folded(other) !== folded(word));
    if (place === 0) kept.push(firstWord(word, rivals));
    else if (rivals.length) kept.push(laterWord(word, rivals));
    others = others.filter((other) => folded(other[place] ?? "") === folded(word));
  }
  return kept.join(" ");
}

/** How many letters it takes to differ from every rival. */
function lettersNeeded(letters, rivals) {
  const differs = (_, index) =>
    !rivals.some((rival) => folded(rival).startsWith(folded(letters.slice(0, index + 1).join(""))));
  return letters.findIndex(differs) + 1 || letters.length;
}

function firstWord(word, rivals) {
  const letters = lettersOf(word);
  if (letters.length <= LONGEST_WORD) return word;
  const needed = lettersNeeded(letters, rivals);
  const half = LONGEST_WORD / 2;
  if (needed <= LONGEST_WORD - 2) return `${letters.slice(0, Math.max(needed, half + 2)).join("")}…`;
  return `${letters.slice(0, half - 1).join("")}…${letters.slice(needed - 2, needed + half - 3).join("")}`;
}

function laterWord(word, rivals) {
  const letters = lettersOf(word);
  const needed = lettersNeeded(letters, rivals);
  // Beside "Abdul", "Abdull" would look like a slip.
  const outgrows = needed > 3 && rivals.some((rival) => rival && folded(word).startsWith(folded(rival)));
  const whole = /\d/.test(word) || outgrows || needed >= letters.length - 1 || needed > LONGEST_WORD;
  return whole ? firstWord(word, rivals) : letters.slice(0, needed).join("");
}
