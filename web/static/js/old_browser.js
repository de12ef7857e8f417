// Says so when the browser cannot run the pages. It is in the oldest JavaScript, so that any browser can run it.
document.addEventListener("DOMContentLoaded", function () {
  var styles = ["selector(:has(*))", "(container-type: size)", "(color: color-mix(in srgb, red, red))"];
  var modern = [].toSpliced && window.HTMLDialogElement && AbortSignal.timeout && CSS.supports(styles.join(" and "));
  if (modern) return;
  var notice = document.createElement("h1");
  notice.setAttribute("role", "alert");
  notice.className = "page";
  notice.textContent =
    "This browser is too old for Dice Companion. Update it, or use Chrome or Edge 111, Safari 16.2, Firefox 121, or later.";
  document.body.textContent = "";
  document.body.appendChild(notice);
});
