//! The dlti dialect: attributes that describe a target, above all its data layout.
//!
//! A [`DataLayoutSpec`] as the attribute `dlti.dl_spec` of a module sets the
//! [`DataLayout`](crate::analysis::DataLayout) in it.
//!
//! ```
//! use ixir::analysis::DataLayout;
//! use ixir::prelude::*;
//!
//! let mut ir = Ir::new(&Context::new(ixir::dialects::all()));
//! let module = ir.parse("module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32>} {}")?;
//! assert_eq!(DataLayout::at(&ir, module).of(&ir, Type::index(&ir)).unwrap().size(), 4);
//! # Ok::<(), Diagnostic>(())
//! ```

mod check;

use super::builtin::VerifyModuleAttribute;
use crate::analysis::{LayoutKey, LayoutSpec};
use crate::context::{Attribute, Context, Registry};
use crate::define_data;
use crate::diagnostic::Diagnostic;
use crate::text::{DataSyntax, Parser, Printer};

/// Adds the dialect.
pub fn register(registry: &mut Registry) {
    registry.add_data::<DataLayoutEntry>();
    registry.add_data::<DataLayoutSpec>();
    registry.add_data::<Map>();
    registry.add_data::<TargetDeviceSpec>();
    registry.add_data::<TargetSystemSpec>();
    registry.add_data::<FunctionPointerAlignment>();
    registry.attach_to_dialect("dlti", VerifyModuleAttribute(check::module_attribute));
}

define_data! {
    /// `#dlti.dl_entry<i32, value>`. In a list of entries it is written `i32 = value`.
    pub struct DataLayoutEntry: Attribute = "dlti.dl_entry" {
        parameters: [key: LayoutKey, value: Attribute],
    }

    /// `#dlti.dl_spec<i64 = dense<64> : vector<2xi64>, "dlti.endianness" = "little">`.
    pub struct DataLayoutSpec: Attribute = "dlti.dl_spec" {
        parameters: [entries: Vec<DataLayoutEntry>],
        verify: check::keys,
    }

    /// Any facts about a target, by names and types.
    pub struct Map: Attribute = "dlti.map" {
        parameters: [entries: Vec<DataLayoutEntry>],
        verify: check::keys,
    }

    /// Facts about one device, by names.
    pub struct TargetDeviceSpec: Attribute = "dlti.target_device_spec" {
        parameters: [entries: Vec<DataLayoutEntry>],
        verify: check::names,
    }

    /// The [`TargetDeviceSpec`] of each device of a system, by its name.
    pub struct TargetSystemSpec: Attribute = "dlti.target_system_spec" {
        parameters: [entries: Vec<DataLayoutEntry>],
        verify: check::devices,
    }

    /// The alignment of pointers to functions.
    pub struct FunctionPointerAlignment: Attribute = "dlti.function_pointer_alignment" {
        parameters: [
            /// In bits.
            alignment: u64,
            /// Whether such a pointer also has the alignment of its function.
            is_function_dependent: bool,
        ],
    }
}

impl LayoutSpec for DataLayoutSpec {
    fn layout_entries(self, ctx: &Context) -> Vec<(LayoutKey, Attribute)> {
        self.entries(ctx).into_iter().map(|entry| (entry.key(ctx), entry.value(ctx))).collect()
    }
}

macro_rules! entry_lists {
    ($($list:ident),+) => {$(
        impl $list {
            /// The value of the entry with this key. Linear in the entries.
            #[doc(alias = "query")]
            #[track_caller]
            pub fn value_of(self, ctx: &Context, key: LayoutKey) -> Option<Attribute> {
                self.entries(ctx).into_iter().find(|entry| entry.key(ctx) == key).map(|entry| entry.value(ctx))
            }
        }

        impl DataSyntax for $list {
            const KEEPS_EMPTY_BRACKETS: bool = true;

            fn parse(p: &mut Parser<'_>) -> Result<(Vec<DataLayoutEntry>,), Diagnostic> {
                Ok((parse_entries(p)?,))
            }

            fn print(self, p: &mut Printer<'_>) {
                p.comma_list(self.entries(p.context()), |p, entry| print_entry(p, entry, " = "));
            }
        }
    )+};
}
entry_lists!(DataLayoutSpec, Map, TargetDeviceSpec, TargetSystemSpec);

impl DataSyntax for DataLayoutEntry {
    fn parse(p: &mut Parser<'_>) -> Result<(LayoutKey, Attribute), Diagnostic> {
        parse_entry(p, ",")
    }

    fn print(self, p: &mut Printer<'_>) {
        print_entry(p, self, ", ");
    }
}

impl DataSyntax for FunctionPointerAlignment {
    fn parse(p: &mut Parser<'_>) -> Result<(u64, bool), Diagnostic> {
        let alignment = p.integer_as()?;
        p.expect(",")?;
        p.expect_keyword("function_dependent")?;
        p.expect("=")?;
        Ok((alignment, p.spelled_value()?))
    }

    fn print(self, p: &mut Printer<'_>) {
        let (alignment, is_dependent) =
            (self.alignment(p.context()), self.is_function_dependent(p.context()));
        p.text(&format!("{alignment}, function_dependent = {is_dependent}"));
    }
}

fn parse_entries(p: &mut Parser<'_>) -> Result<Vec<DataLayoutEntry>, Diagnostic> {
    let mut entries = Vec::new();
    if p.at_end() || p.at(">") {
        return Ok(entries);
    }
    p.comma_list(|p| {
        let at = p.position();
        entries.push(if p.at("#") {
            p.data_body()?
        } else {
            let (key, value) = parse_entry(p, "=")?;
            p.checked(at, DataLayoutEntry::new(p.context(), key, value))?
        });
        Ok(())
    })?;
    Ok(entries)
}

fn parse_entry(p: &mut Parser<'_>, separator: &str) -> Result<(LayoutKey, Attribute), Diagnostic> {
    let key = if p.at("\"") {
        LayoutKey::Name(p.string_identifier()?)
    } else {
        LayoutKey::Type(p.optional_type()?.ok_or_else(|| p.expected("a type or a string"))?)
    };
    p.expect(separator)?;
    Ok((key, p.attribute()?))
}

fn print_entry(p: &mut Printer<'_>, entry: DataLayoutEntry, separator: &str) {
    match entry.key(p.context()) {
        LayoutKey::Type(ty) => p.ty(ty),
        LayoutKey::Name(name) => p.attribute(name.into()),
    }
    p.text(separator);
    p.attribute(entry.value(p.context()));
}
