//! CSV that a spreadsheet opens without running anything.
//!
//! A cell that a spreadsheet would take for a formula gets an apostrophe in front, unless it is a plain number. So
//! does one that has apostrophes before such a text, so that the reader can always take one off.

/// Without this mark, Excel does not read a file as UTF-8.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// By byte. Some locales split at semicolons, and the part after one would begin a cell.
static NEEDS_QUOTES: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < 256 {
        table[byte] = matches!(byte as u8, b',' | b';' | b'"' | b'\t' | b'\r' | b'\n');
        byte += 1;
    }
    table
};

/// Writes a whole table, whose first row is its header.
pub fn table<Row: IntoIterator<Item = impl AsRef<str>>>(rows: impl IntoIterator<Item = Row>) -> String {
    let mut out = BYTE_ORDER_MARK.to_owned();
    rows.into_iter().for_each(|row| push_row(&mut out, row));
    out
}

/// Appends one row.
pub fn push_row(out: &mut String, cells: impl IntoIterator<Item = impl AsRef<str>>) {
    for (index, cell) in cells.into_iter().enumerate() {
        if index > 0 {
            out.push(',');
        }
        push_cell(out, cell.as_ref());
    }
    out.push_str("\r\n");
}

fn push_cell(out: &mut String, text: &str) {
    // Nearly every cell is settled by its first byte.
    let is_plain = text.as_bytes().first().is_none_or(u8::is_ascii_alphanumeric);
    let guard = if !is_plain && is_formula(text) { "'" } else { "" };
    if text.bytes().any(|byte| NEEDS_QUOTES[usize::from(byte)]) {
        out.extend(["\"", guard, &text.replace('"', "\"\""), "\""]);
    } else {
        out.push_str(guard);
        out.push_str(text);
    }
}

fn is_formula(text: &str) -> bool {
    let guarded = text.len() > text.trim_start_matches('\'').len();
    let text = text.trim_start_matches('\'');
    let begins_one = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    begins_one && (guarded || !text.parse::<f64>().is_ok_and(f64::is_finite))
}

#[cfg(test)]
mod tests {
    #[test]
    fn formulas_are_defused_and_numbers_are_not() {
        let cells = ["=1+1", " @x", "-2+3", "-2.5", "-inf", "a \"b\", c", "+x;=y", "é\n"];
        let expected = "\u{feff}'=1+1,' @x,'-2+3,-2.5,'-inf,\"a \"\"b\"\", c\",\"'+x;=y\",\"é\n\"\r\n";
        assert_eq!(super::table([cells]), expected);
    }
}
