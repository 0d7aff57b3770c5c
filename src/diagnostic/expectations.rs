//! Checking diagnostics against the `expected-error` comments of a test's source.

use std::iter::once;

use hashbrown::HashMap;
use memchr::memmem;
use regex_lite::Regex;

use super::{Diagnostic, Severity};
use crate::context::{Context, Location};

/// The diagnostics that a source says it should cause, as `--verify-diagnostics` reads them.
///
/// A line that ends in `expected-error {{text}}` expects an error on that line whose message
/// contains `text`; `-warning`, `-remark` and `-note` are alike. Before the braces, `@+N` and `@-N`
/// name another line, `@above` and `@below` the nearest line that holds no expectation, and
/// `@unknown` a diagnostic with no position. After `expected-error-re`, inner `{{...}}` hold regular
/// expressions.
///
/// ```
/// use ixir::context::{Context, Location};
/// use ixir::diagnostic::{Diagnostic, Expectations};
///
/// let ctx = Context::default();
/// let source = "// expected-error @below {{no such}}\nreturn %x";
/// let expectations = Expectations::parse(&ctx, "a.mlir", source, 1)?;
/// let error = Diagnostic::error(Location::file(&ctx, "a.mlir", 2, 8), "no such value");
/// assert!(expectations.mismatches(&ctx, &[error]).is_empty());
/// assert_eq!(expectations.mismatches(&ctx, &[]).len(), 1);
/// # Ok::<(), Diagnostic>(())
/// ```
#[doc(alias = "SourceMgrDiagnosticVerifierHandler")]
#[derive(Clone, Debug)]
pub struct Expectations {
    file: Box<[u8]>,
    all: Vec<Expectation>,
    /// Indices into `all`, by the line that they are about; `None` is for those with no position.
    by_line: HashMap<Option<u32>, Vec<usize>>,
}

impl Expectations {
    /// Reads the expectations in `source`, which starts at `first_line` of `file`, lines being
    /// counted from one. Fails on one that names no line or has a bad regular expression. Linear in
    /// the source.
    pub fn parse(
        ctx: &Context,
        file: impl AsRef<[u8]>,
        source: impl AsRef<[u8]>,
        first_line: u32,
    ) -> Result<Self, Diagnostic> {
        let mut this =
            Self { file: file.as_ref().into(), all: Vec::new(), by_line: HashMap::new() };
        let finder = memmem::Finder::new(KEYWORD);
        let mut above = None;
        let mut waiting_for_below = Vec::new();
        for (line, text) in
            (first_line..=u32::MAX).zip(source.as_ref().split(|&byte| byte == b'\n'))
        {
            let text = text.trim_ascii_end();
            let found =
                finder.find_iter(text).find_map(|at| Some((at, Comment::parse(&text[at..])?)));
            let Some((offset, comment)) = found else {
                above = Some(line);
                if !waiting_for_below.is_empty() {
                    this.by_line.entry(above).or_default().append(&mut waiting_for_below);
                }
                continue;
            };
            let location = Location::file(
                ctx,
                &this.file,
                line,
                u32::try_from(offset + 1).unwrap_or(u32::MAX),
            );
            let existing = |line: Option<u32>| {
                line.filter(|&line| line > 0).ok_or_else(|| no_line(ctx, location))
            };
            let indices = match comment.target {
                Target::Offset(offset) => {
                    let target =
                        offset.checked_add(line.into()).and_then(|line| line.try_into().ok());
                    this.by_line.entry(Some(existing(target)?)).or_default()
                }
                Target::Above => this.by_line.entry(Some(existing(above)?)).or_default(),
                Target::Below => &mut waiting_for_below,
                Target::Unknown => this.by_line.entry(None).or_default(),
            };
            indices.push(this.all.len());
            this.all.push(Expectation::new(ctx, &comment, location)?);
        }
        match waiting_for_below.first() {
            Some(&index) => Err(no_line(ctx, this.all[index].location)),
            None => Ok(this),
        }
    }

    /// An error for each diagnostic or note in `emitted` that was not expected, then one for each
    /// expectation that was not met. Each diagnostic is compared only with the expectations for its
    /// line.
    ///
    /// # Panics
    /// If a location belongs to another context.
    #[must_use]
    #[track_caller]
    pub fn mismatches(&self, ctx: &Context, emitted: &[Diagnostic]) -> Vec<Diagnostic> {
        let (mut unexpected, unmet) = self.compare(ctx, emitted);
        unexpected.extend(unmet);
        unexpected
    }

    /// Like [`mismatches`](Self::mismatches), but an unexpected diagnostic is not an error.
    #[must_use]
    #[track_caller]
    pub fn unmet(&self, ctx: &Context, emitted: &[Diagnostic]) -> Vec<Diagnostic> {
        self.compare(ctx, emitted).1
    }

