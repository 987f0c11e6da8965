"""An area as a raster, for asking about thousands of positions at once."""

import numpy as np
import shapely

from khepera_driver.support.compiled import kernel, record


class Floor:
    """Cells of about `size`, with a rim of cells that stands for everything outside."""

    def __init__(self, area: shapely.Geometry, size: float, most_per_side: int = 800) -> None:
        left, bottom, right, top = area.bounds
        self.size = size = max(size, max(right - left, top - bottom) / most_per_side)
        self.x = np.arange(left - size / 2, right + 1.5 * size, size)
        self.y = np.arange(bottom - size / 2, top + 1.5 * size, size)
        """The cells' centers."""
        self.free = shapely.contains_xy(area, *np.meshgrid(self.x, self.y))
        self.grid = record(
            x=left - size, y=bottom - size, size=size, columns=len(self.x), rows=len(self.y)
        )

    def cells(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Each position's index into a flattened raster."""
        cells = np.empty(x.shape, np.intp)
        _find_cells(self.grid, x.ravel(), y.ravel(), cells.ravel())
        return cells

    def contains(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Whether each position is in the area."""
        return self.free.take(self.cells(x, y))


@kernel
def cell_at(grids: np.ndarray, x: float, y: float) -> int:
    """One position's index into a flattened raster."""
    grid = grids[0]
    column = min(max(int((x - grid.x) / grid.size), 0), grid.columns - 1)
    row = min(max(int((y - grid.y) / grid.size), 0), grid.rows - 1)
    return int(row * grid.columns + column)


@kernel
def _find_cells(grids: np.ndarray, x: np.ndarray, y: np.ndarray, cells: np.ndarray) -> None:
    for index in range(len(cells)):
        cells[index] = cell_at(grids, x[index], y[index])
