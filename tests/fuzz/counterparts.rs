//! Compares the types, attributes and locations of an IR with those that were read from its text.
//!
//! They need not be the very same. Each parse makes its own distinct attributes and resources, which
//! must then correspond one to one. As in MLIR, the text shows neither how an affine sum is
//! bracketed nor the shape of sparse indices, so those are compared by what they mean.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::Hash;
use std::mem::discriminant;

use ixir::context::{
    AffineConstraint, AffineExpr, AffineExprKind, AffineOp, Attribute, AttributeKind, Context,
    DenseElements, DialectValue, Location, LocationKind, Opaque, Piece, Resource, Type, TypeKind,
};
use ixir::ir::{Ir, Op, Value};

/// Gives `copy` each type, attribute and, if `locations` says so, location of `original` that
/// corresponds to its own. The two are then equivalent, unless the text has lost something.
pub(crate) fn adopt((ir, original): (&Ir, Op), (other, copy): (&mut Ir, Op), locations: bool) {
    let mut pairs = Counterparts {
        ctx: ir.context(),
        distinct: OneToOne::new(),
        resources: OneToOne::new(),
        known: HashSet::new(),
    };
    for (a, b) in original.walk(ir).zip(Vec::from_iter(copy.walk(other))) {
        if pairs.attribute(a.attributes(ir), b.attributes(other)) {
            other.set_attributes(b, a.attributes(ir));
        }
        if pairs.optional(a.properties(ir), b.properties(other)) {
            other.set_properties(b, a.properties(ir));
        }
        if locations && pairs.location(a.loc(ir), b.loc(other)) {
            other.set_op_loc(b, a.loc(ir));
        }
        for (x, y) in defined_values(ir, a).into_iter().zip(defined_values(other, b)) {
            if pairs.ty(x.ty(ir), y.ty(other)) {
                other.set_type(y, x.ty(ir));
            }
            let is_argument = y.defining_op(other).is_none();
            if locations && is_argument && pairs.location(x.loc(ir), y.loc(other)) {
                other.set_value_loc(y, x.loc(ir));
            }
        }
    }
}

fn defined_values(ir: &Ir, op: Op) -> Vec<Value> {
    let blocks = op.regions(ir).flat_map(|region| region.blocks(ir));
    op.results(ir).chain(blocks.flat_map(|block| block.arguments(ir))).collect()
}

struct Counterparts<'a> {
    ctx: &'a Context,
    distinct: OneToOne<Attribute>,
    resources: OneToOne<Resource>,
    /// The pairs that correspond, so that what aliases share is compared once.
    known: HashSet<Pair>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Pair {
    Types(Type, Type),
    Attributes(Attribute, Attribute),
    Locations(Location, Location),
}

