// MLIR's side of the side-by-side benchmark, and the definition of each workload.
//
//   mlir_peer FILE WORKLOAD
//
// Prints the cost, a tab and a checksum. The cost is in nanoseconds per op of
// FILE (`build*`: per op built; `context`: per context; `memory`: bytes per op).
// Equal checksums show that both sides did the same work in the same order. One
// thread, only the core dialects loaded, and one workload a process so that each
// starts on a fresh heap.
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/Support/MemoryBuffer.h"

#include <chrono>
#include <fstream>

using namespace mlir;

namespace {

constexpr size_t kBuiltOps = 1'000'000;

uint64_t mix(uint64_t digest, uint64_t x) { return digest * 31 + x; }

struct Random {
  uint64_t state = 1;
  uint64_t below(uint64_t bound) {
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (state >> 33) % bound;
  }
};

uint64_t countOps(Operation *root) {
  uint64_t count = 0;
  root->walk([&](Operation *) { ++count; });
  return count;
}

void loadDialects(MLIRContext &context) {
  context.loadDialect<arith::ArithDialect, cf::ControlFlowDialect, func::FuncDialect,
                      scf::SCFDialect, ub::UBDialect>();
}

/// A context and, once `parse` has run, the input in it.
struct Input {
  StringRef text;
  MLIRContext context{MLIRContext::Threading::DISABLED};
  OwningOpRef<ModuleOp> module;
  size_t ops = 0; // What the cost is divided by.

