// Ops of each shape, trait and effect. `regenerate.py` makes the JSON that the tests load.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def T : Dialect {
  let name = "t";
  let cppNamespace = "::demo::t";
}
class T_Op<string name, list<Trait> traits = []> : Op<T, name, traits>;
class Unary<string name, list<Trait> traits> : T_Op<name, traits> {
  let arguments = (ins I32:$input);
  let results = (outs I32:$result);
  let assemblyFormat = "$input attr-dict";
}
class Holder<string name, list<Trait> traits> : T_Op<name, traits> {
  let results = (outs Variadic<I32>:$values);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$body attr-dict (`:` type($values)^)?";
}

// Other dialects, as an included file brings them.

def Arith : Dialect { let name = "arith"; }
def Arith_ExtraOp : Op<Arith, "extra">;
def Mentioned : Dialect { let name = "mentioned"; }
def Old : Dialect {
  let name = "old";
  let usePropertiesForAttributes = 0;
}
def Old_TagOp : Op<Old, "tag", [AttrSizedOperandSegments]> {
  let arguments = (ins I32Attr:$tag, Variadic<I32>:$a, Variadic<I32>:$b);
  let assemblyFormat = "$tag `(` $a `)` `(` $b `)` attr-dict";
}

// Shapes.

def T_SegmentsOp : T_Op<"segments", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<I32>:$all, Optional<I1>:$mask, DefaultValuedAttr<I64Attr, "3">:$n);
  let assemblyFormat = "`[` $all `]` (`if` $mask^)? attr-dict";
}
def T_NegatedOp : T_Op<"negated"> {
  let arguments = (ins DefaultValuedAttr<I64Attr, "-1">:$a, DefaultValuedAttr<I64Attr, "-1u">:$b,
                       DefaultValuedAttr<I64Attr, "-0x80000000">:$c);
}
def T_CppDefaultsOp : T_Op<"cpp_defaults"> {
  let arguments = (ins DefaultValuedAttr<I64Attr, "usual()">:$a, DefaultValuedAttr<I64Attr, "usual()">:$b);
  let assemblyFormat = "$a (`and` $b^)? attr-dict";
}
def T_CppFlagOp : T_Op<"cpp_flag"> {
  let arguments = (ins DefaultValuedProp<UnitProp, "usual()">:$flag);
  let assemblyFormat = "(`on` $flag^)? attr-dict";
}
def T_ZipOp : T_Op<"zip", [SameVariadicOperandSize]> {
  let arguments = (ins Variadic<I32>:$keys, I1:$flag, Variadic<F32>:$values);
  let assemblyFormat = "`[` $keys `]` $flag `[` $values `]` attr-dict";
}
def T_UnnamedOp : T_Op<"unnamed"> {
  let arguments = (ins I32, F32);
  let results = (outs I1);
}
def T_WrapOp : T_Op<"wrap"> { let results = (outs AnyTuple:$result); }
def T_JumpOp : T_Op<"jump", [Terminator]> {
  let successors = (successor AnySuccessor:$first, VariadicSuccessor<AnySuccessor>:$others);
  let assemblyFormat = "$first `[` $others `]` attr-dict";
}
def T_ByHandOp : T_Op<"by_hand", [Pure]> {
  let results = (outs I32:$result);
  let hasCustomAssemblyFormat = 1;
}
def T_TwoListsOp : T_Op<"two_lists"> {
  let regions = (region VariadicRegion<AnyRegion>:$a, VariadicRegion<AnyRegion>:$b);
}

// Regions.

