// What a player must see at a decision. Returns a line for each thing that is missing, cut off or covered.
() => {
  const faults = [];
  const root = document.documentElement;
  if (root.scrollHeight > innerHeight || root.scrollWidth > innerWidth) faults.push("the page scrolls");
  const needed = [".prompt h2", ".prompt .clock", ".plate .score", ".latest .fact:first-child", ".prompt [data-move]"];
  for (const selector of needed) if (!document.querySelector(selector)) faults.push(`there is no ${selector}`);
  const also = [".prompt .hint", ".prompt button", ".banner", ".felt [data-pick]", ".hand .card", ".share button"];
  for (const element of document.querySelectorAll([...needed, ...also].join())) {
    const { left, right, top, bottom, width, height } = element.getBoundingClientRect();
    const name = `${element.className || element.tagName} "${element.textContent.slice(0, 30)}"`;
    // Its middle, and just inside each edge. A card's badge may lap a little over its neighbour.
    const [x, y, edge] = [left + width / 2, top + height / 2, element.closest(".prompt") ? 1 : 4];
    const points = [[x, y], [left + edge, y], [right - edge, y], [x, top + edge], [x, bottom - edge]];
    if (!points.every((point) => element.contains(document.elementFromPoint(...point)))) faults.push(`${name} is hidden`);
    if (element.matches("[data-pick], [data-move]") && Math.min(width, height) < 24) faults.push(`${name} is too small`);
  }
  return faults;
}
