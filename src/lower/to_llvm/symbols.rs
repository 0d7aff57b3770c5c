//! Finding and adding the symbols that lowered code refers to, such as `malloc`.

use hashbrown::HashMap;

use crate::context::{Identifier, Location};
use crate::convert::Converter;
use crate::definition::{Symbol, Trait};
use crate::dialects::{func, llvm};
use crate::ir::{Build, InsertPoint, Ir, Op, Region, SparseMap};

/// Makes sure that `user` can call the function `name`, and gives its symbol. Unless the symbol table
/// around `user` has the function, it is declared at the start of that table.
///
/// It [declines](Converter::decline), with nothing changed, if there is no such table or the name
/// belongs to something of another type. A declaration is an edit, so a pattern calls this after its
/// other checks. The first call for a table is linear in its symbols.
#[doc(alias = "lookupOrCreateFn")]
#[track_caller]
pub fn declare_function(
    cx: &mut Converter<'_>,
    user: Op,
    name: &str,
    ty: llvm::FunctionType,
) -> Option<Symbol> {
    find_or_add(cx, user, name, ty, |_, _| {})
}

/// Like [`declare_function`], for a helper of the lowering. A new one has internal linkage, and `fill`
/// builds its blocks.
pub(super) fn define_function(
    cx: &mut Converter<'_>,
    user: Op,
    name: &str,
    ty: llvm::FunctionType,
    fill: impl FnOnce(&mut Converter<'_>, Region),
) -> Option<Symbol> {
    find_or_add(cx, user, name, ty, |cx, function| {
        function.set_linkage(cx, llvm::Linkage::Internal);
        fill(cx, function.body(cx));
    })
}

/// Whether [`declare_function`] would succeed for an op in `table`.
pub(super) fn can_call(
    cx: &mut Converter<'_>,
    table: Op,
    name: &str,
    ty: llvm::FunctionType,
) -> bool {
    lookup(cx, table, name).is_none_or(|symbol| has_type(cx, symbol, ty))
}

fn find_or_add(
    cx: &mut Converter<'_>,
    user: Op,
    name: &str,
    ty: llvm::FunctionType,
    finish: impl FnOnce(&mut Converter<'_>, llvm::Func),
) -> Option<Symbol> {
    let table = symbol_table_around(cx, user)?;
    match lookup(cx, table, name) {
        Some(symbol) if has_type(cx, symbol, ty) => {}
        Some(_) => return cx.decline(format_args!("'@{name}' is defined with another type")),
        None => {
            add_symbol(cx, table, |cx| {
                let function = llvm::Func::create(cx, name, ty);
                finish(cx, function);
                *function
            });
        }
    }
    Some(Symbol::new(cx, name))
}

/// What patterns have found out about symbol tables.
#[derive(Default)]
struct Tables {
    /// The symbols of each table in which a pattern has looked. One that has been replaced, and whose
    /// replacement has not been [recorded](record_symbol), is erased but still has its name.
    symbols: SparseMap<Op, HashMap<Identifier, Op>>,
    /// For ops with regions, the nearest table around them.
    nearest: SparseMap<Op, Op>,
}

impl Tables {
    fn symbols(&mut self, ir: &Ir, table: Op) -> &mut HashMap<Identifier, Op> {
        self.symbols.entry(table).or_insert_with(|| {
            let ops = table.region(ir, 0).single_block(ir).into_iter().flat_map(|own| own.ops(ir));
            ops.filter_map(|op| Some((op.symbol_name(ir)?, op))).collect()
        })
    }

    /// An unknown op counts if it holds symbols.
    fn is_table(&mut self, ir: &Ir, op: Op) -> bool {
        if op.name(ir).is_registered(ir) {
            return op.has_trait(ir, Trait::SymbolTable);
        }
        op.num_regions(ir) == 1 && !self.symbols(ir, op).is_empty()
    }

    /// The nearest table around `user`, in amortised constant time.
    fn around(&mut self, ir: &Ir, user: Op) -> Option<Op> {
        let outer = user.ancestors(ir).skip(1);
        let (depth, table) = outer.clone().enumerate().find_map(|(depth, op)| {
            let table = if self.is_table(ir, op) { op } else { *self.nearest.get(&op)? };
            table.is_live(ir).then_some((depth, table))
        })?;
        self.nearest.extend(outer.take(depth).map(|op| (op, table)));
        Some(table)
    }
}

/// Records a symbol that a pattern has created, so that lookups find it.
pub(super) fn record_symbol(cx: &mut Converter<'_>, symbol: Op) {
    let (tables, ir) = cx.state::<Tables>();
    let symbols = symbol.parent_op(ir).and_then(|table| tables.symbols.get_mut(&table));
    if let (Some(symbols), Some(name)) = (symbols, symbol.symbol_name(ir)) {
        symbols.insert(name, symbol);
    }
}

pub(super) fn symbol_table_around(cx: &mut Converter<'_>, user: Op) -> Option<Op> {
    let (tables, ir) = cx.state::<Tables>();
    tables.around(ir, user).or_else(|| cx.decline("it is in no symbol table"))
}

/// The op in `table` that has this name, or had it before it was replaced.
pub(super) fn lookup(cx: &mut Converter<'_>, table: Op, name: impl AsRef<[u8]>) -> Option<Op> {
    let (tables, ir) = cx.state::<Tables>();
    tables.symbols(ir, table).get(&Identifier::new(ir, name)).copied()
}

/// The op that `user` means by `symbol`. As in the verifier, a search goes on outward from an unknown
/// op, which may be no symbol table after all.
pub(super) fn resolve(cx: &mut Converter<'_>, user: Op, symbol: Symbol) -> Option<Op> {
    let (tables, ir) = cx.state::<Tables>();
    let mut inner = user;
    while let Some(table) = tables.around(ir, inner) {
        match tables.symbols(ir, table).get(&symbol.name(ir)) {
            Some(&found) if found.is_live(ir) => return Some(found),
            None if !table.name(ir).is_registered(ir) => inner = table,
            _ => break,
        }
    }
    cx.decline("its symbol is not defined")
}

/// Builds a symbol, whose name must be free, at the start of `table`.
pub(super) fn add_symbol(
    cx: &mut Converter<'_>,
    table: Op,
    build: impl FnOnce(&mut Converter<'_>) -> Op,
) -> Op {
    let block = table.region(cx, 0).entry_block(cx).expect("a symbol table has a block");
    let location = cx.loc();
    cx.set_loc(Location::unknown(cx));
    let symbol = cx.with_insert_point(InsertPoint::Start(block), build);
    record_symbol(cx, symbol);
    cx.set_loc(location);
    symbol
}

/// Whether `symbol` is a function of this type, or will be once it is lowered.
fn has_type(cx: &mut Converter<'_>, symbol: Op, ty: llvm::FunctionType) -> bool {
    if !symbol.is_live(cx) {
        return false;
    }
    if let Some(function) = symbol.cast::<llvm::Func>(cx) {
        return function.function_type(cx) == ty;
    }
    let Some(function) = symbol.cast::<func::Func>(cx) else {
        return false;
    };
    let own = function.function_type(cx);
    let (inputs, results) = (own.inputs(cx).to_vec(), own.results(cx).to_vec());
    cx.types().convert_all(inputs) == Some(ty.inputs(cx))
        && cx.types().convert_all(results) == Some(Vec::from_iter(ty.non_void_result(cx)))
}
