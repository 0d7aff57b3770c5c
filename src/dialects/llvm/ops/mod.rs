//! The dialect's ops, except for the intrinsics that are declared from tables.

mod addresses;
mod aggregates;
mod aliases;
mod arithmetic;
mod assembly;
mod atomics;
mod branches;
mod bundles;
mod call_site;
mod call_syntax;
mod calls;
mod casts;
mod compare;
mod constants;
pub(super) mod constraints;
mod debug_records;
mod element_pointer;
mod exceptions;
mod fold;
mod fold_extract;
mod function;
mod globals;
mod linkage;
pub(super) mod memory;
mod module_lists;
mod parameter_attributes;
mod syntax;

pub use addresses::{AddressOf, BlockAddress, BlockTag, DSOLocalEquivalent};
pub use aggregates::{ExtractElement, ExtractValue, InsertElement, InsertValue, ShuffleVector};
pub use aliases::{Alias, IFunc};
pub use arithmetic::*;
pub use assembly::InlineAsm;
pub use atomics::{AtomicCmpXchg, AtomicRMW, Fence};
pub use branches::{Br, CondBr, IndirectBr, Return, Switch, Unreachable};
pub use bundles::OperandBundle;
pub use calls::{Assume, Call, CallIntrinsic};
pub use casts::*;
pub use compare::{FCmp, Freeze, ICmp, Select};
pub use constants::{Constant, NoneToken, Poison, Undef, Zero};
pub use constraints::ComdatRef;
pub use debug_records::{DbgDeclare, DbgLabel, DbgValue, LocationSteps};
pub use element_pointer::{GepIndex, GetElementPtr};
pub use exceptions::{Invoke, LandingPad, Resume};
pub use function::Func;
pub use globals::Global;
pub use linkage::{Comdat, ComdatSelector};
pub use memory::{Alloca, Load, NoAliasScopeDecl, Store, VaArg};
pub use module_lists::{GlobalCtors, GlobalDtors, LinkerOptions, ModuleFlags};

use crate::add_ops;
use crate::context::Registry;
use crate::rewrite::MaterializeConstant;

pub(super) fn register(registry: &mut Registry) {
    registry.attach_to_dialect("llvm", MaterializeConstant(fold::materialize));
    add_ops!(registry: Func, Global, Alias, IFunc, Comdat, ComdatSelector);
    add_ops!(registry: GlobalCtors, GlobalDtors, LinkerOptions, ModuleFlags);
    add_ops!(registry: Constant, Zero, Undef, Poison, NoneToken);
    add_ops!(registry: AddressOf, DSOLocalEquivalent, BlockAddress, BlockTag);
    add_ops!(registry: Add, Sub, Mul, UDiv, SDiv, URem, SRem, And, Or, XOr, Shl, LShr, AShr);
    add_ops!(registry: FAdd, FSub, FMul, FDiv, FRem, FNeg, ICmp, FCmp, Select, Freeze);
    add_ops!(registry: Trunc, ZExt, SExt, FPTrunc, FPExt, FPToUI, FPToSI, UIToFP, SIToFP);
    add_ops!(registry: PtrToInt, IntToPtr, Bitcast, AddrSpaceCast);
    add_ops!(registry: ExtractValue, InsertValue, ExtractElement, InsertElement, ShuffleVector);
    add_ops!(registry: Alloca, GetElementPtr, Load, Store, AtomicRMW, AtomicCmpXchg, Fence, VaArg);
    add_ops!(registry: Br, CondBr, Switch, IndirectBr, Return, Unreachable);
    add_ops!(registry: Call, CallIntrinsic, InlineAsm, Invoke, LandingPad, Resume);
    add_ops!(registry: Assume, NoAliasScopeDecl, DbgDeclare, DbgValue, DbgLabel);
}