  explicit Input(StringRef text) : text(text) {
    context.allowUnregisteredDialects();
    loadDialects(context);
  }
  void parseOnly() {
    module = parseSourceString<ModuleOp>(text, ParserConfig(&context, /*verifyAfterParse=*/false));
    if (!module)
      exit(1);
  }
  Operation *counted() {
    ops = countOps(*module);
    return *module;
  }
  Operation *parse() {
    parseOnly();
    return counted();
  }
};

struct Sample {
  double cost;
  uint64_t checksum;
};

template <typename Fn> double nanoseconds(Fn &&fn) {
  auto start = std::chrono::steady_clock::now();
  fn();
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

/// The fastest of five runs, for workloads that only read.
template <typename Fn> Sample fastest(Fn &&digest) {
  Sample best{INFINITY, 0};
  for (int run = 0; run < 5; ++run)
    best.cost = std::min(best.cost, nanoseconds([&] { best.checksum = digest(); }));
  return best;
}

double statusBytes(StringRef key) {
  std::ifstream status("/proc/self/status");
  for (std::string line; getline(status, line);)
    if (StringRef(line).starts_with(key))
      return 1024.0 * std::stod(line.substr(key.size()));
  exit(1);
}

/// The ops without regions, in post-order.
std::vector<Operation *> leafOps(Operation *root) {
  std::vector<Operation *> ops;
  root->walk([&](Operation *op) {
    if (op->getNumRegions() == 0)
      ops.push_back(op);
  });
  return ops;
}

/// In post-order, each op's block arguments and then its results.
std::vector<Value> allValues(Operation *root) {
  std::vector<Value> values;
  root->walk([&](Operation *op) {
    for (Region &region : op->getRegions())
      for (Block &block : region)
        llvm::append_range(values, block.getArguments());
    llvm::append_range(values, op->getResults());
  });
  return values;
}

uint64_t walkDigest(Operation *root) {
  uint64_t digest = 0;
  root->walk([&](Operation *op) { digest = mix(digest, op->getNumOperands()); });
  return digest;
}

uint64_t usesDigest(ArrayRef<Value> values) {
  uint64_t digest = 0;
  for (Value value : values)
    for (OpOperand &use : value.getUses())
      digest = mix(digest, use.getOperandNumber() + 8 * use.getOwner()->getNumOperands());
  return digest;
}

/// The step at the heart of every rewrite: create, replace all uses, erase.
void replaceWithCopy(Operation *op) {
  Operation *copy = Operation::create(op->getLoc(), op->getName(), op->getResultTypes(),
                                      op->getOperands(), op->getRawDictionaryAttrs(),
                                      op->getPropertiesStorage(), op->getSuccessors(), 0);
  op->getBlock()->getOperations().insert(op->getIterator(), copy);
  op->replaceAllUsesWith(copy);
  op->erase();
}

/// Replaces every leaf op in random order, as a long pipeline scatters them.
Operation *aged(Operation *root) {
  std::vector<Operation *> ops = leafOps(root);
  Random random;
  for (size_t n = ops.size(); n > 1; --n)
    std::swap(ops[n - 1], ops[random.below(n)]);
  llvm::for_each(ops, replaceWithCopy);
  return root;
}

Sample timeWalk(Operation *root) {
  return fastest([&] { return walkDigest(root); });
}

Sample timeUses(Operation *root) {
  std::vector<Value> values = allValues(root);
  return fastest([&] { return usesDigest(values); });
}

/// The checksum is the number of ops left.
Sample timePass(Input &input, std::unique_ptr<Pass> pass) {
  Operation *root = input.parse();
  PassManager manager(&input.context);
  manager.enableVerifier(false);
  manager.addNestedPass<func::FuncOp>(std::move(pass));
  double cost = nanoseconds([&] {
    if (failed(manager.run(root)))
      exit(1);
  });
  return {cost, countOps(root)};
}

/// The rise in peak resident memory while parsing.
Sample memory(Input &input) {
  double before = statusBytes("VmRSS:");
  Operation *root = input.parse();
  return {statusBytes("VmHWM:") - before, countOps(root)};
}

Sample parse(Input &input) {
  double cost = nanoseconds([&] { input.parseOnly(); });
  return {cost, walkDigest(input.counted())};
}

Sample print(Input &input) {
  Operation *root = input.parse();
  std::string text;
  llvm::raw_string_ostream out(text);
  double cost = nanoseconds([&] { root->print(out, OpPrintingFlags().assumeVerified()); });
  uint64_t digest = 0;
  for (unsigned char byte : StringRef(text).rtrim())
    digest = mix(digest, byte);
  return {cost, digest};
}

/// The checksum is 1 if the input verifies, and no longer does with an operand dropped.
Sample verifyAll(Input &input) {
  Operation *root = input.parse();
  bool valid = false;
  double cost = nanoseconds([&] { valid = succeeded(verify(root)); });
  ScopedDiagnosticHandler silence(&input.context, [](Diagnostic &) {});
  std::vector<Operation *> ops = leafOps(root);
  auto last = llvm::find_if(llvm::reverse(ops), [](Operation *op) { return op->getNumOperands(); });
  (*last)->getOpOperand(0).drop();
  return {cost, valid && failed(verify(root))};
}

Sample defs(Input &input) {
  Operation *root = input.parse();
  return fastest([&] {
    uint64_t digest = 0;
    root->walk([&](Operation *op) {
      for (Value operand : op->getOperands()) {
        Operation *def = operand.getDefiningOp();
        digest = mix(digest, def ? 1 + def->getNumOperands() : 0);
      }
    });
    return digest;
  });
}

/// Moves each value's uses to the value before it; the first's go to a spare.
Sample rauw(Input &input) {
  std::vector<Value> values = allValues(input.parse());
  Value spare = input.module->getBody()->addArgument(NoneType::get(&input.context), input.module->getLoc());
  double cost = nanoseconds([&] {
    for (Value value : values) {
      value.replaceAllUsesWith(spare);
      spare = value;
    }
  });
  return {cost, usesDigest(values)};
}

/// Rotates each use-list of two or more uses by one place.
Sample shuffle(Input &input) {
  std::vector<Value> values = allValues(input.parse());
  std::vector<unsigned> indices;
  double cost = nanoseconds([&] {
    for (Value value : values) {
      unsigned count = value.getNumUses();
      if (count < 2)
        continue;
      indices.clear();
      for (unsigned i = 1; i < count; ++i)
        indices.push_back(i);
      indices.push_back(0);
      value.shuffleUseList(indices);
    }
  });
  return {cost, usesDigest(values)};
}

Sample replace(Input &input) {
  Operation *root = input.parse();
  std::vector<Operation *> ops = leafOps(root);
  double cost = nanoseconds([&] { llvm::for_each(ops, replaceWithCopy); });
  return {cost, usesDigest(allValues(root))};
}

Sample cloneAll(Input &input) {
  Operation *root = input.parse();
  OwningOpRef<Operation *> copy;
  double cost = nanoseconds([&] { copy = root->clone(); });
  uint64_t digest = walkDigest(*copy);
  for (Value value : allValues(*copy))
    digest = mix(digest, value.getNumUses());
  return {cost, digest};
}

/// Erases the module; its memory is then free for new ops. The checksum is the
/// fall in the number of live ops, which an engine that counts them reports itself.
Sample eraseAll(Input &input) {
  uint64_t count = countOps(input.parse());
  return {nanoseconds([&] { input.module.release()->erase(); }), count};
}

/// Appends binary ops to one block, with nothing reserved ahead.
Sample build(Input &input) {
  MLIRContext *context = &input.context;
  Location loc = UnknownLoc::get(context);
  Type type = IntegerType::get(context, 32);
  OperationName name("bench.add", context);
  DictionaryAttr none = DictionaryAttr::get(context);
  input.module = ModuleOp::create(loc);
  input.ops = kBuiltOps;
  Block *block = input.module->getBody();
  std::array<Value, 64> recent;
  recent.fill(block->addArgument(type, loc));
  Random random;
  double cost = nanoseconds([&] {
    for (size_t i = 0; i < kBuiltOps; ++i) {
      Value operands[] = {recent[(i + 63) % 64], recent[random.below(64)]};
      Operation *op = Operation::create(loc, name, type, operands, none, nullptr, {}, 0);
      block->push_back(op);
      recent[i % 64] = op->getResult(0);
    }
  });
  return {cost, usesDigest(allValues(*input.module))};
}

/// As `build`, the way a front end does it: through the builder, with a typed op that infers its result.
Sample buildTyped(Input &input) {
  OpBuilder builder(&input.context);
  Location loc = builder.getUnknownLoc();
  input.module = ModuleOp::create(loc);
  input.ops = kBuiltOps;
  Block *block = input.module->getBody();
  builder.setInsertionPointToEnd(block);
  std::array<Value, 64> recent;
  recent.fill(block->addArgument(builder.getI32Type(), loc));
  Random random;
  double cost = nanoseconds([&] {
    for (size_t i = 0; i < kBuiltOps; ++i)
      recent[i % 64] = arith::AddIOp::create(builder, loc, recent[(i + 63) % 64], recent[random.below(64)]);
  });
  return {cost, usesDigest(allValues(*input.module))};
}

/// The fastest of five creations of a context. The checksum counts the dialects that it knows.
Sample createContext(Input &input) {
  input.ops = 1;
  Sample best{INFINITY, 0};
  for (int run = 0; run < 5; ++run) {
    std::optional<MLIRContext> context;
    best.cost = std::min(best.cost, nanoseconds([&] {
      loadDialects(context.emplace(MLIRContext::Threading::DISABLED));
    }));
    StringRef names[] = {"builtin.module", "func.func", "arith.addi", "cf.br", "scf.if", "ub.poison"};
    best.checksum = llvm::count_if(names, [&](StringRef name) { return context->isOperationRegistered(name); });
  }
  return best;
}

const std::pair<StringRef, Sample (*)(Input &)> kWorkloads[] = {
    {"memory", memory},
    {"parse", parse},
    {"print", print},
    {"verify", verifyAll},
    {"build", build},
    {"build_typed", buildTyped},
    {"walk", [](Input &input) { return timeWalk(input.parse()); }},
    {"walk_aged", [](Input &input) { return timeWalk(aged(input.parse())); }},
    {"uses", [](Input &input) { return timeUses(input.parse()); }},
    {"uses_aged", [](Input &input) { return timeUses(aged(input.parse())); }},
    {"defs", defs},
    {"rauw", rauw},
    {"shuffle", shuffle},
    {"replace", replace},
    {"clone", cloneAll},
    {"erase", eraseAll},
    {"cse", [](Input &input) { return timePass(input, createCSEPass()); }},
    {"canonicalize", [](Input &input) { return timePass(input, createCanonicalizerPass()); }},
    {"context", createContext},
};

} // namespace

int main(int argc, char **argv) {
  auto file = llvm::MemoryBuffer::getFile(argc == 3 ? argv[1] : "", false, true, /*IsVolatile=*/true);
  for (auto [name, run] : kWorkloads) {
    if (!file || name != argv[2])
      continue;
    Input input((*file)->getBuffer());
    Sample sample = run(input);
    printf("%.2f\t%lu\n", sample.cost / input.ops, sample.checksum);
    exit(0);
  }
  llvm::errs() << "usage: mlir_peer FILE WORKLOAD\n";
  return 2;
}
