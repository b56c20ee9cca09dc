use particles::{Blend, Mode};
use peffect_import::{Format, Importer};

use crate::support::{Folder, aged, assert_near, binary_plist, exact, pex, play, plist, warnings};

const THROWN: &str = "angle=90 speed=100 gravityx=40 gravityy=60";

#[test]
fn y_is_down_in_a_pex_and_up_in_a_plist() {
    assert_near(aged(&exact(pex(THROWN)), 1.0).position, [20.0, 130.0], 0.6);
    assert_near(aged(&exact(plist(THROWN)), 1.0).position, [20.0, -130.0], 0.6);
    let reversed = exact(plist(&format!("{THROWN} yCoordFlipped=-1")));
    assert_near(aged(&reversed, 1.0).position, [-20.0, 130.0], 0.6);
}

#[test]
fn a_flagged_pex_is_reported_and_can_be_read_with_y_up() {
    let (folder, file) = (Folder::new(), pex(&format!("{THROWN} yCoordFlipped=1")));
    assert!(folder.open(&file).may_be_y_up);
    let turned = Importer::default()
        .with_y_up(true)
        .read(file.as_bytes(), folder.path("effect.pex"))
        .unwrap();
    assert_eq!(warnings(&turned), "");
    assert_near(aged(&turned, 1.0).position, [20.0, -130.0], 0.6);
}

#[test]
fn a_binary_plist_is_the_same_as_its_xml() {
    let nested = plist::Value::Array(vec![plist::Value::Array(vec![1.into()])]);
    let binary = exact(binary_plist(THROWN, [("metaData", nested)]));
    assert_eq!((binary.format, binary.effect), (Format::Plist, exact(plist(THROWN)).effect));
}

#[test]
fn an_orbit_starts_on_the_left_and_turns_toward_the_files_own_y() {
    let orbit = "emitterType=1 maxRadius=100 minRadius=20 rotatePerSecond=90 speed=999";
    assert_near(aged(&exact(pex(orbit)), 2.0).position, [60.0, 0.0], 0.1);
    assert_near(aged(&exact(pex(orbit)), 1.0).position, [0.0, -80.0], 0.1);
    assert_near(aged(&exact(plist(orbit)), 1.0).position, [0.0, 80.0], 0.1);
    assert_near(
        aged(&exact(plist(&format!("{orbit} minRadius=-1"))), 1.0).position,
        [0.0, 100.0],
        0.1,
    );
}

#[test]
fn tangential_acceleration_turns_toward_the_files_own_y() {
    let [down, up] =
        [pex, plist].map(|file| aged(&exact(file("speed=1000 tangentialAcceleration=20")), 1.0));
    assert_near([down.position[1], up.position[1]], [10.0, -10.0], 0.3);
}

#[test]
fn size_colour_and_clockwise_rotation_go_from_start_to_end() {
    let ramps = "finishParticleSize=50 rotationStart=10 rotationEnd=90 finishColorRed=0.2 startColorBlue=0 finishColorAlpha=0";
    // The picture is 20×10, which Starling keeps and cocos2d-x makes square.
    for (file, height) in [(pex(ramps), 10.0), (plist(ramps), 20.0)] {
        let particle = aged(&exact(file), 1.0);
        assert_near(
            [particle.size[0], particle.size[1], particle.rotation],
            [20.0, height, 30.0],
            0.01,
        );
        assert_near(particle.color.channels(), [0.8, 1.0, 0.25, 0.75], 0.003);
    }
    assert_eq!(aged(&exact(plist("finishParticleSize=-1")), 2.0).size, [10.0; 2]);
}

#[test]
fn each_channel_has_its_own_draw() {
    let varied = "maxParticles=400 startColorRed=0.5 startColorGreen=0.5 startColorVarianceRed=0.5 startColorVarianceGreen=0.5";
    let particles = play(&exact(pex(varied)), 0.5);
    assert!(particles.iter().any(|particle| particle.color.r > particle.color.g + 0.5));
    assert!(particles.iter().any(|particle| particle.color.g > particle.color.r + 0.5));
}

#[test]
fn a_clamped_draw_keeps_its_mean_and_is_reported() {
    let opened = Folder::new()
        .open(plist("startParticleSize=0 startParticleSizeVariance=40 finishParticleSize=-1"));
    // Half of the draws are 0, and the others are 20 on average.
    assert_eq!(opened.effect.emitters[0].size.at(0.5), 10.0);
    assert!(warnings(&opened).contains("size varies past its limits"));
}

#[test]
fn blend_factors_become_modes_and_only_the_inexact_ones_warn() {
    let cases = [
        ("770", "1", Blend::Add, true),
        ("SOURCE_ALPHA", "772", Blend::Add, true),
        ("770", "771", Blend::Normal, true),
        ("775", "1", Blend::Screen, true),
        ("774", "771", Blend::Multiply, true),
        ("775", "771", Blend::Normal, false),
        ("2", "1", Blend::Add, false),
    ];
    for (source, destination, blend, is_exact) in cases {
        let opened = Folder::new()
            .open(pex(&format!("blendFuncSource={source} blendFuncDestination={destination}")));
        assert_eq!(
            (opened.effect.emitters[0].blend, opened.diagnostics.is_empty()),
            (blend, is_exact),
            "{source}"
        );
    }
}

#[test]
fn the_rate_is_the_count_over_the_life_and_no_life_is_a_burst() {
    assert_eq!(play(&exact(plist("maxParticles=400.7")), 2.0).len(), 200);
    // One frame fills the pool, and half of the draws have no life.
    let burst = exact(plist(
        "maxParticles=400 particleLifespan=0 particleLifespanVariance=9000 duration=0.01",
    ));
    assert_eq!((burst.effect.mode, play(&burst, 0.1).len()), (Mode::Once, 200));
}

#[test]
fn what_is_dropped_is_named() {
    assert!(warnings(&Folder::new().open(pex("fadeInTime=2"))).contains("`fadeInTime`"));
    assert!(warnings(&Folder::new().open(plist("emissionRate=77"))).contains("`emissionRate`"));
}

#[test]
fn a_random_end_colour_leaves_the_opacity_alone() {
    let file = pex(
        "startColorAlpha=0.4 finishColorAlpha=0.4 finishColorRed=0.5 finishColorVarianceRed=0.5",
    );
    assert_near([aged(&exact(file), 3.0).color.a], [0.4], 0.001);
}
