//! Asynchronous copies. A transfer reads and writes at any time between its two ops, so neither
//! declares its effects, and both are barriers.

use smallvec::SmallVec;

use super::access::check_indices;
use super::{MemRefType, RankedMemRef, Result};
use crate::context::Type;
use crate::define_op;
use crate::definition::Index;
use crate::ir::{Build, Ir, Value};
use crate::text::{OpParser, OpPrinter, OperandName, Parsed, Syntax};
use crate::verify::Verify;

define_op! {
    /// Starts to copy elements. The ranks of the memrefs divide its operands into [`DmaOperands`].
    pub struct DmaStart = "memref.dma_start" {
        operands: [values: Variadic],
        traits: [LocalVerify, LocalFold],
    }

    /// Waits for the transfer that was started with this tag.
    pub struct DmaWait = "memref.dma_wait" {
        operands: [tag: RankedMemRef, tag_indices: Variadic<Index>, num_elements: Index],
        traits: [LocalVerify, LocalFold],
        format: "$tag `[` $tag_indices `]` `,` $num_elements attr-dict `:` type($tag)",
    }
}

/// The operands of a [`DmaStart`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DmaOperands {
    /// The first element to read.
    pub source: IndexedMemRef,
    /// The first element to write.
    pub target: IndexedMemRef,
    /// How many elements to copy.
    pub num_elements: Value,
    /// The element that identifies the transfer to a [`DmaWait`].
    pub tag: IndexedMemRef,
    /// The stride, and the number of elements to copy at each.
    pub stride: Option<[Value; 2]>,
}

/// A memref with an index for each of its dimensions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IndexedMemRef {
    /// The memref.
    pub memref: Value,
    /// The indices.
    pub indices: SmallVec<[Value; 4]>,
}

impl DmaStart {
    /// Builds the op from the parts of its operands.
    #[track_caller]
    pub fn create(builder: &mut impl Build, operands: &DmaOperands) -> Self {
        let DmaOperands { source, target, num_elements, tag, stride } = operands;
        let values = source.values().chain(target.values()).chain([*num_elements]);
        let values = values.chain(tag.values()).chain(stride.iter().flatten().copied());
        Self::build(builder, &Vec::from_iter(values))
    }

    /// The parts of its operands. Linear in them.
    ///
    /// # Panics
    /// If the op is invalid.
    #[track_caller]
    pub fn parts(self, ir: &Ir) -> DmaOperands {
        self.divide(ir).expect("the operands of 'memref.dma_start' are invalid")
    }

    fn divide(self, ir: &Ir) -> Option<DmaOperands> {
        let operands = &mut self.operands(ir);
        let (source, target) = (take_indexed(operands, ir)?, take_indexed(operands, ir)?);
        let (num_elements, tag) = (take_index(operands, ir)?, take_indexed(operands, ir)?);
        let stride = match operands.len() {
            0 => None,
            2 => Some([take_index(operands, ir)?, take_index(operands, ir)?]),
            _ => return None,
        };
        Some(DmaOperands { source, target, num_elements, tag, stride })
    }
}

impl IndexedMemRef {
    fn values(&self) -> impl Iterator<Item = Value> {
        [self.memref].into_iter().chain(self.indices.iter().copied())
    }

    fn print(&self, p: &mut OpPrinter<'_>, prefix: &str) {
        p.text(prefix);
        p.value(self.memref);
        p.text("[");
        p.values(self.indices.iter().copied());
        p.text("]");
    }
}

impl Verify for DmaStart {
    fn verify(self, ir: &Ir) -> Result {
        require!(
            self,
            ir,
            self.divide(ir).is_some(),
            "needs a source, a target, a count, a tag, and two strides or none: each memref with \
             an index for each dimension, and each number an 'index'"
        );
        Ok(())
    }
}

impl Verify for DmaWait {
    fn verify(self, ir: &Ir) -> Result {
        check_indices(*self, ir, self.tag(ir), self.tag_indices(ir).len())
    }
}

impl Syntax for DmaStart {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed> {
        // All operands, and the places of the three memrefs among them.
        let mut names = Vec::new();
        let source = parse_indexed(p, &mut names)?;
        p.expect(",")?;
        let target = parse_indexed(p, &mut names)?;
        p.expect(",")?;
        names.push(p.operand()?);
        p.expect(",")?;
        let tag = parse_indexed(p, &mut names)?;
        if p.eat(",") {
            names.push(p.operand()?);
            p.expect(",")?;
            names.push(p.operand()?);
        }
        p.attr_dict()?;
        let mut types = vec![Type::index(p.context()); names.len()];
        for (separator, place) in [(":", source), (",", target), (",", tag)] {
            p.expect(separator)?;
            types[place] = p.ty()?;
        }
        p.add_operands(&names, &types)?;
        p.done()
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        let DmaOperands { source, target, num_elements, tag, stride } = self.divide(ir)?;
        source.print(p, " ");
        target.print(p, ", ");
        p.text(", ");
        p.value(num_elements);
        tag.print(p, ", ");
        if let Some(stride) = stride {
            p.text(", ");
            p.values(stride);
        }
        p.attr_dict(&[]);
        p.text(" : ");
        p.types([source, target, tag].map(|indexed| indexed.memref.ty(ir)));
        Some(())
    }
}

fn take_index(operands: &mut impl Iterator<Item = Value>, ir: &Ir) -> Option<Value> {
    operands.next().filter(|value| value.ty(ir).is_index(ir))
}

fn take_indexed(operands: &mut impl Iterator<Item = Value>, ir: &Ir) -> Option<IndexedMemRef> {
    let memref = operands.next()?;
    let rank = MemRefType::from_type(ir, memref.ty(ir))?.rank(ir);
    let indices = (0..rank).map(|_| take_index(operands, ir)).collect::<Option<_>>()?;
    Some(IndexedMemRef { memref, indices })
}

/// Reads `%memref[%i, %j]` into `names`, and returns the place of the memref there.
fn parse_indexed(p: &mut OpParser<'_>, names: &mut Vec<OperandName>) -> Result<usize> {
    let place = names.len();
    names.push(p.operand()?);
    p.delimited_list("[", "]", |p| p.operand().map(|index| names.push(index)))?;
    Ok(place)
}
