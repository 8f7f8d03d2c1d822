//! Finds misspellings of names that need no declaration, which would silently become new names.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap};

use crate::mistake::{At, Log};

/// Reports each of `mentions` that is not declared, and is one slip from a name that is.
pub(super) fn report(
    kind: &str,
    mentions: &[(&str, At)],
    declared: &BTreeSet<&str>,
    log: &mut Log,
) {
    let hasher = DefaultHashBuilder::default();
    let mut index: Vec<(u64, &str)> =
        declared.iter().flat_map(|&name| keys(name, &hasher).map(move |key| (key, name))).collect();
    index.sort_unstable();
    let sharing = |key: u64| {
        let from = &index[index.partition_point(|entry| entry.0 < key)..];
        from.iter().take_while(move |entry| entry.0 == key).map(|entry| entry.1)
    };

    let mut verdicts = HashMap::new();
    for &(name, at) in mentions.iter().filter(|(name, _)| !declared.contains(name)) {
        let is_meant = |known: &&str| is_slip(name.as_bytes(), known.as_bytes());
        let meant = || keys(name, &hasher).filter_map(|key| sharing(key).find(is_meant)).min();
        if let Some(meant) = verdicts.entry(name).or_insert_with(meant) {
            let advice = format!("did you mean `{meant}`? If not, declare it");
            log.error(at, format!("the {kind} `{name}` is not declared; {advice}"));
        }
    }
}

/// Hashes of a name, whole and less each letter. Two that are a slip apart have one in common, so
/// no other pair need be compared.
fn keys(name: &str, hasher: &DefaultHashBuilder) -> impl Iterator<Item = u64> {
    let whole = name.to_ascii_lowercase().into_bytes();
    let mut shortened = Vec::new();
    (0..=whole.len()).filter_map(move |gap| {
        shortened.clone_from(&whole);
        let is_digit = gap < whole.len() && shortened.remove(gap).is_ascii_digit();
        (!is_digit).then(|| hasher.hash_one(&shortened))
    })
}

/// Whether two names differ only in case, or by one letter or one swap. Other numbers do not
/// count.
fn is_slip(a: &[u8], b: &[u8]) -> bool {
    if a.len().abs_diff(b.len()) > 1 {
        return false;
    }
    let is_same = |(a, b): &(&u8, &u8)| a.eq_ignore_ascii_case(b);
    let head = a.iter().zip(b).take_while(is_same).count();
    let (a, b) = (&a[head..], &b[head..]);
    let tail = a.iter().rev().zip(b.iter().rev()).take_while(is_same).count();
    let (a, b) = (&a[..a.len() - tail], &b[..b.len() - tail]);
    let is_swap = matches!((a, b), ([p, q], [r, s]) if p == s && q == r);
    (is_swap || a.len().max(b.len()) <= 1) && !a.iter().chain(b).any(u8::is_ascii_digit)
}
