// A table or formula that is a little wider than its box is set smaller. Anything still too wide scrolls
// sideways: let the keyboard reach it, and mark it while there is more to its right.
(() => {
  const BOXES = ".table, .wide, pre.text, pre > code, .md-typeset figure";
  const SMALLEST = 0.65; // of its usual size
  const overflows = (box) => box.scrollWidth > box.clientWidth + 1;

  // Each pass only measures or only changes, so that the page is laid out once for all the boxes.
  const shrinkToFit = (boxes) => {
    const unshrink = (box) => box.style.removeProperty("--fit");
    boxes.forEach(unshrink);
    const scales = boxes.filter(overflows).map((box) => [box, (0.98 * box.clientWidth) / box.scrollWidth]);
    for (const [box, scale] of scales) if (scale >= SMALLEST) box.style.setProperty("--fit", scale);
    boxes.filter(overflows).forEach(unshrink);
  };
  const markMore = (box) => box.classList.toggle("more", box.scrollWidth - box.clientWidth - box.scrollLeft > 2);

  const mark = (box) => {
    if (box.matches("pre.text")) box.classList.toggle("no-columns", !/ {2}|\t/.test(box.textContent));
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
    markMore(box);
    const names = box.matches(".table") && box.querySelector("tr > *");
    if (names) box.classList.toggle("wide-names", names.offsetWidth > 0.4 * box.clientWidth);
  };
  const update = (boxes) => {
    shrinkToFit(boxes.filter((box) => box.matches(".table, .wide")));
    boxes.forEach(mark);
  };

  // Shrinking changes a box's height, which is no reason to fit it again.
  let widths;
  const sizes = new ResizeObserver((entries) => {
    const changed = entries.filter(({ target, contentRect }) => widths.get(target) !== contentRect.width);
    for (const { target, contentRect } of changed) widths.set(target, contentRect.width);
    // An observer may not resize what it observes, so the change waits for the next frame.
    requestAnimationFrame(() => update(changed.map(({ target }) => target)));
  });
  const watch = () => {
    widths = new WeakMap();
    sizes.disconnect();
    document.querySelectorAll(BOXES).forEach((box) => sizes.observe(box));
  };

  watch();
  document.fonts.addEventListener("loadingdone", watch);
  document.addEventListener("worked:content", watch);
  document.addEventListener("scroll", ({ target }) => target.matches?.(BOXES) && markMore(target), true);
})();
