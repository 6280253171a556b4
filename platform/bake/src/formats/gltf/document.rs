//! The container and the JSON of a glTF file, and the references in it.

use super::{broken, material};
use crate::formats::{Decoded, text};
use crate::report::Fault;
use gltf_json::Root;
use serde_json::{Value, json};

/// The extensions that a file may require. Those about lights and highlights have nothing to change here.
const EXTENSIONS: [&str; 6] = [
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

/// A parsed file.
pub struct Document {
    pub(super) root: Root,
    /// A GLB's second chunk.
    pub(super) binary: Option<Vec<u8>>,
}

/// A reference to another file.
pub struct Link<'a> {
    /// As written.
    pub reference: &'a str,
    /// Otherwise it is a buffer.
    pub is_image: bool,
    /// Maps of bumps and shine are not.
    pub is_needed: bool,
}

pub fn recognize(extension: &str, bytes: &[u8]) -> bool {
    bytes.starts_with(b"glTF") || matches!(extension, "gltf" | "glb")
}

pub fn decode(bytes: &[u8]) -> Result<Decoded<Document>, Fault> {
    let (json, binary) = if bytes.starts_with(b"glTF") { split(bytes)? } else { (bytes, None) };
    let json = text::decode(json);
    // Some exporters pad the chunk with zeros.
    let json = json.trim_end_matches('\0');
    let invalid = |error: serde_json::Error| {
        let fault = broken(format!("it is not valid glTF ({error})"));
        if error.line() > 0 && binary.is_none() { fault.at(error.line() as u32) } else { fault }
    };
    let mut value: Value = serde_json::from_str(json).map_err(invalid)?;
    check_needs(&value)?;
    mend(&mut value);
    // Through text, since `Root::from_str` is compiled already, and serde's own functions would compile it again here.
    let root = Root::from_str(&value.to_string()).map_err(|error| match Root::from_str(json) {
        // Only the file's own text can give an error's line, unless it stumbles first on something that was mended.
        Err(placed) if unplaced(&placed) == unplaced(&error) => invalid(placed),
        _ => broken(format!("it is not valid glTF ({})", unplaced(&error))),
    })?;
    Ok(Document { root, binary: binary.map(<[u8]>::to_vec) }.into())
}

/// An error's message without its line and column.
fn unplaced(error: &serde_json::Error) -> String {
    let (message, place) = (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
    message.strip_suffix(&place).unwrap_or(&message).to_owned()
}

/// A GLB's JSON and binary chunks. `gltf::Glb` refuses the unknown chunks that the specification allows.
fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), Fault> {
    let short = || broken("the GLB is cut short".into());
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let (version, length) = word(4).zip(word(8)).ok_or_else(short)?;
    if version != 2 {
        return Err(wrong_version(&version.to_string()));
    }
    let (mut at, mut json, mut binary) = (12, None, None);
    while at + 8 <= length {
        let chunk = word(at).and_then(|size| bytes.get(at + 8..)?.get(..size)).ok_or_else(short)?;
        match &bytes[at + 4..at + 8] {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => binary = binary.or(Some(chunk)),
            _ => {}
        }
        at += 8 + chunk.len();
    }
    Ok((json.ok_or_else(|| broken("the GLB has no JSON chunk".into()))?, binary))
}

fn wrong_version(version: &str) -> Fault {
    Fault::new(format!("it is in version {} of glTF", text::quote(version)), "export it as glTF 2.0")
}

fn check_needs(root: &Value) -> Result<(), Fault> {
    let (version, least) = (root["asset"]["version"].as_str(), root["asset"]["minVersion"].as_str());
    let version = version.ok_or_else(|| broken("it is not glTF, as it has no asset.version".into()))?;
    if version.split('.').next() != Some("2") || least.is_some_and(|least| least != "2.0") {
        return Err(wrong_version(least.unwrap_or(version)));
    }
    let required = root["extensionsRequired"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let lacking: Vec<_> = required.filter(|name| !EXTENSIONS.contains(name)).take(8).map(text::quote).collect();
    if lacking.is_empty() {
        return Ok(());
    }
    let cause = format!("it requires the extension {}, which the baker does not read", lacking.join(" and "));
    Err(Fault::new(cause, "export it without that, uncompressed and with PNG or JPEG textures"))
}

/// Deals with what the specification allows and the crate does not.
fn mend(root: &mut Value) {
    fn list<'a>(root: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> {
        root.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
    }
    make_whole(root);
    for scene in list(root, "scenes").filter_map(Value::as_object_mut).filter(|scene| !scene.contains_key("nodes")) {
        scene.insert("nodes".into(), json!([]));
    }
    for channels in list(root, "animations").filter_map(|clip| clip.get_mut("channels")?.as_array_mut()) {
        channels.retain(|channel| !channel["target"]["node"].is_null());
    }
}

/// An integer may be written as `100.0` or `1e2`. The parser has already limited how deep this goes.
fn make_whole(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(members) => members.values_mut().for_each(make_whole),
        _ => {
            let whole =
                value.as_f64().filter(|&number| number.is_sign_positive() && f64::from(number as u32) == number);
            if let Some(whole) = whole {
                *value = (whole as u32).into();
            }
        }
    }
}

impl Document {
    /// The other files that it names.
    pub fn links(&self) -> impl Iterator<Item = Link<'_>> {
        let used = material::images(&self.root);
        let buffers = self.root.buffers.iter().map(|buffer| (&buffer.uri, false, true));
        let images = self.root.images.iter().enumerate();
        let all = buffers.chain(images.map(move |(at, image)| (&image.uri, true, used.contains(&at))));
        all.filter_map(|(uri, is_image, is_needed)| {
            Some(Link { reference: uri.as_deref().filter(|uri| !is_data(uri))?, is_image, is_needed })
        })
    }
}

impl Link<'_> {
    /// The paths that it may mean: with its escapes undone, and as written, since not all exporters escape.
    pub fn spellings(&self) -> impl Iterator<Item = String> {
        let decoded = String::from_utf8(unescape(self.reference)).ok().filter(|path| path != self.reference);
        decoded.into_iter().chain([self.reference.to_owned()])
    }
}

pub(super) fn is_data(uri: &str) -> bool {
    uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:"))
}

/// The contents of a data URI.
pub(super) fn embedded(uri: &str) -> Option<Vec<u8>> {
    let (header, body) = uri.split_once(',')?;
    let mut body = unescape(body);
    if !header.ends_with(";base64") {
        return Some(body);
    }
    body.retain(|byte| !byte.is_ascii_whitespace());
    text::base64(&body).ok()
}

fn unescape(text: &str) -> Vec<u8> {
    let mut pieces = text.split('%');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        let escaped = piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.push(escaped.unwrap_or(b'%'));
        bytes.extend_from_slice(&piece.as_bytes()[if escaped.is_some() { 2 } else { 0 }..]);
    }
    bytes
}
