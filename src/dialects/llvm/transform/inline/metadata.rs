//! The promises and the debug information in a body that hold only while it is a function of its own.

use hashbrown::HashMap;

use super::super::functions::subprogram;
use crate::context::{Attribute, AttributeKind, Context, Identifier, Location, LocationKind};
use crate::definition::AsAttribute;
use crate::dialects::llvm::{
    AliasScope, AliasScopeDomain, Call, DistinctAttr, Func, FusedLoc, InlineAsm, LoopAnnotation,
    NoAliasScopeDecl, TailCallKind,
};
use crate::ir::{Ir, Op, Walk};

const ACCESS_GROUPS: &str = "access_groups";
const SCOPE_LISTS: [&str; 2] = ["alias_scopes", "noalias_scopes"];
const LOOP_ANNOTATION: &str = "loop_annotation";

/// Whether `op` would be wrong if it were inlined without [`adapt`].
pub(super) fn needs_adapting(op: Op, ir: &Ir) -> bool {
    is_tail_call(op, ir)
        || op.is::<NoAliasScopeDecl>(ir)
        || SCOPE_LISTS.iter().any(|key| op.property(ir, key).is_some())
        || located_loop(op, ir).is_some()
}

/// Adapts the ops of `callee` to the place of `call`.
///
/// - Alias scopes relate the accesses of one call, so each inlined body gets new ones.
/// - Each access joins the scopes and the access groups of the call.
/// - `tail` promises that a call does not access its function's stack, which now is the caller's.
/// - The locations of a loop must lead to the function that it is in.
pub(super) fn adapt(ir: &mut Ir, call: Op, callee: Func) {
    let access_key = Identifier::new(ir, ACCESS_GROUPS);
    let inherited =
        [ACCESS_GROUPS, SCOPE_LISTS[0], SCOPE_LISTS[1]].map(|key| (key, call.property(ir, key)));
    let mut scopes = FreshScopes::default();
    ir.walk(Walk::ops(callee.body(ir)), |ir, op: Op| {
        if op.name(ir).has_property(ir, access_key) {
            for key in SCOPE_LISTS {
                if let Some(list) = op.property(ir, key).and_then(|old| scopes.replace_all(ir, old))
                {
                    ir.set_property(op, key, list);
                }
            }
            for (key, list) in inherited {
                if let Some(list) = list {
                    ir.set_property(op, key, union(ir, op.property(ir, key), list));
                }
            }
        }
        if let Some(declaration) = op.cast::<NoAliasScopeDecl>(ir) {
            let scope = scopes.replace(ir, declaration.scope(ir));
            declaration.set_scope(ir, scope);
        } else if is_tail_call(op, ir) {
            match op.cast::<Call>(ir) {
                Some(call) => call.set_tail_call_kind(ir, TailCallKind::None),
                None => {
                    let code = op.cast::<InlineAsm>(ir).expect("no other op is a tail call");
                    code.set_tail_call_kind(ir, TailCallKind::None);
                }
            }
        } else if let Some(annotation) = located_loop(op, ir) {
            ir.set_property(op, LOOP_ANNOTATION, *relocate(ir, annotation, call));
        }
    });
}

/// The new scopes and domains of one inlined body, by the old ones.
#[derive(Default)]
struct FreshScopes {
    scopes: HashMap<AliasScope, AliasScope>,
    domains: HashMap<AliasScopeDomain, AliasScopeDomain>,
}

impl FreshScopes {
    fn replace_all(&mut self, ctx: &Context, list: Attribute) -> Option<Attribute> {
        let old = Vec::<AliasScope>::from_attribute(ctx, list)?;
        let new: Vec<_> = old.into_iter().map(|scope| self.replace(ctx, scope)).collect();
        Some(new.into_attribute(ctx))
    }

    fn replace(&mut self, ctx: &Context, old: AliasScope) -> AliasScope {
        const VALID: &str = "only the id differs from a valid attribute";
        *self.scopes.entry(old).or_insert_with(|| {
            let domain = *self.domains.entry(old.domain(ctx)).or_insert_with_key(|old| {
                AliasScopeDomain::new(ctx, *DistinctAttr::new(ctx), old.description(ctx))
                    .expect(VALID)
            });
            AliasScope::new(ctx, *DistinctAttr::new(ctx), domain, old.description(ctx))
                .expect(VALID)
        })
    }
}

/// The items of the array `own`, and then those of `added` that it lacks.
fn union(ctx: &Context, own: Option<Attribute>, added: Attribute) -> Attribute {
    let Some(own) = own.and_then(|own| own.as_array(ctx)) else { return added };
    let added = added.as_array(ctx).unwrap_or_default().iter().filter(|item| !own.contains(item));
    Attribute::array(ctx, &Vec::from_iter(own.iter().chain(added).copied()))
}

fn is_tail_call(op: Op, ir: &Ir) -> bool {
    let kind = match op.cast::<Call>(ir) {
        Some(call) => Some(call.tail_call_kind(ir)),
        None => op.cast::<InlineAsm>(ir).map(|code| code.tail_call_kind(ir)),
    };
    kind == Some(TailCallKind::Tail)
}

/// The annotation of a branch, if it says where its loop is in the source.
fn located_loop(op: Op, ir: &Ir) -> Option<LoopAnnotation> {
    if op.num_successors(ir) == 0 {
        return None;
    }
    let annotation = op.property(ir, LOOP_ANNOTATION)?.cast::<LoopAnnotation>(ir)?;
    (annotation.start_loc(ir).is_some() || annotation.end_loc(ir).is_some()).then_some(annotation)
}

/// The annotation of a loop that is inlined at `call`. It loses its locations if the caller has no
/// debug information, or if they would nest too deeply.
fn relocate(ir: &Ir, old: LoopAnnotation, call: Op) -> LoopAnnotation {
    let caller = call.ancestors(ir).find(|op| op.is::<Func>(ir));
    let scope = caller.and_then(|caller| subprogram(caller, ir));
    let inlined = |own: Option<FusedLoc>| {
        let site = LocationKind::CallSite { callee: own?.as_location(ir)?, caller: call.loc(ir) };
        let locations = &[Location::new(ir, site).ok()?];
        let fused = Location::new(ir, LocationKind::Fused { locations, metadata: Some(scope?) });
        Attribute::new(ir, AttributeKind::Location(fused.ok()?)).ok()?.cast::<FusedLoc>(ir)
    };
    let with_locations = |start, end| {
        LoopAnnotation::new(
            ir,
            old.disable_nonforced(ir),
            old.vectorize(ir),
            old.interleave(ir),
            old.unroll(ir),
            old.unroll_and_jam(ir),
            old.licm(ir),
            old.distribute(ir),
            old.pipeline(ir),
            old.peeled(ir),
            old.unswitch(ir),
            old.must_progress(ir),
            old.is_vectorized(ir),
            start,
            end,
            old.parallel_accesses(ir),
        )
    };
    with_locations(inlined(old.start_loc(ir)), inlined(old.end_loc(ir)))
        .or_else(|_| with_locations(None, None))
        .expect("it is a valid annotation with less in it")
}
