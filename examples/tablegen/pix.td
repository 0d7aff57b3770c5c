// A small dialect for images. docs/tablegen.md loads it.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Pix : Dialect {
  let name = "pix";
  let useDefaultTypePrinterParser = 1;
}

def Image : TypeDef<Pix, "Image"> {
  let mnemonic = "image";
  let parameters = (ins "unsigned":$channels);
  let assemblyFormat = "`<` $channels `>`";
}

def Mode : I32EnumAttr<"Mode", "a blend mode",
    [I32EnumAttrCase<"over", 0>, I32EnumAttrCase<"multiply", 1>]>;

def Pix_BlendOp : Op<Pix, "blend", [Pure, AllTypesMatch<["top", "bottom", "result"]>]> {
  let arguments = (ins Mode:$mode, Image:$top, Image:$bottom);
  let results = (outs Image:$result);
  let assemblyFormat = "$mode $top `,` $bottom attr-dict `:` qualified(type($result))";
}

def Pix_ZoomOp : Op<Pix, "zoom", [Pure, AllTypesMatch<["input", "result"]>]> {
  let arguments = (ins Image:$input, I32Attr:$factor);
  let results = (outs Image:$result);
  let assemblyFormat = "$input custom<Times>($factor) attr-dict `:` qualified(type($result))";
}

def Pix_ShowOp : Op<Pix, "show", [MemoryEffects<[MemWrite]>]> {
  let arguments = (ins Image:$image);
  let assemblyFormat = "$image attr-dict `:` qualified(type($image))";
}
