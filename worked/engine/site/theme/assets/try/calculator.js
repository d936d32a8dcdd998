// A calculator: what happens when the reader types, pastes, chooses or follows a link.
(() => {
  const { fields, python, result } = Worked;
  const { EXAMPLE, controls, named, valuesOf, inUse, tooLong, writeAddress } = fields;
  const PAUSE = 500; // ms before a fault is shown, since half of "1/4" is one
  const tool = document.querySelector(".tool");
  const form = tool.querySelector("form.calculator");
  const undo = form.querySelector("[data-undo]");
  const cleared = form.querySelector(".cleared");
  const namesIn = (list) => list?.split(" ") ?? [];

  let lastValues = EXAMPLE; // before the edit that is being handled
  let beforeExample; // what Undo puts back
  let holdingExample = new Set(controls); // those with the example's text, or the reader's small changes to it
  let latestRequest = 0;
  let pendingReply;

  // Calculating

  const showPreviews = (read = {}) => {
    for (const [name, preview] of Object.entries(previews)) preview.show(read[name]);
  };
  const show = (reply) => {
    showPreviews(reply.previews);
    result.show(reply);
  };

  // One calculation at a time. If the form changes meanwhile, only its last state is worked out and shown.
  const calculate = async (pause = 0) => {
    if (!python.available) return result.keepOnlyCode();
    const request = ++latestRequest;
    const errors = tooLong().map(({ name, dataset }) => [name, dataset.tooLong]);
    if (errors.length) return show({ errors: Object.fromEntries(errors) });
    result.dim();
    python.start();
    if (pendingReply) await pendingReply; // even an idle await would let the caller's slow work go first
    if (request !== latestRequest) return;
    pendingReply = python.ask({ ...form.dataset, fields: valuesOf(inUse()) });
    const reply = await pendingReply;
    pendingReply = null;
    if (pause && reply && Object.keys(reply.errors).length) await new Promise((resume) => setTimeout(resume, pause));
    if (request !== latestRequest) return;
    if (reply) show(reply);
    else result.clear();
  };

  // Changing the fields

  const refresh = () => {
    fields.refresh();
    lastValues = valuesOf(controls);
  };
  const set = (values) => {
    for (const control of controls.filter(({ name, value }) => name in values && value !== values[name])) {
      control.value = values[control.name];
      previews[control.name]?.outdate();
    }
    refresh();
    fields.unfoldUnusual();
  };
  const startAfresh = (values) => {
    set({ ...EXAMPLE, ...values });
    holdingExample = new Set(controls.filter(({ name, value }) => value === EXAMPLE[name]));
    undo.hidden = true;
    cleared.hidden = true;
  };
  const changed = (pause, how) => {
    undo.hidden = true;
    refresh();
    const shown = calculate(pause); // first, so that Python works while the browser changes the address
    writeAddress(how);
    return shown;
  };

  // A choice by a button or a switch is a step that Back undoes.
  const choose = (values) => {
    writeAddress();
    set(values);
    Object.keys(values).map(named).forEach(fields.remember);
    return changed(0, "pushState");
  };

  // How one text was to be read says nothing of the next.
  const dropChoicesAbout = ({ name }) => {
    for (const setting of controls) {
      if (namesIn(setting.dataset.describes).includes(name)) setting.value = setting.dataset.usual;
    }
  };

  // The example's questions and figures are not about the reader's own data.
  const dropExampleFor = (control) => {
    if (!holdingExample.delete(control)) return;
    const isExample = (other) => holdingExample.has(other) && other.value && other.value === EXAMPLE[other.name];
    const stale = namesIn(control.dataset.clears).map(named).filter(isExample);
    const labels = stale.filter((other) => !fields.boxOf(other).hidden).map((other) => `“${fields.labelOf(other)}”`);
    set(Object.fromEntries(stale.map(({ name }) => [name, ""])));
    if (!labels.length) return;
    cleared.textContent = `Cleared, as part of the example: ${labels.join(", ")}.`;
    cleared.hidden = false;
  };

  // How many characters an edit took out, and how many it put in.
  const sizeOfEdit = (old, text) => {
    const shorter = Math.min(old.length, text.length);
    let start = 0;
    while (start < shorter && old[start] === text[start]) start++;
    let end = 0;
    while (start + end < shorter && old.at(-1 - end) === text.at(-1 - end)) end++;
    return { removed: old.length - start - end, added: text.length - start - end };
  };
  const linesIn = (text) => text.split("\n").length;

  const onInput = ({ target, inputType }) => {
    if (!controls.includes(target)) return;
    const old = lastValues[target.name];
    const { removed, added } = sizeOfEdit(old, target.value);
    const isKeystroke = removed + added === 1 && target.value.trim() && linesIn(old) === linesIn(target.value);
    const isReplaced = removed > old.length / 2 || (inputType === "insertFromPaste" && removed > 0);
    if (!isKeystroke) dropChoicesAbout(target);
    if (isReplaced || !target.dataset.clears) dropExampleFor(target);
    previews[target.name]?.outdate();
    fields.remember(target);
    changed(PAUSE);
    if (target.options) fields.unfoldUnusual();
  };

  const previewIn = (panel) => {
    const control = named(panel.dataset.field);
    return Worked.preview(panel, {
      edit(text, { keepsChoices, isPaste }) {
        control.value = text;
        if (!keepsChoices) dropChoicesAbout(control);
        if (isPaste) dropExampleFor(control);
        changed(PAUSE);
      },
      choose: (setting, value) => choose({ [`${control.name}.${setting}`]: value }),
    });
  };
  const panels = [...tool.querySelectorAll(".preview")];
  const previews = Object.fromEntries(panels.map((panel) => [panel.dataset.field, previewIn(panel)]));

  // Links

  const hasOwnConventions = () =>
    Object.entries(fields.ownConventions()).some(([name, value]) => value !== EXAMPLE[name]);
  const addressHasFields = () => Object.keys(fields.inAddress()).length > 0;
  const followAddress = () => {
    const usesOwn = fields.opensAnExample() && hasOwnConventions();
    startAfresh({ ...(usesOwn ? fields.ownConventions() : {}), ...fields.inAddress() });
    if (usesOwn) writeAddress();
    calculate();
  };

  // The buttons, by the name of their data attribute

  const ACTIONS = {
    set: (button) => choose(JSON.parse(button.dataset.set)).then(result.focus),
    mine: () => choose(fields.ownConventions()).then(result.focus),
    forget() {
      fields.forget();
      writeAddress();
      set(fields.ownConventions());
      changed(0, "pushState").then(result.focus);
    },
    example() {
      if (!undo.hidden) return;
      beforeExample = valuesOf(controls);
      startAfresh(fields.ownConventions());
      undo.hidden = false;
      writeAddress("pushState"); // so that Back undoes it too
      calculate();
    },
    undo() {
      startAfresh(beforeExample);
      undo.previousElementSibling.focus();
      changed();
    },
    async share() {
      if (tooLong().length) return calculate();
      writeAddress();
      try {
        await navigator.clipboard.writeText(location.href);
        python.say("Copied. The link holds your data.");
      } catch {
        python.say("Copy this page's address: it holds your data.");
      }
    },
  };

  if (addressHasFields() || hasOwnConventions()) {
    if (python.available) result.clear(); // the example's answer must not pass for this one's
    followAddress();
  } else if (python.available) {
    showPreviews(result.example.previews);
    result.showAdvice(result.example.offers);
    refresh();
  }
  // A link to a place on the page, such as "Skip to content", must not take the data's place.
  addEventListener("hashchange", () => (location.hash && !addressHasFields() ? writeAddress() : followAddress()));
  tool.addEventListener("input", onInput);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    changed().then(result.focus);
  });
  if (!python.available) return;
  tool.addEventListener("focusin", python.start, { once: true });
  tool.addEventListener("click", ({ target }) => {
    const action = target.matches("button") && Object.keys(ACTIONS).find((name) => name in target.dataset);
    if (action) ACTIONS[action](target);
  });
})();
