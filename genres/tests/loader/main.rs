//! The loader, tested through its public API.

mod shipped;
