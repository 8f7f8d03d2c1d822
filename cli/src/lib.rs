//! The `tercio` command.
