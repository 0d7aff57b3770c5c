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

/// For each symbol table in which a pattern has looked, where its symbols are.
///
/// Patterns replace symbols by others of the same names, so a symbol may have been erased. Its name
/// is still taken.
#[derive(Default)]
struct Tables(SparseMap<Op, HashMap<Identifier, Op>>);

impl Tables {
    fn symbols(&mut self, ir: &Ir, table: Op) -> &mut HashMap<Identifier, Op> {
        self.0.entry(table).or_insert_with(|| {
            let ops = table.region(ir, 0).blocks(ir).flat_map(|block| block.ops(ir));
            ops.filter_map(|op| Some((op.symbol_name(ir)?, op))).collect()
        })
    }
}

/// Records a symbol that a pattern has created, so that lookups find it.
pub(super) fn record_symbol(cx: &mut Converter<'_>, symbol: Op) {
    let (Tables(tables), ir) = cx.state();
    let symbols = symbol.parent_op(ir).and_then(|table| tables.get_mut(&table));
    if let (Some(symbols), Some(name)) = (symbols, symbol.symbol_name(ir)) {
        symbols.insert(name, symbol);
    }
}

/// For some ops with regions, the nearest symbol table that is the op or is around it.
#[derive(Default)]
struct NearestTables(SparseMap<Op, Op>);

/// Takes amortised constant time.
pub(super) fn symbol_table_around(cx: &mut Converter<'_>, user: Op) -> Option<Op> {
    let (NearestTables(nearest), ir) = cx.state();
    let found = user.ancestors(ir).skip(1).enumerate().find_map(|(depth, op)| {
        let own = op.has_trait(ir, Trait::SymbolTable).then_some(op);
        Some((depth, own.or_else(|| nearest.get(&op).copied().filter(|table| table.is_live(ir)))?))
    });
    let Some((depth, table)) = found else { return cx.decline("it is in no symbol table") };
    // Most ops are directly in a function, which is not worth an entry.
    if depth > 1 {
        nearest.extend(user.ancestors(ir).skip(1).take(depth).map(|op| (op, table)));
    }
    Some(table)
}

/// The op in `table` that has this name, or had it before it was replaced.
pub(super) fn lookup(cx: &mut Converter<'_>, table: Op, name: impl AsRef<[u8]>) -> Option<Op> {
    let (tables, ir) = cx.state::<Tables>();
    tables.symbols(ir, table).get(&Identifier::new(ir, name)).copied()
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
