//! Random chains of views, against a model that lists the address of every element.
//!
//! The model knows nothing of layouts. The types that builders and patterns infer must be true of
//! its addresses, and canonicalizing must leave the last view's addresses as they are.

use ixir::context::{Attribute, Dim, OpName, Type};
use ixir::definition::Bound;
use ixir::dialects::arith::{Constant, MulI};
use ixir::dialects::func::{Func, Return};
use ixir::dialects::memref::{
    Alloc, Cast, CollapseShape, ExpandShape, MemRefType, Reassociation, ReinterpretCast, SubView,
    Transpose,
};
use ixir::ir::{Build, Builder, Ir, NewOp, Op, Value};
use quickcheck::Gen;

use super::{canonicalize, context};

#[test]
fn canonical_views_have_the_same_elements() {
    let ctx = context();
    for seed in 0..1500 {
        let mut ir = Ir::new(&ctx);
        let b = &mut Builder::new(&mut ir);
        let func = Func::create(b, "f", &[], &[]);
        let user = func.fill_body(b, |b, _| {
            let random = &mut Gen::from_size_and_seed(8, seed);
            let first = allocate(b, random);
            let last = (0..pick(random, &[2, 3, 4])).fold(first, |view, _| extend(b, random, view));
            let user = b.create(NewOp::new(OpName::new(&ctx, "u.use")).operands(&[last]));
            Return::build(b, &[]);
            user
        });
        let (text, before) = (func.display(&ir).to_string(), evaluate(user.operand(&ir, 0), &ir));
        canonicalize(&mut ir, *func);
        assert_eq!(evaluate(user.operand(&ir, 0), &ir), before, "{text}\n{}", func.display(&ir));
    }
}

/// The sizes of a memref, and its elements' addresses in row-major order.
#[derive(Debug, PartialEq)]
struct Elements {
    sizes: Vec<i64>,
    addresses: Vec<i64>,
}

impl Elements {
    fn new(sizes: Vec<i64>, address: impl Fn(&[i64]) -> i64) -> Self {
        Self { addresses: indices(&sizes).map(|index| address(&index)).collect(), sizes }
    }

    fn at(&self, index: impl Iterator<Item = i64>) -> i64 {
        self.addresses[index.zip(&self.sizes).fold(0, |place, (i, size)| place * size + i) as usize]
    }

    /// The distance between neighbours along `dim`, if it is the same everywhere.
    fn stride(&self, dim: usize) -> Option<i64> {
        let mut steps = indices(&self.sizes).filter(|index| index[dim] > 0).map(|mut index| {
            let here = self.at(index.iter().copied());
            index[dim] -= 1;
            here - self.at(index.into_iter())
        });
        let first = steps.next().unwrap_or(0);
        steps.all(|step| step == first).then_some(first)
    }

    #[track_caller]
    fn check_type(&self, ty: MemRefType, ir: &Ir) {
        let (layout, shown) = (ty.strided_layout(ir).unwrap(), ty.display(ir));
        assert!(layout.offset.is_none_or(|offset| offset == self.addresses[0]), "{shown} {self:?}");
        assert_eq!(ty.rank(ir), self.sizes.len());
        for (dim, &size) in self.sizes.iter().enumerate() {
            assert!(
                ty.shape(ir)[dim].size().is_none_or(|own| own == size as u64),
                "{shown} {self:?}"
            );
            let stride = layout.strides[dim].filter(|_| size > 1);
            assert!(stride.is_none() || stride == self.stride(dim), "{shown} {self:?}");
        }
    }
}

fn indices(sizes: &[i64]) -> impl Iterator<Item = Vec<i64>> {
    let inner = |dim: usize| sizes[dim + 1..].iter().product::<i64>();
    (0..sizes.iter().product()).map(move |place: i64| {
        (0..sizes.len()).map(|dim| place / inner(dim) % sizes[dim]).collect()
    })
}

fn number(value: Value, ir: &Ir) -> i64 {
    let op = value.defining_op(ir).unwrap();
    match op.is::<MulI>(ir) {
        true => op.operands(ir).map(|factor| number(factor, ir)).product(),
        false => value.constant(ir).or(op.attribute(ir, "value")).unwrap().as_i64(ir).unwrap(),
    }
}

fn numbers(bounds: impl Iterator<Item = Bound>, ir: &Ir) -> Vec<i64> {
    let one = |bound| match bound {
        Bound::Static(number) => number,
        Bound::Dynamic(value) => number(value, ir),
    };
    bounds.map(one).collect()
}

