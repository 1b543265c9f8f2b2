// Fits the table's page to a screen that nobody can scroll, and counts whatever it leaves out.
// It is ES5, for televisions whose browsers cannot run the other scripts.
(function () {
  "use strict";

  var RELOAD_MS = 3000;
  var LANE_ROWS = 2;
  var MOST_TURNS = 40;
  var words;

  function all(selector, within) {
    return [].slice.call((within || document).querySelectorAll(selector));
  }

  function overflows(box) {
    return box.scrollHeight > box.clientHeight;
  }

  function added(tag, parent, before) {
    var element = parent.insertBefore(document.createElement(tag), before || null);
    element.className = "added";
    return element;
  }

  function reset(box) {
    all(".added", box).forEach(function (one) { one.parentNode.removeChild(one); });
    all("[hidden], [data-fold]", box).forEach(function (one) {
      one.hidden = false;
      one.removeAttribute("data-fold");
    });
  }

  function countOf(items) {
    return items.reduce(function (sum, item) { return sum + Number(item.dataset.count || 1); }, 0);
  }

  // Every hero's turn stays, and each run of the foes' later turns becomes their number.
  function fitLane(lane) {
    var foes = all(".foe:not(.active)", lane);
    var isTall = function () { return lane.offsetHeight > (LANE_ROWS + 0.7) * lane.firstElementChild.offsetHeight; };
    for (var kept = Math.min(foes.length, MOST_TURNS); foes.length && kept >= 0; kept--) {
      reset(lane);
      var counter, run;
      foes.slice(kept).forEach(function (turn) {
        if (!run || !turn.previousElementSibling || !turn.previousElementSibling.hidden) {
          counter = added("li", lane, turn);
          run = [];
        }
        turn.hidden = true;
        run.push(turn);
        counter.textContent = "+" + countOf(run);
      });
      if (!isTall()) return;
    }
  }

  // Cards are folded from the last one up: to a tally, then to a name. Only then are any left out.
  function fitCards(column) {
    var cards = all(".card", column).reverse();
    var note = added("p", column);

    function isMendedBy(change) {
      return cards.some(function (card) {
        if (!overflows(column)) return true;
        change(card);
        var counts = [[words.folded, "[data-fold='2']:not([hidden])"], [words.leftOut, ".card[hidden]"]];
        note.textContent = "";
        counts.forEach(function (count) {
          var number = countOf(all(count[1], column));
          if (number) note.appendChild(document.createElement("span")).textContent = count[0] + " " + number;
        });
      }) || !overflows(column);
    }

    function toTally(card) { card.dataset.fold = 1; }
    function toName(card) { if (card.querySelector("p .tag")) card.dataset.fold = 2; }
    function leaveOut(card) { card.hidden = !card.classList.contains("active"); }

    column.classList.add("large");
    if (isMendedBy(toTally)) return;
    column.classList.remove("large");
    [toName, leaveOut].some(isMendedBy);
  }

  // The log shows as many whole lines as there is room for, and as much as it can of a last line that is too long.
  function fitLog(column) {
    var lines = all(".log li", column);
    column.classList.remove("small");
    for (var last = lines.length - 1; last > 0 && overflows(column); last--) lines[last].hidden = true;
    column.classList.toggle("small", overflows(column));
    if (!lines.length || !overflows(column)) return;
    var told = lines[0].textContent.split(" ");
    var start = added("li", lines[0].parentNode, lines[0]);
    lines[0].hidden = true;
    var kept = told.length;
    do {
      kept = Math.floor(kept * 0.9);
      start.textContent = told.slice(0, kept).join(" ") + "… " + words.wordsLeftOut + " " + (told.length - kept);
    } while (kept && overflows(column));
  }

  function fit() {
    var table = document.getElementById("table");
    if (!table) return;
    words = table.dataset;
    reset(table);
    if (matchMedia("(min-width: 800px)").matches) {
      all(".lane", table).forEach(fitLane);
      all(".heroes, .strangers", table).forEach(fitCards);
      all(".middle", table).forEach(fitLog);
    }
    changes.takeRecords();
  }

  // It asks first, since a reload that fails would leave the browser's own error page up for good.
  function reloadUnlessLive() {
    if (document.body.classList.contains("live")) return;
    var request = new XMLHttpRequest();
    request.open("GET", location.pathname);
    request.timeout = RELOAD_MS;
    request.onloadend = function () {
      if (request.status) return location.reload();
      var toast = document.getElementById("toast");
      toast.textContent = toast.dataset.offline;
      toast.hidden = false;
      document.body.classList.add("offline");
      setTimeout(reloadUnlessLive, RELOAD_MS);
    };
    request.send();
  }

  var changes = new MutationObserver(fit);
  changes.observe(document.querySelector("main"), { childList: true, subtree: true });
  addEventListener("resize", fit);
  fit();
  addEventListener("load", function () { setTimeout(reloadUnlessLive, RELOAD_MS); });
})();
