//! Whatever edits have done to a program, it can be verified and printed. If it is still valid,
//! the passes keep it so.
//!
//! The edits are never misuse, which the model covers: they break only what the verifier checks.

use ixir::context::{Attribute, Context, NamedAttribute, OpName, Type};
use ixir::ir::{Block, BlockPoint, InsertPoint, Ir, NewOp, Op, Region, Value, Walk};
use ixir::text::{Numbering, ParseOptions, PrintOptions, Printed};
use ixir::threads::Threads;

use super::choices::Choices;
use super::transforms;

const PROGRAMS: [&str; 6] = [
    include_str!("../../fuzz/seeds/text/arith.mlir"),
    include_str!("../../fuzz/seeds/text/branches.mlir"),
    include_str!("../../fuzz/seeds/text/calls.mlir"),
    include_str!("../../fuzz/seeds/text/loops.mlir"),
    include_str!("../../fuzz/seeds/text/memory.mlir"),
    include_str!("../../fuzz/seeds/text/parallel.mlir"),
];

const TYPES: &str = "i0, i1, si8, i200, index, f16, none, () -> (), (i1) -> (i1, i1), tuple<>, \
    vector<[2]xi1>, vector<f32>, tensor<?xi32>, tensor<*xf32>, memref<2xi32>, complex<f32>, !u.t";

const ATTRIBUTES: &str = r#"unit, true, -1, 99, 1 : i32, 1 : i200, 0 : i0, 1.0, "", "a b", @a::@b,
    [], [{}], [{}, {u.a}, {}], [1], {}, i1, () -> (), array<i32>, array<i32: 1, 0, 0>,
    array<i32: -1, 2, 1>, array<i32: 0, 0, 0, 0>, array<i32: 2147483647, 2147483647>, array<i64>,
    array<i64: -9223372036854775808>, array<i64: 0, 0>, dense<1> : vector<2xi32>,
    dense<> : tensor<0xi32>, dense<1.0> : tensor<2xf32>, dense<1> : tensor<2x2xi32>, #u.a"#;

const MOST_EDITS: usize = 12;

/// Edits a program as `script` says, and returns whether it is still valid.
pub(crate) fn run(script: &[u8]) -> bool {
    thread_local!(static START: (Context, Vec<Type>, Vec<Attribute>) = start());
    let (ctx, types, attributes) = START.with(Clone::clone);
    let (mut ir, mut choices) = (Ir::new(&ctx), Choices(script));
    let module = parse(&mut ir, choices.among(&PROGRAMS).unwrap());
    let turn = choices.below(16);
    let mut editor =
        Editor { choices, turn, roots: vec![module], loose: vec![], types, attributes };
    for _ in 0..MOST_EDITS {
        if editor.choices.0.is_empty() {
            break;
        }
        let items = editor.items(&ir);
        editor.edit(&mut ir, &items);
    }
    ir.check_integrity().unwrap();

    let items = editor.items(&ir);
    for &op in &items.ops {
        let error = op.verify(&ir).err().map(|error| error.to_string());
        assert_eq!(error, op.verify_on(&ir, Threads::Always).err().map(|error| error.to_string()));
        assert!(error.is_none_or(|error| !error.ends_with("error: ")));
    }
    for root in editor.roots.clone() {
        show(root.display(&ir));
        let printed = root.display(&ir).with_options(editor.options());
        assert_eq!(printed.threads(Threads::Always).to_string(), printed.to_string());
    }
    let numbering = editor.roots.pop().map(|root| Numbering::new(&ir, root, editor.options()));
    let printable = Vec::from_iter(
        (items.ops.iter().map(|op| op.display(&ir)))
            .chain(items.regions.iter().map(|region| region.display(&ir)))
            .chain(items.blocks.iter().flat_map(|b| [b.display(&ir), b.display_as_operand(&ir)]))
            .chain(items.values.iter().flat_map(|v| [v.display(&ir), v.display_as_operand(&ir)])),
    );
    // A different sixteenth of them each time.
    for item in printable.iter().skip(script.len() % 16).step_by(16) {
        show(item.with_options(editor.options()));
        numbering.iter().for_each(|numbering| show(item.with_numbering(numbering)));
    }
    editor.loose.iter().for_each(|block| show(block.display(&ir)));
    let is_valid = module.is_live(&ir) && module.verify(&ir).is_ok();
    if is_valid {
        transforms::run_all(&mut ir, module, script.len());
    }
    is_valid
}

