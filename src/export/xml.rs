//! Users' text inside XML.

use std::fmt::{self, Display, Write};

/// Displays text so that an XML parser reads it back unchanged, as content or as a quoted attribute. The characters
/// that XML 1.0 cannot hold become U+FFFD.
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => out.write_str("&amp;"),
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '"' => out.write_str("&quot;"),
            // Parsers normalise these when they stand bare.
            '\t' | '\n' | '\r' => write!(out, "&#{};", u32::from(character)),
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => out.write_char(char::REPLACEMENT_CHARACTER),
            _ => out.write_char(character),
        })
    }
}
