//! Cutting rectangles up, and where the game's picture lies in the window.

use rushlight_commands::{Rect, Vec2};

/// Layout by cutting: each call takes a piece off the rectangle, no more than there is, and returns it.
pub trait Cut {
    /// Takes `width` from the left.
    fn cut_left(&mut self, width: f32) -> Rect;
    /// Takes `width` from the right.
    fn cut_right(&mut self, width: f32) -> Rect;
    /// Takes `height` from the top.
    fn cut_top(&mut self, height: f32) -> Rect;
    /// Takes `height` from the bottom.
    fn cut_bottom(&mut self, height: f32) -> Rect;
    /// What lies at least `margin` from every edge.
    fn inset(self, margin: f32) -> Rect;
    /// The middle.
    fn center(self) -> Vec2;
}

impl Cut for Rect {
    fn cut_left(&mut self, width: f32) -> Rect {
        let piece = Rect { width: width.min(self.width).max(0.0), ..*self };
        (self.x, self.width) = (self.x + piece.width, self.width - piece.width);
        piece
    }

    fn cut_right(&mut self, width: f32) -> Rect {
        let width = width.min(self.width).max(0.0);
        self.width -= width;
        Rect { x: self.max().x, width, ..*self }
    }

    fn cut_top(&mut self, height: f32) -> Rect {
        let piece = Rect { height: height.min(self.height).max(0.0), ..*self };
        (self.y, self.height) = (self.y + piece.height, self.height - piece.height);
        piece
    }

    fn cut_bottom(&mut self, height: f32) -> Rect {
        let height = height.min(self.height).max(0.0);
        self.height -= height;
        Rect { y: self.max().y, height, ..*self }
    }

    fn inset(self, margin: f32) -> Rect {
        let [width, height] = [self.width, self.height].map(|side| (side - 2.0 * margin).max(0.0));
        Rect::new(self.x + margin, self.y + margin, width, height)
    }

    fn center(self) -> Vec2 {
        (self.min() + self.max()) / 2.0
    }
}

/// Where the game's picture lies in the window.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Picture {
    /// In the window's pixels.
    pub area: Rect,
    /// The game's own width and height.
    pub screen: Vec2,
}

impl Picture {
    /// The point of the window that shows a point of the game's screen.
    pub fn to_window(self, game: Vec2) -> Vec2 {
        let scale = self.scale();
        self.area.min() + Vec2::new(game.x * scale.x, game.y * scale.y)
    }

    /// The part of the window that shows a part of the game's screen.
    pub fn rect_to_window(self, game: Rect) -> Rect {
        let (min, max) = (self.to_window(game.min()), self.to_window(game.max()));
        Rect::new(min.x, min.y, max.x - min.x, max.y - min.y)
    }

    /// The game's pixel under the middle of a pixel of the window, if there is one.
    pub fn to_game(self, window: Vec2) -> Option<[i32; 2]> {
        let (at, scale) = (window - self.area.min() + Vec2::new(0.5, 0.5), self.scale());
        let pixel = [(at.x / scale.x).min(self.screen.x - 1.0), (at.y / scale.y).min(self.screen.y - 1.0)];
        self.area.contains(window).then(|| pixel.map(|along| along as i32))
    }

    /// The window's pixels for each of the game's.
    pub fn scale(self) -> Vec2 {
        Vec2::new(self.area.width / self.screen.x.max(1.0), self.area.height / self.screen.y.max(1.0))
    }
}
