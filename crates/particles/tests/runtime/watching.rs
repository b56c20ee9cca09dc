//! Files that change under a running game.

use std::time::Duration;

use particles::{LoadError, System, Watched};

fn file(size: &str) -> String {
    format!(
        r#"<effect version="1"><emitter life="99"><burst count="3"/><size-over-life curve="{size}"/></emitter></effect>"#
    )
}

/// What comes of the next few looks at the file.
fn settle(watched: &mut Watched, system: &mut System) -> Vec<Result<bool, LoadError>> {
    let look = |_| {
        std::thread::sleep(Duration::from_millis(110));
        watched.update(system)
    };
    (0..4).map(look).filter(|outcome| *outcome != Ok(false)).collect()
}

#[test]
fn a_save_changes_live_particles_and_a_broken_one_is_told_once_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.peffect");
    std::fs::write(&path, file("1")).unwrap();
    let (mut watched, mut system) = (Watched::open(&path).unwrap(), System::new());
    system.play(watched.effect(), [0.0, 0.0]);
    let widths = |system: &mut System| -> Vec<f32> {
        system.draw().sprites().iter().map(|sprite| sprite.size[0]).collect()
    };
    assert_eq!(widths(&mut system), [16.0; 3]);

    std::fs::write(&path, file("wide")).unwrap();
    let [Err(why)] = &settle(&mut watched, &mut system)[..] else { panic!("not one error") };
    assert!(why.to_string().contains("a.peffect:1:"), "{why}");
    assert_eq!(widths(&mut system), [16.0; 3]);

    std::fs::write(&path, file("2.5")).unwrap();
    assert_eq!(settle(&mut watched, &mut system), [Ok(true)]);
    assert_eq!(widths(&mut system), [40.0; 3]);
}
