//! The runtime applies the commonest modifiers without calling their hooks. Nobody may see a difference.

use particles::{
    Color, DrawData, Effect, Image, Instance, Modifier, Properties, Texture, Transform, Trigger,
};

use crate::support::{DT, assert_at, assert_near, burst_of, effect, run};

/// It may have any hook, so the modifiers that it stands beside are called like any other.
#[derive(Clone, Debug, Properties)]
#[properties(name = "test.idle")]
struct Idle {}

impl Modifier for Idle {
    type State = ();
}

const START: &str = r#"rate="90" life="0.3..1" speed="50..200" size="6..10" spin="-90..90" mass="1..2" opacity="0.2..1""#;

fn askew() -> Transform {
    Transform::at([-30.0, 5.0]).with_rotation(40.0).with_scale(2.0).with_mirrored(true)
}

/// One trigger is at `first`, and another is askew and tinted.
fn played(effect: Effect, first: Transform, tint: Color) -> Instance {
    let mut instance = Instance::new(effect, 7);
    instance.trigger(first);
    instance.trigger(Trigger::at(askew()).with_tint(tint));
    // The effect's own step, and then another.
    (0..40).for_each(|_| instance.step());
    instance.step_by(DT / 3.0);
    instance.update(DT * 1.5);
    instance
}

fn drawn(instance: &mut Instance) -> DrawData {
    let mut data = DrawData::new();
    instance.draw(&mut data);
    data
}

/// As it is, and with a game's own modifier after the others.
fn drawn_plain_and_hooked(plain: Effect, first: Transform, tint: Color) -> [DrawData; 2] {
    let mut hooked = plain.clone();
    hooked.emitters[0].modifiers.push(Idle {}.into());
    [plain, hooked].map(|effect| drawn(&mut played(effect, first, tint)))
}