impl Counterparts<'_> {
    fn once(&mut self, pair: Pair, compare: impl FnOnce(&mut Self) -> bool) -> bool {
        self.known.contains(&pair) || (compare(self) && self.known.insert(pair))
    }

    fn ty(&mut self, a: Type, b: Type) -> bool {
        use TypeKind::*;
        let ctx = self.ctx;
        self.once(Pair::Types(a, b), |this| {
            let same_inside = match (a.kind(ctx), b.kind(ctx)) {
                (Tuple(x), Tuple(y)) => this.types(x, y),
                (Function { inputs: x, results: p }, Function { inputs: y, results: q }) => {
                    this.types(x, y) && this.types(p, q)
                }
                (Vector { .. }, Vector { .. }) | (UnrankedTensor { .. }, UnrankedTensor { .. }) => {
                    true
                }
                (Tensor { encoding: x, .. }, Tensor { encoding: y, .. })
                | (
                    UnrankedMemRef { memory_space: x, .. },
                    UnrankedMemRef { memory_space: y, .. },
                ) => this.optional(*x, *y),
                (
                    MemRef { layout: x, memory_space: p, .. },
                    MemRef { layout: y, memory_space: q, .. },
                ) => this.optional(*x, *y) && this.optional(*p, *q),
                (Dialect(x), Dialect(y)) => this.dialect_value(x, y),
                (Opaque(x), Opaque(y)) => this.opaque(x, y),
                _ => return a == b,
            };
            same_inside
                && a.shape(ctx) == b.shape(ctx)
                && this.types(a.element_type(ctx).as_slice(), b.element_type(ctx).as_slice())
        })
    }

    fn attribute(&mut self, a: Attribute, b: Attribute) -> bool {
        use AttributeKind::*;
        let ctx = self.ctx;
        self.once(Pair::Attributes(a, b), |this| {
            let same_inside = match (a.kind(ctx), b.kind(ctx)) {
                (String { bytes: x, .. }, String { bytes: y, .. }) => x == y,
                (Type(x), Type(y)) => this.ty(*x, *y),
                (Array(x), Array(y)) => this.attributes(x, y),
                (Dictionary(x), Dictionary(y)) => {
                    all_pairs(x, y, |x, y| x.name == y.name && this.attribute(x.value, y.value))
                }
                (DenseElements(x), DenseElements(y)) => x.values() == y.values(),
                (DenseStrings { values: x, .. }, DenseStrings { values: y, .. }) => x == y,
                (Sparse { indices: x, values: p, .. }, Sparse { indices: y, values: q, .. }) => {
                    sparse_entries(ctx, *x, *p) == sparse_entries(ctx, *y, *q)
                }
                (DenseResource { resource: x, .. }, DenseResource { resource: y, .. }) => {
                    this.resource(*x, *y)
                }
                (AffineMap(x), AffineMap(y)) => {
                    (x.num_dims(), x.num_symbols()) == (y.num_dims(), y.num_symbols())
                        && all_pairs(x.results(), y.results(), have_same_values)
                }
                (IntegerSet(x), IntegerSet(y)) => {
                    (x.num_dims(), x.num_symbols()) == (y.num_dims(), y.num_symbols())
                        && all_pairs(x.constraints(), y.constraints(), are_same_constraint)
                }
                (Distinct(x), Distinct(y)) => {
                    this.distinct.pair(a, b) && this.attribute(x.referenced(), y.referenced())
                }
                (Location(x), Location(y)) => this.location(*x, *y),
                (Dialect { value: x, .. }, Dialect { value: y, .. }) => this.dialect_value(x, y),
                (Opaque { opaque: x, .. }, Opaque { opaque: y, .. }) => this.opaque(x, y),
                _ => return a == b,
            };
            same_inside && this.types(a.ty(ctx).as_slice(), b.ty(ctx).as_slice())
        })
    }

    fn location(&mut self, a: Location, b: Location) -> bool {
        use LocationKind::*;
        let ctx = self.ctx;
        self.once(Pair::Locations(a, b), |this| match (a.kind(ctx), b.kind(ctx)) {
            (Name { name: x, child: p }, Name { name: y, child: q }) => {
                x == y && this.location(p, q)
            }
            (CallSite { callee: x, caller: p }, CallSite { callee: y, caller: q }) => {
                this.location(x, y) && this.location(p, q)
            }
            (Fused { locations: x, metadata: p }, Fused { locations: y, metadata: q }) => {
                all_pairs(x, y, |x, y| this.location(*x, *y)) && this.optional(p, q)
            }
            _ => a == b,
        })
    }

    fn opaque(&mut self, a: &Opaque, b: &Opaque) -> bool {
        use Piece::*;
        a.dialect() == b.dialect()
            && all_pairs(a.body(), b.body(), |a, b| match (a, b) {
                (Attribute(x), Attribute(y)) | (AttributeAlias(_, x), AttributeAlias(_, y)) => {
                    self.attribute(*x, *y)
                }
                (TypeAlias(_, x), TypeAlias(_, y)) => self.ty(*x, *y),
                (Resource(x), Resource(y)) => self.resource(*x, *y),
                _ => a == b,
            })
    }

    fn resource(&mut self, a: Resource, b: Resource) -> bool {
        self.resources.pair(a, b) && a.blob(self.ctx) == b.blob(self.ctx)
    }

    fn dialect_value(&mut self, a: &DialectValue, b: &DialectValue) -> bool {
        a.name(self.ctx) == b.name(self.ctx) && self.attributes(a.parameters(), b.parameters())
    }

    fn types(&mut self, a: &[Type], b: &[Type]) -> bool {
        all_pairs(a, b, |a, b| self.ty(*a, *b))
    }

    fn attributes(&mut self, a: &[Attribute], b: &[Attribute]) -> bool {
        all_pairs(a, b, |a, b| self.attribute(*a, *b))
    }

    fn optional(&mut self, a: Option<Attribute>, b: Option<Attribute>) -> bool {
        self.attributes(a.as_slice(), b.as_slice())
    }
}

