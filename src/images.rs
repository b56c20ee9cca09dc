//! Picture files, on their way to becoming textures.

use std::fmt::Display;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use particles::{Diagnostic, Image, Limits, Texture};

/// The endings of the picture files that can be read.
pub const EXTENSIONS: [&str; 7] = ["png", "jpg", "jpeg", "webp", "tga", "bmp", "gif"];

/// A picture file as a texture that is named after it.
pub fn load_texture(path: &Path) -> Result<Texture, Diagnostic> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let image = load(path).map_err(|cause| Diagnostic::error(cause).in_file(path.display()))?;
    Ok(Texture::new(name, image))
}

fn load(path: &Path) -> Result<Image, String> {
    let unreadable = |error: &dyn Display| format!("cannot read it as a picture: {error}");
    let limits = Limits::HIGHEST;
    if path.metadata().map_err(|error| unreadable(&error))?.len() > limits.file_bytes as u64 {
        return Err(format!("the file is over the limit of {} MiB", limits.file_bytes >> 20));
    }
    let bytes = std::fs::read(path).map_err(|error| unreadable(&error))?;
    // TGA has no signature, so its name has to tell.
    let format = image::guess_format(&bytes).or_else(|_| ImageFormat::from_path(path));
    let format =
        format.map_err(|_| "it is not a PNG, JPEG, WebP, TGA, BMP or GIF picture".to_owned())?;
    if format == ImageFormat::Png {
        return Image::from_png(bytes).map_err(|error| error.to_string());
    }

    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(|error| unreadable(&error))?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > limits.texture_side {
        return Err(format!(
            "{width}×{height} is over the limit of {} px a side",
            limits.texture_side
        ));
    }
    let orientation = decoder.orientation().map_err(|error| unreadable(&error))?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(|error| unreadable(&error))?;
    picture.apply_orientation(orientation);
    let rgba = picture.into_rgba8();
    Image::from_rgba(rgba.width(), rgba.height(), &rgba).map_err(|error| error.to_string())
}

/// One flipbook with a frame from each file, in the order of the numbers in their names.
pub fn pack_frames(paths: &[PathBuf]) -> Result<Texture, Diagnostic> {
    /// Clear pixels around each frame, so that filtering does not mix it with the next.
    const GUTTER: u32 = 2;

    let mut paths: Vec<&PathBuf> = paths.iter().take(Texture::MOST_FRAMES).collect();
    paths.sort_by_key(|path| (path.as_os_str().len(), path.as_os_str()));
    let textures: Vec<Texture> =
        paths.iter().map(|path| load_texture(path)).collect::<Result<_, _>>()?;
    let sizes =
        || textures.iter().map(|texture| texture.image.size().map(|side| side + 2 * GUTTER));
    let area: f64 = sizes().map(|[width, height]| f64::from(width) * f64::from(height)).sum();
    let width = sizes().map(|[width, _]| width).fold((area.sqrt() * 1.2) as u32, u32::max);

    let (mut corners, mut cursor, mut height) = (Vec::new(), [0, 0], 0);
    for [across, down] in sizes() {
        if cursor[0] + across > width {
            cursor = [0, height];
        }
        corners.push(cursor.map(|part| part + GUTTER));
        (cursor[0], height) = (cursor[0] + across, height.max(cursor[1] + down));
    }
    let largest = Limits::HIGHEST.texture_side;
    if width.max(height) > largest {
        return Err(Diagnostic::error(format!(
            "together the frames are over the limit of {largest} px a side"
        )));
    }

    let (mut sheet, mut frames) = (image::RgbaImage::new(width, height), Vec::new());
    for (texture, [x, y]) in textures.iter().zip(corners) {
        let frame = image::load_from_memory(texture.image.png())
            .map_err(|error| Diagnostic::error(error.to_string()))?;
        image::imageops::replace(&mut sheet, &frame.to_rgba8(), x.into(), y.into());
        frames.push([x, y, frame.width(), frame.height()].map(|part| part as f32));
    }
    let image = Image::from_rgba(width, height, &sheet)
        .map_err(|error| Diagnostic::error(error.to_string()))?;
    let stem = textures
        .first()
        .map_or("", |first| first.name.trim_end_matches(|c: char| !c.is_alphabetic()));
    Ok(Texture::new(if stem.is_empty() { "frames" } else { stem }, image).with_frames(frames))
}
