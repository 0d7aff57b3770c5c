//! The flags and enums of debug information.

use crate::define_enum;
use crate::dialects::flags::flags;

flags! {
    /// Facts about a type, a member or a variable. The bits are LLVM's.
    pub struct DIFlags as u32, with bars {
        /// None at all.
        NONE = 0x0 as "Zero",
        /// A public member. It has the bits of the next two.
        PUBLIC = 0x3 as "Public",
        /// A private member.
        PRIVATE = 0x1 as "Private" | "Bit0",
        /// A protected member.
        PROTECTED = 0x2 as "Protected" | "Bit1",
        /// A declaration without a definition.
        FWD_DECL = 0x4 as "FwdDecl",
        /// A closure of Apple's extension to C.
        APPLE_BLOCK = 0x8 as "AppleBlock",
        /// A bit without a meaning.
        RESERVED_BIT4 = 0x10 as "ReservedBit4",
        /// A virtual base or method.
        VIRTUAL = 0x20 as "Virtual",
        /// The compiler made it up.
        ARTIFICIAL = 0x40 as "Artificial",
        /// An explicit constructor or conversion.
        EXPLICIT = 0x80 as "Explicit",
        /// A function that declares its arguments.
        PROTOTYPED = 0x100 as "Prototyped",
        /// An Objective-C class whose implementation is known.
        OBJC_CLASS_COMPLETE = 0x200 as "ObjcClassComplete",
        /// The argument `this` or `self`.
        OBJECT_POINTER = 0x400 as "ObjectPointer",
        /// An array that is a vector.
        VECTOR = 0x800 as "Vector",
        /// A static member.
        STATIC_MEMBER = 0x1000 as "StaticMember",
        /// A method for lvalues.
        LVALUE_REFERENCE = 0x2000 as "LValueReference",
        /// A method for rvalues.
        RVALUE_REFERENCE = 0x4000 as "RValueReference",
        /// Its members are also those of the type around it.
        EXPORT_SYMBOLS = 0x8000 as "ExportSymbols",
        /// Single inheritance. MLIR gives this one bit the names of all three kinds.
        INHERITANCE = 0x10000 as "SingleInheritance|MultipleInheritance|VirtualInheritance"
            | "SingleInheritance" | "MultipleInheritance" | "VirtualInheritance",
        /// A virtual method that overrides none.
        INTRODUCED_VIRTUAL = 0x40000 as "IntroducedVirtual",
        /// A bit field.
        BIT_FIELD = 0x80000 as "BitField",
        /// A function that does not return.
        NO_RETURN = 0x100000 as "NoReturn",
        /// A type that is passed by value.
        TYPE_PASS_BY_VALUE = 0x400000 as "TypePassByValue",
        /// A type that is passed by reference.
        TYPE_PASS_BY_REFERENCE = 0x800000 as "TypePassByReference",
        /// A scoped enum.
        ENUM_CLASS = 0x1000000 as "EnumClass",
        /// A function that only adjusts a call to another.
        THUNK = 0x2000000 as "Thunk",
        /// A class that is not trivial.
        NON_TRIVIAL = 0x4000000 as "NonTrivial",
        /// Its most significant byte comes first.
        BIG_ENDIAN = 0x8000000 as "BigEndian",
        /// Its least significant byte comes first.
        LITTLE_ENDIAN = 0x10000000 as "LittleEndian",
        /// A function all of whose calls are described.
        ALL_CALLS_DESCRIBED = 0x20000000 as "AllCallsDescribed",
    }
}

flags! {
    /// Facts about a [`DISubprogram`](super::DISubprogram). The bits are LLVM's.
    pub struct DISubprogramFlags as u32, with bars {
        /// None at all.
        NONE = 0x0 as "Zero",
        /// A virtual method.
        VIRTUAL = 0x1 as "Virtual",
        /// A pure virtual method.
        PURE_VIRTUAL = 0x2 as "PureVirtual",
        /// Other compile units cannot call it.
        LOCAL_TO_UNIT = 0x4 as "LocalToUnit",
        /// It is a definition.
        DEFINITION = 0x8 as "Definition",
        /// Its code is optimised.
        OPTIMIZED = 0x10 as "Optimized",
        /// A pure procedure of Fortran.
        PURE = 0x20 as "Pure",
        /// An elemental procedure of Fortran.
        ELEMENTAL = 0x40 as "Elemental",
        /// A recursive procedure of Fortran.
        RECURSIVE = 0x80 as "Recursive",
        /// The program starts in it.
        MAIN_SUBPROGRAM = 0x100 as "MainSubprogram",
        /// A deleted method.
        DELETED = 0x200 as "Deleted",
        /// An Objective-C method that is called directly.
        OBJC_DIRECT = 0x800 as "ObjCDirect",
    }
}

define_enum! {
    /// How much debug information a compile unit emits.
    pub enum DIEmissionKind: i64 {
        /// Nothing.
        None = 0 as "None",
        /// Everything.
        Full = 1 as "Full",
        /// The table of lines.
        LineTablesOnly = 2 as "LineTablesOnly",
        /// The assembler's directives for lines.
        DebugDirectivesOnly = 3 as "DebugDirectivesOnly",
    }

    /// Which index of names a compile unit emits.
    pub enum DINameTableKind: i64 {
        /// The usual one for the target.
        Default = 0 as "Default",
        /// GNU's.
        Gnu = 1 as "GNU",
        /// No index.
        None = 2 as "None",
        /// Apple's.
        Apple = 3 as "Apple",
    }
}
