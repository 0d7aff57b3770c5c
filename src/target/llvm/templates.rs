//! The text of an op, with holes for its operands and successors.
//!
//! Most ops repeat an earlier one except for those. So an op's properties are read, checked and
//! spelled only when its template is made, and writing any other op costs one lookup and some copies.

use std::ops::Range;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::metadata::Attachments;
use super::rules::PlaceRule;
use super::text::{Piece, Text};
use super::writer::{Writer, check_attributes};
use crate::context::{Attribute, Context, OpName, Type};
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::{
    BlockTag, DbgDeclare, DbgLabel, DbgValue, LandingPad, NoAliasScopeDecl, VoidType,
};
use crate::ir::{Ir, Op};
use crate::target::Unsupported;
use crate::target::constant::Constant;
use crate::target::rules::{check_is_known, opcode};

pub(super) struct Templates {
    text: Vec<u8>,
    holes: Vec<(usize, Hole)>,
    all: Vec<Template>,
    /// `None` for an op whose text also depends on the types of its operands.
    by_key: HashMap<Key, Option<TemplateId>>,
    by_operand_types: HashMap<(Key, SmallVec<[Type; 4]>), TemplateId>,
    /// What a key has in place of missing properties and of a missing result, which makes it
    /// cheaper to hash than options would.
    missing: (Attribute, Type),
}

#[derive(Clone, Copy)]
pub(super) struct TemplateId(usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    name: OpName,
    properties: Attribute,
    attributes: Attribute,
    result: Type,
    num_operands: u32,
}

struct Template {
    role: Role,
    has_hints: bool,
    is_constrained: bool,
    result_type: Range<usize>,
    /// The instruction, or the constant.
    text: Range<usize>,
    holes: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// It has no line, and is written wherever it is used.
    Constant,
    /// An instruction that starts with `%7 =`.
    Definition,
    /// An instruction without a result, or with one of the type `void`.
    Statement,
    /// A statement that is checked wherever it stands.
    Restricted(PlaceRule),
    DebugRecord,
    /// A call whose argument is a node of metadata.
    ScopeDeclaration,
    /// It gives its block a label.
    Tag,
}

/// A number is that of an operand or a successor.
#[derive(Clone, Copy)]
pub(super) enum Hole {
    /// `i32 %7`
    Typed(usize),
    /// `%7`
    Bare(usize),
    /// `i32`
    TypeOf(usize),
    /// `label %7`
    Label(usize),
    /// ` strictfp`, which each call needs if its function has it.
    StrictFp,
}

/// A template that is being made from one op.
pub(super) struct Draft<'d, 'a> {
    pub(super) ir: &'a Ir,
    pub(super) op: Op,
    pub(super) writer: &'d mut Writer<'a>,
    pub(super) out: &'d mut Vec<u8>,
    holes: &'d mut Vec<(usize, Hole)>,
    has_read_operand_types: bool,
    /// Whether the op is a constrained floating-point intrinsic.
    pub(super) is_constrained: bool,
}

impl Templates {
    pub(super) fn new(ctx: &Context) -> Self {
        let (text, holes, all, by_key, by_operand_types) = Default::default();
        let missing = (Attribute::empty_dictionary(ctx), Type::none(ctx));
        Self { text, holes, all, by_key, by_operand_types, missing }
    }

    #[inline]
    pub(super) fn of(&mut self, op: Op, writer: &mut Writer<'_>) -> Result<TemplateId, Diagnostic> {
        let ir = writer.ir;
        let key = Key {
            name: op.name(ir),
            properties: op.properties(ir).unwrap_or(self.missing.0),
            attributes: op.attributes(ir),
            result: op.result_types(ir).next().unwrap_or(self.missing.1),
            num_operands: op.num_operands(ir) as u32,
        };
        let found = match self.by_key.get(&key) {
            Some(&Some(id)) => return Ok(id),
            Some(None) => self.by_operand_types.get(&(key, op.operand_types(ir).collect())),
            None => None,
        };
        match found {
            Some(&id) => Ok(id),
            None => self.make(op, key, writer),
        }
    }

    #[inline]
    pub(super) fn role(&self, id: TemplateId) -> Role {
        self.all[id.0].role
    }

    /// Whether its ops have [hints](Attachments::hints).
    #[inline]
    pub(super) fn has_hints(&self, id: TemplateId) -> bool {
        self.all[id.0].has_hints
    }

    /// Whether its ops are constrained floating-point intrinsics.
    #[inline]
    pub(super) fn is_constrained(&self, id: TemplateId) -> bool {
        self.all[id.0].is_constrained
    }

