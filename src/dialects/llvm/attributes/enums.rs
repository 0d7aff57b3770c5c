//! The enums that are stored as integers.

crate::define_enum! {
    /// A comparison of integers or pointers.
    pub enum ICmpPredicate: i64 {
        /// Equal.
        Eq = 0 as "eq",
        /// Not equal.
        Ne = 1 as "ne",
        /// Signed less.
        Slt = 2 as "slt",
        /// Signed less or equal.
        Sle = 3 as "sle",
        /// Signed greater.
        Sgt = 4 as "sgt",
        /// Signed greater or equal.
        Sge = 5 as "sge",
        /// Unsigned less.
        Ult = 6 as "ult",
        /// Unsigned less or equal.
        Ule = 7 as "ule",
        /// Unsigned greater.
        Ugt = 8 as "ugt",
        /// Unsigned greater or equal.
        Uge = 9 as "uge",
    }

    /// A comparison of floats. They are unordered if either is a NaN.
    pub enum FCmpPredicate: i64 {
        /// Never.
        False = 0 as "_false",
        /// Ordered and equal.
        Oeq = 1 as "oeq",
        /// Ordered and greater.
        Ogt = 2 as "ogt",
        /// Ordered, and greater or equal.
        Oge = 3 as "oge",
        /// Ordered and less.
        Olt = 4 as "olt",
        /// Ordered, and less or equal.
        Ole = 5 as "ole",
        /// Ordered and not equal.
        One = 6 as "one",
        /// Ordered.
        Ord = 7 as "ord",
        /// Unordered or equal.
        Ueq = 8 as "ueq",
        /// Unordered or greater.
        Ugt = 9 as "ugt",
        /// Unordered, greater or equal.
        Uge = 10 as "uge",
        /// Unordered or less.
        Ult = 11 as "ult",
        /// Unordered, less or equal.
        Ule = 12 as "ule",
        /// Unordered or not equal.
        Une = 13 as "une",
        /// Unordered.
        Uno = 14 as "uno",
        /// Always.
        True = 15 as "_true",
    }

    /// How an atomic access is ordered with others.
    pub enum AtomicOrdering: i64 {
        /// The access is not atomic.
        NotAtomic = 0 as "not_atomic",
        /// It is indivisible, and nothing more.
        Unordered = 1 as "unordered",
        /// As C's `memory_order_relaxed`.
        Monotonic = 2 as "monotonic",
        /// No later access moves before it.
        Acquire = 4 as "acquire",
        /// No earlier access moves after it.
        Release = 5 as "release",
        /// Both of those.
        AcqRel = 6 as "acq_rel",
        /// Both, and all such accesses have one order.
        SeqCst = 7 as "seq_cst",
    }

    /// What `llvm.atomicrmw` stores, given the old value and its operand.
    pub enum AtomicBinOp: i64 {
        /// The operand.
        Xchg = 0 as "xchg",
        /// The sum.
        Add = 1 as "add",
        /// The difference.
        Sub = 2 as "sub",
        /// The bitwise and.
        And = 3 as "_and",
        /// The complement of the bitwise and.
        Nand = 4 as "nand",
        /// The bitwise or.
        Or = 5 as "_or",
        /// The bitwise exclusive or.
        Xor = 6 as "_xor",
        /// The signed maximum.
        Max = 7 as "max",
        /// The signed minimum.
        Min = 8 as "min",
        /// The unsigned maximum.
        UMax = 9 as "umax",
        /// The unsigned minimum.
        UMin = 10 as "umin",
        /// The sum of floats.
        FAdd = 11 as "fadd",
        /// The difference of floats.
        FSub = 12 as "fsub",
        /// The maximum of floats, which ignores a NaN.
        FMax = 13 as "fmax",
        /// The minimum of floats, which ignores a NaN.
        FMin = 14 as "fmin",
        /// One more, or zero if the old value has reached the operand.
        UIncWrap = 15 as "uinc_wrap",
        /// One less, or the operand if the old value is zero or above it.
        UDecWrap = 16 as "udec_wrap",
        /// The difference, or the old value if that would wrap.
        USubCond = 17 as "usub_cond",
        /// The difference, or zero if that would wrap.
        USubSat = 18 as "usub_sat",
        /// The maximum of floats, which passes a NaN on.
        FMaximum = 19 as "fmaximum",
        /// The minimum of floats, which passes a NaN on.
        FMinimum = 20 as "fminimum",
    }

    /// Whether a global's address matters, or only its content.
    pub enum UnnamedAddr: i64 {
        /// The address matters. It has no keyword.
        None = 0 as "",
        /// It does not matter within this module.
        Local = 1 as "local_unnamed_addr",
        /// It matters nowhere.
        Global = 2 as "unnamed_addr",
    }

    /// How a symbol is seen from other shared objects.
    pub enum Visibility: i64 {
        /// It is seen, and may be overridden. This has no keyword.
        Default = 0 as "",
        /// It is not seen.
        Hidden = 1 as "hidden",
        /// It is seen, and cannot be overridden.
        Protected = 2 as "protected",
    }

    /// The syntax of inline assembly.
    pub enum AsmDialect: i64 {
        /// AT&T's.
        Att = 0 as "att",
        /// Intel's.
        Intel = 1 as "intel",
    }

    /// Which of several sections with one key the linker keeps.
    #[doc(alias = "Comdat")]
    pub enum ComdatKind: i64 {
        /// Any one.
        Any = 0 as "any",
        /// Any one, and all must have the same content.
        ExactMatch = 1 as "exactmatch",
        /// The largest.
        Largest = 2 as "largest",
        /// All of them.
        NoDeduplicate = 3 as "nodeduplicate",
        /// Any one, and all must have the same size.
        SameSize = 4 as "samesize",
    }

    /// What a function may do to some memory.
    pub enum ModRefInfo: i64 {
        /// Nothing.
        None = 0 as "none",
        /// Read it.
        Read = 1 as "read",
        /// Write it.
        Write = 2 as "write",
        /// Both.
        ReadWrite = 3 as "readwrite",
    }

    /// What the linker does when two modules set one flag.
    pub enum ModFlagBehavior: i64 {
        /// It fails if the values differ.
        Error = 1 as "error",
        /// It warns if the values differ, and takes the first.
        Warning = 2 as "warning",
        /// It checks that another flag has a value.
        Require = 3 as "require",
        /// It takes this value.
        Override = 4 as "override",
        /// It joins the lists.
        Append = 5 as "append",
        /// It joins the lists, without repeats.
        AppendUnique = 6 as "append_unique",
        /// It takes the greater value.
        Max = 7 as "max",
        /// It takes the lesser value.
        Min = 8 as "min",
    }

    /// How a profile was gathered.
    #[doc(alias = "ProfileSummaryFormatKind")]
    pub enum ProfileFormat: i64 {
        /// By sampling.
        Sample = 0 as "SampleProfile",
        /// By instrumentation.
        Instrumented = 1 as "InstrProf",
        /// By instrumentation after inlining.
        ContextSensitive = 2 as "CSInstrProf",
    }

    /// How a constrained intrinsic may assume that its result is rounded.
    pub enum RoundingMode: i64 {
        /// Towards zero.
        TowardZero = 0 as "towardzero",
        /// To the nearest float, and on a tie to the even one.
        NearestTiesToEven = 1 as "tonearest",
        /// Towards positive infinity.
        TowardPositive = 2 as "upward",
        /// Towards negative infinity.
        TowardNegative = 3 as "downward",
        /// To the nearest float, and on a tie away from zero.
        NearestTiesToAway = 4 as "tonearestaway",
        /// As the processor is set at the time.
        Dynamic = 7 as "dynamic",
    }

    /// What a constrained intrinsic must preserve of the floating-point exceptions.
    pub enum FPExceptionBehavior: i64 {
        /// Nothing.
        Ignore = 0 as "ignore",
        /// It raises none that the source would not.
        MayTrap = 1 as "maytrap",
        /// It raises exactly those that the source would.
        Strict = 2 as "strict",
    }
}
