//! An immediate-mode interface: each frame, the code that draws a widget also learns what was done to it.

mod entry;
mod geometry;
mod input;
mod plot;
mod text;
mod widgets;

pub use geometry::{Cut, Picture};
pub use input::Event;

use crate::theme;
use entry::Entry;
use input::Input;
use rushlight_api::Key;
use rushlight_commands::raw::{Art, CommandBuffer, GroupStore, NamedPalette, TextRange};
use rushlight_commands::{Handle, Rect, RenderGroup, Vec2};
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

/// What outlives a frame of the interface: its input, what its widgets remember, and its commands.
#[derive(Default)]
pub struct Canvas {
    store: GroupStore,
    input: Input,
    memory: Memory,
}

#[derive(Default)]
struct Memory {
    /// The widget on which the button went down, until it comes up.
    dragged: Option<u64>,
    entry: Option<Entry>,
    scrolls: BTreeMap<u64, Scroll>,
    tidy: Option<Tidy>,
}

type Tidy = Box<dyn Fn(&str) -> String>;

#[derive(Clone, Copy, Default)]
struct Scroll {
    offset: f32,
    /// The height of the contents in the last frame.
    height: f32,
}

impl Canvas {
    /// Queues `event` for the next frames.
    pub fn send(&mut self, event: Event) {
        self.input.queue.push_back(event);
    }

    /// Has `tidy` rewrite every text that may hold a path, so that no panel can show what a stream should not.
    pub fn tidy_paths(&mut self, tidy: impl Fn(&str) -> String + 'static) {
        self.memory.tidy = Some(Box::new(tidy));
    }

    /// Whether a text field has the keys.
    pub fn is_typing(&self) -> bool {
        self.memory.entry.is_some()
    }

    /// Whether some input waits for another frame.
    pub fn is_behind(&self) -> bool {
        !self.input.queue.is_empty()
    }

    /// Drops all input, and whatever was being dragged or typed.
    pub(crate) fn let_go(&mut self) {
        self.input = Input { pointer: self.input.pointer, ..Input::default() };
        (self.memory.dragged, self.memory.entry) = (None, None);
    }

    /// Makes one frame for a window of `size`.
    pub fn paint<R>(&mut self, size: [u32; 2], picture: Picture, body: impl FnOnce(&mut Ui) -> R) -> R {
        self.input.advance();
        let Self { store, input, memory } = self;
        let palettes =
            [NamedPalette { handle: Handle::new("debugger"), name: TextRange::default(), colors: theme::palette() }];
        let group = RenderGroup::new(store, Art { id: 1, palettes: &palettes, ..Art::default() }, size[0], size[1]);
        let window = Rect::from((0, 0, size[0] as i32, size[1] as i32));
        let region = Region { area: window, y: 0.0, bottom: window.height };
        let was_typing = memory.entry.as_mut().map(|entry| entry.is_shown = false).is_some();
        let mut ui = Ui { group, em: theme::em(size), input, memory, picture, region, was_typing, tip: None };
        let outcome = body(&mut ui);
        ui.draw_tip();
        ui.group.finish();
        memory.entry.take_if(|entry| !entry.is_shown);
        memory.dragged.take_if(|_| !input.is_held);
        outcome
    }

    /// The last frame.
    pub fn commands(&self) -> &CommandBuffer {
        self.store.buffer()
    }
}

/// One frame of the interface.
pub struct Ui<'a> {
    /// Draws in the window's pixels, in the order of the calls, with the colours of [`theme`].
    pub group: RenderGroup<'a>,
    /// The height of text.
    pub em: f32,
    input: &'a mut Input,
    memory: &'a mut Memory,
    picture: Picture,
    region: Region,
    /// Whether this frame's keys belong to a text field.
    was_typing: bool,
    tip: Option<(Rect, String)>,
}

/// Where rows are being laid out.
#[derive(Clone, Copy)]
struct Region {
    area: Rect,
    /// The top of the next row.
    y: f32,
    /// Where the contents would end if they exactly filled the area.
    bottom: f32,
}

fn id_of(id: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    id.hash(&mut hasher);
    hasher.finish()
}

