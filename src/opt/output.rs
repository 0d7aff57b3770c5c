//! Writing the output to a stream or a file.
//!
//! A regular file is replaced in one step, by renaming a finished and synced copy over it, so a run
//! that fails or is killed leaves it as it was. Anything else is written as the text is printed.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

pub(super) struct Output<'a> {
    name: &'a Path,
    sink: Sink<'a>,
}

/// Writes to a terminal. The bodies of unknown types and attributes are printed as they were read,
/// so this escapes control characters as a string literal would.
pub(super) struct TerminalWriter<W>(pub(super) W);

enum Sink<'a> {
    Stream(Box<dyn Write + 'a>),
    Terminal(TerminalWriter<Box<dyn Write + 'a>>),
    /// The temporary file is made late, so that a run that is killed seldom leaves one behind.
    File {
        path: PathBuf,
        old: Option<Box<Metadata>>,
        temp: Option<NamedTempFile>,
    },
}

impl<'a> Output<'a> {
    pub(super) fn stdout(stdout: &'a mut dyn Write, is_terminal: bool) -> Self {
        Self { name: "<stdout>".as_ref(), sink: Sink::stream(Box::new(stdout), is_terminal) }
    }

    pub(super) fn file(name: &'a Path) -> Result<Self, String> {
        Ok(Self { name, sink: Sink::open(name).map_err(|error| failure(name, &error))? })
    }

    pub(super) fn is_terminal(&self) -> bool {
        matches!(self.sink, Sink::Terminal(_))
    }

    /// Lets `write` add to the output. It is no error if the reader of a pipe has closed it.
    pub(super) fn write(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), String> {
        match self.sink.writer().and_then(|out| write(out).and_then(|()| out.flush())) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(failure(self.name, &error)),
            _ => Ok(()),
        }
    }

    /// Renames the temporary file to the output file. Without this call, the output is discarded.
    pub(super) fn commit(self) -> Result<(), String> {
        let Sink::File { path, old, temp } = self.sink else { return Ok(()) };
        temp.map_or_else(|| new_temp_file(&path, old.as_deref()), Ok)
            .and_then(|temp| {
                // Otherwise a crash could leave the new name without its data. Some file systems
                // also report a full disk only now.
                temp.as_file().sync_all()?;
                Ok(temp.into_temp_path().persist(&path)?)
            })
            .map_err(|error| failure(self.name, &error))
    }
}

impl<'a> Sink<'a> {
    fn stream(stream: Box<dyn Write + 'a>, is_terminal: bool) -> Self {
        if is_terminal { Self::Terminal(TerminalWriter(stream)) } else { Self::Stream(stream) }
    }

    fn open(name: &Path) -> io::Result<Self> {
        // Opening changes nothing, and fails for a file that we have no right to replace.
        let file = match File::options().append(true).open(name) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            file => Some(file?),
        };
        let old = file.as_ref().map(File::metadata).transpose()?.map(Box::new);
        let path = follow_links(name);
        let is_stream = is_descriptor(&path) || old.as_ref().is_some_and(|old| !old.is_file());
        Ok(match file.filter(|_| is_stream) {
            Some(file) => {
                let is_terminal = file.is_terminal();
                Self::stream(Box::new(file), is_terminal)
            }
            None => Self::File { path, old, temp: None },
        })
    }

    fn writer(&mut self) -> io::Result<&mut dyn Write> {
        Ok(match self {
            Self::Stream(stream) => stream,
            Self::Terminal(terminal) => terminal,
            Self::File { temp: Some(temp), .. } => temp.as_file_mut(),
            Self::File { path, old, temp } => {
                temp.insert(new_temp_file(path, old.as_deref())?).as_file_mut()
            }
        })
    }
}

impl<W: Write> Write for TerminalWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut text = Vec::with_capacity(bytes.len());
        let escape = |text: &mut Vec<u8>, bytes: &[u8]| {
            bytes.iter().try_for_each(|byte| write!(text, "\\{byte:02X}"))
        };
        for chunk in bytes.utf8_chunks() {
            for c in chunk.valid().chars() {
                if c.is_control() && !matches!(c, '\n' | '\t') {
                    escape(&mut text, c.encode_utf8(&mut [0; 4]).as_bytes())?;
                } else {
                    write!(text, "{c}")?;
                }
            }
            escape(&mut text, chunk.invalid())?;
        }
        self.0.write_all(&text).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn failure(name: &Path, error: &io::Error) -> String {
    format!("cannot write '{}': {error}", name.display())
}

/// A new file beside `path`, with the old file's permissions and, if we may set it, its owner.
fn new_temp_file(path: &Path, old: Option<&Metadata>) -> io::Result<NamedTempFile> {
    let temp = tempfile::Builder::new()
        .prefix(".ixir-")
        .make_in(directory(path), |path| File::create_new(path))?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            _ = fchown(&temp, Some(old.uid()), Some(old.gid()))
                .or_else(|_| fchown(&temp, None, Some(old.gid())));
        }
        temp.as_file().set_permissions(old.permissions())?;
    }
    Ok(temp)
}

/// The end of a chain of symbolic links, which need not exist.
fn follow_links(path: &Path) -> PathBuf {
    /// More than any system follows. Opening the path has reported a cycle already.
    const MAX_LINKS: usize = 64;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(target) if !is_descriptor(&path) => path = directory(&path).join(target),
            _ => break,
        }
    }
    path
}

/// Whether `path` names an open file, as `/dev/stdout` does: whoever opened it would miss a renamed file.
fn is_descriptor(path: &Path) -> bool {
    fs::canonicalize(directory(path))
        .is_ok_and(|directory| directory.starts_with("/proc") || directory.starts_with("/dev/fd"))
}

fn directory(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(".".as_ref())
}
