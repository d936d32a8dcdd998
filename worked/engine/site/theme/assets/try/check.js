// The "Check" button of a part, on a sheet, in practice or under a calculator. It sends a "worked:marked" event.
// A plain number is marked here. Working and follow-through go to Python, which is loaded only then.
(() => {
  const { element } = Worked;
  const HERE = document.currentScript.src;
  const NO_PYTHON = "That needs Python to read it, which cannot be loaded here.";
  const NO_TRY = ["", "unread", "coarse", "convention"]; // these only ask for the answer in another form
  const stated = new WeakMap(); // the number that each marked box ends with
  const pending = new WeakMap(); // for each form, its marking while that goes on
  let loading, sheetStatus;

  const typedIn = (ask) => ask.querySelector("textarea, input:checked")?.value ?? "";
  const recordOf = (ask) => JSON.parse(ask.dataset.marking ?? "null");
  const asksBy = (ask) => [...ask.closest(".attempts").querySelectorAll(".ask")];
  const unread = (opening) => ({ status: "unread", opening });

  // A sentence for each diagnosis, with a link to its step. A step's formula is quoted only the first time.
  const explainer = (ask) => {
    const anchors = new Map(recordOf(ask)?.diagnoses.map(({ step, anchor }) => [step, anchor]));
    const quoted = new Set();
    const once = (formula) => {
      if (quoted.has(formula)) return "";
      quoted.add(formula);
      return formula;
    };
    return ({ message, step }) => {
      const cause = element("span", { className: "cause" }, ` ${message.replace(/ The step is .*/, once)} `);
      const anchor = step && (anchors.get(step) ?? ask.dataset.solution);
      if (!anchor) return cause;
      cause.append(
        element("a", { href: `#${anchor}` }, anchor.startsWith("step-") ? "See the step" : "See the solution"),
        ".",
      );
      return cause;
    };
  };

  // Puts a verdict at its box. tries.js reads it from the box's data attributes.
  const show = (ask, verdict) => {
    const { status = "", opening, lead, slips = [], suspects = [], diagnoses = [], read, value, more } = verdict;
    ask.dataset.status = status;
    ask.dataset.try = NO_TRY.includes(status) ? "no" : "yes";
    ask.dataset.slips = JSON.stringify(slips);
    ask.dataset.suspects = JSON.stringify(slips.length ? [] : suspects);
    stated.set(ask, value);

    ask.querySelector("textarea")?.setAttribute("aria-invalid", status === "unread");
    const wrongCell = diagnoses.find(({ name }) => name === "first wrong cell")?.value;
    ask.querySelectorAll(".chart-grid input").forEach((cell, place) =>
      cell.setAttribute("aria-invalid", place === wrongCell)
    );
    const wrong = ask.querySelector('.chart-grid [aria-invalid="true"]');
    if (wrong && ask.contains(document.activeElement)) wrong.scrollIntoView({ block: "nearest", inline: "center" });

    const explained = explainer(ask);
    const remarks = diagnoses.filter(({ slip }) => !slip).map(explained);
    const causes = diagnoses.filter(({ slip }) => slip).map(explained);
    const reply = [opening, ...remarks, lead && ` ${lead}`, ...causes, more];
    ask.querySelector(".reply").replaceChildren(...reply.filter(Boolean));

    ask.querySelector(".as-read")?.remove();
    if (!read) return;
    ask.querySelector(".reply").before(element("div", { className: "as-read output" }));
    Worked.python.show(ask.querySelector(".as-read"), read);
  };

  // A sheet has no python.js until it is needed, and no place to show the loading. This makes that place.
  const statusBar = () => {
    const bar = element("progress", { hidden: true, ariaLabel: "Loading Python" });
    return element(
      "div",
      { className: "tool" },
      element("div", { className: "status" }, bar, element("p", { role: "status" })),
    );
  };
  const loadPython = () =>
    new Promise((done) => {
      document.head.append(element("script", { src: new URL("python.js", HERE), onload: done, onerror: done }));
    });

  // Python's reply, or nothing.
  const python = async (ask, request) => {
    if (location.protocol === "file:") return null;
    if (!Worked.python) sheetStatus ??= statusBar();
    if (sheetStatus) ask.append(sheetStatus);
    if (!Worked.python) {
      loading ??= loadPython();
      await loading;
      loading = null; // if it failed, the next request tries again
    }
    return Worked.python?.ask(request);
  };

  // Each earlier answer, as Python takes it: its record, its value, whether it was right, and whether it is itself in doubt.
  const earlierThan = (ask) =>
    asksBy(ask)
      .slice(0, asksBy(ask).indexOf(ask))
      .filter((each) => each.dataset.marking && Number.isFinite(stated.get(each)))
      .map((each) => [recordOf(each), stated.get(each), each.dataset.status === "right", each.dataset.status === "may follow"]);

  // The earlier answers whose figures are in some calculations.
  const usedBy = (calculations, ask) =>
    earlierThan(ask).filter(([{ value }]) => calculations.flat().some((term) => term[2] === value));

  const worded = (ask, verdict) => ({
    ...verdict,
    ...Worked.told(verdict, JSON.parse(ask.closest(".attempts").dataset.words)),
  });

  const asWorking = async (ask, typed) => {
    show(ask, { opening: "Reading your working…" });
    const form = document.querySelector("form.calculator");
    const figure = asksBy(ask).indexOf(ask);
    const source =
      () => (ask.dataset.problem
        ? { problem: JSON.parse(ask.dataset.problem) }
        : { ...form.dataset, fields: Worked.fields.valuesOf(Worked.fields.inUse()) });
    const about = ask.dataset.marking
      ? { record: recordOf(ask), earlier: earlierThan(ask) }
      : { ...source(), figure, before: asksBy(ask).slice(0, figure).map(typedIn) };
    return (await python(ask, { working: typed, ...about })) ??
      unread(`${NO_PYTHON} Give the number alone, like 0.25 or 1/4.`);
  };

  // Only Python can work a part again from the student's own figures. Without it, the verdict stands.
  const followed = async (ask, request, verdict) => {
    show(ask, { opening: "Trying that against your earlier answer…" });
    const reply = await python(ask, { ...request, earlier: earlierThan(ask) });
    return reply ? { ...reply, read: "" } : verdict;
  };

  const typedVerdict = (ask, typed, isWorking) => {
    const record = recordOf(ask);
    const found = record && !isWorking && Worked.mark(record, typed);
    if (!found) return asWorking(ask, typed);
    const verdict = worded(ask, found);
    const used = usedBy([record.terms, ...(record.rule?.needs ?? [])], ask);
    const mayFollow = verdict.status !== "right" && used.some(([, , isRight]) => !isRight || verdict.status === "near");
    if (mayFollow) return followed(ask, { working: typed, record }, verdict);
    const isSettled = ["right", "convention"].includes(verdict.status) || verdict.slips.length;
    if (isSettled || !/\d ?\/ ?\d/.test(typed) || location.protocol === "file:") return verdict;
    // A fraction is working too, but it is also a plain number, so Python waits to be asked.
    return { ...verdict, more: Worked.button("Look into my fraction", () => check(ask.closest("form"), ask)) };
  };

  const chosen = (ask, typed) => {
    const verdict = worded(ask, { status: typed === ask.dataset.choice ? "right" : "other choice", diagnoses: [] });
    const rows = JSON.parse(ask.dataset.decidedBy);
    const mayFollow = verdict.status !== "right" && usedBy(rows.flat(), ask).some(([, , isRight]) => !isRight);
    return mayFollow ? followed(ask, { working: typed, decided_by: rows }, verdict) : verdict;
  };

  const check = async (form, working) => {
    const asks = [...form.querySelectorAll(".ask")];
    const answered = asks.filter((ask) => typedIn(ask).trim());
    if (!answered.length) show(asks[0], unread("Give an answer first."));
    for (const ask of answered) {
      const typed = typedIn(ask);
      const verdict = await (ask.dataset.choice ? chosen(ask, typed) : typedVerdict(ask, typed, ask === working));
      if (typedIn(ask) === typed) show(ask, verdict);
    }
    form.dispatchEvent(new Event("worked:marked", { bubbles: true }));
  };

  document.addEventListener("submit", (event) => {
    if (!event.target.matches(".try-part")) return;
    event.preventDefault();
    const form = event.target;
    const forms = [...form.parentElement.querySelectorAll(".try-part")];
    // This part may follow from one that is still being marked, as after a reload, so it is then marked again.
    const before = forms.slice(0, forms.indexOf(form)).map((each) => pending.get(each)).filter(Boolean);
    const done = Promise.all([check(form), ...before]).then(() => before.length && check(form));
    pending.set(form, done.finally(() => pending.delete(form)));
  });

  // Enter checks one line that looks finished. A phone has no Shift, so there it always starts a new line.
  document.addEventListener("keydown", (event) => {
    const box = event.target;
    if (event.key !== "Enter" || event.isComposing || event.shiftKey || !box.matches(".ask textarea")) return;
    const goesOn = /\n|[-−+*×/=(^]\s*$/.test(box.value) || matchMedia("(pointer: coarse)").matches;
    if (goesOn && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    box.form.requestSubmit();
  });

  // A mark must never stand beside an answer that it was not given to.
  document.addEventListener("input", ({ target }) => {
    if (target.closest(".ask")) show(target.closest(".ask"), {});
    if (target.matches(".ask textarea")) target.rows = target.value.split("\n").length;
  });
})();
