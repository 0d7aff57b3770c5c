//! The locations of inlined ops.
//!
//! A location is a stack of *frames*: the leaves of its tree of call sites, innermost first. Their
//! number is bounded, so that a long chain of calls stays within the nesting limit, and printing
//! its locations is not quadratic. The innermost frame says where an op came from and the outermost
//! says where it is now, so those two are always kept.

use crate::context::{Context, Location, LocationKind};
use crate::ir::{Ir, Op, Region, Walk};

const MAX_FRAMES: usize = 32;

/// Marks the ops and block arguments in `body` as inlined at the location `call`.
pub(super) fn add_call_site(ir: &mut Ir, body: Region, call: Location) {
    if call.is_unknown() {
        return;
    }
    let site = CallSite::new(ir, call);
    ir.walk(Walk::ops(body), |ir, op: Op| ir.set_op_loc(op, site.locate(ir, op.loc(ir))));
    ir.walk(Walk::blocks(body), |ir, block| {
        for number in 0..block.num_arguments(ir) {
            let argument = block.argument(ir, number);
            ir.set_value_loc(argument, site.locate(ir, argument.loc(ir)));
        }
    });
}

struct CallSite {
    /// It has fewer than [`MAX_FRAMES`] frames.
    location: Location,
    num_frames: usize,
}

impl CallSite {
    fn new(ctx: &Context, location: Location) -> Self {
        match count_frames(ctx, location, MAX_FRAMES - 1) {
            Some(num_frames) => Self { location, num_frames },
            None => Self { location: outermost_frame(ctx, location), num_frames: 1 },
        }
    }

    /// The location, once inlined here, of what is at `own` in the callee.
    fn locate(&self, ctx: &Context, own: Location) -> Location {
        let nest = |callee, caller| Location::new(ctx, LocationKind::CallSite { callee, caller });
        let callee = match count_frames(ctx, own, MAX_FRAMES - self.num_frames) {
            Some(_) => own,
            None => innermost_frame(ctx, own),
        };
        // The frames themselves may be so deep or large that the result would break a limit.
        nest(callee, self.location)
            .or_else(|_| nest(innermost_frame(ctx, own), outermost_frame(ctx, self.location)))
            .unwrap_or(self.location)
    }
}

/// The number of frames in `location`, unless it is above `limit`. Linear in the smaller of the two.
fn count_frames(ctx: &Context, location: Location, limit: usize) -> Option<usize> {
    if limit == 0 {
        return None;
    }
    let LocationKind::CallSite { callee, caller } = location.kind(ctx) else { return Some(1) };
    let inner = count_frames(ctx, callee, limit - 1)?;
    Some(inner + count_frames(ctx, caller, limit - inner)?)
}

fn innermost_frame(ctx: &Context, mut location: Location) -> Location {
    while let LocationKind::CallSite { callee, .. } = location.kind(ctx) {
        location = callee;
    }
    location
}

fn outermost_frame(ctx: &Context, mut location: Location) -> Location {
    while let LocationKind::CallSite { caller, .. } = location.kind(ctx) {
        location = caller;
    }
    location
}