impl Ui<'_> {
    /// The width of a row.
    pub fn width(&self) -> f32 {
        self.region.area.width
    }

    /// What is left of the region before it would have to scroll.
    pub fn room(&self) -> Rect {
        Rect { y: self.region.y, height: (self.region.bottom - self.region.y).max(0.0), ..self.region.area }
    }

    /// Takes a row for one line of text.
    pub fn row(&mut self) -> Rect {
        self.take(1.5 * self.em)
    }

    /// Takes a row of any height.
    pub fn take(&mut self, height: f32) -> Rect {
        let row = Rect { y: self.region.y, height, ..self.region.area };
        self.region.y += height;
        row
    }

    /// Leaves a little space.
    pub fn gap(&mut self) {
        self.take(self.em / 2.0);
    }

    /// Whether any of `area` is within the clip.
    pub fn is_visible(&self, area: Rect) -> bool {
        let clip = self.group.visible();
        area.y < clip.max().y && area.max().y > clip.y && area.x < clip.max().x && area.max().x > clip.x
    }

    /// Lays `body` out in `area`, and clips it to that.
    pub fn within<R>(&mut self, area: Rect, body: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.region, Region { area, y: area.y, bottom: area.max().y });
        self.group.push_clip(area);
        let outcome = body(self);
        self.group.pop_clip();
        self.region = outer;
        outcome
    }

    /// Like [`within`](Self::within), with a bar and the wheel for contents that are too tall.
    pub fn scroll<R>(&mut self, id: impl Hash, mut area: Rect, body: impl FnOnce(&mut Self) -> R) -> R {
        let (id, whole) = (id_of(id), area);
        let mut scroll = self.memory.scrolls.get(&id).copied().unwrap_or_default();
        let bar = area.cut_right(if scroll.height > area.height + 0.5 { 0.75 * self.em } else { 0.0 });
        let outcome = self.within(area, |ui| {
            ui.region.y -= scroll.offset;
            ui.region.bottom -= scroll.offset;
            let outcome = body(ui);
            scroll.height = ui.region.y + scroll.offset - area.y;
            outcome
        });

        let spare = (scroll.height - area.height).max(0.0);
        if spare > 0.0 {
            scroll.offset -= self.wheel(whole) * 4.5 * self.em;
        }
        if bar.width > 0.0 && spare > 0.0 {
            let length = (bar.height * area.height / scroll.height).max(2.0 * self.em).min(bar.height - 1.0);
            let held = self.drag((id, "bar"), bar);
            if let Some(at) = held {
                scroll.offset = (at.y - bar.y - length / 2.0) / (bar.height - length) * spare;
            }
            let top = bar.y + (bar.height - length) * (scroll.offset / spare).clamp(0.0, 1.0);
            let color = if held.is_some() || self.hovers(bar) { theme::DIM } else { theme::RULE };
            self.group.rect((bar.max().x - self.em / 4.0, top, self.em / 4.0, length), color);
        }
        scroll.offset = scroll.offset.clamp(0.0, spare).round();
        self.memory.scrolls.insert(id, scroll);
        outcome
    }

    /// Where the game's picture lies.
    pub fn picture(&self) -> Picture {
        self.picture
    }

    /// Where the pointer is in the window.
    pub fn pointer(&self) -> Vec2 {
        self.input.pointer.unwrap_or(Vec2::new(-1.0, -1.0))
    }

    /// Whether the pointer is over the visible part of `area`, and not busy dragging.
    pub fn hovers(&self, area: Rect) -> bool {
        self.memory.dragged.is_none() && area.contains(self.pointer()) && self.group.visible().contains(self.pointer())
    }

    /// Whether the button has just gone down in `area`. Only the first to ask hears of it.
    pub fn clicked(&mut self, area: Rect) -> bool {
        self.hovers(area) && std::mem::take(&mut self.input.is_pressed)
    }

    /// Like [`clicked`](Self::clicked), but it leaves the click for another.
    pub(crate) fn is_pressed_in(&self, area: Rect) -> bool {
        self.hovers(area) && self.input.is_pressed
    }

    /// How far the wheel has turned over `area`, in notches up. Only the first to ask hears of it.
    pub fn wheel(&mut self, area: Rect) -> f32 {
        if self.hovers(area) { std::mem::take(&mut self.input.wheel) } else { 0.0 }
    }

    /// The pointer, from a press in `area` until the frame of its release.
    pub fn drag(&mut self, id: impl Hash, area: Rect) -> Option<Vec2> {
        let id = id_of(id);
        if self.clicked(area) {
            self.memory.dragged = Some(id);
        }
        (self.memory.dragged == Some(id)).then(|| self.pointer())
    }

    /// Whether `key` went down or repeated, other than in a text field.
    pub fn pressed(&self, key: Key) -> bool {
        !self.was_typing && self.input.typed.contains(&Event::Key(key))
    }
}
