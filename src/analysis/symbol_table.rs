//! The symbols that are directly in one op.

use std::{error, fmt};

use hashbrown::HashMap;

use super::{SymbolUse, Visibility};
use crate::context::{Attribute, AttributeKind, Identifier, InvalidValue, Type};
use crate::definition::{AsAttribute, Trait};
use crate::ir::{Block, InsertPoint, Ir, Op, Revision, Value};

/// The property or attribute that holds a symbol's name.
pub const SYMBOL_NAME: &str = "sym_name";

/// The property or attribute that holds a symbol's [`Visibility`].
pub const SYMBOL_VISIBILITY: &str = "sym_visibility";

/// A hash table of the symbols directly in an op.
///
/// It notices a rollback, and never answers with an op that has been erased, moved or renamed
/// behind its back. It does not see a symbol that was added behind its back.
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
    history: Revision,
    next_suffix: usize,
}

/// Why [`SymbolTable::rename`] refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RenameError {
    /// This symbol has the name already.
    Taken(Op),
    /// With the new name in it, a type or attribute would break a rule or a limit.
    Invalid(InvalidValue),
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

    /// The symbol of this name. The first lookup after a rollback is linear.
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
    /// If the op has no name, is in another op, or would go past a limit with the suffix.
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
        let renamed = (name != wanted).then(|| Data::of(symbol, ir).with_name(ir, name));
        let renamed = renamed.transpose().expect("the symbol cannot take a suffix");
        if symbol.parent_op(ir) != Some(self.op) {
            let block = self.op.symbol_block(ir).expect("the symbol table has lost its block");
            let terminator = block.last_op(ir).filter(|last| last.has_trait(ir, Trait::Terminator));
            ir.insert_op(symbol, terminator.map_or(InsertPoint::End(block), InsertPoint::Before));
        }
        if let Some(data) = renamed {
            data.store(ir, symbol);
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
        SymbolUse::for_each(ir, self.outermost(ir), |at, path| {
            uses.extend(path.contains(&symbol).then_some(at));
        });
        uses
    }

    /// Renames a symbol and all references to it, at the cost of [`uses`](Self::uses).
    ///
    /// # Errors
    /// If the name is taken, or too long for something that holds it. Nothing is then changed.
    ///
    /// # Panics
    /// If `symbol` is not a symbol of this table.
    #[track_caller]
    pub fn rename(&mut self, ir: &mut Ir, symbol: Op, name: Identifier) -> Result<(), RenameError> {
        let old = symbol.symbol_name(ir).filter(|_| symbol.parent_op(ir) == Some(self.op));
        let old = old.expect("the op is not a symbol of this table");
        if let Some(other) = self.lookup(ir, name).filter(|&other| other != symbol) {
            return Err(RenameError::Taken(other));
        }
        let edits = self.plan_rename(ir, symbol, name).map_err(RenameError::Invalid)?;
        edits.ops.into_iter().for_each(|(op, data)| data.store(ir, op));
        edits.values.into_iter().for_each(|(value, ty)| ir.set_type(value, ty));
        self.symbols.remove(&old);
        self.symbols.insert(name, symbol);
        Ok(())
    }

    /// Makes every new type and attribute before any is stored, since making one can fail.
    fn plan_rename(&self, ir: &Ir, symbol: Op, name: Identifier) -> Result<Edits, InvalidValue> {
        let mut uses = Vec::new();
        SymbolUse::for_each(ir, self.outermost(ir), |at, path| {
            uses.extend(path.iter().position(|&op| op == symbol).map(|place| (at, place)));
        });
        let mut renamed = HashMap::new();
        for &(at, place) in &uses {
            let mut names: Box<[_]> = at.reference.as_symbol_ref(ir).unwrap_or_default().into();
            names[place] = name;
            renamed.insert(at, Attribute::new(ir, AttributeKind::SymbolRef(names))?);
        }

        let mut users: Vec<Op> = uses.iter().map(|(at, _)| at.user).collect();
        users.dedup();
        if !users.contains(&symbol) {
            users.push(symbol);
        }
        let mut edits = Edits { ops: Vec::new(), values: Vec::new() };
        for user in users {
            let replace = |reference| {
                renamed.get(&SymbolUse { user, reference }).copied().unwrap_or(reference)
            };
            let rename = |all: Attribute| all.replace_symbol_refs(ir, replace);
            let data = Data {
                properties: user.properties(ir).map(rename).transpose()?,
                attributes: rename(user.attributes(ir))?,
            };
            edits.ops.push((user, if user == symbol { data.with_name(ir, name)? } else { data }));
            for value in user.defined_values(ir).filter(|value| value.ty(ir).has_symbol_refs(ir)) {
                edits.values.push((value, value.ty(ir).replace_symbol_refs(ir, replace)?));
            }
        }
        Ok(edits)
    }

    fn outermost(&self, ir: &Ir) -> Op {
        self.op.ancestors(ir).last().unwrap_or(self.op)
    }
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

struct Edits {
    ops: Vec<(Op, Data)>,
    values: Vec<(Value, Type)>,
}

/// What an op is to hold.
struct Data {
    properties: Option<Attribute>,
    attributes: Attribute,
}

impl Data {
    fn of(op: Op, ir: &Ir) -> Self {
        Self { properties: op.properties(ir), attributes: op.attributes(ir) }
    }

    /// Puts a symbol's name where its old one is.
    fn with_name(mut self, ir: &Ir, name: Identifier) -> Result<Self, InvalidValue> {
        let key = Identifier::new(ir, SYMBOL_NAME);
        for all in self.properties.iter_mut().chain([&mut self.attributes]) {
            let mut entries: Box<[_]> = all.as_dictionary(ir).unwrap_or_default().into();
            if let Some(entry) = entries.iter_mut().find(|entry| entry.name == key) {
                entry.value = name.into();
                *all = Attribute::new(ir, AttributeKind::Dictionary(entries))?;
                break;
            }
        }
        Ok(self)
    }

    fn store(self, ir: &mut Ir, op: Op) {
        ir.set_properties(op, self.properties);
        ir.set_attributes(op, self.attributes);
    }
}
