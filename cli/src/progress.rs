//! A progress bar on standard error, drawn only on a terminal and gone when the work is done.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// For work that takes up to so many ticks.
pub fn ticks(doing: &'static str, ticks: u32) -> ProgressBar {
    bar("{msg} {wide_bar} tick {pos} of {len}", doing, ticks.into())
}

/// For up to so many games.
pub fn games(games: u64) -> ProgressBar {
    bar("{msg} {wide_bar} game {pos} of {len}, {eta} at most", "playing", games)
}

fn bar(template: &str, doing: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(template);
    ProgressBar::new(length)
        .with_style(style.expect("the template is valid"))
        .with_message(doing)
        .with_finish(ProgressFinish::AndClear)
}
