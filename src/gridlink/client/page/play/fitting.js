// Shrinks each word until it fits its tile.

const SHRINK = 0.9;
// Below these sizes, a line may break between kana or kanji, and then inside any word.
const SMALLEST_UNWRAPPED = 16;
const SMALLEST_UNBROKEN = 11;
const SMALLEST = 4;

/** Each of `faces` is [element, largest size]. */
export function fitFaces(faces) {
  let crowded = faces;
  // Every face is resized, and then every face is measured, so the page is laid out once for each round.
  while (crowded.length) {
    for (const [face, size] of crowded) {
      face.style.fontSize = `${size}px`;
      face.classList.toggle("wrapped", size < SMALLEST_UNWRAPPED);
      face.classList.toggle("broken", size < SMALLEST_UNBROKEN);
    }
    crowded = crowded
      .filter(([face]) => overflows(face))
      .map(([face, size]) => [face, nextSize(face, size)])
      .filter(([, size]) => size >= SMALLEST);
  }
}

// Skips the sizes at which the face would still be too wide, unless it could break differently there.
function nextSize(face, size) {
  const fitting = (size * face.parentElement.clientWidth) / face.scrollWidth;
  const nextBreak = [SMALLEST_UNWRAPPED, SMALLEST_UNBROKEN].find((limit) => limit <= size) ?? size;
  let next = size * SHRINK;
  while (next > fitting + 0.5 && next >= nextBreak) next *= SHRINK;
  return next;
}

function overflows(face) {
  const room = face.parentElement;
  return face.scrollWidth > room.clientWidth || face.offsetHeight > room.clientHeight;
}
