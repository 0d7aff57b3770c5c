//! The ops that stand for LLVM's intrinsics. They are declared from tables, and have no wrappers.

mod shapes;
mod tables;

use smallvec::SmallVec;

use crate::context::{Attribute, Identifier, OpName, Registry, Type};
use crate::definition::{AsAttribute, OpParts};
use crate::dialects::llvm::StructType;
use crate::ir::{Build, Ir, Op, Value};

use shapes::{ALIGNMENT, Argument, Returns, Shape};
use tables::TABLES;

/// One of the `llvm.intr` ops, with what is needed to write it as a call in LLVM IR.
///
/// The debug records, [`Assume`](super::Assume) and [`NoAliasScopeDecl`](super::NoAliasScopeDecl) are
/// not plain calls, and have wrappers instead. [`CallIntrinsic`](super::CallIntrinsic) calls the
/// intrinsics that have no op.
///
/// ```
/// use ixir::dialects::llvm::{Constant, Intrinsic, IntrinsicArgument};
/// use ixir::prelude::*;
///
/// let mut ir = Ir::new(&Context::new(ixir::dialects::all()));
/// let b = &mut Builder::new(&mut ir);
/// let (i32, no) = (Type::integer(b, 32), Attribute::bool(b, false));
/// let x = Constant::int(b, i32, 40).result(b);
/// let op = Intrinsic::named("llvm.intr.ctlz").unwrap().create(b, &[x], &[no], Some(i32));
///
/// let ctlz = Intrinsic::of(op, &ir).unwrap();
/// assert_eq!(ctlz.llvm_name(), "llvm.ctlz");
/// assert!(ctlz.overloaded_types(op, &ir).eq([i32]));
/// let arguments = [IntrinsicArgument::Value(x), IntrinsicArgument::Immediate(no)];
/// assert!(ctlz.arguments(op, &ir).eq(arguments));
/// ```
#[derive(Clone, Copy)]
pub struct Intrinsic(&'static Entry);

/// What a call of an [`Intrinsic`] passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IntrinsicArgument {
    /// An operand of the op.
    Value(Value),
    /// An integer or a float that LLVM needs as a constant, and that the op has as a property.
    Immediate(Attribute),
    /// The address of a masked access, and its alignment in bytes.
    Aligned(Value, u32),
    /// Poison of this type, in place of an operand that the op leaves out.
    Poison(Type),
    /// A string of metadata, such as `round.upward`.
    Metadata(Identifier),
}

struct Entry {
    op_name: &'static str,
    llvm_name: &'static str,
    shape: &'static Shape,
}

impl Intrinsic {
    /// The intrinsic that `op` stands for, if any. It takes constant time.
    #[track_caller]
    pub fn of(op: Op, ir: &Ir) -> Option<Self> {
        op.name(ir).interface(ir).copied()
    }

    /// The intrinsic whose op has this name, such as `llvm.intr.sqrt`. Linear in their number.
    pub fn named(op_name: &str) -> Option<Self> {
        Self::all().find(|intrinsic| intrinsic.op_name() == op_name)
    }

