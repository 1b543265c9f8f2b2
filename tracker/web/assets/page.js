// The server draws every page and knows all the rules. This keeps a page current, and sends its forms.
// Televisions have old browsers, so it uses nothing newer than ES2017.
"use strict";

// Twice the time between the server's heartbeats, and a little more.
const SILENCE_MS = 22000;
const RETRY_MS = 1500;
// A wrong key counts as a guess, and guesses are throttled.
const RETRY_REFUSED_MS = 30000;
const PATIENCE_MS = 4000;
const SEND_TRIES = 3;
// For so long after the buttons have changed, a tap was meant for what was there before.
const LATE_TAP_MS = 500;
// A refusal covers the banner that says whose turn it is.
const REFUSAL_MS = 6000;
const MOST_NEWS = 8;

const base = "/" + location.pathname.split("/")[1];
const main = document.querySelector("main");
const toast = document.getElementById("toast");
const panel = document.getElementById("panel");
const pause = (delay) => new Promise((resume) => setTimeout(resume, delay));
const all = (selector, within = main) => Array.from(within.querySelectorAll(selector));
const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

let events = null;
let timer = 0;
let toastTimer = 0;
let tapTimer = 0;
let wasCalled = false;
let buttonsShown = null;
// The open form: its fields, and the id that goes with every try, so that a request counts only once.
let draft = null;
let isPreviewing = false;
// The request that waits, the last one whose end was seen, and the last news that was. They outlive a reload.
let memory = {};

function remember(facts) {
  try {
    memory = Object.assign(memory, JSON.parse(localStorage.getItem(base)), facts);
    localStorage.setItem(base, JSON.stringify(memory));
  } catch (forbidden) {
    Object.assign(memory, facts);
  }
}

function say(text, lasting) {
  clearTimeout(toastTimer);
  if (lasting) toastTimer = setTimeout(say, lasting, "");
  toast.textContent = text || (document.body.classList.contains("offline") ? toast.dataset.offline : "");
  toast.hidden = !toast.textContent;
}

// A browser allows few connections to one server, so a page that is out of sight lets go of its own.
function connect() {
  clearTimeout(timer);
  if (events) events.close();
  events = null;
  if (document.hidden) return;
  const own = (events = new EventSource(`${base}/events`));
  expectWithin(PATIENCE_MS);
  own.onmessage = (event) => {
    expectWithin(SILENCE_MS);
    if (document.body.classList.contains("offline")) setOffline(false);
    const page = JSON.parse(event.data);
    if (page) show(page);
  };
  own.onerror = () => recover(own);
}

function expectWithin(delay) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    setOffline(true);
    connect();
  }, delay);
}

function setOffline(isOffline, why) {
  document.body.classList.toggle("offline", isOffline);
  say(why);
}

// Browsers do not say why a stream has failed, so an ordinary request finds out.
async function recover(failed) {
  failed.close();
  expectWithin(PATIENCE_MS);
  const isRefused = await fetch(base).then((reply) => !reply.ok, () => false);
  if (events !== failed) return;
  setOffline(true, isRefused ? toast.dataset.refused : "");
  if (isRefused) show("");
  clearTimeout(timer);
  timer = setTimeout(connect, isRefused ? RETRY_REFUSED_MS : RETRY_MS);
}

// Only the parts that differ are replaced, so that what is being typed and the scrolling stay.
function patch(holder, html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  const parts = Array.from(fresh.content.children);
  const olds = Array.from(holder.children);
  olds.filter((old) => !parts.some((part) => part.id === old.id)).forEach((old) => old.remove());
  parts.forEach((part, index) => {
    const old = olds.find((one) => one.id === part.id);
    const typed = old && old.querySelector("input:focus:not([type=checkbox]):not([type=radio])");
    part.source = part.outerHTML;
    if (!old) holder.insertBefore(part, holder.children[index] || null);
    else if (typed) {
      typed.placeholder = part.querySelector(`[name="${typed.name}"]`).placeholder;
      old.source = null;
    } else if (old.source !== part.source) {
      const scrolled = all(".targets", old).map((strip) => strip.scrollLeft);
      old.replaceWith(part);
      all(".targets", part).forEach((strip) => (strip.scrollLeft = scrolled[0] || 0));
    }
  });
}

