//! Little-endian fields, read from a part of the file that knows where in the file it lies.

use crate::report::Fault;

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub rest: &'a [u8],
    /// Where this part starts in the file.
    start: usize,
    position: usize,
    /// What this part is, for messages.
    name: &'static str,
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a [u8]) -> Self {
        Self { rest: file, start: 0, position: 0, name: "the file" }
    }

    pub fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// A fault that starts with this part's name and place, as in "the cel at byte 212 is cut short".
    pub fn fault(&self, cause: &str, remedy: &str) -> Fault {
        let place = if self.start == 0 { String::new() } else { format!(" at byte {}", self.start) };
        Fault::new(format!("{}{place} {cause}", self.name), remedy)
    }

    pub fn damaged(&self, cause: &str) -> Fault {
        self.fault(cause, "save it again from Aseprite, or restore an earlier copy")
    }

    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], Fault> {
        let (taken, rest) = self.rest.split_at_checked(count).ok_or_else(|| self.damaged("is cut short"))?;
        (self.rest, self.position) = (rest, self.position + count);
        Ok(taken)
    }

    /// A frame or a chunk, after the size that starts it and counts itself.
    pub fn part(&mut self, name: &'static str) -> Result<Self, Fault> {
        let mut part = Self { start: self.position, name, ..*self };
        let size = (part.dword()? as usize).saturating_sub(4);
        part.rest = part.rest.get(..size).ok_or_else(|| part.damaged("is cut short"))?;
        self.bytes(4 + size)?;
        Ok(part)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        self.bytes(N).map(|bytes| std::array::from_fn(|at| bytes[at]))
    }

    pub fn byte(&mut self) -> Result<u8, Fault> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn word(&mut self) -> Result<u16, Fault> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn short(&mut self) -> Result<i16, Fault> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn dword(&mut self) -> Result<u32, Fault> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn long(&mut self) -> Result<i32, Fault> {
        self.array().map(i32::from_le_bytes)
    }

    pub fn size(&mut self) -> Result<[usize; 2], Fault> {
        Ok([self.word()?.into(), self.word()?.into()])
    }

    pub fn string(&mut self) -> Result<String, Fault> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.bytes(length.into())?).into_owned())
    }
}