fn evaluate(memref: Value, ir: &Ir) -> Elements {
    let (op, ty) = (memref.defining_op(ir).unwrap(), MemRefType::of(memref, ir));
    let elements = if op.is::<Alloc>(ir) {
        let mut dynamic = op.operands(ir).map(|size| number(size, ir));
        let size = |dim: &Dim| dim.size().map_or_else(|| dynamic.next().unwrap(), u64::cast_signed);
        let sizes: Vec<_> = ty.shape(ir).iter().map(size).collect();
        Elements { addresses: (0..sizes.iter().product()).collect(), sizes }
    } else {
        evaluate_view(op, evaluate(op.operand(ir, 0), ir), ir)
    };
    elements.check_type(ty, ir);
    elements
}

fn evaluate_view(op: Op, source: Elements, ir: &Ir) -> Elements {
    if let Some(op) = op.cast::<SubView>(ir) {
        let (offsets, strides) = (numbers(op.offsets(ir), ir), numbers(op.strides(ir), ir));
        let full = Elements::new(numbers(op.sizes(ir), ir), |index| {
            source.at((0..index.len()).map(|dim| offsets[dim] + index[dim] * strides[dim]))
        });
        Elements { sizes: op.kept_dims(ir).iter().map(|&dim| full.sizes[dim]).collect(), ..full }
    } else if let Some(op) = op.cast::<ReinterpretCast>(ir) {
        let (offset, strides) = (numbers(op.offsets(ir), ir)[0], numbers(op.strides(ir), ir));
        Elements::new(numbers(op.sizes(ir), ir), |index| {
            offset + index.iter().zip(&strides).map(|(i, stride)| i * stride).sum::<i64>()
        })
    } else if let Some(op) = op.cast::<Transpose>(ir) {
        let order: Vec<_> = op.permutation(ir).order(ir).collect();
        Elements::new(order.iter().map(|&old| source.sizes[old]).collect(), |index| {
            source.at((0..order.len())
                .map(|old| index[order.iter().position(|&own| own == old).unwrap()]))
        })
    } else if let Some(op) = op.cast::<ExpandShape>(ir) {
        let sizes = numbers(op.output_shape(ir), ir);
        assert_eq!(collapse(&sizes, op.reassociation(ir), ir), source.sizes);
        Elements { sizes, ..source }
    } else if let Some(op) = op.cast::<CollapseShape>(ir) {
        Elements { sizes: collapse(&source.sizes, op.reassociation(ir), ir), ..source }
    } else {
        assert!(op.is::<Cast>(ir));
        source
    }
}

fn collapse(sizes: &[i64], reassociation: Reassociation, ir: &Ir) -> Vec<i64> {
    reassociation.groups(ir).map(|group| sizes[group].iter().product()).collect()
}

fn pick<T: Copy>(random: &mut Gen, choices: &[T]) -> T {
    *random.choose(choices).unwrap()
}

/// A constant, or an op that no pattern knows.
fn operand(b: &mut Builder<'_>, random: &mut Gen, number: i64) -> Value {
    if pick(random, &[false, true]) {
        return Constant::index(b, number).result(b);
    }
    let (name, index) = (OpName::new(b, "u.number"), Type::index(b));
    let op = b.create(NewOp::new(name).results(&[index]));
    let value = Attribute::from_i64(b, index, number);
    b.set_attribute(op, "value", value);
    op.result(b, 0)
}

fn bounds(b: &mut Builder<'_>, random: &mut Gen, numbers: &[i64]) -> Vec<Bound> {
    let bound = |&number: &i64| match pick(random, &[false, false, true]) {
        true => Bound::Dynamic(operand(b, random, number)),
        false => Bound::Static(number),
    };
    numbers.iter().map(bound).collect()
}

fn allocate(b: &mut Builder<'_>, random: &mut Gen) -> Value {
    let sizes: Vec<_> =
        (0..pick(random, &[0, 1, 2, 2, 3])).map(|_| pick(random, &[1, 2, 4])).collect();
    let sizes = bounds(b, random, &sizes);
    let dim = |size: &Bound| size.as_static().map_or(Dim::Dynamic, |size| Dim::Fixed(size as u64));
    let ty = Type::memref(b, &Vec::from_iter(sizes.iter().map(dim)), Type::index(b));
    let (_, operands) = Bound::split(b, &sizes);
    Alloc::create(b, ty, &operands).memref(b)
}

