//! What any widget can say in the status bar.

use egui::{Context, Id};

/// Shows `text` for a few seconds.
pub fn notify(context: &Context, text: impl Into<String>) {
    const SECONDS: f64 = 5.0;
    let until = context.time() + SECONDS;
    context.data_mut(|data| data.insert_temp(Id::unique("notice"), (text.into(), until)));
    context.request_repaint();
}

/// It goes at the first repaint after its time, so that an idle editor need not wake for it.
pub fn notice(context: &Context) -> Option<String> {
    let (text, until) =
        context.data(|data| data.get_temp::<(String, f64)>(Id::unique("notice")))?;
    (context.time() < until).then_some(text)
}

/// Says what the mouse can do where it is. Call it in every frame for which that holds.
pub fn set_hint(context: &Context, text: &'static str) {
    context.data_mut(|data| data.insert_temp(Id::unique("hint"), text));
}

pub fn hint(context: &Context) -> &'static str {
    context.data_mut(|data| data.remove_temp(Id::unique("hint"))).unwrap_or_default()
}

/// "1 particle", "12,345 particles".
pub fn counted(count: usize, noun: &str) -> String {
    let mut digits = count.to_string();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    let ending = if count == 1 || noun.is_empty() { "" } else { "s" };
    format!("{digits} {noun}{ending}").trim_end().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_grouped_in_threes() {
        let texts = [1, 999, 1000, 1_234_567].map(|count| counted(count, "step"));
        assert_eq!(texts, ["1 step", "999 steps", "1,000 steps", "1,234,567 steps"]);
    }
}
