//! Lowering cf and ub.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::build::{call, constant_attribute, pointer_type, poison};
use super::prototypes::{Key, Prototype, entries_of};
use super::symbols::{add_symbol, can_call, declare_function, lookup, symbol_table_around};
use crate::context::{Identifier, NamedAttribute, OpName, Type};
use crate::convert::{Conversion, Converter, Operands};
use crate::dialects::llvm::{self, FunctionType, VoidType};
use crate::dialects::{cf, ub};
use crate::ir::{Block, BlockPoint, Build, InsertPoint, Ir, Op, SparseMap, Value};
use crate::lower::scf_to_cf::why_block_cannot_split;

/// Each pair has the same operands, successors and properties.
const TERMINATORS: [(&str, &str); 4] = [
    ("cf.br", "llvm.br"),
    ("cf.cond_br", "llvm.cond_br"),
    ("cf.switch", "llvm.switch"),
    ("ub.unreachable", "llvm.unreachable"),
];

pub(super) fn add_patterns(conversion: &mut Conversion) {
    for (old, new) in TERMINATORS {
        conversion.add_for(old, move |op, operands, cx| terminator(op, operands, cx, new));
    }
    conversion.add(assertion).add(poison_value);
}

fn terminator(op: Op, operands: &Operands, cx: &mut Converter<'_>, name: &str) -> Option<()> {
    let is_one_to_one = operands.all().len() == op.num_operands(cx);
    let is_converted = |&value: &Value| {
        let ty = value.ty(cx);
        cx.types().is_legal(ty)
    };
    if !is_one_to_one || !operands.all().iter().all(is_converted) {
        return cx.decline("the arguments of a successor cannot be converted");
    }
    let prototype = Prototype::cached(cx, Key::replacing(op, cx), |cx| {
        let new = OpName::new(cx, name);
        let mut entries =
            [op.properties(cx), Some(op.attributes(cx))].map(|all| entries_of(cx, all)).concat();
        for entry in &mut entries {
            match entry.name.as_bytes(cx) {
                b"case_values" => entry.value = constant_attribute(cx, entry.value)?,
                // The attributes of a loop reach its back edge only with a dialect's prefix.
                b"llvm.loop_annotation" => {
                    let renamed = NamedAttribute::new(cx, "loop_annotation", entry.value);
                    *entry = if new.has_property(cx, renamed.name) { renamed } else { *entry };
                }
                _ => {}
            }
        }
        Prototype::new(cx, name, &entries, None)
    })?;
    let targets: SmallVec<[Block; 2]> = op.successors(cx).collect();
    prototype.branch(cx, operands.all(), &targets);
    cx.rewriter().erase_op(op);
    Some(())
}

fn poison_value(op: ub::Poison, _: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    if op.value(cx) != ub::PoisonKind::Full {
        return cx.decline("LLVM has no such poison");
    }
    let ty = op.result(cx).ty(cx);
    let types = cx.types().convert(ty).or_else(|| cx.decline("its type cannot be converted"))?;
    let values: SmallVec<[Value; 2]> = types.into_iter().map(|ty| poison(cx, ty)).collect();
    cx.replace_op_with_many(*op, &[&values]);
    Some(())
}

/// Branches to a block that prints the message and aborts.
fn assertion(op: cf::Assert, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let (block, region) = (op.parent_block(cx)?, op.parent_region(cx)?);
    if let Some(problem) = why_block_cannot_split(*op, cx) {
        return cx.decline(problem);
    }
    let table = symbol_table_around(cx, *op)?;
    let (int, void, pointer) = (Type::integer(cx, 32), *VoidType::get(cx), pointer_type(cx));
    let [c_type, mlir_type, abort_type] =
        [(int, vec![pointer]), (void, vec![pointer]), (void, vec![])].map(|(result, inputs)| {
            FunctionType::new(cx, result, inputs, false).expect("it is valid")
        });
    // MLIR declares `puts` without its result.
    let puts_type = if can_call(cx, table, "puts", c_type) { c_type } else { mlir_type };
    // `abort` need not flush the output, and the message would be lost in a pipe.
    let calls = [("puts", puts_type), ("fflush", c_type), ("abort", abort_type)];
    if let Some((name, _)) = calls.into_iter().find(|&(name, ty)| !can_call(cx, table, name, ty)) {
        return cx.decline(format_args!("'@{name}' is defined with another type"));
    }

    let rest = cx.rewriter().split_block(InsertPoint::After(*op));
    let failure = cx.create_block(BlockPoint::End(region), &[]);
    cx.set_insert_point(InsertPoint::End(block));
    llvm::CondBr::build(cx, operands.single(0), &[], &[], rest, failure);
    cx.set_insert_point(InsertPoint::End(failure));
    let message = message_global(cx, table, op.message(cx));
    let message = llvm::AddressOf::create(cx, message).result(cx);
    let all_streams = llvm::Zero::build(cx, pointer).result(cx);
    for ((name, ty), argument) in calls.into_iter().zip([Some(message), Some(all_streams), None]) {
        let function = declare_function(cx, *op, name, ty)?;
        call(cx, function, ty, argument.as_slice());
    }
    llvm::Unreachable::build(cx);
    cx.rewriter().erase_op(*op);
    Some(())
}

/// The globals for messages in each symbol table.
#[derive(Default)]
struct Messages {
    by_table: SparseMap<Op, TableMessages>,
}

#[derive(Default)]
struct TableMessages {
    globals: HashMap<Identifier, Op>,
    /// All names with lower numbers are taken.
    next: usize,
}

/// Finds or adds the global for `message`. One from an earlier conversion is reused, so the result
/// is the same whether a module is converted at once or in batches.
fn message_global(cx: &mut Converter<'_>, table: Op, message: Identifier) -> Op {
    let text = Identifier::new(cx, [message.as_bytes(cx), &[0]].concat());
    loop {
        let messages = cx.state::<Messages>().0.by_table.entry(table).or_default();
        if let Some(&global) = messages.globals.get(&text) {
            return global;
        }
        let name = format!("assert_msg_{}", messages.next);
        messages.next += 1;
        let (symbol, held) = match lookup(cx, table, &name) {
            Some(symbol) => (symbol, constant_string(cx, symbol)),
            None => {
                let bytes = text.as_bytes(cx).to_vec();
                (add_symbol(cx, table, |cx| *llvm::Global::string(cx, &name, &bytes)), Some(text))
            }
        };
        if let Some(held) = held {
            let messages = cx.state::<Messages>().0.by_table.entry(table).or_default();
            messages.globals.entry(held).or_insert(symbol);
        }
    }
}

/// The bytes of a global such as [`llvm::Global::string`] builds.
fn constant_string(ir: &Ir, symbol: Op) -> Option<Identifier> {
    let global = symbol.is_live(ir).then(|| symbol.cast::<llvm::Global>(ir))??;
    let is_plain = global.is_constant(ir)
        && global.linkage(ir) == llvm::Linkage::Private
        && global.address_space(ir) == 0;
    let bytes = global.value(ir).filter(|_| is_plain)?.as_bytes(ir)?;
    Some(Identifier::new(ir, bytes))
}
