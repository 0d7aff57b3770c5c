//! The printer's entry points: the `display` methods of the handles.

use std::{fmt, io};

use super::driver::{Driver, Task};
use super::namer::name_all;
use super::parallel::Shared;
use super::{Numbering, PrintOptions, RegionStyle, recent};
use crate::context::FileMetadata;
use crate::ir::{Block, Ir, Op, Region, Value, ValueKind};
use crate::text::print::alias_names::Aliases;
use crate::threads::Threads;

/// An op, value, block or region that is ready to be printed, by [`Display`](fmt::Display) or
/// [`write_to`](Self::write_to). Their `display` methods make one, and panic on a stale handle.
///
/// Printing works on IR in any state, and does not verify it. It is linear in the text, once it
/// has a [`Numbering`]. Making one is linear in all the IR around the item, so each thread caches
/// its last four numberings, and a loop over an unchanged IR pays that cost once. An edit
/// invalidates them: to print each function of a module between edits, use a [local
/// scope](PrintOptions::local_scope).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Printed<'a> {
    ir: &'a Ir,
    item: Item,
    options: PrintOptions,
    numbering: Option<&'a Numbering<'a>>,
    threads: Threads,
}

#[derive(Clone, Copy, Debug)]
enum Item {
    Op(Op),
    Value(Value),
    ValueName(Value),
    Block(Block),
    BlockName(Block),
    Region(Region),
}

macro_rules! displays {
    ($($handle:ident: $doc:literal $(, $named:ident: $name_doc:literal)?;)*) => {$(
        impl $handle {
            #[doc = $doc]
            #[doc(alias = "print")]
            #[track_caller]
            pub fn display(self, ir: &Ir) -> Printed<'_> {
                assert!(self.is_live(ir), "stale handle: {self:?} was erased or rolled back, or belongs to another Ir");
                let (item, options) = (Item::$handle(self), PrintOptions::new());
                Printed { ir, item, options, numbering: None, threads: Threads::One }
            }

            $(
                #[doc = $name_doc]
                #[doc(alias = "printAsOperand")]
                #[track_caller]
                pub fn display_as_operand(self, ir: &Ir) -> Printed<'_> {
                    Printed { item: Item::$named(self), ..self.display(ir) }
                }
            )?

            /// Writes what [`display`](Self::display) shows to standard error, for debugging.
            #[track_caller]
            pub fn dump(self, ir: &Ir) {
                eprintln!("{}", self.display(ir).to_string().trim_end());
            }
        }
    )*};
}

displays! {
    Op: "The op's text. One without a parent prints as a file: with aliases, resources and a final line break.";
    Value: "The defining op, or a description of the block argument.", ValueName: "The value's name, such as `%0`.";
    Block: "The block's label and ops.", BlockName: "The block's label, such as `^bb1`.";
    Region: "The region's blocks, in braces.";
}

impl<'a> Printed<'a> {
    /// Prints with these options, and makes a numbering for them.
    pub fn with_options(self, options: PrintOptions) -> Self {
        Self { options, numbering: None, ..self }
    }

    /// Prints with a numbering and its options, so that the cost is linear in the text alone.
    /// What the numbering does not cover is printed as a marker, such as `<<UNKNOWN SSA VALUE>>`.
    ///
    /// # Panics
    /// If the numbering is of another `Ir`.
    #[track_caller]
    pub fn with_numbering(self, numbering: &'a Numbering<'a>) -> Self {
        assert!(std::ptr::eq(self.ir, numbering.ir), "the numbering belongs to another Ir");
        Self { options: numbering.options, numbering: Some(numbering), ..self }
    }

    /// Shares the ops of a module among `threads`. The text is the same, and is still written in
    /// order, by the calling thread. Each thread holds at most a few megabytes of it.
    pub fn threads(self, threads: Threads) -> Self {
        Self { threads, ..self }
    }

