//! Stores each different image once, and packs them all into pages.

use rushlight_commands::raw::Image;
use rushlight_commands::raw::hash::QuickMap;
use std::cmp::Reverse;
use std::hash::{Hash, Hasher};

const PAGE_SIDE: usize = 1024;

/// Palette indices, row after row.
#[derive(PartialEq, Eq)]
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

/// A bitmap with its content id, which then stands in for its pixels in a hash table.
#[derive(PartialEq, Eq)]
pub struct Hashed {
    id: u64,
    bitmap: Bitmap,
    is_alone: bool,
}

impl Hashed {
    pub fn new(bitmap: Bitmap) -> Self {
        Self {
            id: Image::content_id(bitmap.width as u16, bitmap.height as u16, &bitmap.pixels),
            bitmap,
            is_alone: false,
        }
    }

    /// Asks for a page of its own. A texture is sampled in every direction, and a page's long rows thrash the cache.
    pub fn alone(self) -> Self {
        Self { is_alone: true, ..self }
    }
}

impl Hash for Hashed {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.id);
    }
}

/// The different images, numbered in order of arrival.
#[derive(Default)]
pub struct Images<'a> {
    numbers: QuickMap<&'a Hashed, u32>,
}

/// Packed images.
pub struct Pages {
    pub images: Vec<Image>,
    pub pixels: Vec<u8>,
    pub count: usize,
}

impl<'a> Images<'a> {
    /// The number of the image with these pixels.
    pub fn add(&mut self, image: &'a Hashed) -> u32 {
        let next = self.numbers.len() as u32;
        *self.numbers.entry(image).or_insert(next)
    }

    /// Packs onto shelves, tallest first. A page is stored only as wide and as tall as it is used.
    pub fn pack(self) -> Pages {
        let mut bitmaps: Vec<_> = self.numbers.into_iter().collect();
        bitmaps.sort_by_key(|(Hashed { bitmap, .. }, number)| (Reverse((bitmap.height, bitmap.width)), *number));
        let mut layout = Layout::default();
        let places: Vec<Place> = bitmaps.iter().map(|(image, _)| layout.place(image)).collect();

        let mut starts = vec![0];
        for [width, height] in &layout.pages {
            starts.push(starts[starts.len() - 1] + width * height);
        }
        let mut pixels = vec![0; starts[layout.pages.len()]];
        let mut images = vec![Image::default(); bitmaps.len()];
        for ((&Hashed { id, ref bitmap, .. }, number), Place { page, x, y }) in bitmaps.into_iter().zip(places) {
            let stride = layout.pages[page][0];
            let offset = starts[page] + y * stride + x;
            for (to, from) in pixels[offset..].chunks_mut(stride).zip(bitmap.pixels.chunks_exact(bitmap.width)) {
                to[..from.len()].copy_from_slice(from);
            }
            let (width, height) = (bitmap.width as u16, bitmap.height as u16);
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
    fn place(&mut self, image: &Hashed) -> Place {
        /// Keeps the search short. Older shelves have been passed over many times, and are nearly full.
        const OPEN_SHELVES: usize = 64;

        let Bitmap { width, height, .. } = image.bitmap;
        if image.is_alone || width.max(height) > PAGE_SIDE {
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
