// The server draws every page. This keeps it current, and sends its forms.
// Televisions have old browsers, so it uses nothing newer than ES2017.
"use strict";

const SILENCE_MS = 25000;
const RETRY_MS = 1500;
// A wrong key counts as a guess, and guesses are throttled.
const RETRY_REFUSED_MS = 30000;
const SEND_TRIES = 3;
const SEND_PATIENCE_MS = 5000;
// The page changes between the two halves of a double tap, and the second would press whatever is there by then.
const DOUBLE_TAP_MS = 600;
// A refusal covers the banner that says whose turn it is.
const REFUSAL_MS = 6000;

const base = "/" + location.pathname.split("/")[1];
const main = document.querySelector("main");
const toast = document.getElementById("toast");
const pause = (delay) => new Promise((resume) => setTimeout(resume, delay));
const all = (selector, within = main) => Array.from(within.querySelectorAll(selector));

let events = null;
let timer = 0;
let toastTimer = 0;
let target = "";
let wasTargetDown = false;
let wasCalled = false;

function say(text, lasting) {
  clearTimeout(toastTimer);
  if (lasting) toastTimer = setTimeout(say, lasting, "");
  toast.textContent = text;
  toast.hidden = !text;
}

function connect() {
  if (events) events.close();
  events = new EventSource(`${base}/events?target=${encodeURIComponent(target)}`);
  connectAgainIn(SILENCE_MS);
  events.onopen = () => {
    document.body.classList.remove("offline");
    say("");
  };
  events.onmessage = (event) => {
    connectAgainIn(SILENCE_MS);
    const page = JSON.parse(event.data);
    if (page) show(page);
  };
  events.onerror = () => recover(events);
}

// Browsers do not say why a stream has failed, so an ordinary request finds out.
async function recover(failed) {
  failed.close();
  const isRefused = await fetch(base).then((reply) => !reply.ok, () => false);
  if (events !== failed) return;
  document.body.classList.add("offline");
  say(isRefused ? toast.dataset.refused : toast.dataset.offline);
  if (isRefused) main.textContent = "";
  // A tab that is out of sight waits to be shown, or too many of them would keep closing each other.
  if (document.hidden) clearTimeout(timer);
  else connectAgainIn(isRefused ? RETRY_REFUSED_MS : RETRY_MS);
}

function connectAgainIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(connect, delay);
}

// Only the parts that differ are replaced, so that a half-typed die and the scrolling stay.
function show(page) {
  const fresh = document.createElement("template");
  fresh.innerHTML = page;
  const parts = Array.from(fresh.content.children);
  for (const old of Array.from(main.children)) {
    if (!parts.some((part) => part.id === old.id)) old.remove();
  }
  for (const part of parts) {
    const old = document.getElementById(part.id);
    part.source = part.outerHTML;
    if (!old) main.append(part);
    else if (old.source !== part.source) replace(old, part);
  }
  settle();
}

function replace(old, part) {
  const open = old.querySelector("details[open]");
  const strip = old.querySelector(".targets");
  const scrolled = strip ? strip.scrollLeft : 0;
  const focused = document.activeElement;
  old.replaceWith(part);
  all(".targets", part).forEach((one) => (one.scrollLeft = scrolled));
  const same = open && all("details", part).find((one) => rowOf(one) === rowOf(open));
  if (!same) return;
  same.open = true;
  for (const typed of all("label input, label select:not([multiple])", open)) {
    const input = same.querySelector(`label [name="${typed.name}"]`);
    if (input && typed.value !== typed.defaultValue) input.value = typed.value;
    if (input && typed === focused) input.focus({ preventScroll: true });
  }
}

function rowOf(details) {
  return details.querySelector("summary span").firstChild.textContent;
}

function settle() {
  const isCalled = Boolean(main.querySelector(".yours, .die"));
  const heading = main.querySelector("h1");
  if (heading) document.title = heading.textContent;
  if (isCalled && !wasCalled) {
    if (navigator.vibrate) navigator.vibrate([200, 100, 200]);
    showTab("actions");
  }
  wasCalled = isCalled;
  // Read-only pages have no actions.
  document.body.classList.toggle("read-only", !document.getElementById("actions"));
  // The lane is drawn once for every page, so each finds its own hero in it.
  const hero = main.querySelector("#vitals h3 span");
  for (const turn of all(".lane .party")) turn.classList.toggle("viewer", Boolean(hero) && turn.textContent === hero.textContent);
  followTarget();
}

