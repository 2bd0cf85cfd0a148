//! A surfaceless context on an EGL device.

use std::rc::Rc;

use glutin::api::egl;
use glutin::config::ConfigSurfaceTypes;
use glutin::context::Robustness;
use glutin::display::Display;
use glutin::prelude::*;

use crate::platform::context::{GlutinContext, config_template};
use crate::platform::opening::{FreshContext, error};
use crate::{Api, Result};

/// Takes the first device that works: a container often lists a GPU that it may not open.
pub(super) fn open(api: Api) -> Result<FreshContext> {
    let devices = egl::device::Device::query_devices();
    let devices = devices.map_err(|cause| error(format_args!("EGL: {cause}")))?;
    let mut outcome = Err(error("EGL lists no device"));
    for device in devices {
        outcome = open_on(&device, api);
        if outcome.is_ok() {
            break;
        }
    }
    outcome
}

fn open_on(device: &egl::device::Device, api: Api) -> Result<FreshContext> {
    let template = config_template(api).with_surface_type(ConfigSurfaceTypes::empty());
    // SAFETY: no native display or window is passed.
    let context = unsafe {
        let display = egl::display::Display::with_device(device, None).map_err(error)?;
        let display = Display::Egl(display);
        let mut configs = display.find_configs(template.build()).map_err(error)?;
        let config = configs.next();
        let config = config.ok_or_else(|| error("the EGL device lacks this API"))?;
        GlutinContext::new(&config, api, None, Robustness::NotRobust)?
    };
    Rc::new(context).load()
}
