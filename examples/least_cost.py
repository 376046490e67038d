"""The least-cost route over a GeoTIFF, saved for QGIS: python examples/least_cost.py"""

from pathlib import Path

import gridwend

grid = gridwend.load(Path(__file__).with_name("valley.tif"))
village, summit = (500_200, 5_200_200), (503_400, 5_202_500)
print(f"{grid.reading} ({grid.crs})")

route = grid.solve(from_xy=village, to_xy=summit)
print(f"The route is {route.length_xy:.0f} m long and costs {route.cost_xy:.0f}.")

route.save("route.geojson")
grid.distances(from_xy=village, output="cost_from_village.tif")
