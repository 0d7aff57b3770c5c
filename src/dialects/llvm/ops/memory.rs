//! Stack slots, loads and stores.

use super::atomics::{check_atomic_type, is_ordered};
use super::constraints::{Compatible, Integer, Loadable, is_confined_to_registers, is_pointer};
use super::syntax::{colon_function_type, parse_flag_keyword, set};
use crate::context::{Identifier, Type};
use crate::define_op;
use crate::definition::{Effect, EffectKind, EffectResource, MemoryEffects};
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::{AliasScope, AtomicOrdering, Dereferenceable, PointerType};
use crate::ir::{Build, Ir, Op, Value};
use crate::text::{OpParser, OpPrinter, Parsed, Syntax};
use crate::verify::Verify;

/// Declares ops that access memory. After their own properties, they get those that tell LLVM's
/// alias analysis and loop passes about the access.
macro_rules! define_access {
    ($(
        $(#[$doc:meta])*
        pub struct $name:ident = $op:literal {
            operands: $operands:tt,
            results: $results:tt,
            properties: [$($properties:tt)*],
            $($rest:tt)*
        }
    )*) => {$(
        $crate::define_op! {
            $(#[$doc])*
            pub struct $name = $op {
                operands: $operands,
                results: $results,
                properties: [
                    $($properties)*
                    access_groups / set_access_groups: Optional<Vec<$crate::dialects::llvm::AccessGroup>>,
                    alias_scopes / set_alias_scopes: Optional<Vec<$crate::dialects::llvm::AliasScope>>,
                    noalias_scopes / set_noalias_scopes: Optional<Vec<$crate::dialects::llvm::AliasScope>>,
                    tbaa / set_tbaa: Optional<Vec<$crate::dialects::llvm::TBAATag>>,
                ],
                $($rest)*
            }
        }
    )*};
}
pub(super) use define_access;

define_op! {
    /// Allocates room for `count` elements on the stack, until the function returns.
    pub struct Alloca = "llvm.alloca" {
        operands: [count: Integer],
        results: [result: PointerType],
        properties: [
            element_type as "elem_type" / set_element_type: Type,
            alignment / set_alignment: Optional<u64>,
            inalloca / set_inalloca: Flag,
        ],
        traits: [LocalVerify, LocalSyntax],
    }

    /// Starts a new instance of an alias scope, as inlining a function with `noalias` arguments does.
    /// What the scope promises holds only among the accesses of one instance.
    pub struct NoAliasScopeDecl = "llvm.intr.experimental.noalias.scope.decl" {
        properties: [scope / set_scope: AliasScope],
        format: "$scope attr-dict",
    }

    /// Takes the next argument from a `va_list`.
    pub struct VaArg = "llvm.va_arg" {
        operands: [list: PointerType],
        results: [result: Compatible],
        format: "$list attr-dict `:` functional-type($list, $result)",
    }
}

define_access! {
    /// Reads a value from memory.
    pub struct Load = "llvm.load" {
        operands: [address: PointerType],
        results: [result: Loadable],
        properties: [
            alignment / set_alignment: Optional<u64>,
            is_volatile as "volatile_" / set_volatile: Flag,
            is_nontemporal as "nontemporal" / set_nontemporal: Flag,
            is_invariant as "invariant" / set_invariant: Flag,
            invariant_group as "invariantGroup" / set_invariant_group: Flag,
            ordering / set_ordering: AtomicOrdering = AtomicOrdering::NotAtomic,
            syncscope / set_syncscope: Optional<Identifier>,
            dereferenceable / set_dereferenceable: Optional<Dereferenceable>,
        ],
        traits: [LocalVerify],
        format: "(`volatile` $is_volatile^)? $address (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)? \
                 (`invariant` $is_invariant^)? (`invariant_group` $invariant_group^)? \
                 (`dereferenceable` `` $dereferenceable^)? attr-dict `:` type($address) `->` type($result)",
    }

    /// Writes a value to memory.
    pub struct Store = "llvm.store" {
        operands: [value: Loadable, address: PointerType],
        results: [],
        properties: [
            alignment / set_alignment: Optional<u64>,
            is_volatile as "volatile_" / set_volatile: Flag,
            is_nontemporal as "nontemporal" / set_nontemporal: Flag,
            invariant_group as "invariantGroup" / set_invariant_group: Flag,
            ordering / set_ordering: AtomicOrdering = AtomicOrdering::NotAtomic,
            syncscope / set_syncscope: Optional<Identifier>,
        ],
        traits: [LocalVerify],
        format: "(`volatile` $is_volatile^)? $value `,` $address \
                 (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)? (`invariant_group` $invariant_group^)? \
                 attr-dict `:` type($value) `,` type($address)",
    }
}

impl Alloca {
    /// Builds a slot in the usual address space.
    #[track_caller]
    pub fn create(builder: &mut impl Build, element_type: Type, count: Value) -> Self {
        Self::build(builder, count, element_type, *PointerType::get(builder, 0))
    }
}

impl Syntax for Alloca {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        parse_flag_keyword(p, "inalloca", "inalloca");
        let count = p.operand()?;
        p.expect_keyword("x")?;
        let element = p.ty()?;
        set(p, "elem_type", element)?;
        p.attr_dict()?;
        let (inputs, result) = colon_function_type(p)?;
        p.add_operands(&[count], inputs)?;
        p.add_results(&[result]);
        p.done()
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        p.text(if self.inalloca(ir) { " inalloca " } else { " " });
        p.value(self.count(ir));
        p.text(" x ");
        p.ty(self.element_type(ir));
        // An alignment of zero means the same as none.
        match self.alignment(ir) {
            Some(0) => p.attr_dict(&["elem_type", "inalloca", "alignment"]),
            _ => p.attr_dict(&["elem_type", "inalloca"]),
        }
        p.text(" : ");
        p.function_type(self.operand_types(ir), self.result_types(ir));
        Some(())
    }
}

impl Verify for Alloca {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        if is_confined_to_registers(ir, self.element_type(ir)) {
            return Err(self.op_error(ir, "cannot keep this type of the target in memory"));
        }
        Ok(())
    }
}