#[test]
fn forces_act_alike_behind_a_games_own_modifier() {
    let gravity = r#"<gravity acceleration="30 200" local="true"/>"#;
    let drag = r#"<drag strength="2"/>"#;
    let lists = [
        [gravity, drag, ""],
        [drag, gravity, ""],
        [drag, gravity, drag],
        [gravity, r#"<drag strength="1..4"/>"#, ""],
        [gravity, drag, "<turbulence/>"],
        [gravity, "<face-velocity/>", ""],
    ];
    // Gravity is one vector only where the triggers are turned and scaled alike.
    for first in [Transform::at([10.0, 20.0]), askew()] {
        for start in [START, &START.replace(r#"mass="1..2""#, r#"mass="3""#)] {
            for forces in lists {
                let plain =
                    (*effect(&format!("<emitter {start}>{}</emitter>", forces.concat()))).clone();
                let mut hooked = plain.clone();
                hooked.emitters[0].modifiers.insert(0, Idle {}.into());
                let [plain, hooked] =
                    [plain, hooked].map(|effect| played(effect, first, Color::WHITE).particles());
                assert!(plain.len() > 50);
                assert_eq!(plain, hooked, "{forces:?}");
            }
        }
    }
}

#[test]
fn curves_give_the_same_sprites_before_a_games_own_modifier() {
    let size = r#"<size-over-life curve="0 0.25 smooth; 0.2 1; 1 0"/>"#;
    let colors = [
        "<color-over-life/>",
        "<opacity-over-life/>",
        "<opacity-over-life/><color-over-life/>",
        "<color-over-life/><opacity-over-life/>",
        r#"<color-over-life gradient="0 #ffffff; 0.5 #ff8000; 1 #0000ff00"/>"#,
    ];
    let starts =
        ["", r##"color="#ff0000..#00ff00" height="3..4""##, r#"space="local" pivot="0 1""#];
    for color in colors {
        for start in starts {
            for tint in [Color::WHITE, Color::new(0.5, 1.0, 0.25, 0.75)] {
                let plain =
                    (*effect(&format!("<emitter {START} {start}>{color}{size}</emitter>"))).clone();
                let [plain, hooked] =
                    drawn_plain_and_hooked(plain, Transform::at([10.0, 20.0]), tint);
                assert!(plain.sprites().len() > 50);
                assert_eq!(plain.sprites(), hooked.sprites(), "{color} {start} {tint}");
            }
        }
    }
}

#[test]
fn every_style_gives_the_same_sprites_before_a_games_own_modifier() {
    let looks = [
        r#"<flipbook cycles="2.5" random-start="true"/>"#,
        r#"<flipbook mode="rate" rate="9" hold-last="true"/>"#,
        r#"<flipbook mode="random"/>"#,
        r#"<random-flip vertical="0.3"/>"#,
        r#"<trail/><face-velocity stretch="0.1" offset="30"/>"#,
        // They come to rest, and keep facing the way that they went.
        r#"<drag strength="90"/><trail/><face-velocity/>"#,
        r#"<size-over-life curve="1..2 to -1..0.5" height="0 1; 1 3" mirror="true"/>"#,
        r#"<opacity-over-life curve="0.5..1"/>"#,
        r#"<rotation-over-life curve="0..40 plus 90..180"/>"#,
        r##"<end-color color="#ff0000..#00ff0080" per-channel="true"/>"##,
        r#"<erosion curve="0 to 0.5..1" softness="0.3"/>"#,
        "<color-by-speed/>",
        "<size-by-speed/>",
    ];
    let mut sheet = Texture::new("sheet", Image::soft_dot());
    sheet.columns = 4;
    sheet.rows = 2;
    let all = looks.concat();
    for look in looks.into_iter().chain([&*all]) {
        for start in ["", r##"space="local" pivot="0 1" color="#ff0000..#00ff00" height="3..4""##] {
            let xml = format!(
                "<emitter {START} {start}><color-over-life/>{look}<size-over-life/></emitter>"
            );
            let mut plain = (*effect(&xml)).clone();
            plain.textures.push(sheet.clone());
            plain.emitters[0].texture = "sheet".into();
            let tint = Color::new(0.5, 1.0, 0.25, 0.75);
            let [plain, hooked] = drawn_plain_and_hooked(plain, Transform::at([10.0, 20.0]), tint);
            assert!(plain.sprites().len() > 50);
            assert_eq!(plain.sprites(), hooked.sprites(), "{look} {start}");
        }
    }
}

#[test]
fn a_curve_before_any_other_look_gives_the_same_sprites_before_a_games_own_modifier() {
    let curves = [
        r#"<size-over-life curve="0 0.3; 0.4 1.7; 1 0"/>"#,
        r#"<opacity-over-life curve="0 0.3; 1 0.9"/>"#,
        r#"<color-over-life gradient="0 #ffffff; 0.5 #ff8000; 1 #0000ff00"/>"#,
    ];
    let others = [
        r#"<face-velocity stretch="0.1"/>"#,
        "<size-by-speed/>",
        "<random-flip/>",
        "<rotation-over-life/>",
        "<erosion/>",
        r##"<end-color color="#00ff0080"/>"##,
        "<color-by-speed/>",
    ];
    for curve in curves {
        for other in others.into_iter().chain(curves) {
            let plain = (*effect(&format!("<emitter {START}>{curve}{other}</emitter>"))).clone();
            let [plain, hooked] = drawn_plain_and_hooked(plain, Transform::IDENTITY, Color::WHITE);
            assert!(plain.sprites().len() > 50);
            assert_eq!(plain.sprites(), hooked.sprites(), "{curve} {other}");
        }
    }
}

#[test]
fn sprites_follow_their_curves() {
    let curves = r#"<size-over-life curve="0 1; 1 3"/><opacity-over-life curve="0 1; 1 0.5"/><color-over-life gradient="0 #ff0000; 1 #0000ff"/>"#;
    let mut instance = burst_of(40, r#"life="2" size="10" speed="0""#, curves);
    run(&mut instance, 0.5);
    let data = drawn(&mut instance);
    assert_eq!(data.sprites().len(), 40);
    for sprite in data.sprites() {
        assert_at(sprite.size, [15.0, 15.0], 1e-3);
        for (byte, share) in sprite.color.into_iter().zip([0.75, 0.0, 0.25, 0.875]) {
            assert_near(byte.into(), share * 255.0, 0.5);
        }
    }
}