struct OneToOne<T> {
    forward: HashMap<T, T>,
    backward: HashMap<T, T>,
}

impl<T: Copy + Eq + Hash> OneToOne<T> {
    fn new() -> Self {
        Self { forward: HashMap::new(), backward: HashMap::new() }
    }

    /// Fails if either has another counterpart already.
    fn pair(&mut self, a: T, b: T) -> bool {
        *self.forward.entry(a).or_insert(b) == b && *self.backward.entry(b).or_insert(a) == a
    }
}

fn all_pairs<T>(a: &[T], b: &[T], mut holds: impl FnMut(&T, &T) -> bool) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| holds(a, b))
}

/// The coordinates and the bytes of each value. An entry that is repeated counts once.
fn sparse_entries(
    ctx: &Context,
    indices: Attribute,
    values: Attribute,
) -> BTreeSet<(Vec<Option<i64>>, Vec<u8>)> {
    let indices = indices.as_dense_elements(ctx).unwrap();
    let count = values.ty(ctx).unwrap().element_count(ctx).unwrap();
    let number = |all: &DenseElements, row: u64| {
        let bytes = all.values().as_bytes();
        let stored = if all.is_splat() { 1 } else { count as usize };
        bytes.chunks((bytes.len() / stored).max(1)).nth(row as usize % stored).map(<[u8]>::to_vec)
    };
    let entry = |row| {
        let rank = indices.len() / count;
        let coordinates = (0..rank).map(|axis| indices.int(row * rank + axis)?.to_i64());
        let value = match values.kind(ctx) {
            AttributeKind::DenseStrings { values, .. } => {
                values[row as usize % values.len()].to_vec()
            }
            _ => number(values.as_dense_elements(ctx).unwrap(), row).unwrap_or_default(),
        };
        (coordinates.collect(), value)
    };
    (0..count).map(entry).collect()
}

fn are_same_constraint(a: &AffineConstraint, b: &AffineConstraint) -> bool {
    discriminant(a) == discriminant(b) && have_same_values(a.expr(), b.expr())
}

/// Whether the expressions agree at each of some points where both are defined.
fn have_same_values(a: &AffineExpr, b: &AffineExpr) -> bool {
    (0..32).all(|point| value_at(a, point).zip(value_at(b, point)).is_none_or(|(a, b)| a == b))
}

/// `None` on an overflow, or a divisor that is not positive.
fn value_at(expr: &AffineExpr, point: u64) -> Option<i64> {
    let input = |number: u64| {
        let hash = ((point + 1) * (number + 1)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Some((hash >> 58) as i64 - 16)
    };
    match expr.kind() {
        AffineExprKind::Dim(position) => input(2 * u64::from(position)),
        AffineExprKind::Symbol(position) => input(2 * u64::from(position) + 1),
        AffineExprKind::Constant(value) => Some(value),
        AffineExprKind::Binary(op, lhs, rhs) => {
            let (lhs, rhs) = (value_at(lhs, point)?, value_at(rhs, point)?);
            match op {
                AffineOp::Add => lhs.checked_add(rhs),
                AffineOp::Mul => lhs.checked_mul(rhs),
                _ if rhs <= 0 => None,
                AffineOp::FloorDiv => Some(lhs.div_euclid(rhs)),
                AffineOp::CeilDiv => Some(lhs.div_euclid(rhs) + i64::from(lhs % rhs != 0)),
                AffineOp::Mod => Some(lhs.rem_euclid(rhs)),
            }
        }
    }
}
