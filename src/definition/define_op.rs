//! The macro that turns an op's declaration into its typed wrapper.

/// Declares ops. Each gets a [`TypedOp`](crate::definition::TypedOp) wrapper with accessors and a
/// `build` function.
///
/// ```
/// use ixir::context::{Context, Registry, Type};
/// use ixir::definition::{IntegerLike, Trait};
/// use ixir::ir::{Builder, InsertPoint, Ir};
///
/// ixir::define_op! {
///     /// A number that is known at run time.
///     pub struct Input = "demo.input" {
///         results: [value: IntegerLike],
///         properties: [port: u32],
///     }
///
///     /// Addition that wraps, unless it saturates.
///     pub struct Add = "demo.add" {
///         operands: [lhs: IntegerLike, rhs: IntegerLike],
///         results: [sum],
///         properties: [saturates / set_saturates: Flag],
///         traits: [Pure, Commutative, SameOperandsAndResultType],
///         format: "(`sat` $saturates^)? $lhs `,` $rhs attr-dict `:` type($sum)",
///     }
/// }
///
/// let mut registry = Registry::new();
/// registry.add_op::<Input>();
/// registry.add_op::<Add>();
/// let mut ir = Ir::new(&Context::new(registry));
/// let (block, byte) = (ir.create_block(), Type::integer(&ir, 8));
///
/// let b = &mut Builder::at(&mut ir, InsertPoint::End(block));
/// let x = Input::build(b, 3, byte).value(b);
/// let add = Add::build(b, x, x);
/// add.set_saturates(b, true);
/// assert!(add.saturates(b) && add.has_trait(b, Trait::Pure));
/// assert_eq!((add.lhs(b), add.sum(b).ty(b)), (x, byte));
/// ```
///
/// # Keys
///
/// Every key is optional. They come in this order, and each ends with a comma.
///
/// | Key | Entries |
/// |---|---|
/// | `operands`, `results` | `name`, `name: C`, `name: Optional<C>` or `name: Variadic<C>`, for a [`TypeConstraint`](crate::definition::TypeConstraint) `C`. Without `<C>`, any type will do. A [`TypeRule`](crate::definition::TypeRule) may follow: `= other`, `= function(other)` or `= function()` |
/// | `properties` | `name: P`, `name: P = default`, `name: Optional<P>` or `name: Flag`, for an [`AsAttribute`](crate::definition::AsAttribute) `P`, such as `u64`, `f64`, `String`, an enum or a `Vec` of one. `name: Optional<P> = default` is not filled in, but custom syntax leaves that value out. After the name, `as "key"` sets the key that it is stored under, and then `/ setter` adds a setter |
/// | `successors`, `regions` | `name`, `name: Optional` or `name: Variadic`. In each list, at most one group varies in size |
/// | `traits` | Cases of [`Trait`](crate::definition::Trait), and traits from [`define_trait!`](crate::define_trait). What MLIR calls an interface goes under `hooks` |
/// | `parents` | The names of the ops that it may be directly inside |
/// | `terminator` | The name of the op that ends its regions, which then have at most one block. Custom syntax may leave it out |
/// | `format` | A [format string](crate::text#format-strings) |
/// | `hooks` | The [hooks](crate::definition) and interfaces that the wrapper implements. The library's own are registered whether they are listed or not. One from your own [`define_interface!`](crate::define_interface) must be listed |
///
/// A name that is a Rust keyword is declared as `r#type`. Its key, and its name in a format, is `type`.
///
/// `C` and `P` are named by one identifier, so a path needs a `use`. `Optional`, `Variadic`, `Flag`
/// and the library's traits need no import. If several groups of operands or
/// of results vary in size, the op gets the property `operandSegmentSizes` or `resultSegmentSizes`.
///
/// A misspelt key, a missing comma or an unknown name in the format is an error at compile time that
/// says so. Past about 240 flags and required properties, the crate needs a higher `recursion_limit`.
///
/// The verifier checks the declared shape and types before it calls any of the op's hooks.
///
/// # Accessors
///
/// Each entry gives the wrapper a method `name(self, ir)`, which hides one of
/// [`Op`](crate::ir::Op) that has the same name. It may panic on an op that lacks its declared
/// shape.
///
/// | Entry | The accessor gives |
/// |---|---|
/// | A single operand, result, successor or region | Its [`Value`](crate::ir::Value), [`Block`](crate::ir::Block) or [`Region`](crate::ir::Region) |
/// | An `Optional` one | An `Option` of that |
/// | A `Variadic` group | An iterator of them |
/// | A property | `P`, or `Option<P>` if it is `Optional`, or `bool` for a `Flag` |
///
/// A setter is `setter(self, editor, value)`, for any [`Edit`](crate::ir::Edit) and a value as the
/// accessor gives it. It interns the op's properties anew, which is linear in them.
///
/// # Building
///
/// `build` takes any [`Build`](crate::ir::Build) and then the following, each in declared order.
/// An `Optional` group is passed as an `Option`, and a `Variadic` one as a slice.
///
/// 1. The operands.
/// 2. The properties that are required. The others start with their defaults, or absent.
/// 3. The successors.
/// 4. The types of the results that are not inferred.
/// 5. The number of regions in the group that varies, if one does. All regions start without
///    blocks.
///
/// A result that has a rule is inferred from it, as one result even in a group that varies. The
/// rule may name another inferred result only if that is an earlier one. A result that has only a
/// name gets the type of the first operand, which needs the trait `SameOperandsAndResultType`.
/// To pass any type, declare `name: AnyType`.
///
/// `build` does not verify the op. It panics if the op is not registered, or if a type cannot be
/// inferred.
#[doc(alias = "TableGen", alias = "ODS")]
#[macro_export]
macro_rules! define_op {
    ($($(#[$attribute:meta])* $vis:vis struct $name:ident = $op:literal $body:tt)*) => {$(
        $crate::__define_op! { $(#[$attribute])* $vis struct $name = $op $body }
    )*};
}

/// Calls [`Registry::add_op`](crate::context::Registry::add_op) for each op of a list:
/// `add_ops!(registry: Add, Sub, Mul)`.
#[doc(alias = "addOperations")]
#[macro_export]
macro_rules! add_ops {
    ($registry:ident: $($op:ty),* $(,)?) => {
        $($registry.add_op::<$op>();)*
    };
}

/// One op of [`define_op!`].
#[doc(hidden)]
#[macro_export]
macro_rules! __define_op {
    (
        $(#[$attribute:meta])*
        $vis:vis struct $name:ident = $op:literal {
            $(operands: [$(
                $o:ident $(: $oc:ident $(<$oi:ident>)?)? $(= $($or:ident)::+ $(($($os:tt)*))?)?
            ),* $(,)?],)?
            $(results: [$(
                $r:ident $(: $rc:ident $(<$ri:ident>)?)? $(= $($rr:ident)::+ $(($($rs:tt)*))?)?
            ),* $(,)?],)?
            $(properties: [$(
                $p:ident $(as $key:literal)? $(/ $setter:ident)? : $pt:ident $(<$pi:ty>)? $(= $default:expr)?
            ),* $(,)?],)?
            $(successors: [$($s:ident $(: $sa:ident)?),* $(,)?],)?
            $(regions: [$($g:ident $(: $ga:ident)?),* $(,)?],)?
            $(traits: [$($t:ident),* $(,)?],)?
            $(parents: [$($parent:literal),* $(,)?],)?
            $(terminator: $terminator:literal,)?
            $(format: $format:expr,)?
            $(hooks: [$($hook:path),* $(,)?],)?
        }
    ) => {
        $(#[$attribute])*
        #[doc = ""]
        #[doc = concat!("The op `", $op, "`.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $vis struct $name($crate::ir::Op);

        impl $crate::definition::TypedOp for $name {
            const DEF: &'static $crate::definition::OpDef = &$crate::definition::OpDef {
                name: $op,
                operands: &[$($($crate::__op!(@value $o [$($oc $($oi)?)?] [$($($or)::+ $(($($os)*))?)?])),*)?],
                results: &[$($($crate::__op!(@value $r [$($rc $($ri)?)?] [$($($rr)::+ $(($($rs)*))?)?])),*)?],
                properties: &[$($($crate::__op!(@property $p [$($key)?] [$pt $($pi)?] [$($default)?])),*)?],
                successors: &[$($($crate::__op!(@group $s $($sa)?)),*)?],
                regions: &[$($($crate::__op!(@group $g $($ga)?)),*)?],
                traits: $crate::definition::Traits::of(&[])$($(.union($crate::__op!(@trait $t).library_traits()))*)?,
                parents: &[$($($parent),*)?],
                terminator: $crate::__op!(@option $($terminator)?),
            };

            #[inline]
            fn wrap(op: $crate::ir::Op) -> Self {
                Self(op)
            }

            #[track_caller]
            fn attach_hooks(registry: &mut $crate::context::Registry) {
                $($($crate::definition::OpTrait::declare_for($crate::__op!(@trait $t), registry, $op);)*)?
                $(registry.attach_format::<Self>($format);)?
                $crate::__attach_hooks!(op, registry);
                $($(<Self as $hook>::attach(registry);)*)?
            }
        }

        impl $crate::ir::FromOp for $name {
            const NAME: Option<&'static str> = Some($op);

            #[inline]
            fn from_op(op: $crate::ir::Op, ir: &$crate::ir::Ir) -> Option<Self> {
                $crate::definition::support::cast(op, ir)
            }
        }

        $crate::__op!(@view $name, 0);
        $($crate::__op!(@check_format $name $format);)?

        impl $name {
            $($($crate::__op!(@accessor $o [$($oc)?] operand operand_range value_position operands Value);)*)?
            $($($crate::__op!(@accessor $r [$($rc)?] result result_range value_position results Value);)*)?
            $($($crate::__op!(@accessor $s [$($sa)?] successor successor_range group_position successors Block);)*)?
            $($($crate::__op!(@accessor $g [$($ga)?] region region_range group_position regions Region);)*)?
            $($($crate::__op!(@getter $p [$pt $($pi)?] $($setter)?);)*)?

            $crate::__build! {
                builder
                operands [$($($o [$($oc)?])*)?]
                successors [$($($s [$($sa)?])*)?]
                all_properties [$($($p [$pt $($pi)?] [$($default)?])*)?]
                all_results [$($($r [$($rc)? $(rule $($rr)+)?])*)?]
                all_regions [$($($g [$($ga)?])*)?]
                properties [$($([$(default [$default])? $($pt [$pi] $p)? bare $pt $p];)*)?]
                results [$($([$(inferred $($rr)+)? $(given $r $rc)?];)*)?]
                regions [$($($($g $ga)?)*)?]
            }
        }
    };
    // The wrapper is still defined, so that its uses do not hide the message.
    ($(#[$attribute:meta])* $vis:vis struct $name:ident = $op:literal {$($body:tt)*}) => {
        const _: () = $crate::definition::support::report_malformed($op, stringify!($($body)*), &[
            "operands", "results", "properties", "successors", "regions",
            "traits", "parents", "terminator", "format", "hooks",
        ]);
        $crate::__define_op! { $(#[$attribute])* $vis struct $name = $op {} }
    };
}
