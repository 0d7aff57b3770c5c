//! From an op's location to LLVM's source position, a `DILocation`.
//!
//! A position needs a scope. That is the metadata of a fused location around it, or else the
//! subprogram of the function. A location without a file position or a scope has no position.

use hashbrown::{HashMap, HashSet};
use smallvec::{SmallVec, smallvec};

use crate::context::{Attribute, Context, Location, LocationKind};
use crate::dialects::llvm::{DIFile, DILocalScope, DISubprogram};

/// A `DILocation`.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub(super) line: u32,
    pub(super) column: u32,
    pub(super) scope: Attribute,
    /// The index of the call that was inlined, which is below this position's own.
    pub(super) inlined_at: Option<usize>,
}

/// What the locations around a location say about it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Surroundings {
    scope: Option<Attribute>,
    inlined_at: Option<usize>,
}

/// The positions of one function, which are known by their indices.
pub(super) struct Locations<'a> {
    ctx: &'a Context,
    positions: Vec<Position>,
    translated: HashMap<(Location, Surroundings), Option<usize>>,
    subprograms: HashMap<Attribute, Option<Attribute>>,
}

impl<'a> Locations<'a> {
    pub(super) fn new(ctx: &'a Context) -> Self {
        let (translated, subprograms) = Default::default();
        Self { ctx, positions: Vec::new(), translated, subprograms }
    }

    pub(super) fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// Forgets the positions.
    pub(super) fn clear(&mut self) {
        self.positions.clear();
        self.translated.clear();
        // Clearing is linear in the capacity, so one large function must not slow all later ones.
        self.translated.shrink_to(1024);
    }

    /// The position of `location`, in which `scope` holds unless it names another.
    #[inline]
    pub(super) fn position(
        &mut self,
        location: Location,
        scope: Option<Attribute>,
    ) -> Option<usize> {
        self.cached(location, Surroundings { scope, inlined_at: None })
    }

    /// A position that stands for no line of the source.
    pub(super) fn line_zero(&mut self, scope: Attribute) -> usize {
        self.push(Position { line: 0, column: 0, scope, inlined_at: None })
    }

    /// The scope of the outermost call that `position` was inlined at, or else its own.
    pub(super) fn outermost_scope(&self, mut position: usize) -> Attribute {
        while let Some(call) = self.positions[position].inlined_at {
            position = call;
        }
        self.positions[position].scope
    }

    /// The [identity](subprogram_identity) of the subprogram that is or holds `scope`.
    pub(super) fn subprogram(&mut self, scope: Attribute) -> Option<Attribute> {
        let ctx = self.ctx;
        *self.subprograms.entry(scope).or_insert_with(|| {
            let subprogram = local_scopes(ctx, scope).last()?.cast(ctx)?;
            Some(subprogram_identity(ctx, subprogram))
        })
    }

    fn push(&mut self, position: Position) -> usize {
        self.positions.push(position);
        self.positions.len() - 1
    }

    #[inline]
    fn cached(&mut self, location: Location, around: Surroundings) -> Option<usize> {
        // A program without debug information has only these, and never fills the map.
        if location.is_unknown() || (around.scope.is_none() && has_no_scope(self.ctx, location)) {
            return None;
        }
        if let Some(&position) = self.translated.get(&(location, around)) {
            return position;
        }
        let position = self.translate(location, around);
        self.translated.insert((location, around), position);
        position
    }

    fn translate(&mut self, location: Location, around: Surroundings) -> Option<usize> {
        let ctx = self.ctx;
        match location.kind(ctx) {
            LocationKind::File(start) | LocationKind::FileRange { start, .. } => {
                let (line, column) = (start.line, column_or_zero(start.column));
                let Surroundings { scope, inlined_at } = around;
                Some(self.push(Position { line, column, scope: scope?, inlined_at }))
            }
            LocationKind::Name { child, .. } => self.translate(child, around),
            LocationKind::CallSite { callee, caller } => {
                let call = self.cached(caller, around).or(around.inlined_at)?;
                // The caller's scope is not the callee's. A callee without one counts as the call.
                let inside = Surroundings { scope: None, inlined_at: Some(call) };
                self.cached(callee, inside).or(Some(call))
            }
            LocationKind::Fused { locations, metadata } => {
                let scope = metadata.filter(|scope| scope.cast::<DILocalScope>(ctx).is_some());
                let inside = Surroundings { scope: scope.or(around.scope), ..around };
                if let [only] = *locations {
                    return self.translate(only, inside);
                }
                let mut merged = self.cached(*locations.first()?, inside)?;
                for &part in &locations[1..] {
                    let position = self.cached(part, inside)?;
                    merged = self.merge(merged, position);
                }
                Some(merged)
            }
            _ => None,
        }
    }

