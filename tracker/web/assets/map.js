// Zooms and pans the map. A tap on it becomes a "maptap" event, with who was tapped, if anyone, and the point.
{
  document.addEventListener("click", (event) => {
    const map = event.target.closest(".map");
    if (!map) return;
    const mark = event.target.closest("[data-who]");
    const box = map.getBoundingClientRect();
    const unit = (box.width / 100) * map.dataset.zoom;
    const x = Math.round(Number(map.dataset.left) + (event.clientX - box.left) / unit);
    const y = Math.round(Number(map.dataset.top) - (event.clientY - box.top) / unit);
    const detail = mark ? { who: mark.dataset.who, at: mark.dataset.at.split(",").map(Number) } : { who: null, at: [x, y] };
    map.dispatchEvent(new CustomEvent("maptap", { bubbles: true, detail }));
  });
}