    /// Every intrinsic that has an op without a wrapper.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        TABLES.iter().copied().flatten().map(Self)
    }

    /// The name of its op.
    pub fn op_name(self) -> &'static str {
        self.0.op_name
    }

    /// Its name in LLVM IR, to which each [overloaded type](Self::overloaded_types) adds a suffix.
    pub fn llvm_name(self) -> &'static str {
        self.0.llvm_name
    }

    /// What a valid `op` of this intrinsic passes, in LLVM's order. If the op has `arg_attrs`, they
    /// are for the values alone.
    #[track_caller]
    pub fn arguments(
        self,
        op: Op,
        ir: &Ir,
    ) -> impl ExactSizeIterator<Item = IntrinsicArgument> + Clone {
        let mut operands = op.operands(ir);
        let mut passed = move |argument| {
            Some(match argument {
                Argument::Operand(..) => IntrinsicArgument::Value(operands.next()?),
                Argument::Aligned(..) => {
                    let alignment = i32::from_attribute(ir, op.property(ir, ALIGNMENT)?)?;
                    IntrinsicArgument::Aligned(operands.next()?, alignment as u32)
                }
                Argument::OperandOrPoison(..) => match operands.next() {
                    Some(operand) => IntrinsicArgument::Value(operand),
                    None => IntrinsicArgument::Poison(op.result_types(ir).next()?),
                },
                Argument::Immediate(key, _) => IntrinsicArgument::Immediate(op.property(ir, key)?),
                Argument::Metadata(key, _, spell) => {
                    let text = spell(ir, op.property(ir, key)?)?;
                    IntrinsicArgument::Metadata(Identifier::new(ir, text))
                }
            })
        };
        let arguments = self.0.shape.arguments.iter();
        arguments.map(move |&argument| passed(argument).expect("the op lacks an argument"))
    }

    /// The types of a valid `op` that are part of the intrinsic's name, in the order of the suffixes.
    #[track_caller]
    pub fn overloaded_types(self, op: Op, ir: &Ir) -> impl Iterator<Item = Type> + Clone {
        let shape = self.0.shape;
        let results = shape.overloaded_results.iter().map(move |&number| {
            let ty = op.result(ir, 0).ty(ir);
            let pair = ty.cast::<StructType>(ir).filter(|_| matches!(shape.returns, Returns::Pair));
            pair.and_then(|pair| pair.field(ir, number)).unwrap_or(ty)
        });
        let numbers = shape.overloaded_arguments.iter();
        let arguments =
            numbers.filter_map(move |&number| self.arguments(op, ir).nth(number)?.ty(ir));
        results.chain(arguments)
    }

    /// Builds its op from the operands, the properties that it requires in LLVM's order, and the type
    /// of the result if it has one. It does not verify the op.
    ///
    /// # Panics
    /// If the dialect is not registered, or the intrinsic has another number of any of these.
    #[track_caller]
    pub fn create(
        self,
        builder: &mut impl Build,
        operands: &[Value],
        immediates: &[Attribute],
        result: Option<Type>,
    ) -> Op {
        let name = OpName::new(builder, self.op_name());
        let description = name.description(builder).expect("the llvm dialect is not registered");
        let wanted =
            description.properties.iter().filter(|property| property.is_required()).count();
        assert!(
            immediates.len() == wanted,
            "'{}' has {wanted} immediate arguments",
            self.op_name()
        );
        let mut properties: SmallVec<[_; 8]> = immediates.iter().copied().map(Some).collect();
        properties.resize(description.properties.len(), None);
        let mut operands: SmallVec<[_; 4]> = operands.chunks(1).collect();
        if operands.len() + 1 == description.operands.len() {
            // The last one may be optional. If it is not, building the op panics.
            operands.push(&[]);
        }
        let results = result.is_some().then_some(Some(result.as_slice()));
        let parts = OpParts {
            operands: &operands,
            results: results.as_slice(),
            properties: &properties,
            ..OpParts::default()
        };
        name.build(builder, parts)
    }
}

impl IntrinsicArgument {
    /// The type of the argument. Metadata has none.
    #[track_caller]
    pub fn ty(self, ir: &Ir) -> Option<Type> {
        match self {
            Self::Value(value) | Self::Aligned(value, _) => Some(value.ty(ir)),
            Self::Immediate(constant) => constant.ty(ir),
            Self::Poison(ty) => Some(ty),
            Self::Metadata(_) => None,
        }
    }
}

impl PartialEq for Intrinsic {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Intrinsic {}

impl std::fmt::Debug for Intrinsic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Intrinsic").field(&self.op_name()).finish()
    }
}

pub(super) fn register(registry: &mut Registry) {
    for intrinsic in Intrinsic::all() {
        let Entry { op_name, shape, .. } = *intrinsic.0;
        if !registry.has_op(op_name) {
            shape.register(registry, op_name).expect("the table is consistent");
            registry.attach(op_name, intrinsic);
        }
    }
}
