use std::io::{Cursor, Write};

use base64::Engine;
use image::{ImageFormat, Rgba, RgbaImage};
use peffect_import::{Importer, Opened};
use serde_json::json;

use crate::support::{Folder, aged, libgdx, options, pex, pixi, solid, warnings};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn pixels(opened: &Opened) -> &[[u8; 4]] {
    opened.effect.textures[0].image.premultiplied()
}

pub fn base64_of_gzip(bytes: &[u8]) -> String {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(bytes).expect("memory");
    base64::engine::general_purpose::STANDARD.encode(gzip.finish().expect("memory"))
}

fn with_texture(name: &str) -> String {
    pixi(json!({"behaviors": [{"type": "textureSingle", "config": {"texture": name}}]}))
}

#[test]
fn png_and_tiff_are_embedded_with_and_without_gzip_and_wrapped_or_not() {
    for format in [ImageFormat::Png, ImageFormat::Tiff] {
        let mut file = Cursor::new(Vec::new());
        solid([2, 1], RED).write_to(&mut file, format).unwrap();
        for data in [
            base64_of_gzip(file.get_ref()),
            base64::engine::general_purpose::STANDARD.encode(file.get_ref()),
        ] {
            let wrapped = format!("{}\r\n\t{}", &data[..30], &data[30..]);
            let opened = Folder::new()
                .open(pex("texturename=a.png texturedata=DATA").replace("DATA", &wrapped));
            assert_eq!((warnings(&opened).as_str(), pixels(&opened)), ("", &[RED; 2][..]));
        }
    }
}

#[test]
fn a_path_from_another_machine_is_found_by_its_last_part() {
    let folder = Folder::new();
    for place in ["Fire Ball.png", "../up.png", "images/down.png"] {
        folder.picture(place, &solid([1, 1], RED));
    }
    for path in [
        r"C:\Users\art\fire ball.PNG",
        r"\Dev\data/up.png",
        "/C:/WINDOWS/down.png",
        r"images\down.png",
    ] {
        assert_eq!(pixels(&folder.open(libgdx(&[("Image Path", path.into())]))), [RED], "{path}");
    }
}

#[test]
fn a_missing_or_damaged_picture_gets_a_stand_in_until_one_is_chosen() {
    let folder = Folder::new();
    folder.write("broken.png", "not a picture");
    folder.picture("../../far/away.png", &solid([1, 1], RED));
    let chosen = Importer::default().with_texture(folder.path("../../far/away.png"));
    for file in [with_texture("gone.png"), with_texture("broken.png"), pex("texturedata=H4sIAAAA")]
    {
        let opened = folder.open(&file);
        assert!(
            opened.lacks_picture && warnings(&opened).contains("stands in"),
            "{}",
            warnings(&opened)
        );
        let located = chosen.read(file.as_bytes(), folder.path("a")).unwrap();
        assert_eq!((warnings(&located).as_str(), pixels(&located)), ("", &[RED][..]));
    }
}

#[test]
fn only_files_that_are_near_and_named_as_pictures_are_opened() {
    let folder = Folder::new();
    std::fs::copy(folder.path("dot.png"), folder.path("private.key")).unwrap();
    assert!(folder.open(with_texture("private.key")).lacks_picture);
    folder.picture("../../photos/private.png", &solid([1, 1], RED));
    assert!(folder.open(with_texture("../../photos/private.png")).lacks_picture);
}

#[test]
fn a_frame_of_a_sheet_is_set_upright_and_gets_its_trimmed_edges_back() {
    let folder = Folder::new();
    // Red is above blue on the page.
    let page = RgbaImage::from_fn(3, 3, |x, y| {
        Rgba(if x != 1 {
            [9; 4]
        } else if y == 0 {
            RED
        } else {
            BLUE
        })
    });
    folder.picture("images/page.png", &page);
    let frame = json!({"frame": {"x": 1, "y": 0, "w": 2, "h": 1}, "rotated": true,
        "spriteSourceSize": {"x": 1, "y": 0}, "sourceSize": {"w": 3, "h": 2}});
    folder.write(
        "images/sheet.json",
        &json!({"frames": {"gem.png": frame}, "meta": {"image": "page.png"}}).to_string(),
    );
    folder.write("images/pack.atlas", "\npage.png\nsize: 3, 3\ncoal\n  rotate: true\n  xy: 1, 0\n  size: 2, 1\n  orig: 3, 2\n  offset: 1, 0\n  index: -1\n");

    // pixi's was turned clockwise into the page, and libGDX's anticlockwise; that counts from the bottom.
    let clear = [0; 4];
    assert_eq!(
        pixels(&folder.open(with_texture("gem.png"))),
        [clear, RED, BLUE, clear, clear, clear]
    );
    assert_eq!(
        pixels(&folder.open(libgdx(&[("Image Path", "coal.png".into())]))),
        [clear, clear, clear, clear, BLUE, RED]
    );
}

#[test]
fn an_animation_holds_each_frame_for_its_count() {
    let folder = Folder::new();
    folder.picture("wide.png", &solid([40, 10], RED));
    let anim =
        json!({"framerate": 1, "textures": [{"texture": "dot.png", "count": 2}, "wide.png"]});
    let opened = folder
        .open(pixi(json!({"behaviors": [{"type": "animatedSingle", "config": {"anim": anim}}]})));
    assert_eq!(
        [0.5, 1.5, 2.5, 3.5].map(|age| aged(&opened, age).size[0].round()),
        [20.0, 20.0, 40.0, 40.0]
    );
}

#[test]
fn a_picture_gives_the_light_that_its_own_engine_would() {
    let folder = Folder::new();
    folder.picture("half.png", &solid([1, 1], [100, 100, 100, 128]));
    let source = |factor: u32| {
        pixels(&folder.open(pex(&format!("texturename=half.png blendFuncSource={factor}"))))[0]
    };
    assert_eq!([source(1), source(770)], [[50, 50, 50, 128], [25, 25, 25, 128]]);
    let premultiplied =
        libgdx(&[("Image Path", "half.png".into()), ("Options", options("premultipliedAlpha"))]);
    assert_eq!(pixels(&folder.open(premultiplied)), [[100, 100, 100, 128]]);
}
