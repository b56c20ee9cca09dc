//! A few small pictures that guard the look. `UPDATE_SNAPSHOTS=1` writes them again.

use egui::{Rect, Role, vec2};
use egui_kittest::{SnapshotOptions, image_snapshot_options};

use crate::driver::Driver;

fn compare(driver: &mut Driver, name: &str, part: Rect) {
    driver.harness.remove_cursor();
    driver.harness.run_steps(30);
    let whole = driver.harness.render().expect("a working device");
    let [x, y, width, height] =
        [part.left(), part.top(), part.width(), part.height()].map(|side| side as u32);
    // Other GPUs round the edges of shapes a little differently.
    let options = SnapshotOptions::new().threshold(2.0).max_failed_pixels(40);
    image_snapshot_options(
        &image::imageops::crop_imm(&whole, x, y, width, height).to_image(),
        name,
        &options,
    );
}

#[test]
fn the_panels_keep_their_look_in_both_themes() {
    let mut driver = Driver::drawing().with(
        r##"<emitter name="Flames" start="0.5" duration="2" rate="50" color="#ff8030"><burst time="1"/>
              <size-over-life curve="0 0.4 smooth; 0.25 1 smooth; 1 0"/><color-over-life gradient="0 #fff; 0.4 #ffb030; 1 #f000"/>
            </emitter>"##,
    );
    driver.click(Role::TextInput, "Filter");
    driver.enter("over life");
    driver.wait_until(|driver| !driver.harness.ctx.has_requested_repaint());
    let grid = Rect::from_min_size(
        driver.rect(Role::TextInput, "Filter").left_top() - vec2(8.0, 8.0),
        vec2(325.0, 380.0),
    );
    let timeline = Rect::from_min_size(
        driver.rect(Role::Button, "Restart").left_top() - vec2(8.0, 8.0),
        vec2(720.0, 110.0),
    );
    compare(&mut driver, "grid-dark", grid);
    compare(&mut driver, "timeline-dark", timeline);
    driver.palette("light theme");
    compare(&mut driver, "grid-light", grid);
}
