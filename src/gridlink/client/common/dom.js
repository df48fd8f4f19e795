// Builds elements from data. Strings always become text nodes, so users' text is never read as markup.

/**
 * el("button", { class: "tile", onclick, "aria-pressed": "true", style: { "--row": 2 } }, "あ")
 * An attribute or child that is null, undefined or false is left out; `true` sets an empty attribute.
 */
export function el(tag, attributes, ...children) {
  return fill(setAttributes(document.createElement(tag), attributes), ...children);
}

export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(setAttributes(element, attributes), ...children);
}

/** Replaces an element's children. */
export function fill(element, ...children) {
  element.textContent = "";
  for (const child of children.flat(Number.POSITIVE_INFINITY)) {
    if (!isAbsent(child)) element.append(child);
  }
  return element;
}

export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (isAbsent(value)) element.removeAttribute(name);
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") setStyle(element, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

// The content security policy forbids a style attribute, but not setting properties.
function setStyle(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(name, value);
}

function isAbsent(value) {
  return value === null || value === undefined || value === false;
}
