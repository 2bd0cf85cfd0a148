//! The node type of the kit's `studio`.

use super::resources::Resources;
use crate::fidelity::json::Object;
use crate::kit::studio::{self, ActionTimeline, LoadOptions};
use crate::{Context, NodeId, Result};

pub(super) fn add<G: 'static>(
    resources: &mut Resources,
    keys: &Object,
    cx: &mut Context<G>,
    parent: NodeId,
) -> Result<NodeId> {
    let file = keys.need("file")?;
    let name = resources.asset_name(file)?;
    let options = LoadOptions {
        hides_text: keys.optional("text")? == Some(false),
        seed: Some(resources.next_seed()),
    };
    let mut totals = std::mem::take(&mut resources.layouts);
    let root =
        file.blame(resources.lend(cx, |cx| studio::load(cx, &name, options, &mut totals)))?;
    resources.layouts = totals;
    cx.nodes.attach(parent, root)?;
    if keys.optional("play")? == Some(true) {
        ActionTimeline::of(cx, root)?.goto_frame_and_play(cx, .., true)?;
    }
    Ok(root)
}
