//! Tells a binary file from text.

/// Whether some UTF-8 begins with control characters that no text holds.
pub(crate) fn is_binary(text: &[u8]) -> bool {
    text.iter().take(1024).any(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31))
}
