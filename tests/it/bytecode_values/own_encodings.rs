//! A user's dialect with its own encodings, in two versions.

use ixir::bytecode::{DecodeError, DialectEncoding, EntryReader, EntryWriter};
use ixir::bytecode::{IntegerProperty, PropertyEncoding};
use ixir::context::{Identifier, InvalidValue};
use ixir::definition::{AttributePredicate, OpDescription, PropertyDescription};

use super::*;

ixir::define_data! {
    struct Wire: Type = "hw.wire" { parameters: [element: Type, bits: u64], }
    struct Clock: Type = "hw.clock" {}
    struct Label: Attribute = "hw.label" { parameters: [text: Identifier], }
}

/// Version 1 counts a wire's bytes. Version 2 counts its bits, and gives `hw.gate` a `delay`.
struct Encoding([u64; 1]);

impl DialectEncoding for Encoding {
    fn version(&self) -> &[u64] {
        &self.0
    }

    fn upgrade(&self, ir: &mut Ir, module: Op, from: &[u64]) -> Result<(), Diagnostic> {
        let &[from] = from else { return Err(module.op_error(ir, "is too old")) };
        let from = Attribute::from_i64(ir, Type::integer(ir, 8), from as i64);
        ir.set_attribute(module, "hw.upgraded_from", from);
        Ok(())
    }

    fn write_type(&self, ty: Type, w: &mut EntryWriter<'_, '_>) -> bool {
        let ctx = w.context();
        // What was written before `false` must leave no trace.
        w.bool(true);
        let Some(wire) = ty.cast::<Wire>(ctx) else { return false };
        w.ty(wire.element(ctx));
        w.varint(wire.bits(ctx) / if self.0 == [1] { 8 } else { 1 });
        true
    }

    fn read_type(&self, r: &mut EntryReader<'_, '_>) -> Result<Type, DecodeError> {
        let (_, element) = (r.bool()?, r.ty()?);
        let bits = r.varint()? * if r.dialect_version() == [1] { 8 } else { 1 };
        Ok(*r.checked(Wire::new(r.context(), element, bits))?)
    }

    fn write_attribute(&self, attribute: Attribute, w: &mut EntryWriter<'_, '_>) -> bool {
        let ctx = w.context();
        w.blob(attribute.cast::<Label>(ctx).unwrap().text(ctx).as_bytes(ctx));
        true
    }

    fn read_attribute(&self, r: &mut EntryReader<'_, '_>) -> Result<Attribute, DecodeError> {
        let text = Identifier::new(r.context(), r.blob()?);
        Ok(*r.checked(Label::new(r.context(), text))?)
    }
}

struct Delay;

impl PropertyEncoding for Delay {
    fn write(
        &self,
        value: Option<Attribute>,
        w: &mut EntryWriter<'_, '_>,
    ) -> Result<(), InvalidValue> {
        IntegerProperty::new(64).write(value, w)
    }

    fn read(&self, r: &mut EntryReader<'_, '_>) -> Result<Option<Attribute>, DecodeError> {
        if r.dialect_version() < &[2] { Ok(None) } else { IntegerProperty::new(64).read(r) }
    }
}

/// Version 0 has no encoding.
fn hardware(version: u64) -> Context {
    let mut registry = ixir::dialects::registry();
    registry.add_data::<Wire>();
    registry.add_data::<Clock>();
    registry.add_data::<Label>();
    let label = PropertyDescription::new("label", AttributePredicate::of::<Label>());
    let gate = OpDescription::new("hw.gate").property(label);
    if version < 2 {
        registry.add_op_description(gate).unwrap();
    } else {
        let one = |ctx: &Context| Attribute::from_i64(ctx, Type::integer(ctx, 64), 1);
        let delay = PropertyDescription::new("delay", AttributePredicate::of::<i64>()).default(one);
        registry.add_op_description(gate.property(delay)).unwrap();
        registry.attach_property_encoding("hw.gate", "delay", Delay);
    }
    if version > 0 {
        registry.attach_encoding("hw", Encoding([version]));
    }
    Context::new(registry)
}

const PROGRAM: &str = r#"
    func.func private @f(!hw.wire<!hw.wire<!hw.clock, 8>, 16>)
    "hw.gate"() <{label = #hw.label<"and">}> : () -> ()"#;

fn error(ctx: &Context, file: &[u8]) -> String {
    read(ctx, file).map(drop).unwrap_err().to_string()
}

#[test]
fn values_are_text_unless_the_dialect_encodes_them() {
    let delayed = PROGRAM.replace("<{", "<{delay = 5, ");
    for (version, text) in [(0, PROGRAM), (1, PROGRAM), (2, &delayed)] {
        let file = encode(&hardware(version), text);
        let copy = read(&hardware(version), &file).unwrap();
        assert_eq!(print(&copy), print(&parse(&hardware(version), text)));
        assert!(contains(&file, "!hw.clock"));
        assert_eq!([contains(&file, "!hw.wire"), contains(&file, "#hw.label")], [version == 0; 2]);
    }
}

#[test]
fn an_older_version_is_upgraded() {
    let text = print(&read(&hardware(2), &encode(&hardware(1), PROGRAM)).unwrap());
    for part in ["!hw.wire<!hw.wire<!hw.clock, 8>, 16>", "delay = 1", "upgraded_from = 1 : i8"] {
        assert!(text.contains(part), "{text}");
    }
    assert!(error(&hardware(2), &encode(&hardware(0), PROGRAM)).contains("is too old"));
}

#[test]
fn a_newer_version_is_refused() {
    let error = error(&hardware(1), &encode(&hardware(2), PROGRAM));
    assert!(error.contains("'hw' has the version [2], which is newer than [1]"), "{error}");
}

#[test]
fn the_version_of_an_unknown_dialect_is_written_again() {
    let file = encode(&hardware(2), "func.func private @f(!hw.clock)");
    let (ir, module) = read(&context(), &file).unwrap();
    assert_eq!(ir.file_metadata(module), None);
    let function = module.region(&ir, 0).ops(&ir).next().unwrap();
    for op in [module, function] {
        let copy = op.to_bytecode(&ir).unwrap().to_vec();
        assert!(error(&hardware(1), &copy).contains("'hw' has the version [2]"));
        assert!(!print(&read(&hardware(2), &copy).unwrap()).contains("upgraded_from"));
    }
}

#[test]
fn an_encoding_of_an_unknown_dialect_is_an_error_that_names_it() {
    let file = encode(&hardware(1), "func.func private @f(!hw.wire<i1, 8>)");
    let error = error(&context(), &file);
    assert!(error.contains("a type of the dialect 'hw' is in an encoding"), "{error}");
    read(&context(), &encode(&hardware(1), "func.func private @f(!hw.clock)")).unwrap();
}

#[test]
#[should_panic = "'arith.constant' declares no property 'valeu'"]
fn only_a_declared_property_can_have_an_encoding() {
    let mut registry = ixir::dialects::registry();
    registry.attach_property_encoding("arith.constant", "valeu", IntegerProperty::new(64));
}
