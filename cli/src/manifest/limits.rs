//! What reading refuses, so that no file can exhaust the machine. docs/cli.md states the same figures.

pub const MIB: usize = 1 << 20;
pub const FILE_BYTES: usize = 64 * MIB;
pub const NESTING: usize = 64;
/// Scalars, keys, lists and maps in one file.
pub const VALUES: usize = 4_000_000;
/// What the aliases of one file may expand to: their text, and `VALUE_BYTES` for each value.
pub const ALIAS_BYTES: usize = 32 * MIB;
pub const VALUE_BYTES: usize = 32;
pub const OBJECTS: usize = 100_000;
/// Reading stops at this many errors.
pub const PROBLEMS: usize = 1000;
