use super::*;
use rushlight_kit::light::Lighting;
use rushlight_kit::model::{Figure, Glow, Level, Motion};

/// A square that faces +z, and slides from 0 to 4 in "Walk" and stays at 10 in "Idle".
fn slider() -> Pack {
    let scene = Scene::default().sheet("body", (-1, 0, 0), Vec3::X * 2.0, Vec3::Y * 2.0);
    scene.clip("Walk", 0.0, 4.0).clip("Idle", 10.0, 10.0).bake(0)
}

fn place(pack: &Pack, motion: &Motion) -> f32 {
    let assets = pack.assets();
    let model = assets.model("scene").unwrap();
    let x = motion.pose(model).resolve(model).transform(model.node("body").unwrap().index()).translation.x;
    (x * 1000.0).round() / 1000.0
}

#[test]
fn a_clip_loops_or_holds_at_its_rate() {
    let (pack, mut looping, mut held) = (slider(), Motion::default(), Motion::default());
    looping.play("Walk");
    held.once("Walk");
    for motion in [&mut looping, &mut held] {
        motion.set_rate(2.5);
        motion.update(0.5);
        motion.update(f32::NAN);
    }
    assert_eq!([place(&pack, &looping), place(&pack, &held)], [1.0, 4.0]);
    let assets = pack.assets();
    assert_eq!([looping, held].map(|motion| motion.is_finished(assets.model("scene").unwrap())), [false, true]);
}

#[test]
fn a_change_of_clip_fades_without_a_jump_even_during_a_fade() {
    let (pack, mut motion) = (slider(), Motion::default());
    motion.play("Walk");
    motion.set_rate(0.0);
    motion.play("Idle");
    assert_eq!(place(&pack, &motion), 0.0);
    motion.update(0.075);
    assert_eq!(place(&pack, &motion), 5.0);
    motion.play("Absent");
    let mut motion: Motion = serde_json::from_value(json!(motion)).unwrap();
    assert_eq!(place(&pack, &motion), 5.0);
    motion.update(0.2);
    assert_eq!(place(&pack, &motion), 0.0);
}

#[test]
fn a_figure_is_drawn_in_its_pose() {
    let (pack, mut motion) = (slider(), Motion::default());
    motion.once("Walk");
    motion.update(1.0);
    let draw = |frame: &mut Frame, model: Model| Figure::new(model, Vec3::ZERO).motion(&motion).draw(frame);
    assert_eq!([0.0, 4.0].map(|x| seen(&pack, Vec3::new(x, 1.0, 3.0), Vec3::new(x, 1.0, 0.0), &draw)), [-1, 31]);
}

#[test]
fn missing_clips_are_named() {
    let pack = slider();
    let assets = pack.assets();
    let model = assets.model("scene").unwrap();
    assert_eq!(Figure::check(model, &["Idle", "Walk"]), Ok(()));
    let error = Figure::check(model, &["Idle", "Run", "Jump"]).unwrap_err();
    assert!(error.contains("\"scene\" lacks these clips: Run, Jump"), "{error}");
}

#[test]
fn a_figure_is_brighter_on_the_side_of_a_lamp_and_a_negative_lamp_gives_it_a_quarter() {
    let lighting = Lighting::at(0);
    let lit = |brightness: i32| {
        Scene::floor().empty("lamp:one", [-3.0, 1.0, 0.0], json!({"brightness": brightness})).bake(20)
    };
    let (pack, negative) = (lit(0), lit(-1));
    let draw = |frame: &mut Frame, model: Model| {
        Figure::capsule(1.7, 0.3, Vec3::ZERO, 1).lit(Level::new(model, &lighting).light_at(Vec3::ZERO)).draw(frame);
    };
    let [near, far] = [-2.0, 2.0].map(|x| seen(&pack, Vec3::new(x, 1.0, 0.0), Vec3::Y, &draw));
    assert!(near > 24 && (3..10).contains(&far), "{near} and {far}");
    let [whole, quarter] = [pack, negative]
        .map(|pack| Level::new(pack.assets().model("scene").unwrap(), &lighting).light_at(Vec3::ZERO).level());
    assert!((quarter - whole / 4.0 * 29.0 / 31.0).abs() < 0.01, "{whole} and {quarter}");
}

#[test]
fn a_shadow_darkens_the_ground_less_as_its_figure_rises() {
    let (pack, lighting) = (Scene::floor().bake(0), Lighting::at(0).dimming(f32::INFINITY));
    let levels = [1.5, 2.5, 4.0].map(|height| {
        floor(&pack, 0.0, 0.0, &|frame, model| {
            Level::new(model, &lighting).draw(frame);
            Figure::capsule(1.7, 0.3, Vec3::Y * height, 1).lit(Glow::new(&lighting, 9.0)).shadow(0.0).draw(frame);
        })
    });
    assert!(levels[0] < levels[1] && levels[1] < levels[2] && levels[2] == 31, "{levels:?}");
}

#[test]
fn a_held_model_is_unlit_and_in_front_of_a_nearer_wall() {
    let pack = Scene::default().sheet("wall", (-1, -1, 0), Vec3::X * 2.0, Vec3::Y * 2.0).bake(20);
    let look = |is_held: bool| {
        seen(&pack, Vec3::Z, Vec3::ZERO, &|frame, model| {
            Level::new(model, &Lighting::at(0)).draw(frame);
            let figure = Figure::new(model, Vec3::Z * -3.0);
            if is_held { figure.held() } else { figure }.draw(frame);
        })
    };
    assert_eq!([look(false), look(true)], [3, 31]);
}