    /// The errors for unexpected diagnostics, and those for unmet expectations.
    #[track_caller]
    fn compare(&self, ctx: &Context, emitted: &[Diagnostic]) -> (Vec<Diagnostic>, Vec<Diagnostic>) {
        let mut met = vec![false; self.all.len()];
        let mut errors = Vec::new();
        for diagnostic in
            emitted.iter().flat_map(|diagnostic| once(diagnostic).chain(diagnostic.notes()))
        {
            let (severity, message) = (diagnostic.severity(), diagnostic.message());
            let candidates = self.candidates(ctx, diagnostic.location()).iter().copied();
            let best = candidates
                .filter(|&index| self.all[index].matches(message))
                .min_by_key(|&index| (self.all[index].severity != severity, met[index]));
            let unexpected = || {
                Diagnostic::error(
                    diagnostic.location(),
                    format_args!("unexpected {severity}: {message}"),
                )
            };
            match best {
                Some(index) if self.all[index].severity == severity => met[index] = true,
                Some(index) => {
                    let Expectation { location, severity, .. } = self.all[index];
                    errors.push(
                        unexpected().note_at(
                            location,
                            format_args!("this expects the severity '{severity}'"),
                        ),
                    );
                }
                None => errors.push(unexpected()),
            }
        }
        let unmet = self.all.iter().zip(met).filter(|(_, met)| !met).map(|(expectation, _)| {
            let Expectation { location, severity, text, .. } = expectation;
            Diagnostic::error(
                *location,
                format_args!("the expected {severity} \"{text}\" never came"),
            )
            .located(ctx)
        });
        (errors.into_iter().map(|error| error.located(ctx)).collect(), unmet.collect())
    }

    #[track_caller]
    fn candidates(&self, ctx: &Context, location: Location) -> &[usize] {
        match location.position(ctx) {
            Some(position) if *position.file != *self.file => &[],
            position => {
                self.by_line.get(&position.map(|position| position.line)).map_or(&[], Vec::as_slice)
            }
        }
    }
}

const KEYWORD: &str = "expected-";

#[derive(Clone, Debug)]
struct Expectation {
    /// The location of the comment.
    location: Location,
    severity: Severity,
    text: String,
    regex: Option<Regex>,
}

impl Expectation {
    fn new(ctx: &Context, comment: &Comment<'_>, location: Location) -> Result<Self, Diagnostic> {
        let text = String::from_utf8_lossy(comment.text).into_owned();
        let regex = comment.has_regex.then(|| compile(&text)).transpose().map_err(|cause| {
            Diagnostic::error(location, format_args!("bad regular expression: {cause}"))
                .located(ctx)
        })?;
        Ok(Self { location, severity: comment.severity, text, regex })
    }

    fn matches(&self, message: &str) -> bool {
        self.regex
            .as_ref()
            .map_or_else(|| message.contains(&self.text), |regex| regex.is_match(message))
    }
}

/// An expectation as it is written.
struct Comment<'a> {
    severity: Severity,
    has_regex: bool,
    target: Target,
    text: &'a [u8],
}

#[derive(Clone, Copy)]
enum Target {
    Offset(i64),
    Above,
    Below,
    Unknown,
}

impl<'a> Comment<'a> {
    /// `None` unless `rest`, from the keyword to the end of its line, has the whole form: prose may
    /// use the word.
    fn parse(mut rest: &'a [u8]) -> Option<Self> {
        use Severity::{Error, Note, Remark, Warning};
        rest = &rest[KEYWORD.len()..];
        let severities =
            [("error", Error), ("warning", Warning), ("remark", Remark), ("note", Note)];
        let (_, severity) = severities.into_iter().find(|(name, _)| eat(&mut rest, name))?;
        let has_regex = eat(&mut rest, "-re");
        rest = rest.trim_ascii_start();
        let target =
            if eat(&mut rest, "@") { Target::parse(&mut rest)? } else { Target::Offset(0) };
        let text = rest.trim_ascii_start().strip_prefix(b"{{")?.strip_suffix(b"}}")?;
        Some(Self { severity, has_regex, target, text })
    }
}

impl Target {
    fn parse(rest: &mut &[u8]) -> Option<Self> {
        let named = [("above", Self::Above), ("below", Self::Below), ("unknown", Self::Unknown)];
        if let Some((_, target)) = named.into_iter().find(|(name, _)| eat(rest, name)) {
            return Some(target);
        }
        let (_, sign) = [("+", 1), ("-", -1)].into_iter().find(|(name, _)| eat(rest, name))?;
        let digits =
            rest.split_off(..rest.iter().take_while(|byte| byte.is_ascii_digit()).count())?;
        let distance = digits
            .iter()
            .fold(0i64, |sum, digit| sum.saturating_mul(10).saturating_add((digit - b'0').into()));
        (!digits.is_empty()).then_some(Self::Offset(sign * distance))
    }
}

fn eat(rest: &mut &[u8], word: &str) -> bool {
    rest.strip_prefix(word.as_bytes()).map(|after| *rest = after).is_some()
}

/// Makes one regular expression of literal text with `{{regex}}` parts.
fn compile(mut text: &str) -> Result<Regex, String> {
    let mut pattern = String::new();
    while let Some((literal, rest)) = text.split_once("{{") {
        let (regex, rest) = rest.split_once("}}").ok_or("'{{' is never closed")?;
        pattern += &format!("{}(?:{regex})", regex_lite::escape(literal));
        text = rest;
    }
    Regex::new(&(pattern + &regex_lite::escape(text))).map_err(|error| error.to_string())
}

fn no_line(ctx: &Context, location: Location) -> Diagnostic {
    Diagnostic::error(location, "this expectation names a line that does not exist").located(ctx)
}
