//! Buffers, accessors and images, read with every offset checked.

use super::document::{Document, embedded, is_data};
use super::{Attachment, broken, item};
use crate::formats::sprite::Picture;
use crate::formats::{jpeg, png, text};
use crate::report::Fault;
use gltf_json::accessor::{Accessor, ComponentType};
use gltf_json::validation::{Checked, USize64};
use gltf_json::{Index, Root};
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

/// The numbers that one model may read or make. A small file can name the same large mesh any number of times.
const MAX_NUMBERS: u64 = 1 << 26;

/// A document with its buffers found.
pub struct Data<'a> {
    pub root: &'a Root,
    buffers: Vec<Cow<'a, [u8]>>,
    files: &'a BTreeMap<&'a str, Attachment<'a>>,
    spent: Cell<u64>,
    warnings: RefCell<BTreeSet<Fault>>,
}

/// Where the elements of an accessor lie.
struct Run {
    view: usize,
    offset: u64,
    count: usize,
    width: usize,
    kind: ComponentType,
}

impl<'a> Data<'a> {
    pub fn new(document: &'a Document, files: &'a BTreeMap<&'a str, Attachment<'a>>) -> Result<Self, Fault> {
        let root = &document.root;
        let mut data = Self { root, buffers: Vec::new(), files, spent: Cell::new(0), warnings: RefCell::default() };
        for (at, buffer) in root.buffers.iter().enumerate() {
            let bytes = match &buffer.uri {
                Some(uri) => data.fetch(uri)?,
                // An extension's fallback has no bytes, which matters only if something reads it.
                None if at > 0 => Cow::default(),
                None => document.binary.as_deref().unwrap_or_default().into(),
            };
            if let (Some(uri), USize64(length)) = (&buffer.uri, buffer.byte_length)
                && (bytes.len() as u64) < length
            {
                let cause = format!("its buffer {} has {} of {length} bytes", text::quote(uri), bytes.len());
                return Err(broken(cause));
            }
            data.buffers.push(bytes);
        }
        Ok(data)
    }

    pub fn warn(&self, cause: impl Into<String>, remedy: &str) {
        self.warnings.borrow_mut().insert(Fault::new(cause, remedy));
    }

    pub fn into_warnings(self) -> Vec<Fault> {
        self.warnings.into_inner().into_iter().collect()
    }

    /// Accounts for `numbers` before they are made.
    pub fn spend(&self, numbers: u64) -> Result<(), Fault> {
        self.spent.set(self.spent.get().saturating_add(numbers));
        if self.spent.get() > MAX_NUMBERS {
            let cause = format!("it is too large: its meshes and clips come to more than {MAX_NUMBERS} numbers");
            return Err(Fault::new(cause, "simplify it, or split it into several models"));
        }
        Ok(())
    }

    /// The elements of an accessor of `N` numbers each, all finite.
    pub fn elements<const N: usize>(&self, index: Index<Accessor>) -> Result<Vec<[f32; N]>, Fault> {
        Ok(self.finite(index, N)?.as_chunks().0.to_vec())
    }

    /// The same, in one flat list.
    pub fn finite(&self, index: Index<Accessor>, width: usize) -> Result<Vec<f32>, Fault> {
        let numbers = self.numbers(index, width)?;
        if numbers.iter().all(|number| number.is_finite()) {
            return Ok(numbers);
        }
        Err(Fault::new(format!("accessor {index} holds a NaN or an infinity"), "mend that mesh or clip"))
    }

    /// How many numbers an accessor's elements have.
    pub fn width(&self, index: Index<Accessor>) -> Result<usize, Fault> {
        Ok(valid(&item(&self.root.accessors, index.value(), "accessor")?.type_, "accessor type")?.multiplicity())
    }

    /// Indices come as floats too, which are exact beyond the most vertices that a model may have.
    pub fn numbers(&self, index: Index<Accessor>, width: usize) -> Result<Vec<f32>, Fault> {
        let (accessor, found) = (item(&self.root.accessors, index.value(), "accessor")?, self.width(index)?);
        if found != width {
            return Err(broken(format!("accessor {index} has elements of {found} numbers where {width} are needed")));
        }
        self.spend(accessor.count.0.saturating_mul(width as u64))?;
        let (count, kind) = (accessor.count.0 as usize, valid(&accessor.component_type, "component type")?.0);
        let beyond = || broken(format!("accessor {index} reaches beyond its data"));
        let mut numbers = match accessor.buffer_view {
            Some(view) => {
                let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
                self.read(Run { view: view.value(), offset, count, width, kind })?.ok_or_else(beyond)?
            }
            None => vec![0.0; count * width],
        };
        if let Some(sparse) = &accessor.sparse {
            let count = usize::try_from(sparse.count.0).ok().filter(|&some| some <= count).ok_or_else(beyond)?;
            let (view, offset) = (sparse.values.buffer_view.value(), sparse.values.byte_offset.0);
            let values = self.read(Run { view, offset, count, width, kind })?.ok_or_else(beyond)?;
            let (view, offset) = (sparse.indices.buffer_view.value(), sparse.indices.byte_offset.0);
            let kind = valid(&sparse.indices.component_type, "component type")?.0;
            let places = self.read(Run { view, offset, count, width: 1, kind })?.ok_or_else(beyond)?;
            for (place, value) in places.into_iter().zip(values.chunks_exact(width)) {
                numbers.chunks_exact_mut(width).nth(place as usize).ok_or_else(beyond)?.copy_from_slice(value);
            }
        }
        if accessor.normalized && kind != ComponentType::F32 {
            let is_signed = matches!(kind, ComponentType::I8 | ComponentType::I16);
            let most = ((1u64 << (8 * kind.size() - usize::from(is_signed))) - 1) as f32;
            numbers.iter_mut().for_each(|number| *number = (*number / most).max(-1.0));
        }
        Ok(numbers)
    }

