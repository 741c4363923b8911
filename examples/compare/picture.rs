//! Draws the worst trial of each cell, in a grid.

use backstop::{Pose, Vec2};

use crate::Row;
use crate::cases::{Case, Kind};
use crate::table::millimetres;
use crate::trial::{Cell, Frame, SUNK, TRIALS, Trial};

// In pixels.
const MARGIN: f32 = 20.0;
const LABELS: f32 = 222.0;
const HEADER: f32 = 92.0;
const WIDTH: f32 = 136.0;
const GAP: f32 = 6.0;
const CAPTION: f32 = 20.0;

const INK: &str = "#1e293b";
const FAINT: &str = "#64748b";
const OBSTACLE: &str = "#475569";

/// Colours for a line and for the panel behind it.
type Tone = (&'static str, &'static str);
const CLEAN: Tone = ("#0f766e", "#e6f6f2");
const SINKS: Tone = ("#b45309", "#fdf3dc");
const THROUGH: Tone = ("#be123c", "#fde8ec");

pub fn draw(rows: &[Row]) -> String {
    let column = |index: usize| LABELS + (WIDTH + GAP) * index as f32;
    let width = (column(rows[0].cells.len()) - GAP + MARGIN).max(760.0);
    let mut svg = vec![
        text([MARGIN, 34.0], 19.0, INK, r#"font-weight="bold""#, "Five classic cases, by strategy"),
        text(
            [MARGIN, 54.0],
            12.0,
            FAINT,
            "",
            &format!("The worst of {TRIALS} simulated trials. Dots are the ends of steps, at 60 a second."),
        ),
    ];
    for (index, cell) in rows[0].cells.iter().enumerate() {
        let style = r#"font-weight="bold" text-anchor="middle""#;
        svg.push(text([column(index) + 0.5 * WIDTH, HEADER - 10.0], 14.0, INK, style, cell.name));
    }
    let mut y = HEADER;
    for Row { case, cells } in rows {
        let height = match case.kind {
            Kind::Hitscan => 36.0,
            Kind::Stack => 64.0,
            Kind::Flight | Kind::Landing => 88.0,
        };
        let middle = y + 0.5 * (height + CAPTION);
        svg.push(text([MARGIN, middle - 3.0], 14.0, INK, r#"font-weight="bold""#, case.name));
        svg.push(text([MARGIN, middle + 14.0], 12.0, FAINT, "", case.detail));
        for (index, cell) in cells.iter().enumerate() {
            svg.push(format!(r#"<g transform="translate({} {y})">{}</g>"#, column(index), panel(case, cell, height)));
        }
        y += height + CAPTION + GAP;
    }
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {}" width="{width}" font-family="Helvetica, Arial, sans-serif" stroke-linejoin="round" stroke-linecap="round">
<rect width="100%" height="100%" rx="8" fill="white"/>
{}
</svg>
"#,
        y - GAP + MARGIN,
        svg.join("\n")
    )
}

fn panel(case: &Case, cell: &Cell, height: f32) -> String {
    let ((colour, wash), caption) = verdict(case, cell);
    let (middle, metres) = case.view;
    let camera = Camera { middle: middle.into(), scale: WIDTH / metres, height };
    let drawing = match case.kind {
        Kind::Stack => stack(&camera, cell.worst(), colour),
        _ => flight(&camera, cell.worst(), colour),
    };
    // The inner `svg` clips whatever leaves the panel.
    format!(
        r#"<rect width="{WIDTH}" height="{}" rx="5" fill="{wash}"/><svg width="{WIDTH}" height="{height}">{drawing}</svg>{}"#,
        height + CAPTION,
        text([0.5 * WIDTH, height + 14.0], 11.5, colour, r#"text-anchor="middle""#, &caption)
    )
}

fn verdict(case: &Case, cell: &Cell) -> (Tone, String) {
    let [deepest, left] = [Trial::deepest, Trial::left].map(|of| cell.most(of).unwrap_or(0.0));
    match (cell.through(), case.kind) {
        (through @ 1.., _) => (THROUGH, format!("through in {through} of {TRIALS}")),
        _ if left > SUNK => (SINKS, format!("stays {} deep", millimetres(left))),
        (_, Kind::Stack) if deepest > SUNK => (CLEAN, format!("recovers to {}", millimetres(left))),
        _ if deepest > SUNK => (SINKS, format!("sinks {}", millimetres(deepest))),
        (_, Kind::Hitscan) => (CLEAN, "hits".into()),
        (_, Kind::Flight) if cell.worst().bounce() > 0.0 => (CLEAN, "bounces off".into()),
        (_, Kind::Flight) => (CLEAN, "stops".into()),
        (_, Kind::Landing | Kind::Stack) => (CLEAN, "lands".into()),
    }
}

/// The obstacle in each of its poses, the path, and the body where it is deepest, or else nearest.
fn flight(camera: &Camera, trial: &Trial, colour: &str) -> String {
    let watched = trial.outlines.len() - 1;
    let height = |frame: &Frame| frame.poses[0].to_local(frame.position()).y.abs();
    let telling = |a: &&Frame, b: &&Frame| a.overlap.total_cmp(&b.overlap).then(height(b).total_cmp(&height(a)));
    let key = trial.frames.iter().max_by(telling).expect("there is a first frame");

    let mut poses: Vec<Pose> = trial.frames.iter().map(|frame| frame.poses[0]).collect();
    poses.dedup();
    let ghosts = poses.into_iter().filter(|&pose| pose != key.poses[0]);
    let mut svg: Vec<_> = ghosts.map(|pose| camera.shape(&trial.outlines[0], pose, OBSTACLE, 0.22)).collect();
    svg.push(camera.shape(&trial.outlines[0], key.poses[0], OBSTACLE, 1.0));
    svg.push(camera.shape(&trial.outlines[watched], key.poses[watched], colour, 0.45));
    svg.push(line(trial.path.iter().map(|&point| camera.project(point)), colour, 1.3));
    let mut dots: Vec<_> = trial.frames.iter().map(|frame| camera.project(frame.position())).collect();
    dots.retain(|&[x, y]| (0.0..WIDTH).contains(&x) && (0.0..camera.height).contains(&y));
    let mut dots: Vec<_> = dots.iter().map(|[x, y]| format!("M{x:.1} {y:.1}h.01")).collect();
    dots.dedup();
    svg.push(format!(r#"<path d="{}" stroke="{colour}" stroke-width="4"/>"#, dots.concat()));
    svg.concat()
}

/// The crates as they end, beside a graph of the deepest overlap in the first two seconds.
fn stack(camera: &Camera, trial: &Trial, colour: &str) -> String {
    const STEPS: usize = 120;
    const FULL_SCALE: f32 = 0.1;
    let last = &trial.frames[trial.frames.len() - 1];
    let crates = trial.outlines.iter().zip(&last.poses).skip(1);
    let mut svg: Vec<_> = crates.map(|(outline, &pose)| camera.shape(outline, pose, colour, 0.5)).collect();
    let (left, right, top, floor) = (38.0, WIDTH - 10.0, 18.0, camera.project(Vec2::ZERO)[1]);
    svg.push(line([[9.0, floor + 1.0], [29.0, floor + 1.0]], OBSTACLE, 2.0));
    svg.push(line([[left, top], [left, floor], [right, floor]], FAINT, 0.5));
    svg.push(text([right, 13.0], 9.0, FAINT, r#"text-anchor="end""#, "overlap over 2 s"));
    let graph = trial.frames.iter().take(STEPS + 1).enumerate().map(|(step, frame)| {
        [left + (right - left) * step as f32 / STEPS as f32, floor + (top - floor) * frame.overlap / FULL_SCALE]
    });
    svg.push(line(graph, colour, 1.3));
    svg.concat()
}

/// Takes metres with y up to a panel's pixels.
struct Camera {
    middle: Vec2,
    scale: f32,
    height: f32,
}

impl Camera {
    fn project(&self, point: Vec2) -> [f32; 2] {
        let offset = (point - self.middle) * self.scale;
        [0.5 * WIDTH + offset.x, 0.5 * self.height - offset.y]
    }

    /// A round stroke gives a shape its radius, and keeps a thin one visible.
    fn shape(&self, (corners, radius): &(Vec<Vec2>, f32), pose: Pose, colour: &str, opacity: f32) -> String {
        let corners = points(corners.iter().map(|&corner| self.project(pose.to_world(corner))));
        let stroke = (2.0 * radius * self.scale).max(1.0);
        let paint = if *radius > 0.0 { "opacity" } else { "fill-opacity" };
        format!(
            r#"<path d="M{corners}h.01z" fill="{colour}" stroke="{colour}" stroke-width="{stroke:.1}" {paint}="{opacity}"/>"#
        )
    }
}

fn points(pixels: impl IntoIterator<Item = [f32; 2]>) -> String {
    let mut points: Vec<_> = pixels.into_iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
    points.dedup();
    points.join(" ")
}

fn line(pixels: impl IntoIterator<Item = [f32; 2]>, colour: &str, width: f32) -> String {
    format!(r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="{width}"/>"#, points(pixels))
}

fn text([x, y]: [f32; 2], size: f32, colour: &str, style: &str, words: &str) -> String {
    format!(r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}" {style}>{words}</text>"#)
}
