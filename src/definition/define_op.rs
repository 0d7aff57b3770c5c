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
/// | `properties` | `name: P`, `name: P = default`, `name: Optional<P>` or `name: Flag`, for an [`AsAttribute`](crate::definition::AsAttribute) `P`. After the name, `as "key"` sets the key that it is stored under, and then `/ setter` adds a setter |
/// | `successors`, `regions` | `name`, `name: Optional` or `name: Variadic`. In each list, at most one group varies in size |
/// | `traits` | Cases of [`Trait`](crate::definition::Trait). What MLIR calls an interface goes under `hooks` |
/// | `parents` | The names of the ops that it may be directly inside |
/// | `terminator` | The name of the op that ends its regions, which then have at most one block. Custom syntax may leave it out |
/// | `format` | A [format string](crate::text#format-strings) |
/// | `hooks` | The [hooks](crate::definition) and interfaces that the wrapper implements. The library's own are registered whether they are listed or not. One from your own [`define_interface!`](crate::define_interface) must be listed |
///
/// `C` and `P` are single identifiers, so a path needs a `use`, and `Vec<Type>` an alias.
/// `Optional`, `Variadic`, `Flag` and the traits need no import. If several groups of operands or
/// of results vary in size, the op gets the property `operandSegmentSizes` or `resultSegmentSizes`.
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
    ($(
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
    )*) => {$(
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
                traits: $crate::definition::Traits::of(&[$($($crate::definition::Trait::$t),*)?]),
                parents: &[$($($parent),*)?],
                terminator: $crate::__op!(@option $($terminator)?),
            };

            #[inline]
            fn wrap(op: $crate::ir::Op) -> Self {
                Self(op)
            }

            #[track_caller]
            fn attach_hooks(registry: &mut $crate::context::Registry) {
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

        impl $name {
            $($($crate::__op!(@accessor $o [$($oc)?] operand operand_range value_position operands Value);)*)?
            $($($crate::__op!(@accessor $r [$($rc)?] result result_range value_position results Value);)*)?
            $($($crate::__op!(@accessor $s [$($sa)?] successor successor_range group_position successors Block);)*)?
            $($($crate::__op!(@accessor $g [$($ga)?] region region_range group_position regions Region);)*)?
            $($($crate::__op!(@getter $p [$pt $($pi)?] $($setter)?);)*)?

            $crate::__op! {
                @build builder {} {} {} {} {} {}
                $($((operand $o $($oc)?))*)?
                $($((property $p [$pt $($pi)?] $($default)?))*)?
                $($((successor $s $($sa)?))*)?
                $($((result $r [$($rc)?] $($($rr)+)?))*)?
                $($((region $g $($ga)?))*)?
            }
        }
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

/// The pieces of [`define_op!`].
#[doc(hidden)]
#[macro_export]
macro_rules! __op {
    (@option) => { None };
    (@option $value:expr) => { Some($value) };
    (@first $first:expr $(, $rest:expr)*) => { $first };

    // The conversions of a wrapper whose field `$op` is the op.
    (@view $name:ident, $op:tt) => {
        impl ::std::ops::Deref for $name {
            type Target = $crate::ir::Op;

            #[inline]
            fn deref(&self) -> &$crate::ir::Op {
                &self.$op
            }
        }

        impl From<$name> for $crate::ir::Op {
            #[inline]
            fn from(view: $name) -> Self {
                view.$op
            }
        }

        impl From<$name> for $crate::ir::WalkRoot {
            #[inline]
            fn from(view: $name) -> Self {
                view.$op.into()
            }
        }
    };

    // The entries of the declaration.
    (@group $name:ident) => { $crate::__op!(@group $name Single) };
    (@group $name:ident $arity:ident) => {
        $crate::definition::Group { name: stringify!($name), arity: $crate::definition::Arity::$arity }
    };
    (@value $name:ident [Optional $($c:ident)?] $rule:tt) => { $crate::__op!(@typed $name Optional [$($c)?] $rule) };
    (@value $name:ident [Variadic $($c:ident)?] $rule:tt) => { $crate::__op!(@typed $name Variadic [$($c)?] $rule) };
    (@value $name:ident $c:tt $rule:tt) => { $crate::__op!(@typed $name Single $c $rule) };
    (@typed $name:ident $arity:ident [] $rule:tt) => {
        $crate::__op!(@typed $name $arity [$crate::definition::AnyType] $rule)
    };
    (@typed $name:ident $arity:ident [$c:ty] $rule:tt) => {
        $crate::definition::ValueDef::new::<$c>($crate::__op!(@group $name $arity), $crate::__op!(@rule $rule))
    };
    (@rule []) => { None };
    (@rule [$other:ident]) => { Some($crate::definition::TypeRule::SameAs(stringify!($other))) };
    (@rule [$($f:ident)::+ ()]) => { Some($crate::definition::TypeRule::Fixed($($f)::+)) };
    (@rule [$($f:ident)::+ ($other:ident)]) => {
        Some($crate::definition::TypeRule::Derived($($f)::+, stringify!($other)))
    };
    (@property $name:ident $key:tt [Flag] []) => { $crate::__op!(@property $name $key [Optional ()] []) };
    (@property $name:ident $key:tt [Optional $p:ty] []) => { $crate::__op!(@stored $name $key $p, Allowed) };
    (@property $name:ident $key:tt [$p:ident] []) => { $crate::__op!(@stored $name $key $p, Invalid) };
    (@property $name:ident $key:tt [$p:ident] [$default:expr]) => {
        $crate::__op!(@stored $name $key $p, Default(|ctx| <$p as $crate::definition::AsAttribute>::into_attribute($default, ctx)))
    };
    (@stored $name:ident [$($key:literal)?] $p:ty, $($absence:tt)*) => {
        $crate::definition::PropertyDef::new::<$p>(
            stringify!($name),
            $crate::__op!(@first $($key,)? stringify!($name)),
            $crate::definition::Absence::$($absence)*,
        )
    };

    // Accessors.
    (@index $position:ident $list:ident $name:ident) => {
        const { $crate::definition::support::$position(<Self as $crate::definition::TypedOp>::DEF.$list, stringify!($name)) }
    };
    (@number $this:ident $ir:ident $name:ident $range:ident value_position $list:ident) => {{
        let is_fixed = const {
            $crate::definition::support::is_fixed(<Self as $crate::definition::TypedOp>::DEF.$list, $crate::__op!(@index value_position $list $name))
        };
        if is_fixed {
            $crate::__op!(@index value_position $list $name)
        } else {
            $crate::__op!(@range $this $ir $name $range value_position $list).start
        }
    }};
    (@number $($arguments:tt)*) => { $crate::__op!(@range $($arguments)*).start };
    (@range $this:ident $ir:ident $name:ident $range:ident $position:ident $list:ident) => {
        <Self as $crate::definition::TypedOp>::DEF.$range($this.0, $ir, $crate::__op!(@index $position $list $name))
    };
    (@accessor $name:ident [Variadic] $get:ident $range:ident $position:ident $list:ident $item:ident) => {
        #[doc = concat!("The `", stringify!($name), "` ", stringify!($list), ".")]
        #[inline]
        #[track_caller]
        pub fn $name(self, ir: &$crate::ir::Ir) -> impl DoubleEndedIterator<Item = $crate::ir::$item> + ExactSizeIterator + Clone {
            $crate::__op!(@range self ir $name $range $position $list).map(move |number| self.0.$get(ir, number))
        }
    };
    (@accessor $name:ident [Optional] $get:ident $range:ident $position:ident $list:ident $item:ident) => {
        #[doc = concat!("The `", stringify!($name), "` ", stringify!($get), ", if there is one.")]
        #[inline]
        #[track_caller]
        pub fn $name(self, ir: &$crate::ir::Ir) -> Option<$crate::ir::$item> {
            $crate::__op!(@range self ir $name $range $position $list).next().map(|number| self.0.$get(ir, number))
        }
    };
    (@accessor $name:ident $single:tt $get:ident $range:ident $position:ident $list:ident $item:ident) => {
        #[doc = concat!("The `", stringify!($name), "` ", stringify!($get), ".")]
        #[inline]
        #[track_caller]
        pub fn $name(self, ir: &$crate::ir::Ir) -> $crate::ir::$item {
            self.0.$get(ir, $crate::__op!(@number self ir $name $range $position $list))
        }
    };
    (@getter $name:ident [Flag] $($setter:ident)?) => {
        $crate::__op!(@get $name: bool, optional_property::<Self, ()>, |flag: Option<()>| flag.is_some());
        $($crate::__op!(@set $name $setter: bool, |flag: bool| flag.then_some(()));)?
    };
    (@getter $name:ident [Optional $p:ty] $($setter:ident)?) => {
        $crate::__op!(@get $name: Option<$p>, optional_property::<Self, $p>, ::std::convert::identity);
        $($crate::__op!(@set $name $setter: Option<$p>, ::std::convert::identity);)?
    };
    (@getter $name:ident [$p:ident] $($setter:ident)?) => {
        $crate::__op!(@get $name: $p, property::<Self, $p>, ::std::convert::identity);
        $($crate::__op!(@set $name $setter: $p, Some);)?
    };
    (@get $name:ident: $output:ty, $read:ident::<Self, $p:ty>, $convert:expr) => {
        #[doc = concat!("The `", stringify!($name), "` property.")]
        #[inline]
        #[track_caller]
        pub fn $name(self, ir: &$crate::ir::Ir) -> $output {
            let index = $crate::__op!(@index property_position properties $name);
            $convert($crate::definition::support::$read::<Self, $p>(self, ir, index))
        }
    };
    (@set $name:ident $setter:ident: $input:ty, $convert:expr) => {
        #[doc = concat!("Sets the `", stringify!($name), "` property.")]
        #[track_caller]
        pub fn $setter(self, editor: &mut impl $crate::ir::Edit, value: $input) {
            let index = $crate::__op!(@index property_position properties $name);
            $crate::definition::support::set_property(self, editor, index, $convert(value));
        }
    };

    // `build`. Each entry adds to the parameters and to one of the five lists.
    (@build $b:ident {$($parameter:tt)*} {$($o:expr,)*} {$($p:expr,)*} {$($s:expr,)*} {$($r:expr,)*} {$($g:expr,)*}) => {
        /// Creates the op at the builder's insertion point, with its regions empty.
        ///
        /// # Panics
        /// If the op is not registered, or the type of a result cannot be inferred.
        #[inline]
        #[track_caller]
        #[allow(clippy::too_many_arguments, reason = "the declaration decides how many")]
        pub fn build($b: &mut impl $crate::ir::Build, $($parameter)*) -> Self {
            let properties = [$($p),*];
            $crate::definition::support::build($b, $crate::definition::support::Parts {
                operands: &[$($o),*],
                results: &[$($r),*],
                properties: &properties,
                successors: &[$($s),*],
                regions: 0 $(+ $g)*,
            })
        }
    };
    (@build $b:ident $a:tt $o:tt $p:tt $s:tt $r:tt $g:tt $entry:tt $($rest:tt)*) => {
        $crate::__op!(@entry $b $entry [$a $o $p $s $r $g $($rest)*]);
    };
    (@entry $b:ident (operand $n:ident $($arity:ident)?) $state:tt) => {
        $crate::__op!(@list $b operand $n [$($arity)?] $crate::ir::Value, $state);
    };
    (@entry $b:ident (successor $n:ident $($arity:ident)?) $state:tt) => {
        $crate::__op!(@list $b successor $n [$($arity)?] $crate::ir::Block, $state);
    };
    (@entry $b:ident (result $n:ident [$arity:ident]) $state:tt) => {
        $crate::__op!(@list $b result $n [$arity] $crate::context::Type, $state);
    };
    (@entry $b:ident (result $($inferred:tt)*) $state:tt) => { $crate::__op!(@add $b inferred {} None, $state); };
    (@entry $b:ident (property $n:ident [Flag]) $state:tt) => { $crate::__op!(@add $b property {} None, $state); };
    (@entry $b:ident (property $n:ident [$p:ident]) $state:tt) => {
        $crate::__op!(@add $b property {$n: $p,} Some($crate::definition::AsAttribute::into_attribute($n, $b)), $state);
    };
    (@entry $b:ident (property $($not_required:tt)*) $state:tt) => { $crate::__op!(@add $b property {} None, $state); };
    (@entry $b:ident (region $n:ident) $state:tt) => { $crate::__op!(@add $b region {} 1, $state); };
    (@entry $b:ident (region $n:ident $varies:ident) $state:tt) => { $crate::__op!(@add $b region {$n: usize,} $n, $state); };
    (@list $b:ident $kind:ident $n:ident [Variadic] $item:ty, $state:tt) => {
        $crate::__op!(@add $b $kind {$n: &[$item],} $n, $state);
    };
    (@list $b:ident $kind:ident $n:ident [Optional] $item:ty, $state:tt) => {
        $crate::__op!(@add $b $kind {$n: Option<$item>,} $n.as_slice(), $state);
    };
    (@list $b:ident $kind:ident $n:ident $single:tt $item:ty, $state:tt) => {
        $crate::__op!(@add $b $kind {$n: $item,} &[$n], $state);
    };
    (@add $b:ident operand {$($new:tt)*} $e:expr, [{$($a:tt)*} {$($o:tt)*} $($rest:tt)*]) => {
        $crate::__op!(@build $b {$($a)* $($new)*} {$($o)* $e,} $($rest)*);
    };
    (@add $b:ident property {$($new:tt)*} $e:expr, [{$($a:tt)*} $o:tt {$($p:tt)*} $($rest:tt)*]) => {
        $crate::__op!(@build $b {$($a)* $($new)*} $o {$($p)* $e,} $($rest)*);
    };
    (@add $b:ident successor {$($new:tt)*} $e:expr, [{$($a:tt)*} $o:tt $p:tt {$($s:tt)*} $($rest:tt)*]) => {
        $crate::__op!(@build $b {$($a)* $($new)*} $o $p {$($s)* $e,} $($rest)*);
    };
    (@add $b:ident result $new:tt $e:expr, $state:tt) => { $crate::__op!(@add $b inferred $new Some($e), $state); };
    (@add $b:ident inferred {$($new:tt)*} $e:expr, [{$($a:tt)*} $o:tt $p:tt $s:tt {$($r:tt)*} $($rest:tt)*]) => {
        $crate::__op!(@build $b {$($a)* $($new)*} $o $p $s {$($r)* $e,} $($rest)*);
    };
    (@add $b:ident region {$($new:tt)*} $e:expr, [{$($a:tt)*} $o:tt $p:tt $s:tt $r:tt {$($g:tt)*} $($rest:tt)*]) => {
        $crate::__op!(@build $b {$($a)* $($new)*} $o $p $s $r {$($g)* $e,} $($rest)*);
    };
}
