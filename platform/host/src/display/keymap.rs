//! Translates minifb's keys into ours.
//!
//! minifb reports positions on Windows and macOS. On X11 it follows the keyboard's layout.

use rushlight_api::Key;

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
