//! The options of the printer.

/// How to print. The default is custom syntax, with aliases and without locations. It elides nothing.
#[doc(alias = "OpPrintingFlags")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct PrintOptions {
    pub(super) generic: bool,
    pub(super) debug_info: bool,
    pub(super) local_scope: bool,
    pub(super) value_users: bool,
    pub(super) skip_regions: bool,
    pub(super) unique_ssa_ids: bool,
    pub(super) names_from_locations: bool,
    pub(super) data: DataLimits,
}

/// The sizes above which constant data is printed differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct DataLimits {
    /// More numbers than this are printed as a string of hexadecimal data.
    pub(super) listed_elements: u64,
    /// More elements than this are elided.
    pub(super) elements: u64,
    /// A resource with more characters than this is elided.
    pub(super) resource_chars: u64,
}

impl Default for DataLimits {
    fn default() -> Self {
        Self { listed_elements: 100, elements: u64::MAX, resource_chars: u64::MAX }
    }
}

impl PrintOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Prints every op in generic form.
    #[doc(alias = "printGenericOpForm")]
    pub fn generic(self) -> Self {
        Self { generic: true, ..self }
    }

    /// Prints locations.
    #[doc(alias = "enableDebugInfo")]
    pub fn debug_info(self) -> Self {
        Self { debug_info: true, ..self }
    }

    /// Prints no aliases or resources, and numbers from the nearest op that is isolated from above.
    #[doc(alias = "useLocalScope")]
    pub fn local_scope(self) -> Self {
        Self { local_scope: true, ..self }
    }

    /// Names the users of each value in a comment, in use-list order.
    #[doc(alias = "printValueUsers")]
    pub fn value_users(self) -> Self {
        Self { value_users: true, ..self }
    }

    /// Prints `{...}` for every region. The text cannot be read back.
    #[doc(alias = "skipRegions")]
    pub fn skip_regions(self) -> Self {
        Self { skip_regions: true, ..self }
    }

    /// Gives each number to only one value, as generic form does. By default, sibling regions start
    /// from the same number.
    #[doc(alias = "printUniqueSSAIDs")]
    pub fn unique_ssa_ids(self) -> Self {
        Self { unique_ssa_ids: true, ..self }
    }

    /// Names a value after the first name in its location, so that `loc("x")` gives `%x`.
    #[doc(alias = "printNameLocAsPrefix")]
    pub fn names_from_locations(self) -> Self {
        Self { names_from_locations: true, ..self }
    }

    /// Prints a `dense` attribute of more than `count` numbers as hexadecimal data, unless it is a
    /// splat. The default is 100, and `u64::MAX` stands for never.
    #[doc(alias = "printLargeElementsAttrWithHex")]
    pub fn hex_elements_above(mut self, count: u64) -> Self {
        self.data.listed_elements = count;
        self
    }

    /// Prints `dense_resource<__elided__>` for a `dense` or `sparse` attribute that stores more than
    /// `count` elements, unless it is a splat. The text reads back, but **without their data**.
    #[doc(alias = "elideLargeElementsAttrs")]
    pub fn elide_elements_above(mut self, count: u64) -> Self {
        self.data.elements = count;
        self
    }

    /// Leaves out each resource whose value takes more than `chars` characters, quotes included. The
    /// text reads back, but **without its data**.
    #[doc(alias = "elideLargeResourceString")]
    pub fn elide_resources_above(mut self, chars: u64) -> Self {
        self.data.resource_chars = chars;
        self
    }

    /// These options, without those that leave out regions, data or resources.
    pub(crate) fn complete(self) -> Self {
        let data = DataLimits { listed_elements: self.data.listed_elements, ..Default::default() };
        Self { local_scope: false, skip_regions: false, data, ..self }
    }

    /// Whether the numbers of values go on from one region to its sibling.
    #[inline]
    pub(super) fn numbers_are_unique(&self) -> bool {
        self.generic || self.unique_ssa_ids
    }
}
