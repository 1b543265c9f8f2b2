// Zooms and pans the map. A tap on it becomes a "maptap" event, with who was tapped, if anyone, and the point.
{
  const LEAST_ZOOM = 0.25;
  const MOST_ZOOM = 100;
  // In pixels: how far a finger may slip in a tap, and by how much it may miss a small mark's centre.
  const SLIP = 8;
  const FINGER = 12;

  // These are in the field's own units and shared by all maps, so they outlast a new drawing.
  // The view is the centre and the width of what is shown, or null for the whole fight.
  let view = null;
  // The choice that a tap on a merged mark has opened.
  let choice = null;
  const fingers = new Map();
  let press = null;

  const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));
  const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

  function wholeOf(map) {
    const { left, top, scale, height } = map.dataset;
    return { x: +left + 50 / scale, y: top - height / 2 / scale, width: 100 / scale };
  }

  // However the fight has moved since the view was chosen, some of it stays in sight.
  function viewOf(map) {
    const whole = wholeOf(map);
    if (!view) return whole;
    const near = (axis) => clamp(view[axis], whole[axis] - whole.width, whole[axis] + whole.width);
    return { x: near("x"), y: near("y"), width: clamp(view.width, whole.width / MOST_ZOOM, whole.width / LEAST_ZOOM) };
  }

  function draw() {
    for (const map of all(".map")) {
      const { left, top, scale, height } = map.dataset;
      const { x, y, width } = viewOf(map);
      const zoom = 100 / (width * scale);
      const box = [(x - left) * scale - 50 / zoom, (top - y) * scale - height / 2 / zoom, 100 / zoom, height / zoom];
      map.querySelector("svg").setAttribute("viewBox", box.join(" "));
      map.style.setProperty("--shrink", Math.min(1, 1 / zoom));
      map.classList.toggle("zoomed", Boolean(view));
      const layers = all(".layer", map);
      const shown = layers.filter((layer) => layer.dataset.zoom <= zoom * 1.001).pop() || layers[0];
      for (const layer of layers) layer.classList.toggle("shown", layer === shown);
      for (const old of all(".pick", map)) old.remove();
      if (choice) offer(map);
    }
    drawings.takeRecords();
  }

  // The names lie along the edge that is further from the tap, so that none appears under the finger.
  function offer(map) {
    const strip = map.appendChild(document.createElement("p"));
    strip.className = "pick";
    strip.style[choice.edge] = 0;
    for (const tap of JSON.parse(map.dataset.taps).filter((one) => choice.names.includes(one.who))) {
      const button = strip.appendChild(document.createElement("button"));
      Object.assign(button, { type: "button", textContent: tap.who, tap });
    }
  }

  function pointAt(map, { x, y }) {
    const drawn = new DOMPoint(x, y).matrixTransform(map.querySelector("svg").getScreenCTM().inverse());
    return { x: +map.dataset.left + drawn.x / map.dataset.scale, y: map.dataset.top - drawn.y / map.dataset.scale };
  }

  // Zooms about a point of the field, which stays where it is on the screen.
  function zoom(map, closer, about) {
    const [was, whole] = [viewOf(map), wholeOf(map)];
    const width = clamp(was.width / closer, whole.width / MOST_ZOOM, whole.width / LEAST_ZOOM);
    const moved = (axis) => about[axis] + ((was[axis] - about[axis]) * width) / was.width;
    view = { x: moved("x"), y: moved("y"), width };
  }

  // The buttons close in on whoever has the turn, and stop at the whole fight on their way past it.
  function step(map, closer) {
    const [was, whole] = [viewOf(map), wholeOf(map)];
    const active = !view && closer > 1 && map.querySelector(".mark.active");
    zoom(map, closer, was);
    if (active) [view.x, view.y] = tapsOf(map, active)[0].at;
    const [before, after] = [was, view].map(({ width }) => Math.round(100 * Math.log(width / whole.width)));
    if (before && before * after <= 0) view = null;
  }

  function tapsOf(map, mark) {
    const taps = JSON.parse(map.dataset.taps);
    return mark.dataset.pins.split(" ").map((index) => taps[index]);
  }

  function markAt(map, { x, y }) {
    const hit = document.elementFromPoint(x, y);
    if (hit && hit.matches(".mark rect, .mark text")) return hit.closest(".mark");
    const near = all(".shown .mark rect", map).map((shape) => {
      const box = shape.getBoundingClientRect();
      return { shape, gap: Math.hypot(box.left + box.width / 2 - x, box.top + box.height / 2 - y) };
    });
    const nearest = near.sort((one, other) => one.gap - other.gap)[0];
    return nearest.gap <= FINGER ? nearest.shape.closest(".mark") : null;
  }

  function tapAt(map, finger) {
    const mark = markAt(map, finger);
    const { x, y } = pointAt(map, finger);
    const taps = mark ? tapsOf(map, mark) : [{ who: null, at: [Math.round(x), Math.round(y)] }];
    if (taps.length === 1) return taps[0];
    const box = map.querySelector("svg").getBoundingClientRect();
    choice = { names: taps.map((one) => one.who), edge: finger.y < box.top + box.height / 2 ? "bottom" : "top" };
    return null;
  }

  function spread() {
    const [one, other = one] = Array.from(fingers.values());
    return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, gap: Math.hypot(one.x - other.x, one.y - other.y) };
  }

  document.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) fingers.clear();
    if (!event.target.closest(".map svg")) return;
    const finger = { x: event.clientX, y: event.clientY };
    fingers.set(event.pointerId, finger);
    press = Object.assign({ isTap: fingers.size === 1 }, finger);
  });

  document.addEventListener("pointermove", (event) => {
    // The map that was pressed may have been drawn anew since.
    const map = fingers.has(event.pointerId) && document.elementFromPoint(press.x, press.y).closest(".map");
    if (!map || (press.isTap && Math.hypot(event.clientX - press.x, event.clientY - press.y) < SLIP)) return;
    press.isTap = false;
    const before = spread();
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    const after = spread();
    if (!view && !after.gap) return;
    const [from, to] = [pointAt(map, before), pointAt(map, after)];
    zoom(map, before.gap && after.gap ? after.gap / before.gap : 1, to);
    view.x += from.x - to.x;
    view.y += from.y - to.y;
    draw();
  });

  for (const name of ["pointerup", "pointercancel"]) document.addEventListener(name, (event) => fingers.delete(event.pointerId));

  document.addEventListener("click", (event) => {
    const map = event.target.closest(".map");
    if (!map && !choice) return;
    choice = null;
    let detail = event.target.tap;
    if (map && event.target.dataset.closer) step(map, +event.target.dataset.closer);
    // A phone moves a click to what it takes for the nearest target, so the press says where the finger was.
    else if (event.target.closest(".map svg") && press && press.isTap) detail = tapAt(map, press);
    draw();
    if (detail) map.dispatchEvent(new CustomEvent("maptap", { bubbles: true, detail }));
  });

  const drawings = new MutationObserver(() => (view || choice) && draw());
  drawings.observe(document.body, { childList: true, subtree: true });
}