/// A view of `source` without undefined behaviour, or `source` itself.
fn extend(b: &mut Builder<'_>, random: &mut Gen, source: Value) -> Value {
    let (elements, ty) = (evaluate(source, b), MemRefType::of(source, b));
    let rank = elements.sizes.len();
    match pick(
        random,
        &["slice", "cast", "transpose", "reinterpret", "expand", "expand", "collapse", "collapse"],
    ) {
        "slice" => {
            let slice = |&n: &i64| {
                pick(
                    random,
                    &[[0, n, 1], [0, n, 1], [n - 1, 1, 1], [0, (n + 1) / 2, 2], [n - 1, n, -1]],
                )
            };
            let slices: Vec<_> = elements.sizes.iter().map(slice).collect();
            let [offsets, sizes, strides] = [0, 1, 2]
                .map(|list| bounds(b, random, &Vec::from_iter(slices.iter().map(|own| own[list]))));
            let is_kept =
                |&dim: &usize| sizes[dim] != Bound::Static(1) || pick(random, &[false, true]);
            let kept: Vec<_> = (0..rank).filter(is_kept).collect();
            SubView::create_rank_reduced(b, source, &offsets, &sizes, &strides, &kept).result(b)
        }
        "cast" => {
            let shape: Vec<_> =
                ty.shape(b).iter().map(|&dim| pick(random, &[dim, Dim::Dynamic])).collect();
            let mut layout = ty.strided_layout(b).unwrap();
            layout.strides.iter_mut().for_each(|stride| *stride = pick(random, &[*stride, None]));
            let layout = pick(random, &[ty.layout(b), ty.layout(b), Some(layout.to_attribute(b))]);
            let ty = ty.with_shape_and_layout(b, &shape, layout).unwrap();
            Cast::build(b, source, *ty).result(b)
        }
        "transpose" if rank > 0 => {
            let shift = pick(random, &[0, 1, 2]);
            let mut order: Vec<_> = (0..rank).map(|dim| (dim + shift) % rank).collect();
            order.swap(0, pick(random, &[0, rank - 1]));
            Transpose::create(b, source, &order).result(b)
        }
        "expand" if rank < 5 => {
            let (mut group_sizes, mut sizes) = (Vec::new(), Vec::new());
            for (dim, &n) in elements.sizes.iter().enumerate() {
                let half = if n % 2 == 0 { 2 } else { 1 };
                let factors =
                    pick(random, &[&[n][..], &[1, n], &[half, n / half], &[n / half, 1, half]])
                        .to_vec();
                let mut group: Vec<_> =
                    factors.iter().map(|&factor| Bound::Static(factor)).collect();
                if ty.shape(b)[dim] == Dim::Dynamic {
                    group = bounds(b, random, &factors);
                    let place = pick(random, &[0, factors.len() - 1]);
                    group[place] = operand(b, random, factors[place]).into();
                }
                group_sizes.push(group.len());
                sizes.extend(group);
            }
            let reassociation = Reassociation::new(b, &group_sizes);
            ExpandShape::create(b, source, reassociation, &sizes).result(b)
        }
        "collapse" => {
            let mut group_sizes: Vec<usize> = Vec::new();
            for _ in 0..rank {
                match group_sizes.last_mut() {
                    Some(last) if pick(random, &[false, true]) => *last += 1,
                    _ => group_sizes.push(1),
                }
            }
            let reassociation = Reassociation::new(b, &group_sizes);
            let collapsed =
                Elements { sizes: collapse(&elements.sizes, reassociation, b), ..elements };
            let is_contiguous = (0..group_sizes.len()).all(|dim| collapsed.stride(dim).is_some());
            // A type cannot tell that a dynamic size is 1, so that its stride does not matter.
            let is_refused = ty.num_dynamic_dims(b) > 0 && reassociation.collapse(b, ty).is_none();
            match is_contiguous && !is_refused {
                true => CollapseShape::create(b, source, reassociation).result(b),
                false => source,
            }
        }
        "reinterpret" => {
            let [offset, sizes, strides] =
                [&[1][..], &[2, 2], &[2, 1]].map(|list| bounds(b, random, list));
            ReinterpretCast::create(b, source, offset[0], &sizes, &strides).result(b)
        }
        _ => source,
    }
}
