//! Points and rectangles. The origin is the top left, and y grows downward.

mod bounds;
mod rect;
#[cfg(test)]
mod tests;
mod vec2;

pub use bounds::Bounds;
pub use rect::Rect;
pub use vec2::Vec2;
