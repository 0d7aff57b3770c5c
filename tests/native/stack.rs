//! Static and dynamic `alloca`.

use crate::run::check;

#[test]
fn slots_are_aligned_and_apart() {
    let mlir = "llvm.func @see(!llvm.ptr, i64, i64)
    llvm.func @f(%n: i64) {
      %1 = llvm.mlir.constant(1 : i64) : i64
      %64 = llvm.mlir.constant(64 : i64) : i64
      %4096 = llvm.mlir.constant(4096 : i64) : i64
      %huge = llvm.mlir.constant(1000000 : i64) : i64
      %a = llvm.alloca %1 x i8 : (i64) -> !llvm.ptr
      %b = llvm.alloca %64 x i8 {alignment = 4096} : (i64) -> !llvm.ptr
      %c = llvm.alloca %huge x i8 {alignment = 64} : (i64) -> !llvm.ptr
      %d = llvm.alloca %n x i8 {alignment = 64} : (i64) -> !llvm.ptr
      %e = llvm.alloca %n x i8 {alignment = 4096} : (i64) -> !llvm.ptr
      llvm.call @see(%a, %1, %1) : (!llvm.ptr, i64, i64) -> ()
      llvm.call @see(%b, %64, %4096) : (!llvm.ptr, i64, i64) -> ()
      llvm.call @see(%c, %huge, %64) : (!llvm.ptr, i64, i64) -> ()
      llvm.call @see(%d, %n, %64) : (!llvm.ptr, i64, i64) -> ()
      llvm.call @see(%e, %n, %4096) : (!llvm.ptr, i64, i64) -> ()
      llvm.return
    }";
    let c = r#"#include <stdio.h>
    #include <string.h>
    char *starts[5], *ends[5];
    int count;
    void f(long);
    void see(char *start, long size, long alignment) {
      int is_good = (long)start % alignment == 0;
      for (int i = 0; i < count; i++) is_good &= start + size <= starts[i] || ends[i] <= start;
      starts[count] = memset(start, -1, size), ends[count++] = start + size;
      printf("%d", is_good);
    }
    int main(void) { for (long n = 1; n < 100000; n *= 21) count = 0, f(n); }"#;
    check(mlir, c, &"1".repeat(20));
}

/// `rounds` times, `@chain` links ten blocks of `size` bytes between a save and a restore, and gives
/// them to `@walk`. It then gives `@leave` one more, and returns in one of two places.
const CHAIN: &str = "llvm.func @walk(!llvm.ptr, i64)
llvm.func @leave(!llvm.ptr)
llvm.func @chain(%size: i64, %rounds: i64) {
  %0 = llvm.mlir.constant(0 : i64) : i64
  %1 = llvm.mlir.constant(1 : i64) : i64
  %10 = llvm.mlir.constant(10 : i64) : i64
  %null = llvm.mlir.zero : !llvm.ptr
  %kept = llvm.alloca %size x i8 : (i64) -> !llvm.ptr
  llvm.store %null, %kept : !llvm.ptr, !llvm.ptr
  %is_idle = llvm.icmp \"eq\" %rounds, %0 : i64
  llvm.cond_br %is_idle, ^idle, ^round(%rounds : i64)
^idle:
  llvm.return
^round(%left: i64):
  %mark = llvm.intr.stacksave : !llvm.ptr
  llvm.br ^link(%kept, %10 : !llvm.ptr, i64)
^link(%earlier: !llvm.ptr, %i: i64):
  %block = llvm.alloca %size x i8 : (i64) -> !llvm.ptr
  llvm.store %earlier, %block : !llvm.ptr, !llvm.ptr
  %j = llvm.sub %i, %1 : i64
  %is_linked = llvm.icmp \"eq\" %j, %0 : i64
  llvm.cond_br %is_linked, ^linked, ^link(%block, %j : !llvm.ptr, i64)
^linked:
  llvm.call @walk(%block, %size) : (!llvm.ptr, i64) -> ()
  llvm.intr.stackrestore %mark : !llvm.ptr
  %fewer = llvm.sub %left, %1 : i64
  %is_done = llvm.icmp \"eq\" %fewer, %0 : i64
  llvm.cond_br %is_done, ^done, ^round(%fewer : i64)
^done:
  %last = llvm.alloca %10 x i64 : (i64) -> !llvm.ptr
  llvm.call @leave(%last) : (!llvm.ptr) -> ()
  llvm.return
}";

