//! The conversation's page.

use super::Events;
use super::call::Call;
use crate::ui::{Menu, Page};

/// The screen of a game's [`Menu`] that shows [`Events::page`].
pub const SCREEN: &str = "talk";

const NEXT: &str = "next";
const REPLY: &str = "reply-";

/// Conversations.
impl Events {
    /// What the script is saying or asking, or the error that ended it. `next` labels the button that goes on.
    ///
    /// The buttons are called "next", or "reply-1", "reply-2" and so on.
    pub fn page(&self, next: &str) -> Option<Page> {
        // Every button closes the screen and `show` opens it again, so each page starts at its top and first reply.
        let with_next = |page: Page| page.footer(NEXT, next).closes().stays().pausable();
        if let Some(error) = &self.error {
            return Some(with_next(Page::new("Script error").width(440.0).text(error)));
        }
        let call = self.shown()?;
        let (speaker, portrait, text) = call.speech().ok()?;
        let mut page = Page::new(speaker).text(text);
        page = if call.name == "message" { page.width(300.0) } else { page.width(480.0).at_bottom() };
        if !portrait.is_empty() {
            page = page.portrait(portrait);
        }
        for (reply, number) in call.replies().iter().zip(1..) {
            page = page.button(&format!("{REPLY}{number}"), reply.text()?).closes();
        }
        Some(if call.replies().is_empty() { with_next(page) } else { page.stays().pausable() })
    }

    /// The words of the page that the script is showing.
    pub fn line(&self) -> Option<&str> {
        self.line.as_deref()
    }

    /// Acts on a button of the [`page`](Self::page). Any other name is ignored.
    pub fn press(&mut self, button: &str) {
        if button == NEXT {
            self.error = None;
        }
        let Some(replies) = self.shown().map(|call| call.replies().len() as i32) else { return };
        let result = match button.strip_prefix(REPLY).and_then(|number| number.parse::<i32>().ok()) {
            Some(number) if (1..=replies).contains(&number) => number.into(),
            None if button == NEXT && replies == 0 => ().into(),
            _ => return,
        };
        if let Some(run) = &mut self.run {
            run.finish(result);
            self.line = None;
        }
    }

    /// Opens [`SCREEN`] when there is a page and no other screen is open, and closes it when there is none.
    pub fn show(&self, menu: &mut Menu) {
        let has_page = self.error.is_some() || self.shown().is_some();
        if has_page && !menu.is_open() {
            menu.open(SCREEN);
        } else if !has_page && menu.screen() == SCREEN {
            menu.close();
        }
    }

    fn shown(&self) -> Option<&Call> {
        self.run.as_ref()?.call.as_ref().filter(|call| call.is_page())
    }
}
