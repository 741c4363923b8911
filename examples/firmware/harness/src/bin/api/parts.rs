//! What needs no world.

use backstop::ccd::depenetration::Depenetration;
use backstop::ccd::{Sweep, one_way, speculative, substep, sweep};
use backstop::geometry::{self, Convex, Hull, Manifold};
use backstop::{Bounds, Cell, Chain, Pose, Rot, Strategies, Tile, TileMap, Vec2};

use crate::any;

pub fn maths() {
    functions!(Vec2: new(_, _) from([f32; 2]) from((f32, f32)));
    methods!(Vec2: dot(_) cross(_) perp() length_squared() length() direction() is_finite() angle());
    let mut vector = -(any::<Vec2>() + any() - any()) * any::<f32>();
    vector += any();
    vector -= any();
    keep!(<[f32; 2]>::from(vector), any::<Rot>() * any::<Rot>());
    functions!(Rot: from_angle(_) from_angle_approx(_));
    methods!(Rot: angle() angle_approx() cos() sin() inverse() apply(_) undo(_));
    functions!(Pose: new(v, _));
    methods!(Pose: to_world(_) to_local(_));
    functions!(Bounds: new(v, v));
    methods!(Bounds: overlaps(_));
    keep!(Vec2::from(any::<mint::Vector2<f32>>()), Vec2::from(any::<mint::Point2<f32>>()));
    keep!(mint::Vector2::from(any::<Vec2>()), mint::Point2::from(any::<Vec2>()));
    keep!(Vec2::from_mint(any::<mint::Vector2<f32>>()), any::<Vec2>().to_mint::<mint::Vector2<f32>>());
}

pub fn geometry() {
    functions!(Convex: circle(_) capsule(v, v, _) segment(v, v) rect(_, _));
    keep!(Convex::polygon(any::<&[Vec2]>()), Convex::enclosing(any::<&[Vec2]>()));
    methods!(&Convex: rounded(_) placed(v, _) hull());
    methods!(Hull: radius() bounds(_) mass(_));
    any::<Hull>().corners().for_each(crate::world::see);
    functions!(geometry: distance(_, _, _, _) manifold(_, _, _, _, _));
    methods!(&Manifold: normal() points());

    functions!(Tile: slope(_, _) polygon([[f32; 2]; 2]) polygon([[f32; 2]; 3]) polygon([[f32; 2]; 4]));
    methods!(Tile: one_way() friction(_) restitution(_) conveyor(_));
    functions!(Cell: new(_, _) from_piece(_) from([u16; 2]));
    methods!(Cell: piece());
    functions!(TileMap: new(_, _, _) rewritable(_, _, _));
    methods!(TileMap: cell_size(_, _) rows_down() y_down() blank(_) columns() rows() cell_at(v) cell_bounds(Cell));
    functions!(Chain: new(_, _) index_len(_));
    methods!(Chain: closed());
    keep!(Chain::index::<9>(any()));
}

pub fn strategies() {
    methods!(Strategies: contains(_) without(_));
    keep!(any::<Strategies>() | any());
    functions!(Sweep: new(v, _, v, _) still(_));
    methods!(Sweep: local_center(v) sample(_) advanced(_) angles());
    functions!(substep: parts(_, _, _, _) first_overlap(_, _, _, _, _, _));
    functions!(sweep: cast_ray(v, v, _, _) cast_round(_, _, v, _, _) cast_at_plane(_, _, v, _, _));
    functions!(sweep: advance(_, _, _, _, _, _) time_of_impact(_, _, _, _, _, _));
    functions!(sweep: first_touch(_, _, _, _, _, _));
    functions!(speculative: allowed_approach(_, _) owed_approach(_, _, _, _));
    methods!(Depenetration: push(_) shares(_, _, _));
    functions!(one_way: crossing(_, _, _));
}
