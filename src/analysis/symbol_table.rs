//! The symbols that are directly in one op.

use std::{error, fmt};

use hashbrown::{HashMap, HashSet};

use super::reference_graph::{Edge, Edges, ReferenceGraph};
use super::replacement_plan::Dictionaries;
use super::symbol_renaming::{plan_redirect, plan_renames, with_symbol_name};
use super::{SymbolScope, SymbolUse, Visibility};
use crate::context::{Attribute, Identifier, InvalidValue};
use crate::definition::{AsAttribute, Trait};
use crate::ir::{Block, InsertPoint, Ir, Op, Revision, SparseMap};

/// The property or attribute that holds a symbol's name.
pub const SYMBOL_NAME: &str = "sym_name";

/// The property or attribute that holds a symbol's [`Visibility`].
pub const SYMBOL_VISIBILITY: &str = "sym_visibility";

/// A hash table of the symbols directly in an op.
///
/// It notices a rollback, and never returns an op that has since been erased, moved or renamed. It
/// does not see a symbol that was added other than by [`insert`](Self::insert).
///
/// ```
/// use ixir::analysis::SymbolTable;
/// use ixir::context::Identifier;
///
/// # let ctx = ixir::context::Context::new(ixir::dialects::registry());
/// # let mut ir = ixir::ir::Ir::new(&ctx);
/// let module = ir.parse("func.func @f() { call @f() : () -> ()  return }")?;
/// let (f, g) = (Identifier::new(&ir, "f"), Identifier::new(&ir, "g"));
///
/// let mut table = SymbolTable::new(&ir, module);
/// let function = table.lookup(&ir, f).unwrap();
/// table.rename(&mut ir, function, g).unwrap();
/// assert!(module.display(&ir).to_string().contains("call @g()"));
/// # Ok::<(), ixir::diagnostic::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct SymbolTable {
    op: Op,
    symbols: HashMap<Identifier, Op>,
    /// Whether two ops had one name when the table was made.
    has_duplicates: bool,
    history: Revision,
    next_suffix: usize,
}

/// Why [`SymbolTable::rename`] refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RenameError {
    /// This other symbol has the name already, or would get it in the same call.
    Taken(Op),
    /// With the new name in it, a type or attribute would break a rule or a limit.
    Invalid(InvalidValue),
}

/// Symbols. An unknown op may store the name and visibility as properties or as attributes.
impl Op {
    /// The name of the symbol that the op defines.
    #[inline]
    #[track_caller]
    pub fn symbol_name(self, ir: &Ir) -> Option<Identifier> {
        self.stored(ir, SYMBOL_NAME)?.as_identifier(ir)
    }

    /// The visibility of the op's symbol, or `None` if the op stores an invalid one.
    #[track_caller]
    pub fn symbol_visibility(self, ir: &Ir) -> Option<Visibility> {
        let stated = self.stored(ir, SYMBOL_VISIBILITY);
        stated.map_or(Some(Visibility::Public), |stated| Visibility::from_attribute(ir, stated))
    }

    /// The block with the op's symbols, if it is a symbol table or an unknown op that may be one.
    #[inline]
    pub(crate) fn symbol_block(self, ir: &Ir) -> Option<Block> {
        self.opens_symbol_scope(ir).then(|| self.region(ir, 0).single_block(ir))?
    }

    #[inline]
    pub(crate) fn stored(self, ir: &Ir, key: &str) -> Option<Attribute> {
        self.property(ir, key).or_else(|| self.attribute(ir, key))
    }
}

impl SymbolTable {
    /// Finds the symbols directly in `op`, in linear time. Of two with one name, the first counts.
    ///
    /// # Panics
    /// Unless `op` is a symbol table, or an unknown op, with one region of one block.
    #[track_caller]
    pub fn new(ir: &Ir, op: Op) -> Self {
        let block = op.symbol_block(ir).expect("the op is not a symbol table with one block");
        let named = block.ops(ir).rev().filter_map(|op| Some((op.symbol_name(ir)?, op)));
        let (mut symbols, mut has_duplicates) = (HashMap::new(), false);
        for (name, symbol) in named {
            has_duplicates |= symbols.insert(name, symbol).is_some();
        }
        Self { op, symbols, has_duplicates, history: ir.rollback_revision(), next_suffix: 0 }
    }

