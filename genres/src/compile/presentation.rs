//! Presentation documents, merged in the order of their packs.

use super::Compiler;
use super::scope::Scope;
use crate::presentation::{Look, Measure, Presentation};
use crate::schema::Kind;
use crate::yaml::Node;

impl<'a> Compiler<'a> {
    /// Looks, tags and what is hidden add up. Any other key replaces what came before.
    pub(super) fn presentation(&mut self) -> Presentation {
        self.scope = Scope::default();
        let mut entries: Vec<_> = self.library.all(Kind::Presentation).values().collect();
        entries.sort_by_key(|entry| entry.layer);
        let mut all = Presentation::default();
        for (key, _, node) in entries.iter().flat_map(|entry| entry.node.entries()) {
            match key {
                "Perspective" => all.is_side_view = node.text() == Some("Side"),
                "Counters" => all.counters = self.measures(node),
                "Graphs" => all.graphs = self.measures(node),
                "Looks" => all.looks.extend(node.items().iter().map(|look| self.look(look))),
                "Width" => all.width = self.ids(node),
                "Height" => all.height = self.ids(node),
                "Label" => all.label = self.id(node),
                "GlowTags" => all.glow_tags.append(&mut self.ids(node)),
                "FaintTags" => all.faint_tags.append(&mut self.ids(node)),
                "HiddenAbilities" => all.hidden_abilities.append(&mut self.ids(node)),
                "HiddenAttributes" => all.hidden_attributes.append(&mut self.ids(node)),
                "FocusTag" => all.focus_tag = self.id(node),
                _ => {}
            }
        }
        all
    }

    fn measures(&mut self, list: &'a Node) -> Vec<Measure> {
        let measure = |node: &'a Node| Measure {
            name: node["Name"].string(),
            attribute: self.id(&node["Attribute"]),
            out_of: self.id(&node["OutOf"]),
            required_tags: self.ids(&node["RequireTags"]),
            excluded_tags: self.ids(&node["ExcludeTags"]),
        };
        list.items().iter().map(measure).collect()
    }

    fn look(&mut self, node: &'a Node) -> Look {
        Look {
            controllers: self.ids(&node["Controllers"]),
            tags: self.ids(&node["Tags"]),
            shape: node["Shape"].text().map(str::to_owned),
            color: self.color(&node["Color"]),
        }
    }

    fn color(&mut self, node: &Node) -> Option<u32> {
        let digits = node.text()?.trim_start_matches('#');
        let color = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 6);
        color.or_else(|| self.fail(node.at, "a color is six hex digits, such as 7fd4ff"))
    }
}
