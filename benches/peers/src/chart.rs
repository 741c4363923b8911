//! Draws the mean steps as bars.

use crate::{ENGINES, Row, geometric_mean};

const COLOURS: [&str; 3] = ["#0f766e", "#94a3b8", "#d4a373"];
const WIDTH: f64 = 760.0;
const TOP: f64 = 84.0;
const LEFT: f64 = 150.0;
const LONGEST_BAR: f64 = 440.0;
const BAR: f64 = 14.0;
const GROUP: f64 = 3.0 * BAR + 14.0;

/// A workload's bars are in units of Backstop's time on it, so that small and large ones share a scale.
pub fn draw(rows: &[Row]) -> String {
    let unit = LONGEST_BAR / rows.iter().flat_map(|row| [row.ratio(1), row.ratio(2)]).fold(1.0, f64::max);
    let height = TOP + GROUP * (rows.len() + 1) as f64 + 8.0;
    let mut svg = vec![
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#1e293b">"##
        ),
        r#"<rect width="100%" height="100%" rx="8" fill="white"/>"#.into(),
        r#"<text x="20" y="32" font-size="17" font-weight="bold">Time for a step, relative to Backstop. Shorter is faster.</text>"#.into(),
    ];
    for (index, (engine, colour)) in ENGINES.iter().zip(COLOURS).enumerate() {
        let x = LEFT + 110.0 * index as f64;
        svg.push(format!(r#"<rect x="{x}" y="52" width="12" height="12" rx="2" fill="{colour}"/>"#));
        svg.push(format!(r#"<text x="{}" y="62">{engine}</text>"#, x + 18.0));
    }
    for (index, row) in rows.iter().enumerate() {
        let bars = [0, 1, 2].map(|engine| {
            let run = &row.runs[engine];
            let warning = if run.fault.is_some() { ", fails a check" } else { "" };
            (row.ratio(engine), format!("{:.1} µs{warning}", run.mean()))
        });
        group(&mut svg, index, &row.name, unit, bars);
    }
    let means = [0, 1, 2].map(|engine| (geometric_mean(rows, engine), String::new()));
    group(&mut svg, rows.len(), r#"<tspan font-weight="bold">geometric mean</tspan>"#, unit, means);
    svg.join("\n") + "\n</svg>\n"
}

fn group(svg: &mut Vec<String>, index: usize, label: &str, unit: f64, bars: [(f64, String); 3]) {
    let top = TOP + GROUP * index as f64;
    svg.push(format!(r#"<text x="{}" y="{}" text-anchor="end">{label}</text>"#, LEFT - 12.0, top + BAR + 11.0));
    for (slot, ((ratio, note), colour)) in bars.into_iter().zip(COLOURS).enumerate() {
        let (y, length) = (top + BAR * slot as f64, ratio * unit);
        svg.push(format!(
            r#"<rect x="{LEFT}" y="{y}" width="{length:.1}" height="{}" rx="2" fill="{colour}"/>"#,
            BAR - 2.0
        ));
        svg.push(format!(
            r##"<text x="{:.1}" y="{}" font-size="11">{ratio:.2}×<tspan dx="8" fill="#64748b">{note}</tspan></text>"##,
            LEFT + length + 6.0,
            y + 10.0
        ));
    }
}
