//! `distances`, `paths`, `flow` and `generate`, run as a user would.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

const FIELD: &str = "A  \n # \n  B\n";

/// A folder that holds `map.txt`, to run the command in.
struct Desk(tempfile::TempDir);

impl Desk {
    fn with(map: &str) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("map.txt", map);
        desk
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.0.path().join(name)).unwrap()).into()
    }

    /// Checks the exit status, and gives the output; for status 2, the message.
    #[track_caller]
    fn exits(&self, status: i32, line: &str) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridwend"));
        let run = command.args(line.split(' ')).current_dir(&self.0).output().unwrap();
        let [out, messages] = [run.stdout, run.stderr].map(|it| String::from_utf8(it).unwrap());
        assert_eq!(run.status.code(), Some(status), "{line}: {messages}");
        if status == 2 { messages } else { out }
    }

    #[track_caller]
    fn json(&self, status: i32, line: &str) -> Value {
        serde_json::from_str(&self.exits(status, &format!("{line} --json"))).unwrap()
    }
}

#[test]
fn distances_need_no_goal_and_keep_to_the_limits() {
    let desk = Desk::with("A  \n # \n   \n");
    assert_eq!(desk.exits(0, "distances map.txt"), "0 1 2\n1 # 3\n2 3 4\n");
    let answer = desk.json(0, "distances map.txt --max-cost 2 --avoid 2,0");
    assert_eq!(
        answer["distances"],
        json!([[0.0, 1.0, 2.0], [1.0, null, null], [null, null, null]])
    );
    assert_eq!(answer["reached"], 4);
    desk.exits(0, "distances map.txt --region 0,0,1,3 -o out.csv --image heat.svg");
    assert_eq!(desk.read("out.csv"), "0,1,2\ninf,inf,inf\ninf,inf,inf\n");
    assert!(desk.read("heat.svg").contains("<svg"));
}

#[test]
fn the_cost_to_a_cell_differs_from_the_cost_from_it() {
    let desk = Desk::with("A59B\n");
    assert_eq!(desk.exits(0, "distances map.txt --from 0,2"), "6 5 0 1\n");
    assert_eq!(desk.exits(0, "distances map.txt --to 0,2"), "14  9  0  9\n");
    assert_eq!(desk.exits(0, "distances map.txt --from 0,2 --inward"), "14  9  0  9\n");
}

#[test]
fn sources_have_starting_values_and_can_be_told_apart() {
    let desk = Desk::with("A    B\n");
    let both = "distances map.txt --from 0,0 --from 0,5";
    assert_eq!(desk.exits(0, &format!("{both} --nearest")), "0,0,0,1,1,1\n");
    let answer = desk.json(0, &format!("{both} --nearest --value -2 --value 0"));
    assert_eq!(answer["nearest"], json!([[0, 0, 0, 0, 1, 1]]));
    assert_eq!(answer["distances"], json!([[-2.0, -1.0, 0.0, 1.0, 1.0, 0.0]]));
    assert!(desk.exits(2, "distances map.txt --value 1 --value 2").contains("--value"));
}

#[test]
fn sources_and_values_come_from_files() {
    let desk = Desk::with("A    B\n");
    desk.write("mask.csv", "0,1,0,0,0,1\n");
    assert_eq!(desk.exits(0, "distances map.txt --sources mask.csv"), "1 0 1 2 1 0\n");
    desk.exits(0, "distances map.txt --from 0,1 -o threat.npy");
    assert_eq!(desk.exits(0, "flow map.txt --values threat.npy --scale -2"), "→→→→→ \n");
    desk.write("short.csv", "0,1\n");
    assert!(desk.exits(2, "distances map.txt --sources short.csv").contains("1x6"));
    assert!(desk.exits(2, "distances map.txt --sources mask.csv -o mask.csv").contains("input"));
}

