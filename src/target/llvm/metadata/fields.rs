//! The fields of a node of debug information, as in `!DIBasicType(name: "int", size: 32)`.

use super::debug::write_expression;
use super::nodes::Nodes;
use super::{integer_value, write_number, write_strings};
use crate::context::{Attribute, Context, Identifier};
use crate::dialects::llvm::{
    DICompileUnit, DIEmissionKind, DIExpression, DIFile, DIFlags, DIGlobalVariable,
    DINameTableKind, DINode, DINullType, DIScope, DISubprogramFlags, DISubroutineType, DIType,
    DIVariable, DwarfConvention, DwarfEncoding, DwarfLanguage, DwarfTag,
};
use crate::target::Unsupported;
use crate::target::llvm::text::Text;

type Written = Result<(), Unsupported>;

/// The value of a field.
pub(super) trait Field: Sized {
    /// What is written for `None` in a field that LLVM requires, if that can be written.
    const ABSENT: Option<&'static str> = Some("null");

    /// Whether LLVM assumes this value for an optional field that is left out.
    fn is_default(&self, _: &Context) -> bool {
        false
    }

    fn write(self, nodes: &mut Nodes<'_>) -> Written;
}

/// Writes the fields of one node. LLVM reads them in any order.
pub(super) struct Fields<'n, 'a> {
    nodes: &'n mut Nodes<'a>,
    kind: &'static str,
    separator: &'static str,
}

impl<'n, 'a> Fields<'n, 'a> {
    /// Writes `!kind(`.
    pub(super) fn open(nodes: &'n mut Nodes<'a>, kind: &'static str) -> Self {
        nodes.text.text("!");
        nodes.text.text(kind);
        nodes.text.text("(");
        Self { nodes, kind, separator: "" }
    }

    pub(super) fn context(&self) -> &'a Context {
        self.nodes.ir
    }

    pub(super) fn required(&mut self, key: &str, value: impl Field) -> Written {
        self.nodes.text.text(std::mem::replace(&mut self.separator, ", "));
        self.nodes.text.text(key);
        self.nodes.text.text(": ");
        let kind = self.kind;
        value.write(self.nodes).map_err(|error| {
            Unsupported::new(format_args!("in the field '{key}' of a {kind}, {error}"))
        })
    }

    pub(super) fn optional(&mut self, key: &str, value: impl Field) -> Written {
        if value.is_default(self.nodes.ir) { Ok(()) } else { self.required(key, value) }
    }

    /// Ends the node and its line.
    pub(super) fn close(self) {
        self.nodes.text.text(")\n");
    }
}

/// `Some(0)` is not left out: address space 0 is not the same as none.
impl<F: Field> Field for Option<F> {
    fn is_default(&self, _: &Context) -> bool {
        self.is_none()
    }

    fn write(self, nodes: &mut Nodes<'_>) -> Written {
        let Some(value) = self else {
            nodes.text.text(F::ABSENT.ok_or_else(|| Unsupported::new("a value is needed"))?);
            return Ok(());
        };
        value.write(nodes)
    }
}

impl<F: Field> Field for Vec<F> {
    fn is_default(&self, _: &Context) -> bool {
        self.is_empty()
    }

    fn write(self, nodes: &mut Nodes<'_>) -> Written {
        nodes.text.text("!{");
        for (index, item) in self.into_iter().enumerate() {
            nodes.text.text(if index == 0 { "" } else { ", " });
            item.write(nodes)?;
        }
        nodes.text.text("}");
        Ok(())
    }
}

impl Field for Identifier {
    const ABSENT: Option<&'static str> = Some("\"\"");

    fn write(self, nodes: &mut Nodes<'_>) -> Written {
        nodes.text.string(self.as_bytes(nodes.ir));
        Ok(())
    }
}

impl Field for bool {
    fn is_default(&self, _: &Context) -> bool {
        !self
    }

    fn write(self, nodes: &mut Nodes<'_>) -> Written {
        nodes.text.text(if self { "true" } else { "false" });
        Ok(())
    }
}

/// The number of a node.
pub(super) struct Numbered(pub(super) usize);

impl Field for Numbered {
    fn write(self, nodes: &mut Nodes<'_>) -> Written {
        write_number(&mut nodes.text, self.0);
        Ok(())
    }
}

/// A number for which LLVM has only `BITS` bits.
pub(super) struct Narrow<const BITS: u32>(pub(super) u64);

