//! A pipeline for each kind of geometry and blending, made when it is first needed.

use std::collections::HashMap;

use particles::{Blend, Geometry, Sprite, Vertex};
use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState};

/// The render pass that a [`Renderer`](crate::Renderer) draws into. A colour format converts into one.
///
/// On a `Unorm` format, blending is in gamma space, as in most 2D engines and in the editor. On an
/// sRGB or a float format it is linear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    /// The colour attachment's format.
    pub format: wgpu::TextureFormat,
    /// Its samples for each pixel.
    pub samples: u32,
    /// The depth attachment's format, and the test that particles must pass. They write no depth.
    pub depth: Option<(wgpu::TextureFormat, wgpu::CompareFunction)>,
}

impl Target {
    /// Sets the samples for each pixel.
    pub fn with_samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }

    /// Sets the depth attachment's format and test.
    pub fn with_depth(self, format: wgpu::TextureFormat, test: wgpu::CompareFunction) -> Self {
        Self { depth: Some((format, test)), ..self }
    }

    pub(crate) fn is_linear(self) -> bool {
        use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        self.format.is_srgb() || matches!(self.format, Rgba16Float | Rgba32Float | Rg11b10Ufloat)
    }
}

impl From<wgpu::TextureFormat> for Target {
    fn from(format: wgpu::TextureFormat) -> Self {
        Self { format, samples: 1, depth: None }
    }
}

/// What tells one pipeline from another. Without a blend, it draws the overdraw.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Variant {
    is_sprites: bool,
    blend: Option<Blend>,
}

pub(crate) struct Pipelines {
    device: wgpu::Device,
    target: Target,
    shader: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    made: HashMap<Variant, wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, target: Target, groups: [&wgpu::BindGroupLayout; 2]) -> Self {
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("particles"),
            bind_group_layouts: &groups.map(Some),
            immediate_size: 0,
        });
        let shader = device.create_shader_module(wgpu::include_wgsl!("particles.wgsl"));
        Self { device: device.clone(), target, shader, layout, made: HashMap::new() }
    }

    pub fn get(&mut self, geometry: &Geometry, blend: Option<Blend>) -> &wgpu::RenderPipeline {
        let variant = Variant { is_sprites: matches!(geometry, Geometry::Sprites(_)), blend };
        if !self.made.contains_key(&variant) {
            self.made.insert(variant, self.make(variant));
        }
        &self.made[&variant]
    }

    fn make(&self, Variant { is_sprites, blend }: Variant) -> wgpu::RenderPipeline {
        const SPRITES: wgpu::VertexBufferLayout<'_> = wgpu::VertexBufferLayout {
            array_stride: size_of::<Sprite>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![
                0 => Float32x2, 1 => Float32x2, 2 => Float32, 3 => Unorm8x4, 4 => Uint32
            ],
        };
        const TRIANGLES: wgpu::VertexBufferLayout<'_> = wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4, 3 => Uint32],
        };
        let (entry_point, buffer, topology) = if is_sprites {
            ("sprite", SPRITES, wgpu::PrimitiveTopology::TriangleStrip)
        } else {
            ("triangle", TRIANGLES, wgpu::PrimitiveTopology::TriangleList)
        };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("particles"),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.shader,
                entry_point: Some(entry_point),
                compilation_options: wgpu::PipelineCompilationOptions::default(),
                buffers: &[Some(buffer)],
            },
            fragment: Some(wgpu::FragmentState {
                module: &self.shader,
                entry_point: Some(if blend.is_some() { "shade" } else { "heat" }),
                compilation_options: wgpu::PipelineCompilationOptions::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    format: self.target.format,
                    blend: Some(blend_state(blend.unwrap_or(Blend::Add))),
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            depth_stencil: self.target.depth.map(|(format, test)| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(false),
                depth_compare: Some(test),
                stencil: wgpu::StencilState::default(),
                bias: wgpu::DepthBiasState::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: self.target.samples,
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
    }
}

/// For a premultiplied source. Only normal blending covers anything, so only it changes alpha.
fn blend_state(blend: Blend) -> BlendState {
    let sum = |src_factor, dst_factor| BlendComponent {
        src_factor,
        dst_factor,
        operation: BlendOperation::Add,
    };
    let color = match blend {
        Blend::Add => sum(BlendFactor::One, BlendFactor::One),
        Blend::Multiply => sum(BlendFactor::Dst, BlendFactor::OneMinusSrcAlpha),
        Blend::Screen => sum(BlendFactor::One, BlendFactor::OneMinusSrc),
        _ => return BlendState::PREMULTIPLIED_ALPHA_BLENDING,
    };
    BlendState { color, alpha: sum(BlendFactor::Zero, BlendFactor::One) }
}
