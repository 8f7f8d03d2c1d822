//! A report for a terminal, where the last lines are the ones that get read.

use std::fmt;

use tercio_genres::printable;

use super::Report;
use super::sections::Section;

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for section in self.details().iter().chain(self.findings().iter().rev()) {
            writeln!(f, "{section}")?;
        }
        if self.is_judged() {
            write!(f, "{}: ", self.verdict.word().to_uppercase())?;
        }
        writeln!(f, "{}", self.summary())
    }
}

impl fmt::Display for Section<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name.as_ref().map(|name| format!(" {}", printable(name)));
        writeln!(f, "{}{}", self.heading, name.unwrap_or_default())?;
        self.lines.iter().try_for_each(|line| writeln!(f, "  {}", printable(line)))?;
        let rows = [&self.header].into_iter().filter(|_| !self.rows.is_empty()).chain(&self.rows);
        let rows: Vec<Vec<_>> =
            rows.map(|row| row.iter().map(|it| printable(it.text())).collect()).collect();
        let mut lines = vec![String::new(); rows.len()];
        for column in 0..self.header.len() {
            let width = rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
            let is_numeric = self.is_numeric(column);
            for (line, cell) in lines.iter_mut().zip(rows.iter().map(|row| &row[column])) {
                *line += &if is_numeric {
                    format!("  {cell:>width$}")
                } else {
                    format!("  {cell:width$}")
                };
            }
        }
        lines.iter().try_for_each(|line| writeln!(f, "{}", line.trim_end()))
    }
}
