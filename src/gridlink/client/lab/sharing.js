// A share link holds the whole board, so it needs nothing stored and works on any gridlink server.

import { mechanicsOf } from "./workpiece.js";

const PREFIX = "#board=";

export function linkTo(board, base) {
  // An older server must refuse special tiles rather than drop them.
  const { format: _format, version: _version, ...plain } = board;
  const marked = mechanicsOf(board).length ? { format: "gridlink-board", version: 2, ...plain } : plain;
  const bytes = new TextEncoder().encode(JSON.stringify(marked));
  const code = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${base}/lab${PREFIX}${code.replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "")}`;
}

export function isShareLink(hash) {
  return hash.startsWith(PREFIX);
}

/** The JSON text in a share link. Throws if the link was cut short or altered. */
export function sharedText(hash) {
  const binary = atob(hash.slice(PREFIX.length).replace(/-/g, "+").replace(/_/g, "/"));
  const text = new TextDecoder().decode(Uint8Array.from(binary, (letter) => letter.charCodeAt(0)));
  return JSON.stringify(JSON.parse(text));
}
