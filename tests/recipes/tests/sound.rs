//! The title scene, heard through an ALSA device that writes to a file.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::time::{Duration, Instant};

use cocos_gles::{Director, Gpu, Result, View};
use recipes::title::{Game, setup};

/// The steady level of each file, so that a sample tells which of them are playing.
const THEME: f32 = 0.125;
const CLICK: f32 = 0.25;
const RATE: u32 = 48_000;

/// A tenth of a second at one level, as 16-bit mono.
fn wav(level: f32) -> &'static [u8] {
    let sample = (level * 32768.0) as i16;
    let samples = sample.to_le_bytes().repeat(RATE as usize / 10);
    let size = samples.len() as u32;
    let format = [16, 0x1_0001, RATE, RATE * 2, 0x10_0002].map(u32::to_le_bytes);
    let parts: [&[u8]; 7] = [
        b"RIFF",
        &(36 + size).to_le_bytes(),
        b"WAVEfmt ",
        format.as_flattened(),
        b"data",
        &size.to_le_bytes(),
        &samples,
    ];
    parts.concat().leak()
}

fn title() -> Result<Director<Game>> {
    let mut director = Director::new(&Gpu::headless(None)?, View::new([480, 320]), |cx| {
        cx.assets.embed("theme.wav", wav(THEME));
        cx.assets.embed("click.wav", wav(CLICK));
        cx.assets.embed("text.wav", b"not a sound");
        setup(cx)
    })?;
    director.step(1)?;
    Ok(director)
}

/// What the device has played, as 32-bit floats.
struct Recording(BufReader<File>);

impl Recording {
    /// Reads on until `level` has held for this many samples.
    #[track_caller]
    fn wait_for(&mut self, level: f32, samples: u32) {
        let deadline = Instant::now() + Duration::from_secs(60);
        let (mut held, mut sample) = (0, [0; 4]);
        while held < samples {
            assert!(Instant::now() < deadline, "{level} was not played");
            if self.0.read_exact(&mut sample).is_err() {
                std::thread::sleep(Duration::from_millis(1));
            } else if (f32::from_ne_bytes(sample) - level).abs() < 0.01 {
                held += 1;
            } else {
                held = 0;
            }
        }
    }
}

// One test, since ALSA's configuration belongs to the process.
#[test]
fn the_title_scene_is_silent_without_a_device_and_heard_with_one() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let [config, played] = ["alsa.conf", "played"].map(|name| folder.path().join(name));
    fs::write(&config, "").unwrap();
    // SAFETY: this is the program's only test, and it has started no thread yet.
    unsafe { std::env::set_var("ALSA_CONFIG_PATH", &config) };

    let mut director = title()?;
    assert!(director.game().sound.music.is_none());
    director.tap([240.0, 160.0])?;
    let (game, cx) = director.game_and_context();
    for name in ["text.wav", "missing.wav"] {
        let error = game.sound.play_effect(&cx.assets, name).unwrap_err();
        assert!(error.to_string().starts_with(name), "{error}");
    }
    drop(director);

    // ALSA knows a changed file by its inode and its time in seconds, so this is a new one.
    let device = format!("pcm.default {{ type file; file {played:?}; slave.pcm.type null }}");
    fs::write(config.with_extension("new"), device).unwrap();
    fs::rename(config.with_extension("new"), &config).unwrap();
    fs::write(&played, "").unwrap();
    let mut recording = Recording(BufReader::new(File::open(&played).unwrap()));

    let mut director = title()?;
    // Longer than the file, in mono or stereo, so the music has looped.
    recording.wait_for(THEME, RATE / 2);
    director.tap([240.0, 160.0])?;
    recording.wait_for(THEME + CLICK, 1000);
    director.suspend()?;
    recording.wait_for(0.0, 1000);
    director.resume()?;
    recording.wait_for(THEME, 1000);
    director.game_mut().sound.music = None;
    recording.wait_for(0.0, 1000);
    Ok(())
}