function show(page) {
  patch(main, page);
  settle();
  preview();
}

function settle() {
  const moved = main.querySelector("[data-moved-to]");
  if (moved) location.replace("/" + moved.dataset.movedTo);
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
  if (!document.getElementById("tabs")) closePanel();
  // The lane is drawn once for every page, so each finds its own hero in it.
  const hero = main.querySelector("#vitals h3 span");
  for (const turn of all(".lane .party")) turn.classList.toggle("viewer", Boolean(hero) && turn.textContent === hero.textContent);
  showRequest();
  showNews();
  showTarget();
  const buttons = all(".prompt, .row, #news li:not([hidden])").map((one) => one.className + one.textContent).join();
  if (buttonsShown !== null && buttons !== buttonsShown) ignoreLateTaps(main);
  buttonsShown = buttons;
}

function ignoreLateTaps(where) {
  clearTimeout(tapTimer);
  where.classList.add("changing");
  tapTimer = setTimeout(() => [main, panel].forEach((one) => one.classList.remove("changing")), LATE_TAP_MS);
}

// A server that was restarted knows nothing of the request, so then the page itself says that it has ended.
function showRequest() {
  const lost = document.getElementById("lost");
  if (lost && memory.waiting && !document.getElementById("request")) {
    const card = main.appendChild(lost.content.firstElementChild.cloneNode(true));
    card.dataset.id = memory.waiting.id;
    card.querySelector("p").textContent = memory.waiting.summary;
  }
  const card = document.getElementById("request");
  if (!card) return;
  const isWaiting = card.classList.contains("waiting");
  if (!lost) remember({ waiting: isWaiting && { id: card.dataset.id, summary: card.querySelector("p").textContent } });
  card.hidden = !isWaiting && memory.seen === card.dataset.id + card.className;
}

function dismissEnd() {
  const card = main.querySelector("#request:not(.waiting):not([hidden])");
  if (!card) return;
  remember({ seen: card.dataset.id + card.className, waiting: false });
  card.hidden = true;
}

function showNews() {
  const lines = all("#news li");
  const read = lines.findIndex((line) => line.dataset.mark === memory.news);
  lines.forEach((line, index) => (line.hidden = index >= MOST_NEWS || (read >= 0 && index >= read)));
  if (lines.length) document.getElementById("news").hidden = read === 0;
}

function markNewsRead() {
  const newest = main.querySelector("#news li");
  if (newest) remember({ news: newest.dataset.mark });
}

// The list is sorted anew at each move, so the chosen one can slide off.
function showTarget() {
  const chosen = main.querySelector(".targets [aria-pressed=true]");
  if (!chosen) return;
  const box = chosen.getBoundingClientRect();
  const strip = chosen.parentNode.getBoundingClientRect();
  if (box.left < strip.left || box.right > strip.right) chosen.parentNode.scrollLeft += box.left - strip.left - 16;
}

function showTab(name) {
  document.body.dataset.tab = name;
  scrollTo(0, 0);
}

// Null if no answer came.
async function ask(route, fields) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const posted = fields && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(fields) };
  try {
    // Under the page's own policy, some browsers would send a blank Origin.
    const reply = await fetch(`${base}/${route}`, Object.assign({ referrerPolicy: "strict-origin", signal: patience.signal }, posted));
    return { ok: reply.ok, text: reply.status === 403 ? toast.dataset.refused : await reply.text() };
  } catch (lost) {
    return null;
  }
}

async function send(route, fields) {
  if (document.body.classList.contains("sending")) return false;
  document.body.classList.add("sending");
  let reply = await ask(route, fields);
  for (let tries = 1; !reply && tries < SEND_TRIES; tries++) {
    say(toast.dataset.trying);
    await pause(RETRY_MS);
    reply = await ask(route, fields);
  }
  document.body.classList.remove("sending");
  say(reply ? reply.text : toast.dataset.unanswered, reply ? REFUSAL_MS : 0);
  return Boolean(reply && reply.ok);
}

