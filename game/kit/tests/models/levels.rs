use super::*;
use rushlight_kit::light::{Flash, Lighting};
use rushlight_kit::model::Level;

/// With no distance shading and no darkest level.
fn plain(milliseconds: u64) -> Lighting {
    Lighting::at(milliseconds).dimming(f32::INFINITY).darkest(0.0)
}

fn floor_under(pack: &Pack, lighting: &Lighting, x: f32, z: f32) -> i32 {
    floor(pack, x, z, &|frame, model| Level::new(model, lighting).draw(frame))
}

/// A dark floor, with a lamp at −x and a wall of this name across its middle.
fn divided(wall: &str) -> Pack {
    let scene = Scene::floor().sheet(wall, (0, 0, -4), Vec3::Z * 8.0, Vec3::Y * 3.0);
    scene.empty("lamp:one", [-0.1, 2.0, 0.0], json!({"radius": 5})).bake(20)
}

#[test]
fn an_open_floor_has_the_light_of_its_smallest_zone() {
    let mut scene = Scene::floor().empty("zone:wide", [2.0, 0.0, 0.0], json!({"brightness": 5}));
    scene.nodes[2]["scale"] = json!([2, 2, 5]);
    let pack = scene.empty("zone:pulsing", [2.0, 0.0, 2.0], json!({"pattern": 1})).bake(10);
    let levels = [(-2.0, 0.0), (2.0, -2.0), (2.0, 2.0)].map(|(x, z)| floor_under(&pack, &plain(0), x, z));
    assert_eq!(levels, [31 - 16, 31 - 8, 31 - 1]);
    assert_eq!(floor_under(&pack, &plain(1400), 2.0, 2.0), 31 - 24);
}

#[test]
fn a_mesh_adds_its_point_to_its_zone() {
    let mut scene = Scene::floor();
    scene.nodes[0]["extras"] = json!({"word": 0x7104});
    assert_eq!(floor_under(&scene.bake(5), &plain(1600), -2.0, 0.0), 31 - 15 - 8);
}

#[test]
fn a_lamp_makes_a_pool_that_follows_its_pattern() {
    let pack = Scene::floor().empty("lamp:one", [0.0, 1.5, 0.0], json!({"radius": 3.5, "pattern": 6})).bake(20);
    let lit = [0.0, 1.0, 2.0, 3.8].map(|x| floor_under(&pack, &plain(2000), x, 0.0));
    assert!(lit[0] > 24 && lit.is_sorted_by(|near, far| near > far) && lit[3] == 0, "{lit:?}");
    assert_eq!(floor_under(&pack, &plain(2100), 0.0, 0.0), 0);
}

#[test]
fn no_light_leaks_through_a_thin_wall_that_a_lamp_hangs_on() {
    let pack = divided("wall");
    assert!(floor_under(&pack, &plain(0), -0.6, 0.0) > 15);
    assert_eq!([0.1, 0.6, 2.0].map(|x| floor_under(&pack, &plain(0), x, 0.0)), [0; 3]);
    let (assets, lighting) = (pack.assets(), plain(0));
    let level = Level::new(assets.model("scene").unwrap(), &lighting);
    assert!(level.light_at(Vec3::X * -1.0).level() > 20.0);
    assert_eq!(level.light_at(Vec3::X).level(), 0.0);
}

#[test]
fn light_comes_through_a_door_as_it_opens() {
    let (pack, lighting) = (divided("door:gate"), plain(0));
    let levels = [0.0, 2.0, 8.0].map(|slid| {
        floor(&pack, 1.0, 0.0, &|frame, model| {
            Level::new(model, &lighting).moved(model.node("gate").unwrap().index(), Vec3::Z * slid).draw(frame)
        })
    });
    assert!(levels[0] == 0 && levels[1] > 3 && levels[2] > 2 * levels[1], "{levels:?}");
}

#[test]
fn a_lift_is_drawn_where_it_now_is_in_the_light_that_is_there() {
    let scene = Scene::default().sheet("lift:cage", (0, 0, 0), Vec3::Z, Vec3::X);
    let (pack, lighting) = (scene.empty("zone:top", [0.5, 20.0, 0.5], json!({"brightness": 5})).bake(10), plain(0));
    let look = |height: f32, risen: f32| {
        let draw = |frame: &mut Frame, model: Model| Level::new(model, &lighting).moved(0, Vec3::Y * risen).draw(frame);
        seen(&pack, Vec3::new(0.5, height + 1.0, 2.0), Vec3::new(0.5, height, 0.5), &draw)
    };
    assert_eq!([look(0.0, 0.0), look(0.0, 20.0), look(20.0, 20.0)], [15, -1, 23]);
}

#[test]
fn corners_are_darker_than_the_open() {
    let pack = Scene::floor().sheet("wall", (0, 0, -4), Vec3::Z * 8.0, Vec3::Y * 3.0).bake(0);
    assert_eq!(floor_under(&pack, &plain(0), -3.0, 0.0), 31);
    assert!(floor_under(&pack, &plain(0), -0.1, 0.0) < 25);
}

#[test]
fn flashes_distance_and_the_darkest_level_reach_the_pixels() {
    let (dark, bright) = (Scene::floor().bake(20), Scene::floor().bake(0));
    assert_eq!(floor_under(&dark, &Lighting::at(0), 0.0, 0.0), 3);
    assert_eq!(floor_under(&dark, &plain(0).flash(Flash::new(Vec3::Y * 2.0, 20)), 0.0, 0.0), 16);
    let from_afar = |lighting: Lighting| {
        seen(&bright, Vec3::new(0.0, 19.2, 14.4), Vec3::ZERO, &|frame, model| Level::new(model, &lighting).draw(frame))
    };
    assert_eq!([from_afar(Lighting::at(0)), from_afar(Lighting::at(0).fog(12.0, 36.0))], [28, 14]);
}
