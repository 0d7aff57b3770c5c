//! Turning a tree of `Pred` records into the one C++ expression that it stands for.
//!
//! The classes in each `isa<...>` are looked up on the way, so that the text can be compiled later,
//! when the records are gone.

use std::sync::Arc;

use super::names::{Declaration, full_name};
use super::{Constraints, cached};
use crate::tablegen::error::Result;
use crate::tablegen::records::Record;

/// A longer predicate is not checked. Sharing and substitution could make one of any length.
const MAX_LEN: usize = 1 << 16;

/// An expression that cannot be evaluated.
const UNKNOWN: &str = "(?)";

impl<'r> Constraints<'r> {
    pub(super) fn expand(&self, predicate: Record<'r>) -> Result<Arc<str>> {
        cached(&self.expansions, predicate, || {
            let _entered = predicate.enter()?;
            let text = match predicate.optional_record("kind")? {
                Some(kind) => self.combine(predicate, kind.name())?,
                None => Some(self.leaf(predicate.text("predExpr")?)?),
            };
            Ok(text.as_deref().filter(|text| text.len() <= MAX_LEN).unwrap_or(UNKNOWN).into())
        })
    }

    /// Gives `None` for a text that is too long, or a combination that is not known.
    fn combine(&self, predicate: Record<'r>, kind: &str) -> Result<Option<String>> {
        let children = predicate.records("children")?.into_iter();
        let children = children.map(|child| self.expand(child)).collect::<Result<Vec<_>>>()?;
        if children.iter().map(|child| child.len()).sum::<usize>() > MAX_LEN {
            return Ok(None);
        }
        Ok(Some(match (kind, &children[..]) {
            ("PredCombinerAnd", []) => "true".into(),
            ("PredCombinerOr", []) => "false".into(),
            ("PredCombinerAnd" | "PredCombinerOr", [only]) => only.to_string(),
            ("PredCombinerAnd", _) => ["(", &children.join("&&"), ")"].concat(),
            ("PredCombinerOr", _) => ["(", &children.join("||"), ")"].concat(),
            ("PredCombinerNot", [child]) => ["(!", child, ")"].concat(),
            ("PredCombinerConcat", [child]) => {
                ["(", predicate.text("prefix")?, child, predicate.text("suffix")?, ")"].concat()
            }
            ("PredCombinerSubstLeaves", [child]) => {
                let (from, to) = (predicate.text("pattern")?, predicate.text("replacement")?);
                if from.is_empty() || child.matches(from).count().saturating_mul(to.len()) > MAX_LEN
                {
                    return Ok(None);
                }
                child.replace(from, to)
            }
            _ => return Ok(None),
        }))
    }

    /// A `CPred` in parentheses, with the name of each dialect's class replaced by that of its
    /// definition in quotes.
    fn leaf(&self, code: &str) -> Result<String> {
        let (mut text, mut rest) = (String::from("("), code.trim());
        let only_class =
            rest.strip_prefix("(::llvm::isa<").and_then(|r| r.strip_suffix(">($_self))"));
        if let Some(class) = only_class
            && let Some(Declaration::EnumAttribute(info)) = self.names.find(class, "")
        {
            return Ok(self
                .expand(info.record("baseAttrClass")?.record("predicate")?)?
                .to_string());
        }
        while let Some((before, after)) = rest.split_once("isa<")
            && let Some((classes, after)) = after.split_once('>')
        {
            text.extend([before, "isa<"]);
            for (index, class) in classes.split(',').enumerate() {
                text.push_str(if index == 0 { "" } else { "," });
                match self.names.find(class, "") {
                    Some(Declaration::Data(def)) => text.extend(["\"", &full_name(def)?, "\""]),
                    _ if self.names.is_ambiguous(class) => text.push_str("Unknown"),
                    _ => text.push_str(class),
                }
            }
            text.push('>');
            rest = after;
        }
        text.extend([rest, ")"]);
        Ok(text)
    }
}