    /// A position with what two have in common, call by call from the outermost one inwards.
    fn merge(&mut self, first: usize, second: usize) -> usize {
        let calls = |index: usize| -> SmallVec<[Position; 4]> {
            let call = |position: &Position| position.inlined_at.map(|call| self.positions[call]);
            std::iter::successors(Some(self.positions[index]), call).collect()
        };
        let mut merged = None;
        for (a, b) in calls(first).into_iter().rev().zip(calls(second).into_iter().rev()) {
            let Some(scope) = self.common_scope(a.scope, b.scope) else { break };
            let [file, file_a, file_b] = [scope, a.scope, b.scope].map(|s| file_of(self.ctx, s));
            let is_one_line = a.line == b.line && file == file_a && file == file_b;
            let line = if is_one_line { a.line } else { 0 };
            let column = if is_one_line && a.column == b.column { a.column } else { 0 };
            merged = Some(self.push(Position { line, column, scope, inlined_at: merged }));
        }
        merged.unwrap_or_else(|| self.line_zero(self.outermost_scope(first)))
    }

    /// The innermost scope that holds both, if they are in one subprogram.
    fn common_scope(&mut self, first: Attribute, second: Attribute) -> Option<Attribute> {
        if self.subprogram(first) != self.subprogram(second) {
            return None;
        }
        let [first, second]: [SmallVec<[_; 8]>; 2] =
            [first, second].map(|scope| local_scopes(self.ctx, scope).collect());
        let pairs = first.iter().rev().zip(second.iter().rev());
        let shared = pairs.take_while(|(a, b)| a == b).last();
        shared.map(|(scope, _)| scope).or(first.last()).copied()
    }
}

/// LLVM has 16 bits for a column, and 0 stands for none.
pub(super) fn column_or_zero(column: u32) -> u32 {
    if column <= u32::from(u16::MAX) { column } else { 0 }
}

/// What all attributes that describe one subprogram have in common. They differ in where they cut
/// its cycles.
pub(super) fn subprogram_identity(ctx: &Context, subprogram: DISubprogram) -> Attribute {
    subprogram.id(ctx).or(subprogram.rec_id(ctx)).map_or(*subprogram, |id| *id)
}

/// The subprogram of a function at `location`: the first that a fused location in it names.
pub(super) fn find_subprogram(ctx: &Context, location: Location) -> Option<DISubprogram> {
    let mut stack: SmallVec<[Location; 8]> = smallvec![location];
    let mut seen = HashSet::new();
    while let Some(location) = stack.pop() {
        match location.kind(ctx) {
            LocationKind::Name { child, .. } => stack.push(child),
            LocationKind::CallSite { callee, caller } if seen.insert(location) => {
                stack.extend([caller, callee]);
            }
            LocationKind::Fused { locations, metadata } => {
                if let Some(subprogram) = metadata.and_then(|metadata| metadata.cast(ctx)) {
                    return Some(subprogram);
                }
                if seen.insert(location) {
                    stack.extend(locations.iter().rev().copied());
                }
            }
            _ => {}
        }
    }
    None
}

/// The file that the lines of the positions in `scope` are counted in.
fn file_of(ctx: &Context, scope: Attribute) -> Option<DIFile> {
    match scope.cast(ctx)? {
        DILocalScope::LexicalBlock(block) => block.file(ctx),
        DILocalScope::LexicalBlockFile(block) => block.file(ctx),
        DILocalScope::Subprogram(subprogram) => subprogram.file(ctx),
    }
}

/// `scope`, and the scopes around it up to the first that is not a lexical block.
fn local_scopes(ctx: &Context, scope: Attribute) -> impl Iterator<Item = Attribute> {
    std::iter::successors(Some(scope), |scope| match scope.cast(ctx)? {
        DILocalScope::LexicalBlock(block) => Some(*block.scope(ctx)),
        DILocalScope::LexicalBlockFile(block) => Some(*block.scope(ctx)),
        DILocalScope::Subprogram(_) => None,
    })
}

/// Whether `location` is too simple to name a scope, as all are in a program without debug information.
#[inline]
pub(super) fn has_no_scope(ctx: &Context, location: Location) -> bool {
    location.is_file(ctx) || location.is_unknown()
}
