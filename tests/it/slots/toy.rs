//! A dialect with untyped pointers, as LLVM has them. They are `index` values, and tuples are structs.

use ixir::analysis::DataLayout;
use ixir::context::{Registry, Type, TypeKind};
use ixir::define_op;
use ixir::definition::{AnyType, Index};
use ixir::dialects::arith::Bitcast;
use ixir::dialects::ub::Poison;
use ixir::ir::{Ir, Value};
use ixir::pass::{
    MemorySlot, PartUser, PartUses, PromotableAllocation, SlotAccess, SlotPart, SlotUser,
    SplittableAllocation,
};
use ixir::rewrite::Rewriter;

pub(super) fn register(registry: &mut Registry) {
    ixir::add_ops!(registry: Alloca, Load, Store, Memcpy, Cast, Field, Lifetime, Declare, Describe, Faulty);
}

define_op! {
    struct Alloca = "toy.alloca" {
        results: [pointer = Index::ty()],
        properties: [content: Type],
        format: "$content attr-dict",
    }
    struct Load = "toy.load" {
        operands: [pointer: Index],
        results: [value: AnyType],
        format: "$pointer attr-dict `:` type($value)",
    }
    struct Store = "toy.store" {
        operands: [value: AnyType, pointer: Index],
        format: "$value `,` $pointer attr-dict `:` type($value)",
    }
    /// Copies as many bytes as the constant `size` says.
    struct Memcpy = "toy.copy" {
        operands: [from: Index, to: Index, size: Index],
        format: "$from `to` $to `,` $size attr-dict",
    }
    struct Cast = "toy.cast" {
        operands: [source: Index],
        results: [pointer = Index::ty()],
        format: "$source attr-dict",
    }
    struct Field = "toy.field" {
        operands: [base: Index],
        results: [pointer = Index::ty()],
        properties: [number: u64],
        format: "$base `[` $number `]` attr-dict",
    }
    struct Lifetime = "toy.lifetime" { operands: [pointer: Index], format: "$pointer attr-dict", }
    struct Declare = "toy.declare" { operands: [pointer: Index], format: "$pointer attr-dict", }
    struct Describe = "toy.describe" {
        operands: [value: AnyType],
        format: "$value attr-dict `:` type($value)",
    }
    /// It says that it writes, and gives no value.
    struct Faulty = "toy.faulty" { operands: [pointer: Index], format: "$pointer attr-dict", }
}

fn size(ty: Type, ir: &Ir, layout: &DataLayout) -> Option<u64> {
    layout.of(ir, ty).map(|layout| layout.size())
}

fn field_type(field: Field, of: Type, ir: &Ir) -> Option<Type> {
    let TypeKind::Tuple(types) = of.kind(ir) else { return None };
    types.get(field.number(ir) as usize).copied()
}

impl PromotableAllocation for Alloca {
    fn slot_type(self, ir: &Ir) -> Option<Type> {
        Some(self.content(ir))
    }

    fn initial_value(self, rw: &mut Rewriter<'_>, ty: Type) -> Value {
        Poison::build(rw, ty).result(rw)
    }
}

impl SlotUser for Load {
    fn slot_access(self, ir: &Ir, slot: MemorySlot, layout: &DataLayout) -> Option<SlotAccess> {
        let ty = self.value(ir).ty(ir);
        if self.attribute(ir, "volatile").is_some() {
            None
        } else if ty == slot.ty {
            Some(SlotAccess::Load)
        } else {
            let fits = size(ty, ir, layout)? == size(slot.ty, ir, layout)?;
            fits.then_some(SlotAccess::Custom { reads: true, writes: false })
        }
    }

    fn promote(
        self,
        rw: &mut Rewriter<'_>,
        _: MemorySlot,
        content: Option<Value>,
        _: &DataLayout,
    ) -> Option<Value> {
        let cast = Bitcast::build(rw, content.unwrap(), self.value(rw).ty(rw));
        rw.replace_all_uses_with(self.value(rw), cast.result(rw));
        None
    }
}