function aimAt(name) {
  target = name;
  connect();
}

// A foe who falls gives way to the nearest. The list is sorted anew at each move, so the chosen one can slide off.
function followTarget() {
  const chosen = main.querySelector(".targets [aria-pressed=true]");
  if (!chosen) return;
  if (target && !wasTargetDown && chosen.matches(".foe.down")) aimAt("");
  const box = chosen.getBoundingClientRect();
  const strip = chosen.parentNode.getBoundingClientRect();
  if (box.left < strip.left || box.right > strip.right) chosen.parentNode.scrollLeft += box.left - strip.left - 16;
}

function showTab(name) {
  document.body.dataset.tab = name;
  scrollTo(0, 0);
}

function fieldsOf(form) {
  const fields = {};
  for (const input of all("[name]", form)) {
    const chosen = input.multiple ? Array.from(input.selectedOptions) : [input];
    fields[input.name] = chosen.map((one) => one.value).join(",");
  }
  if (form.dataset.route === "act") {
    // The same id goes with every try, so a request whose answer was lost still counts once.
    fields.id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    fields.stamp = document.getElementById("actions").dataset.stamp;
  }
  return fields;
}

async function send(form, fields) {
  if (main.classList.contains("sending")) return;
  main.classList.add("sending");
  const doubleTap = pause(DOUBLE_TAP_MS);
  const reply = await post(form.dataset.route, fields);
  say(reply.text, document.body.classList.contains("offline") ? 0 : REFUSAL_MS);
  if (reply.ok && form.dataset.route === "act") {
    closeRows();
    // The outcome is told at the top.
    scrollTo(0, 0);
  }
  await doubleTap;
  main.classList.remove("sending");
}

async function post(route, fields) {
  for (let tries = 0; tries < SEND_TRIES; tries++) {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), SEND_PATIENCE_MS);
    try {
      const reply = await fetch(`${base}/${route}`, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        // Under the page's own policy, some browsers would send a blank Origin.
        referrerPolicy: "strict-origin",
        body: JSON.stringify(fields),
        signal: patience.signal,
      });
      return { ok: reply.ok, text: reply.status === 403 ? toast.dataset.refused : await reply.text() };
    } catch (lost) {
      await pause(RETRY_MS);
    }
  }
  return { ok: false, text: toast.dataset.offline };
}

function closeRows(except) {
  for (const row of all("details[open]").filter((one) => one !== except)) {
    row.open = false;
    row.querySelector("form").reset();
  }
}

function rollForMe(form) {
  const fields = fieldsOf(form);
  if ("faces" in fields) fields.faces = "";
  else if (!form.reportValidity()) return;
  all(".dice input", form).forEach((input) => (fields[input.name] = input.value || "?"));
  send(form, fields);
}

main.addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.target, fieldsOf(event.target));
});

main.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  if (button.dataset.tab) showTab(button.dataset.tab);
  if (button.classList.contains("roll")) rollForMe(button.form);
  if (button.dataset.target) {
    wasTargetDown = button.classList.contains("down");
    aimAt(button.dataset.target);
  }
});

main.addEventListener("maptap", (event) => {
  const form = event.target.closest("form");
  if (form) form.querySelector(".place input").value = event.detail.at.join(",");
});

// This event does not bubble, so it is caught on its way down.
main.addEventListener("toggle", (event) => {
  const row = event.target;
  if (!row.open) return;
  closeRows(row);
  const spot = row.querySelector(".spot");
  const map = main.querySelector("#fight .map");
  if (spot && map && !row.querySelector(".map")) spot.before(map.cloneNode(true));
  row.scrollIntoView({ block: "nearest" });
}, true);

toast.addEventListener("click", () => say(""));
addEventListener("online", connect);
document.addEventListener("visibilitychange", () => document.hidden || connect());
settle();
connect();
// Without this, table.js takes the browser for one that is too old, and reloads the page.
document.body.classList.add("live");
