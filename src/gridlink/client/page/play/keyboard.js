// Arrow keys on the board. `places` maps each tile to its [row, col] as shown.

/** Left and right go in reading order, so that they reach every tile. */
export function tileAfterKey(key, tile, places) {
  const inOrder = [...places.keys()].sort((a, b) => {
    const [one, other] = [places.get(a), places.get(b)];
    return one[0] - other[0] || one[1] - other[1];
  });
  const index = inOrder.indexOf(tile);
  const place = places.get(tile);
  const towards = {
    ArrowLeft: () => inOrder[index - 1],
    ArrowRight: () => inOrder[index + 1],
    ArrowUp: () => nearestTile(place, places, (row) => row < place[0]),
    ArrowDown: () => nearestTile(place, places, (row) => row > place[0]),
    Home: () => inOrder[0],
    End: () => inOrder[inOrder.length - 1],
  }[key];
  return towards ? (towards() ?? tile) : null;
}

/** Keeping to the column counts for more than a short step. */
export function nearestTile([fromRow, fromCol], places, allowsRow = () => true) {
  let nearest = null;
  let least = Number.POSITIVE_INFINITY;
  for (const [tile, [row, col]] of places) {
    const distance = Math.abs(row - fromRow) + 3 * Math.abs(col - fromCol);
    if (allowsRow(row) && distance < least) [nearest, least] = [tile, distance];
  }
  return nearest;
}
