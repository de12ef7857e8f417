// Not a module, so that it runs before the first paint and a dark room is never flashed white.
{
  const page = document.documentElement;
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  try {
    page.dataset.theme = localStorage.getItem("theme") ?? preferred;
  } catch {
    page.dataset.theme = preferred;
  }

  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("[data-theme-switch]"))) return;
    page.dataset.theme = page.dataset.theme === "dark" ? "light" : "dark";
    try {
      localStorage.setItem("theme", page.dataset.theme);
    } catch {
      // With storage blocked, the choice lasts as long as the page.
    }
  });
}
