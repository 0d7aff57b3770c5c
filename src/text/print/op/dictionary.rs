//! The dictionary in an op's custom syntax: its attributes, and the properties that have no other
//! place.

use smallvec::SmallVec;

use super::OpPrinter;
use super::alias_pass::needs_print_state;
use crate::context::{Name, NamedAttribute};
use crate::definition::{OPERAND_SEGMENTS, RESULT_SEGMENTS};

type Entries = SmallVec<[NamedAttribute; 8]>;

impl<'a> OpPrinter<'a> {
    /// ` {...}` with the op's attributes, and those of its properties that differ from their
    /// defaults and are not among the keys `shown` elsewhere. Nothing if there are none.
    #[doc(alias = "printOptionalAttrDict")]
    #[inline]
    pub fn attr_dict(&mut self, shown: &[&str]) {
        self.remaining_entries(" {", shown);
    }

    /// Like [`attr_dict`](Self::attr_dict), but as ` attributes {...}`.
    pub fn attr_dict_with_keyword(&mut self, shown: &[&str]) {
        self.remaining_entries(" attributes {", shown);
    }

    /// Like [`attr_dict`](Self::attr_dict), but also with the properties that have their defaults.
    pub fn attr_dict_with_defaults(&mut self, shown: &[&str]) {
        if self.are_entries_needed() {
            self.merged_entries(" {", self.remaining_properties(shown, |_| true));
        }
    }

    /// The `attr-dict` of a format. `keys` are those of the properties that belong in it.
    #[inline]
    pub(in crate::text) fn listed_attr_dict(&mut self, open: &str, keys: &[Name]) {
        let may_have_entries =
            !keys.is_empty() || self.op.is_some_and(|(op, _)| op.has_attributes(self.ir));
        if may_have_entries && self.are_entries_needed() {
            self.merged_entries(open, self.listed_properties(keys).collect());
        }
    }

    /// The `prop-dict` of a format.
    pub(in crate::text) fn prop_dict(&mut self, keys: &[Name]) {
        let entries: Entries = self.listed_properties(keys).collect();
        if !entries.is_empty() {
            self.entries("<{", &entries);
            self.text(">");
        }
    }

    /// Whether any of the properties with these keys would be in a dictionary.
    pub(in crate::text) fn has_listed(&self, keys: &[Name]) -> bool {
        self.listed_properties(keys).next().is_some()
    }

    #[inline]
    fn listed_properties(&self, keys: &[Name]) -> impl Iterator<Item = NamedAttribute> {
        let all = if keys.is_empty() { &[] } else { self.properties() };
        all.iter().copied().filter(move |entry| {
            !self.is_default(entry)
                && keys.iter().any(|key| key.as_bytes() == entry.name.as_bytes(self.ir))
        })
    }

    fn remaining_entries(&mut self, open: &str, shown: &[&str]) {
        if self.are_entries_needed() {
            self.merged_entries(
                open,
                self.remaining_properties(shown, |entry| !self.is_default(entry)),
            );
        }
    }

    /// The pass for aliases can skip dictionaries that have none.
    #[inline]
    fn are_entries_needed(&self) -> bool {
        self.collector.is_none() || self.op.is_some_and(|(op, _)| needs_print_state(op, self.ir))
    }

    /// The op's attributes together with the properties that are `left`, in the order of their names.
    #[inline]
    fn merged_entries(&mut self, open: &str, mut left: Entries) {
        let attributes = self.attributes();
        if left.is_empty() {
            return self.entries(open, attributes);
        }
        if !attributes.is_empty() {
            left.extend_from_slice(attributes);
            left.sort_by_key(|entry| entry.name.as_bytes(self.ir));
        }
        self.entries(open, &left);
    }

    #[inline]
    fn is_default(&self, entry: &NamedAttribute) -> bool {
        self.info().is_some_and(|info| info.is_default(self.ir, entry))
    }

    #[inline]
    fn remaining_properties(
        &self,
        shown: &[&str],
        is_wanted: impl Fn(&NamedAttribute) -> bool,
    ) -> Entries {
        let is_left = |entry: &&NamedAttribute| {
            let name = entry.name.as_bytes(self.ir);
            !shown.iter().any(|key| key.as_bytes() == name)
                && ![OPERAND_SEGMENTS, RESULT_SEGMENTS].map(str::as_bytes).contains(&name)
        };
        self.properties().iter().filter(|entry| is_wanted(entry)).filter(is_left).copied().collect()
    }

    #[inline]
    fn properties(&self) -> &'a [NamedAttribute] {
        self.op
            .and_then(|(op, _)| op.properties(self.ir)?.as_dictionary(self.ir))
            .unwrap_or_default()
    }

    #[inline]
    fn attributes(&self) -> &'a [NamedAttribute] {
        self.op
            .and_then(|(op, _)| op.attributes(self.ir).as_dictionary(self.ir))
            .unwrap_or_default()
    }

    #[inline]
    pub(super) fn entries(&mut self, open: &str, entries: &[NamedAttribute]) {
        if entries.is_empty() {
            return;
        }
        self.text(open);
        self.comma_list(entries, |this, entry| {
            this.printer.keyword_or_string(entry.name.as_bytes(this.ir));
            if !entry.value.is_unit(this.ir) {
                this.text(" = ");
                this.attribute(entry.value);
            }
        });
        self.text("}");
    }
}
