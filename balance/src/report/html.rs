//! A report as one page, with no script and no outside request.

use tercio_genres::printable;

use super::sections::{Cell, NOISE, Section, Subject};
use super::{Matchup, Report, charts};
use crate::Verdict;

const STYLE: &str = include_str!("style.css");
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

impl Report {
    /// A page that needs no other file.
    pub fn to_html(&self) -> String {
        let sections: String = self.findings().iter().chain(&self.details()).map(section).collect();
        let verdict = if self.is_judged() { badge(self.verdict) } else { String::new() };
        let (name, summary) = (escaped(&self.plan), escaped(&self.summary()));
        format!(
            r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>Balance of {name}</title>
<style>
{STYLE}</style>
<header><p class="kind">Tercio balance report</p><h1>{name} {verdict}</h1><p>{summary}</p></header>
<main>
{sections}</main>
</html>
"#
        )
    }
}

fn section(section: &Section) -> String {
    let body = match section.subject {
        Subject::Findings => table(section),
        Subject::Matchup(result) => table(section) + &charts::breakdowns(result),
        Subject::Grid(matrix) => charts::heat_map(matrix),
        Subject::Cells(matrix) => {
            let breakdown = |result: &Matchup| {
                format!("<h3>{}</h3>{}", escaped(&result.name), charts::breakdowns(result))
            };
            let breakdowns: String =
                matrix.cells.iter().map(|cell| breakdown(&cell.result)).collect();
            table(section) + &folded("Damage and losses", &breakdowns)
        }
        Subject::Curve { points, number, side, wanted } => {
            charts::curves(points, number, side, wanted) + &folded("The figures", &table(section))
        }
    };
    let heading = match &section.name {
        Some(name) => format!(r#"<span class="kind">{}</span> {}"#, section.heading, escaped(name)),
        None => section.heading.to_owned(),
    };
    let lines = escaped(&section.lines.join(" "));
    format!("<section><h2>{heading}</h2><p>{lines}</p>\n{body}</section>\n")
}

fn table(section: &Section) -> String {
    let row = |tag: &str, cells: &[Cell]| {
        let cell = |(column, cell): (usize, &Cell)| {
            let class = if section.is_numeric(column) { r#" class="figure""# } else { "" };
            let content = match (cell, cell.text().split_once(" [")) {
                (Cell::Verdict(verdict), _) => badge(*verdict),
                (Cell::Figure(_), Some((mean, interval))) => {
                    format!("{mean} <small>[{interval}</small>")
                }
                _ => escaped(cell.text()),
            };
            format!("<{tag}{class}>{content}</{tag}>")
        };
        let is_noise = cells.iter().any(|cell| matches!(cell, Cell::Words(text) if text == NOISE));
        let class = if is_noise { r#" class="kind""# } else { "" };
        format!("<tr{class}>{}</tr>\n", cells.iter().enumerate().map(cell).collect::<String>())
    };
    let rows: String = section.rows.iter().map(|cells| row("td", cells)).collect();
    if rows.is_empty() {
        rows
    } else {
        format!("<table>{}{rows}</table>", row("th", &section.header))
    }
}

fn folded(summary: &str, content: &str) -> String {
    format!("<details><summary>{summary}</summary>{content}</details>")
}

fn badge(verdict: Verdict) -> String {
    format!(r#"<span class="badge {0}">{0}</span>"#, verdict.word())
}

/// Text for HTML or XML, in an element or a quoted attribute.
pub(super) fn escaped(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
