//! `peffect convert`.

use std::path::{Path, PathBuf};

use clap::Args;
use particles::{Diagnostic, Effect, Limits, Loaded, Loader, Severity};

use super::{Failure, Outcome, cannot_write, tell, wrong_call};
use crate::editor::naming::unique_name;
use crate::images::load_texture;

/// Rewrites an effect as a .peffect file of the current version
#[derive(Args)]
pub struct Convert {
    /// The effect
    file: PathBuf,
    /// The file to write
    #[arg(short, long, value_name = "OUT.peffect")]
    output: PathBuf,
    /// A picture for the emitters that name none
    #[arg(long, value_name = "IMAGE")]
    texture: Option<PathBuf>,
}

impl Convert {
    pub fn run(self, loader: &Loader) -> Outcome {
        if !self.output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("peffect")) {
            return Err(wrong_call(format!("`{}` must end in .peffect", self.output.display())));
        }
        let Loaded { mut effect, diagnostics, .. } = loader.open(&self.file)?;
        if effect.validate(&Limits::HIGHEST).iter().any(Diagnostic::is_error) {
            return Err(Failure::Input(diagnostics));
        }
        // What errors are left are unknown elements, which are saved back for a game that knows them.
        for mut diagnostic in diagnostics {
            diagnostic.severity = Severity::Warning;
            tell(diagnostic);
        }
        if let Some(picture) = &self.texture {
            give_texture(&mut effect, picture)?;
        }
        effect.save(&self.output).map_err(|error| cannot_write(&self.output, &error))
    }
}

fn give_texture(effect: &mut Effect, picture: &Path) -> Outcome {
    let mut texture = load_texture(picture)?;
    texture.name =
        unique_name(&texture.name, effect.textures.iter().map(|other| other.name.as_str()));
    let mut is_used = false;
    for emitter in effect.emitters.iter_mut().filter(|emitter| emitter.texture.get().is_none()) {
        emitter.texture = texture.name.as_str().into();
        is_used = true;
    }
    if is_used {
        effect.textures.push(texture);
    } else {
        tell(
            Diagnostic::warning("not used: every emitter has a texture").in_file(picture.display()),
        );
    }
    Ok(())
}
