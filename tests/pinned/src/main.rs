//! Prints this platform's hashes, and fails unless they are the pinned ones at 1, 2 and 7 threads.

use std::process::ExitCode;

use tercio_pinned::{PINNED, report};

fn main() -> ExitCode {
    let reports = [1, 2, 7].map(report);
    print!("{}", reports[0]);
    if reports == [PINNED; 3] { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
