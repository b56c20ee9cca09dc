//! The renderer inside a game's own frame, on each back end that the machine has.

use std::sync::{Arc, LazyLock};

use particles::{Blend, DrawData, Effect, Image, Material, Sprite, System, Texture, Units};
use peffect_render_wgpu::{Camera, Gpu, Renderer, Target, wgpu};
use wgpu::TextureFormat;

const SIDE: u32 = 64;
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

/// With the lowest limits that wgpu knows, which are those of WebGL 2.
static GPUS: LazyLock<Vec<Gpu>> = LazyLock::new(|| {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    let has = |backend| adapters.iter().any(|adapter| adapter.get_info().backend == backend);
    assert!(!adapters.is_empty(), "the render tests need an adapter");
    assert!(has(wgpu::Backend::Gl) || !cfg!(target_os = "linux"), "the render tests need EGL");
    let descriptor = wgpu::DeviceDescriptor {
        required_limits: wgpu::Limits {
            max_buffer_size: 32 << 20,
            ..wgpu::Limits::downlevel_webgl2_defaults()
        },
        ..Default::default()
    };
    let open = |adapter: &wgpu::Adapter| {
        let (device, queue) =
            pollster::block_on(adapter.request_device(&descriptor)).expect("a device");
        Gpu::new(&device, &queue)
    };
    adapters.iter().map(open).collect()
});

/// The bytes of a picture, in rows of `SIDE` pixels.
struct Picture(Vec<u8>);

impl Picture {
    fn at(&self, x: u32, y: u32) -> &[u8] {
        let pixel = self.0.len() / (SIDE * SIDE) as usize;
        &self.0[(y * SIDE + x) as usize * pixel..][..pixel]
    }
}

/// One pass on a clear target, whose depth starts at 0.5.
fn frame(gpu: &Gpu, target: Target, draw: impl FnOnce(&mut wgpu::RenderPass<'_>)) -> Picture {
    let size = wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 };
    let attachment = |format, sample_count, usage| {
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size,
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | usage,
            view_formats: &[],
        });
        texture.create_view(&wgpu::TextureViewDescriptor::default())
    };
    let drawn = |format| attachment(format, target.samples, wgpu::TextureUsages::empty());
    let color = attachment(target.format, 1, wgpu::TextureUsages::COPY_SRC);
    let samples = (target.samples > 1).then(|| drawn(target.format));
    let depth = target.depth.map(|(format, _)| drawn(format));

    let mut encoder = gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
    draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: samples.as_ref().unwrap_or(&color),
            depth_slice: None,
            resolve_target: samples.as_ref().map(|_| &color),
            ops: wgpu::Operations::default(),
        })],
        depth_stencil_attachment: depth.as_ref().map(|view| {
            wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.5),
                    store: wgpu::StoreOp::Store,
                }),
                stencil_ops: None,
            }
        }),
        ..Default::default()
    }));
    let row = SIDE * target.format.block_copy_size(None).expect("a colour format");
    let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: (row * SIDE).into(),
        usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
    let to = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    encoder.copy_texture_to_buffer(color.texture().as_image_copy(), to, size);
    gpu.queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., |mapped| mapped.expect("a mapping"));
    gpu.device.poll(wgpu::PollType::wait_indefinitely()).expect("a working device");
    Picture(buffer.get_mapped_range(..).expect("a mapping").to_vec())
}

fn prepared(gpu: &Gpu, target: Target, data: &DrawData) -> Renderer {
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, target);
    renderer.prepare(data);
    renderer
}

fn picture(gpu: &Gpu, target: Target, data: &DrawData, camera: Camera) -> Picture {
    frame(gpu, target, |pass| prepared(gpu, target, data).draw(pass, camera))
}

fn plain() -> Target {
    TextureFormat::Rgba8Unorm.into()
}

fn pixels() -> Camera {
    Camera::pixels([SIDE as f32; 2])
}

fn square(position: [f32; 2], side: f32, color: [u8; 4]) -> Sprite {
    Sprite { position, size: [side; 2], color, ..Sprite::default() }
}

fn solid(sprites: &[Sprite]) -> DrawData {
    let mut data = DrawData::new();
    data.push(0, &Arc::new(Material::new(Arc::default(), Blend::Normal)), sprites);
    data
}

