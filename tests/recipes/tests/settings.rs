//! Saving and loading settings.

use std::fs;

use cocos_gles::Result;
use recipes::score::record;
use recipes::settings::Settings;

#[test]
fn the_best_score_outlasts_a_run() -> Result<()> {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("new/folder");
    let path = folder.join("settings.json");
    assert_eq!(Settings::load(&path)?, Settings::default());

    record(&path, 70)?;
    record(&path, 30)?;
    assert_eq!(Settings::load(&path)?.best_score, 70);
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
    Ok(())
}

#[test]
fn a_field_that_an_older_file_lacks_gets_its_default() -> Result<()> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, r#"{"best_score": 5}"#).unwrap();
    let settings = Settings::load(file.path())?;
    assert_eq!((settings.best_score, settings.volume), (5, 1.0));
    Ok(())
}

#[test]
fn a_damaged_file_is_named_and_kept() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, r#"{"best_sc"#).unwrap();
    let error = record(file.path(), 1).unwrap_err().to_string();
    assert!(error.starts_with(file.path().to_str().unwrap()), "{error}");
    assert_eq!(fs::read_to_string(&file).unwrap(), r#"{"best_sc"#);
}

#[test]
fn saving_never_writes_into_the_old_file() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let [path, old] = ["settings.json", "old.json"].map(|name| folder.path().join(name));
    record(&path, 1)?;
    fs::hard_link(&path, &old).unwrap();
    record(&path, 2)?;
    assert_eq!(Settings::load(&old)?.best_score, 1);
    assert_eq!(Settings::load(&path)?.best_score, 2);
    Ok(())
}
