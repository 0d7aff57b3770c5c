//! Resolves the names in a transformer. `None` means that the code is outside the subset.

use super::{Builder, Node, is_getter_of};
use crate::context::{Context, Type};
use crate::tablegen::constraints::builders::keeps_parameters;
use crate::tablegen::constraints::constants::make_type;
use crate::tablegen::constraints::cpp::{Call, Expr, unqualified};
use crate::tablegen::constraints::names::{Declaration, full_name};
use crate::tablegen::constraints::{Constraints, methods};
use crate::tablegen::records::Record;

/// The namespaces whose `getI1SameShape` keeps a type's shape and makes its elements `i1`.
/// Each dialect defines its own function of that name, so any other's may do something else.
const KNOWN_I1_SAME_SHAPE: [&str; 4] = ["mlir::arith", "mlir::arm_sve", "mlir::LLVM", "mlir::math"];

pub(super) struct Compiler<'a, 'r> {
    scope: &'a str,
    constraints: &'a Constraints<'r>,
    variables: Vec<&'a str>,
    /// Whether a later statement runs. A builder's methods change it in place, which that could observe.
    has_later_code: bool,
}

impl<'a, 'r> Compiler<'a, 'r> {
    pub(super) fn new(scope: &'a str, constraints: &'a Constraints<'r>) -> Self {
        Self { scope, constraints, variables: vec!["$_self"], has_later_code: false }
    }

    pub(super) fn result(&mut self, expr: &Expr<'a>) -> Option<Node> {
        if let Some(value) = expr.integer() {
            return Some(Node::Integer(value));
        }
        if let Some(text) = self.constraints.type_text(expr, self.scope) {
            return Some(Node::Fixed(Box::new(make_type(text))));
        }
        Some(match expr {
            Expr::Bool(value) => Node::Integer((*value).into()),
            Expr::Name(name) => Node::Variable(self.variables.iter().rposition(|own| own == name)?),
            Expr::List(items) => Node::List(self.all(items)?),
            Expr::Call(call) => self.function(call)?,
            Expr::Method(object, call) => self.method(object, call)?,
            Expr::Infix(operator, operands) => {
                let apply = methods::binary(operator)?;
                let [lhs, rhs] = &operands[..] else { return None };
                Node::Binary([self.result(lhs)?, self.result(rhs)?].into(), apply)
            }
            Expr::Apply(lambda, value) => {
                let Expr::Lambda(name, body) = &**lambda else { return None };
                let value = self.statement(value)?;
                self.variables.push(name);
                let body = self.result(body)?;
                self.variables.pop();
                Node::Let([value, body].into())
            }
            Expr::If(parts) => {
                let [condition, taken, other] = &**parts;
                Node::If(
                    [self.statement(condition)?, self.result(taken)?, self.result(other)?].into(),
                )
            }
            _ => return None,
        })
    }

    /// An expression after which more code runs.
    fn statement(&mut self, expr: &Expr<'a>) -> Option<Node> {
        let before = std::mem::replace(&mut self.has_later_code, true);
        let node = self.result(expr);
        self.has_later_code = before;
        node
    }