    #[inline]
    pub(super) fn result_type(&self, id: TemplateId) -> Piece<'_> {
        Piece::of(&self.text, self.all[id.0].result_type.clone())
    }

    /// The text of a template that has no holes.
    #[inline]
    pub(super) fn constant(&self, id: TemplateId) -> Piece<'_> {
        Piece::of(&self.text, self.all[id.0].text.clone())
    }

    /// Writes a template, with what `fill` gives for each hole.
    #[inline]
    pub(super) fn write<'n>(
        &self,
        id: TemplateId,
        out: &mut Vec<u8>,
        fill: impl Fn(Hole) -> Piece<'n>,
    ) {
        let template = &self.all[id.0];
        let mut written = template.text.start;
        for &(offset, hole) in &self.holes[template.holes.clone()] {
            out.piece(Piece::of(&self.text, written..offset));
            out.piece(fill(hole));
            written = offset;
        }
        out.piece(Piece::of(&self.text, written..template.text.end));
    }

    #[cold]
    fn make(
        &mut self,
        op: Op,
        key: Key,
        writer: &mut Writer<'_>,
    ) -> Result<TemplateId, Diagnostic> {
        let (ir, id) = (writer.ir, TemplateId(self.all.len()));
        let (out, holes) = (&mut self.text, &mut self.holes);
        let mut draft = Draft {
            ir,
            op,
            writer,
            out,
            holes,
            has_read_operand_types: false,
            is_constrained: false,
        };
        self.all.push(draft.template().map_err(|reason| reason.at(op, ir))?);
        if let Some(pad) = op.cast::<LandingPad>(ir) {
            // Its operands are written as constants, so no other op can share the template.
            draft.clauses(pad)?;
            self.all[id.0].text.end = self.text.len();
        } else if draft.has_read_operand_types {
            self.by_key.insert(key, None);
            self.by_operand_types.insert((key, op.operand_types(ir).collect()), id);
        } else {
            self.by_key.insert(key, Some(id));
        }
        Ok(id)
    }
}

impl Draft<'_, '_> {
    pub(super) fn hole(&mut self, hole: Hole) {
        self.holes.push((self.out.len(), hole));
    }

    /// Writes `text` and then a hole.
    pub(super) fn then(&mut self, text: &str, hole: Hole) {
        self.out.text(text);
        self.hole(hole);
    }

    /// Writes `text` and then a type.
    pub(super) fn ty(&mut self, text: &str, ty: Type) -> Result<(), Unsupported> {
        self.out.text(text);
        self.writer.types.write(ty, self.out)
    }

    /// Writes `text` and then the type of the result, or `void`.
    pub(super) fn result_type(&mut self, text: &str) -> Result<(), Unsupported> {
        let ty = self.op.result_types(self.ir).next();
        self.ty(text, ty.unwrap_or_else(|| *VoidType::get(self.ir)))
    }

    /// Must be called if the text depends on the type of an operand, other than through a hole.
    pub(super) fn depend_on_operand_types(&mut self) {
        self.has_read_operand_types = true;
    }

    fn template(&mut self) -> Result<Template, Unsupported> {
        let (ir, op) = (self.ir, self.op);
        check_is_known(op, ir)?;
        check_attributes(op, ir, &["llvm.mmra"])?;
        let (start, first_hole) = (self.out.len(), self.holes.len());
        self.result_type("")?;
        let result_type = start..self.out.len();
        let is_void = &self.out[start..] == b"void";
        let role = if let Some(constant) = Constant::of_op(ir, op)? {
            if !is_void {
                self.writer.constant(&constant.into(), self.out)?;
            }
            Role::Constant
        } else if op.is::<BlockTag>(ir) {
            Role::Tag
        } else if op.is::<DbgValue>(ir) || op.is::<DbgDeclare>(ir) || op.is::<DbgLabel>(ir) {
            Role::DebugRecord
        } else if op.is::<NoAliasScopeDecl>(ir) {
            Role::ScopeDeclaration
        } else {
            self.instruction()?;
            match PlaceRule::of(opcode(op, ir)) {
                Some(rule) => Role::Restricted(rule),
                None if is_void => Role::Statement,
                None => Role::Definition,
            }
        };
        let (text, holes) = (result_type.end..self.out.len(), first_hole..self.holes.len());
        let (has_hints, is_constrained) = (Attachments::has_hints(op, ir)?, self.is_constrained);
        Ok(Template { role, has_hints, is_constrained, result_type, text, holes })
    }
}
