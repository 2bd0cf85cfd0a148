//! WebGL 1 on a canvas that is not in the page.

use crate::platform::canvas::Canvas;
use crate::platform::opening::FreshContext;
use crate::{Api, Result};

pub(super) fn open(api: Api) -> Result<FreshContext> {
    Canvas::new(api, None)?.load()
}
