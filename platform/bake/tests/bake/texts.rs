//! Scripts and tables, which reach the game as text.

use crate::folder::Folder;

#[test]
fn they_are_found_by_path_however_they_were_saved() {
    let utf16: Vec<u8> = "\u{feff}key\t灯\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::empty()
        .file("seer.lua", "\u{feff}say('é')\r\nwait(1)\r")
        .file("seer.csv", "")
        .file("Z/words.TSV", utf16)
        .file("palette.csv", "a,b")
        .file("mods/other/seer.lua", "not the game's own");
    let baked = folder.bake();
    let assets = baked.pack().assets();
    let expected =
        [("Z/words.TSV", "key\t灯\n"), ("palette.csv", "a,b"), ("seer.csv", ""), ("seer.lua", "say('é')\nwait(1)\n")];
    assert_eq!(assets.texts().collect::<Vec<_>>(), expected);
    assert!(expected.iter().all(|&(path, text)| assets.text(path) == Some(text)));
    assert_eq!((assets.text("seer"), baked.warnings()), (None, &[][..]));
}

#[test]
fn the_object_table_is_still_one_as_csv() {
    let baked =
        Folder::new().picture("objects/post-nu.png", "1").file("objects.csv", "Name,FrameCnt0\npost,1\n").bake();
    assert!(baked.pack().assets().object("post").is_some());
}

#[test]
fn a_code_page_is_warned_of_and_what_is_not_text_is_refused() {
    let baked = Folder::empty().file("words.csv", b"key,text\nyes,caf\xe9\n").bake();
    assert_eq!(baked.pack().assets().text("words.csv"), Some("key,text\nyes,café\n"));
    assert!(baked.warnings()[0].to_string().contains("words.csv:2: it is not UTF-8"));
    Folder::empty().file("a.lua", b"\x1bLuaT\0\x19\x93").fails_with("a.lua: it is not text");
    Folder::empty().file("a.csv", vec![b'a'; (8 << 20) + 1]).fails_with("a.csv: it is larger than 8 MiB");
}
