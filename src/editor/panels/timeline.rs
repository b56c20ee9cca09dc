//! The transport, a bar for each emitter, and a playhead over a graph of the live count.

use egui::{
    Align, Align2, CursorIcon, Layout, Mesh, Pos2, Rect, Response, Role, Sense, Shape, Ui,
    WidgetInfo, pos2, vec2,
};
use egui_material_icons::icons::{
    ICON_PAUSE, ICON_PLAY_ARROW, ICON_REPLAY, ICON_SKIP_NEXT, ICON_SKIP_PREVIOUS,
};
use particles::{Burst, Effect, Emitter, Mode, Range};

use crate::editor::command::Command;
use crate::editor::model::Address;
use crate::editor::session::Session;
use crate::editor::theme::{self, ROW, SPACE};
use crate::editor::widgets::{self, Numeric, clipped_text, command_button, icon, padded, set_hint};

const NAMES: f32 = 120.0;
const RULER: f32 = 44.0;

/// From seconds to the screen.
#[derive(Clone, Copy)]
struct Axis {
    left: f32,
    width: f32,
    seconds: f32,
}

impl Axis {
    fn x(self, time: f32) -> f32 {
        self.left + time.min(self.seconds) / self.seconds * self.width
    }

    fn time(self, x: f32) -> f32 {
        (x - self.left) / self.width * self.seconds
    }

    /// The seconds between marks that are at least `points` apart.
    fn tick(self, points: f32) -> f32 {
        widgets::round_step(points * self.seconds / self.width)
    }
}

pub fn show(ui: &mut Ui, session: &mut Session) {
    padded(ui, |ui| ui.horizontal(|ui| transport(ui, session)));
    let area = ui.available_rect_before_wrap();
    // The scale holds still while a bar is dragged, although that changes the effect's length.
    let id = ui.make_persistent_id("seconds");
    let held = ui
        .data(|data| data.get_temp(id))
        .filter(|_| ui.input(|input| input.pointer.any_down()) && ui.rect_contains_pointer(area));
    let seconds = held.unwrap_or_else(|| session.tab().preview.span());
    ui.data_mut(|data| data.insert_temp(id, seconds));
    let axis = Axis {
        left: area.left() + NAMES,
        width: (area.width() - NAMES - 4.0 * SPACE).max(1.0),
        seconds,
    };

    // A drag starts the survey over in every frame, so it waits for the end of one.
    if !session.is_pointer_down && session.tab_mut().preview.survey() {
        ui.ctx().request_repaint();
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ruler(ui, session, axis);
    let effect = session.tab().effect();
    let (is_child, round) = (effect.sub_emitters(), effect.emission_time());
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        ROW,
        effect.emitters.len(),
        |ui, rows| {
            for index in rows {
                let track =
                    Track { effect: &effect, index, axis, is_child: is_child[index], round };
                ui.push_id(index, |ui| track.show(ui, session));
            }
        },
    );

    let time = session.tab().preview.time() as f32;
    let x = axis.x(if time > seconds + 1e-4 { time % seconds } else { time });
    ui.painter().vline(x, area.y_range(), (1.5, theme::of(ui).text));
    let head = [vec2(-5.0, 0.0), vec2(5.0, 0.0), vec2(0.0, 7.0)]
        .map(|corner| pos2(x, area.top()) + corner);
    ui.painter().add(Shape::convex_polygon(head.to_vec(), theme::of(ui).text, egui::Stroke::NONE));
}

