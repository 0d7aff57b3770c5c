//! Reading the names of values and blocks, and binding them to what they stand for.
//!
//! A value that is used before its definition is at first a placeholder, whose uses are replaced
//! later. That gives use-lists the order that they have in MLIR.

use hashbrown::HashMap;

use super::{OpParser, OperandName, Result};
use crate::context::{Location, Type};
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Value, ValueKind};
use crate::text::parse::cursor::excerpt;
use crate::text::parse::scope::{Name, Scopes};

pub(super) struct Bindings<'a> {
    /// Each name's first value and the number of values in its group. All have level 0: as in MLIR,
    /// not even an isolated region may reuse a name from around it.
    pub(super) values: Scopes<'a, (Value, u32)>,
    pub(super) blocks: Scopes<'a, Label>,
    /// The values used but not yet defined, each with its placeholder and its first use.
    forward: HashMap<(&'a [u8], u32), (Value, Name)>,
    /// A detached block whose arguments are the placeholders.
    pub(super) placeholders: Block,
}

pub(super) struct Label {
    pub(super) block: Block,
    pub(super) is_defined: bool,
}

impl<'a> Bindings<'a> {
    pub(super) fn new(source: &'a [u8], placeholders: Block) -> Self {
        let (values, blocks) = (Scopes::new(source), Scopes::new(source));
        Self { values, blocks, forward: HashMap::new(), placeholders }
    }

    /// Whether no name is defined or awaits its definition.
    pub(super) fn is_empty(&self) -> bool {
        self.values.len() + self.blocks.len() + self.forward.len() == 0
    }
}

