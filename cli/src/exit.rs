//! How a command ends.

/// An exit status. Scripts rely on the numbers, and keep 1 for a failed check (a desync, a
/// balance gate) and 3 for an inconclusive one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Fine = 0,
    BadInput = 2,
}

/// A command's status, or why it could not do its work, which is [`Status::BadInput`].
pub type Exit = Result<Status, Box<dyn std::error::Error>>;
