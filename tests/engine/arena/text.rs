//! Pieces of a scenario's text.

/// A placement of one soldier with 100 Health, 10 damage a second, speed 3 and range 1, unless
/// `overrides` says otherwise.
pub fn soldier(id: &str, player: &str, position: &str, overrides: &str) -> String {
    format!(
        "\n  - {{Controller: Soldier, InstanceId: {id}, Player: {player}, Position: {position}, \
         AttributeOverrides: {{<<: {{MaxHealth: 100, Health: 100, AttackDamage: 10, AttackSpeed: 1, \
         MoveSpeed: 3, AttackRange: 1, Radius: 0.5, SightRange: 10}}, {overrides}}}}}"
    )
}

/// Such soldiers, with the placement's `Count` and the like in `layout`.
pub fn block(id: &str, player: &str, position: &str, layout: &str) -> String {
    soldier(id, player, position, "").replacen("Position:", &format!("{layout}, Position:"), 1)
}

/// A `Map` value with a wall in each cell that passes.
pub fn drawn(width: i32, height: i32, is_wall: impl Fn(i32, i32) -> bool) -> String {
    let row = |y| (0..width).map(|x| if is_wall(x, y) { '@' } else { '.' }).collect::<String>();
    format!("{{Rows: {:?}}}", (0..height).map(row).collect::<Vec<_>>())
}

/// A document that follows the placements: a soldier with one more tag.
pub fn tagged(name: &str, tag: &str) -> String {
    format!(
        "\n---\n$schema: gameplay_controller.json\nOwnerActor: {{ActorID: {name}}}\n\
         Extends: Soldier\nOwnedTags: [{tag}]"
    )
}
