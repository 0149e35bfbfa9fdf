// Pages are described as plain values and patched in place, so focus and typing survive an update.
// Nothing here parses markup: a player's text can only ever be text.

const SVG = "http://www.w3.org/2000/svg";
/** The user changes these too, so they are set at every redraw. */
const LIVE = new Set(["value", "checked"]);
/** @type {WeakMap<Node, Markup>} */
const drawn = new WeakMap();

/** Describes an element, as in `h("a.button", { href }, "Join")`. An element is reused while its tag and `key` stay.
 * @param {string} name a tag, then any `.classes`
 * @param {Attributes | Child} [first] attributes, or the first child. `class` may be a list, in which
 *   lists are flattened and false values are dropped
 * @param {...Child} rest
 * @returns {Markup}
 */
export function h(name, first, ...rest) {
  const [tag, ...classes] = name.split(".");
  const given = typeof first === "object" && first && !Array.isArray(first) && !("children" in first);
  const attributes = /** @type {Attributes} */ (given ? { ...first } : {});
  attributes.class = [classes, attributes.class].flat(2).filter(Boolean).join(" ") || undefined;
  return { tag: tag || "div", attributes, children: flat(given ? rest : [/** @type {Child} */ (first), rest]) };
}

/** Flattens children. A false one becomes empty text, so that its siblings keep their positions.
 * @param {Child} child @returns {(Markup | string)[]} */
function flat(child) {
  if (Array.isArray(child)) return child.flatMap(flat);
  if (typeof child === "number") return [String(child)];
  return [child && child !== true ? child : ""];
}

/** Updates an element's children to match `content`. @param {Element} parent @param {Child} content */
export function patch(parent, content) {
  const wanted = flat(content);
  wanted.forEach((markup, index) => {
    const old = parent.childNodes[index];
    const node = updated(old, markup, parent.namespaceURI === SVG);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @param {ChildNode | undefined} old @param {Markup | string} markup @param {boolean} inSvg */
function updated(old, markup, inSvg) {
  if (typeof markup === "string") {
    if (!(old instanceof Text)) return new Text(markup);
    if (old.data !== markup) old.data = markup;
    return old;
  }
  const before = old && drawn.get(old);
  if (old && before === markup) return old;
  const same = before?.tag === markup.tag && before.attributes.key === markup.attributes.key;
  const made = () =>
    inSvg || markup.tag === "svg" ? document.createElementNS(SVG, markup.tag) : document.createElement(markup.tag);
  const node = /** @type {HTMLElement} */ (same ? old : made());
  const had = same ? before.attributes : {};
  patch(node, markup.children);
  for (const name of Object.keys({ ...had, ...markup.attributes })) {
    const value = markup.attributes[name];
    if (name !== "key" && (value !== had[name] || LIVE.has(name))) set(node, name, value);
  }
  drawn.set(node, markup);
  return node;
}

/** @param {HTMLElement} node @param {string} name @param {any} value */
function set(node, name, value) {
  if (name.startsWith("on") || LIVE.has(name)) {
    const next = name === "value" ? String(value ?? "") : (value ?? null);
    if (Reflect.get(node, name) !== next) Reflect.set(node, name, next);
  } else if (name.startsWith("--")) node.style.setProperty(name, value ?? null);
  else if (name.startsWith("aria-") && typeof value === "boolean") node.setAttribute(name, String(value));
  else if (value === undefined || value === null || value === false) node.removeAttribute(name);
  else node.setAttribute(name, value === true ? "" : value);
}
