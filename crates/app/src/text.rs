//! A file's bytes as text.

/// Decodes UTF-8, or the UTF-16 that a byte order mark announces, and says whether a bad byte became `�`.
pub fn decode_lossy(bytes: &[u8]) -> (String, bool) {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    (text.into_owned(), is_damaged)
}

/// Whether the bytes are a picture, a workbook or the like, which are full of control codes.
pub fn is_binary(bytes: &[u8]) -> bool {
    let (start, _) = decode_lossy(&bytes[..bytes.len().min(4096)]);
    // Text may be padded with zeros, or keep a terminal's colours.
    let is_code = |c: &char| c.is_ascii_control() && !c.is_ascii_whitespace() && *c != '\x1b';
    start.trim_end_matches('\0').chars().filter(is_code).count() >= 8
}