/// Counts the blocks that are live. The C library's own calls of `malloc` are not counted.
const COUNTING: &str = r#"#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void *__libc_malloc(size_t), __libc_free(void *), chain(long, long);
_Thread_local long is_counting, live, most, depth;
_Thread_local jmp_buf *escape;
void *malloc(size_t size) { if (is_counting && ++live > most) most = live; return __libc_malloc(size); }
void free(void *block) { live -= is_counting; __libc_free(block); }
void walk(void **block, long size) {
  if (depth > 0) depth--, chain(size, 1);
  int length = 0;
  for (; block; block = *block) length++, memset(block + 1, -1, size - 8);
  if (length != 11) abort();
}
void leave(void *block) { if (escape) longjmp(*escape, 1); }
"#;

#[test]
fn dynamic_memory_is_freed_by_restores_and_returns() {
    let main = r#"void *run(void *size) {
      is_counting = 1;
      chain((long)size, 0), chain((long)size, 1000);
      long flat = most;
      depth = 300, chain((long)size, 2);
      is_counting = 0;
      return (void *)(100 * flat + live);
    }
    int main(void) {
      long sizes[] = {8, 100, 5000, 5000}, result;
      pthread_t threads[4];
      for (int i = 0; i < 4; i++) pthread_create(threads + i, 0, run, (void *)sizes[i]);
      for (int i = 0; i < 4; i++) pthread_join(threads[i], (void **)&result), printf("%ld %ld\n", result / 100, result % 100);
    }"#;
    check(CHAIN, &format!("{COUNTING}{main}"), "0 0\n7 0\n11 0\n11 0\n");
}

#[test]
fn memory_stays_flat_under_longjmp() {
    let main = r#"int main(void) {
      jmp_buf here;
      is_counting = 1, escape = &here;
      for (volatile int i = 0; i < 1000; i++) if (!setjmp(here)) chain(5000, 1);
      escape = 0, chain(5000, 1);
      is_counting = 0;
      printf("%ld %ld", most, live);
    }"#;
    check(CHAIN, &format!("{COUNTING}{main}"), "11 0");
}

#[test]
fn memory_stays_flat_under_longjmp_from_more_frames_than_the_table_has_buckets() {
    let main = r#"void from_depth(int depth) {
      jmp_buf here;
      volatile char padding[16 * depth];
      padding[0] = 0, escape = &here;
      if (!setjmp(here)) chain(600, 1);
    }
    int main(void) {
      long left[3];
      is_counting = 1;
      for (int round = 0; round < 3; left[round++] = live)
        for (int depth = 1; depth <= 3000; depth++) from_depth(depth);
      is_counting = 0;
      printf("%ld %ld %ld", left[0], left[1], left[2]);
    }"#;
    check(CHAIN, &format!("{COUNTING}{main}"), "6000 6000 6000");
}

#[test]
fn an_access_outside_a_slot_compiles_if_it_is_never_run() {
    let mlir = "llvm.func @f(%is_wild: i1, %x: i64) -> i64 {
      %1 = llvm.mlir.constant(1 : i64) : i64
      %slot = llvm.alloca %1 x i64 : (i64) -> !llvm.ptr
      llvm.store %x, %slot : i64, !llvm.ptr
      llvm.cond_br %is_wild, ^wild, ^done
    ^wild:
      %before = llvm.getelementptr %slot[-100000] : (!llvm.ptr) -> !llvm.ptr, i64
      %after = llvm.getelementptr %slot[100000] : (!llvm.ptr) -> !llvm.ptr, i64
      llvm.store %after, %before : !llvm.ptr, !llvm.ptr
      llvm.store %before, %after : !llvm.ptr, !llvm.ptr
      llvm.br ^done
    ^done:
      %same = llvm.load %slot : !llvm.ptr -> i64
      llvm.return %same : i64
    }";
    let c = r#"#include <stdio.h>
    long f(_Bool, long);
    int main(void) { printf("%ld", f(0, 7)); }"#;
    check(mlir, c, "7");
}
