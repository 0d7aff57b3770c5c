//! The attributes of functions, arguments and results, and of the target that they run on.

use super::{IntegerAttr, ModRefInfo};
use crate::context::{Context, Identifier, InvalidValue, Registry, Type};
use crate::diagnostic::Diagnostic;
use crate::text::{DataSyntax, Parser, Printer};
use crate::{define_data, define_keyed_data};

pub(super) fn register(registry: &mut Registry) {
    add_data!(registry: MemoryEffectsAttr, VScaleRange, VecTypeHint, Dereferenceable);
    add_data!(registry: TargetFeatures, Target, WorkgroupAttribution);
}

define_keyed_data! {
    /// What a function or call may do to each kind of memory.
    pub struct MemoryEffectsAttr: Attribute = "llvm.memory_effects" {
        parameters: [
            /// All memory that is of none of the other kinds.
            other: ModRefInfo,
            /// What its pointer arguments lead to.
            argument as "argMem": ModRefInfo,
            /// What the module cannot reach.
            inaccessible as "inaccessibleMem": ModRefInfo,
            errno as "errnoMem": ModRefInfo,
            target0 as "targetMem0": ModRefInfo,
            target1 as "targetMem1": ModRefInfo,
        ],
    }

    /// The bounds on the factor by which scalable vectors grow.
    pub struct VScaleRange: Attribute = "llvm.vscale_range" {
        parameters: [min as "minRange": IntegerAttr, max as "maxRange": IntegerAttr],
    }

    /// The type that an OpenCL kernel mostly computes with.
    pub struct VecTypeHint: Attribute = "llvm.vec_type_hint" {
        parameters: [hint: Type, is_signed: bool = false],
    }

    /// The number of bytes that can be read through a pointer.
    pub struct Dereferenceable: Attribute = "llvm.dereferenceable" {
        parameters: [bytes: u64, may_be_null as "mayBeNull": bool = false],
    }

    /// A machine to compile for.
    pub struct Target: Attribute = "llvm.target" {
        parameters: [triple: Identifier, chip: Identifier, features: Option<TargetFeatures> = None],
    }
}

define_data! {
    /// `#llvm.target_features<["+sse2", "-avx"]>`: the features of a processor that are on and off.
    pub struct TargetFeatures: Attribute = "llvm.target_features" {
        parameters: [features: Vec<Identifier>],
        verify: check_features,
    }

    /// The size of the buffer in a GPU's workgroup memory that an argument points to.
    pub struct WorkgroupAttribution: Attribute = "llvm.mlir.workgroup_attribution" {
        parameters: [length: IntegerAttr, element: Type],
    }
}

fn check_features(ctx: &Context, features: Vec<Identifier>) -> Result<(), InvalidValue> {
    let is_valid =
        |feature: &[u8]| matches!(feature, [b'+' | b'-', ..]) && !feature.contains(&b',');
    if features.into_iter().all(|feature| is_valid(feature.as_bytes(ctx))) {
        return Ok(());
    }
    Err(InvalidValue::new("a feature needs to start with '+' or '-', and to have no ','"))
}

impl DataSyntax for TargetFeatures {
    fn parse(p: &mut Parser<'_>) -> Result<(Vec<Identifier>,), Diagnostic> {
        let mut features = Vec::new();
        p.delimited_list("[", "]", |p| p.spelled_value().map(|feature| features.push(feature)))?;
        Ok((features,))
    }

    fn print(self, p: &mut Printer<'_>) {
        p.text("[");
        p.comma_list(self.features(p.context()), |p, feature| p.attribute(feature.into()));
        p.text("]");
    }
}

impl DataSyntax for WorkgroupAttribution {
    fn parse(p: &mut Parser<'_>) -> Result<(IntegerAttr, Type), Diagnostic> {
        let length = p.spelled_value()?;
        p.expect(",")?;
        Ok((length, p.ty()?))
    }

    fn print(self, p: &mut Printer<'_>) {
        p.attribute(*self.length(p.context()));
        p.text(", ");
        p.ty(self.element(p.context()));
    }
}
