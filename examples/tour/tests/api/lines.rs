use lexgen_runtime::{Level, LineEnds, LineIndex, Position, Unit};

#[test]
fn positions_agree_with_counting() {
    let mixed = format!("{}\n\n{}\nend", "a".repeat(300), "aé한😀".repeat(100));
    for source in ["", "\n", "one\ntwo", &"é".repeat(256), &mixed] {
        for level in Level::available() {
            let lines = LineIndex::with_level(source.as_bytes(), level);
            for before in (0..=source.len()).filter_map(|offset| source.get(..offset)) {
                let (line, last) = before.split('\n').enumerate().last().unwrap();
                let widths = [last.len(), last.chars().count(), last.encode_utf16().count()];
                let found = [Unit::Bytes, Unit::Chars, Unit::Utf16]
                    .map(|unit| lines.position(before.len(), unit));
                assert_eq!(
                    found,
                    widths.map(|width| Position { line: line + 1, column: width + 1 })
                );
            }
        }
    }
}

#[test]
fn a_bom_and_crlf_take_no_column() {
    let lines = LineIndex::new("\u{feff}a\r\nb");
    for unit in [Unit::Bytes, Unit::Chars, Unit::Utf16] {
        let found = [0, 3, 4, 5, 6, 7].map(|offset| lines.position(offset, unit).to_string());
        assert_eq!(found, ["1:1", "1:1", "1:2", "1:2", "2:1", "2:2"]);
    }
    assert_eq!(
        [0, 1, 2, 3].map(|line| lines.line_span(line)),
        [None, Some(3..4), Some(6..7), None]
    );
}

#[test]
fn a_lone_cr_ends_a_line_unless_lf_alone_is_asked_for() {
    let texts = |source: &str, lines: LineIndex| -> Vec<_> {
        let spans = (1..=lines.line_count()).map(|line| lines.line_span(line).unwrap());
        spans.map(|span| source[span].to_owned()).collect()
    };
    // The padding moves each line end across the edge of a vector.
    for padding in (0..70).map(|length| "x".repeat(length)) {
        let source = format!("{padding}\ré\r\r\nb\n\rc\r");
        for level in Level::available() {
            let lines = LineIndex::with_level(source.as_bytes(), level);
            assert_eq!(lines.position(source.len() - 2, Unit::Chars).to_string(), "6:1");
            assert_eq!(texts(&source, lines), [&padding, "é", "", "b", "", "c", ""]);
        }
        let lines = LineIndex::with_line_ends(&source, LineEnds::Lf);
        assert_eq!(lines.position(source.len() - 2, Unit::Chars).to_string(), "3:2");
        assert_eq!(texts(&source, lines), [&format!("{padding}\ré\r"), "b", "\rc\r"]);
    }
}

/// Counting from the start of the line would read 500 GB.
#[test]
fn a_line_of_ten_megabytes_is_not_read_for_each_column() {
    let source = "é".repeat(5_000_000);
    let lines = LineIndex::new(&source);
    for offset in (0..source.len()).step_by(100) {
        assert_eq!(lines.position(offset, Unit::Chars).column, offset / 2 + 1);
    }
}

#[test]
#[should_panic = "offset 2 is past the end"]
fn an_offset_past_the_end_is_refused() {
    LineIndex::new("a").position(2, Unit::Bytes);
}