/// With a white texture `t`.
fn effect(emitters: &str) -> Arc<Effect> {
    let xml = format!(r#"<effect version="1">{emitters}</effect>"#);
    let loaded = particles::Loader::default().read(xml.as_bytes()).expect("the test's file reads");
    Arc::new(loaded.effect.with_texture(Texture::new("t", Image::default())))
}

#[test]
fn any_colour_format_gets_the_colour() {
    let data = solid(&[square([32.0; 2], 64.0, [255, 128, 0, 255])]);
    for gpu in &*GPUS {
        let pixel =
            |format: TextureFormat| picture(gpu, format.into(), &data, pixels()).at(9, 9).to_vec();
        assert_eq!(pixel(TextureFormat::Bgra8Unorm), [0, 128, 255, 255]);
        assert_eq!(pixel(TextureFormat::Rgba8UnormSrgb), [255, 128, 0, 255]);
        // As half floats, 1 is 0x3c00, and 0.2159, which is sRGB's 128, is 0x32e8.
        assert!(matches!(pixel(TextureFormat::Rgba16Float)[..4], [0x00, 0x3c, 0xe7..=0xe9, 0x32]));
    }
}

#[test]
fn multisampling_covers_half_of_a_pixel_that_an_edge_halves() {
    let data = solid(&[square([16.5, 16.0], 16.0, RED)]);
    for gpu in &*GPUS {
        let picture = picture(gpu, plain().with_samples(4), &data, pixels());
        assert!(
            matches!(picture.at(8, 16), [127 | 128, 0, 0, 127 | 128]),
            "{:?}",
            picture.at(8, 16)
        );
    }
}

#[test]
fn particles_are_hidden_by_what_is_nearer() {
    let target = plain().with_depth(TextureFormat::Depth32Float, wgpu::CompareFunction::Less);
    let data = solid(&[square([0.0; 2], 2.0, RED), square([0.0; 2], 2.0, GREEN)]);
    let at_depth = |z: f32| {
        Camera::from_matrix([
            [1.0, 0.0, 0.0, 0.0],
            [0.0, 1.0, 0.0, 0.0],
            [0.0; 4],
            [0.0, 0.0, z, 1.0],
        ])
    };
    for gpu in &*GPUS {
        // The second covers the first, since that writes no depth.
        assert_eq!(picture(gpu, target, &data, at_depth(0.25)).at(9, 9), GREEN);
        assert_eq!(picture(gpu, target, &data, at_depth(0.75)).at(9, 9), CLEAR);
    }
}

#[test]
fn each_camera_of_a_frame_keeps_its_own_matrix() {
    let data = solid(&[square([8.0; 2], 8.0, RED)]);
    for gpu in &*GPUS {
        let mut renderer = prepared(gpu, plain(), &data);
        let picture = frame(gpu, plain(), |pass| {
            renderer.draw(pass, pixels());
            renderer.draw(pass, Camera::rectangle([-40.0, 0.0], [SIDE as f32; 2]));
        });
        assert_eq!([8, 28, 48].map(|x| picture.at(x, 8)), [RED, CLEAR, RED]);
    }
}

#[test]
fn a_game_draws_between_the_layers_of_one_effect() {
    let mut system = System::new();
    let emitters = r##"
        <emitter texture="t" color="#0000ff" size="8" layer="1"><burst count="1"/></emitter>
        <emitter texture="t" color="#ff0000" size="64"><burst count="1"/></emitter>"##;
    system.play(&effect(emitters), [32.0, 32.0]);
    for gpu in &*GPUS {
        let mut particles = prepared(gpu, plain(), system.draw());
        let mut game = prepared(gpu, plain(), &solid(&[square([32.0; 2], 24.0, GREEN)]));
        let picture = frame(gpu, plain(), |pass| {
            particles.draw_layers(pass, pixels(), ..1);
            game.draw(pass, pixels());
            particles.draw_layers(pass, pixels(), 1..);
        });
        assert_eq!([32, 24, 4].map(|x| picture.at(x, 32)), [BLUE, GREEN, RED]);
    }
}

#[test]
fn under_a_camera_in_metres_with_y_up_things_still_fall_down() {
    let (metres, mut system) = (Units::y_up(16.0), System::new());
    let falling = r##"<emitter texture="t" color="#ff0000" size="6" life="9">
        <burst count="1"/><gravity acceleration="0 64"/></emitter>"##;
    let id = system.play(&effect(falling), metres.to_pixels([1.0, 3.0]));
    system.get_mut(id).unwrap().seek(1.0);
    let camera = Camera::rectangle([0.0, 4.0], [4.0, -4.0]).in_units(metres);
    for gpu in &*GPUS {
        // It has fallen 32 px, which is from 3 m up to 1 m.
        assert_eq!(
            picture(gpu, plain(), system.draw_within(camera.view()), camera).at(16, 48),
            RED
        );
    }
}

#[test]
fn a_picture_is_uploaded_once_and_goes_with_its_last_effect() {
    let effect = effect(
        r#"<emitter texture="t"><burst count="1"/></emitter>
        <emitter texture="t" blend="add"><burst count="1"/></emitter>"#,
    );
    let mut system = System::new();
    let ids = [0.0, 9.0].map(|x| system.play(&effect, [x, 0.0]));
    let mut renderer = prepared(&GPUS[0], plain(), system.draw());
    assert_eq!(renderer.picture_count(), 1);

    drop(effect);
    for (id, left) in ids.into_iter().zip([1, 0]) {
        system.remove(id);
        system.update(0.0);
        renderer.prepare(system.draw());
        assert_eq!(renderer.picture_count(), left);
    }
}

#[test]
fn more_sprites_than_one_buffer_can_hold_are_all_drawn() {
    let mut sprites = vec![Sprite::default(); 1_250_000];
    assert!(size_of_val(&sprites[..]) as u64 > GPUS[0].device.limits().max_buffer_size);
    sprites[0] = square([8.0; 2], 8.0, RED);
    sprites.push(square([24.0, 8.0], 8.0, GREEN));
    let picture = picture(&GPUS[0], plain(), &solid(&sprites), pixels());
    assert_eq!([8, 24].map(|x| picture.at(x, 8)), [RED, GREEN]);
}
