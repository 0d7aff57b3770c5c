//! Type and attribute constraints, as the predicates of operands, results, properties and parameters.
//!
//! A constraint's `Pred` tree is expanded into C++ while the file is loaded. That text is compiled
//! when a value is first checked, and evaluated so that what is not understood rejects nothing.

pub(super) mod builders;
mod classes;
mod condition;
pub(super) mod constants;
pub(super) mod cpp;
mod enums;
mod expand;
pub(super) mod methods;
pub(super) mod names;
mod native;
pub(super) mod parameter;
mod property;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use nohash_hasher::IntMap;

use self::condition::Condition;
use self::constants::make_type;
use self::cpp::Expr;
use self::enums::Enum;
use self::methods::Value;
use self::names::{Declaration, Names, full_name};
use super::error::Result;
use super::records::{Record, Records};
use crate::context::{Context, Type};
use crate::definition::{AttributePredicate, TypePredicate};

/// The constraints of one file. Each is translated once.
pub(super) struct Constraints<'r> {
    pub(super) names: Names<'r>,
    expansions: Cache<Arc<str>>,
    types: Cache<TypePredicate>,
    attributes: Cache<AttributePredicate>,
    enums: Cache<Rc<Enum<'r>>>,
}

/// Values by the index of the record that they are made from.
type Cache<T> = RefCell<IntMap<usize, T>>;

fn cached<T: Clone>(
    cache: &Cache<T>,
    record: Record<'_>,
    make: impl FnOnce() -> Result<T>,
) -> Result<T> {
    if let Some(known) = cache.borrow().get(&record.index()) {
        return Ok(known.clone());
    }
    let value = make()?;
    cache.borrow_mut().insert(record.index(), value.clone());
    Ok(value)
}

impl<'r> Constraints<'r> {
    pub(super) fn new(records: &'r Records<'r>) -> Result<Self> {
        Ok(Self {
            names: Names::new(records)?,
            expansions: Cache::default(),
            types: Cache::default(),
            attributes: Cache::default(),
            enums: Cache::default(),
        })
    }

    /// The predicate of a `TypeConstraint`.
    pub(super) fn of_type(&self, constraint: Record<'r>) -> Result<TypePredicate> {
        cached(&self.types, constraint, || {
            let mut predicate = self.test_of_type(constraint)?;
            if let Some(make) = self.cpp_type(constraint.text("builderCall")?) {
                predicate = predicate.buildable(make);
            }
            Ok(match self.stripped_name(cpp_class(constraint)?, "")? {
                Some(name) => predicate.stripped(name),
                None => predicate,
            })
        })
    }

    /// The test of a `TypeConstraint`, with no notation and no type that a format may leave out.
    pub(super) fn test_of_type(&self, constraint: Record<'r>) -> Result<TypePredicate> {
        let condition = self.condition(constraint)?;
        let accepts = move |ty, ctx: &Context| condition.may_hold(Value::Type(ty), ctx);
        Ok(TypePredicate::new(summary(constraint)?, accepts).cached())
    }

    /// The type that C++ such as `$_builder.getI1Type()` builds, if that is understood.
    pub(super) fn cpp_type(
        &self,
        code: &str,
    ) -> Option<impl Fn(&Context) -> Type + Clone + Send + Sync + 'static + use<>> {
        self.type_text(&Expr::parse(code), "").map(make_type)
    }

    /// The test of an `AttrConstraint`, with no notation yet.
    fn test_of_attribute(&self, constraint: Record<'r>) -> Result<AttributePredicate> {
        let condition = self.condition(constraint)?;
        let accepts = move |value, ctx: &Context| condition.may_hold(Value::Attribute(value), ctx);
        Ok(AttributePredicate::new(summary(constraint)?, accepts).cached())
    }

    fn enumeration(&self, info: Record<'r>) -> Result<Rc<Enum<'r>>> {
        cached(&self.enums, info, || Enum::read(info).map(Rc::new))
    }

    /// The name that a format leaves out of a value of the C++ class `class`. Only a definition
    /// with a syntax for its parameters has one.
    fn stripped_name(&self, class: &str, scope: &str) -> Result<Option<String>> {
        let Some(Declaration::Data(def)) = self.names.find(class, scope) else { return Ok(None) };
        let has_syntax =
            !def.text("assemblyFormat")?.is_empty() || def.flag("hasCustomAssemblyFormat")?;
        (has_syntax && !def.text("mnemonic")?.is_empty()).then(|| full_name(def)).transpose()
    }

    fn condition(&self, constraint: Record<'r>) -> Result<Condition> {
        Ok(Condition::new(match constraint.optional_record("predicate")? {
            Some(predicate) => self.expand(predicate)?,
            None => "true".into(),
        }))
    }
}

/// The C++ class of the types that a constraint accepts. MLIR 19 and earlier call it `cppClassName`.
fn cpp_class(constraint: Record<'_>) -> Result<&str> {
    constraint.field("cppType").map_or(constraint.text("cppClassName"), |class| class.text())
}

/// What the values of a constraint are.
fn summary(constraint: Record<'_>) -> Result<String> {
    Ok(match constraint.text("summary")?.trim() {
        "" if constraint.is("AttrOrTypeDef") => format!("a '{}'", full_name(constraint)?),
        "" => format!("a '{}'", constraint.name()),
        summary => summary.into(),
    })
}
