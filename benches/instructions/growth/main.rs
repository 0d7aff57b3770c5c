//! Work that invites quadratic time. `.ci/instructions` counts each shape at two sizes.
//!
//! A shape is a function of the size. It prepares its input, passes the work to `counted`, and
//! checks that the work was done. The shapes are a program of their own, since beside the hot
//! paths they would change what the compiler inlines there.

mod analyses;
mod bytecode;
mod dataflow;
mod edits;
mod inlining;
mod lowering;
mod memref;
mod passes;
mod slots;
mod support;

use iai_callgrind::{Callgrind, EntryPoint, LibraryBenchmarkConfig};

/// A module of its own keeps the public items that the macros make from needing documentation.
mod shapes {
    use iai_callgrind::{library_benchmark, library_benchmark_group};

    use super::{analyses, bytecode, dataflow, edits, inlining, lowering, memref, passes, slots};

    /// Declares the benchmarks `NAME_0` at a shape's size, and `NAME_1` at ten times that.
    macro_rules! shapes {
        ($($module:ident::$name:ident: $size:literal,)+) => {
            #[library_benchmark]
            $(#[benches::$name(($module::$name, $size), ($module::$name, 10 * $size))])+
            fn growth(shape: fn(usize), size: usize) {
                shape(size);
            }
        };
    }

    shapes! {
        passes::cse_mirrored_operands: 300,
        passes::cse_like_nests: 100,
        passes::cse_like_bodies: 50,
        passes::cse_deep_nest: 200,
        passes::cse_graph_user: 200,
        passes::symbol_dce_shared_list: 200,
        passes::symbol_dce_hidden_names: 200,
        passes::canonicalize_guards: 300,
        passes::canonicalize_wide_loop: 300,
        passes::canonicalize_block_chain: 300,
        passes::canonicalize_redundant_arguments: 300,
        memref::nested_scopes: 200,
        memref::reinterpret_each_subview: 200,
        memref::unused_loads_between_stores: 300,
        inlining::chain_of_calls: 200,
        inlining::chain_of_branching_calls: 100,
        inlining::chain_of_checked_results: 500,
        inlining::doubling_calls: 400,
        inlining::calls_in_deep_nest: 200,
        passes::hoist_from_deep_nest: 200,
        passes::hoist_deep_captures: 200,
        passes::lower_many_ifs: 300,
        passes::lower_deep_ifs: 300,
        lowering::wide_call: 200,
        lowering::many_results: 300,
        lowering::many_functions: 200,
        lowering::many_assertions: 200,
        lowering::lower_wide_switch: 300,
        lowering::blocks_in_reverse: 300,
        lowering::lower_deep_calls: 200,
        lowering::chain_of_casts: 300,
        passes::nested_in_annotated_module: 300,
        passes::draw_shared_values: 300,
        passes::unclosed_brackets_in_options: 2000,
        dataflow::sccp_constant_chain: 300,
        dataflow::sccp_wide_switch: 300,
        dataflow::sccp_shift_register: 300,
        dataflow::sccp_many_callers: 300,
        dataflow::sccp_each_module: 300,
        dataflow::dead_values_shift_register: 300,
        dataflow::dead_values_handed_down: 300,
        dataflow::dead_values_deep_nest: 300,
        slots::mem2reg_slots_across_all_blocks: 200,
        slots::mem2reg_wide_switch: 200,
        slots::mem2reg_slot_at_each_depth: 200,
        slots::mem2reg_chain_of_copies: 200,
        slots::sroa_many_buffers: 200,
        slots::liveness_in_nested_loops: 200,
        slots::frontiers_of_nested_loops: 200,
        bytecode::nested_sections: 3000,
        bytecode::uses_before_definition: 300,
        bytecode::load_each_function: 200,
        edits::split_from_the_front: 300,
        edits::display_each_function: 100,
        edits::import_each_function: 200,
        edits::add_attributes: 200,
        edits::append_to_each_case: 200,
        edits::edit_large_dictionaries_in_transactions: 200,
        edits::extend_all_cases: 200,
        edits::attempt_on_each_op: 300,
        edits::add_attributes_in_one_attempt: 300,
        edits::append_to_each_case_in_one_attempt: 500,
        edits::wrap_in_loops: 200,
        edits::rewrite_each_op_alone: 300,
        analyses::symbol_table_in_each_pass: 200,
        analyses::lookup_after_each_rollback: 200,
        analyses::rename_in_shared_list: 200,
        analyses::rename_every_function: 200,
        analyses::uses_in_each_function: 200,
        analyses::common_dominators: 300,
        analyses::dominance_in_deep_nest: 1000,
    }

    library_benchmark_group!(name = two_sizes; benchmarks = growth);
}

use shapes::two_sizes;

iai_callgrind::main!(
    config = LibraryBenchmarkConfig::default().tool(
        Callgrind::with_args(["--cache-sim=no"])
            .entry_point(EntryPoint::Custom("*::support::counted*".into()))
    );
    library_benchmark_groups = two_sizes
);
