//! The symbols that are directly in one op.

use hashbrown::HashMap;

use super::SymbolUse;
use crate::context::{Attribute, AttributeKind, Identifier, InvalidValue};
use crate::definition::Trait;
use crate::ir::{Block, InsertPoint, Ir, Op, Revision};

/// The property or attribute that holds a symbol's name.
pub const SYMBOL_NAME: &str = "sym_name";

/// The property or attribute that holds a symbol's [`Visibility`].
pub const SYMBOL_VISIBILITY: &str = "sym_visibility";

/// Who may refer to a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Visibility {
    /// Anything, also outside the IR at hand.
    Public,
    /// Only what is in its symbol table.
    Private,
    /// Anything in the IR at hand.
    Nested,
}

/// A hash table of the symbols directly in an op.
///
/// It notices a rollback, and never answers with an op that has been erased, moved or renamed
/// behind its back. It does not see a symbol that was added behind its back.
#[derive(Clone, Debug)]
pub struct SymbolTable {
    op: Op,
    symbols: HashMap<Identifier, Op>,
    history: Revision,
    next_suffix: usize,
}

/// Symbols. An unknown op may keep these as properties or as attributes.
impl Op {
    /// The name of the symbol that the op defines.
    #[inline]
    #[track_caller]
    pub fn symbol_name(self, ir: &Ir) -> Option<Identifier> {
        self.stored(ir, SYMBOL_NAME)?.as_identifier(ir)
    }

    /// The visibility of that symbol, or `None` if the op states one that does not exist.
    #[track_caller]
    pub fn symbol_visibility(self, ir: &Ir) -> Option<Visibility> {
        match self
            .stored(ir, SYMBOL_VISIBILITY)
            .map_or(Some("public"), |stated| stated.as_str(ir))?
        {
            "public" => Some(Visibility::Public),
            "private" => Some(Visibility::Private),
            "nested" => Some(Visibility::Nested),
            _ => None,
        }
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
        let symbols = block
            .ops(ir)
            .rev()
            .filter_map(|symbol| Some((symbol.symbol_name(ir)?, symbol)))
            .collect();
        Self { op, symbols, history: ir.history(), next_suffix: 0 }
    }

    /// The op that holds the symbols.
    pub fn op(&self) -> Op {
        self.op
    }

    /// The symbol of this name.
    #[track_caller]
    pub fn lookup(&mut self, ir: &Ir, name: Identifier) -> Option<Op> {
        if self.history != ir.history() {
            *self = Self::new(ir, self.op);
        }
        let is_current = |op: &Op| {
            op.is_live(ir) && op.parent_op(ir) == Some(self.op) && op.symbol_name(ir) == Some(name)
        };
        self.symbols.get(&name).copied().filter(is_current)
    }

    /// Adds a symbol, and returns its name. A name that is taken gets a suffix, and references to
    /// it are left as they are. A detached op goes to the end of the block, before any terminator.
    ///
    /// # Panics
    /// If the op has no name, or is in another op.
    #[track_caller]
    pub fn insert(&mut self, ir: &mut Ir, symbol: Op) -> Identifier {
        let wanted = symbol.symbol_name(ir).expect("the op has no symbol name");
        let mut name = wanted;
        while self.lookup(ir, name).is_some_and(|other| other != symbol) {
            name = Identifier::new(
                ir,
                [wanted.as_bytes(ir), format!("_{}", self.next_suffix).as_bytes()].concat(),
            );
            self.next_suffix += 1;
        }
        if symbol.parent_op(ir) != Some(self.op) {
            let block = self.op.symbol_block(ir).expect("the symbol table has lost its block");
            let terminator = block.last_op(ir).filter(|last| last.has_trait(ir, Trait::Terminator));
            ir.insert_op(symbol, terminator.map_or(InsertPoint::End(block), InsertPoint::Before));
        }
        if name != wanted {
            set_name(ir, symbol, name);
        }
        self.symbols.insert(name, symbol);
        name
    }

    /// The references to a symbol, also to those nested in it. Linear in the outermost op around
    /// the table, since references may come from there.
    #[doc(alias = "getSymbolUses")]
    #[track_caller]
    pub fn uses(&self, ir: &Ir, symbol: Op) -> Vec<SymbolUse> {
        let mut uses = Vec::new();
        SymbolUse::for_each(ir, self.op.ancestors(ir).last().unwrap_or(self.op), |at, path| {
            uses.extend(path.contains(&symbol).then_some(at));
        });
        uses
    }

    /// Renames a symbol and all references to it, at the cost of [`uses`](Self::uses).
    ///
    /// # Errors
    /// The symbol that has the name already. Nothing is then changed.
    ///
    /// # Panics
    /// If `symbol` is not a symbol of this table.
    #[track_caller]
    pub fn rename(&mut self, ir: &mut Ir, symbol: Op, name: Identifier) -> Result<(), Op> {
        let old = symbol.symbol_name(ir).filter(|_| symbol.parent_op(ir) == Some(self.op));
        let old = old.expect("the op is not a symbol of this table");
        if let Some(other) = self.lookup(ir, name).filter(|&other| other != symbol) {
            return Err(other);
        }
        let mut renamed = HashMap::new();
        let mut users = Vec::new();
        SymbolUse::for_each(ir, self.op.ancestors(ir).last().unwrap_or(self.op), |at, path| {
            if let Some(place) = path.iter().position(|&op| op == symbol) {
                let mut names: Box<[_]> = at.reference.as_symbol_ref(ir).unwrap_or_default().into();
                names[place] = name;
                let new = Attribute::new(ir, AttributeKind::SymbolRef(names));
                renamed.insert((at.user, at.reference), within_limits(new));
                users.push(at.user);
            }
        });
        users.dedup();
        for user in users {
            let replace = |old| renamed.get(&(user, old)).copied().unwrap_or(old);
            let rename = |all: Attribute| within_limits(all.replace_symbol_refs(ir, replace));
            let (properties, attributes) =
                (user.properties(ir).map(rename), rename(user.attributes(ir)));
            ir.set_properties(user, properties);
            ir.set_attributes(user, attributes);
            let values = user.defined_values(ir).filter(|value| value.ty(ir).has_symbol_refs(ir));
            for value in Vec::from_iter(values) {
                let ty = within_limits(value.ty(ir).replace_symbol_refs(ir, replace));
                ir.set_type(value, ty);
            }
        }
        set_name(ir, symbol, name);
        self.symbols.remove(&old);
        self.symbols.insert(name, symbol);
        Ok(())
    }
}

fn set_name(ir: &mut Ir, symbol: Op, name: Identifier) {
    if symbol.property(ir, SYMBOL_NAME).is_some() {
        ir.set_property(symbol, SYMBOL_NAME, name.into());
    } else {
        ir.set_attribute(symbol, SYMBOL_NAME, name.into());
    }
}

fn within_limits<T>(renamed: Result<T, InvalidValue>) -> T {
    renamed.unwrap_or_else(|error| panic!("{error}"))
}
