//! Does what the page asks, as far as its seat allows.

use tercio_genres::input::Pointer;
use tercio_sim::{AbilityRef, Command, Entity, Fx, Mode, Target, Vec2};

use super::Session;
use crate::request::Request;
use crate::show::Subject;
use crate::{Failure, Lens};

impl Session<'_> {
    pub(super) fn obey(&mut self, request: Request) -> Result<(), Failure> {
        self.has_news |= !matches!(request, Request::Ready);
        let (world, has_clock) = (self.subject.world(), self.subject.shared_clock().is_none());
        let (lens, now) = (Lens::new(world, self.eyes), world.tick());
        match (request, &mut self.desk) {
            (Request::Ready, _) => self.guest.iter_mut().for_each(|guest| guest.is_ready = true),
            (Request::Quit, _) => self.wants_to_quit = true,
            (Request::Play { playing }, _) if has_clock => {
                if playing
                    && matches!(&self.subject, Subject::Replay(it, _) if *it.replay().ticks().end() == now)
                {
                    self.seek(0);
                }
                self.clock.set_playing(playing);
            }
            (Request::Play { playing }, Some(_)) => {
                if let Subject::Seat(seat) = &mut self.subject {
                    seat.set_shared_clock(playing);
                }
            }
            (Request::Speed { speed }, _) if has_clock => self.clock.set_speed(speed),
            (Request::Seek { tick }, None) => self.seek(tick),
            (Request::Step { ticks }, None) => {
                self.clock.set_playing(false);
                if ticks == 1 {
                    self.step()?;
                } else {
                    self.seek(now.saturating_add_signed(ticks));
                }
            }
            (Request::Watch { player }, _) if self.subject.player().is_none() => {
                self.eyes = player.filter(|&player| world.team_of(player).is_some());
                self.frames.jump();
            }
            (Request::Side { side }, _) => {
                if let Subject::Evidence(evidence) = &mut self.subject {
                    evidence.turn_to(side);
                    self.frames.jump();
                }
            }
            (Request::Select { units }, desk) => {
                let mut units: Vec<_> = units.into_iter().filter_map(|id| lens.find(id)).collect();
                units.sort_unstable();
                match desk {
                    Some(desk) => desk.select(world, units),
                    None => self.inspected = units,
                }
            }
            (Request::Point { at, unit }, Some(desk)) => {
                let [x, y] = at.map(|axis| {
                    Fx::from_millionths((f64::from(axis.clamp(-1e6, 1e6)) * 1e6) as i64)
                });
                desk.point_at(Pointer {
                    point: world.rules().setup().map.clamp(Vec2::new(x, y)),
                    entity: unit.and_then(|id| lens.find(id)).unwrap_or_default(),
                });
            }
            (Request::Input { device, input, value }, Some(desk)) => {
                desk.set(world, &device, &input, value)
            }
            (Request::Choose { ability }, Some(desk)) => desk.choose(world, ability),
            (Request::Decree { ability }, _) => {
                self.command(Vec::new(), AbilityRef::Id(ability), Mode::Now, None)
            }
            (Request::Cancel { unit, ability, place }, _) => {
                if let Some(unit) = lens.find(unit) {
                    let place = place.map(|place| Fx::from_int(place.into()));
                    self.command(vec![unit], AbilityRef::Id(ability), Mode::Cancel, place);
                }
            }
            _ => {}
        }
        self.send_commands();
        Ok(())
    }

    fn seek(&mut self, tick: u32) {
        let Subject::Replay(playback, _) = &mut self.subject else { return };
        let ticks = playback.replay().ticks();
        if let Err(error) = playback.seek(tick.clamp(*ticks.start(), *ticks.end())) {
            self.tell(error.to_string());
        }
        self.frames.jump();
    }

    fn command(&mut self, units: Vec<Entity>, ability: AbilityRef, mode: Mode, value: Option<Fx>) {
        if let (Some(player), Subject::Seat(seat)) = (self.subject.player(), &mut self.subject) {
            seat.send(Command { player, units, ability, target: Target::None, value, mode });
        }
    }
}
