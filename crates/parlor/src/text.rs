//! Users' text on its way in from files and out to the terminal.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8 or UTF-16, with or without a byte order mark, and anything else as what an SGF record
/// declares, or as Windows-1252.
pub fn decode(bytes: Vec<u8>) -> String {
    if let Some(encoding) = utf16_or_marked(&bytes) {
        return encoding.decode(&bytes).0.into_owned();
    }
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let bytes = error.as_bytes();
        declared(bytes).unwrap_or(WINDOWS_1252).decode(bytes).0.into_owned()
    })
}

/// Whether the bytes are a picture, a workbook or the like: in no Unicode encoding, and full of control codes.
pub fn is_binary(bytes: &[u8]) -> bool {
    // Text may be padded with zeros, or keep a terminal's colours.
    let is_code =
        |byte: &&u8| byte.is_ascii_control() && !byte.is_ascii_whitespace() && !b"\0\x1b".contains(byte);
    bytes.iter().take(4096).filter(is_code).count() >= 8
        && utf16_or_marked(bytes).is_none()
        && str::from_utf8(bytes).is_err()
}

fn utf16_or_marked(bytes: &[u8]) -> Option<&'static Encoding> {
    Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or_else(|| unmarked_utf16(bytes))
}

/// The encoding in SGF's `CA` property, unless the bytes belie it.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes
        .windows(4)
        .position(|part| matches!(part, [before, b'C', b'A', b'['] if !before.is_ascii_alphabetic()))?;
    let label = bytes[start + 4..].split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).filter(|&encoding| encoding.is_ascii_compatible() && encoding != UTF_8)
}

/// In UTF-16 text that is mostly ASCII, every second byte is zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let pairs = || bytes.chunks_exact(2).take(256);
    let mostly_zero = |side: usize| pairs().filter(|pair| pair[side] == 0).count() * 2 > pairs().count();
    match (mostly_zero(0), mostly_zero(1)) {
        (true, false) => Some(UTF_16BE),
        (false, true) => Some(UTF_16LE),
        _ => None,
    }
}

/// One line that cannot steer a terminal: control and direction codes become `�`, white space a space.
pub fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(shown).collect()
}

/// As [`printable`], but keeps line breaks.
pub fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "Zoë a1";
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        for bytes in [
            text.into(),
            "\u{feff}Zoë a1".into(),
            b"Zo\xeb a1".to_vec(),
            utf16(text, u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
            utf16("\u{feff}Zoë a1", u16::to_le_bytes),
            utf16("\u{feff}Zoë a1", u16::to_be_bytes),
        ] {
            assert_eq!(decode(bytes), text);
        }
    }

    #[test]
    fn sgf_is_read_in_the_encoding_that_it_declares() {
        assert_eq!(decode(b"(;CA[ISO-8859-2]PB[\xa3ukasz])".to_vec()), "(;CA[ISO-8859-2]PB[Łukasz])");
        // The second byte of this character is a backslash.
        assert_eq!(decode(b"(;PB[\x95\x5c]CA[Shift_JIS])".to_vec()), "(;PB[表]CA[Shift_JIS])");
        for wrong in ["UTF-8", "UTF-16", "none"] {
            let bytes = [b"(;PB[Zo\xeb]CA[", wrong.as_bytes(), b"])"].concat();
            assert_eq!(decode(bytes), format!("(;PB[Zoë]CA[{wrong}])"));
        }
    }

    #[test]
    fn escape_codes_do_not_reach_the_terminal() {
        assert_eq!(printable("a\x1b[2J\u{9b}\nb"), "a�[2J� b");
        assert_eq!(printable_lines("a\x07\r\nb"), "a�\nb");
    }
}
