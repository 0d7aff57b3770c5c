//! What a custom directive can do with each of its arguments.

use super::parse::{Column, Gathered, Result};
use crate::context::{Attribute, Type};
use crate::definition::format::{Argument, Format};
use crate::ir::{Block, Op, Region, Value};
use crate::text::{ArgumentName, OpParser, OpPrinter, OperandName, Parsed};

/// One argument of a [custom directive](crate::context::Registry::add_directive), for use during that call.
///
/// The methods that take an [`OpParser`] set the argument, or give what has been read for it so far,
/// as for a `ref(...)`. Those that take an [`OpPrinter`] give what the op has. Each panics if the
/// argument is of another [kind](crate::text::ArgumentKind) than the one that it is for.
#[derive(Clone, Copy, Debug)]
pub struct DirectiveArgument(pub(super) Argument);

/// The payload of the argument, which must be of this kind.
macro_rules! unpack {
    ($argument:expr, $pattern:pat => $payload:expr) => {
        match $argument.0 {
            $pattern => $payload,
            other => panic!("this method is not for an argument of the kind {:?}", other.kind()),
        }
    };
}

/// For `parse`. An argument that is not set is empty or absent, and a single region has no blocks.
impl DirectiveArgument {
    /// Sets the operands.
    #[track_caller]
    pub fn set_operands(self, p: &mut OpParser<'_>, operands: &[OperandName]) {
        let (index, gathered) =
            (unpack!(self, Argument::Operands(index, _) => index), gathered_mut(p));
        gathered.groups[index][0] = gathered.names.len()..gathered.names.len() + operands.len();
        gathered.names.extend(operands);
    }

    /// Sets the types.
    ///
    /// # Errors
    /// If the values cannot have that many.
    #[track_caller]
    pub fn set_types(self, p: &mut OpParser<'_>, types: &[Type]) -> Result<()> {
        let (side, mut gathered) =
            (unpack!(self, Argument::Types(side) => side), p.take_gathered());
        let list = gathered.types.len()..gathered.types.len() + types.len();
        gathered.types.extend(types);
        let fits = p.own_format().divide(side, Column::Types, list, &mut gathered, p);
        p.gathered = Some(gathered);
        if fits { Ok(()) } else { Err(p.op_error("is given the wrong number of types")) }
    }

    /// Sets the property.
    #[track_caller]
    pub fn set_attribute(self, p: &mut OpParser<'_>, value: Attribute) {
        gathered_mut(p).properties[unpack!(self, Argument::Property(index) => index)] = Some(value);
    }

    /// Reads the label of a block, as the next of these successors.
    #[track_caller]
    pub fn parse_successor(self, p: &mut OpParser<'_>) -> Result<()> {
        gathered_mut(p).successors.push(unpack!(self, Argument::Successors(index) => index));
        p.successor()
    }

    /// Asks for the next of these regions to be read, as [`OpParser::region`] does. `resume` goes on
    /// with the directive.
    #[track_caller]
    pub fn parse_region(
        self,
        p: &mut OpParser<'_>,
        arguments: Vec<(ArgumentName, Type)>,
        resume: impl FnOnce(&mut OpParser<'_>) -> Result<Parsed> + 'static,
    ) -> Result<Parsed> {
        gathered_mut(p).regions.push(unpack!(self, Argument::Regions(index) => index));
        p.region(arguments, resume)
    }

    /// Reads the dictionary, if it is next.
    #[track_caller]
    pub fn parse_dictionary(self, p: &mut OpParser<'_>) -> Result<()> {
        if self.is_attr_dict() { p.attr_dict() } else { p.prop_dict() }
    }

    /// The operands that have been read.
    #[track_caller]
    pub fn parsed_operands<'p>(self, p: &'p OpParser<'_>) -> &'p [OperandName] {
        let (index, gathered) = (unpack!(self, Argument::Operands(index, _) => index), gathered(p));
        &gathered.names[gathered.groups[index][0].clone()]
    }

    /// The types that have been read.
    #[track_caller]
    pub fn parsed_types<'p>(self, p: &'p OpParser<'_>) -> &'p [Type] {
        let (side, format, gathered) =
            (unpack!(self, Argument::Types(side) => side), p.own_format(), gathered(p));
        let mut undivided = gathered.undivided.iter();
        if let Some((.., list)) = undivided.find(|own| (own.0, own.1) == (side, Column::Types)) {
            return &gathered.types[list.clone()];
        }
        let ranges = side
            .parts(&format.def)
            .map(|part| gathered.groups[format.group_index(part)][1].clone());
        let whole = ranges.reduce(|first, last| first.start..last.end);
        whole.and_then(|whole| gathered.types.get(whole)).unwrap_or_default()
    }

    /// The value that has been read for the property.
    #[track_caller]
    pub fn parsed_attribute(self, p: &OpParser<'_>) -> Option<Attribute> {
        gathered(p).properties[unpack!(self, Argument::Property(index) => index)]
    }

    /// The string that the format has.
    #[track_caller]
    pub fn parsed_text<'a>(self, p: &OpParser<'a>) -> &'a str {
        &p.own_format().program.words[unpack!(self, Argument::Text(index) => index)]
    }
}

