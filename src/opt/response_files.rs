//! Arguments that are read from a file, as in `@flags.txt`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::input::Input;
use crate::threads::Threads;

/// Replaces each `@FILE` by the words in that file, which may name more such files. As in LLVM's
/// tools, the argument stays as it is if there is no such file.
pub(super) fn expand(arguments: impl Iterator<Item = OsString>) -> Result<Vec<OsString>, String> {
    let mut expanded = Vec::new();
    // The command line and the files that are being read, each with the words that it has left.
    let mut open = vec![(PathBuf::new(), Vec::from_iter(arguments).into_iter())];
    while let Some((_, words)) = open.last_mut() {
        let Some(word) = words.next() else {
            open.pop();
            continue;
        };
        let name = word.as_encoded_bytes().strip_prefix(b"@").map(|name| os_string(name.into()));
        let Some(path) = name.as_deref().map(Path::new).filter(|path| path.exists()) else {
            expanded.push(word);
            continue;
        };
        // A pipe has no canonical path.
        let identity = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        if open.iter().any(|(outer, _)| *outer == identity) {
            return Err(format!("the arguments in '{}' include themselves", path.display()));
        }
        let input = Input::read(Some(path), &mut io::empty(), Threads::One)?;
        if input.is_malformed {
            return Err(format!("'{}' has malformed UTF-16", path.display()));
        }
        open.push((identity, split(input.text.as_ref()).into_iter()));
    }
    Ok(expanded)
}

/// Splits at white space outside quotes. A backslash escapes any character, in quotes too.
fn split(text: &[u8]) -> Vec<OsString> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<Vec<u8>>, None);
    let mut bytes = text.iter().copied();
    while let Some(byte) = bytes.next() {
        match (byte, quote) {
            (b'\\', _) => word.get_or_insert_default().push(bytes.next().unwrap_or(byte)),
            (_, Some(open)) if byte == open => quote = None,
            (b'"' | b'\'', None) => {
                word.get_or_insert_default();
                quote = Some(byte);
            }
            (_, None) if byte.is_ascii_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(byte),
        }
    }
    words.into_iter().chain(word).map(os_string).collect()
}

#[cfg(unix)]
fn os_string(bytes: Vec<u8>) -> OsString {
    std::os::unix::ffi::OsStringExt::from_vec(bytes)
}

#[cfg(not(unix))]
fn os_string(bytes: Vec<u8>) -> OsString {
    String::from_utf8_lossy(&bytes).into_owned().into()
}
