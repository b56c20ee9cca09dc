struct View {
    matrix: mat4x4<f32>,
    // Not zero where the target holds linear light.
    is_linear: u32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;
// Left, top, right and bottom of each frame.
@group(1) @binding(2) var<uniform> frames: array<vec4<f32>, 1024>;

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) color: vec4<f32>,
    // The corners that sampling stays within, so that no frame shows its neighbour.
    @location(2) @interpolate(flat) inset: vec4<f32>,
    @location(3) @interpolate(flat) erosion: vec2<f32>,
}

fn erosion_of(bytes: u32) -> vec2<f32> {
    return vec2(f32(bytes & 0xffu), f32((bytes >> 8u) & 0xffu)) / 255.0;
}

@vertex
fn sprite(
    @builtin(vertex_index) index: u32,
    @location(0) position: vec2<f32>,
    @location(1) size: vec2<f32>,
    @location(2) degrees: f32,
    @location(3) color: vec4<f32>,
    @location(4) frame_and_erosion: u32,
) -> Fragment {
    let corner = vec2(f32(index & 1u), f32(index >> 1u));
    let offset = (corner - 0.5) * size;
    // A GPU's sine is exact only near zero.
    let angle = (fract(degrees / 360.0 + 0.5) - 0.5) * 6.2831853;
    let turned = offset * cos(angle) + vec2(-offset.y, offset.x) * sin(angle);
    let frame = frames[frame_and_erosion & 0x3ffu];
    let half_texel = 0.5 / vec2<f32>(textureDimensions(picture));

    return Fragment(
        view.matrix * vec4(position + turned, 0.0, 1.0),
        mix(frame.xy, frame.zw, corner),
        color,
        vec4(frame.xy + half_texel, frame.zw - half_texel),
        erosion_of(frame_and_erosion >> 16u),
    );
}

@vertex
fn triangle(
    @location(0) position: vec2<f32>,
    @location(1) uv: vec2<f32>,
    @location(2) color: vec4<f32>,
    @location(3) erosion: u32,
) -> Fragment {
    let anywhere = vec4(-1e30, -1e30, 1e30, 1e30);
    return Fragment(view.matrix * vec4(position, 0.0, 1.0), uv, color, anywhere, erosion_of(erosion));
}

fn to_linear(srgb: vec3<f32>) -> vec3<f32> {
    return select(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, srgb <= vec3(0.04045));
}

// The picture is premultiplied, and so is the result.
@fragment
fn shade(in: Fragment) -> @location(0) vec4<f32> {
    var texel = textureSample(picture, picture_sampler, min(max(in.uv, in.inset.xy), in.inset.zw));
    var tint = in.color.rgb;
    if view.is_linear != 0u {
        texel = vec4(to_linear(texel.rgb / max(texel.a, 1e-4)) * texel.a, texel.a);
        tint = to_linear(tint);
    }
    let threshold = in.erosion.x;
    let softness = in.erosion.y;
    let left = (texel.a - threshold * (1.0 + softness) + softness) / max(softness, 1.0 / 255.0);
    return texel * vec4(tint, 1.0) * in.color.a * select(1.0, saturate(left), threshold > 0.0);
}

// Added up, this goes from black through red and yellow to white at 64 layers.
@fragment
fn heat() -> @location(0) vec4<f32> {
    return vec4(32.0, 10.0, 4.0, 0.0) / 255.0;
}
