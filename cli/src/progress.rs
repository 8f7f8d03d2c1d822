//! A progress bar on standard error, drawn only on a terminal and gone when the work is done.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// For work that takes up to so many ticks.
pub fn ticks(doing: &'static str, ticks: u32) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} tick {pos} of {len}");
    ProgressBar::new(ticks.into())
        .with_style(style.expect("the template is valid"))
        .with_message(doing)
        .with_finish(ProgressFinish::AndClear)
}
