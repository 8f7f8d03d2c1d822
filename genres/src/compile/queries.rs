//! Filters and areas.

use tercio_sim::Fx;
use tercio_sim::rules::{Cond, Filter, Num, Place, Query, Relations, Shape, Slot, Who};

use super::Compiler;
use crate::yaml::Node;

/// The command's point.
pub(super) const POINT: Place = Place::Variable(Slot::POINT);
pub(super) const AT_SOURCE: Place = Place::Of(Who::Source);

/// What an `Affiliation` means.
pub(super) fn relations(affiliation: &str) -> Option<Relations> {
    Some(match affiliation {
        "Any" => Relations::ANY,
        "Allied" => Relations::ALLIED,
        "AlliedOrSelf" => Relations::ALLIED.with(Relations::ITSELF),
        "Hostile" => Relations::HOSTILE,
        "Neutral" => Relations::NEUTRAL,
        "SelfOnly" => Relations::ITSELF,
        "ExcludeSelf" => Relations::OTHERS,
        _ => return None,
    })
}

/// A search for all who pass a filter, in a circle.
pub(super) fn circle(around: Place, radius: Num, filter: Filter) -> Query {
    let shape = Shape::Circle(radius);
    Query { around, shape, filter, condition: None, line_of_sight: false, max_results: None }
}

impl<'a> Compiler<'a> {
    /// The filter keys of `node`, with `default` if it has no `Affiliation`.
    pub(super) fn filter(&mut self, node: &'a Node, default: Relations) -> Filter {
        let mut either = |keys: [&str; 2]| keys.map(|key| self.ids(&node[key])).concat();
        Filter {
            require: either(["RequireTags", "RequireTag"]),
            exclude: either(["ExcludeTags", "IgnoreTargetsWithTag"]),
            relations: self
                .resolve(&node["Affiliation"])
                .text()
                .and_then(relations)
                .unwrap_or(default),
        }
    }

    /// The query keys of a task's `Params`.
    pub(super) fn query(&mut self, params: &'a Node) -> Query {
        let mut number = |key| self.read_or(&params[key], Fx::ZERO.into());
        let [radius, half_angle_degrees, degrees] =
            ["Radius", "HalfAngleDeg", "Degrees"].map(&mut number);
        let toward = self.read_or(&params["Toward"], POINT);
        let half_extents = self.read_or(&params["HalfExtents"], POINT);
        let named = self.resolve(&params["Shape"]).text();
        let (shape, needs): (_, &[_]) = match named {
            Some("Cone") => {
                (Shape::Cone { radius, half_angle_degrees, toward }, &["Radius", "HalfAngleDeg"])
            }
            Some("Box") => (Shape::Box { half_extents, degrees }, &["HalfExtents"]),
            Some("Capsule") => (Shape::Capsule { to: toward, radius }, &["Radius"]),
            _ => (Shape::Circle(radius), &["Radius"]),
        };
        // The schema has checked this, unless the shape is a parameter.
        if let Some(named) = named.filter(|_| named != params["Shape"].text())
            && let Some(key) = needs.iter().find(|key| params[key].is_null())
        {
            self.error(params.at, format!("a {named} needs `{key}`"));
        }
        Query {
            around: self.read_or(&params["Around"], AT_SOURCE),
            shape,
            filter: self.filter(params, Relations::OTHERS),
            condition: self.candidate_test(&params["Where"]),
            line_of_sight: self.resolve(&params["LineOfSight"]).flag().unwrap_or(false),
            max_results: self.resolve(&params["MaxResults"]).whole().filter(|&most| most > 0),
        }
    }

    /// A search's `Where`, in which `Candidate` has a meaning.
    pub(super) fn candidate_test(&mut self, node: &'a Node) -> Option<Cond> {
        self.scope.has_candidate = true;
        let test = self.read(node);
        self.scope.has_candidate = false;
        test
    }

    /// An effect's `Area`.
    pub(super) fn area(&mut self, node: &'a Node) -> Option<Query> {
        let filter = self.filter(node.given()?, Relations::OTHERS);
        let radius = self.magnitude(&node["Radius"])?;
        let (shape, around) = match node["HalfAngleDeg"].number() {
            Some(degrees) => {
                let toward = self.read_or(&node["Toward"], POINT);
                (Shape::Cone { radius, half_angle_degrees: degrees.into(), toward }, AT_SOURCE)
            }
            None => (Shape::Circle(radius), POINT),
        };
        Some(Query {
            around: self.read_or(&node["Around"], around),
            shape,
            filter,
            condition: None,
            line_of_sight: node["LineOfSight"].flag().unwrap_or(false),
            max_results: node["MaxTargets"].whole().filter(|&most| most > 0),
        })
    }
}
