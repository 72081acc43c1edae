// Moves the atlas through the tales. The build has worked out when everything is shown:
// data-when="0:3 5:" means from step 0 until step 3, and from step 5 on.
(() => {
  "use strict";

  const PLAY_MILLISECONDS = 1800;
  const ZOOMS = [1, 1.5, 2.25, 3.5, 5];

  function setUpSlider(atlas) {
    const controls = atlas.querySelector(".atlas-controls");
    if (!controls) return;
    const slider = controls.querySelector("input");
    const play = controls.querySelector(".atlas-play");
    const ticks = controls.querySelectorAll(".atlas-ticks span");
    const captions = [...atlas.querySelectorAll("[data-step]")];
    const last = captions.length - 1;
    const timed = [...atlas.querySelectorAll("[data-when]")].map((element) => ({
      element,
      spans: element.dataset.when.split(" ").map((span) => span.split(":").map((end) => Number(end || Infinity))),
    }));
    let timer = 0;

    function show(index) {
      const step = Number(captions[index].dataset.step);
      for (const { element, spans } of timed) {
        const span = spans.find(([from, until]) => from <= step && step < until);
        element.toggleAttribute("data-absent", !span);
        if (element.matches("a, .map-outline")) element.toggleAttribute("data-changed", step > 0 && span?.[0] === step);
      }
      captions.forEach((caption, at) => (caption.hidden = at !== index));
      ticks.forEach((tick, at) => tick.toggleAttribute("data-current", at === index));
      slider.value = index;
      slider.style.setProperty("--told", `${(100 * index) / last}%`);
      slider.setAttribute("aria-valuetext", captions[index].firstElementChild.textContent.trim());
    }

    // On a phone, or enlarged, the place that changed may lie outside the frame.
    function bringChangeIntoView() {
      const view = atlas.querySelector(".atlas-view");
      const name = view.querySelector("a[data-changed] text")?.getBoundingClientRect();
      if (!name) return;
      const frame = view.getBoundingClientRect();
      view.scrollBy({
        left: (name.left + name.right - frame.left - frame.right) / 2,
        top: (name.top + name.bottom - frame.top - frame.bottom) / 2,
        behavior: matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth",
      });
    }

    function go(index) {
      const within = Math.max(0, Math.min(last, index));
      show(within);
      bringChangeIntoView();
      history.replaceState(null, "", `#after=${encodeURIComponent(captions[within].dataset.number)}`);
    }

    function stop() {
      clearInterval(timer);
      timer = 0;
      play.setAttribute("aria-pressed", "false");
    }

    function start() {
      go(slider.valueAsNumber === last ? 0 : slider.valueAsNumber + 1);
      play.setAttribute("aria-pressed", "true");
      timer = setInterval(() => {
        go(slider.valueAsNumber + 1);
        if (slider.valueAsNumber === last) stop();
      }, PLAY_MILLISECONDS);
    }

    // A plate lists only the tales that matter to it, so any other stands for the latest one before it.
    function followAddress() {
      const wanted = new URLSearchParams(location.hash.slice(1)).get("after");
      const numbers = captions.map((caption) => caption.dataset.number);
      let index = numbers.lastIndexOf(wanted);
      if (index < 0 && wanted) index = numbers.findLastIndex((number) => Number(number) <= Number(wanted));
      show(index < 0 ? last : index);
    }

    slider.addEventListener("input", () => {
      stop();
      go(slider.valueAsNumber);
    });
    for (const button of controls.querySelectorAll("[data-move]")) {
      button.addEventListener("click", () => {
        stop();
        go(slider.valueAsNumber + Number(button.dataset.move));
      });
    }
    play.addEventListener("click", () => (timer ? stop() : start()));
    addEventListener("hashchange", () => {
      stop();
      followAddress();
    });
    // Another plate opens at the same tale.
    atlas.addEventListener("click", (event) => {
      const link = event.target.closest('a[href^="../atlas/"]');
      link?.setAttribute("href", link.getAttribute("href").split("#")[0] + location.hash);
    });
    followAddress();
    controls.hidden = false;
  }

  function setUpZoom(atlas) {
    const view = atlas.querySelector(".atlas-view");
    const buttons = atlas.querySelector(".atlas-zoom");
    let level = 0;

    function centreOn(x, y) {
      view.scrollTo(x * view.scrollWidth - view.clientWidth / 2, y * view.scrollHeight - view.clientHeight / 2);
    }

    for (const button of buttons.children) {
      button.addEventListener("click", () => {
        const x = (view.scrollLeft + view.clientWidth / 2) / view.scrollWidth;
        const y = (view.scrollTop + view.clientHeight / 2) / view.scrollHeight;
        // Where the map is wider than the screen, one more step out shows the whole of it.
        const widest = matchMedia("(max-width: 60rem)").matches ? -1 : 0;
        level = Math.max(widest, Math.min(ZOOMS.length - 1, level + Number(button.dataset.zoom)));
        view.style.setProperty("--zoom", ZOOMS[level] ?? 1);
        view.dataset.zoom = level;
        centreOn(x, y);
      });
    }

    // Fingers and keys scroll the view by themselves; a mouse drags it, and a drag is no click.
    let dragged = 0;
    view.addEventListener("pointerdown", () => (dragged = 0));
    view.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "mouse" || event.buttons !== 1) return;
      dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
      view.scrollBy(-event.movementX, -event.movementY);
    });
    view.addEventListener("dragstart", (event) => event.preventDefault());
    view.addEventListener("click", (event) => {
      if (event.detail && dragged > 6) event.preventDefault();
    });
    centreOn(0.5, 0.5);
    buttons.hidden = false;
  }

  function setUp() {
    for (const atlas of document.querySelectorAll("[data-atlas]")) {
      setUpSlider(atlas);
      setUpZoom(atlas);
    }
  }

  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", setUp);
  else setUp();
})();
