// Describes elements, and brings the document in line with the description. Elements are kept,
// so a button survives the frames between a press and its release. Strings only ever become
// text nodes or attribute values: a name cannot become markup.

/**
 * @typedef {Record<string, string | number | boolean | null | ((event: Event) => void)>} Props
 * @typedef {{tag: string, props: Props, children: Child[]}} Described
 * @typedef {Described | string | false | null | undefined} Child
 */

const SVG_TAGS = new Set(["svg", "path", "line"]);

/** @type {WeakMap<Element, Props>} */
const applied = new WeakMap();

/**
 * `h("div.row.wide", {title: "..."}, "text")`. A prop named `--x` is a CSS variable.
 * @param {string} selector @param {Props} props @param {...Child} children @returns {Described}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  return {
    tag,
    props: { ...props, class: [...classes, props.class || ""].join(" ").trim() || null },
    children,
  };
}

/** @param {Element} parent @param {...Child} children */
export function render(parent, ...children) {
  children.forEach((child, place) => {
    const old = parent.childNodes[place];
    const node = child && typeof child === "object" ? element(old, child) : text(old, child || "");
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id @param {CanvasRenderingContext2DSettings} [settings] */
export function contextOf(id, settings) {
  const canvas = /** @type {HTMLCanvasElement} */ (byId(id));
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", settings));
}

/** A canvas that is not in the document. @param {number} width @param {number} height */
export function scratch(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** The value of the input that an event is about. @param {Event} event */
export function valueOf(event) {
  return /** @type {HTMLInputElement} */ (event.target).value;
}

/** @param {Node | undefined} old @param {string} content */
function text(old, content) {
  if (!(old instanceof Text)) return new Text(content);
  if (old.data !== content) old.data = content;
  return old;
}

/** @param {Node | undefined} old @param {Described} described */
function element(old, { tag, props, children }) {
  const create = () =>
    SVG_TAGS.has(tag)
      ? document.createElementNS("http://www.w3.org/2000/svg", tag)
      : document.createElement(tag);
  const node = /** @type {HTMLElement} */ (
    old instanceof Element && old.localName === tag ? old : create()
  );
  render(node, ...children);
  const before = applied.get(node) ?? {};
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name] ?? null;
    if (value === before[name]) continue;
    if (name.startsWith("on") || name === "value") Reflect.set(node, name, value);
    else if (name.startsWith("--")) node.style.setProperty(name, String(value ?? ""));
    else if (value === null || value === false) node.removeAttribute(name);
    else node.setAttribute(name, String(value));
  }
  applied.set(node, props);
  return node;
}
