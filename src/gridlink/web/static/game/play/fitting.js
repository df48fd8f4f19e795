// Shrinks each word until it fits its tile.

const SHRINK = 0.9;
// Below these sizes, a line may break between kana or kanji, and then inside any word.
const SMALLEST_UNWRAPPED = 16;
const SMALLEST_UNBROKEN = 11;
const SMALLEST = 4;

export function fitFaces(faces, largest) {
  let crowded = faces;
  // Every face is resized, and then every face is measured, so the page is laid out once for each size.
  for (let size = largest; crowded.length && size >= SMALLEST; size *= SHRINK) {
    for (const face of crowded) {
      face.style.fontSize = `${size}px`;
      face.classList.toggle("wrapped", size < SMALLEST_UNWRAPPED);
      face.classList.toggle("broken", size < SMALLEST_UNBROKEN);
    }
    crowded = crowded.filter(overflows);
  }
}

function overflows(face) {
  const room = face.parentElement;
  return face.scrollWidth > room.clientWidth || face.offsetHeight > room.clientHeight;
}
