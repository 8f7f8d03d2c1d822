//! The document that says how a pack is shown.

use super::Shape::{self, Choice, List, Name, Text};
use super::{METADATA, NAME, NAMES, Record, TESTED_TAG, TESTED_TAGS, may, need};
use crate::presentation::SHAPES;

pub const PRESENTATION: Record = &[&[
    NAME,
    may("Perspective", Choice(&["Top", "Side"]), "Where the map is seen from. Default: Top."),
    may("Counters", MEASURES, "What a player sees at all times."),
    may("Graphs", MEASURES, "What a replay plots over time."),
    may("Looks", List(&Shape::Record(LOOK)), "How kinds of unit are drawn. Later ones win."),
    may("Width", NAMES, "Attributes whose product is a unit's width in cells."),
    may("Height", NAMES, "Attributes whose product is a unit's height in cells."),
    may("Label", Name, "An attribute that is written beside each unit."),
    may("GlowTags", TESTED_TAGS, "A unit with one of these glows."),
    may("FaintTags", TESTED_TAGS, "A unit with one of these is drawn faintly."),
    may("HiddenAbilities", NAMES, "The ability bar leaves these out."),
    may("HiddenAttributes", NAMES, "The inspector leaves these out."),
    may("FocusTag", TESTED_TAG, "A player's unit is selected when it gains this."),
    METADATA,
]];

const MEASURES: Shape = List(&Shape::Record(&[&[
    need("Name", Text, "What to call it."),
    may("Attribute", Name, "The commander's, or else added up over units. Default: count them."),
    may("OutOf", Name, "The attribute that is its limit."),
    may("RequireTags", TESTED_TAGS, "Only units with all of these tags count."),
    may("ExcludeTags", TESTED_TAGS, "Units with any of these tags do not count."),
]]));

const LOOK: Record = &[&[
    may("Controllers", NAMES, "It is for these kinds."),
    may("Tags", TESTED_TAGS, "It is for the kinds that own one of these tags."),
    may("Shape", Choice(SHAPES), "Their outline."),
    may("Color", Text, "Six hex digits, such as 7fd4ff, in place of their player's color."),
]];