    /// Writes the text in large pieces, so `out` needs no buffer. Unlike [`Display`](fmt::Display),
    /// it keeps any bytes in unknown dialects' bodies that are not UTF-8.
    ///
    /// # Errors
    /// Only those of `out`.
    pub fn write_to(self, mut out: impl io::Write) -> io::Result<()> {
        let (ir, options) = (self.ir, self.options);
        let shared = match self.item {
            Item::Op(op) => Shared::find(ir, op, self.threads),
            _ => None,
        };
        let shared = shared.as_ref();
        let mut write = |numbering: &Numbering<'_>| self.write_with(numbering, shared, &mut out);
        if let Some(numbering) = self.numbering {
            return write(numbering);
        }
        match self.numbering_op() {
            None => write(&Numbering::empty(ir, options)),
            // Numbering just the op that is printed costs no more than printing it, so it is not
            // cached.
            Some(op) if matches!(self.item, Item::Op(_)) && Numbering::is_root(ir, op, options) => {
                write(&name_all(ir, op, options, shared.map(|shared| &shared.split)))
            }
            Some(op) => recent::with_numbering(ir, op, options, write),
        }
    }

    /// The op whose numbering has the names that the item shows.
    fn numbering_op(self) -> Option<Op> {
        let ir = self.ir;
        match self.item {
            Item::Op(op) => Some(op),
            Item::Value(value) | Item::ValueName(value) => {
                // An op that is isolated from above does not isolate its own results.
                let op = value.defining_op(ir);
                value.parent_block(ir).and_then(|block| block.parent_op(ir)).or(op)
            }
            Item::Block(block) | Item::BlockName(block) => block.parent_op(ir),
            Item::Region(region) => Some(region.parent_op(ir)),
        }
    }

    fn write_with(
        self,
        numbering: &Numbering<'_>,
        shared: Option<&Shared>,
        out: &mut dyn io::Write,
    ) -> io::Result<()> {
        let (ir, style) = (self.ir, RegionStyle::new());
        let mut driver = Driver::new(numbering, shared);
        match self.item {
            Item::Op(op) if op.parent_block(ir).is_none() && !self.options.local_scope => {
                return write_file(op, driver, self.threads, out);
            }
            Item::Op(op) => driver.run(Task::Op(op), out)?,
            Item::Value(value) => match value.kind(ir) {
                ValueKind::Result { op, .. } => driver.run(Task::Op(op), out)?,
                ValueKind::Argument { number, .. } => {
                    write!(
                        out,
                        "<block argument> of type '{}' at index: {number}",
                        value.ty(ir).display(ir)
                    )?;
                }
            },
            Item::ValueName(value) => driver.p.value(value),
            Item::Block(block) => {
                driver.p.indent = 1;
                driver.run(Task::Block { block, style, siblings: false }, out)?;
            }
            Item::BlockName(block) => driver.p.successor(block),
            Item::Region(region) => driver.run(Task::Region { region, style, dialect: "" }, out)?,
        }
        driver.p.printer.flush(out)
    }
}

impl fmt::Display for Printed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes = Vec::new();
        self.write_to(&mut bytes).map_err(|_| fmt::Error)?;
        f.pad(&String::from_utf8_lossy(&bytes))
    }
}

fn write_file(
    op: Op,
    mut driver: Driver<'_>,
    threads: Threads,
    out: &mut dyn io::Write,
) -> io::Result<()> {
    let (ir, no_metadata) = (driver.p.ir, FileMetadata::default());
    let needs_aliases = driver.p.numbering.options.debug_info || ir.may_need_aliases();
    let aliases = if needs_aliases { driver.choose_aliases(op)? } else { Aliases::default() };
    let mut driver = driver.with_aliases(&aliases);
    driver.p.printer.define_aliases(&aliases.leading, threads, out)?;
    driver.run(Task::Op(op), out)?;
    let printer = &mut driver.p.printer;
    printer.text("\n");
    printer.define_aliases(&aliases.trailing, threads, out)?;
    // Only a flush tells which resources the text uses.
    printer.flush(out)?;
    printer.file_metadata(ir.file_metadata(op).unwrap_or(&no_metadata));
    printer.flush(out)
}
