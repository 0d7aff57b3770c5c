//! The text of the dialect's types.

use hashbrown::HashMap;

use super::structs::kind_of_fields;
use super::{
    ArrayType, FunctionType, LabelType, MetadataType, PointerType, PpcFp128Type, StructKind,
    StructType, TargetExtType, TokenType, VoidType, X86AmxType, mnemonic, recursion,
};
use crate::context::{Context, Identifier, Type};
use crate::definition::DataDefinition;
use crate::diagnostic::Diagnostic;
use crate::text::{DataSyntax, Parser, Position, Printer};

type Result<T> = std::result::Result<T, Diagnostic>;

/// Reads a type as it is written inside the dialect's types, where `!llvm.` may be left out.
#[doc(alias = "parsePrettyLLVMType")]
pub fn parse_short_type(p: &mut Parser<'_>) -> Result<Type> {
    let at = p.position();
    let mnemonic = if p.at_type() { None } else { p.keyword() };
    let parse: fn(&mut Parser<'_>) -> Result<Type> = match mnemonic {
        None => |p| p.ty(),
        Some("ptr") => body::<PointerType>,
        Some("array") => body::<ArrayType>,
        Some("struct") => body::<StructType>,
        Some("func") => body::<FunctionType>,
        Some("target") => body::<TargetExtType>,
        Some("void") => body::<VoidType>,
        Some("token") => body::<TokenType>,
        Some("label") => body::<LabelType>,
        Some("metadata") => body::<MetadataType>,
        Some("x86_amx") => body::<X86AmxType>,
        Some("ppc_fp128") => body::<PpcFp128Type>,
        Some(_) => return Err(p.error_at(at, "expected a type")),
    };
    // The attribute that holds a type as a parameter is a level too.
    p.nested(parse)
}

fn body<D: DataDefinition<Handle = Type>>(p: &mut Parser<'_>) -> Result<Type> {
    p.data_body::<D>().map(|ty| *ty)
}

/// Writes a type as [`parse_short_type`] reads it.
#[doc(alias = "printPrettyLLVMType")]
pub fn print_short_type(p: &mut Printer<'_>, ty: Type) {
    let ctx = p.context();
    // MLIR counts `ppc_fp128` among the floats, which it writes in full.
    let Some(mnemonic) = mnemonic(ctx, ty).filter(|&mnemonic| mnemonic != "ppc_fp128") else {
        return p.ty(ty);
    };
    p.text(mnemonic);
    if let Some(pointer) = ty.cast::<PointerType>(ctx) {
        // An empty body would be printed with the type's name.
        if pointer.address_space(ctx) != 0 {
            p.data_body(pointer);
        }
    } else if let Some(array) = ty.cast::<ArrayType>(ctx) {
        p.data_body(array);
    } else if let Some(aggregate) = ty.cast::<StructType>(ctx) {
        p.data_body(aggregate);
    } else if let Some(function) = ty.cast::<FunctionType>(ctx) {
        p.data_body(function);
    } else if let Some(target) = ty.cast::<TargetExtType>(ctx) {
        p.data_body(target);
    }
}

impl DataSyntax for PointerType {
    fn parse(p: &mut Parser<'_>) -> Result<(u32,)> {
        Ok((if p.at_end() { 0 } else { p.integer_as()? },))
    }

    fn print(self, p: &mut Printer<'_>) {
        match self.address_space(p.context()) {
            0 => {}
            space => p.integer(space.into()),
        }
    }
}

impl DataSyntax for ArrayType {
    fn parse(p: &mut Parser<'_>) -> Result<(Type, u64)> {
        let length = p.integer_as()?;
        p.expect_keyword("x")?;
        Ok((parse_short_type(p)?, length))
    }

    fn print(self, p: &mut Printer<'_>) {
        let ctx = p.context();
        p.text(itoa::Buffer::new().format(self.length(ctx)));
        p.text(" x ");
        print_short_type(p, self.element(ctx));
    }
}

impl DataSyntax for FunctionType {
    fn parse(p: &mut Parser<'_>) -> Result<(Type, Vec<Type>, bool)> {
        let (result, mut inputs, mut is_variadic) = (parse_short_type(p)?, Vec::new(), false);
        p.delimited_list("(", ")", |p| {
            if is_variadic {
                return Err(p.error("no argument can follow '...'"));
            }
            is_variadic = p.eat("...");
            if !is_variadic {
                inputs.push(parse_short_type(p)?);
            }
            Ok(())
        })?;
        Ok((result, inputs, is_variadic))
    }

    fn print(self, p: &mut Printer<'_>) {
        let ctx = p.context();
        print_short_type(p, self.result(ctx));
        p.text(" (");
        p.comma_list(self.input_types(ctx), print_short_type);
        if self.is_variadic(ctx) {
            p.text(if self.input_types(ctx).len() == 0 { "..." } else { ", ..." });
        }
        p.text(")");
    }
}

