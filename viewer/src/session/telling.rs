//! What the page is sent as the match goes on: frames, panels, notices and the graphs' samples.

use serde_json::{Value, json};
use tercio_genres::input::Desk;
use tercio_genres::presentation::Measure;
use tercio_genres::view::decimal;
use tercio_replay::Playback;
use tercio_sim::rules::Id;
use tercio_sim::{Entity, Outcome};
use tungstenite::Message;

use super::{Session, text};
use crate::show::Subject;
use crate::{Highlights, Lens, bar, inspector};

impl Session<'_> {
    pub(super) fn current_notice(&self) -> Option<String> {
        match &self.subject {
            Subject::Seat(seat) => seat.notice(),
            Subject::Replay(playback, _) => replay_notice(playback),
            Subject::Evidence(_) => None,
        }
    }

    pub(super) fn send_samples(&mut self) {
        let (Subject::Replay(_, graphs), Some(guest)) = (&mut self.subject, &mut self.guest) else {
            return;
        };
        let fresh = &graphs.samples()[guest.samples_sent..];
        if !fresh.is_empty() {
            guest.samples_sent += fresh.len();
            guest.page.send(text(&json!({"samples": fresh})));
        }
    }

    /// The map, and then the panels. The page answers the second with `Request::Ready`.
    pub(super) fn send_frame(&mut self) {
        let Some(mut guest) = self.guest.take() else { return };
        let lens = Lens::new(self.subject.world(), self.eyes);
        let selected = self.desk.as_ref().map_or(&self.inspected[..], Desk::selection);
        let is_fixed = self.desk.as_ref().is_some_and(|desk| !desk.can_select());
        let marked = if is_fixed { &[] } else { selected };
        let differing = self.subject.evidence().map_or(&[][..], |evidence| &evidence.differing);
        guest.page.send(Message::binary(
            self.frames.write(lens, Highlights { selected: marked, differing }),
        ));
        guest.page.send(text(&json!({"panels": self.panels(lens, selected)})));
        self.messages.clear();
        (guest.is_ready, self.has_news) = (false, false);
        self.guest = Some(guest);
    }

    fn panels(&self, lens: Lens, selected: &[Entity]) -> Value {
        let (world, names) = (lens.world, lens.world.rules().names());
        let counters = |player| {
            let counter = |it: &Measure| {
                let (value, limit) = (it.value(world, player), it.limit(world, player));
                json!({"name": it.name, "value": decimal(value), "limit": limit.map(decimal)})
            };
            let all = &self.subject.scenario().presentation.counters;
            lens.is_privy_to(world.commander(player))
                .then(|| all.iter().map(counter).collect::<Value>())
        };
        let outcome = world.outcome().map(|outcome| match outcome {
            Outcome::Won(team) => json!({"winner": names.teams.name(team)}),
            Outcome::Draw | Outcome::TimedOut => json!({"winner": null}),
        });
        json!({
            "tick": world.tick(),
            "isPlaying": self.subject.shared_clock().unwrap_or(self.clock.is_playing()),
            "speed": self.clock.speed(),
            "eyes": self.eyes,
            "side": self.subject.evidence().map(|evidence| evidence.side),
            "counters": (0..names.players.len()).map(Id::from_index).map(counters).collect::<Value>(),
            "selection": inspector::describe(lens, selected, &self.subject.scenario().presentation.hidden_attributes),
            "desk": self.desk.as_ref().zip(self.eyes).map(|(desk, player)| bar::describe(desk, world, player)),
            "outcome": outcome,
            "notice": self.notice,
            "messages": self.messages,
        })
    }
}

fn replay_notice(playback: &Playback) -> Option<String> {
    if let tercio_replay::Ending::Damaged(damage) = playback.replay().ending() {
        return Some(format!("Shown up to its damage: {damage}"));
    }
    let notice =
        "Another behaviour version recorded this, so only its keyframes are as they were played.";
    playback.is_other_version().then(|| notice.into())
}