/// A context, and the types and attributes that edits choose from.
fn start() -> (Context, Vec<Type>, Vec<Attribute>) {
    let mut ir = Ir::new(&Context::new(ixir::dialects::all()));
    let source = format!(r#""u.all"() {{types = [{TYPES}], all = [{ATTRIBUTES}]}} : () -> ()"#);
    let module = parse(&mut ir, &source);
    let holder = module.region(&ir, 0).ops(&ir).next().unwrap();
    let list = |name| holder.attribute(&ir, name).and_then(|all| all.as_array(&ir)).unwrap();
    let types = list("types").iter().map(|ty| ty.as_type(&ir).unwrap()).collect();
    (ir.context().clone(), types, list("all").to_vec())
}

fn parse(ir: &mut Ir, source: &str) -> Op {
    ir.parse_with(source, ParseOptions::new().allow_unregistered_dialects()).unwrap()
}

fn show(item: Printed<'_>) {
    assert!(!item.to_string().is_empty());
}

struct Editor<'a> {
    choices: Choices<'a>,
    turn: usize,
    /// The ops and blocks without a parent.
    roots: Vec<Op>,
    loose: Vec<Block>,
    types: Vec<Type>,
    attributes: Vec<Attribute>,
}

/// All that is live.
struct Items {
    ops: Vec<Op>,
    regions: Vec<Region>,
    blocks: Vec<Block>,
    values: Vec<Value>,
}