def T_EndOp : T_Op<"end", [Pure, Terminator, ParentOneOf<["ScopeOp", "::demo::t::SealedOp"]>]> {
  let arguments = (ins Variadic<I32>:$values);
  let assemblyFormat = "attr-dict $values";
}
def T_ScopeOp : Holder<"scope", [RecursiveMemoryEffects, RecursivelySpeculatable, OpAsmOpInterface,
                                 SingleBlockImplicitTerminator<"t::EndOp">]> {
  let extraClassDeclaration = [{ static StringRef getDefaultDialect() { return "t"; } }];
}
def T_SealedOp : Holder<"sealed", [IsolatedFromAbove]>;
def T_ForeignEndOp : Holder<"foreign_end", [SingleBlockImplicitTerminator<"other::EndOp">]>;
def T_GraphOp : Holder<"graph", [GraphRegionNoTerminator]>;
def T_AnyKindOp : Holder<"any_kind", [NoTerminator, DeclareOpInterfaceMethods<RegionKindInterface>]>;
def T_OrderedOp : Holder<"ordered", [NoTerminator]>;
def T_SizedOp : T_Op<"sized", [NoTerminator]> {
  let regions = (region SizedRegion<1>:$body);
}
def T_NameOp : T_Op<"name", [Pure, Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility);
  let assemblyFormat = "$sym_name attr-dict";
}
def T_KeptNameOp : T_Op<"kept_name", [DeclareOpInterfaceMethods<Symbol, ["canDiscardOnUseEmpty"]>]> {
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility);
  let assemblyFormat = "$sym_name attr-dict";
}

def Lane : AttrDef<T, "Lane"> { let mnemonic = "lane"; }

// Effects.

class OwnTrait<string name> : NativeOpTrait<name> { let cppNamespace = "::demo::t"; }
def Queue : Resource<"::demo::t::Queue">;

def T_PureOp : Unary<"pure", [Pure]>;
def T_SilentOp : Unary<"silent", []>;
def T_MayTrapOp : Unary<"may_trap", [NoMemoryEffect]>;
def T_SometimesOp : Unary<"sometimes", [Pure, DeclareOpInterfaceMethods<ConditionallySpeculatable>]>;
def T_PlacedOp : Unary<"placed", [Pure, HasParent<"other::LoopOp">]>;
def T_InCppOp : Unary<"in_cpp", [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]>;
def T_NestedInCppOp : Holder<"nested_in_cpp", [NoTerminator, RecursiveMemoryEffects,
                                               DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]>;
def T_LookalikeOp : Unary<"lookalike", [OwnTrait<"HasRecursiveMemoryEffects">, OwnTrait<"IsTerminator">]>;
def T_SendOp : Unary<"send", [MemoryEffects<[MemWrite<Queue>]>]>;
def T_LoadOp : Unary<"load", []> { let arguments = (ins Arg<I32, "", [MemRead]>:$input); }
def T_NewOp : Unary<"new", []> { let results = (outs Res<I32, "", [MemAlloc]>:$result); }
def T_SumOp : T_Op<"sum", [Pure, Commutative]> { let arguments = (ins I32:$a, I32:$b); }
def T_ShiftedSumOp : T_Op<"shifted_sum", [Pure, Commutative]> {
  let arguments = (ins I32:$a, I32:$b, I8:$shift);
}
def T_ConstantOp : T_Op<"constant", [Pure, ConstantLike, AllTypesMatch<["value", "result"]>]> {
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict $value";
}

// Type rules.

def Box : TypeDef<T, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "::mlir::Type":$content_type);
  let assemblyFormat = "`<` $content_type `>`";
  let builders = [TypeBuilderWithInferredContext<(ins "::mlir::Type":$content),
                                                 "return $_get(content.getContext(), content);">];
}
class Derived<string name, string code_> : T_Op<name, [TypesMatchWith<"", "input", "result", code_>]> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}
def T_ElementOp : Derived<"element", "::llvm::cast<::mlir::ShapedType>($_self).getElementType()">;
def T_MaskOp : Derived<"mask",
  "cast<VectorType>($_self).cloneWith({}, IntegerType::get($_self.getContext(), 1))">;
