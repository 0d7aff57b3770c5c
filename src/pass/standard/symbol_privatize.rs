//! Making symbols private.

use hashbrown::HashSet;

use crate::analysis::{SYMBOL_VISIBILITY, Visibility};
use crate::context::Identifier;
use crate::definition::{AsAttribute, Trait};
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::pass::{Analyses, Options, Pass};

/// `symbol-privatize`: makes the symbols directly in its op private, except for those that the option
/// `exclude` lists. Run it on a whole program, so that `inline` and `symbol-dce` may erase what its
/// entry points do not need. An unknown op is left as it is.
#[derive(Clone, Debug, Default)]
pub struct SymbolPrivatize {
    excluded: Vec<String>,
}

impl SymbolPrivatize {
    /// The pass.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves the visibility of the symbol `name` as it is.
    #[must_use]
    pub fn excluding(mut self, name: &str) -> Self {
        self.excluded.push(name.to_owned());
        self
    }
}

impl Pass for SymbolPrivatize {
    fn name(&self) -> &str {
        "symbol-privatize"
    }

    fn title(&self) -> &str {
        "SymbolPrivatize"
    }

    fn stays_inside(&self) -> bool {
        true
    }

    fn options<'a>(&'a mut self, options: &mut Options<'a>) {
        let summary = "The symbols to leave as they are, separated by commas";
        options.add_list("exclude", summary, &mut self.excluded);
    }

    fn run(&mut self, ir: &mut Ir, op: Op, _: &mut Analyses) -> Result<(), Diagnostic> {
        let excluded: HashSet<&[u8]> = self.excluded.iter().map(String::as_bytes).collect();
        let is_to_change = |symbol: &Op| {
            symbol.has_trait(ir, Trait::Symbol)
                && symbol.symbol_name(ir).is_some_and(|name| !excluded.contains(name.as_bytes(ir)))
                && symbol.symbol_visibility(ir) != Some(Visibility::Private)
        };
        let children = op.regions(ir).flat_map(|region| region.ops(ir));
        let symbols: Vec<Op> = children.filter(is_to_change).collect();
        let (key, private) =
            (Identifier::new(ir, SYMBOL_VISIBILITY), Visibility::Private.into_attribute(ir));
        for symbol in symbols {
            let outcome = if symbol.name(ir).has_property(ir, key) {
                ir.try_set_property(symbol, SYMBOL_VISIBILITY, private)
            } else {
                ir.try_set_attribute(symbol, SYMBOL_VISIBILITY, private)
            };
            outcome
                .map_err(|error| symbol.op_error(ir, format_args!("cannot be private: {error}")))?;
        }
        Ok(())
    }
}
