// What a calculator shows of Python's reply: a message at each field, the result, and advice as buttons.
(() => {
  const { element, fields, python, sentence } = Worked;
  const HEADER = 60; // pixels that the site's header covers
  const READABLE = 120; // pixels of an answer that must be on the screen for it to be seen
  const tool = document.querySelector(".tool");
  const form = tool.querySelector("form.calculator");
  const result = tool.querySelector(".result");
  const glance = tool.querySelector(".glance");
  const answer = () => result.querySelector(".section-answer, .asking");

  // Where the answer is below the screen, or above a reader who is still in the form, a strip repeats its start.
  const showGlance = () => {
    const box = glance.textContent ? answer()?.getBoundingClientRect() : null;
    const isInForm = form.contains(document.activeElement) && form.getBoundingClientRect().bottom > HEADER;
    const isOutOfSight = box && (box.top >= innerHeight - READABLE || (box.bottom < HEADER && isInForm));
    glance.hidden = !isOutOfSight;
  };
  addEventListener("scroll", showGlance, { passive: true });
  glance.addEventListener("click", () => answer().scrollIntoView());

  // `offers` gives the words of each piece of advice, and the fields that it sets. The longest words are sought
  // first, since they may hold others.
  const showAdvice = (offers) => {
    for (const words of Object.keys(offers).sort((a, b) => b.length - a.length)) {
      const nodes = [...tool.querySelectorAll(".error, .result p")].flatMap((message) => [...message.childNodes]);
      for (const text of nodes.filter((node) => node instanceof Text)) {
        const start = text.data.toLowerCase().indexOf(words.toLowerCase());
        if (start < 0) continue;
        const advice = text.splitText(start);
        advice.splitText(words.length);
        const button = element("button", { type: "button", className: "advice" }, advice.data);
        button.dataset.set = JSON.stringify(offers[words]);
        advice.replaceWith(button);
      }
    }
  };

  // Puts each message at its field. Gives them all, under their fields' labels.
  const showErrors = (errors) => {
    const faults = [];
    for (const control of fields.controls) {
      const message = Object.hasOwn(errors, control.name) ? sentence(errors[control.name]) : "";
      fields.boxOf(control).querySelector(".error").textContent = message;
      control.setAttribute("aria-invalid", Boolean(message));
      if (!message) continue;
      faults.push(`${fields.labelOf(control)}: ${message}`);
      fields.unfold(control);
    }
    return faults;
  };

  // The reader's own working is kept with the address, so a reload or Back finds it, and other data does not.
  const ownBoxes = () => [...result.querySelectorAll(".own-working textarea")];
  result.addEventListener("input", () => fields.writeAddress("replaceState", ownBoxes().map(({ value }) => value)));
  const restoreOwnWorking = () => {
    const boxes = ownBoxes();
    if (boxes.length !== history.state?.length || !history.state.some(Boolean)) return;
    boxes.forEach((box, i) => (box.value = history.state[i]));
    result.querySelector(".own-working").open = true;
  };

  Worked.result = {
    example: JSON.parse(result.dataset.example),
    showAdvice,
    show({ html = "", summary = "", errors = {}, offers = {} }) {
      const faults = showErrors(errors);
      python.show(result, html);
      showAdvice(offers);
      restoreOwnWorking();
      python.say([...faults, summary].join(" ").trim() || "The working is below.", !faults.length);
      result.removeAttribute("aria-busy");
      glance.textContent = summary;
      glance.classList.toggle("asks", Boolean(result.querySelector(".asking")));
      showGlance();
    },
    dim: () => result.setAttribute("aria-busy", true),
    clear() {
      result.replaceChildren();
      result.removeAttribute("aria-busy");
      showGlance();
    },
    // Without Python, the example's answer must not pass for that of other data. Its code is still of use.
    keepOnlyCode: () => result.classList.add("other-data"),
    focus() {
      const target = tool.querySelector(".field > [aria-invalid=true]") ?? answer() ?? result.firstElementChild;
      target?.focus({ preventScroll: true });
      target?.scrollIntoView({ block: "nearest" });
    },
  };
})();