impl Editor<'_> {
    fn items(&mut self, ir: &Ir) -> Items {
        self.roots.retain(|op| op.is_live(ir) && op.parent_block(ir).is_none());
        self.loose.retain(|block| block.is_live(ir) && block.parent_region(ir).is_none());
        let tops = self.roots.iter().copied().chain(self.loose.iter().flat_map(|b| b.ops(ir)));
        let ops: Vec<Op> = tops.flat_map(|top| Walk::ops(top).iter(ir)).collect();
        let regions: Vec<_> = ops.iter().flat_map(|op| op.regions(ir)).collect();
        let mut blocks: Vec<_> = regions.iter().flat_map(|region| region.blocks(ir)).collect();
        blocks.extend(&self.loose);
        let arguments = blocks.iter().flat_map(|block| block.arguments(ir));
        let values = ops.iter().flat_map(|op| op.results(ir)).chain(arguments).collect();
        Items { ops, regions, blocks, values }
    }

    /// Makes one edit, unless there is nothing to make it on or it is refused.
    fn edit(&mut self, ir: &mut Ir, items: &Items) -> Option<()> {
        let c = &mut self.choices;
        let (kind, op) = (c.below(26), c.among(&items.ops)?);
        let (value, block) = (c.among(&items.values), c.among(&items.blocks));
        let ty = match c.among(&items.values) {
            Some(like) if c.one_in(2) => like.ty(ir),
            _ => c.among(&self.types)?,
        };
        let (operands, successors) = (op.operand_uses(ir), op.successor_uses(ir));
        let (operands, successors) = (Vec::from_iter(operands), Vec::from_iter(successors));
        match kind {
            0 => ir.set_use(c.among(&operands)?, value?),
            1 => ir.drop_use(c.among(&operands)?),
            2 => ir.insert_operands(op, c.below(operands.len() + 1), &[value?]),
            3 => ir.remove_operands_if(op, |_| c.one_in(2)),
            4 => ir.set_use(c.among(&successors)?, block?),
            5 => ir.drop_use(c.among(&successors)?),
            6 => ir.insert_successors(op, c.below(successors.len() + 1), &[block?]),
            7 => ir.remove_successors_if(op, |_| c.one_in(2)),
            8 => ir.set_type(value?, ty),
            9 => _ = ir.add_argument(block?, ty, op.loc(ir)),
            10 => {
                let argument = c.among(&Vec::from_iter(block?.arguments(ir).enumerate()))?;
                ir.drop_all_uses(argument.1);
                ir.remove_arguments(block?, argument.0..=argument.0);
            }
            11..=14 => {
                let owner = if c.one_in(4) { c.among(&items.ops)? } else { op };
                let name = property(c, ir, owner)?.name;
                let name = String::from_utf8_lossy(name.as_bytes(ir)).into_owned();
                let value = match c.among(&items.ops).filter(|_| c.one_in(3)) {
                    Some(other) => property(c, ir, other)?.value,
                    None => c.among(&self.attributes)?,
                };
                op.properties(ir).map_or(Some(&[][..]), |all| all.as_dictionary(ir))?;
                match kind {
                    11 => _ = ir.remove_property(op, &name),
                    12 => ir.set_attribute(op, &name, value),
                    _ => ir.set_property(op, &name, value),
                }
            }
            15 => ir.set_properties(op, c.among(&self.attributes).filter(|_| c.one_in(2))),
            16 => {
                op.parent_block(ir)?;
                ir.detach_op(op);
                self.roots.push(op);
            }
            17 => {
                block?.parent_region(ir)?;
                ir.detach_block(block?);
                self.loose.push(block?);
            }
            18 => {
                ir.drop_all_op_uses(op);
                ir.try_erase_op(op).ok()?;
            }
            19 => ir.try_clear_region(c.among(&items.regions)?).ok()?,
            20 => {
                let point = c.among(&[InsertPoint::End(block?), InsertPoint::Start(block?)])?;
                ir.try_move_op(op, point).or_else(|_| ir.try_insert_op(op, point)).ok()?;
            }
            21 => ir.try_move_block(block?, BlockPoint::End(c.among(&items.regions)?)).ok()?,
            22 => {
                let (point, new) = (BlockPoint::Start(c.among(&items.regions)?), ir.create_block());
                ir.insert_block(new, point);
            }
            23 => self.roots.push(ir.clone_op(op)),
            _ => return self.rebuild(ir, op, ty),
        }
        Some(())
    }

    /// Moves the op's contents to one with another name, or other numbers of results and regions.
    fn rebuild(&mut self, ir: &mut Ir, op: Op, ty: Type) -> Option<()> {
        let c = &mut self.choices;
        op.parent_block(ir).filter(|_| !op.has_dropped_uses(ir))?;
        let (mut name, mut regions) = (op.name(ir), op.num_regions(ir));
        let mut results = Vec::from_iter(op.result_types(ir));
        match c.below(4) {
            0 => name = c.among(&Vec::<OpName>::from_iter(ir.context().registered_ops()))?,
            1 => regions = c.below(4),
            2 => results.push(ty),
            _ => _ = results.pop(),
        }
        let operands = Vec::from_iter(op.operands(ir));
        let successors = Vec::from_iter(op.successors(ir));
        let new = NewOp::new(name).operands(&operands).results(&results).successors(&successors);
        let new = new.regions(regions).properties(op.properties(ir)).attributes(op.attributes(ir));
        let new = ir.create_op_at(InsertPoint::Before(op), new);
        for (from, to) in Vec::from_iter(op.regions(ir).zip(new.regions(ir))) {
            if let Some((first, last)) = from.entry_block(ir).zip(from.last_block(ir)) {
                ir.splice_blocks(first..=last, BlockPoint::End(to));
            }
        }
        for (from, to) in Vec::from_iter(op.results(ir).zip(new.results(ir))) {
            ir.replace_all_uses_with(from, to);
        }
        ir.drop_all_op_uses(op);
        ir.try_erase_op(op).ok()
    }

    /// The next of all combinations of flags.
    fn options(&mut self) -> PrintOptions {
        self.turn += 1;
        let flags = [
            PrintOptions::debug_info,
            PrintOptions::value_users,
            PrintOptions::local_scope,
            PrintOptions::generic,
        ];
        let chosen = flags.iter().enumerate().filter(|(bit, _)| self.turn >> bit & 1 != 0);
        chosen.fold(PrintOptions::new(), |options, (_, flag)| flag(options))
    }
}

fn property(choices: &mut Choices<'_>, ir: &Ir, op: Op) -> Option<NamedAttribute> {
    choices.among(op.properties(ir)?.as_dictionary(ir)?)
}
