//! Resolving symbol references.

use std::any::{Any, TypeId};
use std::fmt;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::SymbolTable;
use crate::context::{Attribute, Identifier, Interned};
use crate::definition::Trait;
use crate::ir::{Ir, Op, SparseMap, Stage, Value, Walk};

/// The symbols that are visible from one point in the IR.
///
/// A reference means a symbol of the nearest symbol table around its op. An unknown op with one
/// region may or may not be a table, so a lookup tries it and then goes on outward. A lookup is one
/// hash for each name, once it has read the nested tables that it goes through.
///
/// ```
/// use ixir::analysis::{Resolution, SymbolScope};
/// use ixir::context::Attribute;
///
/// # let ctx = ixir::context::Context::new(ixir::dialects::registry());
/// # let mut ir = ixir::ir::Ir::new(&ctx);
/// let module = ir.parse("module @lib { func.func private @f() }  func.func private @g()")?;
/// let [f, _, g, _] = module.walk(&ir).collect::<Vec<_>>()[..] else { panic!() };
///
/// let mut scope = SymbolScope::around(&ir, g);
/// assert_eq!(scope.resolve(Attribute::parse(&ir, "@lib::@f")?), Resolution::Found(f));
/// assert_eq!(scope.resolve(Attribute::parse(&ir, "@f")?), Resolution::Missing);
/// # Ok::<(), ixir::diagnostic::Diagnostic>(())
/// ```
pub struct SymbolScope<'a> {
    ir: &'a Ir,
    /// The innermost symbol of each name, with the depth of its level.
    visible: HashMap<Identifier, (Op, usize)>,
    /// The entries of `visible` that the open levels have replaced, to restore on leaving them.
    shadowed: Vec<(Identifier, Option<(Op, usize)>)>,
    levels: Vec<Level>,
    nested: SparseMap<Op, SymbolTable>,
    summaries: HashMap<(Op, TypeId), Box<dyn Any + Send + Sync>>,
}

/// The result of resolving a symbol reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Resolution {
    /// This symbol.
    Found(Op),
    /// The symbol certainly does not exist.
    Missing,
    /// No symbol was found, but it may exist: the lookup met an unknown op, or no symbol table
    /// encloses the reference.
    Unknown,
}

/// A symbol reference, at any depth, in an op's properties or attributes, or in the type of one of
/// its results or of an argument of one of its blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SymbolUse {
    /// The op that has the reference.
    pub user: Op,
    /// The reference.
    pub reference: Attribute,
}

/// An enclosing op that is or may be a symbol table.
#[derive(Clone, Copy)]
struct Level {
    /// The length of `SymbolScope::shadowed` when the level was entered.
    shadowed: usize,
    /// The depth of the nearest level that is known to be a symbol table, or 0 if there is none.
    table: usize,
    /// The op of the nearest level that is a table or has any symbol.
    namespace: Option<Op>,
}

impl<'a> SymbolScope<'a> {
    /// The symbols that `op` can refer to. Linear in its depth and in the ops directly in the
    /// tables up to the nearest known one.
    #[doc(alias = "lookupNearestSymbolFrom")]
    #[track_caller]
    pub fn around(ir: &'a Ir, op: Op) -> Self {
        let mut scope = Self::empty(ir);
        let mut outer = Vec::new();
        for ancestor in op.ancestors(ir).skip(1).filter(|op| op.opens_symbol_scope(ir)) {
            outer.push(ancestor);
            if ancestor.has_trait(ir, Trait::SymbolTable) {
                break;
            }
        }
        outer.into_iter().rev().for_each(|op| scope.enter(op));
        scope
    }

    /// Resolves a reference such as `@f` or `@module::@f`. Any other attribute is missing.
    #[track_caller]
    pub fn resolve(&mut self, reference: Attribute) -> Resolution {
        self.resolve_path(reference, &mut SmallVec::new())
    }

    /// What `summarize` gives for `symbol`. It is called once for each symbol and type `T`, so that
    /// the many users of one symbol can each check something inside it without searching it again.
    pub fn summary<T: Any + Send + Sync>(
        &mut self,
        symbol: Op,
        summarize: impl FnOnce() -> T,
    ) -> &T {
        let entry = self.summaries.entry((symbol, TypeId::of::<T>()));
        let summary = entry.or_insert_with(|| Box::new(summarize()));
        summary.downcast_ref().expect("it is stored under its type")
    }

    /// As [`SymbolUse::for_each`], for a `root` that is in the same region as the op that the scope
    /// was made for. It does not read the tables around `root` again, so one scope serves a loop
    /// over all functions of a module.
    #[track_caller]
    pub fn for_each_use(&mut self, root: Op, mut visit: impl FnMut(SymbolUse, &[Op])) {
        let ir = self.ir;
        self.walk(root, |scope, user| {
            user.for_each_reference_container(ir, |container| {
                container.for_each_symbol_ref(ir, |reference| {
                    visit(SymbolUse { user, reference }, &scope.path(reference));
                });
            });
        });
    }

    pub(crate) fn empty(ir: &'a Ir) -> Self {
        Self {
            ir,
            visible: HashMap::new(),
            shadowed: Vec::new(),
            levels: Vec::new(),
            nested: SparseMap::default(),
            summaries: HashMap::new(),
        }
    }

