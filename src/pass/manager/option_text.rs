//! Brackets and quotes in the values of options, which may hold whole pipelines.

use crate::context::limits::MAX_PIPELINE_DEPTH;

/// Brackets that nest deeper count as unmatched. Otherwise each of many values with an unclosed
/// bracket would be searched to the end of the text.
const MAX_OPEN: usize = 4 * MAX_PIPELINE_DEPTH;

/// The length of `text` up to the first character outside brackets and quotes that `is_end` accepts.
/// If the brackets and quotes do not match, they count as any other character.
pub(super) fn value_len(text: &str, is_end: impl Fn(char) -> bool) -> usize {
    balanced_len(text, &is_end).or_else(|| text.find(is_end)).unwrap_or(text.len())
}

fn balanced_len(text: &str, is_end: impl Fn(char) -> bool) -> Option<usize> {
    // The characters that will close what is open, with the innermost last.
    let (mut closers, mut previous) = (Vec::new(), '=');
    for (at, c) in text.char_indices() {
        match (c, closers.last()) {
            (_, Some(&closer)) if c == closer => _ = closers.pop(),
            (_, Some('"' | '\'')) => {}
            (_, None) if is_end(c) => return Some(at),
            // A quote opens only where a value or an item starts, or as the second of a doubled one.
            ('"' | '\'', _) if "=,{ ".contains(previous) || previous == c => closers.push(c),
            ('(', _) => closers.push(')'),
            ('{', _) => closers.push('}'),
            (')' | '}', _) => return None,
            _ => {}
        }
        if closers.len() > MAX_OPEN {
            return None;
        }
        previous = c;
    }
    closers.is_empty().then_some(text.len())
}

/// `value`, in quotes unless it reads back as it is before a space, a `}` or one of `separators`.
pub(super) fn quoted(value: &str, separators: &str) -> String {
    let is_end = |c: char| c.is_whitespace() || c == '}' || separators.contains(c);
    let is_plain = !value.is_empty()
        && !value.starts_with(['{', '"', '\''])
        && balanced_len(value, is_end) == Some(value.len());
    if is_plain { value.to_owned() } else { format!("\"{}\"", value.replace('"', "\"\"")) }
}

/// `item` without its quotes, if it has any.
pub(super) fn unquoted(item: &str) -> String {
    for quote in ["\"", "'"] {
        if let Some(inside) = item.strip_prefix(quote).and_then(|rest| rest.strip_suffix(quote)) {
            return inside.replace(&quote.repeat(2), quote);
        }
    }
    item.to_owned()
}
