//! Users' text on its way in from files and out to the terminal.

/// Decodes UTF-8, or the UTF-16 that a byte order mark announces, and says whether a bad byte became `�`.
pub fn decode_lossy(bytes: &[u8]) -> (String, bool) {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    (text.into_owned(), is_damaged)
}

/// As [`decode_lossy`], where a `�` speaks for itself.
pub fn decode(bytes: Vec<u8>) -> String {
    decode_lossy(&bytes).0
}

/// Whether the bytes are a picture, a workbook or the like, which are full of control codes.
pub fn is_binary(bytes: &[u8]) -> bool {
    let (start, _) = decode_lossy(&bytes[..bytes.len().min(4096)]);
    // Text may be padded with zeros, or keep a terminal's colours.
    let is_code = |c: &char| c.is_ascii_control() && !c.is_ascii_whitespace() && *c != '\x1b';
    start.trim_end_matches('\0').chars().filter(is_code).count() >= 8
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
    fn a_bad_byte_spoils_only_itself() {
        assert_eq!(decode_lossy(b"Zo\xc3\xab \xff a1"), ("Zoë � a1".into(), true));
    }

    #[test]
    fn escape_codes_do_not_reach_the_terminal() {
        assert_eq!(printable("a\x1b[2J\u{9b}\nb"), "a�[2J� b");
        assert_eq!(printable_lines("a\x07\r\nb"), "a�\nb");
    }
}