impl Verify for Load {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        check_dereferenceable(*self, ir, self.dereferenceable(ir))?;
        check_ordering(*self, ir, self.result(ir), self.ordering(ir), AtomicOrdering::Release)
    }
}

impl Verify for Store {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        check_ordering(*self, ir, self.value(ir), self.ordering(ir), AtomicOrdering::Acquire)
    }
}

impl MemoryEffects for Alloca {
    fn effects(self, _: &Ir) -> Vec<Effect> {
        Vec::new()
    }

    fn resource_effects(self, ir: &Ir) -> Vec<(EffectResource, Effect)> {
        vec![(
            EffectResource::Stack,
            Effect { kind: EffectKind::Allocate, on: Some(self.result(ir)) },
        )]
    }
}

impl MemoryEffects for Load {
    fn effects(self, ir: &Ir) -> Vec<Effect> {
        let read = Effect { kind: EffectKind::Read, on: Some(self.address(ir)) };
        access_effects(read, self.is_volatile(ir), self.ordering(ir))
    }
}

impl MemoryEffects for Store {
    fn effects(self, ir: &Ir) -> Vec<Effect> {
        let write = Effect { kind: EffectKind::Write, on: Some(self.address(ir)) };
        access_effects(write, self.is_volatile(ir), self.ordering(ir))
    }
}

/// The effects of an op that may read and write any memory.
pub(in crate::dialects::llvm) const ANY_ACCESS: [Effect; 2] =
    [Effect { kind: EffectKind::Write, on: None }, Effect { kind: EffectKind::Read, on: None }];

/// A volatile access can have any effect, and an ordered one shows those of other threads.
fn access_effects(access: Effect, is_volatile: bool, ordering: AtomicOrdering) -> Vec<Effect> {
    let mut effects = vec![access];
    if is_volatile || is_ordered(ordering) {
        effects.extend(ANY_ACCESS);
    }
    effects
}

pub(super) fn check_dereferenceable(
    op: Op,
    ir: &Ir,
    promise: Option<Dereferenceable>,
) -> Result<(), Diagnostic> {
    if promise.is_some() && !is_pointer(ir, op.result(ir, 0).ty(ir)) {
        return Err(op.op_error(ir, "is 'dereferenceable', and so needs a pointer as its result"));
    }
    Ok(())
}

/// Checks a load or store of `value`, which can have neither the ordering `refused` nor `acq_rel`.
fn check_ordering(
    op: Op,
    ir: &Ir,
    value: Value,
    ordering: AtomicOrdering,
    refused: AtomicOrdering,
) -> Result<(), Diagnostic> {
    if ordering == AtomicOrdering::NotAtomic {
        return match op.property(ir, "syncscope") {
            Some(_) => Err(op.op_error(ir, "is not atomic, and so cannot have a 'syncscope'")),
            None => Ok(()),
        };
    }
    check_atomic_type(op, ir, value.ty(ir))?;
    if ordering == refused || ordering == AtomicOrdering::AcqRel {
        Err(op.op_error(ir, format_args!("cannot have the ordering '{}'", ordering.keyword())))
    } else if op.property(ir, "alignment").is_none() {
        Err(op.op_error(ir, "is atomic, and so needs an alignment"))
    } else {
        Ok(())
    }
}
