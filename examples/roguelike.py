"""A turn loop: 200 monsters chase a hero through rooms whose doors open as the hero comes near."""

import time

import numpy as np

import gridwend

MONSTERS, TURNS, HERO_RANGE = 200, 200, 4.0

grid = gridwend.generate((61, 121), seed=3, kind="rooms", loops=0.3, moves=8)
hero, stairs = grid.start or (1, 1), grid.goals[0]

# A door is an open cell between two walls. All begin shut.
walls = grid.walls
between = np.roll(walls, 1, 0) & np.roll(walls, -1, 0) | np.roll(walls, 1, 1) & np.roll(
    walls, -1, 1
)
doors = {(row, col) for row, col in np.argwhere(between & ~walls).tolist()}
plan = grid.solve(hero, stairs, fewest_turns=True)  # the hero has a map, and knows the doors open
for door in doors:
    grid.set_wall(door, True)

places = np.argwhere(~grid.walls)[1:]
monsters = {
    (row, col) for row, col in np.random.default_rng(0).permutation(places)[:MONSTERS].tolist()
}
ahead = [(row, col) for row, col in plan.path.tolist()]
opened = slain = turn = 0
began = time.perf_counter()

while hero != stairs and turn < TURNS:
    turn += 1
    beside = {(hero[0] + down, hero[1] + across) for down in (-1, 0, 1) for across in (-1, 0, 1)}
    for door in doors & beside:
        grid.set_wall(door, False)  # the very next query sees it
        doors.remove(door)
        opened += 1
    slain += len(monsters & beside)
    monsters -= beside

    # The movement range: monsters block it, but only for this one query.
    cells, _ = grid.reach(hero, HERO_RANGE, avoid=list(monsters))
    in_range = {(row, col) for row, col in cells.tolist()}
    hero = next(cell for cell in reversed(ahead) if cell in in_range)

    # One flow field steers every monster. Those behind shut doors get (0, 0) and stay.
    flow = grid.flow(hero)
    for row, col in sorted(monsters):
        down, across = flow[row, col].tolist()
        step = (row + down, col + across)
        if step != hero and step not in monsters:
            monsters.remove((row, col))
            monsters.add(step)

each = (time.perf_counter() - began) / turn
print(f"The hero {'escaped' if hero == stairs else 'is still inside'} after {turn} turns.")
print(f"Doors opened: {opened}. Monsters slain: {slain} of {MONSTERS}.")
print(f"A turn took {each * 1e3:.2f} ms.")
