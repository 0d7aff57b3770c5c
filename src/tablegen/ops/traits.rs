//! The traits and interfaces that an op lists, and those that they bring with them.
//!
//! A trait is recognised by its C++ class, in MLIR's namespace. One of a dialect's own is ignored,
//! whatever its name. It could only add checks, or define the methods of an interface that the op
//! also lists, and such an interface already makes the answer unknown.

use smallvec::SmallVec;

use crate::definition::{Arity, OpDescription, Trait};
use crate::tablegen::error::Result;
use crate::tablegen::records::Record;

/// The traits that mean the same here as in MLIR, by their classes in `mlir::OpTrait`.
const SAME_MEANING: [(&str, Trait); 11] = [
    ("Elementwise", Trait::Elementwise),
    ("IsIsolatedFromAbove", Trait::IsolatedFromAbove),
    ("IsTerminator", Trait::Terminator),
    ("NoRegionArguments", Trait::NoRegionArguments),
    ("NoTerminator", Trait::NoTerminator),
    ("SameOperandsAndResultShape", Trait::SameOperandsAndResultShape),
    ("SameOperandsAndResultType", Trait::SameOperandsAndResultType),
    ("SameTypeOperands", Trait::SameTypeOperands),
    ("SameVariadicOperandSize", Trait::SameVariadicOperandSize),
    ("SameVariadicResultSize", Trait::SameVariadicResultSize),
    ("SingleBlock", Trait::SingleBlock),
];

