//! Lets a player see what the program says. On Windows it has no console, so that none opens beside the game.
#![allow(unsafe_code)]

/// Joins the terminal that started the program, if one did. Returns whether anybody can read standard error.
pub(super) fn attach() -> bool {
    #[cfg(windows)]
    {
        use std::os::windows::io::AsRawHandle;
        use winapi::um::wincon::{ATTACH_PARENT_PROCESS, AttachConsole};
        // SAFETY: it takes only a number.
        !std::io::stderr().as_raw_handle().is_null() || unsafe { AttachConsole(ATTACH_PARENT_PROCESS) } != 0
    }
    #[cfg(not(windows))]
    true
}

/// Shows `text` in a box, and waits for it to be closed.
#[cfg(windows)]
pub(super) fn alert(title: &str, text: &str) {
    use winapi::um::winuser::{MB_ICONERROR, MessageBoxW};
    let [title, text] = [title, text].map(|text| text.encode_utf16().chain([0]).collect::<Vec<_>>());
    // SAFETY: both strings end in a zero and outlive the call, and a box needs no owner.
    unsafe { MessageBoxW(std::ptr::null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR) };
}

#[cfg(not(windows))]
pub(super) fn alert(_title: &str, _text: &str) {}
