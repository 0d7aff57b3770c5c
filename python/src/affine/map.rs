//! `AffineMap`, its list of results and its attribute.

use std::collections::{BTreeSet, HashSet};

use ixir::context::{self as core, AffineExprKind};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::{AffineExpr, Count, affine_class, build, exprs, list_class, substitute};
use crate::arguments::{OptionalContext, items, list};
use crate::classes::Attribute;
use crate::errors::value_error;
use crate::scope;
use crate::state::Context;
use crate::subclass::Object;

affine_class! {
    /// A function from dimensions and symbols to a list of affine expressions.
    AffineMap in AffineMapAttr(affine_map);

    /// The map with these results. Raises `ValueError` if one uses a dimension or symbol past the
    /// counts.
    #[staticmethod]
    #[pyo3(signature = (dim_count, symbol_count, exprs, context=None))]
    fn get(
        dim_count: Count,
        symbol_count: Count,
        exprs: &Bound<'_, PyAny>,
        context: OptionalContext<'_>,
    ) -> PyResult<Self> {
        let context = scope::context(exprs.py(), context)?;
        Self::make(&context, dim_count.0, symbol_count.0, self::exprs(&context, exprs)?)
    }

    /// `() -> (value)`.
    #[staticmethod]
    #[pyo3(signature = (value, context=None))]
    fn get_constant(py: Python<'_>, value: i64, context: OptionalContext<'_>) -> PyResult<Self> {
        Self::make(&scope::context(py, context)?, 0, 0, [core::AffineExpr::constant(value)])
    }

    /// `() -> ()`.
    #[staticmethod]
    #[pyo3(signature = (context=None))]
    fn get_empty(py: Python<'_>, context: OptionalContext<'_>) -> PyResult<Self> {
        Self::get_identity(py, Count(0), context)
    }

    /// The map that returns its dimensions in order.
    #[staticmethod]
    #[pyo3(signature = (n_dims, context=None))]
    fn get_identity(py: Python<'_>, n_dims: Count, context: OptionalContext<'_>) -> PyResult<Self> {
        Self::get_minor_identity(py, n_dims, n_dims, context)
    }

    /// The map that returns its last `n_results` dimensions in order.
    #[staticmethod]
    #[pyo3(signature = (n_dims, n_results, context=None))]
    fn get_minor_identity(
        py: Python<'_>,
        n_dims: Count,
        n_results: Count,
        context: OptionalContext<'_>,
    ) -> PyResult<Self> {
        let first = n_dims
            .0
            .checked_sub(n_results.0)
            .ok_or_else(|| value_error("there are more results than dimensions"))?;
        let results = (first..n_dims.0).map(core::AffineExpr::dim);
        Self::make(&scope::context(py, context)?, n_dims.0, 0, results)
    }

    /// The map that returns its dimensions in this order. Raises `RuntimeError` if it is no
    /// permutation.
    #[staticmethod]
    #[pyo3(signature = (permutation, context=None))]
    fn get_permutation(
        permutation: &Bound<'_, PyAny>,
        context: OptionalContext<'_>,
    ) -> PyResult<Self> {
        let context = scope::context(permutation.py(), context)?;
        let results = list::<u32>(permutation)?.into_iter().map(core::AffineExpr::dim);
        match Self::make(&context, results.len().try_into()?, 0, results) {
            Ok(map) if map.is_permutation() => Ok(map),
            _ => Err(PyRuntimeError::new_err("this is not a permutation")),
        }
    }

    /// The maps without the symbols that none of them uses, and with the others numbered anew.
    #[staticmethod]
    #[pyo3(signature = (affine_maps, context=None))]
    fn compress_unused_symbols(
        affine_maps: &Bound<'_, PyAny>,
        context: OptionalContext<'_>,
    ) -> PyResult<Vec<Self>> {
        let context = scope::context(affine_maps.py(), context)?;
        let maps = items::<Self>(Some(affine_maps))?;
        let maps =
            maps.iter().map(|map| map.get().0.get(&context)).collect::<PyResult<Vec<_>>>()?;
        let compressed = build(|| compress_symbols(&maps))?;
        Ok(compressed.into_iter().map(|map| Self::new(&context, map)).collect())
    }

    /// The map with only the results at these positions.
    fn get_submap(&self, result_positions: &Bound<'_, PyAny>) -> PyResult<Self> {
        let results = self.0.value().results();
        let result = |position: isize| results.get(usize::try_from(position).ok()?).cloned();
        let chosen: Option<Vec<_>> = list(result_positions)?.into_iter().map(result).collect();
        let chosen = chosen.ok_or_else(|| value_error("a position is out of bounds"))?;
        self.with_results(result_positions.py(), &chosen)
    }

    /// The map with only its first results, which must be fewer than all.
    fn get_major_submap(&self, py: Python<'_>, n_results: isize) -> PyResult<Self> {
        self.with_results(py, &self.0.value().results()[..self.fewer_than_all(n_results)?])
    }

    /// The map with only its last results, which must be fewer than all.
    fn get_minor_submap(&self, py: Python<'_>, n_results: isize) -> PyResult<Self> {
        let results = self.0.value().results();
        self.with_results(py, &results[results.len() - self.fewer_than_all(n_results)?..])
    }

    /// The map with `replacement` wherever it has `expr`, and with new numbers of dimensions and
    /// symbols.
    fn replace(
        &self,
        py: Python<'_>,
        expr: &AffineExpr,
        replacement: &AffineExpr,
        n_result_dims: Count,
        n_result_syms: Count,
    ) -> PyResult<Self> {
        let context = self.0.context.bind(py);
        let (old, new) = (expr.0.get(context)?, replacement.0.get(context)?);
        let replace = |part: &core::AffineExpr| (part == old).then(|| new.clone());
        let map = build(|| rewritten(self.0.value(), n_result_dims.0, n_result_syms.0, replace))?;
        Ok(Self::new(context, map))
    }

    /// Whether it has no symbols, and returns each dimension exactly once.
    #[getter]
    fn is_permutation(&self) -> bool {
        self.0.value().results().len() == self.n_dims() as usize && self.is_projected_permutation()
    }

    /// Whether it has no symbols, and returns only dimensions, none of them twice.
    #[getter]
    fn is_projected_permutation(&self) -> bool {
        let mut seen = HashSet::new();
        let is_new_dim = |result: &core::AffineExpr| match result.kind() {
            AffineExprKind::Dim(dim) => seen.insert(dim),
            _ => false,
        };
        self.n_symbols() == 0 && self.0.value().results().iter().all(is_new_dim)
    }

    /// The results.
    #[getter]
    fn results(slf: Py<Self>) -> AffineExprList {
        AffineExprList(slf)
    }
}

