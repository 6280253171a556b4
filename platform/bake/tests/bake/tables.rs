//! The object table.

use crate::folder::Folder;
use rushlight_api::Handle;
use rushlight_api::pack::Mode;

const TABLE: &str = "Radius\tName\tFrameCnt0\tFrameCnt2\tFrameDelta2\tCycleAnim2\tStart2\tLit2\tSync\tYoffset\n\
                     0.25\tlamp\t1\t3\t200\t1\t1\t7\t1\t-4\n";

fn lamp(table: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new().picture("objects/lamp-nu.png", "1").picture("objects/lamp-on.png", "124");
    folder.file("objects/lamp-on.toml", "frames = 3").file("objects.txt", table)
}

#[test]
fn columns_are_found_by_name() {
    let baked = lamp(TABLE).bake();
    let kind = baked.pack().assets().object("lamp").unwrap();
    assert!(kind.modes().eq([Mode::Neutral, Mode::On]));
    assert_eq!((kind.radius(), kind.is_synchronized(), kind.offset()), (0.25, true, (0, -4).into()));
    let on = kind.animation(Mode::On).unwrap();
    assert_eq!((on.frames, on.speed, on.start, on.looping, on.light), (3, 200, 1, true, 7.0));
    assert_eq!(on.sprite, Handle::new("objects/lamp-on"));
}

#[test]
fn a_table_saved_by_a_spreadsheet_reads_the_same() {
    let utf16 = format!("\u{feff}{TABLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        TABLE.replace('\n', "\t\t\r\n\r\n"),
        TABLE.replace('\t', ",").replace("lamp", "\"lamp\""),
        format!("Objects\n\n{}", TABLE.replace('\t', ";").replace("0.25", "0,25").replace("200", "200,0")),
        TABLE.replace("FrameCnt", "framecnt").replace("\t1\t-4", "\tTRUE\t -4 "),
    ];
    for table in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert!(lamp(&table).bake().bytes() == lamp(TABLE).bake().bytes(), "{}", String::from_utf8_lossy(&table));
    }
}

#[test]
fn a_table_may_state_its_version_and_a_later_one_is_refused() {
    for table in [format!("# version 1\n{TABLE}"), format!("{TABLE}# version 2\n")] {
        assert!(lamp(table).bake().bytes() == lamp(TABLE).bake().bytes());
    }
    for line in ["# version 2", "#Version 2\t\t\r", "\"# version 2\";;", " # VERSION  2,"] {
        lamp(format!("Objects\n{line}\nNew\tColumns\n")).fails_with("objects.txt:2: the table is version 2, and");
    }
}

#[test]
fn a_sheet_must_have_the_tables_frame_count() {
    lamp(TABLE.replace("\t3\t", "\t4\t"))
        .fails_with("objects.txt:2: FrameCnt2 is 4, but the frame count of objects/lamp-on.png is 3; correct");
}

#[test]
fn a_bad_row_is_named_by_line_and_column() {
    lamp(TABLE.replace("200", "fast").replace("\n0", "\n\n\n0"))
        .fails_with("objects.txt:4: FrameDelta2 cannot be \"fast\"");
    lamp(TABLE.replace("200", "1,200")).fails_with("objects.txt:2: FrameDelta2 cannot be \"1,200\"");
    lamp(format!("{TABLE}0\tLamp\t1\n")).fails_with("objects.txt:3: \"Lamp\" has a second row");
    lamp(format!("{TABLE}0\twell\t1\n")).fails_with("objects.txt:3: objects/well-nu.png is missing");
    lamp("lamp\t1\n").fails_with("objects.txt: no row has the headings");
}

#[test]
fn a_misspelt_heading_is_reported() {
    assert!(lamp(TABLE.replace("Sync", "Synch")).bake().warnings()[0].to_string().contains("\"Synch\" are not read"));
}

#[test]
fn a_placed_object_must_start_in_a_mode_that_it_has() {
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"><objectgroup>
        <object type="lamp"><properties><property name="mode" value="op"/></properties></object></objectgroup></map>"#;
    lamp(TABLE)
        .file("hall.tmx", map)
        .fails_with("hall.tmx:2: this lamp starts in a mode that objects.txt does not give");
}

#[test]
fn a_placed_object_with_a_sheet_needs_its_table() {
    let map = r#"<map width="1" height="1" tilewidth="1" tileheight="1"><objectgroup>
        <object type="lamp"><properties><property name="mode" value="on"/></properties></object></objectgroup></map>"#;
    let folder = Folder::new().file("hall.tmx", map);
    assert_eq!(folder.bake().statistics().maps, 1);
    folder.picture("objects/lamp-on.png", "1").fails_with("hall.tmx: objects.txt is missing, or has no row for lamp");
}

#[test]
fn an_object_that_nothing_anchors_is_reported() {
    let unplaced = || lamp(TABLE.replace("-4", "0"));
    let warnings: Vec<String> = unplaced().bake().warnings().iter().map(ToString::to_string).collect();
    assert!(warnings.len() == 1 && warnings[0].contains("objects/lamp-nu.toml is missing, so"), "{warnings:?}");
    assert_eq!(unplaced().file("objects/lamp-nu.toml", "anchor = [0, 0]").bake().warnings(), []);
    assert_eq!(lamp(TABLE).bake().warnings(), []);
}

/// In the shape of Diablo II's table, with objects of our own.
const CLASSIC: &str = "Name\tdescription - not loaded\tId\tToken\tFrameCnt0\tFrameCnt2\tFrameDelta2\tMode0\tMode2\tSizeX\r\n\
                       Dummy\t\"unused\t0\tQ0\t0\t0\t0\t0\t0\t0\r\n\
                       lamp\ta 6\" lamp\t1\tLA\t1\t3\t200\t0\t1\t1\r\n\
                       Expansion\t\t\t\t\t\t\t\t\t\r\n\
                       Dummy\t\"well, dry\"\t2\tWE\t1\t0\t0\t1\t0\t2\r\n\
                       \t\t3\tXX\t5\t0\t0\t1\t0\t2\r\n";

#[test]
fn diablos_own_table_is_read_with_its_oddities() {
    let baked = lamp(CLASSIC).picture("objects/WE/TR/WETRLITNUHTH.png", "1").bake();
    let kind = |name| baked.pack().assets().object(name).unwrap();
    assert_eq!(["Dummy", "lamp", "Dummy-2", "object"].map(|name| kind(name).id()), [0, 1, 2, 3]);
    assert!(kind("lamp").modes().eq([Mode::On]));
    assert_eq!(kind("lamp").animation(Mode::On).unwrap().speed, 200);
    assert_eq!(kind("Dummy-2").animation(Mode::Neutral).unwrap().sprite, Handle::new("objects/WE/TR/WETRLITNUHTH"));
    let warnings: Vec<String> = baked.warnings().iter().map(ToString::to_string).collect();
    assert!(warnings.len() == 1 && warnings[0].contains("1 of its modes have no sheet"), "{warnings:?}");
    assert!(lamp(CLASSIC.replace("200\t0", "200\t0.0")).bake().bytes() == lamp(CLASSIC).bake().bytes());
    assert!(lamp(format!("{CLASSIC}Total")).bake().warnings().iter().any(|warning| warning.line() == Some(7)));
}

#[test]
fn mutated_tables_never_panic() {
    for table in [TABLE, CLASSIC] {
        crate::classic::survives_mutation(lamp(table), "objects.txt", table.as_bytes());
    }
}
