/** Puts new HTML into an element, and changes only what differs. */

/**
 * What stays in place keeps the focus, the caret and any open menu, and needs no new layout.
 * @param {Element} part
 * @param {string} html
 */
export function morph(part, html) {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  matchChildren(part, template.content);
}

/**
 * @param {ParentNode} old
 * @param {ParentNode} wanted
 */
function matchChildren(old, wanted) {
  const named = new Map([...old.children].map((child) => [child.id, child]));
  const nodes = /** @type {any[]} */ ([...wanted.childNodes]);
  const ids = new Set(nodes.map(({ id }) => id));
  for (const [id, child] of named) if (id && !ids.has(id)) child.remove();
  /** @type {any} */
  let here = old.firstChild;
  for (const node of nodes) {
    // An element with an id is found wherever it is. Anything else must be next in line.
    while (node.id && named.has(node.id) && here?.nodeType === Node.TEXT_NODE) here = drop(here);
    const twin = node.id ? named.get(node.id) : here?.id ? null : here;
    if (twin?.nodeName !== node.nodeName) {
      old.insertBefore(node, here);
      continue;
    }
    if (twin === here) here = here.nextSibling;
    else old.insertBefore(twin, here);
    if (!twin.isEqualNode(node)) matchNode(twin, node);
  }
  while (here) here = drop(here);
}

/**
 * Remove a node, and return the one after it.
 * @param {ChildNode} node
 */
function drop(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

/**
 * @param {Element} old
 * @param {Element} wanted
 */
function matchNode(old, wanted) {
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = wanted.nodeValue);
  // A fold that the user has opened stays open.
  for (const name of old.getAttributeNames())
    if (name !== "open" && !wanted.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of wanted.attributes)
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  matchChildren(old, wanted);
}
