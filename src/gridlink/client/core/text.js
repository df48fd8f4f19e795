// Text to bytes and back, since a mini-program has no TextDecoder, TextEncoder or btoa.

const BASE64_URL = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const CHARACTERS_A_CALL = 8192;

/** @param {string} text */
export function utf8Length(text) {
  let length = text.length;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit > 0x7f) length += unit > 0x7ff && unit >> 11 !== 0x1b ? 2 : 1;
  }
  return length;
}

/**
 * JSON's text, in whichever of UTF-8, UTF-16 and UTF-32 its first bytes show. Throws if it is in none.
 * @param {Uint8Array} bytes
 */
export function jsonText(bytes) {
  const isBigEndian = bytes[0] === 0 || bytes[0] === 0xfe;
  if (!isBigEndian && bytes[0] !== 0xff && bytes[1] !== 0) return fromUtf8(bytes);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const width = view.getUint16(isBigEndian ? 0 : 2) === 0 ? 4 : 2;
  let text = "";
  for (let at = 0; at < bytes.length; at += width) {
    text += String.fromCodePoint(view[width === 4 ? "getUint32" : "getUint16"](at, !isBigEndian));
  }
  return text;
}

/** @param {string} text */
export function toBase64Url(text) {
  const bytes = (encodeURIComponent(text).match(/%..|./g) ?? []).map((piece) =>
    piece.length > 1 ? Number.parseInt(piece.slice(1), 16) : piece.charCodeAt(0),
  );
  return regrouped([...bytes, 0], 8, 6)
    .slice(0, Math.ceil((bytes.length * 8) / 6))
    .map((digit) => BASE64_URL[digit])
    .join("");
}

/** @param {string} letters of the base64url alphabet alone */
export function fromBase64Url(letters) {
  const digits = Array.from(letters, (letter) => BASE64_URL.indexOf(letter));
  return fromUtf8(Uint8Array.from(regrouped(digits, 6, 8)));
}

/**
 * @param {number[]} digits
 * @param {number} fromBits
 * @param {number} toBits
 */
function regrouped(digits, fromBits, toBits) {
  const result = [];
  let [held, count] = [0, 0];
  for (const digit of digits) {
    held = (held << fromBits) | digit;
    for (count += fromBits; count >= toBits; count -= toBits) {
      result.push((held >> (count - toBits)) & (2 ** toBits - 1));
    }
  }
  return result;
}

/** @param {Uint8Array} bytes */
function fromUtf8(bytes) {
  let latin = "";
  for (let at = 0; at < bytes.length; at += CHARACTERS_A_CALL) {
    latin += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + CHARACTERS_A_CALL));
  }
  return latin.replace(/[\x80-\xff]+/g, (run) =>
    decodeURIComponent(run.replace(/./g, (byte) => `%${byte.charCodeAt(0).toString(16)}`)),
  );
}