impl OpParser<'_> {
    /// Reads the name that starts with `sigil`.
    #[inline(always)]
    pub(super) fn name_after(&mut self, sigil: u8, what: &str) -> Result<Name> {
        if self.peek() != sigil {
            return Err(self.expected(what));
        }
        let name = Name::at(self.parser.rest(), self.parser.cursor.offset);
        let name = name.ok_or_else(|| self.expected(what))?;
        self.parser.advance(name.len as usize);
        Ok(name)
    }

    /// The value that an operand names, which must have the type `ty`.
    #[inline(always)]
    pub(super) fn resolve(&mut self, operand: OperandName, ty: Type) -> Result<Value> {
        let OperandName { name, number } = operand;
        let (value, origin) = match self.names.values.find(name, 0) {
            Some((origin, &mut (first, _))) if number == 0 => (first, origin),
            Some((origin, &mut (first, count))) if number < count => {
                (self.nth_of_group(first, number), origin)
            }
            Some((_, &mut (_, count))) => {
                return Err(self
                    .name_error(name, format_args!("has no result #{number}: it names {count}")));
            }
            None => self.placeholder(operand, ty),
        };
        if value.ty(self.ir) == ty {
            Ok(value)
        } else {
            Err(self.type_conflict(name, ty, origin, value))
        }
    }

    /// Binds a name to `count` values from `first` on.
    #[inline(always)]
    pub(super) fn define(&mut self, name: Name, first: Value, count: u32) -> Result<()> {
        if let Err(origin) = self.names.values.insert(name, 0, (first, count)) {
            return Err(self.defined_twice(name, origin));
        }
        if self.names.forward.is_empty() {
            Ok(())
        } else {
            self.replace_placeholders(name, first, count)
        }
    }

    /// Fails if the name of a region's argument was used earlier, and so outside the region.
    pub(super) fn check_unused(&self, name: Name) -> Result<()> {
        match self.names.forward.get(&(name.text(self.parser.source), 0)) {
            Some(&(_, earlier)) => Err(self
                .name_error(name, "is used before the region whose argument it is")
                .note_at(self.location_at(self.position_of(earlier.offset)), "it is used here")
                .located(self.ir)),
            None => Ok(()),
        }
    }

    /// The block that a label names in the current region. It is created on first mention.
    pub(super) fn block_for_label(&mut self, name: Name) -> Block {
        let level = self.frames.len() as u32;
        if let Some((_, label)) = self.names.blocks.find(name, level) {
            return label.block;
        }
        let block = self.ir.create_block();
        self.names.blocks.push(name, level, Label { block, is_defined: false });
        block
    }

    pub(super) fn define_block(&mut self, name: Name) -> Result<Block> {
        let block = self.block_for_label(name);
        let (origin, label) =
            self.names.blocks.find(name, self.frames.len() as u32).expect("it was just entered");
        if std::mem::replace(&mut label.is_defined, true) {
            Err(self.defined_twice(name, origin))
        } else {
            Ok(block)
        }
    }

    /// Fails if a label that came after the first `since` was never defined.
    pub(super) fn check_labels(&self, since: usize) -> Result<()> {
        match self.names.blocks.since(since).find(|(_, label)| !label.is_defined) {
            Some((name, _)) => Err(self.name_error(name, "is not a block of this region")),
            None => Ok(()),
        }
    }

    /// Fails if a value was never defined.
    pub(super) fn check_placeholders(&self) -> Result<()> {
        let first = self.names.forward.iter().min_by_key(|(_, (_, name))| name.offset);
        match first {
            Some((&(_, 0), &(_, name))) => {
                Err(self.name_error(name, "is not defined where it is used"))
            }
            Some((&(_, n), &(_, name))) => {
                Err(self.name_error(name, format_args!("has no result #{n}")))
            }
            None => Ok(()),
        }
    }

    #[cold]
    pub(super) fn name_error(&self, name: Name, problem: impl std::fmt::Display) -> Diagnostic {
        let text = excerpt(name.text(self.parser.source));
        self.error_at(self.position_of(name.offset), format_args!("'{text}' {problem}"))
    }

    fn nth_of_group(&self, first: Value, number: u32) -> Value {
        match first.kind(self.ir) {
            ValueKind::Result { op, number: start } => op.result(self.ir, start + number as usize),
            ValueKind::Argument { .. } => first,
        }
    }

    fn placeholder(
        &mut self,
        OperandName { name, number }: OperandName,
        ty: Type,
    ) -> (Value, Name) {
        let Self { names, ir, parser, .. } = self;
        let entry = names.forward.entry((name.text(parser.source), number));
        *entry.or_insert_with(|| {
            (ir.add_argument(names.placeholders, ty, Location::unknown(parser.ctx)), name)
        })
    }

    fn replace_placeholders(&mut self, name: Name, first: Value, count: u32) -> Result<()> {
        for number in 0..count {
            let key = (name.text(self.parser.source), number);
            if let Some((placeholder, first_use)) = self.names.forward.remove(&key) {
                if self.frames.last().is_some_and(|frame| (first_use.offset as usize) < frame.start)
                {
                    return Err(
                        self.name_error(first_use, "is used outside the region that defines it")
                    );
                }
                let value = self.nth_of_group(first, number);
                if value.ty(self.ir) != placeholder.ty(self.ir) {
                    return Err(self.type_conflict(
                        name,
                        value.ty(self.ir),
                        first_use,
                        placeholder,
                    ));
                }
                self.ir.replace_all_uses_with(placeholder, value);
            }
        }
        Ok(())
    }

    #[cold]
    fn type_conflict(&self, name: Name, ty: Type, earlier: Name, value: Value) -> Diagnostic {
        let (ty, other) = (ty.brief(self.ir), value.ty(self.ir).brief(self.ir));
        let error =
            self.name_error(name, format_args!("has the type '{ty}' here, but '{other}' earlier"));
        error
            .note_at(self.location_at(self.position_of(earlier.offset)), "the earlier place")
            .located(self.ir)
    }

    #[cold]
    fn defined_twice(&self, name: Name, earlier: Name) -> Diagnostic {
        let error = self.name_error(name, "is defined twice");
        error
            .note_at(self.location_at(self.position_of(earlier.offset)), "it first appears here")
            .located(self.ir)
    }
}