impl SlotUser for Store {
    fn slot_access(self, ir: &Ir, _: MemorySlot, _: &DataLayout) -> Option<SlotAccess> {
        Some(SlotAccess::Store(self.value(ir)))
    }
}

impl SlotUser for Memcpy {
    fn slot_access(self, ir: &Ir, slot: MemorySlot, layout: &DataLayout) -> Option<SlotAccess> {
        let is_whole = self.size(ir).constant_int(ir)?.to_u64()? == size(slot.ty, ir, layout)?;
        let (reads, writes) = (self.from(ir) == slot.pointer, self.to(ir) == slot.pointer);
        is_whole.then_some(SlotAccess::Custom { reads, writes })
    }

    fn promote(
        self,
        rw: &mut Rewriter<'_>,
        slot: MemorySlot,
        content: Option<Value>,
        _: &DataLayout,
    ) -> Option<Value> {
        let value = content.unwrap_or_else(|| Load::build(rw, self.from(rw), slot.ty).value(rw));
        if self.to(rw) != slot.pointer {
            Store::build(rw, value, self.to(rw));
        }
        Some(value)
    }
}

macro_rules! fixed_access {
    ($($op:ident: $access:expr,)*) => {$(
        impl SlotUser for $op {
            fn slot_access(self, _: &Ir, _: MemorySlot, _: &DataLayout) -> Option<SlotAccess> {
                Some($access)
            }
        }
    )*};
}
fixed_access! {
    Cast: SlotAccess::Alias,
    Lifetime: SlotAccess::Marker,
    Faulty: SlotAccess::Custom { reads: false, writes: true },
}

impl SlotUser for Declare {
    fn slot_access(self, _: &Ir, _: MemorySlot, _: &DataLayout) -> Option<SlotAccess> {
        Some(SlotAccess::Debug)
    }

    fn describe(self, rw: &mut Rewriter<'_>, value: Value) {
        Describe::build(rw, value);
    }
}

impl SplittableAllocation for Alloca {
    fn aggregate_type(self, ir: &Ir) -> Option<Type> {
        Some(self.content(ir)).filter(|ty| matches!(ty.kind(ir), TypeKind::Tuple(_)))
    }

    fn allocate_part(self, rw: &mut Rewriter<'_>, ty: Type) -> Value {
        Alloca::build(rw, ty).pointer(rw)
    }
}

impl PartUser for Field {
    fn use_parts(
        self,
        ir: &Ir,
        aggregate: MemorySlot,
        layout: &DataLayout,
        uses: &mut PartUses,
    ) -> bool {
        uses.parts.extend(field_type(self, aggregate.ty, ir).map(|ty| (self.number(ir), ty)));
        self.stays_in_bounds(ir, aggregate, layout, &mut uses.pointers)
    }

    fn rewire(self, rw: &mut Rewriter<'_>, _: MemorySlot, parts: &[SlotPart], _: &DataLayout) {
        let part = SlotPart::find(parts, self.number(rw)).unwrap();
        rw.replace_all_uses_with(self.pointer(rw), part.pointer);
    }

    fn stays_in_bounds(
        self,
        ir: &Ir,
        slot: MemorySlot,
        _: &DataLayout,
        pointers: &mut Vec<MemorySlot>,
    ) -> bool {
        let ty = field_type(self, slot.ty, ir);
        pointers.extend(ty.map(|ty| MemorySlot { pointer: self.pointer(ir), ty }));
        ty.is_some()
    }
}

impl PartUser for Load {
    fn stays_in_bounds(
        self,
        ir: &Ir,
        slot: MemorySlot,
        _: &DataLayout,
        _: &mut Vec<MemorySlot>,
    ) -> bool {
        self.value(ir).ty(ir) == slot.ty
    }
}

impl PartUser for Store {
    fn stays_in_bounds(
        self,
        ir: &Ir,
        slot: MemorySlot,
        _: &DataLayout,
        _: &mut Vec<MemorySlot>,
    ) -> bool {
        self.value(ir) != slot.pointer && self.value(ir).ty(ir) == slot.ty
    }
}
