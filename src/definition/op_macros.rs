//! The pieces from which [`define_op!`](crate::define_op) puts a wrapper together.
//!
//! Entries expand side by side, not one inside the other, so that a large op stays within the
//! compiler's recursion limit.

/// The entries of the declaration, and the accessors.
#[doc(hidden)]
#[macro_export]
macro_rules! __op {
    (@option) => { None };
    (@option $value:expr) => { Some($value) };
    (@name $name:ident) => { $crate::definition::support::unraw(stringify!($name)) };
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

    // The library's traits hide a user's items of the same names.
    (@trait $name:ident) => {{
        #[allow(unused_imports, clippy::enum_glob_use, reason = "the name may be the library's or a user's")]
        use $crate::definition::Trait::*;
        $name
    }};
    (@check_format $name:ident $format:literal) => {
        const _: () = $crate::definition::support::check_format_names(<$name as $crate::definition::TypedOp>::DEF, $format);
    };
    (@check_format $name:ident $computed:expr) => {};

    // The entries of the declaration.
    (@group $name:ident) => { $crate::__op!(@group $name Single) };
    (@group $name:ident $arity:ident) => {
        $crate::definition::Group { name: $crate::__op!(@name $name), arity: $crate::definition::Arity::$arity }
    };
    (@value $name:ident [Optional $($c:ident)?] $rule:tt) => { $crate::__op!(@typed $name Optional [$($c)?] $rule) };
    (@value $name:ident [Variadic $($c:ident)?] $rule:tt) => { $crate::__op!(@typed $name Variadic [$($c)?] $rule) };
    (@value $name:ident [$arity:ident $c:ident] $rule:tt) => {
        compile_error!(concat!("`", stringify!($arity), "<..>` is neither `Optional` nor `Variadic`"))
    };
    (@value $name:ident $c:tt $rule:tt) => { $crate::__op!(@typed $name Single $c $rule) };
    (@typed $name:ident $arity:ident [] $rule:tt) => {
        $crate::__op!(@typed $name $arity [$crate::definition::AnyType] $rule)
    };
    (@typed $name:ident $arity:ident [$c:ty] $rule:tt) => {
        $crate::definition::ValueDef::new::<$c>($crate::__op!(@group $name $arity), $crate::__op!(@rule $rule))
    };
    (@rule []) => { None };
    (@rule [$other:ident]) => { Some($crate::definition::TypeRule::SameAs($crate::__op!(@name $other))) };
    (@rule [$($f:ident)::+ ()]) => { Some($crate::definition::TypeRule::Fixed($($f)::+)) };
    (@rule [$($f:ident)::+ ($other:ident)]) => {
        Some($crate::definition::TypeRule::Derived($($f)::+, $crate::__op!(@name $other)))
    };
    (@property $name:ident $key:tt [Flag] []) => { $crate::__op!(@property $name $key [Optional ()] []) };
    (@property $name:ident $key:tt [Optional $p:ty] []) => { $crate::__op!(@stored $name $key $p, Allowed) };
    (@property $name:ident $key:tt [Optional $p:ty] [$implied:expr]) => {
        $crate::__op!(@stored $name $key $p, Allowed)
            .implying(|ctx| <$p as $crate::definition::AsAttribute>::into_attribute($implied, ctx))
    };
    (@property $name:ident $key:tt [Option $p:ty] []) => {
        compile_error!(concat!("write `Optional<..>` to let an op lack `", stringify!($name), "`"))
    };
    (@property $name:ident $key:tt [$p:ident $($item:ty)?] []) => { $crate::__op!(@stored $name $key $p $(<$item>)?, Invalid) };
    (@property $name:ident $key:tt [$p:ident $($item:ty)?] [$default:expr]) => {
        $crate::__op!(@stored $name $key $p $(<$item>)?, Default(|ctx| {
            <$p $(<$item>)? as $crate::definition::AsAttribute>::into_attribute($default, ctx)
        }))
    };
    (@stored $name:ident [$($key:literal)?] $p:ty, $($absence:tt)*) => {
        $crate::definition::PropertyDef::new::<$p>(
            $crate::__op!(@name $name),
            $crate::__op!(@first $($key,)? $crate::__op!(@name $name)),
            $crate::definition::Absence::$($absence)*,
        )
    };

    // Accessors.
    (@index $position:ident $list:ident $name:ident) => {
        const { $crate::definition::support::$position(<Self as $crate::definition::TypedOp>::DEF.$list, $crate::__op!(@name $name)).unwrap() }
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
    (@getter $name:ident [$p:ident $($item:ty)?] $($setter:ident)?) => {
        $crate::__op!(@required $name $p $(<$item>)?, $($setter)?);
    };
    (@required $name:ident $p:ty, $($setter:ident)?) => {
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
}

/// The function `build`, whose parameters are those entries that have no default and are not inferred.
#[doc(hidden)]
#[macro_export]
macro_rules! __build {
    // Leaves out the entries whose form shows that they are no parameters.
    (
        $b:ident operands $operands:tt successors $successors:tt
        all_properties $all_properties:tt all_results $all_results:tt all_regions $all_regions:tt
        properties [$(
            $([default $($_defaulted:tt)*])? $([Optional $($_optional:tt)*])? $([Option $($_refused:tt)*])?
            $([Vec [$item:ty] $list:ident $($_list:tt)*])? $([bare $pt:ident $p:ident])?;
        )*]
        results [$($([])? $([inferred $($_rule:tt)*])? $([given $r:ident $rc:ident])?;)*]
        regions $regions:tt
    ) => {
        $crate::__build! {
            @flags [$b $operands $successors $all_properties $all_results $all_regions [$($($r $rc)?)*] $regions] []
            $($((Vec<$item>) $list)? $(($pt) $p)?)* (Flag) padding
        }
    };

    // A repetition cannot tell `Flag` from a type, so this step recurses. It takes two properties at a
    // time, to halve the depth.
    (@flags $all:tt $done:tt (Flag) $a:ident (Flag) $b:ident $($rest:tt)*) => {
        $crate::__build! { @flags $all $done $($rest)* }
    };
    (@flags $all:tt [$($done:tt)*] (Flag) $a:ident ($bt:ty) $b:ident $($rest:tt)*) => {
        $crate::__build! { @flags $all [$($done)* $b: $bt,] $($rest)* }
    };
    (@flags $all:tt [$($done:tt)*] ($at:ty) $a:ident (Flag) $b:ident $($rest:tt)*) => {
        $crate::__build! { @flags $all [$($done)* $a: $at,] $($rest)* }
    };
    (@flags $all:tt [$($done:tt)*] ($at:ty) $a:ident ($bt:ty) $b:ident $($rest:tt)*) => {
        $crate::__build! { @flags $all [$($done)* $a: $at, $b: $bt,] $($rest)* }
    };
    (
        @flags [
            $b:ident [$($o:ident $oa:tt)*] [$($s:ident $sa:tt)*]
            [$($p:ident $pt:tt $default:tt)*] [$($r:ident $ra:tt)*] [$($g:ident $ga:tt)*]
            [$($given:ident $arity:ident)*] [$($count:ident $_varies:ident)*]
        ]
        [$($required:tt)*] $((Flag) $_padding:ident)?
    ) => {
        /// Creates the op at the builder's insertion point, with its regions empty.
        ///
        /// # Panics
        /// If the op is not registered, or the type of a result cannot be inferred.
        #[inline]
        #[track_caller]
        #[allow(clippy::too_many_arguments, reason = "the declaration decides how many")]
        pub fn build(
            $b: &mut impl $crate::ir::Build,
            $($o: $crate::__build!(@parameter $oa $crate::ir::Value),)*
            $($required)*
            $($s: $crate::__build!(@parameter $sa $crate::ir::Block),)*
            $($given: $crate::__build!(@parameter [$arity] $crate::context::Type),)*
            $($count: usize,)*
        ) -> Self {
            let properties = [$($crate::__build!(@property $b $p $pt $default)),*];
            $crate::definition::support::build($b, $crate::definition::OpParts {
                operands: &[$($crate::__build!(@members $o $oa)),*],
                results: &[$($crate::__build!(@result $r $ra)),*],
                properties: &properties,
                successors: &[$($crate::__build!(@members $s $sa)),*],
                regions: 0 $(+ $crate::__build!(@regions $g $ga))*,
            })
        }
    };

    (@parameter [Variadic] $item:ty) => { &[$item] };
    (@parameter [Optional] $item:ty) => { Option<$item> };
    (@parameter $single:tt $item:ty) => { $item };
    (@members $name:ident [Variadic]) => { $name };
    (@members $name:ident [Optional]) => { $name.as_slice() };
    (@members $name:ident $single:tt) => { &[$name] };
    (@result $name:ident [$arity:ident]) => { Some($crate::__build!(@members $name [$arity])) };
    (@result $name:ident $inferred:tt) => { None };
    (@property $b:ident $name:ident [Flag] []) => { None };
    (@property $b:ident $name:ident [Optional $p:ty] []) => { None };
    (@property $b:ident $name:ident $required:tt []) => { Some($crate::definition::AsAttribute::into_attribute($name, $b)) };
    (@property $b:ident $name:ident $p:tt $default:tt) => { None };
    (@regions $name:ident []) => { 1 };
    (@regions $name:ident $varies:tt) => { $name };
}