fn transport(ui: &mut Ui, session: &mut Session) {
    let play = if session.tab().preview.playing { ICON_PAUSE } else { ICON_PLAY_ARROW };
    let buttons = [
        (Command::Restart, ICON_REPLAY),
        (Command::StepBack, ICON_SKIP_PREVIOUS),
        (Command::PlayPause, play),
        (Command::StepForward, ICON_SKIP_NEXT),
    ];
    for (command, symbol) in buttons {
        command_button(ui, session, &command, icon(symbol), false);
    }
    let preview = &mut session.tab_mut().preview;
    let mut time = (preview.time() * 100.0).round() as f32 / 100.0;
    let times = Numeric {
        slider: Range::new(0.0, preview.span()),
        ..Numeric::new(Range::new(0.0, 3600.0), "s")
    };
    if times.show(ui, 64.0, "Time", &mut time) {
        preview.playing = false;
        preview.seek_time(time.into());
    }
    if preview.is_replaying() {
        ui.add(egui::Spinner::new().size(12.0));
    }

    let has_room = ui.available_width() > 340.0;
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let mut labelled = |name: &str, tip: &str, numeric: Numeric, value: &mut f32| {
            let changed = ui.available_width() > 56.0 && numeric.show(ui, 52.0, name, value);
            if has_room {
                ui.weak(name.trim_start_matches("Preview ").replace("speed", "Speed"))
                    .on_hover_text(tip);
                ui.add_space(SPACE);
            }
            changed
        };
        let mut seed = preview.staging.seed as f32;
        let seeds = Numeric {
            whole: true,
            slider: Range::new(0.0, 100.0),
            ..Numeric::new(Range::new(0.0, 1e6), "")
        };
        labelled("Seed", "Another seed gives other random particles.", seeds, &mut seed);
        preview.staging.seed = seed as u32;
        let speeds =
            Numeric { slider: Range::new(0.05, 4.0), ..Numeric::new(Range::new(0.01, 20.0), "×") };
        labelled("Preview speed", "How fast the preview plays.", speeds, &mut preview.speed);
        let mut span = preview.span();
        let spans =
            Numeric { slider: Range::new(0.1, 30.0), ..Numeric::new(Range::new(0.1, 600.0), "s") };
        if labelled("Span", "How much time the timeline shows.", spans, &mut span) {
            preview.chosen_span = Some(span);
        }
    });
}

fn ruler(ui: &mut Ui, session: &mut Session, axis: Axis) {
    let (palette, preview) = (theme::of(ui), &mut session.tab_mut().preview);
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), RULER));
    let rect = Rect::from_x_y_ranges(axis.left..=axis.left + axis.width, row.y_range());
    let response = ui.interact(rect, ui.make_persistent_id("ruler"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Playhead"));
    if response.hovered() {
        set_hint(ui.ctx(), "Drag to scrub. The graph is the live count.");
    }
    scrub(&response, axis, preview);

    let painter = ui.painter();
    painter.rect_filled(rect, theme::ROUNDING, palette.well);
    let rate = preview.instance.step_rate() as f32;
    let count_at =
        |x: f32| preview.counts.get((axis.time(x) * rate).round() as usize).copied().unwrap_or(0);
    let columns = || (0..axis.width as u32).map(|column| axis.left + column as f32);
    let most = columns().map(count_at).max().unwrap_or(0);
    let mut graph = Mesh::default();
    for x in columns() {
        let top = rect.bottom() - (RULER - 17.0) * count_at(x) as f32 / most.max(1) as f32;
        graph.add_colored_rect(
            Rect::from_min_max(pos2(x, top), pos2(x + 1.0, rect.bottom())),
            palette.accent.gamma_multiply(0.4),
        );
    }
    painter.add(graph);
    let peak = row
        .with_min_x(row.left() + 3.0 * SPACE)
        .with_max_x(rect.left())
        .with_min_y(row.bottom() - ROW);
    clipped_text(
        ui,
        peak,
        &format!("Peak {}", widgets::counted(most, "")),
        theme::small(),
        palette.faint,
    );

    let tick = axis.tick(64.0);
    for time in (0..=(axis.seconds / tick) as u32).map(|number| number as f32 * tick) {
        painter.vline(axis.x(time), rect.y_range(), (1.0, palette.line));
        if axis.x(time) + 34.0 < rect.right() {
            let text = format!("{} s", widgets::rounded(time, 3));
            painter.text(
                pos2(axis.x(time) + SPACE, rect.top() + 2.0),
                Align2::LEFT_TOP,
                text,
                theme::small(),
                palette.faint,
            );
        }
    }
}

fn scrub(response: &Response, axis: Axis, preview: &mut crate::editor::preview::Preview) {
    let is_held = response.is_pointer_button_down_on() || response.clicked();
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| is_held) {
        preview.playing = false;
        let step = (axis.time(pointer.x).clamp(0.0, axis.seconds)
            * preview.instance.step_rate() as f32)
            .round() as u64;
        if step != preview.step() {
            preview.seek(step);
        }
    }
}

