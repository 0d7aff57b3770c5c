//! Hints for LLVM's loop transformations. A `followup` annotates a loop that one of them leaves.

use super::{AccessGroup, FusedLoc, IntegerAttr};
use crate::context::Registry;
use crate::define_keyed_data;

pub(super) fn register(registry: &mut Registry) {
    add_data!(registry: LoopAnnotation, LoopVectorize, LoopInterleave, LoopUnroll);
    add_data!(registry: LoopUnrollAndJam, LoopLICM, LoopDistribute, LoopPipeline);
    add_data!(registry: LoopPeeled, LoopUnswitch);
}

define_keyed_data! {
    /// All that is said of one loop, on the branch that closes it.
    pub struct LoopAnnotation: Attribute = "llvm.loop_annotation" {
        parameters: [
            /// Whether only the transformations that are asked for may run.
            disable_nonforced as "disableNonforced": Option<bool> = None,
            vectorize: Option<LoopVectorize> = None,
            interleave: Option<LoopInterleave> = None,
            unroll: Option<LoopUnroll> = None,
            unroll_and_jam as "unrollAndJam": Option<LoopUnrollAndJam> = None,
            licm: Option<LoopLICM> = None,
            distribute: Option<LoopDistribute> = None,
            pipeline: Option<LoopPipeline> = None,
            peeled: Option<LoopPeeled> = None,
            unswitch: Option<LoopUnswitch> = None,
            /// Whether it ends or has an effect that can be observed.
            must_progress as "mustProgress": Option<bool> = None,
            is_vectorized as "isVectorized": Option<bool> = None,
            start_loc as "startLoc": Option<FusedLoc> = None,
            end_loc as "endLoc": Option<FusedLoc> = None,
            /// The accesses that have no dependence between iterations.
            parallel_accesses as "parallelAccesses": Vec<AccessGroup> = Vec::new(),
        ],
        alias: "loop_annotation",
    }

    /// Whether and how to vectorize a loop.
    pub struct LoopVectorize: Attribute = "llvm.loop_vectorize" {
        parameters: [
            disable: Option<bool> = None,
            predicate_enable as "predicateEnable": Option<bool> = None,
            scalable_enable as "scalableEnable": Option<bool> = None,
            width: Option<IntegerAttr> = None,
            followup_vectorized as "followupVectorized": Option<LoopAnnotation> = None,
            followup_epilogue as "followupEpilogue": Option<LoopAnnotation> = None,
            followup_all as "followupAll": Option<LoopAnnotation> = None,
        ],
        alias: "loop_vectorize",
    }

    /// How many iterations to interleave.
    pub struct LoopInterleave: Attribute = "llvm.loop_interleave" {
        parameters: [
            count: IntegerAttr,
        ],
        alias: "loop_interleave",
    }

    /// Whether and how to unroll a loop.
    pub struct LoopUnroll: Attribute = "llvm.loop_unroll" {
        parameters: [
            disable: Option<bool> = None,
            count: Option<IntegerAttr> = None,
            runtime_disable as "runtimeDisable": Option<bool> = None,
            full: Option<bool> = None,
            followup_unrolled as "followupUnrolled": Option<LoopAnnotation> = None,
            followup_remainder as "followupRemainder": Option<LoopAnnotation> = None,
            followup_all as "followupAll": Option<LoopAnnotation> = None,
        ],
        alias: "loop_unroll",
    }

    /// Whether and how to unroll a loop and fuse the copies of the loop in it.
    pub struct LoopUnrollAndJam: Attribute = "llvm.loop_unroll_and_jam" {
        parameters: [
            disable: Option<bool> = None,
            count: Option<IntegerAttr> = None,
            followup_outer as "followupOuter": Option<LoopAnnotation> = None,
            followup_inner as "followupInner": Option<LoopAnnotation> = None,
            followup_remainder_outer as "followupRemainderOuter": Option<LoopAnnotation> = None,
            followup_remainder_inner as "followupRemainderInner": Option<LoopAnnotation> = None,
            followup_all as "followupAll": Option<LoopAnnotation> = None,
        ],
        alias: "loop_unroll_and_jam",
    }

    /// Whether to move invariant code out of a loop.
    pub struct LoopLICM: Attribute = "llvm.loop_licm" {
        parameters: [
            disable: Option<bool> = None,
            versioning_disable as "versioningDisable": Option<bool> = None,
        ],
        alias: "loop_licm",
    }

    /// Whether to split a loop into several.
    pub struct LoopDistribute: Attribute = "llvm.loop_distribute" {
        parameters: [
            disable: Option<bool> = None,
            followup_coincident as "followupCoincident": Option<LoopAnnotation> = None,
            followup_sequential as "followupSequential": Option<LoopAnnotation> = None,
            followup_fallback as "followupFallback": Option<LoopAnnotation> = None,
            followup_all as "followupAll": Option<LoopAnnotation> = None,
        ],
        alias: "loop_distribute",
    }

    /// Whether and how to pipeline a loop.
    pub struct LoopPipeline: Attribute = "llvm.loop_pipeline" {
        parameters: [
            disable: Option<bool> = None,
            initiation_interval as "initiationinterval": Option<IntegerAttr> = None,
        ],
        alias: "loop_pipeline",
    }

    /// How many iterations have been peeled off a loop.
    pub struct LoopPeeled: Attribute = "llvm.loop_peeled" {
        parameters: [
            count: Option<IntegerAttr> = None,
        ],
        alias: "loop_peeled",
    }

    /// Whether to move a condition out of a loop.
    pub struct LoopUnswitch: Attribute = "llvm.loop_unswitch" {
        parameters: [
            partial_disable as "partialDisable": Option<bool> = None,
        ],
        alias: "loop_unswitch",
    }
}
