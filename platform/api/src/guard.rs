//! Catches a game's panics before they reach the seam, where unwinding would abort the process.

use crate::seam::Fault;
use once_cell::sync::OnceCell;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
    static PLACE: Cell<Option<String>> = const { Cell::new(None) };
}

/// Runs `body`, and turns a panic into a [`Fault`] with its message and place.
pub(crate) fn guard(body: &mut dyn FnMut() -> Result<(), Fault>) -> Result<(), Fault> {
    static HOOK: OnceCell<()> = OnceCell::new();
    HOOK.get_or_init(install_hook);

    GUARDED.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(body));
    GUARDED.set(false);
    let place = PLACE.take();
    outcome.unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
        Err(Fault::Panic { message: text.unwrap_or("a panic without a message").into(), place })
    })
}

/// Only a hook learns where a panic happened. This one prints nothing: the host reports the fault, and the standard
/// hook's backtrace would leak the library's debug information on every load.
fn install_hook() {
    // A linked-in game shares its hook with the host, whose own panics must still be printed.
    let previous = panic::take_hook();
    panic::set_hook(Box::new(move |info| match GUARDED.get() {
        true => PLACE.set(info.location().map(ToString::to_string)),
        false => previous(info),
    }));
}