#[test]
fn paths_are_counted_listed_and_shared_out() {
    let desk = Desk::with(FIELD);
    let answer = desk.json(0, "paths map.txt --list 9");
    assert_eq!((&answer["count"], &answer["cells"]), (&json!("2"), &json!(8)));
    let ways =
        json!([[[0, 0], [1, 0], [2, 0], [2, 1], [2, 2]], [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2]]]);
    assert_eq!(answer["paths"], ways);
    assert_eq!(
        desk.exits(0, "paths map.txt --avoid 1,0 --list 1"),
        "A**\n █*\n  B\ncost: 4\ncheapest paths: 1\ncells on them: 5\n1: 0,0 0,1 0,2 1,2 2,2\n"
    );
    desk.exits(0, "paths map.txt -o shares.csv");
    assert_eq!(desk.read("shares.csv"), "1,0.5,0.5\n0.5,0,0.5\n0.5,0.5,1\n");
    let none = desk.json(1, "paths map.txt --max-cost 3 --list 1");
    assert_eq!(
        [&none["count"], &none["cost"], &none["paths"]],
        [&json!("0"), &json!(null), &json!([])]
    );
}

#[test]
fn free_cells_can_be_marked_but_not_counted() {
    let desk = Desk::with("2,0,0,2\n9,9,9,9\n");
    let line = "paths map.txt --from 0,0 --to 0,3 --zero free";
    assert!(desk.exits(2, line).contains("cost 0"));
    assert_eq!(
        desk.json(0, &format!("{line} --mask"))["mask"],
        json!([[0, 0], [0, 1], [0, 2], [0, 3]])
    );
}

#[test]
fn a_flow_field_is_arrows_or_numbers() {
    let desk = Desk::with(FIELD);
    assert_eq!(desk.exits(0, "flow map.txt"), "↓→↓\n↓█↓\n→→B\n");
    assert_eq!(desk.json(0, "flow map.txt")["flow"][1], json!([[1, 0], [0, 0], [1, 0]]));
    desk.exits(0, "flow map.txt -o flow.npy");
    assert!(desk.read("flow.npy").contains("(3, 3, 2"));
    assert!(desk.exits(2, "flow map.txt --to 1,1").contains("goal 1,1"));
    assert!(desk.exits(2, "flow map.txt --region 0,0,2,2").contains("goal 2,2"));
}

#[test]
fn solve_takes_the_options_for_natural_paths() {
    let desk = Desk::with("A   \n    \n   B\n#  #\n");
    assert_eq!(desk.json(0, "map.txt --smooth")["smooth"]["points"], json!([[0, 0], [2, 3]]));
    let near = desk.json(1, "map.txt --to 3,0 --closest --fewest-turns");
    assert_eq!((&near["found"], &near["actions"]), (&json!(false), &json!(["down", "down"])));
}

#[test]
fn a_generated_maze_can_be_solved() {
    let desk = Desk::with("");
    for options in ["--kind backtracker", "--kind cave", "--kind wilson --loops 0.2"] {
        let line = format!("generate --size 20,31 --seed 5 {options}");
        desk.exits(0, &format!("{line} -o new.txt"));
        assert_eq!(desk.read("new.txt"), desk.exits(0, &line));
        assert_eq!(desk.json(0, "new.txt")["shape"], json!([20, 31]));
    }
    assert_ne!(desk.exits(0, "generate"), desk.exits(0, "generate"));
    assert!(desk.exits(2, "generate --size 9,x").contains("ROWS,COLS"));
}

#[test]
fn bad_output_names_are_refused_before_anything_is_written() {
    let desk = Desk::with(FIELD);
    for line in [
        "distances map.txt -o map.txt",
        "distances map.txt -o out.doc --image out.png",
        "flow map.txt -o out.csv --image out.gif",
        "paths map.txt -o out.png --image ./out.png",
        "generate -o out.png",
    ] {
        desk.exits(2, line);
    }
    assert_eq!((fs::read_dir(&desk.0).unwrap().count(), desk.read("map.txt")), (1, FIELD.into()));
}
