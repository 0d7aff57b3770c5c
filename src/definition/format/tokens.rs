//! What the formats of ops, types and attributes share: their tokens, and MLIR's rules for spaces.

use crate::context::names::is_bare_id;

/// Bounds the recursion on optional groups, since a format may come from a file.
pub(crate) const MAX_GROUP_DEPTH: usize = 32;

const PUNCTUATION: [&str; 18] =
    ["->", "...", ":", ",", "=", "<", ">", "(", ")", "{", "}", "[", "]", "?", "+", "*", "|", "-"];

/// What stands between backquotes.
#[derive(Clone, Copy)]
pub(crate) enum Literal<'a> {
    /// Nothing, which suppresses a space.
    Empty,
    Space,
    Newline,
    Keyword(&'a str),
    Punctuation(&'static str),
}

/// The part of a format string that has not been read. An error says what is wrong with it.
#[derive(Clone, Copy)]
pub(crate) struct Tokens<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, rest: text }
    }

    pub(crate) fn at_end(&self) -> bool {
        self.rest.trim_ascii_start().is_empty()
    }

    pub(crate) fn at(&self, token: &str) -> bool {
        self.rest.trim_ascii_start().starts_with(token)
    }

    pub(crate) fn eat(&mut self, token: &str) -> bool {
        self.rest.trim_ascii_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    pub(crate) fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.eat(token) { Ok(()) } else { Err(format!("expected '{token}'")) }
    }

    /// The name of a variable or a directive, which is empty if none is next.
    pub(crate) fn word(&mut self) -> &'a str {
        let text = self.rest.trim_ascii_start();
        let end = text.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '-');
        let word;
        (word, self.rest) = text.split_at(end.unwrap_or(text.len()));
        word
    }

    /// Consumes this word if it is next.
    pub(crate) fn eat_word(&mut self, word: &str) -> bool {
        let mut after = *self;
        let is_next = after.word() == word;
        if is_next {
            *self = after;
        }
        is_next
    }

    /// The rest of a string, after its opening quote. A backslash stands for the character after it.
    pub(crate) fn string(&mut self) -> Result<String, String> {
        let (mut characters, mut text) = (self.rest.chars(), String::new());
        loop {
            match characters.next().ok_or("a string lacks its closing quote")? {
                '"' => break,
                '\\' => text.extend(characters.next()),
                other => text.push(other),
            }
        }
        self.rest = characters.as_str();
        Ok(text)
    }

    /// The rest of a literal, after its opening backquote.
    pub(crate) fn literal(&mut self) -> Result<Literal<'a>, String> {
        let (text, rest) = self.rest.split_once('`').ok_or("a literal lacks its closing '`'")?;
        self.rest = rest;
        Ok(match text {
            "" => Literal::Empty,
            " " => Literal::Space,
            "\\n" | "\n" => Literal::Newline,
            _ if is_bare_id(text) => Literal::Keyword(text),
            _ => match PUNCTUATION.into_iter().find(|&known| known == text) {
                Some(known) => Literal::Punctuation(known),
                None => return Err(format!("`{text}` is neither a keyword nor punctuation")),
            },
        })
    }

    /// The text that has been read, to say where an error is.
    pub(crate) fn consumed(&self) -> &'a str {
        self.text[..self.text.len() - self.rest.len()].trim()
    }
}

/// Decides whether a space is printed before each element. A method that is named for a kind of
/// element says so for the next one, and notes that it has passed.
#[derive(Clone, Copy)]
pub(crate) struct Spacing {
    /// Whether the last element may be followed by a space. An opening bracket may not.
    pub(crate) wants_space: bool,
    /// Whether the last element was punctuation, after which more brackets get a space.
    pub(crate) after_punctuation: bool,
}

impl Spacing {
    /// After a name.
    pub(crate) const START: Self = Self { wants_space: true, after_punctuation: false };
    /// After an empty literal.
    pub(crate) const TIGHT: Self = Self { wants_space: false, after_punctuation: true };

    pub(crate) fn punctuation(&mut self, text: &str) -> bool {
        let tight = if self.after_punctuation { ">)}]," } else { "<>(){}[]," };
        let spaced = self.wants_space && !tight.contains(text);
        *self = Self { wants_space: !"<({[".contains(text), after_punctuation: true };
        spaced
    }

    pub(crate) fn keyword(&mut self) -> bool {
        std::mem::replace(self, Self::START).wants_space
    }

    pub(crate) fn value(&mut self) -> bool {
        let before = std::mem::replace(self, Self::START);
        before.wants_space || !before.after_punctuation
    }
}
