// Lists text that is cut off, off the screen or lying on other text. An ellipsis or a scrolling box is deliberate.
(mayScroll) => {
  const faults = [];
  const page = document.documentElement;
  if (page.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  if (!mayScroll && page.scrollHeight > innerHeight) faults.push("the page scrolls");

  const SLACK = 1.5;
  const screen = {
    left: 0,
    right: innerWidth,
    top: mayScroll ? -Infinity : 0,
    bottom: mayScroll ? Infinity : innerHeight,
  };
  const common = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const hasArea = (box) => box.right - box.left > SLACK && box.bottom - box.top > SLACK;
  const pokesOut = (a, b) => Math.max(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom) > SLACK;

  // What lies under a sticky bar is brought out by scrolling.
  const stickyBarOf = (element) =>
    !element || getComputedStyle(element).position === "sticky" ? element : stickyBarOf(element.parentElement);

  const lines = [];
  const texts = document.createTreeWalker(
    [...document.querySelectorAll(":modal")].pop() ?? document.body,
    NodeFilter.SHOW_TEXT,
  );
  while (texts.nextNode()) {
    const node = texts.currentNode;
    const words = node.data.trim().slice(0, 40);
    const parent = node.parentElement;
    if (!words || parent.closest(".visually-hidden, .pawn, [data-overlay], option, textarea")) continue;
    if (!parent.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
    const bar = mayScroll && stickyBarOf(parent);
    const range = document.createRange();
    range.selectNodeContents(node);
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      // A line's box is taller than its letters.
      let box = { left, right, top: top + height * 0.22, bottom: bottom - height * 0.22 };
      for (let outer = parent; outer !== document.body && hasArea(box); outer = outer.parentElement) {
        const style = getComputedStyle(outer);
        const edge = outer.getBoundingClientRect();
        const shortened = style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none";
        if (shortened || /auto|scroll/.test(style.overflow)) box = common(box, edge);
        else if ((style.overflow !== "visible" || outer.matches(".card, button")) && pokesOut(box, edge)) {
          faults.push(`“${words}” does not fit in ${outer.tagName} ${outer.getAttribute("class") ?? ""}`);
        }
        if (outer.matches(":modal")) break;
      }
      if (!hasArea(box)) continue;
      if (pokesOut(box, screen)) faults.push(`“${words}” is off the screen`);
      const under = lines.find((line) => line.node !== node && line.bar === bar && hasArea(common(line.box, box)));
      if (under) faults.push(`“${words}” lies on “${under.words}”`);
      lines.push({ node, words, box, bar });
    }
  }
  return [...new Set(faults)];
};
