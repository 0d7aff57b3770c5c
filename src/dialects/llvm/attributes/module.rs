//! The attributes of a whole module: its flags and what they hold.

use super::{ComdatKind, FloatAttr, ModFlagBehavior, ProfileFormat};
use crate::context::{Attribute, Context, Identifier, InvalidValue, Registry};
use crate::definition::{AsAttribute, Symbol};
use crate::diagnostic::Diagnostic;
use crate::text::{DataSyntax, Parser, Printer};
use crate::{define_data, define_keyed_data};

pub(super) fn register(registry: &mut Registry) {
    add_data!(registry: ModuleFlag, DependentLibraries, ComdatAttr);
    add_data!(registry: CallGraphProfileEntry, ProfileSummary, ProfileSummaryDetail);
}

define_data! {
    /// `#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>`.
    pub struct ModuleFlag: Attribute = "llvm.mlir.module_flag" {
        parameters: [
            behavior: ModFlagBehavior,
            key: Identifier,
            /// An integer or a string. For the key `CG Profile` it is an array of
            /// [`CallGraphProfileEntry`], and for `ProfileSummary` a [`ProfileSummary`].
            value: Attribute,
        ],
        verify: check_flag,
    }

    /// The libraries that the module needs to be linked with.
    pub struct DependentLibraries: Attribute = "llvm.dependent_libraries" {
        parameters: [libraries: Vec<Identifier>],
    }

    /// `#llvm<comdat any>`. Ops store their [`ComdatKind`] without it.
    pub struct ComdatAttr: Attribute = "llvm.comdat" { parameters: [selection: ComdatKind], }
}

define_keyed_data! {
    /// How often one function called another in a profile.
    #[doc(alias = "ModuleFlagCGProfileEntryAttr")]
    pub struct CallGraphProfileEntry: Attribute = "llvm.cgprofile_entry" {
        parameters: [
            caller as "from": Option<Symbol> = None,
            callee as "to": Option<Symbol> = None,
            count: u64,
        ],
    }

    /// The totals of a profile.
    #[doc(alias = "ModuleFlagProfileSummaryAttr")]
    pub struct ProfileSummary: Attribute = "llvm.profile_summary" {
        parameters: [
            format: ProfileFormat,
            total_count: u64,
            max_count: u64,
            max_internal_count: u64,
            max_function_count: u64,
            num_counts: u64,
            num_functions: u64,
            is_partial_profile: Option<u64> = None,
            partial_profile_ratio: Option<FloatAttr> = None,
            detailed_summary: Vec<ProfileSummaryDetail> = Vec::new(),
        ],
    }

    /// How many of a profile's counters make up a share of its total, and the least of them.
    #[doc(alias = "ModuleFlagProfileSummaryDetailedAttr")]
    pub struct ProfileSummaryDetail: Attribute = "llvm.profile_summary_detailed" {
        parameters: [
            /// The share, in millionths.
            cut_off: u32,
            min_count: u64,
            num_counts: u32,
        ],
    }
}

fn check_flag(
    ctx: &Context,
    _: ModFlagBehavior,
    key: Identifier,
    value: Attribute,
) -> Result<(), InvalidValue> {
    let (is_valid, wanted) = match key.as_bytes(ctx) {
        b"CG Profile" => (
            Vec::<CallGraphProfileEntry>::from_attribute(ctx, value).is_some(),
            "an array of '#llvm.cgprofile_entry'",
        ),
        b"ProfileSummary" => {
            (value.cast::<ProfileSummary>(ctx).is_some(), "an '#llvm.profile_summary'")
        }
        _ => {
            (value.as_int(ctx).is_some() || value.as_bytes(ctx).is_some(), "an integer or a string")
        }
    };
    if is_valid {
        return Ok(());
    }
    Err(InvalidValue::new(format_args!("the value of '{}' needs to be {wanted}", key.display(ctx))))
}

impl DataSyntax for ModuleFlag {
    fn parse(p: &mut Parser<'_>) -> Result<(ModFlagBehavior, Identifier, Attribute), Diagnostic> {
        let behavior = p.spelled_value()?;
        p.expect(",")?;
        let key = p.spelled_value()?;
        p.expect(",")?;
        Ok((behavior, key, p.attribute()?))
    }

    fn print(self, p: &mut Printer<'_>) {
        let ctx = p.context();
        p.text(self.behavior(ctx).keyword());
        p.text(", ");
        p.comma_list([self.key(ctx).into(), self.value(ctx)], Printer::attribute);
    }
}

impl DataSyntax for DependentLibraries {
    fn parse(p: &mut Parser<'_>) -> Result<(Vec<Identifier>,), Diagnostic> {
        let mut libraries = Vec::new();
        if !p.at_end() {
            p.comma_list(|p| p.spelled_value().map(|library| libraries.push(library)))?;
        }
        Ok((libraries,))
    }

    fn print(self, p: &mut Printer<'_>) {
        p.comma_list(self.libraries(p.context()), |p, library| p.attribute(library.into()));
    }
}

impl DataSyntax for ComdatAttr {
    const NAME_IN_BRACKETS: bool = true;

    fn parse(p: &mut Parser<'_>) -> Result<(ComdatKind,), Diagnostic> {
        Ok((p.spelled_value()?,))
    }

    fn print(self, p: &mut Printer<'_>) {
        p.text(self.selection(p.context()).keyword());
    }
}
