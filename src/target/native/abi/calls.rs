//! The caller's side.

use std::mem;

use cranelift_codegen::ir::InstBuilder;
use cranelift_module::FuncOrDataId;
use smallvec::SmallVec;

use super::attributes::Passing;
use super::pieces::{Piece, Splitter, unset_scalars};
use super::prototype::Side;
use super::{Prototype, Thunk, refuse};
use crate::dialects::llvm::{Call, Func, TailCallKind};
use crate::ir::{Ir, Value};
use crate::target::declarations::dictionary_at;
use crate::target::native::function::Translator;
use crate::target::native::helpers::Helper;
use crate::target::native::memory::plain;
use crate::target::native::symbols::Entry;
use crate::target::native::values::Scalars;
use crate::target::native::{Result, cl};

impl Translator<'_> {
    pub(crate) fn call(&mut self, call: Call) -> Result {
        let ir = self.ir;
        if call.tail_call_kind(ir) == TailCallKind::MustTail {
            return refuse("'musttail'");
        }
        if call.bundle_tags(ir).is_some_and(|tags| !tags.is_empty()) {
            return refuse("an operand bundle");
        }
        let named = call.callee(ir);
        if named.is_some_and(|callee| callee.name(ir).as_bytes(ir).starts_with(b"llvm.")) {
            return self.intrinsic(*call);
        }
        let symbol = named.or_else(|| self.known_symbol(call.operand(ir, 0)));
        let callee = symbol.map(|symbol| self.symbols.resolve(ir, symbol.name(ir))).transpose()?;
        let function = callee.and_then(|callee| callee.op.cast::<Func>(ir));
        // The verifier has checked the type of a call by name.
        let function = function.filter(|&it| named.is_some() || has_type_of(ir, call, it));
        let arguments: SmallVec<[Value; 8]> = call.arguments(ir).collect();

        let mut plan = mem::take(&mut self.abi.callee);
        self.plan_call(&mut plan, call, &arguments, function)?;
        let is_variadic = call.variadic_type(ir).is_some();
        if is_variadic {
            plan.check_variadic()?;
        }
        // A variadic function of ours does not read `%al`.
        let needs_count = is_variadic && !callee.is_some_and(Entry::is_local);
        let thunk = (needs_count || plan.stack_alignment > 16).then(|| Thunk::Forward {
            stack_bytes: plan.add_callee(),
            alignment: plan.stack_alignment,
        });
        plan.finish(self.isa)?;

        // The second return frees the dynamic `alloca`s that followed the first.
        let height = callee.is_some_and(|callee| callee.returns_twice).then(|| self.stack_height());
        let inst = self.emit_call(&plan, call, &arguments, callee, thunk)?;
        if let Some(height) = height {
            self.abi.calls_returning_twice.push(inst);
            self.lower_stack_to(height);
        }
        self.abi.callee = plan;
        Ok(())
    }

    /// As in LLVM, the attributes of the `callee`'s parameters count too.
    fn plan_call(
        &mut self,
        plan: &mut Prototype,
        call: Call,
        arguments: &[Value],
        callee: Option<Func>,
    ) -> Result {
        let ir = self.ir;
        plan.start(self.isa, call.calling_convention(ir))?;
        let caller = self.abi.function.expect("a function has been entered");
        let mut splitter = Splitter::new(ir, &mut self.types, plan.convention, caller);
        if let Some(ty) = call.result_types(ir).next() {
            plan.add_result(&mut splitter, ty, Passing::read(ir, &[])?)?;
        }
        let lists = [callee.and_then(|callee| callee.arg_attrs(ir)), call.arg_attrs(ir)];
        for (number, argument) in arguments.iter().enumerate() {
            let entries = lists.into_iter().flat_map(|list| dictionary_at(ir, list, number));
            let passing = Passing::read(ir, entries)?;
            plan.add_argument(&mut splitter, argument.ty(ir), passing, Side::Caller)?;
        }
        Ok(())
    }

    /// Passes the arguments, calls, and defines the result.
    fn emit_call(
        &mut self,
        plan: &Prototype,
        call: Call,
        arguments: &[Value],
        callee: Option<&Entry>,
        thunk: Option<Thunk>,
    ) -> Result<cl::Inst> {
        let ir = self.ir;
        let result = call.results(ir).next();
        let mut scalars = Scalars::new();
        for &argument in arguments {
            scalars.extend(self.scalars(argument)?);
        }
        let (mut registers, mut result_address) = (Scalars::new(), None);
        for (&piece, param) in plan.params.iter().zip(&plan.signature.params) {
            registers.push(match (piece, result) {
                (Piece::ResultAddress, Some(result)) => {
                    let layout = self.types.layout(result.ty(ir))?;
                    *result_address
                        .insert(self.stack_memory(layout.size(), layout.preferred_alignment)?)
                }
                (Piece::Callee, _) => self.callee_address(call, callee)?,
                _ => self.pack(piece, param.value_type, &scalars),
            });
        }

        let inst = if let Some(thunk) = thunk {
            let name = self.helper(Helper::Thunk(thunk));
            self.call_by_name(name, true, &plan.signature, &registers)
        } else if let Some(callee @ &Entry { id: FuncOrDataId::Func(_), offset: 0, .. }) = callee {
            // A linker gives a function that is out of reach a stub.
            let is_near = callee.is_final() || self.isa.flags().is_pic();
            let name = self.symbol_name(callee.id);
            self.call_by_name(name, is_near, &plan.signature, &registers)
        } else {
            let address = self.callee_address(call, callee)?;
            let signature = self.signature_ref(&plan.signature);
            self.ins().call_indirect(signature, address, &registers)
        };

        if let Some(result) = result {
            let scalars = match result_address {
                Some(address) => self.load_value(result.ty(ir), address, 0, plain())?,
                None => {
                    let count = self.types.parts(result.ty(ir))?.len();
                    self.receive_result(plan, inst, count)
                }
            };
            self.define(result, &scalars);
        }
        Ok(inst)
    }

    fn callee_address(&mut self, call: Call, callee: Option<&Entry>) -> Result<cl::Value> {
        match callee {
            Some(callee) => Ok(self.address_of(callee)),
            None => self.scalar(call.operand(self.ir, 0)),
        }
    }

    fn receive_result(&mut self, plan: &Prototype, call: cl::Inst, count: usize) -> Scalars {
        let mut scalars = unset_scalars(count);
        for &(piece, ty) in &plan.x87_results {
            let pop = self.call_x87_thunk(Thunk::PopX87(ty), &[]);
            self.unpack(piece, self.func.dfg.first_result(pop), &mut scalars);
        }
        for (number, &piece) in plan.results.iter().enumerate() {
            self.unpack(piece, self.func.dfg.inst_results(call)[number], &mut scalars);
        }
        scalars
    }

    pub(super) fn call_x87_thunk(&mut self, thunk: Thunk, arguments: &[cl::Value]) -> cl::Inst {
        let name = self.helper(Helper::Thunk(thunk));
        self.call_by_name(name, true, &thunk.signature(), arguments)
    }

    fn call_by_name(
        &mut self,
        name: cl::ExternalName,
        colocated: bool,
        signature: &cl::Signature,
        arguments: &[cl::Value],
    ) -> cl::Inst {
        let signature = self.signature_ref(signature);
        let callee = *self.abi.callees.entry((name.clone(), signature)).or_insert_with(|| {
            self.func.import_function(cl::ExtFuncData {
                name,
                signature,
                colocated,
                patchable: false,
            })
        });
        self.ins().call(callee, arguments)
    }

    fn signature_ref(&mut self, signature: &cl::Signature) -> cl::SigRef {
        if let Some(&known) = self.abi.signatures.get(signature) {
            return known;
        }
        let imported = self.func.import_signature(signature.clone());
        self.abi.signatures.insert(signature.clone(), imported);
        imported
    }
}

/// Whether `call` has the type of `callee`, which a call through its address need not.
fn has_type_of(ir: &Ir, call: Call, callee: Func) -> bool {
    let ty = callee.function_type(ir);
    match call.variadic_type(ir) {
        Some(stated) => stated == ty,
        None => {
            !ty.is_variadic(ir)
                && ty.non_void_result(ir) == call.result_types(ir).next()
                && ty.input_types(ir).eq(call.arguments(ir).map(|argument| argument.ty(ir)))
        }
    }
}