    pub fn image(&self, index: usize) -> Result<Cow<'a, Picture>, Fault> {
        let image = item(&self.root.images, index, "image")?;
        let file = image.uri.as_deref().filter(|uri| !is_data(uri));
        if let Some(&Attachment::Picture(picture)) = file.and_then(|uri| self.files.get(uri)) {
            return Ok(Cow::Borrowed(picture));
        }
        let bytes = match (&image.uri, image.buffer_view) {
            (Some(uri), _) => self.fetch(uri)?,
            (None, Some(view)) => self.view(view.value())?.into(),
            (None, None) => Cow::default(),
        };
        let picture = if bytes.starts_with(jpeg::SIGNATURE) {
            jpeg::decode(&bytes)
        } else if bytes.starts_with(b"\x89PNG") {
            png::decode(&bytes).map(|decoded| decoded.value)
        } else {
            Err(Fault::new("it is neither PNG nor JPEG", "export it as one of those"))
        };
        let name = file.or(image.name.as_deref()).map_or_else(|| index.to_string(), text::quote);
        picture.map(Cow::Owned).map_err(|fault| fault.within(&format!("its texture {name}")))
    }

    fn fetch(&self, uri: &str) -> Result<Cow<'a, [u8]>, Fault> {
        match self.files.get(uri) {
            Some(&Attachment::Bytes(bytes)) => Some(bytes.into()),
            _ => embedded(uri).filter(|_| is_data(uri)).map(Cow::Owned),
        }
        .ok_or_else(|| broken(format!("cannot read the data in {}", text::quote(uri))))
    }

    fn view(&self, index: usize) -> Result<&[u8], Fault> {
        let view = item(&self.root.buffer_views, index, "buffer view")?;
        let buffer = item(&self.buffers, view.buffer.value(), "buffer")?;
        let (offset, length) = (view.byte_offset.map_or(0, |offset| offset.0), view.byte_length.0);
        let bytes = || buffer.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(length).ok()?);
        let short = || broken(format!("its buffer {} is missing, or too short for view {index}", view.buffer));
        bytes().ok_or_else(short)
    }

    /// `None` if the run leaves its view.
    fn read(&self, Run { view, offset, count, width, kind }: Run) -> Result<Option<Vec<f32>>, Fault> {
        let (bytes, size) = (self.view(view)?, kind.size());
        let stride = self.root.buffer_views[view].byte_stride.map_or(0, |stride| stride.0).max(size * width);
        let length = (count as u64).saturating_sub(1).saturating_mul(stride as u64);
        let end = offset.saturating_add(length).saturating_add((size * width * count.min(1)) as u64);
        if end > bytes.len() as u64 {
            return Ok(None);
        }
        let mut numbers = Vec::with_capacity(count * width);
        for element in 0..count {
            let mut at = offset as usize + element * stride;
            for _ in 0..width {
                let b = &bytes[at..at + size];
                numbers.push(match kind {
                    ComponentType::I8 => f32::from(b[0] as i8),
                    ComponentType::U8 => f32::from(b[0]),
                    ComponentType::I16 => f32::from(i16::from_le_bytes([b[0], b[1]])),
                    ComponentType::U16 => f32::from(u16::from_le_bytes([b[0], b[1]])),
                    ComponentType::U32 => u32::from_le_bytes([b[0], b[1], b[2], b[3]]) as f32,
                    ComponentType::F32 => f32::from_le_bytes([b[0], b[1], b[2], b[3]]),
                });
                at += size;
            }
        }
        Ok(Some(numbers))
    }
}

pub fn valid<T: Copy>(value: &Checked<T>, what: &str) -> Result<T, Fault> {
    match value {
        Checked::Valid(value) => Ok(*value),
        Checked::Invalid => Err(broken(format!("it has an unknown {what}"))),
    }
}
