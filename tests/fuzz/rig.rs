//! A game with no window that loads one input after another.

use std::io;

use cocos_gles::{AssetSource, Assets, Context, Director, Gpu, Id, NodeId, NodeType, Result, View};

use crate::Read;

const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests");

pub struct Rig {
    director: Director<()>,
    scene: NodeId,
    /// The input's name as an asset. The files that it names are looked for in `fuzz/seeds` and
    /// `reference/art`.
    name: String,
}

struct Input {
    name: String,
    bytes: Vec<u8>,
}

impl AssetSource for Input {
    fn description(&self) -> &str {
        "the fuzzer's input"
    }

    fn contains(&self, name: &str) -> bool {
        name == self.name
    }

    fn read(&self, _: &str) -> io::Result<Vec<u8>> {
        Ok(self.bytes.clone())
    }
}

impl Rig {
    pub fn new(extension: &str) -> Self {
        let mut scene = NodeId::default();
        let director = Director::new(&Gpu::headless(None).unwrap(), View::new([48, 48]), |cx| {
            scene = cx.scene();
            cx.run_with_scene(scene)
        });
        Self {
            director: director.unwrap(),
            scene,
            name: format!("input.{extension}"),
        }
    }

    pub fn cx(&mut self) -> &mut Context<()> {
        self.director.context_mut()
    }

    /// Forgets the last input, and reads this one.
    pub fn run(&mut self, input: &[u8], read: Read) -> Result<()> {
        let (scene, name, bytes) = (self.scene, self.name.clone(), input.to_vec());
        let cx = self.cx();
        cx.nodes.remove_all_children(scene)?;
        cx.textures.remove_all_textures();
        cx.frames.remove_sprite_frames();
        cx.fonts.remove_all_fonts();
        cx.assets = Assets::new();
        let folders = ["fuzz/seeds", "reference/art"].map(|it| format!("{TESTS}/{it}"));
        (cx.assets.set_search_paths(folders)).add_source(Input { name, bytes });
        // Writing an error out runs code of its own.
        read(self, &self.name.clone()).inspect_err(|error| drop(error.to_string()))
    }

    pub fn show<T: NodeType>(&mut self, node: T) -> Result<()>
    where
        Id<T>: Into<NodeId>,
    {
        let id = self.cx().nodes.insert(node);
        self.play(id)
    }

    /// Adds a node to the scene, and runs a few frames.
    pub fn play(&mut self, node: impl Into<NodeId>) -> Result<()> {
        let scene = self.scene;
        self.cx().nodes.attach(scene, node)?;
        for dt in [0.0, 0.02, 0.7] {
            self.director.update(dt)?;
        }
        self.director.draw().map(drop)
    }
}
