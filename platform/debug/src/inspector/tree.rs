//! The rows of the inspector: the parts of a state that have been unfolded.

use super::node::{Node, Step};
use super::value::key_name;
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

/// A list or map with more children than this is shown as ranges of them, and those as ranges again if need be.
const FAN: usize = 100;

type Child<'a> = (Option<Node<'a>>, Node<'a>);

pub(super) struct Row {
    /// A hash of its path, so it names the same place in any state.
    pub id: u64,
    pub depth: usize,
    pub label: String,
    /// Where its value starts in the state, or a range's first value.
    pub offset: usize,
    pub is_range: bool,
    /// `None` if there is nothing inside.
    pub is_open: Option<bool>,
    /// When a state was last shown in which it had changed.
    pub changed: Option<u64>,
    parent: Option<usize>,
    /// From its parent. There are two into a variant's field, and none into a range.
    steps: Vec<Step>,
    /// A hash of its bytes, unless it is open and its children show their own changes.
    content: Option<u64>,
}

#[derive(Default)]
pub(super) struct Tree {
    pub state: Vec<u8>,
    pub rows: Vec<Row>,
    /// When the state was given, by the caller's clock.
    pub shown: u64,
    toggled: HashSet<u64>,
}

impl Tree {
    pub(super) fn show(&mut self, state: Vec<u8>, time: u64) {
        (self.state, self.shown) = (state, time);
        self.lay_out();
    }

    pub(super) fn toggle(&mut self, id: u64) {
        if !self.toggled.remove(&id) {
            self.toggled.insert(id);
        }
        self.lay_out();
    }

    pub(super) fn node(&self, row: &Row) -> Node<'_> {
        Node(&self.state[row.offset..])
    }

    pub(super) fn path(&self, row: &Row) -> Vec<Step> {
        let mut path = row.parent.map_or_else(Vec::new, |parent| self.path(&self.rows[parent]));
        path.extend_from_slice(&row.steps);
        path
    }

    /// Its path as Rust would spell it, such as `camp.people[2].x`.
    pub(super) fn name(&self, row: &Row) -> String {
        let parent = row.parent.map_or_else(String::new, |parent| self.name(&self.rows[parent]));
        match row.steps.last() {
            None if row.is_range => parent,
            Some(Step::Key(_)) if !parent.is_empty() => format!("{parent}.{}", row.label),
            _ => parent + &row.label,
        }
    }

    fn lay_out(&mut self) {
        let mut layout = Layout { size: self.state.len(), toggled: &self.toggled, rows: Vec::new() };
        let root = Node(&self.state);
        if root.children().is_some() && root.variant().is_none() {
            layout.unfold(None, root);
        } else {
            layout.add(None, "state".into(), Vec::new(), root, false);
        }
        let before: HashMap<u64, &Row> = self.rows.iter().map(|row| (row.id, row)).collect();
        for row in &mut layout.rows {
            let old = before.get(&row.id).filter(|old| old.content.is_some() && row.content.is_some());
            row.changed = old.and_then(|old| if old.content == row.content { old.changed } else { Some(self.shown) });
        }
        self.rows = layout.rows;
    }
}

struct Layout<'a> {
    size: usize,
    toggled: &'a HashSet<u64>,
    rows: Vec<Row>,
}

impl Layout<'_> {
    fn unfold(&mut self, parent: Option<usize>, node: Node) {
        let (inside, step) = node.variant().map_or((node, None), |(_, fields, step)| (fields, Some(step)));
        match inside.children().filter(|_| step.is_none() || inside.variant().is_none()) {
            Some(children) => self.list(parent, step.as_slice(), &children.collect::<Vec<_>>(), 0),
            None => self.add(parent, "value".into(), step.into_iter().collect(), inside, false),
        }
    }

    /// Adds `children`, of which the first has the index `first`. Each one's steps begin with `way`.
    fn list(&mut self, parent: Option<usize>, way: &[Step], children: &[Child], first: usize) {
        if children.len() > FAN {
            let stride = FAN.pow((children.len() - 1).ilog(FAN));
            for (range, first) in children.chunks(stride).zip((first..).step_by(stride)) {
                let label = format!("[{first}..{}]", first + range.len());
                let at = self.push(parent, (first, stride), label, range[0].1, Some(false));
                self.rows[at].is_range = true;
                if self.rows[at].is_open == Some(true) {
                    self.list(Some(at), way, range, first);
                } else {
                    let (start, last) = (range[0].1.0, range[range.len() - 1].1);
                    self.rows[at].content = Some(hash(&start[..start.len() - last.0.len() + last.bytes().len()]));
                }
            }
            return;
        }
        for (&(key, value), index) in children.iter().zip(first..) {
            let label = key.map_or_else(|| format!("[{index}]"), key_name);
            let step = key.map_or(Step::Index(index), |key| Step::Key(key.bytes().into()));
            // A state that is one field, as a game with one scene has, would otherwise start as a single row.
            self.add(parent, label, [way, &[step]].concat(), value, parent.is_none() && children.len() == 1);
        }
    }

    fn add(&mut self, parent: Option<usize>, label: String, steps: Vec<Step>, node: Node, starts_open: bool) {
        let has_children = node.children().is_some_and(|mut children| children.next().is_some());
        let at = self.push(parent, &steps, label, node, has_children.then_some(starts_open));
        self.rows[at].steps = steps;
        if self.rows[at].is_open == Some(true) {
            self.unfold(Some(at), node);
        } else {
            self.rows[at].content = Some(hash(node.bytes()));
        }
    }

    fn push(&mut self, parent: Option<usize>, key: impl Hash, label: String, node: Node, open: Option<bool>) -> usize {
        let above = parent.map(|parent| &self.rows[parent]);
        let (id, depth) = (hash((above.map(|row| row.id), key)), above.map_or(0, |row| row.depth + 1));
        self.rows.push(Row {
            id,
            depth,
            label,
            offset: self.size - node.0.len(),
            is_range: false,
            is_open: open.map(|starts_open| starts_open != self.toggled.contains(&id)),
            changed: None,
            parent,
            steps: Vec::new(),
            content: None,
        });
        self.rows.len() - 1
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
