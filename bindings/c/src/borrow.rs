//! The only code that follows a caller's raw pointers, or hands out ours.

use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;

use crate::error::{Outcome, bad_argument, c_string};

/// # Safety
/// The pointer is null, or to text that ends in a zero and outlasts the call.
pub unsafe fn optional_text<'a>(pointer: *const c_char) -> Outcome<Option<&'a str>> {
    // SAFETY: the caller's promise.
    let text = (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) });
    text.map(CStr::to_str).transpose().map_err(|_| bad_argument("text is not UTF-8"))
}

/// # Safety
/// As for [`optional_text`].
pub unsafe fn text<'a>(pointer: *const c_char) -> Outcome<&'a str> {
    // SAFETY: the caller's promise.
    present(unsafe { optional_text(pointer) }?)
}

/// # Safety
/// The pointer is null, or to `count` items that outlast the call.
pub unsafe fn slice<'a, T>(items: *const T, count: usize) -> Outcome<&'a [T]> {
    if count == 0 {
        Ok(&[])
    } else if items.is_null() || !items.is_aligned() || count > isize::MAX as usize / size_of::<T>()
    {
        Err(bad_argument("an array is null, misaligned or impossibly long"))
    } else {
        // SAFETY: the caller's promise, and the checks above.
        Ok(unsafe { std::slice::from_raw_parts(items, count) })
    }
}

pub fn present<T>(argument: Option<T>) -> Outcome<T> {
    argument.ok_or_else(|| bad_argument("a pointer is null"))
}

pub fn give<T>(out: Option<&mut MaybeUninit<T>>, value: T) -> Outcome {
    present(out)?.write(value);
    Ok(())
}

/// Keeps the items in `store`, and gives where they are.
pub fn lend<T>(
    store: &mut Vec<T>,
    new: impl IntoIterator<Item = T>,
    items: Option<&mut MaybeUninit<*const T>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> Outcome {
    store.clear();
    store.extend(new);
    give(items, store.as_ptr())?;
    give(count, store.len())
}

/// Text that a caller may still be reading.
#[derive(Default)]
pub struct Texts(Vec<CString>);

impl Texts {
    /// Lets go of the earlier ones.
    pub fn renewed(&mut self) -> &mut Self {
        self.0.clear();
        self
    }

    pub fn keep(&mut self, text: &str) -> *const c_char {
        self.0.push(c_string(text));
        self.0[self.0.len() - 1].as_ptr()
    }
}
