// Types, attributes and enums.

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Net : Dialect {
  let name = "net";
  let cppNamespace = "::net";
}

class NetType<string name, string keyword> : TypeDef<Net, name> { let mnemonic = keyword; }
class NetAttr<string name, string keyword, list<Trait> traits = []> : AttrDef<Net, name, traits> {
  let mnemonic = keyword;
}

let cppNamespace = "::net" in {
  def Edge : I32EnumAttr<"Edge", "", [I32EnumAttrCase<"Rise", 0, "rise">,
    I32EnumAttrCase<"Fall", 1, "fall">, I32EnumAttrCase<"Both", 2, "rise-fall">]>;
  def Level : I32Enum<"Level", "", [I32EnumCase<"Low", 1, "low">, I32EnumCase<"High", 2, "high">]>;

  def Read : I32BitEnumAttrCaseBit<"Read", 0, "read">;
  def Write : I32BitEnumAttrCaseBit<"Write", 1, "write">;
  def Lock : I32BitEnumAttrCaseBit<"Lock", 31, "lock">;
  def Nothing : I32BitEnumAttrCaseNone<"None", "none">;
  def Mask : I32BitEnumAttr<"Mask", "", [Nothing, Read, Write, Lock]>;
  def Access : I32BitEnum<"Access", "",
      [Nothing, Read, Write, Lock, I32BitEnumAttrCaseGroup<"Both", [Read, Write], "both">]> {
    let separator = ", ";
    let printBitEnumPrimaryGroups = 1;
  }
}

def LevelAttr : EnumAttr<Net, Level, "level">;
def AccessAttr : EnumAttr<Net, Access, "access"> { let assemblyFormat = "`<` $value `>`"; }

def Clock : NetType<"Clock", "clock">;
def Wire : NetType<"Wire", "wire"> {
  let parameters = (ins "unsigned":$width, DefaultValuedParameter<"bool", "false">:$inverted);
  let assemblyFormat = "`<` $width (`,` $inverted^)? `>`";
}
def Bus : NetType<"Bus", "bus"> {
  let parameters = (ins "WireType":$lane, ArrayRefParameter<"int64_t">:$taps, AnyFloat:$unit);
  let assemblyFormat = "`<` $lane `,` `[` $taps `]` `,` $unit `>`";
}
def Cell : NetType<"Cell", "cell"> {
  let parameters = (ins "Layout":$layout);
  let hasCustomAssemblyFormat = 1;
}
def Grid : NetType<"Grid", "grid"> {
  let parameters = (ins "Layout":$layout);
  let assemblyFormat = "`<` $layout `>`";
}
def Tile : NetType<"Tile", "tile"> {
  let parameters = (ins "Layout":$layout);
  let assemblyFormat = "`<` custom<Layout>($layout) `>`";
}

def Port : NetAttr<"Port", "port"> {
  let parameters = (ins StringRefParameter<"", "\"in\"">:$name,
    DefaultValuedParameter<"Level", "Level::Low">:$idle, OptionalParameter<"AccessAttr">:$access,
    OptionalParameter<"std::optional<int>">:$delay, OptionalArrayRefParameter<"WireType">:$wires,
    OptionalParameter<"::mlir::DenseI32ArrayAttr">:$pins, OptionalParameter<"double">:$load,
    DefaultValuedParameter<"unsigned", "defaultDepth()">:$depth);
  let assemblyFormat = "`<` struct(params) `>`";
}
def Pin : NetAttr<"Pin", "pin"> {
  let parameters = (ins "CellType":$cell, "WireType":$wire);
  let assemblyFormat = "`<` $cell `,` qualified($wire) `>`";
}
def Literal : NetAttr<"Literal", "literal", [TypedAttrInterface]> {
  let parameters = (ins "int64_t":$value, AttributeSelfTypeParameter<"">:$type);
  let assemblyFormat = "`<` $value `>`";
}
def Zero : NetAttr<"Zero", "zero", [TypedAttrInterface]>;
def Route : NetAttr<"Route", "route"> { let hasCustomAssemblyFormat = 1; }

