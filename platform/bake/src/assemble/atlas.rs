//! Stores each different image once, and packs them all into pages.

use rushlight_commands::raw::Image;
use std::cmp::Reverse;
use std::collections::HashMap;

const PAGE_SIDE: usize = 1024;

/// Palette indices, row after row.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u8>,
}

impl Bitmap {
    pub fn crop(&self, [left, top]: [usize; 2], [width, height]: [usize; 2]) -> Self {
        let rows = self.pixels.chunks_exact(self.width).skip(top).take(height);
        Self { width, height, pixels: rows.map(|row| &row[left..left + width]).collect::<Vec<_>>().concat() }
    }

    pub fn transposed(&self) -> Self {
        let pixels = (0..self.width).flat_map(|x| self.pixels[x..].iter().step_by(self.width).copied()).collect();
        Self { width: self.height, height: self.width, pixels }
    }

    /// The smallest part that holds every visible pixel, and its top-left corner.
    pub fn trimmed(&self) -> Option<(Self, [usize; 2])> {
        let rows = || self.pixels.chunks_exact(self.width);
        let visible = |index: &u8| *index != 0;
        let top = rows().position(|row| row.iter().any(visible))?;
        let bottom = rows().rposition(|row| row.iter().any(visible))?;
        let left = rows().filter_map(|row| row.iter().position(visible)).min()?;
        let right = rows().filter_map(|row| row.iter().rposition(visible)).max()?;
        Some((self.crop([left, top], [right - left + 1, bottom - top + 1]), [left, top]))
    }
}

/// The different images, numbered in order of arrival.
#[derive(Default)]
pub struct Images {
    numbers: HashMap<Bitmap, u32>,
}

/// Packed images.
pub struct Pages {
    pub images: Vec<Image>,
    pub pixels: Vec<u8>,
    pub count: usize,
}

impl Images {
    /// The number of the image with these pixels.
    pub fn add(&mut self, bitmap: Bitmap) -> u32 {
        let next = self.numbers.len() as u32;
        *self.numbers.entry(bitmap).or_insert(next)
    }

    /// Packs onto shelves, tallest first. A page is stored only as wide and as tall as it is used.
    pub fn pack(self) -> Pages {
        let mut bitmaps: Vec<(Bitmap, u32)> = self.numbers.into_iter().collect();
        bitmaps.sort_by_key(|(bitmap, number)| (Reverse((bitmap.height, bitmap.width)), *number));
        let mut layout = Layout::default();
        let places: Vec<Place> = bitmaps.iter().map(|(bitmap, _)| layout.place(bitmap.width, bitmap.height)).collect();

        let mut starts = vec![0];
        for [width, height] in &layout.pages {
            starts.push(starts[starts.len() - 1] + width * height);
        }
        let mut pixels = vec![0; starts[layout.pages.len()]];
        let mut images = vec![Image::default(); bitmaps.len()];
        for ((bitmap, number), Place { page, x, y }) in bitmaps.into_iter().zip(places) {
            let stride = layout.pages[page][0];
            let offset = starts[page] + y * stride + x;
            for (to, from) in pixels[offset..].chunks_mut(stride).zip(bitmap.pixels.chunks_exact(bitmap.width)) {
                to[..from.len()].copy_from_slice(from);
            }
            let (width, height) = (bitmap.width as u16, bitmap.height as u16);
            let id = Image::content_id(width, height, &bitmap.pixels);
            images[number as usize] = Image { id, offset: offset as u64, stride: stride as u32, width, height };
        }
        Pages { images, pixels, count: layout.pages.len() }
    }
}

#[derive(Clone, Copy)]
struct Place {
    page: usize,
    x: usize,
    y: usize,
}

#[derive(Default)]
struct Layout {
    /// The width and height in use on each page.
    pages: Vec<[usize; 2]>,
    /// The next free place on each shelf that has room.
    shelves: Vec<Place>,
}

impl Layout {
    /// Images must come tallest first, so that each fits the height of every earlier shelf.
    fn place(&mut self, width: usize, height: usize) -> Place {
        /// Keeps the search short. Older shelves have been passed over many times, and are nearly full.
        const OPEN_SHELVES: usize = 64;

        if width.max(height) > PAGE_SIDE {
            self.pages.push([width, height]);
            return Place { page: self.pages.len() - 1, x: 0, y: 0 };
        }
        let oldest = self.shelves.len().saturating_sub(OPEN_SHELVES);
        let shelf = (oldest..self.shelves.len()).find(|&shelf| self.shelves[shelf].x + width <= PAGE_SIDE);
        let shelf = shelf.unwrap_or_else(|| self.add_shelf(height));
        let place = self.shelves[shelf];
        self.shelves[shelf].x += width;
        self.pages[place.page][0] = self.pages[place.page][0].max(place.x + width);
        place
    }

    fn add_shelf(&mut self, height: usize) -> usize {
        let last = self.shelves.last().map(|shelf| shelf.page);
        let page = last.filter(|&page| self.pages[page][1] + height <= PAGE_SIDE).unwrap_or_else(|| {
            self.pages.push([0, 0]);
            self.pages.len() - 1
        });
        self.shelves.push(Place { page, x: 0, y: self.pages[page][1] });
        self.pages[page][1] += height;
        self.shelves.len() - 1
    }
}
