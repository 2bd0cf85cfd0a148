//! `cocos-gles test`

use std::path::PathBuf;

use cocos_gles::fidelity::{Report, SceneResult, Suite, Verdict};
use cocos_gles::{Api, Result};
use indicatif::ProgressBar;

use crate::Status;
use crate::gpu::GpuOption;
use crate::output::{hanging, say};

#[derive(clap::Args)]
pub struct Arguments {
    /// Scene files, or folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Rewrite the expected results that are missing or do not match
    #[arg(long)]
    update: bool,

    /// Also fail a picture whose differing pixels, though few enough, form a patch
    #[arg(long)]
    strict: bool,

    /// Write index.html, junit.xml and the failures' pictures into this folder
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,

    #[command(flatten)]
    gpu: GpuOption,
}

pub fn run(arguments: Arguments, apis: Option<&[Api]>) -> Result<Status> {
    let suite = Suite::find(&arguments.paths)?;
    let apis = apis.map_or(vec![None], |apis| apis.iter().copied().map(Some).collect());
    let gpus = apis.into_iter().map(|api| arguments.gpu.open(api));
    let gpus = gpus.collect::<Result<Vec<_>>>()?;
    let suite = suite
        .with_update_from(arguments.update.then(|| gpus[0].api()))
        .with_strict(arguments.strict)
        .with_report_folder(arguments.report.clone())
        .with_api_in_names(gpus.len() > 1);

    let progress = ProgressBar::new((gpus.len() * suite.scenes().len()) as u64);
    let mut report = Report::default();
    for gpu in &gpus {
        progress.suspend(|| say(format_args!("{}: {}", gpu.api(), gpu.driver_name())));
        for scene in suite.scenes() {
            let result = suite.test(gpu, scene);
            progress.suspend(|| print(&result));
            progress.inc(1);
            report.push(result);
        }
    }
    progress.finish_and_clear();

    say(&report);
    if report.verdict() == Verdict::Failed && !arguments.update && !suite.scenes().is_empty() {
        say("If the new results are right, accept them with --update.");
    }
    if let Some(folder) = &arguments.report {
        report.save_to_folder(folder)?;
        say(format_args!(
            "report: {}",
            folder.join(Report::HTML_FILE).display()
        ));
    }
    Ok(match report.verdict() {
        Verdict::Passed | Verdict::Updated => Status::Fine,
        Verdict::Failed => Status::Failed,
        Verdict::Broken => Status::BadInput,
    })
}

fn print(result: &SceneResult) {
    let (verdict, api, scene) = (result.verdict, result.api, result.scene.display());
    let message = hanging(&result.message);
    say(format_args!("{verdict:7} {api:5} {scene}: {message}"));
}
