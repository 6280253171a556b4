//! Translates the systems' keys into ours.

use rushlight_api::Key;

/// The key at the position that Linux's `input-event-codes.h` gives this number.
#[cfg(all(unix, not(target_vendor = "apple")))]
pub(super) fn key_at(code: u32) -> Option<Key> {
    use Key::*;
    /// Runs of consecutive codes, each with its first.
    #[rustfmt::skip]
    const RUNS: [(u32, &[Key]); 7] = [
        (1, &[
            Escape, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, Minus, Equal,
            Backspace, Tab, Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket, Enter, LeftControl,
            A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, Backquote, LeftShift, Backslash,
            Z, X, C, V, B, N, M, Comma, Period, Slash, RightShift, NumpadMultiply, LeftAlt, Space, CapsLock,
            F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, NumLock, ScrollLock, Numpad7, Numpad8, Numpad9, NumpadMinus,
            Numpad4, Numpad5, Numpad6, NumpadPlus, Numpad1, Numpad2, Numpad3, Numpad0, NumpadPeriod,
        ]),
        (87, &[F11, F12]),
        (96, &[NumpadEnter, RightControl, NumpadDivide]),
        (100, &[RightAlt]),
        (102, &[Home, Up, PageUp, Left, Right, End, Down, PageDown, Insert, Delete]),
        (119, &[Pause]),
        (125, &[LeftSuper, RightSuper, Menu]),
    ];
    RUNS.iter().find_map(|&(first, keys)| keys.get(code.checked_sub(first)? as usize).copied())
}

pub(super) fn key(key: minifb::Key) -> Option<Key> {
    macro_rules! translate {
        ($($same:ident)+; $($theirs:ident => $ours:ident,)+) => {
            match key {
                $(minifb::Key::$same => Some(Key::$same),)+
                $(minifb::Key::$theirs => Some(Key::$ours),)+
                _ => None,
            }
        };
    }
    translate! {
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Down Left Right
        Up Apostrophe Backquote Backslash Comma Equal LeftBracket Minus Period RightBracket Semicolon Slash
        Backspace Delete End Enter Escape Home Insert Menu PageDown PageUp Pause Space Tab NumLock CapsLock
        ScrollLock LeftShift RightShift LeftAlt RightAlt LeftSuper RightSuper;
        Key0 => Digit0, Key1 => Digit1, Key2 => Digit2, Key3 => Digit3, Key4 => Digit4, Key5 => Digit5,
        Key6 => Digit6, Key7 => Digit7, Key8 => Digit8, Key9 => Digit9, NumPad0 => Numpad0, NumPad1 => Numpad1,
        NumPad2 => Numpad2, NumPad3 => Numpad3, NumPad4 => Numpad4, NumPad5 => Numpad5, NumPad6 => Numpad6,
        NumPad7 => Numpad7, NumPad8 => Numpad8, NumPad9 => Numpad9, NumPadDot => NumpadPeriod,
        NumPadSlash => NumpadDivide, NumPadAsterisk => NumpadMultiply, NumPadMinus => NumpadMinus,
        NumPadPlus => NumpadPlus, NumPadEnter => NumpadEnter, LeftCtrl => LeftControl, RightCtrl => RightControl,
    }
}
