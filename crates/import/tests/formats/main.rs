//! Small files of each format, played. Expected values come from the formats' own equations.

mod designer;
mod hostile;
mod libgdx;
mod pictures;
mod pixi;
mod spellings;
mod support;