impl DataSyntax for TargetExtType {
    fn parse(p: &mut Parser<'_>) -> Result<(Identifier, Vec<Type>, Vec<u32>)> {
        let (name, mut types, mut integers) = (p.string_identifier()?, Vec::new(), Vec::new());
        while p.eat(",") {
            if p.peek().is_ascii_digit() || !integers.is_empty() {
                integers.push(p.integer_as()?);
            } else {
                types.push(parse_short_type(p)?);
            }
        }
        Ok((name, types, integers))
    }

    fn print(self, p: &mut Printer<'_>) {
        let ctx = p.context();
        p.string(self.name(ctx).as_bytes(ctx));
        for ty in self.types(ctx) {
            p.text(", ");
            p.ty(ty);
        }
        for integer in self.integers(ctx) {
            p.text(", ");
            p.integer(integer.into());
        }
    }
}

type StructParameters = (Option<Identifier>, Vec<Type>, bool, StructKind);

/// The named structs of the text that is being parsed.
#[derive(Clone, Default)]
struct NamedStructs {
    /// Those whose fields are being read.
    open: Vec<Identifier>,
    defined: HashMap<Identifier, StructType>,
    /// Whether a reference has been read since the parser's caches were cleared.
    has_read_reference: bool,
}

impl DataSyntax for StructType {
    fn parse(p: &mut Parser<'_>) -> Result<StructParameters> {
        let (ctx, at) = (p.context(), p.position());
        if !p.at("\"") {
            let (fields, is_packed) = parse_fields(p)?;
            let kind = kind_of_fields(ctx, &fields);
            return Ok((None, fields, is_packed, kind));
        }
        let name = p.string_identifier()?;
        let is_open = p.state::<NamedStructs>().open.contains(&name);
        if is_open {
            if !p.at(">") {
                return Err(p.error_at(at, "a struct around this one has the same name"));
            }
            p.state::<NamedStructs>().has_read_reference = true;
            return Ok((Some(name), Vec::new(), false, StructKind::Reference));
        } else if p.at(">") {
            return Err(
                p.error_at(at, "only inside itself can a struct be written without its fields")
            );
        }
        p.expect(",")?;
        let ty = parse_definition(p, at, name)?;
        Ok((Some(name), ty.stored_fields(ctx), ty.is_packed(ctx), ty.struct_kind(ctx)))
    }

    fn print(self, p: &mut Printer<'_>) {
        let ctx = p.context();
        let kind = self.struct_kind(ctx);
        if let Some(name) = self.name(ctx) {
            p.string(name.as_bytes(ctx));
            match kind {
                StructKind::Reference => return,
                StructKind::Opaque => return p.text(", opaque"),
                StructKind::Plain | StructKind::Recursive => p.text(", "),
            }
        }
        p.text(if self.is_packed(ctx) { "packed (" } else { "(" });
        p.comma_list(self.stored_fields(ctx), print_short_type);
        p.text(")");
    }
}

/// `(fields)` or `packed (fields)`.
fn parse_fields(p: &mut Parser<'_>) -> Result<(Vec<Type>, bool)> {
    let (is_packed, mut fields) = (p.eat_keyword("packed"), Vec::new());
    p.delimited_list("(", ")", |p| parse_short_type(p).map(|field| fields.push(field)))?;
    Ok((fields, is_packed))
}

/// What follows a struct's name, which must agree with what has followed it before.
fn parse_definition(p: &mut Parser<'_>, at: Position, name: Identifier) -> Result<StructType> {
    let ctx = p.context();
    let ty = if p.eat_keyword("opaque") {
        StructType::without_fields(ctx, name, StructKind::Opaque)
    } else {
        p.state::<NamedStructs>().open.push(name);
        let parsed = parse_fields(p);
        let state = p.state::<NamedStructs>();
        state.open.pop();
        // The text of a reference is valid only inside its struct.
        if state.has_read_reference {
            state.has_read_reference = !state.open.is_empty();
            p.clear_caches();
        }
        let (fields, is_packed) = parsed?;
        let ty = StructType::with_fields(ctx, Some(name), fields, is_packed);
        p.checked(at, ty.and_then(|ty| recursion::canonical(ctx, ty)))?
    };
    let first = *p.state::<NamedStructs>().defined.entry(name).or_insert(ty);
    if !is_same_struct(ctx, first, ty) {
        let name = name.display(ctx);
        return Err(p.error_at(at, format_args!("the struct '{name}' had other fields before")));
    }
    Ok(ty)
}

fn is_same_struct(ctx: &Context, first: StructType, second: StructType) -> bool {
    let outline = |ty: StructType| {
        let fields =
            ty.stored_fields(ctx).into_iter().map(|field| recursion::by_name(ctx, field).ok());
        (ty.struct_kind(ctx), ty.is_packed(ctx), fields.collect::<Vec<_>>())
    };
    first == second || outline(first) == outline(second)
}
