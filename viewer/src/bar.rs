//! A player's desk as the page shows it: the ability bar, aiming, and refused orders.

use serde_json::{Value, json};
use tercio_genres::input::{Button, Desk, Stance};
use tercio_genres::view::AbilityView;
use tercio_sim::rules::{AbilityId, Id, PlayerId, TargetType};
use tercio_sim::{AbilityRef, Event, Fx, Origin, Refusal, Vec2, World};

use crate::point;

pub fn describe(desk: &Desk, world: &World, player: PlayerId) -> Value {
    let stance = match desk.stance() {
        Stance::Idle => json!({"type": "idle"}),
        Stance::Boxing(from) => json!({"type": "boxing", "from": point(from.point)}),
        Stance::Choosing(action) => json!({"type": "choosing", "action": action}),
        Stance::Aiming(ability) => {
            let site = site(world, player, ability, desk.pointer().point);
            json!({"type": "aiming", "ability": ability, "site": site})
        }
    };
    let button = |it: Button| json!({"ability": it.ability, "action": it.action});
    let mut decrees = AbilityView::all(world, world.commander(player));
    decrees.retain(|it| {
        let target_type = world.rules().ability_def(it.id).target_type;
        !it.is_passive && matches!(target_type, TargetType::None | TargetType::Any)
    });
    json!({
        "buttons": desk.bar(world).into_iter().map(button).collect::<Value>(),
        "decrees": decrees,
        "stance": stance,
        "pan": desk.pan(),
        "canSelect": desk.can_select(),
    })
}

/// Why the player's orders were refused in the last tick.
pub fn refusals(world: &World, player: PlayerId) -> impl Iterator<Item = String> {
    world.view(player).events().filter_map(|event| {
        let Event::Refused { ability, reason, origin, .. } = event else { return None };
        // Every button that is let go sends a release, whether or not anything waits for it.
        if origin == Origin::Task || reason == Refusal::NotActive {
            return None;
        }
        let reason = reason.describe(world.rules().names());
        Some(match ability {
            AbilityRef::Id(id) => {
                format!(
                    "{}: {reason}",
                    world.rules().definitions().abilities.get(id.index())?.display.name
                )
            }
            _ => reason,
        })
    })
}

/// Where the building that an ability makes would stand, and whether it is known to fit.
fn site(world: &World, player: PlayerId, ability: AbilityId, at: Vec2) -> Option<Value> {
    let kind = *world.rules().ability_def(ability).spawns().first()?;
    let site = world.rules().footprint_at(kind, at)?;
    let mut cells =
        (site.top..site.bottom).flat_map(|y| (site.left..site.right).map(move |x| (x, y)));
    let middle = Vec2::new(Fx::HALF, Fx::HALF);
    // Under fog, the answer would give away what stands there.
    let is_seen = cells.all(|(x, y)| world.sees_point(player, Vec2::new(x, y) + middle));
    Some(json!({
        "kind": kind,
        "bounds": [site.left, site.top, site.right, site.bottom],
        "fits": is_seen.then(|| world.can_place(kind, at)),
    }))
}
