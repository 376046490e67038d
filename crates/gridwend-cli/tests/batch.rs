//! `batch` and `prepare`, run as a user runs them.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

/// Two rooms with a door, and a closed cupboard at 0,6.
const MAP: &str = "type octile\nheight 3\nwidth 7\nmap\n..@..@.\n.....@@\n..@....\n";

struct Folder(TempDir);

struct Run {
    status: i32,
    out: String,
    messages: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, text) in files.iter().chain(&[("a.map", MAP)]) {
            fs::write(folder.0.path().join(name), text).unwrap();
        }
        folder
    }

    fn run(&self, line: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridwend"));
        let output = command.args(line.split(' ')).current_dir(&self.0).output().unwrap();
        let [out, messages] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Run { status: output.status.code().unwrap(), out, messages }
    }
}

impl Run {
    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn assert_says(&self, status: i32, message: &str) {
        assert!(self.messages.contains(message), "{}", self.messages);
        assert_eq!(self.status, status);
    }
}

#[test]
fn a_scenario_counts_the_lengths_that_match() {
    let scenario = "version 1\n0\ta.map\t7\t3\t0\t1\t4\t1\t4\n0\ta.map\t7\t3\t0\t0\t1\t1\t1.41\n\
                    0\ta.map\t7\t3\t0\t0\t1\t0\t9\n";
    let run = Folder::with(&[("a.scen", scenario)]).run("batch a.map a.scen --json");
    run.assert_says(0, "2 of 3 lengths matched\nthe first that differs is on line 4");
    let lines = run.json();
    assert_eq!((&lines[0]["start"], &lines[0]["steps"]), (&json!([1, 0]), &json!(4)));
    assert_eq!(lines[1]["path"], json!([[0, 0], [1, 1]]));
    assert_eq!((&lines[1]["matched"], &lines[2]["matched"]), (&json!(true), &json!(false)));
}

#[test]
fn a_bad_query_has_its_own_row_and_loses_no_other() {
    let folder = Folder::with(&[("q.csv", "0,0,0,2\n0,0,x\"y,1\n0,0,0,6\n1,0,1,4\n")]);
    let run = folder.run("batch a.map q.csv");
    run.assert_says(2, "1 found, 1 with no path, 2 bad (the first on line 1)");
    let rows: Vec<&str> = run.out.lines().collect();
    assert!(rows[1].starts_with("0,0,0,2,false,,,\"the goal 0,2 is on a wall"), "{rows:?}");
    assert!(rows[2].starts_with(",,,,false,,,\"line 2: "), "{rows:?}");
    assert_eq!(rows[3..], ["0,0,0,6,false,,,", "1,0,1,4,true,4,4,"]);

    let lines = folder.run("batch a.map q.csv --json").json();
    assert_eq!(
        lines.iter().map(|it| it["error"].is_string()).collect::<Vec<_>>(),
        [true, true, false, false]
    );
}

#[test]
fn rows_keep_their_order_on_many_threads() {
    let queries: String =
        (0..3000).map(|it| format!("{},{},1,{}\n", it % 3, it % 2, it % 5)).collect();
    let run = Folder::with(&[("q.csv", &queries)]).run("batch a.map q.csv --threads 4");
    run.assert_says(0, "3000 found");
    assert_eq!(run.out.lines().count(), 3001);
    assert!(
        run.out.lines().skip(1).zip(queries.lines()).all(|(row, query)| row.starts_with(query))
    );
}

#[test]
fn an_index_serves_its_own_map_and_rules_only() {
    let other = MAP.replace(".....@@", "......@");
    let folder = Folder::with(&[("q.csv", "1,0,1,4\n0,0,0,6\n"), ("b.map", &other)]);
    folder.run("prepare a.map -o a.index").assert_says(0, "saved a.index");
    folder.run("batch a.map q.csv --index a.index").assert_says(1, "1 found, 1 with no path");
    let solved = folder.run("solve a.map --from 1,0 --to 1,4 --index a.index --json");
    assert_eq!(solved.json()[0]["cost"], 4.0);

    folder.run("batch b.map q.csv --index a.index").assert_says(2, "another map");
    folder
        .run("solve a.map --from 1,0 --to 1,4 --index a.index --moves 4")
        .assert_says(2, "other rules");
    folder.run("batch a.map q.csv --index q.csv").assert_says(2, "not an index");
}

#[test]
fn prepare_checks_its_output_first() {
    let folder = Folder::with(&[]);
    folder.run("prepare a.map -o a.map").assert_says(2, "would be lost");
    folder.run("prepare a.map -o missing/a.index").assert_says(2, "folder does not exist");
    assert_eq!(fs::read_to_string(folder.0.path().join("a.map")).unwrap(), MAP);
}
