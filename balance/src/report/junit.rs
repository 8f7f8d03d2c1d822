//! A report as JUnit XML: a suite for each matchup, and a test for its games and for each gate.

use super::html::escaped;
use super::{Matchup, Report, TuningOutcome};
use crate::Verdict;

struct Test {
    name: String,
    /// `failure`, `error` or `skipped`.
    problem: Option<&'static str>,
    message: String,
}

impl Report {
    /// JUnit XML. An undecided gate is a skipped test, and a panic is an error.
    pub fn to_junit(&self) -> String {
        let mut suites: Vec<_> =
            self.results().map(|result| (&result.name, tests(result))).collect();
        suites.extend(self.tunings.iter().map(|tuning| {
            let problem = (tuning.outcome == TuningOutcome::OutOfRange).then_some("skipped");
            let name = format!("tuning {}", tuning.number);
            (&tuning.matchup, vec![Test { name, problem, message: tuning.conclusion() }])
        }));
        let mut out = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        let all = suites.iter().flat_map(|(_, tests)| tests);
        out += &format!("<testsuites name=\"{}\" {}>\n", escaped(&self.plan), counts(all));
        for (name, tests) in &suites {
            let suite = escaped(name);
            out += &format!("  <testsuite name=\"{suite}\" {}>\n", counts(tests.iter()));
            for test in tests {
                let (name, message) = (escaped(&test.name), escaped(&test.message));
                let body = match test.problem {
                    Some(tag) => format!("<{tag} message=\"{message}\"/>"),
                    None => format!("<system-out>{message}</system-out>"),
                };
                out += &format!(
                    "    <testcase classname=\"{suite}\" name=\"{name}\">{body}</testcase>\n"
                );
            }
            out += "  </testsuite>\n";
        }
        out + "</testsuites>\n"
    }
}

fn tests(result: &Matchup) -> Vec<Test> {
    let panics = result
        .panics
        .iter()
        .map(|it| format!("Game {}, seed {}, panicked: {}", it.id, it.seed, it.message));
    let games = Test {
        name: "every game ends".into(),
        problem: (result.panicked > 0).then_some("error"),
        message: panics.chain(result.summary()).collect::<Vec<_>>().join(" "),
    };
    let gates = result.gates.iter().map(|gate| Test {
        name: format!("{}: {}", gate.figure.column.label(), gate.requirement()),
        problem: match gate.verdict {
            Verdict::Pass => None,
            Verdict::Inconclusive => Some("skipped"),
            Verdict::Fail => Some("failure"),
        },
        message: format!(
            "{}: found {}; games: {}",
            gate.verdict.word(),
            gate.finding(),
            result.effort()
        ),
    });
    [games].into_iter().chain(gates).collect()
}

fn counts<'a>(tests: impl Iterator<Item = &'a Test> + Clone) -> String {
    let [failures, errors, skipped] = ["failure", "error", "skipped"]
        .map(|tag| tests.clone().filter(|it| it.problem == Some(tag)).count());
    format!(
        r#"tests="{}" failures="{failures}" errors="{errors}" skipped="{skipped}""#,
        tests.count()
    )
}
