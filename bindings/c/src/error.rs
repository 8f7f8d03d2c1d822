//! Errors as codes, with a message for each thread.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// What came of a call.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TercioResult {
    /// It worked.
    Ok = 0,
    /// An argument is null or out of range, or names nothing.
    BadArgument,
    /// A scenario, snapshot, replay or ticket is wrong, or a file cannot be used.
    BadInput,
    /// This kind of match cannot do that.
    Unsupported,
    /// A network match has not admitted this peer yet.
    NotReady,
    /// The network cannot be used, or did not take a command.
    Network,
    /// A replay's hashes are not those computed here.
    Desync,
    /// A bug. The match can only be freed.
    Panic,
}

pub struct Failure(TercioResult, String);

pub type Outcome<T = ()> = Result<T, Failure>;

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// The message of this thread's last error. It lasts until the next.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_error() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

impl TercioResult {
    pub(crate) fn because(self, cause: impl Display) -> Failure {
        Failure(self, cause.to_string())
    }
}

pub fn bad_argument(cause: impl Display) -> Failure {
    TercioResult::BadArgument.because(cause)
}

pub fn bad_input(cause: impl Display) -> Failure {
    TercioResult::BadInput.because(cause)
}

/// Every exported function's body runs in this.
pub fn guard(body: impl FnOnce() -> Outcome) -> TercioResult {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| panic.downcast_ref::<&str>().copied());
        Err(TercioResult::Panic.because(text.unwrap_or("a panic")))
    });
    let Err(Failure(code, message)) = outcome else { return TercioResult::Ok };
    _ = MESSAGE.try_with(|slot| slot.replace(c_string(&message)));
    code
}

/// C would take a zero for the end.
pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).expect("it has no zero")
}