// One preview is asked for at a time, and an answer is shown only if the form is still as it was.
async function preview() {
  if (draft) draft.isStale = true;
  if (isPreviewing) return;
  isPreviewing = true;
  while (draft && draft.isStale) {
    const asked = draft;
    asked.isStale = false;
    const reply = await ask("preview", asked.fields);
    if (asked !== draft || asked.isStale) continue;
    if (reply && reply.ok) showForm(reply.text);
    else if (reply) {
      closePanel();
      say(reply.text, REFUSAL_MS);
    } else {
      setOffline(true);
      connect();
    }
  }
  isPreviewing = false;
}

function showForm(html) {
  const meaningOf = () => all("[data-meaning]", panel).map((foot) => foot.dataset.meaning).join();
  const before = meaningOf();
  const wasEdited = panel.classList.contains("edited");
  patch(panel, html);
  // Either it has just opened under a finger, or the fight has changed what it would do.
  if (panel.hidden || (!wasEdited && meaningOf() !== before)) ignoreLateTaps(panel);
  panel.classList.remove("edited");
  panel.hidden = false;
}

function edit(fields, isDie) {
  Object.assign(draft.fields, fields);
  draft.id = newId();
  // Until its preview has come, a form cannot be sent. Dice change nothing that a preview names.
  if (!isDie) panel.classList.add("edited");
  preview();
}

function closePanel() {
  draft = null;
  panel.hidden = true;
  panel.textContent = "";
}

async function request(fields, id, meaning) {
  const isTaken = await send("act", Object.assign({ "@id": id, "@meaning": meaning }, fields));
  if (!isTaken) return preview();
  // The server may stop before the card of this request arrives.
  if (!main.querySelector(`#request[data-id="${id}"]`)) remember({ waiting: { id, summary: "" } });
  markNewsRead();
  closePanel();
  ignoreLateTaps(main);
  // The outcome is told at the top.
  scrollTo(0, 0);
}

function sendForm(form, isRolledForMe) {
  if (form !== panel) return send("die", { question: form.question.value, faces: isRolledForMe ? "" : form.faces.value });
  if (panel.matches(".edited, .changing")) return;
  const fields = Object.assign({}, draft.fields);
  if (isRolledForMe) all(".dice input", panel).forEach((input) => (fields[input.name] = input.value || "?"));
  request(fields, draft.id, document.getElementById("form-foot").dataset.meaning);
}

async function showEarlier(lines) {
  const reply = await ask(`log?lines=${lines}`);
  if (!reply || !reply.ok) return say(reply ? reply.text : toast.dataset.offline, REFUSAL_MS);
  patch(panel, reply.text);
  panel.hidden = false;
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  sendForm(event.target, false);
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const { tab, target, fields, meaning, lines } = button.dataset;
  dismissEnd();
  if (tab) showTab(tab);
  else if (target) send("target", { name: target });
  else if (lines) showEarlier(lines);
  else if (meaning) request(JSON.parse(fields), newId(), meaning);
  else if (fields) {
    draft = { fields: JSON.parse(fields), id: newId() };
    preview();
  } else if (button.matches(".roll")) sendForm(button.form, true);
  else if (button.matches(".withdraw")) send("withdraw", { request: button.closest("#request").dataset.id });
  else if (button.matches(".back")) closePanel();
});

panel.addEventListener("input", (event) => {
  const { name, type } = event.target;
  const ticked = all("input:checked", panel).filter((one) => one.name === name);
  const value = type === "checkbox" ? ticked.map((one) => one.value).join(",") : event.target.value;
  // A list of targets takes the place of the one that the form opened with.
  if (event.target.closest(".several")) delete draft.fields["@aim"];
  edit({ [name]: value }, Boolean(event.target.closest(".dice")));
});

panel.addEventListener("maptap", (event) => {
  const { who, at } = event.detail;
  const aim = panel.elements["@aim"];
  if (!aim || !(who || aim.closest(".place"))) return;
  aim.blur();
  edit({ "@aim": who || at.join(",") });
  if (who) ask("target", { name: who });
});

toast.addEventListener("click", () => say(""));
addEventListener("online", connect);
document.addEventListener("visibilitychange", () => {
  if (document.hidden) markNewsRead();
  connect();
});
remember({});
settle();
connect();
// Without this, table.js takes the browser for one that is too old, and reloads the page.
document.body.classList.add("live");
