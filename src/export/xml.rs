//! Users' text inside XML.

use std::fmt::{self, Display, Write};

/// Displays text so that an XML parser reads it back unchanged, as content or as a quoted attribute. The characters
/// that XML 1.0 cannot hold become U+FFFD.
pub struct Escaped<'a>(pub &'a str);

impl Escaped<'_> {
    /// Appends the text, without the cost of formatting.
    pub fn push_to(&self, out: &mut String) {
        self.write_to(out).expect("a string takes any text");
    }

    fn write_to(&self, out: &mut impl Write) -> fmt::Result {
        // The two excluded characters beyond ASCII begin with the byte 0xef.
        let may_be_special = |byte: u8| matches!(byte, ..b' ' | b'&' | b'<' | b'>' | b'"' | 0xef);
        let mut rest = self.0;
        while let Some(at) = rest.bytes().position(may_be_special) {
            out.write_str(&rest[..at])?;
            let mut characters = rest[at..].chars();
            characters.next().map_or(Ok(()), |character| write_character(out, character))?;
            rest = characters.as_str();
        }
        out.write_str(rest)
    }
}

impl Display for Escaped<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_to(out)
    }
}

fn write_character(out: &mut impl Write, character: char) -> fmt::Result {
    match character {
        '&' => out.write_str("&amp;"),
        '<' => out.write_str("&lt;"),
        '>' => out.write_str("&gt;"),
        '"' => out.write_str("&quot;"),
        // Parsers normalise these when they stand bare.
        '\t' | '\n' | '\r' => write!(out, "&#{};", u32::from(character)),
        '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => out.write_char(char::REPLACEMENT_CHARACTER),
        _ => out.write_char(character),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_what_xml_cannot_hold_is_changed() {
        let escaped = super::Escaped("<a & \"é\">\n\0\u{ff21}\u{ffff}z").to_string();
        assert_eq!(escaped, "&lt;a &amp; &quot;é&quot;&gt;&#10;\u{fffd}\u{ff21}\u{fffd}z");
    }
}
