//! Reading the variables and directives of a format string.

use super::compile::Compiler;
use super::program::{Argument, Call, Element, Form, IndexList, Result, Typed, Variable};
use crate::definition::{Arity, GroupDescription, Notation, Part};

const MAX_ARGUMENTS: usize = 64;

impl Compiler<'_> {
    /// Reads one, and adds the variables that it shows to the program.
    pub(super) fn variable_or_directive(&mut self) -> Result<Element> {
        let (def, before) = (self.def, self.tokens);
        let variables = &mut self.program.variables;
        match self.tokens.word() {
            "attr-dict-with-keyword" => {
                variables.push(Variable::AttrDict);
                Ok(Element::AttrDictWithKeyword)
            }
            "operands" => {
                variables.extend((0..def.operands.len()).map(Variable::Operands));
                Ok(Element::AllOperands)
            }
            "successors" => {
                variables.extend((0..def.successors.len()).map(Variable::Successors));
                Ok(Element::AllSuccessors)
            }
            "regions" => {
                variables.extend((0..def.regions.len()).map(Variable::Regions));
                Ok(Element::AllRegions)
            }
            "functional-type" => {
                self.tokens.expect("(")?;
                let inputs = self.typed()?;
                self.tokens.expect(",")?;
                let results = self.typed()?;
                self.bind(Argument::Types(inputs));
                self.bind(Argument::Types(results));
                self.tokens.expect(")").map(|()| Element::FunctionType(inputs, results))
            }
            "custom" => self.custom(),
            word => {
                self.tokens = before;
                let argument = self.argument()?;
                self.bind(argument);
                Ok(self.element_for(argument, word == "qualified"))
            }
        }
    }

    /// The element for what stands by itself, and not as the argument of a directive.
    fn element_for(&mut self, argument: Argument, is_qualified: bool) -> Element {
        let def = self.def;
        let (element, lacks_syntax) = match argument {
            Argument::Operands(operands, Some(sizes)) => {
                (Element::OperandLists { operands, sizes }, None)
            }
            Argument::Operands(index, None) => (Element::Operands(index), None),
            Argument::Types(Typed::Group(Part::Operand(operands)))
                if let Some(sizes) = self.info.list_sizes(operands) =>
            {
                (Element::TypeLists { operands, sizes }, None)
            }
            Argument::Types(side @ Typed::Group(part))
                if !is_qualified && part.arity(def) == Arity::Single =>
            {
                let constraint = &part.value(def).expect("only values have types").constraint;
                let is_stripped = constraint.stripped.is_some();
                let element =
                    if is_stripped { Element::TypeBody(part) } else { Element::Types(side) };
                (element, constraint.lacks_syntax.as_ref())
            }
            Argument::Types(side) => {
                let only = side.parts(def).next().filter(|_| side.parts(def).len() == 1);
                (Element::Types(only.map_or(side, Typed::Group)), None)
            }
            Argument::Property(index) if is_qualified => {
                let has_long_form = matches!(
                    def.properties[index].constraint.notation,
                    Notation::Body(_)
                        | Notation::Stripped(_)
                        | Notation::List(_)
                        | Notation::Elements(_)
                );
                (
                    Element::Property(
                        index,
                        if has_long_form { Form::Qualified } else { Form::Own },
                    ),
                    None,
                )
            }
            Argument::Property(index) => (
                Element::Property(index, Form::Own),
                def.properties[index].constraint.lacks_syntax.as_ref(),
            ),
            Argument::Successors(index) => (Element::Successors(index), None),
            Argument::Regions(index) => (Element::Regions(index), None),
            Argument::AttrDict => (Element::AttrDict, None),
            Argument::PropDict => (Element::PropDict, None),
            Argument::Text(_) => unreachable!("only a custom directive reads a string"),
        };
        if let Some(reason) = lacks_syntax {
            self.obstacle.get_or_insert_with(|| reason.to_string());
        }
        element
    }

    /// What can stand both by itself and in a custom directive.
    fn argument(&mut self) -> Result<Argument> {
        if !self.tokens.eat_word("qualified") {
            return self.unqualified();
        }
        self.tokens.expect("(")?;
        match self.unqualified()? {
            argument @ (Argument::Property(_) | Argument::Types(_)) => {
                self.tokens.expect(")").map(|()| argument)
            }
            _ => Err("only a property or a type can be 'qualified'".into()),
        }
    }

    fn unqualified(&mut self) -> Result<Argument> {
        if self.tokens.eat("$") {
            return self.variable();
        }
        match self.tokens.word() {
            "attr-dict" => Ok(Argument::AttrDict),
            "prop-dict" => Ok(Argument::PropDict),
            "type" => {
                self.tokens.expect("(")?;
                let side = self.typed()?;
                self.tokens.expect(")").map(|()| Argument::Types(side))
            }
            "" => Err("expected a literal, a variable or a directive".into()),
            word => Err(format!("there is no directive '{word}' for this place")),
        }
    }

    fn variable(&mut self) -> Result<Argument> {
        let (def, name) = (self.def, self.tokens.word());
        let among =
            |groups: &[GroupDescription]| groups.iter().position(|group| group.name == name);
        match Part::named(def, name) {
            Some(Part::Operand(index)) => {
                Ok(Argument::Operands(index, self.info.list_sizes(index)))
            }
            Some(Part::Property(index)) => Ok(Argument::Property(index)),
            Some(Part::Result(_)) => {
                Err(format!("the result '{name}' can only appear as 'type(${name})'"))
            }
            None => among(&def.successors)
                .map(Argument::Successors)
                .or_else(|| among(&def.regions).map(Argument::Regions))
                .ok_or_else(|| format!("the op declares no '{name}'")),
        }
    }

    fn typed(&mut self) -> Result<Typed> {
        let (is_variable, name) = (self.tokens.eat("$"), self.tokens.word());
        match (is_variable, name, Part::named(self.def, name)) {
            (true, _, Some(part @ (Part::Operand(_) | Part::Result(_)))) => Ok(Typed::Group(part)),
            (false, "operands", _) => Ok(Typed::Operands),
            (false, "results", _) => Ok(Typed::Results),
            _ => Err(format!("'{name}' is neither an operand nor a result")),
        }
    }

    fn bind(&mut self, argument: Argument) {
        self.program.variables.extend(self.variables_in(argument));
    }

    fn variables_in(&self, argument: Argument) -> Vec<Variable> {
        match argument {
            Argument::Operands(index, _) => vec![Variable::Operands(index)],
            Argument::Types(side) => side.parts(self.def).map(Variable::Types).collect(),
            Argument::Property(index) => vec![Variable::Property(index)],
            Argument::Successors(index) => vec![Variable::Successors(index)],
            Argument::Regions(index) => vec![Variable::Regions(index)],
            Argument::AttrDict => vec![Variable::AttrDict],
            Argument::PropDict => vec![Variable::PropDict],
            Argument::Text(_) => Vec::new(),
        }
    }

    /// `<Name>(arguments)`.
    fn custom(&mut self) -> Result<Element> {
        self.tokens.expect("<")?;
        let name = self.tokens.word();
        self.tokens.expect(">")?;
        self.tokens.expect("(")?;
        let mut arguments = Vec::new();
        while !self.tokens.eat(")") {
            if arguments.len() == MAX_ARGUMENTS {
                return Err(format!("a directive has more than {MAX_ARGUMENTS} arguments"));
            } else if !arguments.is_empty() {
                self.tokens.expect(",")?;
            }
            arguments.push(self.custom_argument()?);
        }
        let is_registered = self.directives.iter().any(|directive| directive.name == name);
        let element = if name == "DynamicIndexList" && !is_registered {
            self.index_list(&arguments).map(|list| {
                self.program.index_lists.push(list);
                Element::IndexList(self.program.index_lists.len() - 1)
            })
        } else {
            Call::new(self.directives, name, arguments).map(|call| {
                self.program.calls.push(call);
                Element::Directive(self.program.calls.len() - 1)
            })
        };
        // The program is thrown away if there is an obstacle, so any element will do.
        Ok(element.unwrap_or_else(|obstacle| {
            self.obstacle.get_or_insert(obstacle);
            Element::Directive(0)
        }))
    }

    fn custom_argument(&mut self) -> Result<Argument> {
        if self.tokens.eat("\"") {
            let text = self.tokens.string()?;
            return Ok(Argument::Text(self.word_index(&text)));
        }
        if !self.tokens.eat_word("ref") {
            return self.argument().inspect(|&argument| self.bind(argument));
        }
        self.tokens.expect("(")?;
        let argument = self.argument()?;
        if !self.variables_in(argument).iter().all(|own| self.program.variables.contains(own)) {
            return Err("'ref' needs something that the format has shown before".into());
        }
        self.tokens.expect(")").map(|()| argument)
    }

    /// The arguments are the operands and the numbers, and then any of the scalable flags, the
    /// operands' types and a delimiter. `"{}"` and `"nullptr"` stand for those that are left out.
    fn index_list(&self, arguments: &[Argument]) -> Result<IndexList> {
        let def = self.def;
        let is_list = |index: usize| {
            matches!(
                def.properties[index].constraint.notation,
                Notation::List(64) | Notation::Elements(_)
            )
        };
        let mut list = match *arguments {
            [Argument::Operands(operands, None), Argument::Property(numbers), ..]
                if Part::Operand(operands).arity(def) == Arity::Variadic && is_list(numbers) =>
            {
                IndexList {
                    operands,
                    numbers,
                    scalable: None,
                    has_types: false,
                    brackets: ["[", "]"],
                }
            }
            _ => {
                return Err(
                    "an index list needs variadic operands and an 'array<i64>' property".into()
                );
            }
        };
        let unknown =
            || "an index list has an argument that is no flags, types or delimiter".to_owned();
        for &argument in &arguments[2..] {
            match argument {
                Argument::Property(flags) if list.scalable.is_none() => list.scalable = Some(flags),
                Argument::Types(Typed::Group(part)) if part == Part::Operand(list.operands) => {
                    list.has_types = true
                }
                Argument::Text(word) => {
                    match self.program.words[word].rsplit("::").next().map(str::trim) {
                        Some("{}" | "nullptr") => {}
                        Some("Square") => list.brackets = ["[", "]"],
                        Some("Paren") => list.brackets = ["(", ")"],
                        Some("LessGreater") => list.brackets = ["<", ">"],
                        Some("Braces") => list.brackets = ["{", "}"],
                        _ => return Err(unknown()),
                    }
                }
                _ => return Err(unknown()),
            }
        }
        Ok(list)
    }
}
