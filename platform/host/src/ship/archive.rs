//! The zip archive of a shipped folder.

use super::File;
use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveWriter};
use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::time::UNIX_EPOCH;

/// An archive of `files` in a folder called `folder`.
pub(super) fn pack(folder: &str, files: &[File]) -> Result<Vec<u8>, rawzip::Error> {
    let now = UtcDateTime::from_unix(UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as i64);
    let (mut archive, mut seal) = (ZipArchiveWriter::new(Vec::new()), Seal::default());
    for file in files {
        let path = format!("{folder}/{}", file.name);
        let entry = archive.new_file(path.as_str()).last_modified(now).unix_permissions(0o100_000 | file.mode());
        let (mut entry, config) = entry.compression_method(CompressionMethod::DEFLATE).start()?;
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
        writer.write_all(&file.bytes)?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        seal.add(path.as_bytes(), descriptor.crc());
        entry.finish(descriptor)?;
    }
    archive.set_comment(seal.comment());
    archive.finish()
}

/// Whether the file at `path` is an archive that [`pack`] made, and that nobody has added to since.
pub(super) fn is_ours(path: &Path) -> bool {
    let check = || -> Result<bool, rawzip::Error> {
        let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
        let archive = ZipArchive::from_file(fs::File::open(path)?, &mut buffer)?;
        let (mut entries, mut seal, mut comment) = (archive.entries(&mut buffer), Seal::default(), String::new());
        while let Some(entry) = entries.next_entry()? {
            seal.add(entry.file_path().as_bytes(), entry.crc32());
        }
        archive.comment().read_to_string(&mut comment)?;
        Ok(comment == seal.comment())
    };
    check().unwrap_or(false)
}

/// A checksum of the entries' names and checksums, which goes in the archive's comment.
#[derive(Default)]
struct Seal(crc32fast::Hasher);

impl Seal {
    fn add(&mut self, path: &[u8], crc: u32) {
        self.0.update(path);
        self.0.update(&crc.to_le_bytes());
    }

    fn comment(self) -> String {
        format!("Made with Rushlight (ship 1, {:08x})", self.0.finalize())
    }
}
