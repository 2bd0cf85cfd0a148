//! The native activity, and the files in its APK.

use std::ffi::CString;
use std::io::{self, Read};

use winit::event_loop::EventLoop;
use winit::platform::android::EventLoopBuilderExtAndroid;
pub use winit::platform::android::activity::AndroidApp;

use super::{App, no_window};
use crate::{AssetSource, Assets, Result, limits};

impl App {
    /// Runs in the activity that `android_main` was given. [`main!`](crate::main) calls this.
    pub fn with_activity(self, activity: AndroidApp) -> Self {
        let activity = Some(activity);
        Self { activity, ..self }
    }

    pub(super) fn event_loop(&self) -> Result<EventLoop<()>> {
        let activity = self.activity.clone();
        let activity = activity.ok_or_else(|| no_window("call `App::with_activity` first"))?;
        let mut builder = EventLoop::builder();
        builder
            .with_android_app(activity)
            .build()
            .map_err(no_window)
    }

    pub(super) fn add_apk_to(&self, assets: &mut Assets) {
        if let Some(activity) = &self.activity {
            assets.add_source(Apk(activity.clone()));
        }
    }
}

/// The APK's `assets` folder.
struct Apk(AndroidApp);

impl Apk {
    fn open(&self, name: &str) -> Option<impl Read + use<>> {
        self.0.asset_manager().open(&CString::new(name).ok()?)
    }
}

impl AssetSource for Apk {
    fn description(&self) -> &str {
        "the APK"
    }

    fn contains(&self, name: &str) -> bool {
        self.open(name).is_some()
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        let file = self.open(name).ok_or(io::ErrorKind::NotFound)?;
        let mut bytes = Vec::new();
        // One byte past the limit is enough for `Assets` to refuse the file.
        file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
