use std::sync::Arc;

use egui::{Key, Role};
use particles::Instance;

use crate::driver::Driver;

/// With a timeline of 4 s. Gives the points on screen of a second, too.
fn timeline(content: &str) -> (Driver, f32) {
    let mut driver = Driver::new().with(content);
    driver.type_number("Span", "4");
    let second = driver.rect(Role::Slider, "Playhead").width() / 4.0;
    (driver, second)
}

fn played(driver: &Driver, seed: u64, seconds: f32) -> u64 {
    let mut instance = Instance::new(Arc::clone(&driver.effect()), seed);
    instance.seek(seconds);
    instance.state_hash()
}

#[test]
fn scrubbing_either_way_shows_what_playing_would() {
    let (mut driver, second) =
        timeline(r#"<emitter rate="500" life="1..2" speed="9..99"><wind/></emitter>"#);
    let zero = driver.rect(Role::Slider, "Playhead").left_center() + egui::vec2(1.0, 0.0);
    for time in [3.0, 0.75, 2.0] {
        driver.drag(zero, [time * second - 1.0, 0.0]);
        assert_eq!(
            driver.tab_mut().preview.instance.state_hash(),
            played(&driver, 0, time),
            "{time}"
        );
    }
    driver.type_number("Seed", "7");
    assert_eq!(driver.tab_mut().preview.instance.state_hash(), played(&driver, 7, 2.0));
}

#[test]
fn the_transport_plays_steps_and_restarts_at_its_speed() {
    let (mut driver, _) = timeline(r#"<emitter rate="60" life="9"/>"#);
    for key in [Key::Period, Key::Period, Key::Period, Key::Comma] {
        driver.tap(key);
    }
    assert_eq!(driver.tab().preview.instance.particle_count(), 2);
    driver.type_number("Preview speed", "0.5");
    driver.press("Play or pause");
    let before = driver.tab().preview.step();
    driver.harness.run_steps(20);
    assert_eq!(driver.tab().preview.step() - before, 10);
    driver.tap(Key::Space);
    driver.press("Restart");
    assert_eq!((driver.tab().preview.step(), driver.tab().preview.playing), (0, false));
}

#[test]
fn a_bar_its_ends_and_its_bursts_drag() {
    let (mut driver, second) =
        timeline(r#"<emitter name="A" start="1" duration="1"><burst time="0.25"/></emitter>"#);
    let drag = |driver: &mut Driver, part: &str, seconds: f32| {
        driver.drag(
            driver.rect(Role::Slider, &format!("A {part}")).center(),
            [seconds * second, 0.0],
        );
        let emitter = driver.emitter();
        (emitter.start, emitter.duration, emitter.bursts[0].time)
    };
    assert_eq!(drag(&mut driver, "bar", 0.5), (1.5, Some(1.0), 0.25));
    assert_eq!(drag(&mut driver, "start", -1.0), (0.5, Some(2.0), 0.25));
    assert_eq!(drag(&mut driver, "end", 0.5), (0.5, Some(2.5), 0.25));
    assert_eq!(drag(&mut driver, "burst 1", 0.25), (0.5, Some(2.5), 0.5));
    driver.click_at(driver.rect(Role::Slider, "A bar").center(), egui::PointerButton::Primary, 2);
    assert_eq!(driver.emitter().bursts[1].time, 1.25);
}

#[test]
fn the_graph_holds_the_live_count_of_each_step_and_then_the_editor_sleeps() {
    let (mut driver, _) = timeline(r#"<emitter rate="60" life="1"/>"#);
    driver.harness.remove_cursor();
    driver.wait_until(|driver| !driver.harness.ctx.has_requested_repaint());
    assert_eq!([30, 60, 240].map(|step| driver.tab().preview.counts[step]), [30, 60, 60]);
    let asked_for = driver.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay;
    assert_eq!(asked_for, std::time::Duration::MAX);
}

#[test]
fn a_continuous_effect_of_only_a_burst_is_shown_again() {
    let mut driver = Driver::new().with(r#"<emitter life="1"><burst count="5"/></emitter>"#);
    driver.type_number("Time", "3.9");
    assert_eq!(driver.tab().preview.instance.particle_count(), 0);
    driver.tap(Key::Space);
    driver.harness.run_steps(20);
    assert_eq!(driver.tab().preview.instance.particle_count(), 5);
}