/// One emitter's row.
struct Track<'a> {
    effect: &'a Effect,
    index: usize,
    axis: Axis,
    is_child: bool,
    /// The effect's emission time.
    round: f32,
}

impl Track<'_> {
    fn emitter(&self) -> &Emitter {
        &self.effect.emitters[self.index]
    }

    /// When it stops emitting, unless it starts over.
    fn end(&self) -> f32 {
        let emitter = self.emitter();
        let otherwise = match self.effect.mode {
            _ if self.is_child => emitter.start + 1.0,
            Mode::Continuous => f32::INFINITY,
            _ => self.round.max(emitter.start),
        };
        emitter.duration.or(emitter.period).map_or(otherwise, |duration| emitter.start + duration)
    }

    fn show(&self, ui: &mut Ui, session: &mut Session) {
        let (palette, address) = (theme::of(ui), Address::Emitter(self.index));
        let (title, is_selected) = (
            address.title(self.effect),
            session.tab().document.selection.emitter() == Some(self.index),
        );
        let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Row, true, format!("{title} track")));
        if is_selected {
            ui.painter().rect_filled(row, 0, palette.header);
        }
        let name =
            row.with_min_x(row.left() + 3.0 * SPACE).with_max_x(self.axis.left - 2.0 * SPACE);
        clipped_text(
            ui,
            name,
            &title,
            theme::body(),
            if is_selected { palette.text } else { palette.label },
        );
        self.paint_bars(ui, row);
        let is_touched = self.bar(ui, session, row, &title) | self.bursts(ui, session, row, &title);
        if !is_selected && (is_touched || response.clicked()) {
            session.commands.push(Command::Select(address));
        }
    }

    fn bar_rect(&self, row: Rect, start: f32, end: f32) -> Rect {
        Rect::from_x_y_ranges(
            self.axis.x(start)..=self.axis.x(end).max(self.axis.x(start) + 3.0),
            row.shrink(5.0).y_range(),
        )
    }

    /// The first stretch of emission, and fainter, those that repeat it.
    fn paint_bars(&self, ui: &Ui, row: Rect) {
        let (emitter, end) = (self.emitter(), self.end());
        let color = theme::emitter_color(emitter);
        let is_steady = emitter.rate > 0.0 || emitter.by_distance > 0.0;
        let color = color.gamma_multiply(if !emitter.enabled {
            0.15
        } else if is_steady {
            1.0
        } else {
            0.4
        });
        let bar = self.bar_rect(row, emitter.start, end);
        if self.is_child {
            ui.painter().rect(
                bar,
                3,
                color.gamma_multiply(0.2),
                (1.0, color),
                egui::StrokeKind::Inside,
            );
            return;
        }
        ui.painter().rect_filled(bar, 3, color);
        let (loops, round) = (self.effect.mode == Mode::Loop, self.round + self.effect.pause);
        let until = if self.effect.mode == Mode::Once { self.round } else { f32::INFINITY }
            .min(self.axis.seconds);
        if let Some(period) = emitter
            .period
            .or(loops.then_some(round))
            .filter(|period| *period > self.axis.seconds / 200.0)
        {
            for shift in (1..)
                .map(|repeat| repeat as f32 * period)
                .take_while(|shift| emitter.start + shift < until)
            {
                ui.painter().rect_filled(
                    self.bar_rect(row, emitter.start + shift, end + shift),
                    3,
                    color.gamma_multiply(0.35),
                );
            }
        }
    }

    /// Gives whether it was touched.
    fn bar(&self, ui: &Ui, session: &mut Session, row: Rect, title: &str) -> bool {
        let (emitter, address) = (self.emitter(), Address::Emitter(self.index));
        let (bar, document) =
            (self.bar_rect(row, emitter.start, self.end()), &mut session.tab_mut().document);
        let edge = |x: f32| Rect::from_center_size(pos2(x, bar.center().y), vec2(10.0, ROW));
        let body = self.grip(ui, bar, &format!("{title} bar"), CursorIcon::Grab, emitter.start);
        let start = self.grip(
            ui,
            edge(bar.left()),
            &format!("{title} start"),
            CursorIcon::ResizeHorizontal,
            emitter.start,
        );
        let end = self.grip(
            ui,
            edge(bar.right()),
            &format!("{title} end"),
            CursorIcon::ResizeHorizontal,
            self.end().min(self.axis.seconds),
        );
        let tidy = |seconds: f32| widgets::rounded(seconds.max(0.0), 4);

        if let Some(time) = body.1 {
            document.set_named(address, "start", time);
        }
        if let Some(time) =
            start.1.map(|time| time.min(emitter.duration.map_or(f32::MAX, |_| self.end())))
        {
            document.edit("Change start", |effect| {
                let moved = &mut effect.emitters[self.index];
                (moved.duration, moved.start) =
                    (moved.duration.map(|_| tidy(self.end() - time)), time);
            });
        }
        if let Some(time) = end.1 {
            document.set_named(address, "duration", tidy(time - emitter.start));
        }
        if let Some(pointer) = body.0.interact_pointer_pos().filter(|_| body.0.double_clicked()) {
            let burst = Burst::of(30)
                .with_time(tidy(self.snapped(ui, self.axis.time(pointer.x)) - emitter.start));
            document.edit("Add burst", |effect| effect.emitters[self.index].bursts.push(burst));
        }
        [body.0, start.0, end.0].iter().any(|grip| grip.clicked() || grip.drag_started())
    }

    fn bursts(&self, ui: &Ui, session: &mut Session, row: Rect, title: &str) -> bool {
        let (emitter, palette, mut is_touched) = (self.emitter(), theme::of(ui), false);
        let diamond = |time: f32, size: f32| {
            let centre = pos2(self.axis.x(time), row.center().y);
            let corners: Vec<Pos2> = [[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]]
                .iter()
                .map(|[x, y]| centre + vec2(*x, *y) * size)
                .collect();
            ui.painter().add(Shape::convex_polygon(corners, palette.text, (1.0, palette.chrome)));
            centre
        };
        for (place, burst) in emitter.bursts.iter().enumerate() {
            let first = emitter.start + burst.time;
            let repeats =
                (1..=burst.repeats.min(100)).map(|repeat| first + repeat as f32 * burst.interval);
            repeats
                .take_while(|time| *time < self.axis.seconds.min(self.end()))
                .for_each(|time| _ = diamond(time, 3.5));
            let rect = Rect::from_center_size(diamond(first, 6.0), vec2(9.0, 11.0));
            let (grip, time) = self.grip(
                ui,
                rect,
                &format!("{title} burst {}", place + 1),
                CursorIcon::Grab,
                first,
            );
            if let Some(time) = time {
                let time = widgets::rounded((time - emitter.start).max(0.0), 4);
                session.tab_mut().document.set_named(
                    Address::Burst(self.index, place),
                    "time",
                    time,
                );
            }
            is_touched |= grip.clicked() || grip.drag_started();
        }
        is_touched
    }

    /// Something at `time` that drags. Gives its new time while it is dragged.
    fn grip(
        &self,
        ui: &Ui,
        rect: Rect,
        name: &str,
        cursor: CursorIcon,
        time: f32,
    ) -> (Response, Option<f32>) {
        let response = ui
            .interact(rect, ui.make_persistent_id(name), Sense::CLICK | Sense::DRAG)
            .on_hover_and_drag_cursor(cursor);
        response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, name));
        if response.hovered() {
            let on_child = "A sub-emitter's times count from when it is fired. Drag its bar, its ends or its bursts.";
            set_hint(
                ui.ctx(),
                if self.is_child {
                    on_child
                } else {
                    "Drag the bar, its ends or its bursts; Ctrl snaps. Double-click adds a burst."
                },
            );
        }
        if response.drag_started() {
            ui.data_mut(|data| data.insert_temp(response.id, time));
        }
        let start =
            ui.data(|data| data.get_temp::<f32>(response.id)).filter(|_| response.dragged());
        let moved = start
            .zip(response.total_drag_delta())
            .map(|(start, by)| self.snapped(ui, self.axis.time(self.axis.left + by.x) + start));
        (response, moved)
    }

    fn snapped(&self, ui: &Ui, time: f32) -> f32 {
        let step =
            self.axis.tick(if ui.input(|input| input.modifiers.command) { 16.0 } else { 1.0 });
        widgets::rounded((time / step).round() * step, 4).clamp(0.0, 1e5)
    }
}
