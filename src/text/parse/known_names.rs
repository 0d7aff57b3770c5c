//! Which dialects and op names a file may use, whether it is text or bytecode.

use super::cursor::excerpt;
use crate::context::{Context, OpName};

impl Context {
    /// Says why a file cannot have types, attributes or resources of `dialect`, if that is so.
    pub(crate) fn check_dialect(
        &self,
        dialect: &str,
        allow_unregistered: bool,
    ) -> Result<(), String> {
        if allow_unregistered || dialect == "builtin" || self.has_dialect(dialect) {
            return Ok(());
        }
        let shown = excerpt(dialect.as_bytes());
        Err(format!(
            "the dialect '{shown}' is not registered; --allow-unregistered-dialect accepts it"
        ))
    }
}

impl OpName {
    /// Interns a name that a file spells out, or says why the file cannot use it.
    pub(crate) fn from_file(
        ctx: &Context,
        bytes: &[u8],
        allow_unregistered: bool,
    ) -> Result<Self, String> {
        let text = str::from_utf8(bytes).ok().filter(|text| Self::is_well_formed(text));
        let text = text.ok_or("an op's name must be UTF-8, not empty, and without a zero byte")?;
        let name = Self::try_new(ctx, text).map_err(|error| error.to_string())?;
        let (shown, dialect) = (excerpt(bytes), name.dialect(ctx));
        if name.is_refused_by_dialect(ctx) {
            Err(format!("the dialect '{dialect}' has no op '{shown}'"))
        } else if allow_unregistered || text.contains('.') && ctx.has_dialect(dialect) {
            Ok(name)
        } else {
            let advice = "--allow-unregistered-dialect accepts such ops";
            Err(format!("the dialect of '{shown}' is not registered; {advice}"))
        }
    }
}
