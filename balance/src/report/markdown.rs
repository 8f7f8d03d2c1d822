//! A report for a pull request. Names go in code spans, where links, mentions and tags are text.

use tercio_genres::printable;

use super::Report;
use super::sections::{Cell, Section};
use crate::Verdict;

impl Report {
    /// Markdown, with gates and changes first, and the rest folded away behind them.
    pub fn to_markdown(&self) -> String {
        let verdict =
            if self.is_judged() { format!(": {}", badge(self.verdict)) } else { String::new() };
        let [findings, mut details] = [self.findings(), self.details()]
            .map(|sections| sections.iter().map(section).collect::<String>());
        if !findings.is_empty() {
            details = format!("<details><summary>All results</summary>\n\n{details}</details>\n");
        }
        format!(
            "## Balance of {}{verdict}\n\n{}\n\n{findings}{details}",
            code(&self.plan),
            self.summary()
        )
    }
}

fn section(section: &Section) -> String {
    let name = section.name.as_ref().map(|name| format!(" {}", code(name)));
    let mut out = format!("### {}{}\n\n", section.heading, name.unwrap_or_default());
    if !section.lines.is_empty() {
        // A note can quote a pack's mistake, and so its names.
        let line = |line: &String| if line.contains('`') { code(line) } else { printable(line) };
        out += &(section.lines.iter().map(line).collect::<Vec<_>>().join(" ") + "\n\n");
    }
    if !section.rows.is_empty() {
        let rule = |column| if section.is_numeric(column) { "|--:" } else { "|---" };
        out += &row(&section.header);
        out.extend((0..section.header.len()).map(rule).chain(["|\n"]));
        out.extend(section.rows.iter().map(|cells| row(cells)));
        out += "\n";
    }
    out
}

fn row(cells: &[Cell]) -> String {
    let cell = |cell: &Cell| match cell {
        Cell::Name(name) => format!("| {} ", code(name).replace('|', "\\|")),
        Cell::Verdict(verdict) => format!("| {} ", badge(*verdict)),
        plain => format!("| {} ", plain.text()),
    };
    cells.iter().map(cell).collect::<String>() + "|\n"
}

fn badge(verdict: Verdict) -> String {
    format!("{} {}", ["✅", "❔", "❌"][verdict as usize], verdict.word())
}

fn code(text: &str) -> String {
    // Renderers disagree on whether a backslash before an escaped bar undoes the escape.
    let text = printable(text).replace("\\|", "\\ |");
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let (fence, pad) =
        ("`".repeat(longest + 1), if longest > 0 || text.is_empty() { " " } else { "" });
    format!("{fence}{pad}{text}{pad}{fence}")
}
