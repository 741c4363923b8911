//! Draws scenes and the paths of their bodies, one square panel each.

use super::format::{Body, BodyKind, Geometry, Point, Scene, State};

/// A panel's side, the margin inside it and the strip for its title, in pixels.
const SIDE: f32 = 480.0;
const MARGIN: f32 = 16.0;
const TITLE: f32 = 20.0;
const TITLE_CHARS: usize = 56;
/// A body smaller than this many pixels would not be seen.
const LEAST_RADIUS: f32 = 1.5;

const STATIC_COLOUR: &str = "#444444";
const KINEMATIC_COLOUR: &str = "#8c8c8c";
const DYNAMIC_COLOURS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];

/// Lays out panels in a grid, as one SVG document.
pub fn sheet(panels: &[String]) -> String {
    let columns = ((panels.len() as f32).sqrt().ceil() as usize).max(1);
    let rows = panels.len().div_ceil(columns).max(1);
    let (width, height) = (columns as f32 * SIDE, rows as f32 * (SIDE + TITLE));
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' viewBox='0 0 {width} {height}' \
         font-family='sans-serif' font-size='13' stroke-linecap='round' stroke-linejoin='round'>\n\
         <rect width='{width}' height='{height}' fill='white'/>\n"
    );
    for (index, panel) in panels.iter().enumerate() {
        let (x, y) = ((index % columns) as f32 * SIDE, (index / columns) as f32 * (SIDE + TITLE));
        svg += &format!("<svg x='{x}' y='{y}' width='{SIDE}' height='{}'>\n{panel}</svg>\n", SIDE + TITLE);
    }
    svg + "</svg>\n"
}

/// One scene: each moving body faint where it starts, solid where it ends, and a line through its recorded positions.
pub fn panel(scene: &Scene, frames: &[Vec<State>]) -> String {
    let view = View::fit(scene, frames);
    let title = escape(&scene.name.chars().take(TITLE_CHARS).collect::<String>());
    let mut svg = format!("<rect width='{SIDE}' height='{}' fill='none' stroke='#dddddd'/>\n", SIDE + TITLE);
    for body in scene.bodies.iter().filter(|body| body.kind == BodyKind::Static) {
        svg += &view.body(body, body.start(), STATIC_COLOUR, 0.9);
    }
    for (slot, body) in scene.moving().enumerate() {
        let colour = match body.kind {
            BodyKind::Dynamic => DYNAMIC_COLOURS[slot % DYNAMIC_COLOURS.len()],
            _ => KINEMATIC_COLOUR,
        };
        let states = || std::iter::once(body.start()).chain(frames.iter().map(|frame| frame[slot])).filter(is_finite);
        let path = view.points(states().map(|state| [state[0], state[1]]));
        svg += &view.body(body, body.start(), colour, 0.25);
        svg += &format!("<polyline points='{path}' fill='none' stroke='{colour}'/>\n");
        svg += &view.body(body, states().next_back().unwrap_or(body.start()), colour, 0.8);
    }
    svg + &format!("<text x='{MARGIN}' y='{TITLE}'>{title}</text>\n")
}

/// Makes any text safe as XML character data.
pub fn escape(text: &str) -> String {
    let escape_one = |c: char| match c {
        '&' | '<' | '>' | '"' | '\'' => format!("&#{};", u32::from(c)),
        c if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => char::REPLACEMENT_CHARACTER.into(),
        c => c.into(),
    };
    text.chars().map(escape_one).collect()
}

fn is_finite(state: &State) -> bool {
    state.iter().all(|value| value.is_finite())
}

/// A shape's corners in the world, and the radius round them.
fn outline(geometry: &Geometry, [x, y, angle, ..]: State) -> (Vec<Point>, f32) {
    let (corners, radius) = geometry.corners();
    let (sin, cos) = angle.sin_cos();
    (corners.iter().map(|[u, v]| [x + cos * u - sin * v, y + sin * u + cos * v]).collect(), radius)
}

/// Maps metres to a panel's pixels.
struct View {
    center: Point,
    zoom: f32,
}

