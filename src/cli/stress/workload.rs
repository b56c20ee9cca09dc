//! The work that is measured, done as a game does it.

use std::sync::Arc;
use std::time::Instant;

use particles::{Color, Effect, Settings, System};
use peffect_render_wgpu::{Camera, Gpu, GpuError, Offscreen, Shading, wgpu};

use super::recording::Frame;
use crate::heap;

const SCREEN: [u32; 2] = [1280, 720];

#[derive(Clone)]
pub struct Workload {
    pub effect: Arc<Effect>,
    pub frames: u32,
    pub warmup: u32,
    pub instances: u32,
    pub triggers: u32,
    pub settings: Settings,
    /// Set if the frames are drawn.
    pub gpu: Option<Gpu>,
}

impl Workload {
    /// Tells effects apart by what is saved of them, without the export settings.
    pub fn effect_hash(&self) -> String {
        let mut effect = Effect::clone(&self.effect);
        effect.export = particles::Export::default();
        let fnv = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        format!("{:016x}", effect.to_xml().bytes().fold(0xcbf2_9ce4_8422_2325, fnv))
    }

    pub fn start(&self) -> Result<Game<'_>, GpuError> {
        let mut system = System::new();
        *system.settings_mut() = self.settings;
        system.settings_mut().catch_up = 1.0;
        for _ in 0..self.instances {
            system.add(&self.effect);
        }
        let target = self.gpu.as_ref().map(|gpu| Offscreen::new(gpu, SCREEN, Shading::Gamma));
        Ok(Game { workload: self, system, target: target.transpose()? })
    }
}

pub struct Game<'a> {
    workload: &'a Workload,
    system: System,
    target: Option<Offscreen>,
}

impl Game<'_> {
    pub fn frame(&mut self) -> Frame {
        let mut lap = Instant::now();
        let mut milliseconds =
            || std::mem::replace(&mut lap, Instant::now()).elapsed().as_secs_f64() * 1e3;
        self.fire_triggers();
        self.system.update((self.workload.effect.step_rate as f32).recip());
        let update_ms = milliseconds();
        let data = std::hint::black_box(self.system.draw());
        let fill_ms = milliseconds();
        let draw_ms = self.target.as_mut().zip(self.workload.gpu.as_ref()).map(|(target, gpu)| {
            let camera = Camera::pixels(SCREEN.map(|side| side as f32));
            target.render(data, camera, Color::new(0.0, 0.0, 0.0, 1.0));
            _ = gpu.device.poll(wgpu::PollType::wait_indefinitely());
            milliseconds()
        });
        let heap_bytes = heap::usage().map(|usage| usage.bytes);
        Frame { update_ms, fill_ms, draw_ms, particles: self.system.particle_count(), heap_bytes }
    }

    fn fire_triggers(&mut self) {
        let each = self.workload.triggers as usize;
        for (number, (_, instance)) in self.system.iter_mut().enumerate() {
            for trigger in instance.trigger_count()..each {
                instance.trigger(place(number * each + trigger));
            }
        }
    }
}

/// The first copy stands in the middle of the screen, and the others spread evenly over it.
fn place(copy: usize) -> [f32; 2] {
    /// The plastic number's inverse and its square, whose multiples never clump.
    const STRIDES: [f64; 2] = [0.754_877_666, 0.569_840_291];
    [0, 1].map(|axis| (0.5 + copy as f64 * STRIDES[axis]).fract() as f32 * SCREEN[axis] as f32)
}