    fn all(&mut self, exprs: &[Expr<'a>]) -> Option<Vec<Node>> {
        exprs.iter().map(|expr| self.result(expr)).collect()
    }

    fn function(&mut self, call: &Call<'a>) -> Option<Node> {
        let Call { path, template, arguments } = call;
        // A dialect's class may have the name of a builtin one.
        let class = path.strip_suffix("::get");
        match self.constraints.names.find(class.unwrap_or(path), self.scope) {
            Some(Declaration::Data(def)) if class.is_some() => {
                return self.dialect_type(def, arguments);
            }
            Some(_) => return None,
            None => {}
        }
        let (builder, arguments) = match (unqualified(path), &arguments[..]) {
            // A method gives no answer on a value of the wrong class.
            ("cast" | "dyn_cast" | "Type" | "VectorType" | "VectorType::Builder", [value]) => {
                return self.result(value);
            }
            ("getElementTypeOrSelf", [value]) => {
                return Some(Node::Method(self.result(value)?.into(), methods::scalar));
            }
            ("getI1SameShape", [value])
                if KNOWN_I1_SAME_SHAPE.contains(&self.scope.trim_start_matches("::")) =>
            {
                let boolean = Node::Fixed(Box::new(|ctx: &Context| Type::integer(ctx, 1)));
                return Some(Node::Build(
                    Builder::WithElementType,
                    vec![self.result(value)?, boolean],
                ));
            }
            ("IntegerType::get", [_context, width]) => {
                (Builder::Integer, std::slice::from_ref(width))
            }
            ("ComplexType::get", all @ [_]) => (Builder::Complex, all),
            ("VectorType::get", all @ ([_, _] | [_, _, _])) => (Builder::Vector, all),
            ("RankedTensorType::get", all @ [_, _]) => (Builder::Tensor, all),
            ("SmallVector", all @ [_, _])
                if template.split(',').map(unqualified).next() == Some("Type") =>
            {
                (Builder::Repeat, all)
            }
            _ => return None,
        };
        Some(Node::Build(builder, self.all(arguments)?))
    }

    /// A call of the `get` of a `TypeDef`, with or without a context before the parameters.
    fn dialect_type(&mut self, def: Record<'r>, arguments: &[Expr<'a>]) -> Option<Node> {
        let count = def.dag("parameters").ok()?.len();
        let (context, parameters) = arguments.split_at(arguments.len().checked_sub(count)?);
        let is_plain =
            context.len() <= 1 && keeps_parameters(def, count, context.len() == 1).ok()?;
        if !is_plain || def.text("assemblyFormat").ok()?.is_empty() {
            return None;
        }
        Some(Node::Data(full_name(def).ok()?, self.all(parameters)?))
    }

    fn method(&mut self, object: &Expr<'a>, call: &Call<'a>) -> Option<Node> {
        let Call { path, template: "", arguments } = call else { return None };
        let receiver = self.result(object)?;
        if let Expr::Call(cast) = object
            && let Some(Declaration::Data(def)) =
                self.constraints.names.find(cast.template, self.scope)
        {
            // A malformed definition is reported when its dialect is loaded.
            if !def.flag("genAccessors").ok()? {
                return None;
            }
            let mut names = def.dag("parameters").ok()?.into_iter().map(|(_, name)| name);
            let name = names.find(|name| arguments.is_empty() && is_getter_of(path, name))?;
            return Some(Node::Parameter(receiver.into(), name.to_owned()));
        }
        let may_change = !(self.has_later_code && matches!(object, Expr::Name(_)));
        let keeps_shape = |shape: &Expr<'_>| match shape {
            Expr::Name(name) => unqualified(name) == "nullopt",
            _ => *shape == Expr::List(Vec::new()),
        };
        let (builder, arguments) = match (*path, &arguments[..]) {
            ("clone", all @ [_]) => (Builder::WithElementType, all),
            ("cloneWith", [shape, rest @ ..]) if keeps_shape(shape) => {
                (Builder::WithElementType, rest)
            }
            ("setElementType", all @ [_]) if may_change => (Builder::WithElementType, all),
            ("setDim", all @ [_, _]) if may_change => (Builder::SetDim, all),
            ("dropDim", all @ [_]) if may_change => (Builder::DropDim, all),
            ("setShape", all @ ([_] | [_, _])) if may_change => (Builder::SetShape, all),
            (_, []) => return Some(Node::Method(receiver.into(), methods::method(path)?)),
            (_, [argument]) => {
                let operands = [receiver, self.result(argument)?];
                return Some(Node::Binary(operands.into(), methods::binary(path)?));
            }
            _ => return None,
        };
        let mut operands = vec![receiver];
        operands.extend(self.all(arguments)?);
        Some(Node::Build(builder, operands))
    }
}
