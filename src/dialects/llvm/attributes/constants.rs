//! The attributes that stand for constants.

use crate::context::{Context, InvalidValue, Registry, Type};
use crate::definition::Symbol;
use crate::diagnostic::Diagnostic;
use crate::text::{DataSyntax, Parser, Printer};
use crate::{define_data, define_keyed_data};

use super::IntegerAttr;

pub(super) fn register(registry: &mut Registry) {
    add_data!(registry: ZeroAttr, UndefAttr, PoisonAttr, DSOLocalEquivalentAttr, ConstantRange);
    add_data!(registry: BlockTagAttr, BlockAddressAttr, AddressSpace);
}

define_data! {
    /// `#llvm.zero`: the value of any type whose bits are all zero.
    pub struct ZeroAttr: Attribute = "llvm.zero" {}

    /// `#llvm.undef`: a value of any type that may differ at each use.
    pub struct UndefAttr: Attribute = "llvm.undef" {}

    /// `#llvm.poison`: the poison value of any type.
    pub struct PoisonAttr: Attribute = "llvm.poison" {}

    /// The address of a function that acts as the named one, and is in this shared object.
    pub struct DSOLocalEquivalentAttr: Attribute = "llvm.dso_local_equivalent" {
        parameters: [function: Symbol],
    }

    /// `#llvm.constant_range<i32, 0, 10>`: the integers from `lower` up to but without `upper`. The
    /// range may wrap.
    pub struct ConstantRange: Attribute = "llvm.constant_range" {
        parameters: [lower: IntegerAttr, upper: IntegerAttr],
        verify: check_range,
    }

    /// `#llvm.address_space<3>`, as the memory space of another dialect's type.
    pub struct AddressSpace: Attribute = "llvm.address_space" { parameters: [number: u32], }
}

define_keyed_data! {
    /// The mark of a block whose address is taken. It is unique in its function.
    pub struct BlockTagAttr: Attribute = "llvm.blocktag" { parameters: [id: u32], }

    /// The address of the block with a tag.
    pub struct BlockAddressAttr: Attribute = "llvm.blockaddress" {
        parameters: [function: Symbol, tag: BlockTagAttr],
    }
}

fn check_range(ctx: &Context, lower: IntegerAttr, upper: IntegerAttr) -> Result<(), InvalidValue> {
    if lower.ty(ctx) == upper.ty(ctx) && lower.ty(ctx).is_some_and(|ty| ty.is_signless_integer(ctx))
    {
        return Ok(());
    }
    Err(InvalidValue::new("its bounds need to have one signless integer type"))
}

impl DataSyntax for DSOLocalEquivalentAttr {
    const NAME_IN_BRACKETS: bool = true;

    fn parse(p: &mut Parser<'_>) -> Result<(Symbol,), Diagnostic> {
        Ok((p.spelled_value()?,))
    }

    fn print(self, p: &mut Printer<'_>) {
        p.attribute(*self.function(p.context()));
    }
}

impl DataSyntax for ConstantRange {
    fn parse(p: &mut Parser<'_>) -> Result<(IntegerAttr, IntegerAttr), Diagnostic> {
        let (ctx, at) = (p.context(), p.position());
        let width =
            p.ty()?.int_width(ctx).ok_or_else(|| p.error_at(at, "expected an integer type"))?;
        let mut bound = || {
            p.expect(",")?;
            let (at, bound) = (p.position(), p.attribute_of_type(Type::integer(ctx, width))?);
            bound.cast(ctx).ok_or_else(|| p.error_at(at, "expected an integer"))
        };
        Ok((bound()?, bound()?))
    }

    fn print(self, p: &mut Printer<'_>) {
        let ctx = p.context();
        p.ty(self.lower(ctx).ty(ctx).expect("an integer has a type"));
        for bound in [self.lower(ctx), self.upper(ctx)] {
            p.text(", ");
            // An `i1` is written as a number too.
            match bound.as_i64(ctx) {
                Some(small) => p.integer(small),
                None => p.attribute_without_type(*bound),
            }
        }
    }
}