    /// The op that holds the symbols.
    pub fn op(&self) -> Op {
        self.op
    }

    /// The symbol of this name. After a rollback, the first lookup of a name that the table does not
    /// have is linear.
    #[track_caller]
    pub fn lookup(&mut self, ir: &Ir, name: Identifier) -> Option<Op> {
        self.current_entry(ir, name).or_else(|| {
            self.refresh(ir);
            self.current_entry(ir, name)
        })
    }

    /// Adds the symbols among `children`, which were added, renamed or restored directly in the IR.
    /// Returns false if two symbols have the same name. The table must then be rebuilt, to find the
    /// first.
    pub(crate) fn add_changed(&mut self, ir: &Ir, children: &[Op]) -> bool {
        for &child in children {
            let Some(name) = child.symbol_name(ir) else { continue };
            self.has_duplicates |= self.current_entry(ir, name).is_some_and(|other| other != child);
            self.symbols.insert(name, child);
        }
        self.history = ir.rollback_revision();
        !self.has_duplicates
    }

    /// Adds a symbol, and returns its name. A name that is taken gets a suffix, and references to
    /// it are left as they are. A detached op goes to the end of the block, before any terminator.
    ///
    /// # Panics
    /// If the op has no name, is in another op, or would go past a limit with the suffix.
    #[track_caller]
    pub fn insert(&mut self, ir: &mut Ir, symbol: Op) -> Identifier {
        let wanted = symbol.symbol_name(ir).expect("the op has no symbol name");
        self.refresh(ir);
        let mut name = wanted;
        while self.lookup(ir, name).is_some_and(|other| other != symbol) {
            name = Identifier::new(
                ir,
                [wanted.as_bytes(ir), format!("_{}", self.next_suffix).as_bytes()].concat(),
            );
            self.next_suffix += 1;
        }
        let renamed =
            (name != wanted).then(|| with_symbol_name(ir, Dictionaries::of(symbol, ir), name));
        let renamed = renamed.transpose().expect("the symbol cannot take a suffix");
        if symbol.parent_op(ir) != Some(self.op) {
            let block = self.op.symbol_block(ir).expect("the symbol table has lost its block");
            let terminator = block.last_op(ir).filter(|last| last.has_trait(ir, Trait::Terminator));
            ir.insert_op(symbol, terminator.map_or(InsertPoint::End(block), InsertPoint::Before));
        }
        if let Some(dictionaries) = renamed {
            dictionaries.store(ir, symbol);
        }
        self.symbols.insert(name, symbol);
        name
    }

    /// The references to a symbol or to symbols nested in it. A reference is listed once for each
    /// op that has it.
    ///
    /// Linear in the outermost op around the table, since references may come from there. To find
    /// the uses of many symbols, call [`SymbolUse::for_each`] once.
    #[doc(alias = "getSymbolUses")]
    #[track_caller]
    pub fn uses(&self, ir: &Ir, symbol: Op) -> Vec<SymbolUse> {
        let (mut graph, mut uses) = (ReferenceGraph::default(), Vec::new());
        // For each of the graph's containers, the references in it that lead to the symbol.
        let mut contained = Vec::new();
        SymbolScope::empty(ir).walk(self.outermost(ir), |scope, user| {
            let mut edges = Edges::new();
            graph.add_user(ir, scope, user, &mut edges);
            for container in &graph.containers()[contained.len()..] {
                contained.push(references_to(symbol, container, &contained));
            }
            let references = references_to(symbol, &edges, &contained).into_iter();
            uses.extend(references.map(|reference| SymbolUse { user, reference }));
        });
        uses
    }