/// For `print`.
impl DirectiveArgument {
    /// The operands.
    #[track_caller]
    pub fn operands<'a>(self, p: &OpPrinter<'a>) -> impl ExactSizeIterator<Item = Value> + use<'a> {
        let (index, ir, (format, op)) =
            (unpack!(self, Argument::Operands(index, _) => index), p.ir(), printed(p));
        format.def.operand_range(op, ir, index).map(move |n| op.operand(ir, n))
    }

    /// The types.
    #[track_caller]
    pub fn types<'a>(self, p: &OpPrinter<'a>) -> impl Iterator<Item = Type> + use<'a> {
        let (side, (format, op)) = (unpack!(self, Argument::Types(side) => side), printed(p));
        format.types(op, p.ir(), side)
    }

    /// The value of the property, or else its default.
    #[track_caller]
    pub fn attribute(self, p: &OpPrinter<'_>) -> Option<Attribute> {
        let (format, op) = printed(p);
        format.property(op, p, unpack!(self, Argument::Property(index) => index))
    }

    /// The successors.
    #[track_caller]
    pub fn successors<'a>(
        self,
        p: &OpPrinter<'a>,
    ) -> impl ExactSizeIterator<Item = Block> + use<'a> {
        let (index, ir, (format, op)) =
            (unpack!(self, Argument::Successors(index) => index), p.ir(), printed(p));
        format.def.successor_range(op, ir, index).map(move |n| op.successor(ir, n))
    }

    /// The regions.
    #[track_caller]
    pub fn regions<'a>(self, p: &OpPrinter<'a>) -> impl ExactSizeIterator<Item = Region> + use<'a> {
        let (index, ir, (format, op)) =
            (unpack!(self, Argument::Regions(index) => index), p.ir(), printed(p));
        format.def.region_range(op, ir, index).map(move |n| op.region(ir, n))
    }

    /// Writes the dictionary as the format would by itself.
    #[track_caller]
    pub fn print_dictionary(self, p: &mut OpPrinter<'_>) {
        let (format, _) = printed(p);
        if self.is_attr_dict() {
            p.listed_attr_dict(" {", &format.attr_dict_keys);
        } else {
            p.prop_dict(&format.prop_dict_keys);
        }
    }

    /// The string that the format has.
    #[track_caller]
    pub fn text<'a>(self, p: &OpPrinter<'a>) -> &'a str {
        &printed(p).0.program.words[unpack!(self, Argument::Text(index) => index)]
    }
}

/// For both.
impl DirectiveArgument {
    /// For operands that are [divided into lists](crate::definition::ValueDescription::divided_by),
    /// the property with the lengths of those, as an argument.
    #[track_caller]
    pub fn list_sizes(self) -> Option<Self> {
        unpack!(self, Argument::Operands(_, sizes) => sizes)
            .map(|sizes| Self(Argument::Property(sizes)))
    }

    #[track_caller]
    fn is_attr_dict(self) -> bool {
        unpack!(self, dictionary @ (Argument::AttrDict | Argument::PropDict) => dictionary == Argument::AttrDict)
    }
}

const OUTSIDE_CALL: &str = "an argument is used outside the call of its directive";

#[track_caller]
fn gathered<'p>(p: &'p OpParser<'_>) -> &'p Gathered {
    p.gathered.as_ref().expect(OUTSIDE_CALL)
}

#[track_caller]
fn gathered_mut<'p>(p: &'p mut OpParser<'_>) -> &'p mut Gathered {
    p.gathered.as_mut().expect(OUTSIDE_CALL)
}

/// The op that is being printed, with its format.
#[track_caller]
fn printed<'a>(p: &OpPrinter<'a>) -> (&'a Format, Op) {
    p.in_directive.expect(OUTSIDE_CALL)
}
