// Fits the table's page to a screen that nobody can scroll.
(function () {
  "use strict";

  function fit() {
    [].forEach.call(document.querySelectorAll(".fits"), function (list) {
      for (var size = 100; size >= 40; size -= 6) {
        list.style.fontSize = size + "%";
        if (list.scrollHeight <= list.clientHeight) break;
      }
    });
  }

  new MutationObserver(fit).observe(document.querySelector("main"), { childList: true });
  addEventListener("resize", fit);
  fit();
})();
