//! Reads packs, scenarios and maps into rules.
