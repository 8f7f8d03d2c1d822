//! How a command ends.

/// An exit status. Scripts rely on the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Fine = 0,
    /// A check failed, as with a desync.
    Failed = 1,
    BadInput = 2,
    /// A check cannot tell, as with a replay of another behaviour version.
    Inconclusive = 3,
}

/// A command's status, or why it could not do its work, which is [`Status::BadInput`].
pub type Exit = Result<Status, Box<dyn std::error::Error>>;
