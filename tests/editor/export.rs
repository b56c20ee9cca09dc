//! The Export dialog.

use egui::{Key, Role};

use crate::driver::{CTRL, Driver};

#[test]
fn the_dialog_previews_keeps_its_settings_in_the_effect_and_writes_the_files() {
    let mut driver = Driver::drawing().with("<emitter/>");
    driver.key(CTRL, Key::E);
    driver.click(Role::CheckBox, "Set Export size");
    driver.click(Role::CheckBox, "Set Export frames");
    driver.type_number("Export frames", "4");
    driver.wait_until(|driver| driver.shows("4 frames of 128x128"));

    driver.press("Export…");
    let (sheet, atlas) = (driver.path("sheet.png"), driver.path("sheet.json"));
    driver.pick(&driver.path("sheet"));
    driver.wait_until(|driver| atlas.exists() && !driver.shows("Exporting"));
    assert_eq!(image::image_dimensions(sheet).unwrap(), (256, 256));
    assert!(driver.effect().to_xml().contains(r#"<export frames="4" size="128 128"/>"#));
}

#[test]
fn cancelling_writes_nothing() {
    let mut driver = Driver::drawing().with(r#"<emitter/><export frames="10000" size="64 64"/>"#);
    driver.key(CTRL, Key::E);
    driver.press("Export…");
    driver.pick(&driver.path("sheet.png"));
    driver.press("Cancel");
    assert!(!driver.shows("Exporting") && !driver.path("sheet.png").exists());
}