def EnumsOp : Op<Net, "enums"> {
  let arguments = (ins Edge:$edge, Mask:$mask, LevelAttr:$level, AccessAttr:$access);
  let assemblyFormat = "$edge $mask $level $access attr-dict";
}
def ValuesOp : Op<Net, "values"> {
  let arguments = (ins SymbolNameAttr:$name, UI8Attr:$byte, F32Attr:$gain, DenseBoolArrayAttr:$bits,
    Route:$route, Literal:$literal);
  let assemblyFormat = "$name $byte $gain $bits $route $literal attr-dict";
}
def NativeOp : Op<Net, "native"> {
  let arguments = (ins I64Prop:$count, StringProp:$label, NamedEnumProp<Access, "access">:$access,
    IntArrayProp<I32Prop>:$sizes, OptionalProp<I32Prop>:$limit, UnitProp:$fast);
  let assemblyFormat = "$count $label $access $sizes $limit (`fast` $fast^)? attr-dict";
}
def DefaultsOp : Op<Net, "defaults"> {
  let arguments = (ins
    DefaultValuedAttr<AccessAttr, "Access::Read | Access::Lock">:$access,
    DefaultValuedAttr<Edge, "::net::Edge::Fall">:$edge,
    DefaultValuedAttr<F32Attr, "0.5f">:$gain,
    DefaultValuedAttr<I32Attr, "0xf">:$mask,
    DefaultValuedStrAttr<StrAttr, "top">:$name,
    DefaultValuedAttr<DenseI64ArrayAttr, "{1, -2}">:$steps,
    DefaultValuedOptionalAttr<BoolAttr, "true">:$implied,
    DefaultValuedAttr<I32Attr, "kComputed">:$unknown);
}
def TypesOp : Op<Net, "types"> {
  let arguments = (ins Wire:$wire, Cell:$cell);
  let results = (outs Clock:$clock, SI8:$byte, VectorOfAnyRankOf<[F32]>:$vector);
  let assemblyFormat = "$wire `,` $cell attr-dict `:` type($wire) `,` type($cell) `,` type($vector)";
}

// Each of these ops has one result or one property, with the constraint that it is named for.

class Gives<string name, Type type> : Op<Net, name> { let results = (outs type:$result); }
class Holds<string name, Attr attr> : Op<Net, name> { let arguments = (ins attr:$value); }

defvar Unknown = CPred<"isWired(*$_self.getImpl(), ')') ? a : b">;

def : Gives<"ranked", TensorRankOf<[I8, BF16], [1, 2]>>;
def : Gives<"static", StaticShapeMemRefOf<[AnyFloat]>>;
def : Gives<"scalable", ScalableVectorOfLength<[4]>>;
def : Gives<"like", SignlessIntegerOrIndexLike>;
def : Gives<"complex", Complex<F32>>;
def : Gives<"cell_or_wire", AnyTypeOf<[Cell, Wire]>>;
def : Gives<"and_unknown", Type<And<[Unknown, Index.predicate]>>>;
def : Gives<"or_unknown", Type<Or<[Index.predicate, Unknown]>>>;
def : Gives<"not_unknown", Type<Neg<Unknown>>>;
def : Holds<"bounded", ConfinedAttr<I32Attr, [IntMinValue<-1>, IntMaxValue<4>]>>;
def : Holds<"power", ConfinedAttr<I64Attr, [IntPositivePowerOf2]>>;
def : Holds<"listed", ConfinedAttr<I64Attr, [IntIsOneOf<[1, 3]>]>>;
def : Holds<"edges", TypedArrayAttrBase<Edge, "edges">>;
def : Holds<"masks", TypedArrayAttrBase<Mask, "masks">>;
def : Holds<"sorted", ConfinedAttr<DenseI32ArrayAttr,
  [DenseArraySorted<DenseI32ArrayAttr>, DenseArrayNonNegative<DenseI32ArrayAttr>]>>;
def : Holds<"pair", RankedI32ElementsAttr<[2]>>;
def : Holds<"memref", TypeAttrOf<AnyMemRef>>;
def : Holds<"route", Route>;