list_class! {
    /// The results of an affine map.
    AffineExprList of AffineMap.results(), AffineExpr::wrap
}

impl AffineMap {
    fn make(
        context: &Bound<'_, Context>,
        dims: u32,
        symbols: u32,
        results: impl IntoIterator<Item = core::AffineExpr>,
    ) -> PyResult<Self> {
        Ok(Self::new(context, build(|| core::AffineMap::new(dims, symbols, results))?))
    }

    fn with_results(&self, py: Python<'_>, results: &[core::AffineExpr]) -> PyResult<Self> {
        Self::make(
            self.0.context.bind(py),
            self.n_dims(),
            self.n_symbols(),
            results.iter().cloned(),
        )
    }

    fn fewer_than_all(&self, count: isize) -> PyResult<usize> {
        let count =
            usize::try_from(count).ok().filter(|&count| count < self.0.value().results().len());
        count.ok_or_else(|| value_error("the number of results is out of bounds"))
    }
}

/// `map` with each result passed through `substitute`.
fn rewritten(
    map: &core::AffineMap,
    dims: u32,
    symbols: u32,
    mut replace: impl FnMut(&core::AffineExpr) -> Option<core::AffineExpr>,
) -> Result<core::AffineMap, core::AffineError> {
    let results = map.results().iter().map(|result| substitute(result, &mut replace));
    core::AffineMap::new(dims, symbols, results.collect::<Result<Vec<_>, _>>()?)
}

fn compress_symbols(maps: &[&core::AffineMap]) -> Result<Vec<core::AffineMap>, core::AffineError> {
    let mut used = BTreeSet::new();
    let mut pending: Vec<_> = maps.iter().flat_map(|map| map.results()).collect();
    while let Some(expr) = pending.pop() {
        match expr.kind() {
            AffineExprKind::Symbol(position) => _ = used.insert(position),
            AffineExprKind::Binary(_, lhs, rhs) => pending.extend([lhs, rhs]),
            _ => {}
        }
    }
    let used = Vec::from_iter(used);
    let renumber = |part: &core::AffineExpr| match part.kind() {
        AffineExprKind::Symbol(old) => {
            Some(core::AffineExpr::symbol(used.binary_search(&old).ok()? as u32))
        }
        _ => None,
    };
    maps.iter().map(|map| rewritten(map, map.num_dims(), used.len() as u32, renumber)).collect()
}