    /// Opens the scope of an op that [opens one](Op::opens_symbol_scope).
    pub(crate) fn enter(&mut self, op: Op) {
        let (ir, depth) = (self.ir, self.levels.len() + 1);
        let outer = self.levels.last().map_or(0, |level| level.table);
        let table = if op.has_trait(ir, Trait::SymbolTable) { depth } else { outer };
        let shadowed = self.shadowed.len();
        for symbol in op.symbol_block(ir).into_iter().flat_map(|block| block.ops(ir).rev()) {
            if let Some(name) = symbol.symbol_name(ir) {
                self.shadowed.push((name, self.visible.insert(name, (symbol, depth))));
            }
        }
        let changes_names = table == depth || self.shadowed.len() != shadowed;
        let namespace = if changes_names { Some(op) } else { self.namespace() };
        self.levels.push(Level { shadowed, table, namespace });
    }

    /// Identifies the visible symbols: in two places with the same namespace, a reference resolves
    /// alike.
    pub(super) fn namespace(&self) -> Option<Op> {
        self.levels.last()?.namespace
    }

    /// The outer symbols that the innermost level shadows if its op, which is unknown, is a symbol
    /// table.
    pub(super) fn possibly_shadowed(&self) -> impl Iterator<Item = Op> {
        let (start, table) =
            self.levels.last().map_or((0, 0), |level| (level.shadowed, level.table));
        let outer = self.shadowed[start..].iter().filter_map(|&(_, outer)| outer);
        outer
            .filter(move |&(_, depth)| table <= depth && depth < self.levels.len())
            .map(|(op, _)| op)
    }

    pub(crate) fn leave(&mut self) {
        let level = self.levels.pop().expect("a scope is open");
        for (name, outer) in self.shadowed.drain(level.shadowed..).rev() {
            match outer {
                Some(outer) => self.visible.insert(name, outer),
                None => self.visible.remove(&name),
            };
        }
    }

    /// Visits `root` and the ops nested in it in program order, each in the scope that its own
    /// references are resolved in.
    pub(super) fn walk(&mut self, root: Op, mut visit: impl FnMut(&mut Self, Op)) {
        for stage in Walk::stages(root).iter(self.ir) {
            if stage.is_before_all_regions() {
                visit(self, stage.op());
            }
            self.follow(stage);
        }
    }

    /// Enters or leaves the scope that a walk enters or leaves after `stage`, if there is one.
    #[inline]
    pub(super) fn follow(&mut self, stage: Stage) {
        if !stage.op().opens_symbol_scope(self.ir) {
            return;
        }
        if stage.is_before_all_regions() { self.enter(stage.op()) } else { self.leave() }
    }

    /// The symbol for each name of a reference, up to the first name that does not resolve.
    pub(super) fn path(&mut self, reference: Attribute) -> SmallVec<[Op; 4]> {
        let mut path = SmallVec::new();
        self.resolve_path(reference, &mut path);
        path
    }

    /// Resolves a reference, and appends its [`path`](Self::path) to `path`.
    fn resolve_path(&mut self, reference: Attribute, path: &mut SmallVec<[Op; 4]>) -> Resolution {
        let ir = self.ir;
        let Some([first, rest @ ..]) = reference.as_symbol_ref(ir) else {
            return Resolution::Missing;
        };
        let table = self.levels.last().map_or(0, |level| level.table);
        let Some(&(mut symbol, _)) = self.visible.get(first).filter(|&&(_, depth)| depth >= table)
        else {
            let is_certain = table != 0 && table == self.levels.len();
            return if is_certain { Resolution::Missing } else { Resolution::Unknown };
        };
        path.push(symbol);
        for &name in rest {
            let inner = symbol.symbol_block(ir).and_then(|_| {
                self.nested
                    .entry(symbol)
                    .or_insert_with(|| SymbolTable::new(ir, symbol))
                    .lookup(ir, name)
            });
            match inner {
                Some(inner) => symbol = inner,
                None if symbol.name(ir).is_registered(ir) => return Resolution::Missing,
                None => return Resolution::Unknown,
            }
            path.push(symbol);
        }
        Resolution::Found(symbol)
    }
}

impl fmt::Debug for SymbolScope<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SymbolScope").field("symbols", &self.visible.len()).finish_non_exhaustive()
    }
}

impl SymbolUse {
    /// Visits every reference in `root` and the ops nested in it, in program order. `visit` also
    /// gets the symbol for each name of the reference, up to the first name that does not resolve.
    ///
    /// Linear in the ops and in the visits, plus the cost of [`SymbolScope::around`]. To ask about
    /// many ops of one table, use [`SymbolScope::for_each_use`].
    #[track_caller]
    pub fn for_each(ir: &Ir, root: Op, visit: impl FnMut(Self, &[Op])) {
        SymbolScope::around(ir, root).for_each_use(root, visit);
    }
}

impl Op {
    /// Whether the op is a symbol table, or may be one.
    #[inline]
    pub(crate) fn opens_symbol_scope(self, ir: &Ir) -> bool {
        self.num_regions(ir) == 1 && self.might_have_trait(ir, Trait::SymbolTable)
    }

    /// Visits those of the op's properties, attributes and value types that hold any reference.
    #[inline]
    pub(crate) fn for_each_reference_container(self, ir: &Ir, mut visit: impl FnMut(Interned)) {
        let dictionaries = self.properties(ir).into_iter().chain([self.attributes(ir)]);
        dictionaries.filter(|all| all.has_symbol_refs(ir)).for_each(|all| visit(all.into()));
        let types = self.defined_values(ir).map(|value| value.ty(ir));
        types.filter(|ty| ty.has_symbol_refs(ir)).for_each(|ty| visit(ty.into()));
    }

    /// The op's results, and then the arguments of its blocks.
    pub(crate) fn defined_values(self, ir: &Ir) -> impl Iterator<Item = Value> {
        let blocks = self.regions(ir).flat_map(|region| region.blocks(ir));
        self.results(ir).chain(blocks.flat_map(|block| block.arguments(ir)))
    }
}
