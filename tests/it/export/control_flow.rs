//! Branches, and block arguments as phis.

use super::{check, check_body};

#[test]
fn a_loop_has_a_phi_for_each_argument() {
    check_body(
        "%one = llvm.mlir.constant(1 : i32) : i32
         llvm.br ^loop(%one, %x : i32, f32)
       ^loop(%count: i32, %y: f32):
         %next = llvm.add %count, %one : i32
         llvm.cond_br %b, ^loop(%next, %y : i32, f32), ^exit
       ^exit:",
        "br label %8
       8:
         %9 = phi i32 [ 1, %7 ], [ %11, %8 ]
         %10 = phi float [ %3, %7 ], [ %10, %8 ]
         %11 = add i32 %9, 1
         br i1 %0, label %8, label %12",
    );
}

#[test]
fn a_second_edge_with_arguments_takes_a_detour() {
    check_body(
        "%two = llvm.mlir.constant(2 : i32) : i32
         llvm.switch %i : i32, ^exit [1: ^join(%i : i32), -2: ^join(%two : i32), 3: ^exit]
       ^join(%r: i32):
         llvm.br ^exit
       ^exit:",
        "switch i32 %1, label %10 [
           i32 1, label %8
           i32 -2, label %11
           i32 3, label %10
         ]
       8:
         %9 = phi i32 [ %1, %7 ], [ 2, %11 ]
         br label %10
       10:
         ret void
       11:
         br label %8
       }",
    );
}

#[test]
fn blocks_may_be_unreachable_or_out_of_order() {
    check_body(
        "llvm.br ^define
       ^use:
         %1 = llvm.add %0, %0 : i32
         llvm.unreachable
       ^define:
         %0 = llvm.freeze %i : i32
         llvm.br ^use
       ^dead(%never: i64):",
        "8:
           %9 = add i32 %11, %11
           unreachable
         10:
           %11 = freeze i32 %1
           br label %8
         12:
           %13 = phi i64",
    );
}

#[test]
fn a_landing_pad_has_constant_clauses() {
    check_body(
        "%g = llvm.mlir.addressof @g : !llvm.ptr
         %none = llvm.mlir.undef : !llvm.array<1 x ptr>
         %filter = llvm.insertvalue %g, %none[0] : !llvm.array<1 x ptr>
         %r = llvm.invoke @unary(%i) to ^normal unwind ^pad(%i : i32) : (i32) -> i32
       ^pad(%saved: i32):
         %e = llvm.landingpad cleanup (catch %g : !llvm.ptr) (filter %filter : !llvm.array<1 x ptr>) : i32
         llvm.resume %e : i32
       ^normal:
         llvm.store %r, %p : i32, !llvm.ptr",
        "%9 = invoke i32 @unary(i32 %1) to label %13 unwind label %10
       10:
         %11 = phi i32 [ %1, %7 ]
         %12 = landingpad i32 cleanup catch ptr @g filter [1 x ptr] [ptr @g]
         resume i32 %12
       13:
         store i32 %9, ptr %4",
    );
}

#[test]
fn a_later_global_can_hold_the_address_of_a_block_by_any_of_its_tags() {
    check(
        "llvm.func @f(%p: !llvm.ptr, %i: i32) {
           llvm.indirectbr %p : !llvm.ptr, [^next(%i : i32), ^next(%i : i32)]
         ^next(%j: i32):
           llvm.blocktag <id = 4>
           llvm.blocktag <id = 9>
           llvm.return
         }
         llvm.mlir.global private @target() : !llvm.ptr {
           %0 = llvm.blockaddress <function = @f, tag = <id = 9>> : !llvm.ptr
           llvm.return %0 : !llvm.ptr
         }",
        "indirectbr ptr %0, [label %tag4, label %tag4]
       tag4:
         %4 = phi i32 [ %1, %2 ], [ %1, %2 ]
         ret void
       }
       @target = private global ptr blockaddress(@f, %tag4)",
    );
}
