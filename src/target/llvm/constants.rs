//! Constants and constant expressions. These nest as deeply as an initializer is long, so what is
//! left to write is kept on a stack.

use super::text::Text;
use super::types::struct_brackets;
use super::writer::Writer;
use crate::context::Type;
use crate::context::limits::MAX_SOURCE_BYTES;
use crate::definition::Symbol;
use crate::dialects::llvm::{
    ArrayType, BlockAddressAttr, BlockTag, Func, GepFlags, GepIndex, GetElementPtr, PointerType,
    StructType, TokenType,
};
use crate::ir::{Block, Ir};
use crate::target::Unsupported;
use crate::target::constant::{Constant, Evaluated, Expression, Kind, num_parts};
use crate::target::rules::opcode;

/// A splat or a shared part can make a short program's constant too long for any memory.
const MAX_CONSTANT_BYTES: usize = MAX_SOURCE_BYTES;

/// The label of a block whose address can be taken is this and a tag. Another function could not
/// refer to a number.
pub(super) const TAG_LABEL: &str = "tag";

enum Pending<'a> {
    Text(&'static str),
    Type(Type),
    Index(i32),
    /// A constant, after its type.
    Typed(Constant<'a>),
    /// The parts of a constant from `next` on.
    Parts {
        whole: Constant<'a>,
        next: u64,
        count: u64,
    },
}

impl<'a> Writer<'a> {
    /// Writes a constant after its type.
    pub(super) fn typed_constant(
        &mut self,
        constant: &Evaluated<'a>,
        out: &mut Vec<u8>,
    ) -> Result<(), Unsupported> {
        self.types.write(constant.value.ty, out)?;
        out.text(" ");
        self.constant(constant, out)
    }

    /// Writes a constant without its type.
    pub(super) fn constant(
        &mut self,
        Evaluated { value, expressions }: &Evaluated<'a>,
        out: &mut Vec<u8>,
    ) -> Result<(), Unsupported> {
        let (start, mut pending) = (out.len(), Vec::new());
        self.begin(value, expressions, &mut pending, out)?;
        while let Some(step) = pending.pop() {
            match step {
                Pending::Text(text) => out.text(text),
                Pending::Type(ty) => self.types.write(ty, out)?,
                Pending::Index(index) => {
                    out.text("i32 ");
                    out.decimal(index);
                }
                Pending::Typed(value) => {
                    self.types.write(value.ty, out)?;
                    out.text(" ");
                    self.begin(&value, expressions, &mut pending, out)?;
                }
                Pending::Parts { whole, next, count } if next < count => {
                    out.text(if next == 0 { "" } else { ", " });
                    let part = whole.part(self.ir, next)?;
                    pending.push(Pending::Parts { whole, next: next + 1, count });
                    pending.push(Pending::Typed(part));
                }
                Pending::Parts { .. } => {}
            }
            if out.len() - start > MAX_CONSTANT_BYTES {
                return Err(too_long());
            }
        }
        Ok(())
    }

    /// Writes `value` up to its first part or operand, and pushes the rest.
    fn begin(
        &mut self,
        value: &Constant<'a>,
        expressions: &[Expression<'a>],
        pending: &mut Vec<Pending<'a>>,
        out: &mut Vec<u8>,
    ) -> Result<(), Unsupported> {
        let (ir, ty) = (self.ir, value.ty);
        match &value.kind {
            Kind::Zero if ty.cast::<PointerType>(ir).is_some() => out.text("null"),
            Kind::Zero if ty.cast::<TokenType>(ir).is_some() => out.text("none"),
            Kind::Zero => out.text("zeroinitializer"),
            Kind::Undef => out.text("undef"),
            Kind::Poison => out.text("poison"),
            Kind::Int(value) => out.int(value),
            Kind::Float(value) => out.float(*value),
            Kind::Bytes(bytes) => {
                out.text("c");
                out.string(bytes);
            }
            Kind::Numbers(numbers)
                if let Some(lane) = ty.element_type(ir).and_then(|ty| numbers.splat(ir, ty)) =>
            {
                out.text("splat (");
                pending.extend([Pending::Text(")"), Pending::Typed(lane)]);
            }
            // LLVM reads `[]` as poison.
            Kind::Numbers(_) | Kind::Parts(_) if num_parts(ir, ty) == Some(0) => {
                out.text("zeroinitializer");
            }
            Kind::Numbers(_) | Kind::Parts(_) => begin_parts(ir, value, pending, out)?,
            &Kind::Address(symbol) => self.address(symbol, ty, out)?,
            &Kind::LocalEquivalent(symbol) => {
                out.text("dso_local_equivalent ");
                self.address(symbol, ty, out)?;
            }
            &Kind::BlockAddress(address) => self.block_address(address, ty, out)?,
            &Kind::Expression(index) => begin_expression(ir, &expressions[index], ty, pending, out),
        }
        Ok(())
    }

    fn address(&self, symbol: Symbol, ty: Type, out: &mut Vec<u8>) -> Result<(), Unsupported> {
        let (ir, (_, space)) = (self.ir, self.symbols.resolve(symbol)?);
        if ty.cast::<PointerType>(ir).map(|pointer| pointer.address_space(ir)) != Some(space) {
            let symbol = symbol.brief(ir);
            return Err(Unsupported::new(format_args!(
                "'{symbol}' is in the address space {space}"
            )));
        }
        self.symbols.write_name(symbol, out)
    }

    fn block_address(
        &mut self,
        address: BlockAddressAttr,
        ty: Type,
        out: &mut Vec<u8>,
    ) -> Result<(), Unsupported> {
        let ir = self.ir;
        let (function, _) = self.symbols.resolve(address.function(ir))?;
        let labels = self.block_labels.entry(function).or_insert_with(|| {
            let blocks = function.cast::<Func>(ir).map(|function| function.body(ir).blocks(ir));
            let labelled = |block| {
                let label = tags(ir, block).next();
                tags(ir, block).filter_map(move |tag| Some((tag, label?)))
            };
            blocks.into_iter().flatten().skip(1).flat_map(labelled).collect()
        });
        let label = *labels.get(&address.tag(ir).id(ir)).ok_or_else(|| {
            Unsupported::new("only a tagged block that is not the entry block has an address")
        })?;
        out.text("blockaddress(");
        self.address(address.function(ir), ty, out)?;
        out.text(", %");
        out.text(TAG_LABEL);
        out.decimal(label);
        out.text(")");
        Ok(())
    }
}

/// The tags in a block, of which the first gives it its label.
pub(super) fn tags(ir: &Ir, block: Block) -> impl Iterator<Item = u32> {
    block.ops(ir).filter_map(|op| Some(op.cast::<BlockTag>(ir)?.tag(ir).id(ir)))
}

/// The flags of a `getelementptr`, each after a space.
pub(super) fn write_gep_flags(flags: GepFlags, out: &mut Vec<u8>) {
    out.flag(flags.contains(GepFlags::INBOUNDS), "inbounds");
    out.flag(flags.contains(GepFlags::NUSW) && !flags.contains(GepFlags::INBOUNDS), "nusw");
    out.flag(flags.contains(GepFlags::NUW), "nuw");
}

fn too_long() -> Unsupported {
    Unsupported::new(format_args!("a constant needs over {MAX_CONSTANT_BYTES} bytes of text"))
}

fn begin_parts<'a>(
    ir: &Ir,
    whole: &Constant<'a>,
    pending: &mut Vec<Pending<'a>>,
    out: &mut Vec<u8>,
) -> Result<(), Unsupported> {
    let count = num_parts(ir, whole.ty)
        .ok_or_else(|| Unsupported::new("the lanes of a scalable vector must all be the same"))?;
    if count > (MAX_CONSTANT_BYTES / "i8 0, ".len()) as u64 {
        return Err(too_long());
    }
    let (open, close) = match whole.ty.cast::<StructType>(ir) {
        Some(fields) => struct_brackets(ir, fields),
        None if whole.ty.cast::<ArrayType>(ir).is_some() => ("[", "]"),
        None => ("<", ">"),
    };
    out.text(open);
    pending.extend([Pending::Text(close), Pending::Parts { whole: whole.clone(), next: 0, count }]);
    Ok(())
}

fn begin_expression<'a>(
    ir: &Ir,
    Expression { op, operands }: &Expression<'a>,
    ty: Type,
    pending: &mut Vec<Pending<'a>>,
    out: &mut Vec<u8>,
) {
    let (first, mut operands) = (pending.len(), operands.iter().cloned().map(Pending::Typed));
    out.text(opcode(*op, ir));
    if let Some(gep) = op.cast::<GetElementPtr>(ir) {
        write_gep_flags(gep.no_wrap(ir), out);
        pending.extend([Pending::Type(gep.element_type(ir)), Pending::Text(", ")]);
        pending.extend(operands.next());
        for index in gep.indices(ir) {
            pending.push(Pending::Text(", "));
            pending.extend(match index {
                GepIndex::Constant(index) => Some(Pending::Index(index)),
                GepIndex::Dynamic(_) => operands.next(),
            });
        }
    } else {
        pending.extend(operands.next());
        pending.extend(match operands.next() {
            Some(rhs) => [Pending::Text(", "), rhs],
            None => [Pending::Text(" to "), Pending::Type(ty)],
        });
    }
    out.text(" (");
    pending.push(Pending::Text(")"));
    pending[first..].reverse();
}
