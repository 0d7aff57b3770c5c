//! Text from the input, made safe to show on a terminal.

use std::fmt::{self, Write};

/// Displays bytes as text that is safe to show on a terminal. Control characters, bidirectional
/// overrides and bytes that are not UTF-8 are escaped. Use it for names from the IR in a report.
#[derive(Clone, Copy, Debug)]
pub struct Escaped<'a>(pub &'a [u8]);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for chunk in self.0.utf8_chunks() {
            for c in chunk.valid().chars() {
                let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
                if c.is_control() || reorders {
                    write!(f, "{}", c.escape_default())
                } else {
                    f.write_char(c)
                }?;
            }
            write!(f, "{}", chunk.invalid().escape_ascii())?;
        }
        Ok(())
    }
}
