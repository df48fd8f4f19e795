// Small things that this browser remembers. They last for one visit if storage is switched off.

const thisVisit = new Map();

export function preference(name) {
  try {
    return thisVisit.get(name) ?? JSON.parse(localStorage.getItem(`gridlink.${name}`));
  } catch {
    return null;
  }
}

export function setPreference(name, value) {
  thisVisit.set(name, value);
  try {
    localStorage.setItem(`gridlink.${name}`, JSON.stringify(value));
  } catch {
    // See above.
  }
}
