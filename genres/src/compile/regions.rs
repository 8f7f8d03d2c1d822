//! A scene's regions and spawn points.

use tercio_sim::Fx;
use tercio_sim::rules::{Region, Relations, Shape};

use super::Compiler;
use super::effects::granting;
use super::setup::Lineage;
use crate::SpawnPoint;
use crate::yaml::Node;

impl<'a> Compiler<'a> {
    pub(super) fn regions(&mut self, lineage: &Lineage<'a>) -> Vec<Region> {
        self.refuse_repeats(lineage.all("Regions"), "Name");
        lineage.all("Regions").filter_map(|node| self.region(node)).collect()
    }

    pub(super) fn spawn_points(&mut self, lineage: &Lineage<'a>) -> Vec<SpawnPoint> {
        let point = |node: &'a Node| SpawnPoint {
            name: node["Name"].string(),
            position: node["Position"].point().unwrap_or_default(),
            tags: self.ids(&node["Tags"]),
        };
        lineage.all("SpawnPoints").map(point).collect()
    }

    fn region(&mut self, node: &'a Node) -> Option<Region> {
        let (filter, player) =
            (self.filter(&node["Filter"], Relations::ANY), self.id(&node["Player"]));
        let effect = granting(self.ids(&node["GrantedTags"]));
        let effect =
            self.generated_effect(&format!("region {}", node["Name"].text()?), effect, node.at)?;
        let (origin, shape) = match node["Shape"].text()? {
            "Box" => {
                let degrees = turn_degrees(&node["Orientation"]).unwrap_or_default();
                ("Origin", Shape::Box { half_extents: node["HalfExtents"].point()?, degrees })
            }
            "Capsule" => {
                ("P0", Shape::Capsule { to: node["P1"].point()?, radius: node["Radius"].number()? })
            }
            _ => ("Origin", Shape::Circle(node["Radius"].number()?)),
        };
        let max_occupants = node["Filter"]["MaxResults"].whole().filter(|&most| most > 0);
        Some(Region { origin: node[origin].point()?, shape, player, filter, max_occupants, effect })
    }
}

/// How far a quaternion turns the x axis toward the y axis.
fn turn_degrees(quaternion: &Node) -> Option<Fx> {
    let [x, y, z, w] = quaternion.items() else { return None };
    let (x, y, z, w) = (x.number()?, y.number()?, z.number()?, w.number()?);
    let radians = ((w * z + x * y) * 2.into()).atan2(w * w + x * x - y * y - z * z);
    Some((radians * 180.into() / Fx::PI).snap())
}