def T_RowOp : Derived<"row", "VectorType(VectorType::Builder(cast<VectorType>($_self)).dropDim(0))">;
def T_BoxOp : Derived<"box", "BoxType::get(t::BoxType::get($_ctxt, $_self))">;
def T_UnboxOp : Derived<"unbox", "::llvm::cast<BoxType>($_self).getContentType()">;
def T_TripleOp : Derived<"triple", [{
  [&]() -> Type {
    auto v = cast<VectorType>($_self);  // Never a scalar.
    if (v.getRank() < 1) return v;
    return VectorType::get({v.getDimSize(0) * 3}, Float16Type::get($_ctxt), /*scalable=*/{true});
  }()
}]>;
def T_IfVectorOp : Derived<"if_vector", [{
  [&]() -> Type {
    auto v = dyn_cast<VectorType>($_self);
    if (v) return IntegerType::get($_ctxt, 8);
    return $_self;
  }()
}]>;
def Bag : TypeDef<T, "Bag"> {
  let mnemonic = "bag";
  let parameters = (ins "::mlir::Type":$item);
  let assemblyFormat = "`<` $item `>`";
  let genAccessors = 0;
}
def T_UnbagOp : Derived<"unbag", "::llvm::cast<BagType>($_self).getItem()">;
// The dialect's class has the name of a builtin one.
def OwnIndex : TypeDef<T, "Index"> { let mnemonic = "index"; }
class BuiltBy<string code_> : Type<CPred<"true">>, BuildableType<code_>;
class Built<string name, string code_> : T_Op<name> {
  let results = (outs BuiltBy<code_>:$result);
  let assemblyFormat = "attr-dict";
}
def T_BuiltinIndexOp : Built<"builtin_index", "$_builder.getIndexType()">;
def T_EitherIndexOp : Built<"either_index", "$_builder.getType<IndexType>()">;
class Inferred<string name, Type type, string format = "attr-dict">
    : T_Op<name, [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let results = (outs type:$result, I1:$flag);
  let assemblyFormat = format;
}
def T_InferredAnyOp : Inferred<"inferred_any", BuiltBy<"$_builder.getIndexType()">>;
def T_InferredI32Op : Inferred<"inferred_i32", I32>;
def T_InferredUnusedOp
    : Inferred<"inferred_unused", BuiltBy<"$_builder.getIndexType()">, "type($flag) attr-dict">;
def T_OwnFlagsOp : Derived<"own_flags", "getI1SameShape($_self)">;
def T_MathFlagsOp : Derived<"math_flags", "::getI1SameShape($_self)"> {
  let cppNamespace = "::mlir::math";
}
def T_SecretOp : Derived<"secret", "computeResultType($_self)">;
def T_LooseOp : T_Op<"loose", [TypesMatchWith<"", "input", "result", "$_self", "areCompatible">]> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$result);
}
def T_ApplyOp : T_Op<"apply", [
    TypesMatchWith<"", "callee", "inputs", "cast<FunctionType>($_self).getInputs()">,
    TypesMatchWith<"", "callee", "outputs", "cast<FunctionType>($_self).getResults()">]> {
  let arguments = (ins FunctionType:$callee, Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
  let assemblyFormat = "$callee `(` $inputs `)` attr-dict `:` type($callee)";
}
def T_PassOp : T_Op<"pass", [AllTypesMatch<["inputs", "outputs"]>]> {
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
  let assemblyFormat = "$inputs attr-dict `:` type($inputs)";
}
def T_PackOp : T_Op<"pack", [ShapedTypeMatchesElementCountAndTypes<"result", "elements">]> {
  let arguments = (ins Variadic<AnyType>:$elements);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$elements attr-dict `:` type($result)";
}
def T_ResizeOp : T_Op<"resize", [SameOperandsAndResultElementType, AllRanksMatch<["input", "result"]>]> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$result);
}

// Properties in bytecode.

def Level : I32Enum<"Level", "a level", [I32EnumCase<"low", 0>, I32EnumCase<"high", 1>]>;
def T_NativeOp : T_Op<"native"> {
  let arguments = (ins I32Prop:$count, StringProp:$label, UnitProp:$flag, BoolProp:$truth,
                       EnumProp<Level>:$level, OptionalProp<I64Prop>:$limit,
                       IntArrayProp<I64Prop>:$sizes, ArrayProp<StringProp>:$words, I64Attr:$plain);
}
def T_OwnEncodingOp : T_Op<"own_encoding"> {
  let arguments = (ins I64Attr:$plain);
  let useCustomPropertiesEncoding = 1;
}
