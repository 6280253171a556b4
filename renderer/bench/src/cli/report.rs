//! The results, as tables or as JSON.

use rushlight_bench::Role;
use rushlight_bench::check::Verdict;
use serde_json::{Map, Value};
use std::io::{self, Write};

/// One contender's result on one scene.
pub struct Row {
    pub name: String,
    pub role: Role,
    pub milliseconds: f64,
    pub verdict: Option<Verdict>,
}

/// A peer that draws the wrong picture sets no pace.
fn fastest_peer(rows: &[Row]) -> Option<&Row> {
    let peers = rows.iter().filter(|row| row.role == Role::Peer && row.verdict.is_none_or(|verdict| verdict.passes()));
    peers.min_by(|one, other| one.milliseconds.total_cmp(&other.milliseconds))
}

pub fn table(out: &mut impl Write, scene: &str, rows: &[Row]) -> io::Result<()> {
    writeln!(out, "{scene:<22} {:>9} {:>15}  pixels", "ms/frame", "× fastest peer")?;
    let peer = fastest_peer(rows);
    for row in rows {
        let ratio = peer.map_or(String::new(), |peer| format!("{:.2}", peer.milliseconds / row.milliseconds));
        let pixels = match (row.verdict, row.role) {
            (Some(verdict), _) => verdict.to_string(),
            (None, Role::Floor) => "-".to_owned(),
            (None, _) => "not checked".to_owned(),
        };
        writeln!(out, "  {:<20} {:>9.3} {ratio:>15}  {pixels}", row.name, row.milliseconds)?;
    }
    writeln!(out)
}

/// A line for each scene on which both the contender named `ours` and a peer ran.
pub fn summary(out: &mut impl Write, ours: &str, results: &[(String, Vec<Row>)]) -> io::Result<()> {
    for (scene, rows) in results {
        if let Some((ours, peer)) = rows.iter().find(|row| row.name == ours).zip(fastest_peer(rows)) {
            let (ours, theirs) = (ours.milliseconds, peer.milliseconds);
            let ratio = theirs / ours;
            writeln!(out, "{scene:<9} {ours:>6.3} ms, {ratio:.2} times as fast as {} at {theirs:.3} ms", peer.name)?;
        }
    }
    Ok(())
}

pub fn json(out: &mut impl Write, results: &[(String, Vec<Row>)]) -> io::Result<()> {
    let times = |rows: &[Row]| -> Value {
        rows.iter().map(|row| (row.name.clone(), (row.milliseconds * 1e6).round() / 1e6)).collect()
    };
    let scenes: Map<_, _> = results.iter().map(|(scene, rows)| (scene.clone(), times(rows))).collect();
    writeln!(out, "{:#}", Value::Object(scenes))
}
