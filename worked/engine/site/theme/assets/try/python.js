// The page's side of the worker: starts Python when it is first needed, and typesets what comes back.
(() => {
  const HERE = document.currentScript.src;
  const PATIENCE = { download: 20, start: 90, calculation: 30 }; // seconds with no sign of life
  const BATCH = 60; // formulas: about a screenful
  const BETWEEN_KEYS = 150; // ms, in quick typing
  const tool = document.querySelector(".tool");
  const [bar, status] = tool.querySelector(".status").children;
  const retry = Worked.button("Try again", () => {
    stop("");
    start();
  });
  const waiting = new Map(); // each request that has no reply yet, by its id
  let worker, isReady, watchdog;
  let starts = 0;
  let lastId = 0;

  const offerRetry = (isStalled) => {
    retry.hidden = !isStalled;
    tool.classList.toggle("stalled", isStalled);
  };
  offerRetry(false);
  status.after(retry);

  // An aside is for screen readers only: it repeats what the page shows.
  const say = (words, aside = false) => {
    status.textContent = words;
    status.classList.toggle("unseen", aside);
  };

  // Requests that Python never got to see keep waiting, and a new start answers them.
  const stop = (why) => {
    clearTimeout(watchdog);
    worker?.terminate();
    worker = null;
    bar.hidden = true;
    offerRetry(!isReady);
    say(why);
    if (!isReady) return;
    waiting.forEach(({ settle }) => settle(null));
    waiting.clear();
  };
  const fail = () =>
    stop(isReady ? "Python has stopped. Try again." : "Python could not be loaded. Check your connection.");
  // A calculation that takes too long is stopped. Loading never is, since a slow phone would have to begin again.
  const watch = (stage) => {
    clearTimeout(watchdog);
    const tooLong = () => {
      if (isReady) return stop(`Stopped after ${PATIENCE[stage]} seconds. Try less data, or the command line.`);
      say("Python is still loading. On a slow connection or phone, this can take some minutes.");
      offerRetry(true);
    };
    watchdog = setTimeout(tooLong, PATIENCE[stage] * 1000);
  };
  const send = (id) => {
    worker.postMessage({ id, request: waiting.get(id).request });
    watch("calculation");
  };

  // A second try has another address, or it would queue behind the first.
  const loadTypesetter = () =>
    new Promise((onload, onerror) => {
      const src = new URL(`../vendor/temml/dist/temml.min.js${starts > 1 ? `?${starts}` : ""}`, HERE);
      document.head.append(Worked.element("script", { src, onload, onerror }));
    });

  // `fraction` of the download is done. Python then has to start, which reports no progress.
  const showLoading = (fraction) => {
    offerRetry(false);
    if (fraction < 1) bar.value = fraction;
    else bar.removeAttribute("value");
    watch(fraction < 1 ? "download" : "start");
  };
  const becomeReady = () => {
    clearTimeout(watchdog);
    isReady = true;
    bar.hidden = true;
    offerRetry(false);
    say("");
    [...waiting.keys()].forEach(send);
  };
  const receive = ({ id, reply }) => {
    waiting.get(id)?.settle(reply);
    waiting.delete(id);
    if (!waiting.size) clearTimeout(watchdog);
  };

  const start = () => {
    if (worker) return;
    const name = tool.querySelector("form.calculator")?.dataset.module ?? "";
    const started = new Worker(new URL("worker.js", HERE), { type: "module", name });
    const isCurrent = () => started === worker; // "Try again" may have replaced it
    worker = started;
    isReady = false;
    starts++;
    bar.hidden = false;
    bar.removeAttribute("value");
    offerRetry(false);
    say("Loading Python. This takes a few seconds, once.");
    watch("download");
    const typesetter = globalThis.temml ?? loadTypesetter().catch(() => isCurrent() && fail());
    started.onerror = fail;
    started.onmessage = async ({ data }) => {
      if (!isCurrent()) return;
      if (data.failed) {
        console.error(data.failed);
        fail();
      } else if (data.progress) {
        if (!isReady) showLoading(data.progress);
      } else if (data.ready) {
        watch("download");
        await typesetter;
        if (isCurrent()) becomeReady();
      } else receive(data);
    };
  };

  // Gives Python's reply, or null if there is none and the reader has been told why.
  const ask = (request) =>
    new Promise((settle) => {
      start();
      waiting.set(++lastId, { request, settle });
      if (isReady) send(lastId);
    });

  // The theme adds its button only to the code that a page starts with, but serves any that looks like it.
  const addCopyButton = (pre) => {
    const button = Worked.element("button", { className: "md-code__button", title: "Copy to clipboard" });
    Object.assign(button.dataset, { clipboardText: pre.textContent, mdType: "copy" });
    pre.prepend(Worked.element("div", { className: "md-code__nav" }, button));
  };

  const typeset = (span) => {
    const tex = span.textContent.slice(2, -2);
    span.className = span.closest(".table") ? "maths" : "maths wide";
    temml.render(tex, span, { trust: false, wrap: "none", throwOnError: false });
  };
  const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
  const announce = () => document.dispatchEvent(new Event("worked:content"));

  // The rest of some long working waits for a gap in the typing, and then comes a batch at a time.
  const typesetLater = async (spans) => {
    await pause(BETWEEN_KEYS);
    while (spans.length) {
      if (!spans[0].isConnected) return; // a newer reply has taken its place
      if (!waiting.size) spans.splice(0, BATCH).forEach(typeset);
      await pause(waiting.size ? BETWEEN_KEYS : 0);
    }
    announce();
  };

  // `html` comes from the worked package, which escapes the reader's words, in HTML and in TeX.
  // The steps under a chart are seldom in sight, so they are never in the first batch.
  const show = (box, html) => {
    box.innerHTML = html;
    box.querySelectorAll("pre").forEach(addCopyButton);
    [...box.querySelectorAll(".arithmatex:not(.chart ~ .step *)")].slice(0, BATCH).forEach(typeset);
    announce();
    const rest = [...box.querySelectorAll(".arithmatex")];
    if (rest.length) typesetLater(rest);
  };

  const available = location.protocol !== "file:";
  tool.classList.add(available ? "live" : "idle");
  Worked.python = { available, start, ask, show, say };
})();
