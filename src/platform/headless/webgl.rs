//! WebGL 1 on a canvas that is not in the page.

use crate::platform::Context;
use crate::platform::canvas::Canvas;
use crate::{Api, Result};

pub(super) fn open(api: Api) -> Result<Context> {
    Canvas::new(api, None)?.load()
}
