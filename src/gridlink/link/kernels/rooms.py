"""Rooms: the parts of a board that walls cut off from each other."""

from gridlink.grid.kernels.jit import kernel
from gridlink.grid.kernels.memory import Words
from gridlink.link.kernels.flood import area_of
from gridlink.link.kernels.position import FREE, open_position, spot_of_cell


@kernel
def number_rooms(memory: Words, rooms: Words) -> None:
    """For a position that holds only the walls, give each other cell the number of its room."""
    position = open_position(memory)
    for row in range(rooms.shape[0]):
        for col in range(rooms.shape[1]):
            spot = spot_of_cell(position, row, col)
            if position.tile_at[spot] == FREE:
                rooms[row, col] = area_of(position, spot)
