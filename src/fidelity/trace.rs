//! Where named nodes are in every frame.

use std::collections::BTreeMap;
use std::path::Path;

use super::json::{Document, Value};
use crate::{Color4B, Error, NodeId, Nodes, Result, files, limits};

/// Each column's name, and how far it may be off.
const COLUMNS: [(&str, f32); 11] = [
    ("a", 0.01),
    ("b", 0.01),
    ("c", 0.01),
    ("d", 0.01),
    ("tx", 0.01),
    ("ty", 0.01),
    ("red", 1.0),
    ("green", 1.0),
    ("blue", 1.0),
    ("opacity", 1.0),
    ("shown", 0.0),
];

type Row = [f32; COLUMNS.len()];

/// The transform, colour and visibility of each named node in each frame: a `.trace` file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    rows: BTreeMap<String, Vec<Row>>,
}

impl Trace {
    /// Reads a `.trace` file.
    pub fn with_file(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::with_bytes(&path.display().to_string(), &files::read(path)?)
    }

    /// Parses the contents of a `.trace` file. `name` stands for it in errors.
    pub fn with_bytes(name: &str, json: &[u8]) -> Result<Self> {
        let document = Document::new(name, json)?;
        let mut trace = Self::default();
        for (node, rows) in document.root()?.object()?.entries()? {
            let rows: Result<_> = rows.list()?.into_iter().map(Value::read).collect();
            trace.rows.insert(node.clone(), rows?);
        }
        Ok(trace)
    }

    /// Whether it follows no node.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The text of a `.trace` file, with a line for each row.
    pub fn to_json(&self) -> String {
        let line = |row: &Row| {
            let numbers = row.map(|it| (f64::from(it) * 1e4).round() / 1e4 + 0.0);
            format!("    [{}]", numbers.map(|it| it.to_string()).join(", "))
        };
        let nodes = self.rows.iter().map(|(name, rows)| {
            let name = serde_json::Value::from(name.as_str());
            let lines: Vec<_> = rows.iter().map(line).collect();
            format!("  {name}: [\n{}\n  ]", lines.join(",\n"))
        });
        format!("{{\n{}\n}}\n", nodes.collect::<Vec<_>>().join(",\n"))
    }

    /// Says how `actual` departs from this trace, if it does. Nodes that only `actual` follows
    /// are not compared, but a trace that follows none never matches.
    pub fn mismatch(&self, actual: &Self) -> Option<String> {
        if self.is_empty() {
            return Some("it names no node".into());
        }
        let mut problems = self.rows.iter().filter_map(|(name, expected)| {
            let Some(rows) = actual.rows.get(name) else {
                let known = actual.rows.keys().map(String::as_str);
                return Some(Error::not_found("node", name, known).to_string());
            };
            first_departure(expected, rows).map(|problem| format!("`{name}` {problem}"))
        });
        let first = problems.next()?;
        Some(match problems.count() {
            0 => first,
            others => format!("{first} ({} nodes differ)", others + 1),
        })
    }
}

fn first_departure(expected: &[Row], actual: &[Row]) -> Option<String> {
    if expected.len() != actual.len() {
        let (listed, played) = (expected.len(), actual.len());
        return Some(format!("has {listed} rows, but the scene gives {played}"));
    }
    (expected.iter().zip(actual).enumerate()).find_map(|(frame, (expected, actual))| {
        let agrees = |at: usize| (expected[at] - actual[at]).abs() <= COLUMNS[at].1;
        let at = (0..COLUMNS.len()).find(|&at| !agrees(at))?;
        let (column, expected, actual) = (COLUMNS[at].0, expected[at], actual[at]);
        Some(format!(
            "has {column} = {actual} in frame {frame}, not {expected}"
        ))
    })
}

/// Follows the named nodes of a scene from frame to frame.
pub(super) struct Recorder(Vec<Track>);

struct Track {
    name: String,
    /// From the root down to the node, as it was at the start. It outlasts a removal, so that the
    /// frame of the removal can still be measured.
    lineage: Vec<NodeId>,
    removed: bool,
    rows: Vec<Row>,
}

impl Recorder {
    pub fn new(nodes: &Nodes, named: &BTreeMap<String, NodeId>, frames: u32) -> Result<Self> {
        let rows = named.len() as u64 * (u64::from(frames) + 1);
        Error::check_limit("the number of rows in the trace", rows, limits::TRACE_ROWS)?;
        let tracks = named.iter().map(|(name, &id)| {
            let upwards = std::iter::successors(Some(id), |&id| nodes.parent(id).ok()?);
            let mut lineage: Vec<_> = upwards.collect();
            lineage.reverse();
            Track {
                name: name.clone(),
                lineage,
                removed: false,
                rows: Vec::new(),
            }
        });
        Ok(Self(tracks.collect()))
    }

    pub fn record(&mut self, nodes: &Nodes) -> Result<()> {
        for track in &mut self.0 {
            let row = match track.rows.last() {
                Some(&last) if track.removed => last,
                _ => track.measure(nodes)?,
            };
            track.rows.push(row);
        }
        Ok(())
    }

    pub fn finish(self) -> Trace {
        let rows = self.0.into_iter().map(|it| (it.name, it.rows)).collect();
        Trace { rows }
    }
}

impl Track {
    fn measure(&mut self, nodes: &Nodes) -> Result<Row> {
        let mut to_world = crate::Affine2::IDENTITY;
        let (mut inherited, mut color, mut shown) = (Color4B::WHITE, Color4B::WHITE, false);
        for &id in &self.lineage {
            let node = nodes.get(id)?;
            to_world *= node.node_to_parent_transform();
            color = node.displayed(inherited);
            inherited = node.passed_on(color);
            self.removed = nodes.parent(id)?.is_none();
            shown = node.is_visible() && !self.removed;
        }
        let [a, b, c, d, tx, ty] = to_world.to_cols_array();
        let [red, green, blue, opacity, shown] =
            [color.r, color.g, color.b, color.a, shown.into()].map(f32::from);
        Ok([a, b, c, d, tx, ty, red, green, blue, opacity, shown])
    }
}
