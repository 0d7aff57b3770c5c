//! A few instructions of x86-64, for the steps of a call that Cranelift cannot express.

use cranelift_codegen::ir::AbiParam;
use cranelift_codegen::ir::types::F64;
use cranelift_codegen::isa::CallConv;
use cranelift_module::{FuncId, Module};

use crate::target::Unsupported;
use crate::target::native::{Result, cl};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Thunk {
    /// Passes its arguments on to the function whose address follows them on the stack. It sets
    /// `%al` to 8, since a variadic function expects a bound on the vector registers in use. If the
    /// arguments on the stack need an `alignment` above 16, it copies them to such an address.
    Forward {
        stack_bytes: u32,
        alignment: u32,
    },
    /// Pushes its argument on the x87 stack, which Cranelift never touches.
    PushX87(cl::Type),
    PopX87(cl::Type),
}

impl Thunk {
    pub(crate) fn define(self, module: &mut dyn Module) -> Result<FuncId> {
        let id = module.declare_anonymous_function(&self.signature()).map_err(Unsupported::new)?;
        module.define_function_bytes(id, 16, &self.code(), &[]).map_err(Unsupported::new)?;
        Ok(id)
    }

    /// Each call of a forwarding thunk has a signature of its own.
    pub(super) fn signature(self) -> cl::Signature {
        let mut signature = cl::Signature::new(CallConv::SystemV);
        match self {
            Self::Forward { .. } => {}
            Self::PushX87(ty) => signature.params.push(AbiParam::new(ty)),
            Self::PopX87(ty) => signature.returns.push(AbiParam::new(ty)),
        }
        signature
    }

    #[rustfmt::skip]
    fn code(self) -> Vec<u8> {
        // The first bytes of the SSE and the x87 instructions for a float of this type.
        let opcodes = |ty| if ty == F64 { (0xf2, 0xdd) } else { (0xf3, 0xd9) };
        match self {
            Self::Forward { stack_bytes, alignment: ..=16 } => [
                &[0xb0, 0x08][..],                                      // mov al, 8
                &[0xff, 0xa4, 0x24], &(8 + stack_bytes).to_le_bytes(),  // jmp [rsp + 8 + stack_bytes]
            ].concat(),
            Self::Forward { stack_bytes, alignment } => [
                &[0x55][..],                                            // push rbp
                &[0x48, 0x89, 0xe5],                                    // mov rbp, rsp
                &[0xb8], &stack_bytes.to_le_bytes(),                    // mov eax, stack_bytes
                &[0x48, 0x29, 0xc4],                                    // sub rsp, rax
                &[0x48, 0x81, 0xe4], &alignment.wrapping_neg().to_le_bytes(), // and rsp, -alignment
                &[0x4c, 0x8b, 0x5c, 0x05, 0x08],                        // copy: mov r11, [rbp + rax + 8]
                &[0x4c, 0x89, 0x5c, 0x04, 0xf8],                        // mov [rsp + rax - 8], r11
                &[0x83, 0xe8, 0x08],                                    // sub eax, 8
                &[0x75, 0xf1],                                          // jnz copy
                &[0xb0, 0x08],                                          // mov al, 8
                &[0xff, 0x95], &(16 + stack_bytes).to_le_bytes(),       // call [rbp + 16 + stack_bytes]
                &[0xc9, 0xc3],                                          // leave; ret
            ].concat(),
            Self::PushX87(ty) => {
                let (sse, x87) = opcodes(ty);
                vec![
                    sse, 0x0f, 0x11, 0x44, 0x24, 0xf8,                  // movsd [rsp - 8], xmm0
                    x87, 0x44, 0x24, 0xf8,                              // fld [rsp - 8]
                    0xc3,                                               // ret
                ]
            }
            Self::PopX87(ty) => {
                let (sse, x87) = opcodes(ty);
                vec![
                    x87, 0x5c, 0x24, 0xf8,                              // fstp [rsp - 8]
                    sse, 0x0f, 0x10, 0x44, 0x24, 0xf8,                  // movsd xmm0, [rsp - 8]
                    0xc3,                                               // ret
                ]
            }
        }
    }
}
