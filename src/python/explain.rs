//! The search behind the class `Explanation`.

use inarow::Given;
use inarow::explain::{self, ExplainError, Format, NumberTree};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{count, optional, parsed, refusal, word};
use crate::{position, worker};

#[pyclass(module = "inarow._native", frozen)]
pub struct Request(explain::Request);

#[pymethods]
impl Request {
    /// `settings` have the names of the command's flags.
    #[new]
    fn new(subject: &Bound<'_, PyAny>, is_tree: bool, settings: &Bound<'_, PyDict>) -> PyResult<Self> {
        let mut request = match is_tree {
            true => explain::Request::new(parsed::<NumberTree>(subject)?),
            false => explain::Request::new(position::of(subject, Given::default())?.get().0.clone()),
        };
        let get = |name: &str| settings.get_item(name).ok().flatten().filter(|value| !value.is_none());
        request.method = word("search", get("search").as_ref())?.unwrap_or(request.method);
        request.root = word("root", get("root").as_ref())?.unwrap_or(request.root);
        request.eval = word("eval", get("eval").as_ref())?;
        request.depth = count("depth", get("depth").as_ref(), 0..=26 * 26)?;
        request.plies = count("plies", get("plies").as_ref(), 0..=26 * 26)?;
        (request.alpha, request.beta) = (optional(get("alpha").as_ref())?, optional(get("beta").as_ref())?);
        request.conventions.cut = word("cut", get("cut").as_ref())?.unwrap_or(request.conventions.cut);
        request.conventions.order = word("order", get("order").as_ref())?.unwrap_or(request.conventions.order);
        request.conventions.symmetry = get("symmetry").map_or(Ok(false), |value| value.is_truthy())?;
        request.plies_hint = Some("plies= sets the cut.".to_owned());
        Ok(Self(request))
    }

    /// With `root_only`, the steps below the root are left out.
    fn write(&self, format: &Bound<'_, PyAny>, root_only: bool) -> PyResult<String> {
        let (py, mut request) = (format.py(), self.0.clone());
        let format: Format = word("format", Some(format))?.unwrap_or_default();
        request.plies = if root_only { Some(0) } else { request.plies };
        worker::run(py, move |_| {
            let mut written = Vec::new();
            request.write(format, &mut written).map(|()| String::from_utf8_lossy(&written).into_owned())
        })?
        .map_err(|error| match error {
            ExplainError::TooManyNodes(_) | ExplainError::TooHardToOrder(_) => refusal(format!("{error}: set depth=")),
            ExplainError::TooLarge(_) => refusal(format!("{error}: lower plies= or depth=")),
            _ => refusal(error),
        })
    }
}
