//! `docs/first-unit.md`, followed to the letter.

use serde_json::Value;

use crate::Folder;

const GUIDE: &str = include_str!("../../docs/first-unit.md");

fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    GUIDE
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language))
        .map(str::trim)
}

#[test]
fn the_guides_files_and_commands_do_what_it_says() {
    let folder = Folder::with(&[]);
    for block in blocks("yaml") {
        let name =
            block.lines().next().and_then(|line| line.strip_prefix("# ")).expect("a file's name");
        folder.write(name, block);
    }

    let commands =
        blocks("sh").flat_map(str::lines).filter_map(|line| line.strip_prefix("tercio "));
    assert_eq!(commands.map(|line| folder.run(line).0).collect::<Vec<_>>(), [0; 3]);

    // The table's rows are `| scenario | Health of each target | Mana |`.
    for scenario in ["trial.yaml", "ambush.yaml"] {
        let report = folder.json(&format!("run {scenario} --units"));
        assert_eq!(report["rejected"], Value::Array(Vec::new()));
        let values = |id: &str, attribute: &str| -> Vec<f64> {
            let units = report["units"].as_array().unwrap().iter().filter(|unit| unit["id"] == id);
            units.map(|unit| unit["attributes"][attribute].as_f64().unwrap()).collect()
        };
        let (health, mana) = (values("targets", "Health"), values("caller", "Mana"));
        assert_eq!(health, [health[0]; 4]);
        let row = format!("| `{scenario}` | {} | {} |", health[0], mana[0]);
        assert!(GUIDE.contains(&row), "the guide lacks {row}");
    }
}
