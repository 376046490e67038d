use gridwend::draw::{Palette, Scene, TextStyle, short_number};
use gridwend::{Grid, Map, Moves, NumberRules, Rules, Shape, Zero};
use rand::RngExt;

use crate::common::{for_seeds, open_cells, pick};
use crate::{corner_to_corner, maze};

fn text(scene: &Scene, colours: Option<Palette>) -> String {
    let mut bytes = Vec::new();
    scene.write_text(&mut bytes, &TextStyle { colours }).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn solved(map: &Map) -> String {
    let route = map.grid.solve(map.start.unwrap(), map.goals[0]).unwrap();
    text(&Scene::new(map).route(&route), None)
}

#[test]
fn the_tables_spell_what_a_cell_at_a_time_would() {
    for_seeds(300, |random| {
        let shape = Shape::new(random.random_range(1..6), random.random_range(1..70)).unwrap();
        let (dearest, walls) = (pick(random, &[1, 9]), pick(random, &[0.0, 0.1, 0.3, 0.9]));
        let mut cost =
            || if random.random_bool(walls) { 0 } else { random.random_range(1..=dearest) };
        let mut costs: Vec<u8> = shape.cells().map(|_| cost()).collect();
        costs[random.random_range(0..shape.area())] = 1;
        let rules = NumberRules { costs: true, zero: Some(Zero::Wall), ..NumberRules::default() };
        let map = Map::from(Grid::from_numbers(shape, &costs[..], &rules).unwrap().0);
        let (starts, goals) = (open_cells(random, &map.grid, 2), open_cells(random, &map.grid, 9));
        let route = map.grid.solve_with(&starts, &goals, &Default::default()).unwrap();

        let mut expected = String::new();
        for cell in shape.cells() {
            expected.push(match costs[shape.index(cell)] {
                _ if starts.contains(&cell) => 'A',
                _ if goals.contains(&cell) => 'B',
                _ if route.path.cells().any(|it| it == cell) => '*',
                0 => '█',
                1 => ' ',
                cost => char::from(b'0' + cost),
            });
            expected.extend((cell.col as usize + 1 == shape.cols()).then_some('\n'));
        }
        let scene = Scene::new(&map).ends(&starts, &goals).route(&route);
        assert_eq!(text(&scene, None), expected);
        let coloured = text(&scene, Some(Palette::Classic));
        let mut pieces = coloured.split('\x1b');
        let first = pieces.next().unwrap().to_owned();
        assert_eq!(pieces.fold(first, |all, it| all + it.split_once('m').unwrap().1), expected);
    });
}

#[test]
fn a_row_longer_than_the_buffer_is_whole() {
    let map = corner_to_corner(2, 100_003, |cell| cell.row == 0 || cell.col == 100_002);
    assert_eq!(solved(&map), format!("A{}\n{}B\n", "*".repeat(100_002), "█".repeat(100_002)));
}

#[test]
fn hexagons_are_staggered() {
    let with = |moves| {
        let mut map = maze("A.#\n#.B\n");
        map.grid = map.grid.with_rules(Rules { moves, ..Rules::default() }).unwrap();
        text(&Scene::new(&map), None)
    };
    assert_eq!(with(Moves::HexOddR), "A . █\n █ . B\n");
    assert_eq!(with(Moves::HexOddQ), "A   █\n  .  \n█   B\n  .  \n");
}

#[test]
fn walls_between_cells_are_drawn_between_them() {
    let map = maze("+--+--+\n|S |G |\n+  +  +\n|     |\n+--+--+\n");
    assert_eq!(solved(&map), "+---+---+\n| A | B |\n+   +   +\n| *   * |\n+---+---+\n");
}

#[test]
fn numbers_are_short_but_true() {
    let cases = [(0.0, "0"), (0.1 + 0.2, "0.3"), (99_999.6, "100000"), (1e-7, "1.000e-7")];
    for (value, text) in cases {
        assert_eq!(short_number(value, 4), text);
    }
}
