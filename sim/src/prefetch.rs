//! Asks for memory before it is needed. A large battle waits on memory far more than it computes.
//!
//! This is the crate's only `unsafe`. A prefetch is a hint: it reads nothing into the program,
//! writes nothing, and never faults, whatever the address.

#![allow(unsafe_code)]

/// Starts loading `items[index]` into the cache. Any index is fine.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    // SAFETY: SSE is part of x86-64, and the instruction is defined for every address.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    // SAFETY: the instruction is defined for every address, and changes no register or memory.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, preserves_flags, readonly));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}

#[test]
fn any_index_is_harmless() {
    let items = [1u64, 2, 3];
    for index in [0, 3, 1 << 30, usize::MAX] {
        prefetch(&items, index);
        prefetch::<u64>(&[], index);
    }
    assert_eq!(items, [1, 2, 3]);
}
