//! A scene's players: their teams, commanders and bots.

use tercio_sim::rules::{
    ControllerDef, ControllerId, Id, MAX_PLAYERS, NameTable, PlayerDef, Victory,
};

use super::Compiler;
use super::controllers::Controllers;
use super::setup::Lineage;
use crate::yaml::Node;

impl<'a> Compiler<'a> {
    /// The players. A child scene's player replaces its parent's of the same name.
    pub(super) fn seats(&mut self, lineage: &Lineage<'a>) -> Vec<&'a Node> {
        for scene in &lineage.scenes {
            self.refuse_repeats(scene["Players"].items().iter(), "Name");
        }
        let mut seats: Vec<&Node> = Vec::new();
        for (name, node) in
            lineage.all("Players").filter_map(|node| Some((node["Name"].text()?, node)))
        {
            match self.names.players.id(name) {
                Ok(player) => seats[player.index()] = node,
                Err(_) if seats.len() == MAX_PLAYERS => {
                    self.error(node.at, format!("a match has at most {MAX_PLAYERS} players"));
                }
                Err(_) => {
                    self.names.players.intern(name);
                    seats.push(node);
                }
            }
        }
        for team in seats.iter().map(|seat| &seat["Team"]).filter(|team| !team.is_null()) {
            if seats.iter().any(|seat| seat["Team"].is_null() && seat["Name"].text() == team.text())
            {
                self.error(
                    team.at,
                    "a player of this name is a team alone; give both the same `Team`",
                );
            }
        }
        seats
    }

    pub(super) fn player(
        &mut self,
        node: &'a Node,
        lineage: &Lineage<'a>,
        controllers: &mut Controllers,
    ) -> Option<PlayerDef> {
        let team = self.names.teams.intern(node["Team"].text().or(node["Name"].text())?);
        let controller = match node["Commander"].given() {
            Some(name) => self.id(name)?,
            None => {
                let own = lineage
                    .all("Placements")
                    .filter(|it| it["Player"].text() == node["Name"].text());
                let mut kinds =
                    own.filter_map(|it| self.names.controllers.id(it["Controller"].text()?).ok());
                let wanted =
                    kinds.find_map(|kind| *controllers.commanders.get(usize::from(kind.0))?);
                wanted.unwrap_or_else(|| plain_commander(&mut self.names.controllers, controllers))
            }
        };
        let dice = node["Dice"].given().unwrap_or(&node["Name"]).string();
        Some(PlayerDef { team, commander: self.blueprint(node, controller, controllers), dice })
    }

    pub(super) fn bot(&mut self, node: &Node, known: Option<&[&str]>) -> Option<String> {
        let name = node.text()?;
        if let Some(known) = known.filter(|known| !known.contains(&name)) {
            let message = self.log.unknown("bot", name, known.iter().copied());
            self.error(node.at, message);
        }
        Some(name.to_owned())
    }

    pub(super) fn victory(&mut self, node: &Node) -> Victory {
        match (node.text(), self.names.teams.len()) {
            (Some("LastTeamStanding"), ..2) => {
                self.error(node.at, "`LastTeamStanding` needs two teams or more");
                Victory::None
            }
            (Some("None"), _) | (_, ..2) => Victory::None,
            _ => Victory::LastTeamStanding,
        }
    }
}

fn plain_commander(
    names: &mut NameTable<ControllerId>,
    controllers: &mut Controllers,
) -> ControllerId {
    let id = names.intern("(commander)");
    controllers.definitions.resize_with(names.len(), ControllerDef::default);
    id
}
