// A calculator's fields: which are in use, the conventions that the reader has chosen, and the page's address.
(() => {
  const { stored, store } = Worked;
  const tool = document.querySelector(".tool");
  const form = tool.querySelector("form.calculator");
  const controls = [...tool.querySelectorAll(".field > [name]")];

  const named = (name) => controls.find((control) => control.name === name);
  const boxOf = (control) => control.closest(".field");
  const labelOf = (control) => control.labels[0].textContent;
  const valuesOf = (some) => Object.fromEntries(some.map(({ name, value }) => [name, value]));
  const described = (control) =>
    `${labelOf(control)}: ${control.selectedOptions?.[0]?.text ?? (control.value || "none")}`;
  const unfold = (control) => control.closest("details")?.setAttribute("open", "");
  const exampleOf = (control) => control.defaultValue ?? control.querySelector("[selected]").value;
  const EXAMPLE = Object.fromEntries(controls.map((control) => [control.name, exampleOf(control)]));

  // A paste's settings stand outside the form, with its preview, and are in use only once they are chosen.
  const inUse = () => controls.filter((control) => !boxOf(control).hidden && (control.value || form.contains(control)));
  const tooLong = () => inUse().filter(({ value, dataset }) => value.length > dataset.limit);

  // Conventions

  const conventions = controls.filter(({ dataset }) => "remembered" in dataset);
  const keyOf = ({ name }) => `worked:choice:${name}`;
  const remember = (control) => {
    if (conventions.includes(control)) store(keyOf(control), control.value);
  };
  const forget = () => conventions.forEach((control) => store(keyOf(control), null));

  // The value of each convention for this reader: what they chose, if it is still on offer, or else the example's.
  const ownValue = (control) => {
    const kept = stored(keyOf(control));
    const isOffered = control.options ? [...control.options].some(({ value }) => value === kept) : kept !== null;
    return isOffered ? kept : EXAMPLE[control.name];
  };
  const ownConventions = () => Object.fromEntries(conventions.map((control) => [control.name, ownValue(control)]));

  const showConventions = () => {
    const notice = form.querySelector(".remembered");
    const used = inUse().filter((control) => conventions.includes(control));
    const areOwn = used.every((control) => control.value === ownValue(control));
    const hasChosen = used.some((control) => ownValue(control) !== EXAMPLE[control.name]);
    const unusual = used.filter(({ name, value }) => value !== EXAMPLE[name]).map(described).join("; ");
    const whose = areOwn ? "Your conventions, remembered" : "This link's conventions";
    notice.hidden = areOwn && !hasChosen;
    notice.querySelector("span").textContent = `${whose}. ${unusual || "The usual ones"}.`;
    notice.querySelector("[data-forget]").hidden = !areOwn;
    notice.querySelector("[data-mine]").hidden = areOwn || !hasChosen;
  };

  // What is on show

  // Shows the fields that the menus put in use, and says what has been chosen among those that are folded away.
  const refresh = () => {
    for (const box of controls.map(boxOf)) {
      const conditions = Object.entries(JSON.parse(box.dataset.when));
      box.hidden = !conditions.every(([menu, values]) => values.includes(named(menu).value));
    }
    for (const summary of tool.querySelectorAll(".preview .chosen")) {
      const settings = inUse().filter((control) => summary.closest("details").contains(control));
      summary.textContent = settings.map((control) => `. ${described(control)}`).join("");
    }
    showConventions();
  };
  const unfoldUnusual = () =>
    inUse().filter((control) => form.contains(control) && control.value !== control.dataset.usual).forEach(unfold);

  // The address

  const writeAddress = (how = "replaceState", state = null) => {
    if (tooLong().length) return;
    try {
      history[how](state, "", `#${new URLSearchParams(valuesOf(inUse()))}`);
    } catch {
      // Safari refuses very frequent changes of address.
    }
  };
  const inAddress = () =>
    Object.fromEntries([...new URLSearchParams(location.hash.slice(1))].filter(([name]) => named(name)));

  // An address with data means the same to everyone, so what it leaves out is as in the example. One that only
  // picks from menus, as the list of calculators does, opens an example, to which the reader's conventions apply.
  const opensAnExample = () =>
    Object.keys(inAddress()).map(named).every((control) => control.options && !conventions.includes(control));

  Worked.fields = {
    EXAMPLE,
    controls,
    named,
    boxOf,
    labelOf,
    valuesOf,
    inUse,
    tooLong,
    unfold,
    unfoldUnusual,
    refresh,
    remember,
    forget,
    ownConventions,
    writeAddress,
    inAddress,
    opensAnExample,
  };
})();
