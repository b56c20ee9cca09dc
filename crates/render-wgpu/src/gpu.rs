//! A device without a window.

use std::fmt;

/// Why nothing could be drawn or read back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GpuError(pub(crate) String);

impl fmt::Display for GpuError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for GpuError {}

/// A device and its queue.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Gpu {
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// Wraps a device that the caller has opened.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self { device: device.clone(), queue: queue.clone() }
    }

    /// Opens the best adapter, with no display. `WGPU_BACKEND` chooses the back end.
    ///
    /// # Errors
    /// If there is no adapter, not even a software one.
    pub fn headless() -> Result<Self, GpuError> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|_| {
            GpuError(
                "there is no graphics adapter; a software one, such as Mesa's lavapipe, will do"
                    .into(),
            )
        })?;
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("peffect"),
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|error| GpuError(format!("the graphics adapter cannot be opened: {error}")))?;
        Ok(Self { device, queue })
    }
}
