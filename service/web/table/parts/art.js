// The drawings on cards, dice and buttons, on a grid of 24. Each has a filled shape, lines, or both.
import { h } from "../../lib/dom.js";

/** @param {number} x @param {number} y @param {number} r */
const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/** @type {Record<string, [shape: string, lines?: string]>} */
const DRAWINGS = {
  envelope: ["M3 6h18v13H3z", `M3 6l7.3 6M21 6l-7.3 6${circle(12, 13.2, 2)}`],
  megaphone: ["M3 10v4h4l10 5V5L7 10z", "M7 10v4l1 6h3l-1-4.5M20 9.5a4 4 0 0 1 0 5"],
  slump: ["M4 20V9h4v11zM10 20v-7h4v7zM16 20v-3h4v3z", "M10 4l10 8m0-4v4h-4"],
  magnet: ["M5 4h4v8a3 3 0 0 0 6 0V4h4v8a7 7 0 0 1-14 0z", "M5 8h4m6 0h4"],
  camera: ["M3 9h4l2-3h6l2 3h4v11H3z", `${circle(12, 14, 3.2)}M19 5.5l1.5-2M5 5.5l-1.5-2`],
  shield: ["M12 3l8 3v6c0 4-3 7.5-8 9-5-1.5-8-5-8-9V6z", "M8.5 12l2.5 2.5 4.5-5"],
  eye: ["M2 12q10-13 20 0-10 13-20 0z", circle(12, 12, 3)],
  arrow: ["M3 9.5h10V5l8 7-8 7v-4.5H3z"],
  swap: ["M4 6h11V3l6 4.5-6 4.5V9H4zM20 15H9v-3l-6 4.5L9 21v-3h11z"],
  ballot: ["M3 13h18v8H3z", "M8 13V3h8v10M10 8l1.5 1.5L14 6M8 17h8"],
  political: ["M3 9l9-6 9 6zM3 18h18v3H3z", "M6 9v9m4-9v9m4-9v9m4-9v9"],
  financial: [circle(12, 12, 9.5), "M15 9.3c-1-2.3-6-2-6 .7 0 3 6 1 6 4 0 2.7-5 3-6 .7M12 5.5v13"],
  social: ["M3 4h18v13H11l-5 4v-4H3z", "M7.5 9h9m-9 3.5h5.5"],
  religious: ["M8.5 12h7v9h-7zM12 2c3.5 3.5 3 7 0 7s-3.5-3.5 0-7z", "M12 9v3M5 21h14"],
  star: ["M12 2.5l2.9 6.2 6.6.8-4.9 4.6 1.3 6.7-5.9-3.3-5.9 3.3 1.3-6.7L2.5 9.5l6.6-.8z"],
  lectern: [`${circle(12, 5.5, 3)}M4 13h16l-2 3H6zM8 16h8l-1 6H9z`, "M7.5 13c0-4.5 9-4.5 9 0"],
  person: [`${circle(12, 7.5, 4)}M4 21c0-10 16-10 16 0z`],
  die: ["M4 4h16v16H4z", "M8.5 8.5h.1M15.5 8.5h.1M12 12h.1M8.5 15.5h.1M15.5 15.5h.1"],
  mask: ["M2 8q5-2 10 0 5-2 10 0c0 9-7 10-10 6-3 4-10 3-10-6z", "M6 11l3 1m9-1l-3 1"],
  again: ["", "M20 12a8 8 0 1 1-3-6.2M18 2v4.5h-4.5"],
  bolt: ["M14 2L5 14h6l-1 8 9-12h-6z"],
  tie: ["M9 3h6l-1.5 4h-3zM10.5 7h3L16 17l-4 5-4-5z"],
  monitor: ["M3 4h18v12H3z", "M8 20h8m-4-4v4M9.5 8l-2 2 2 2m5-4l2 2-2 2"],
  tag: ["M3 3h9l9 9-9 9-9-9z", circle(8, 8, 1.3)],
  calculator: ["M5 2.5h14v19H5z", "M8 6h8v3H8zM8.5 13h.1m3.4 0h.1m3.4 0h.1m-7.1 4h.1m3.4 0h.1m3.4 0h.1"],
  scales: ["M2 14h8a4 3 0 0 1-8 0zM14 14h8a4 3 0 0 1-8 0z", "M12 3v18m-4 0h8M2 14l4-8h12l4 8M6 6l4 8m8-8l-4 8"],
  clipboard: ["M5 5h14v16H5z", "M9 3h6v4H9zM8.5 12h7m-7 4h5"],
  copier: ["M3 9h18v9H3z", "M7 9V3h10v6M7 14h10v7H7zM17.5 11.5h.1"],
  tower: ["M5 21V3h10v18zM15 21V10h5v11z", "M8.5 7h3m-3 4h3m-3 4h3M2 21h20"],
  bill: ["M6 2.5h12v19l-3-2-3 2-3-2-3 2z", "M9 7h6m-6 4h6m-6 4h3"],
  mug: ["M4 9h13v8a4 4 0 0 1-4 4H8a4 4 0 0 1-4-4z", "M17 11h2a2.5 3 0 0 1 0 6h-2M8 6V3m5 3V3"],
  clock: [circle(12, 12, 9), "M12 7v5l3.5 2"],
  bin: ["M6 7h12l-1 14H7z", "M4 7h16M9 7V3.5h6V7m-5 4v6m4-6v6"],
  ball: [circle(12, 12, 9), "M6 5.5q6 6.5 0 13M18 5.5q-6 6.5 0 13"],
  cards: ["M9 3h11v15H9z", "M9 6H4v15h11v-3"],
  trophy: ["M7 3h10v7a5 5 0 0 1-10 0z", "M7 5H3c0 4 2 5 4 6m10-6h4c0 4-2 5-4 6m-5 4v5m-4 1h8"],
  help: [circle(12, 12, 9.5), "M9 9.5a3 3 0 1 1 4.5 2.5q-1.5.8-1.5 2m0 3.2h.1"],
  list: ["", "M9 6h12M9 12h12M9 18h12M4 6h.1M4 12h.1M4 18h.1"],
  more: [`${circle(5, 12, 1.2)}${circle(12, 12, 1.2)}${circle(19, 12, 1.2)}`],
  back: ["", "M15 4l-8 8 8 8"],
  close: ["", "M5 5l14 14M19 5L5 19"],
  dash: ["", "M8 12h8"],
};

/** @type {Map<string, Markup>} */
const made = new Map();

/** @param {string} name */
export function art(name) {
  const [shape, lines] = DRAWINGS[name] ?? DRAWINGS.cards;
  const attributes = { viewBox: "0 0 24 24", "aria-hidden": true };
  const drawing = made.get(name) ?? h("svg.art", attributes, h("path.shape", { d: shape }), h("path", { d: lines }));
  made.set(name, drawing);
  return drawing;
}
