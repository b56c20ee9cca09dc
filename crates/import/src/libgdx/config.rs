//! One emitter as libGDX has it: y is up, angles run anticlockwise, and times are in milliseconds.

use particles::{Animated, Color, Curve, Diagnostic, Gradient, Keyable, Range, Track};

use super::lines::{Lines, choose};

pub struct Config<'a> {
    pub name: &'a str,
    pub delay: Option<Range>,
    pub duration: Range,
    pub fewest: f32,
    pub most: f32,
    pub emission: Animated,
    pub life: Animated,
    /// Whether each particle draws its own life. Otherwise a whole cycle shares one.
    pub is_life_independent: bool,
    pub life_offset: Option<Animated>,
    pub offset: [Range; 2],
    pub shape: Shape,
    pub spawn_size: [Animated; 2],
    pub width: Animated,
    pub height: Option<Animated>,
    pub velocity: Option<Animated>,
    pub angle: Option<Animated>,
    pub rotation: Option<Animated>,
    /// Wind and gravity, which are velocities.
    pub drift: [Option<Animated>; 2],
    pub tint: Gradient,
    pub opacity: Animated,
    pub options: Options,
    pub pictures: Vec<&'a str>,
}

#[derive(Clone, Copy)]
pub enum Shape {
    Point,
    Line,
    Square,
    Ellipse,
    /// Between these angles, as they are on screen.
    Edge(Range),
}

pub struct Options {
    pub attached: bool,
    pub continuous: bool,
    pub aligned: bool,
    pub additive: bool,
    pub behind: bool,
    pub premultiplied: bool,
    pub sprites: Sprites,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sprites {
    Single,
    Random,
    Animated,
}

impl<'a> Config<'a> {
    /// The fields are read in the order in which they are written here, which is the file's.
    pub fn read(lines: &mut Lines<'a>) -> Result<Self, Diagnostic> {
        let offset = |lines: &mut Lines<'a>, title: &str| -> Result<Range, Diagnostic> {
            Ok(if_active(lines.header(title)?, scaled)?
                .map_or_else(Range::default, |value| value.low))
        };
        Ok(Self {
            name: lines.name(),
            delay: if_active(lines.header("Delay")?, low)?,
            duration: low(lines.header("Duration")?)?,
            fewest: lines.header("Count")?.number("min")?.trunc(),
            most: lines.number("max")?.trunc(),
            emission: scaled(lines.header("Emission")?)?,
            life: scaled(lines.header("Life")?)?,
            is_life_independent: lines.optional_flag("independent")?.unwrap_or(false),
            life_offset: {
                let life_offset = if_active(lines.header("Life Offset")?, scaled)?;
                lines.optional_flag("independent")?;
                life_offset
            },
            offset: [offset(lines, "X Offset")?, offset(lines, "Y Offset")?],
            shape: shape(lines.header("Spawn Shape")?)?,
            spawn_size: [
                scaled(lines.header("Spawn Width")?)?,
                scaled(lines.header("Spawn Height")?)?,
            ],
            width: if lines.optional_header("Scale") {
                scaled(lines)?
            } else {
                scaled(lines.header("X Scale")?)?
            },
            height: if lines.optional_header("Y Scale") { if_active(lines, scaled)? } else { None },
            velocity: if_active(lines.header("Velocity")?, scaled)?,
            angle: if_active(lines.header("Angle")?, scaled)?,
            rotation: if_active(lines.header("Rotation")?, scaled)?,
            drift: [
                if_active(lines.header("Wind")?, scaled)?,
                if_active(lines.header("Gravity")?, scaled)?,
            ],
            tint: tint(lines.header("Tint")?)?,
            opacity: {
                let mut opacity = scaled(lines.header("Transparency")?)?;
                opacity.relative = false;
                opacity
            },
            options: options(lines.header("Options")?)?,
            pictures: if lines.optional_header("Image Path") {
                lines.paths()
            } else {
                lines.header("Image Paths")?.paths()
            },
        })
    }
}

fn if_active<T>(
    lines: &mut Lines<'_>,
    read: fn(&mut Lines<'_>) -> Result<T, Diagnostic>,
) -> Result<Option<T>, Diagnostic> {
    lines.flag("active")?.then(|| read(lines)).transpose()
}

fn low(lines: &mut Lines<'_>) -> Result<Range, Diagnostic> {
    Ok(Range::new(lines.number("lowMin")?, lines.number("lowMax")?))
}

fn scaled(lines: &mut Lines<'_>) -> Result<Animated, Diagnostic> {
    let mut value = Animated::between(
        low(lines)?,
        Range::new(lines.number("highMin")?, lines.number("highMax")?),
    );
    value.relative = lines.flag("relative")?;
    let shares = lines.list("scaling", 1)?;
    let curve: Curve = along_timeline(lines, shares)?;
    Ok(value.along(curve))
}

fn tint(lines: &mut Lines<'_>) -> Result<Gradient, Diagnostic> {
    let channels = lines.list("colors", 3)?;
    let colors = channels
        .as_chunks()
        .0
        .iter()
        .map(|&[r, g, b]| Color::from_bytes(Color::new(r, g, b, 1.0).to_bytes()));
    along_timeline(lines, colors.collect())
}

fn along_timeline<T: Keyable>(
    lines: &mut Lines<'_>,
    values: Vec<T>,
) -> Result<Track<T>, Diagnostic> {
    let times = lines.list("timeline", 1)?;
    if times.len() != values.len() {
        return Err(lines.error(format!(
            "the curve before this has {} values and {} times",
            values.len(),
            times.len()
        )));
    }
    Ok(Track::new(times.into_iter().map(|time| time.clamp(0.0, 1.0)).zip(values)))
}

fn shape(lines: &mut Lines<'_>) -> Result<Shape, Diagnostic> {
    let shapes = [
        ("point", Shape::Point),
        ("line", Shape::Line),
        ("square", Shape::Square),
        ("ellipse", Shape::Ellipse),
    ];
    let shape = lines.value("shape", |text| choose(text, &shapes))?;
    if !matches!(shape, Shape::Ellipse) {
        return Ok(shape);
    }
    let is_edge = lines.flag("edges")?;
    // Its "top" is the lower half.
    let sides = [("both", [0.0, 360.0]), ("top", [0.0, 179.0]), ("bottom", [181.0, 360.0])];
    let [from, to] = lines.value("side", |text| choose(text, &sides))?;
    Ok(if is_edge { Shape::Edge(Range::new(from, to)) } else { shape })
}

fn options(lines: &mut Lines<'_>) -> Result<Options, Diagnostic> {
    let modes =
        [("single", Sprites::Single), ("random", Sprites::Random), ("animated", Sprites::Animated)];
    Ok(Options {
        attached: lines.flag("attached")?,
        continuous: lines.flag("continuous")?,
        aligned: lines.flag("aligned")?,
        additive: lines.flag("additive")?,
        behind: lines.flag("behind")?,
        premultiplied: lines.optional_flag("premultipliedAlpha")?.unwrap_or(false),
        sprites: lines
            .optional("spriteMode", |text| choose(text, &modes))?
            .unwrap_or(Sprites::Single),
    })
}
