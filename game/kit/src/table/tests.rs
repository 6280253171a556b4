use super::{Table, TableError};

fn shop(text: &str) -> Result<Vec<(String, i32)>, TableError> {
    let table = Table::parse("shop.csv", text)?;
    table.require(&["item", "price"])?;
    table.rows().map(|row| Ok((row.required("item")?.into(), row.number("price", -9..=999)?))).collect()
}

#[test]
fn typed_and_saved_forms_read_alike() {
    for text in [
        "item,price\n\"rope, 绳\",12\nlamp,-3",
        "\u{feff}Item;Price\r\nrope, 绳;12,00\r\nlamp;\u{2212}3\r\n;\r\n",
        "price\titem\r12.0\trope, 绳\r-3\tlamp\r",
        "sep=|\nitem|price\nrope, 绳|+12\nlamp|-3\n",
        "# version 1,,\n\"# a; b; c, d\",,\n,,\n\nitem , price,,\n\"rope, 绳\" , 12 ,,\n# it's 5\" long\nlamp,-3\n",
        ",item,price\n,\"rope, 绳\",12\n,lamp,-3\n",
    ] {
        assert_eq!(shop(text), Ok(vec![("rope, 绳".into(), 12), ("lamp".into(), -3)]), "{text:?}");
    }
}

#[test]
fn a_quoted_cell_holds_quotes_and_lines() {
    let rows = shop("item,price\n\"a \"\"b\"\"\n\n# c\",1\n5\" nail,2").unwrap();
    assert_eq!(rows, [("a \"b\"\n\n# c".into(), 1), ("5\" nail".into(), 2)]);
}

#[test]
fn a_fault_is_named_by_line_and_column() {
    for (text, expected) in [
        ("item,price\n\n# c\n\"a\nb\",1\nlamp,cheap", "shop.csv, line 6, column 2 (price): `cheap` will not do"),
        ("item,price\r\nlamp,1000", "shop.csv, line 2, column 2 (price): `1000` will not do"),
        ("item;price\nlamp;1.000", "shop.csv, line 2, column 2 (price): `1.000` will not do"),
        ("item,price\nlamp", "shop.csv, line 2, column 2 (price): this cell is blank"),
        ("item,price\nlamp, old,3", "shop.csv, line 2, column 3: this cell has no column"),
        ("item,price\n\"lamp,3\nrope,4", "shop.csv, line 2, column 1: this cell's quotes do not match"),
        ("item,price\n\"lamp,3\n\"rope\",4", "shop.csv, line 2, column 1: this cell's quotes do not match"),
        ("price,item\n3, \"a, b\"", "shop.csv, line 2, column 2: there is a space before"),
        ("\nitem,cost", "shop.csv, line 2: the header has no column `price`"),
        ("item,price,Price", "shop.csv, line 1, column 3: two columns"),
        ("# version 2\nitem,price", "shop.csv: the table is version 2"),
        ("# nothing\n", "shop.csv: the table is empty"),
    ] {
        let error = shop(text).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{text:?} gave {error}");
    }
}

#[test]
fn limits_are_stated_when_passed() {
    let error = |text: String| Table::parse("big.csv", &text).unwrap_err().message;
    assert!(error("a\n".repeat(100_002)).contains("100000 rows"));
    assert!(error("a,".repeat(257)).contains("256 columns"));
    assert!(error("a".repeat((16 << 20) + 1)).contains("16 MiB"));
}

#[test]
fn whatever_a_csv_writer_writes_is_read_back() {
    let mut random = rushlight_api::Random::new(9);
    for separator in [b',', b';', b'\t'] {
        let letter =
            |random: &mut rushlight_api::Random| [',', ';', '\t', '"', '\n', ' ', '#', '灯'][random.below(8) as usize];
        let mut cell = || format!("<{}>", (0..random.below(6)).map(|_| letter(&mut random)).collect::<String>());
        let rows: Vec<[String; 2]> = (0..200).map(|_| [cell(), cell()]).collect();
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        writer.write_record(["a", "b"]).unwrap();
        rows.iter().for_each(|row| writer.write_record(row).unwrap());
        let table = Table::parse("t.csv", &String::from_utf8(writer.into_inner().unwrap()).unwrap()).unwrap();
        assert_eq!(table.rows().map(|row| [row.text("a"), row.text("b")]).collect::<Vec<_>>(), rows);
    }
}
