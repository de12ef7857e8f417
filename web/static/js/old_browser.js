// Says so when the browser cannot run the pages. It is in the oldest JavaScript, so that any browser can run it.
// biome-ignore-all lint: old browsers have no arrow functions, `const` or `?.`
document.addEventListener("DOMContentLoaded", function () {
  var styles = ["selector(:has(*))", "(container-type: size)", "(color: color-mix(in srgb, red, red))"];
  var hasParts = "toSpliced" in [] && "HTMLDialogElement" in window && "timeout" in AbortSignal;
  if (hasParts && CSS.supports(styles.join(" and "))) return;

  var catalogue = document.getElementById("catalogue");
  var forms = JSON.parse((catalogue && catalogue.textContent) || "{}").forms || {};
  /** @param {string} english */
  function msg(english) {
    return forms[english] ? forms[english][0] : english;
  }
  var agent = navigator.userAgent;
  // An iPad calls itself a Mac. All its browsers are Safari inside, so another one would not help.
  var isIPad = /iPad|iPhone|iPod/.test(agent) || (/Macintosh/.test(agent) && navigator.maxTouchPoints > 1);
  var notice = document.createElement("h1");
  notice.setAttribute("role", "alert");
  notice.className = "page";
  notice.textContent = isIPad
    ? msg(
        "Dice Companion needs iPadOS or iOS 16.2. Older models, such as the iPad Air 2 and mini 4, cannot run that, whatever the browser. If Settings does not offer it, use another device.",
      )
    : msg(
        "This browser is too old for Dice Companion. Update it, or use Chrome or Edge 111, Safari 16.2, Firefox 121, or later.",
      );
  document.body.textContent = "";
  document.body.appendChild(notice);
});
