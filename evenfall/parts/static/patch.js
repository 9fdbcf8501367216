// Brings the page in line with new HTML, keeping the elements that stay, and so focus and transitions.

// Attributes that the visitor's own clicks set.
const VISITORS_OWN = { DETAILS: "open", DIALOG: "open" };

// A form's `id` property is hidden by a field of that name.
const idOf = (node) => node.getAttribute?.("id");

function patchChildren(parent, wanted) {
  const byId = new Map();
  for (const child of parent.children) if (idOf(child)) byId.set(idOf(child), child);
  const wantedIds = new Set(Array.from(wanted.children, (child) => idOf(child)));
  for (const [id, child] of byId) if (!wantedIds.has(id)) child.remove();

  let next = parent.firstChild;
  for (const model of Array.from(wanted.childNodes)) {
    // Moving an element would cost it its focus, so drop what stands in its way instead.
    while (idOf(model) && byId.has(idOf(model)) && next && !idOf(next)) next = removeAndAdvance(next);
    const match = idOf(model) ? byId.get(idOf(model)) : next && !idOf(next) ? next : null;
    if (match?.nodeName !== model.nodeName) {
      if (idOf(model) && match) next = match === next ? removeAndAdvance(next) : (match.remove(), next);
      parent.insertBefore(model, next);
      continue;
    }
    if (match === next) next = next.nextSibling;
    else parent.insertBefore(match, next);
    patchNode(match, model);
  }
  while (next) next = removeAndAdvance(next);
}

function removeAndAdvance(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function patchNode(node, model) {
  if (node.isEqualNode(model)) return;
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.nodeValue = model.nodeValue;
    return;
  }
  const before = declaredValue(node);
  const after = declaredValue(model);
  for (const { name } of Array.from(node.attributes)) {
    if (!model.hasAttribute(name) && VISITORS_OWN[node.nodeName] !== name) node.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  patchChildren(node, model);
  // What the visitor typed stays, unless the panel has changed the value.
  if (before === after || node.typing) return;
  if (typeof after === "boolean") node.checked = after;
  else node.value = after ?? "";
}

function declaredValue(node) {
  if (node.nodeName === "SELECT") return node.querySelector("option[selected]")?.value ?? node.options[0]?.value;
  if (node.nodeName === "TEXTAREA") return node.defaultValue;
  if (node.nodeName !== "INPUT") return null;
  return ["checkbox", "radio"].includes(node.type) ? node.defaultChecked : node.defaultValue;
}
