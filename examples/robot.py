"""A route for a round robot on a ROS map, in metres: python examples/robot.py [RADIUS]"""

import sys
from pathlib import Path

import gridwend

radius = float(sys.argv[1]) if len(sys.argv) > 1 else 0.25
office = Path(__file__).with_name("office.yaml")
dock, desk = (0.0, 0.5), (8.0, 5.0)

for size in (0.0, radius):
    grid = gridwend.load(office, radius_xy=size)
    route = grid.solve(from_xy=dock, to_xy=desk, fewest_turns=True)
    if not route:
        sys.exit(f"A robot of radius {size} m cannot get through.")
    print(f"With a radius of {size} m the route is {route.length_xy:.2f} m long.")

print("Waypoints:")
for cell in route.turning_points:
    x, y = grid.xy(cell)
    print(f"  {x:.3f}, {y:.3f}")

route.save("robot.png")