#[derive(Default)]
pub(super) struct TraitList<'r> {
    /// MLIR's own traits, each with its template arguments.
    native: SmallVec<[(&'r str, &'r str); 8]>,
    /// MLIR's own interfaces, each with whether the op declares its methods itself.
    interfaces: SmallVec<[(&'r str, bool); 8]>,
    /// The `MemoryEffects<[...]>`, and their like for other interfaces.
    pub(super) effect_lists: SmallVec<[Record<'r>; 2]>,
    /// The `PredOpTrait`s.
    pub(super) predicates: SmallVec<[Record<'r>; 4]>,
    /// The C++ that the op and its traits add to its class, and the names of the methods that it
    /// overrides with `DeclareOpInterfaceMethods`.
    members: SmallVec<[&'r str; 4]>,
}

impl<'r> TraitList<'r> {
    pub(super) fn read(op: Record<'r>) -> Result<Self> {
        let mut list = Self::default();
        list.add_members(op, ["extraClassDeclaration", "extraClassDefinition"])?;
        list.add_all(op, "traits")?;
        Ok(list)
    }

    /// Whether the op has the trait `mlir::OpTrait::{class}`.
    pub(super) fn has(&self, class: &str) -> bool {
        self.argument_of(class).is_some()
    }

    /// What stands between the angle brackets of that trait.
    pub(super) fn argument_of(&self, class: &str) -> Option<&'r str> {
        self.native.iter().find(|(own, _)| *own == class).map(|&(_, argument)| argument)
    }

    /// Whether the op lists the interface `mlir::{class}`.
    pub(super) fn implements(&self, class: &str) -> bool {
        self.interfaces.iter().any(|(own, _)| *own == class)
    }

    /// Whether it lists that interface with `DeclareOpInterfaceMethods`.
    pub(super) fn declares_methods_of(&self, class: &str) -> bool {
        self.interfaces.contains(&(class, true))
    }

    /// Whether hand-written C++ may give the op's class a member of this name.
    pub(super) fn declares_in_cpp(&self, member: &str) -> bool {
        self.members.iter().any(|code| code.contains(member))
    }

    /// The dialect whose prefix is left out in the op's regions, if C++ just returns its name.
    pub(super) fn default_dialect(&self) -> Option<&'r str> {
        if !self.implements("OpAsmOpInterface") {
            return None;
        }
        self.members.iter().find_map(|code| {
            let (_, mut rest) = code.split_once("getDefaultDialect")?;
            for token in ["(", ")", "{", "return", "\""] {
                rest = rest.trim_start().strip_prefix(token)?;
            }
            let (name, rest) = rest.split_once('"')?;
            rest.trim_start().starts_with(';').then_some(name)
        })
    }

    /// Whether the op is a symbol that may be erased once it is private and unused.
    pub(super) fn is_plain_symbol(&self) -> bool {
        let overridden = ["canDiscardOnUseEmpty", "getVisibility"];
        self.implements("SymbolOpInterface")
            && !overridden.iter().any(|method| self.declares_in_cpp(method))
    }

    /// Adds the traits about structure and types. Those about effects need more than this list.
    pub(super) fn add_structure(
        &self,
        op: OpDescription,
        operands_are_alike: bool,
    ) -> OpDescription {
        let same = SAME_MEANING.iter().filter(|(class, _)| self.has(class));
        let mut traits = SmallVec::<[Trait; 16]>::from_iter(same.map(|&(_, own)| own));
        // MLIR asks the interface, which C++ answers unless the trait does.
        let kinds_are_in_cpp =
            ["getRegionKind", "hasSSADominance"].iter().any(|name| self.declares_in_cpp(name));
        match (self.implements("RegionKindInterface"), self.has("HasOnlyGraphRegion")) {
            (false, false) => {}
            (true, true) if !kinds_are_in_cpp => traits.push(Trait::GraphRegion),
            _ => traits.push(Trait::MayHaveGraphRegions),
        }
        // Some ops have the trait for their first two operands, and a third that must stay in place.
        if self.has("IsCommutative") && operands_are_alike {
            traits.push(Trait::Commutative);
        }
        if self.is_plain_symbol() {
            traits.push(Trait::Symbol);
        }
        if self.has("SymbolTable") {
            traits.push(Trait::SymbolTable);
        }
        if self.has("AutomaticAllocationScope") && !op.regions.is_empty() {
            traits.push(Trait::AutomaticAllocationScope);
        }
        // Passes remove operands from a return, which only a variadic group allows.
        let is_variadic = matches!(&op.operands[..], [only] if only.group.arity == Arity::Variadic);
        if self.has("ReturnLike") && is_variadic && op.regions.is_empty() {
            traits.push(Trait::ReturnLike);
        }
        op.traits(&traits)
    }

    fn add_all(&mut self, owner: Record<'r>, field: &'static str) -> Result<()> {
        owner.records(field)?.into_iter().try_for_each(|record| self.add(record))
    }

    fn add(&mut self, record: Record<'r>) -> Result<()> {
        let _entered = record.enter()?;
        if record.is("TraitList") {
            return self.add_all(record, "traits");
        } else if record.is("PredTrait") {
            self.predicates.push(record);
        } else if record.is("SideEffectsTraitBase") {
            self.effect_lists.push(record);
        } else if record.is("InterfaceTrait") {
            let class = record.text("trait")?.strip_suffix("::Trait");
            if let Some(class) = class.filter(|_| namespace(record) == Ok("mlir")) {
                self.interfaces.push((class, record.is("DeclareInterfaceMethods")));
            }
            self.members.extend(record.texts("alwaysOverriddenMethods")?);
            self.add_all(record, "baseInterfaces")?;
        } else if record.is("GenInternalTrait") {
            let class = record.text("trait")?;
            self.native.push((class.strip_prefix("::mlir::OpTrait::").unwrap_or(class), ""));
        } else if record.is("NativeTrait") {
            let class = record.text("trait")?;
            let class = class.strip_suffix(">::Impl").unwrap_or(class);
            if namespace(record)? == "mlir::OpTrait" {
                self.native.push(class.split_once('<').unwrap_or((class, "")));
            }
            let fields = ["extraConcreteClassDeclaration", "extraConcreteClassDefinition"];
            self.add_members(record, fields)?;
        } else if !record.is("Trait") {
            return Err(record.error("it is listed as a trait, but is none"));
        }
        self.add_all(record, "dependentTraits")
    }

    fn add_members(&mut self, record: Record<'r>, fields: [&'static str; 2]) -> Result<()> {
        for field in fields {
            let code = record.text(field)?;
            if !code.is_empty() {
                self.members.push(code);
            }
        }
        Ok(())
    }
}

fn namespace(record: Record<'_>) -> Result<&str> {
    Ok(record.text("cppNamespace")?.trim_start_matches("::"))
}