    /// Renames a symbol and all references to it, at the cost of [`uses`](Self::uses). To rename
    /// many, call [`rename_all`](Self::rename_all) once.
    ///
    /// # Errors
    /// If the name is taken, or too long for something that holds it. Nothing is then changed.
    ///
    /// # Panics
    /// If `symbol` is not a symbol of this table.
    #[track_caller]
    pub fn rename(&mut self, ir: &mut Ir, symbol: Op, name: Identifier) -> Result<(), RenameError> {
        self.rename_all(ir, &[(symbol, name)])
    }

    /// Renames symbols all at once, at the cost of one [`rename`](Self::rename). A symbol may take
    /// a name that another gives up.
    ///
    /// # Errors
    /// As `rename`, or if two symbols are to get one name.
    ///
    /// # Panics
    /// If an op is not a symbol of this table, or is listed twice.
    #[track_caller]
    pub fn rename_all(
        &mut self,
        ir: &mut Ir,
        renames: &[(Op, Identifier)],
    ) -> Result<(), RenameError> {
        let (mut names, mut old_names) = (SparseMap::default(), Vec::new());
        for &(symbol, name) in renames {
            let old = symbol.symbol_name(ir).filter(|_| symbol.parent_op(ir) == Some(self.op));
            old_names.push(old.expect("the op is not a symbol of this table"));
            assert!(names.insert(symbol, name).is_none(), "a symbol is renamed twice");
        }
        let mut claimed = HashMap::new();
        for &(symbol, name) in renames {
            let current_owner = self.lookup(ir, name).filter(|other| !names.contains_key(other));
            if let Some(other) = current_owner.or(claimed.insert(name, symbol)) {
                return Err(RenameError::Taken(other));
            }
        }
        plan_renames(ir, self.outermost(ir), &names).map_err(RenameError::Invalid)?.apply(ir);
        old_names.iter().for_each(|old| _ = self.symbols.remove(old));
        self.symbols.extend(claimed);
        Ok(())
    }

    /// Makes the references that start with `old` start with `new`, in the ops nested in `root`.
    /// The symbol tables among those ops are not entered. No symbol is renamed, and neither name has
    /// to exist. Linear in `root`.
    ///
    /// # Errors
    /// If the new name is too long for a type or attribute that holds it. Nothing is then changed.
    #[doc(alias = "replaceAllSymbolUses")]
    #[track_caller]
    pub fn replace_all_uses(
        ir: &mut Ir,
        root: Op,
        old: Identifier,
        new: Identifier,
    ) -> Result<(), InvalidValue> {
        plan_redirect(ir, root, old, new)?.apply(ir);
        Ok(())
    }

    /// The entry for `name`, unless its op has been erased, moved or renamed.
    fn current_entry(&self, ir: &Ir, name: Identifier) -> Option<Op> {
        let is_current = |op: &Op| {
            op.is_live(ir) && op.parent_op(ir) == Some(self.op) && op.symbol_name(ir) == Some(name)
        };
        self.symbols.get(&name).copied().filter(is_current)
    }

    /// Reads the symbols again if a rollback may have brought any back.
    #[track_caller]
    fn refresh(&mut self, ir: &Ir) {
        if self.history != ir.rollback_revision() {
            *self = Self::new(ir, self.op);
        }
    }

    fn outermost(&self, ir: &Ir) -> Op {
        self.op.ancestors(ir).last().unwrap_or(self.op)
    }
}

/// The distinct references to `symbol` that `edges` lead to. `contained` has those of each
/// container.
fn references_to(symbol: Op, edges: &[Edge], contained: &[Vec<Attribute>]) -> Vec<Attribute> {
    let mut references = Vec::new();
    for &edge in edges {
        match edge {
            Edge::Symbol { reference, symbol: named } if named == symbol => {
                references.push(reference)
            }
            Edge::Symbol { .. } => {}
            Edge::Container(index) => references.extend(&contained[index]),
        }
    }
    if references.len() > 1 {
        let mut seen = HashSet::new();
        references.retain(|&reference| seen.insert(reference));
    }
    references
}

impl fmt::Display for RenameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Taken(_) => f.write_str("another symbol has the name already"),
            Self::Invalid(reason) => write!(f, "the name does not fit: {reason}"),
        }
    }
}

impl error::Error for RenameError {}