impl View {
    /// Shows the start whole, and as much of the paths as fits in three times its size, so that one escaping
    /// body does not shrink the rest to a dot.
    fn fit(scene: &Scene, frames: &[Vec<State>]) -> Self {
        let mut marks: Vec<(Point, f32)> = Vec::new();
        let mark_body = |marks: &mut Vec<(Point, f32)>, body: &Body, state: State| {
            for shape in &body.shapes {
                let (corners, radius) = outline(&shape.geometry, state);
                marks.extend(corners.into_iter().map(|corner| (corner, radius)));
            }
        };
        scene.bodies.iter().for_each(|body| mark_body(&mut marks, body, body.start()));
        let (center, side) = Self::square_round(&marks);
        let has_walls = scene.bodies.iter().any(|body| body.kind != BodyKind::Dynamic && !body.shapes.is_empty());
        let limit = if has_walls { 1.5 * side } else { f32::MAX };
        let near = |state: &State| is_finite(state) && (0..2).all(|axis| (state[axis] - center[axis]).abs() <= limit);
        marks.extend(frames.iter().flatten().filter(|state| near(state)).map(|state| ([state[0], state[1]], 0.0)));
        for (body, state) in scene.moving().zip(frames.last().into_iter().flatten()).filter(|(_, state)| near(state)) {
            mark_body(&mut marks, body, *state);
        }
        let (center, side) = Self::square_round(&marks);
        Self { center, zoom: (SIDE - 2.0 * MARGIN) / side }
    }

    /// The centre and side of the least square that holds the discs.
    fn square_round(discs: &[(Point, f32)]) -> (Point, f32) {
        let [(left, right), (bottom, top)] = [0, 1].map(|axis| {
            let spans = discs.iter().map(|(center, radius)| (center[axis] - radius, center[axis] + radius));
            spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((-1.0, 1.0))
        });
        ([(left + right) / 2.0, (bottom + top) / 2.0], (right - left).max(top - bottom).max(1e-3))
    }

    fn pixel(&self, [x, y]: Point) -> Point {
        [SIDE / 2.0 + (x - self.center[0]) * self.zoom, TITLE + SIDE / 2.0 - (y - self.center[1]) * self.zoom]
    }

    fn points(&self, points: impl Iterator<Item = Point>) -> String {
        points.map(|point| self.pixel(point)).map(|[x, y]| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
    }

    fn body(&self, body: &Body, state: State, colour: &str, opacity: f32) -> String {
        let mut svg = String::new();
        for shape in &body.shapes {
            let (corners, radius) = outline(&shape.geometry, state);
            let points = self.points(corners.iter().copied());
            let radius = (radius * self.zoom).max(LEAST_RADIUS);
            let element = match shape.geometry {
                Geometry::Circle { .. } => {
                    let [x, y] = self.pixel(corners[0]);
                    format!("circle cx='{x:.1}' cy='{y:.1}' r='{radius:.1}' fill='{colour}'")
                }
                Geometry::Capsule { .. } => format!("polyline points='{points}' stroke-width='{:.1}'", 2.0 * radius),
                Geometry::Polygon { .. } | Geometry::Outline { .. } => {
                    format!("polygon points='{points}' fill='{colour}'")
                }
                Geometry::Chain { closed: true, .. } => format!("polygon points='{points}' fill='none'"),
                Geometry::Segment { .. } | Geometry::Chain { .. } => format!("polyline points='{points}' fill='none'"),
                Geometry::Tiles(ref tiles) => {
                    let tile = |points| {
                        format!("M{}Z", self.points(outline(&Geometry::Polygon { points }, state).0.into_iter()))
                    };
                    format!("path d='{}' fill='{colour}'", tiles.outlines().into_iter().map(tile).collect::<String>())
                }
            };
            let opacity = if shape.sensor { 0.4 * opacity } else { opacity };
            svg += &format!("<{element} stroke='{colour}' opacity='{opacity:.2}'/>\n");
        }
        svg
    }
}