impl<const BITS: u32> Field for Narrow<BITS> {
    fn is_default(&self, _: &Context) -> bool {
        self.0 == 0
    }

    fn write(self, nodes: &mut Nodes<'_>) -> Written {
        if self.0 >> BITS != 0 {
            return Err(Unsupported::new(format_args!("{} does not fit in {BITS} bits", self.0)));
        }
        self.0.write(nodes)
    }
}

/// A bound of a subrange.
impl Field for Attribute {
    fn write(self, nodes: &mut Nodes<'_>) -> Written {
        let ir = nodes.ir;
        if let Some(value) = integer_value(ir, self) {
            nodes.text.decimal(value);
            Ok(())
        } else if let Some(expression) = self.cast::<DIExpression>(ir) {
            expression.write(nodes)
        } else if let Some(variable) = self.cast::<DIVariable>(ir) {
            variable.write(nodes)
        } else {
            Err(Unsupported::new("a 64-bit integer, a variable or an expression is needed"))
        }
    }
}

impl Field for DIExpression {
    fn write(self, nodes: &mut Nodes<'_>) -> Written {
        write_expression(&mut nodes.text, nodes.ir, &self.operations(nodes.ir));
        Ok(())
    }
}

impl Field for DINode {
    fn write(self, nodes: &mut Nodes<'_>) -> Written {
        let DINode::Annotation(annotation) = self else { return write_reference(*self, nodes) };
        let ir = nodes.ir;
        write_strings(&mut nodes.text, ir, &[annotation.name(ir), annotation.value(ir)]);
        Ok(())
    }
}

fn write_reference(node: Attribute, nodes: &mut Nodes<'_>) -> Written {
    if node.cast::<DINullType>(nodes.ir).is_none() {
        return nodes.refer(node);
    }
    nodes.text.text("null");
    Ok(())
}

macro_rules! references {
    ($($node:ty),*) => {$(
        impl Field for $node {
            fn write(self, nodes: &mut Nodes<'_>) -> Written {
                write_reference(*self, nodes)
            }
        }
    )*};
}
references!(DIType, DIScope, DIVariable, DIFile, DICompileUnit, DISubroutineType, DIGlobalVariable);

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Field for $number {
            fn is_default(&self, _: &Context) -> bool {
                *self == 0
            }

            fn write(self, nodes: &mut Nodes<'_>) -> Written {
                nodes.text.decimal(self);
                Ok(())
            }
        }
    )*};
}
numbers!(u32, u64);

macro_rules! keywords {
    ($($ty:ty: $keyword:expr,)*) => {$(
        impl Field for $ty {
            const ABSENT: Option<&'static str> = None;

            fn write(self, nodes: &mut Nodes<'_>) -> Written {
                nodes.text.text($keyword(self));
                Ok(())
            }
        }
    )*};
}
keywords! {
    DwarfTag: DwarfTag::name,
    DwarfEncoding: DwarfEncoding::name,
    DwarfLanguage: DwarfLanguage::name,
    DwarfConvention: DwarfConvention::name,
    DINameTableKind: DINameTableKind::keyword,
    DIEmissionKind: emission_keyword,
}

fn emission_keyword(kind: DIEmissionKind) -> &'static str {
    match kind {
        DIEmissionKind::None => "NoDebug",
        DIEmissionKind::Full => "FullDebug",
        _ => kind.keyword(),
    }
}

macro_rules! flag_sets {
    ($($flags:ident: $prefix:literal),*) => {$(
        impl Field for $flags {
            fn is_default(&self, _: &Context) -> bool {
                self.bits() == 0
            }

            fn write(self, nodes: &mut Nodes<'_>) -> Written {
                write_flags(&mut nodes.text, $prefix, $flags::SYNTAX.names(self.bits()));
                Ok(())
            }
        }
    )*};
}
flag_sets!(DIFlags: "DIFlag", DISubprogramFlags: "DISPFlag");

fn write_flags<'n>(out: &mut Vec<u8>, prefix: &str, names: impl Iterator<Item = &'n str>) {
    let start = out.len();
    for name in names.filter(|&name| name != "Zero") {
        out.text(if out.len() == start { "" } else { " | " });
        out.text(prefix);
        // MLIR gives one bit several names, of which the first is LLVM's.
        out.text(name.split_once('|').map_or(name, |(first, _)| first));
    }
    if out.len() == start {
        out.text("0");
    }
}
