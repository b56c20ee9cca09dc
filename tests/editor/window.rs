//! The real program in a real window. It needs Xvfb, openbox and xdotool, which `scripts/test` installs.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// Killed when it goes out of scope.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Desktop {
    _processes: [Process; 2],
    display: String,
}

impl Desktop {
    fn start() -> Self {
        // Without `-noreset` it restarts whenever its only client leaves, and refuses the others meanwhile.
        let (server, number) = start_and_await_number(Command::new("Xvfb").args([
            "-noreset",
            "-displayfd",
            "1",
            "-screen",
            "0",
            "900x600x24",
        ]));
        let display = format!(":{number}");
        let (manager, _) = start_and_await_number(
            Command::new("openbox").args(["--startup", "echo 0"]).env("DISPLAY", &display),
        );
        Self { _processes: [manager, server], display }
    }

    fn editor(&self, home: &Path, file: Option<&Path>) -> Process {
        let mut command = Command::new(env!("CARGO_BIN_EXE_peffect"));
        command
            .args(file)
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env("XDG_DATA_HOME", home);
        Process(command.spawn().expect("the editor starts"))
    }

    fn xdotool(&self, arguments: &[&str]) -> String {
        let output = Command::new("xdotool").args(arguments).env("DISPLAY", &self.display).output();
        String::from_utf8_lossy(&output.expect("xdotool is installed").stdout).trim().to_owned()
    }

    fn await_title(&self, title: &str) {
        wait_until(title, || self.xdotool(&["getactivewindow", "getwindowname"]) == title);
    }

    /// For a key that does no harm twice: the first can come before the window listens.
    fn press_until_title(&self, key: &str, title: &str) {
        wait_until(title, || {
            self.xdotool(&["key", key, "sleep", "0.5", "getactivewindow", "getwindowname"]) == title
        });
    }
}

/// For a program that prints a number when it is ready, perhaps after other messages.
fn start_and_await_number(command: &mut Command) -> (Process, u32) {
    let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let mut process = Process(child.unwrap_or_else(|error| panic!("{command:?}: {error}")));
    let lines = BufReader::new(process.0.stdout.as_mut().expect("a pipe")).lines();
    let number = lines.map_while(Result::ok).find_map(|line| line.parse().ok());
    (process, number.unwrap_or_else(|| panic!("{command:?} ended")))
}

#[track_caller]
fn wait_until(what: &str, is_done: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_done() {
        assert!(started.elapsed() < Duration::from_secs(90), "never came: {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

#[test]
fn an_edit_survives_a_kill() {
    const ORIGINAL: &str = r#"<effect version="1"><emitter name="Doomed" rate="5"/></effect>"#;
    let (desktop, home) = (Desktop::start(), tempfile::tempdir().unwrap());
    let file = home.path().join("work.peffect");
    std::fs::write(&file, ORIGINAL).unwrap();

    let editor = desktop.editor(home.path(), Some(&file));
    desktop.await_title("work.peffect – Peffect");
    desktop.press_until_title("Delete", "• work.peffect – Peffect");
    wait_until("a recovery copy", || {
        let sessions = home.path().join("peffect/recovery").read_dir().unwrap();
        let mut files = sessions.flat_map(|session| session.unwrap().path().read_dir().unwrap());
        files.any(|file| file.unwrap().path().extension().is_some_and(|ending| ending == "peffect"))
    });
    drop(editor);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), ORIGINAL);

    let _editor = desktop.editor(home.path(), None);
    desktop.await_title("Untitled – Peffect");
    desktop.press_until_title("Return", "• work.peffect – Peffect");
    desktop.press_until_title("ctrl+s", "work.peffect – Peffect");
    assert_eq!(particles::Effect::load(&file).unwrap().emitters, []);
}
