//! What the interpreter of format strings needs from the op parser, beyond what a hook can call.

use smallvec::SmallVec;

use super::{OpParser, Parsed, RegionRequest, Result, Resume};
use crate::context::{Attribute, NamedAttribute};
use crate::definition::OpInfo;
use crate::definition::format::Format;
use crate::text::format::Gathered;

const NO_FORMAT: &str = "the op is not being read by a format";

impl<'a> OpParser<'a> {
    #[inline]
    #[track_caller]
    pub(in crate::text) fn own_info(&self) -> &'a OpInfo {
        self.info().expect(NO_FORMAT)
    }

    #[track_caller]
    pub(in crate::text) fn own_format(&self) -> &'a Format {
        self.op.kind.format().expect(NO_FORMAT)
    }

    /// Takes back what was gathered, after it has been left with the parser for a directive.
    pub(in crate::text) fn take_gathered(&mut self) -> Box<Gathered> {
        self.gathered.take().expect(NO_FORMAT)
    }

    /// Reads `<{...}>`, if it is next. The entries join those of the `attr-dict`, from which the op
    /// takes its properties in the end.
    pub(in crate::text) fn prop_dict(&mut self) -> Result<()> {
        if !self.eat("<") {
            return Ok(());
        }
        let (ctx, at, dictionary) = (self.parser.ctx, self.position(), self.dictionary()?);
        let mut entries = dictionary.as_dictionary(ctx).unwrap_or_default().iter();
        if let Some(entry) = entries.find(|entry| !self.own_info().is_property(ctx, entry.name)) {
            let key = entry.name.display(ctx);
            return Err(self.error_at(at, format_args!("the op has no property '{key}'")));
        }
        self.add_written_attributes(dictionary, at)?;
        self.expect(">")
    }

    /// The properties that the op will have, but for the segment sizes of its results.
    pub(in crate::text) fn properties_so_far(&self) -> Result<Option<Attribute>> {
        let (ctx, info) = (self.parser.ctx, self.own_info());
        let mut entries = SmallVec::<[NamedAttribute; 8]>::from_slice(&self.op.properties);
        info.push_segments(
            ctx,
            &mut entries,
            self.op.operand_groups.iter().copied(),
            std::iter::empty(),
        );
        for entry in self.op.attributes.and_then(|all| all.as_dictionary(ctx)).unwrap_or_default() {
            if info.is_property(ctx, entry.name) && entries.iter().all(|own| own.name != entry.name)
            {
                entries.push(*entry);
            }
        }
        self.checked(self.op.position, info.properties(ctx, &entries))
    }

    pub(in crate::text) fn num_successors(&self) -> usize {
        self.op.successors.len()
    }

    /// Sorts the successors by their groups. Returns false unless there is a group for each.
    pub(in crate::text) fn sort_successors(&mut self, groups: &[usize]) -> bool {
        if groups.len() != self.op.successors.len() {
            return false;
        }
        if !groups.is_sorted() {
            // The line cache would give the successors back in the order of the text.
            self.line.pending_end = None;
            self.op.successors = sorted_by(groups, self.op.successors.drain(..)).collect();
        }
        true
    }

    /// Sorts the regions by their groups. Returns false unless there is a group for each.
    pub(in crate::text) fn sort_regions(&mut self, groups: &[usize]) -> bool {
        if groups.len() != self.op.regions.len() {
            return false;
        }
        if !groups.is_sorted() {
            let sizes = groups.iter().zip(&self.op.regions);
            let of_blocks =
                Vec::from_iter(sizes.flat_map(|(&group, &size)| std::iter::repeat_n(group, size)));
            self.op.blocks = sorted_by(&of_blocks, self.op.blocks.drain(..)).collect();
            self.op.regions = sorted_by(groups, self.op.regions.drain(..)).collect();
        }
        true
    }
}

/// The items in the order of their keys. Those with equal keys stay in order.
fn sorted_by<T>(keys: &[usize], items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    let mut keyed = Vec::from_iter(keys.iter().zip(items));
    keyed.sort_by_cached_key(|&(&key, _)| key);
    keyed.into_iter().map(|(_, item)| item)
}

impl Parsed {
    pub(in crate::text) fn is_done(&self) -> bool {
        self.0.is_none()
    }

    /// The same request for a region, after which `around` is called with what would have been.
    pub(in crate::text) fn around_resume(
        self,
        around: impl FnOnce(&mut OpParser<'_>, Resume) -> Result<Parsed> + 'static,
    ) -> Self {
        let Some(request) = self.0 else { return self };
        let resume = request.resume;
        RegionRequest { resume: Box::new(move |p| around(p, resume)), ..*request }.into_parsed()
    }
}
