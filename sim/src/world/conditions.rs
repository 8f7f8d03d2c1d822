//! Evaluates conditions.

use super::Scope;
use crate::Entity;
use crate::rules::Cond;

impl Scope<'_> {
    /// The commonest tests cost no call, or a cheap one.
    #[inline(always)]
    pub fn holds(&self, mut cond: &Cond) -> bool {
        let mut wanted = true;
        loop {
            let truth = match cond {
                Cond::Not(inner) => {
                    (cond, wanted) = (inner, !wanted);
                    continue;
                }
                Cond::And(pair) | Cond::Or(pair) => {
                    let first = self.holds_out_of_line(&pair[0]);
                    if first == matches!(cond, Cond::And(_)) {
                        cond = &pair[1];
                        continue;
                    }
                    first
                }
                Cond::Const(truth) => *truth,
                Cond::HasTag(who, tag) => self.has_tag(self.who(who), *tag),
                Cond::Same(a, b) => self.who(a) == self.who(b),
                Cond::Visible(who) => self.sees(self.who(who)),
                Cond::InRange(a, b, range) => {
                    self.world.are_in_range(self.who(a), self.who(b), self.number(range))
                }
                _ => self.decide(cond),
            };
            return truth == wanted;
        }
    }

    #[inline(never)]
    pub(super) fn holds_out_of_line(&self, cond: &Cond) -> bool {
        self.holds(cond)
    }

    #[inline(always)]
    fn sees(&self, entity: Entity) -> bool {
        self.world.is_active(entity) && self.world.is_seen(self.asker(), entity.index)
    }

    #[inline(never)]
    fn decide(&self, cond: &Cond) -> bool {
        let world = self.world;
        match cond {
            Cond::Const(_)
            | Cond::Not(_)
            | Cond::And(_)
            | Cond::Or(_)
            | Cond::HasTag(..)
            | Cond::Same(..)
            | Cond::Visible(_)
            | Cond::InRange(..) => self.holds_out_of_line(cond),
            Cond::Compare(comparison, sides) => {
                let [left, right] = sides.each_ref().map(|side| self.number(side).to_millionths());
                comparison.apply(left, right)
            }
            Cond::Alive(who) => world.is_active(self.who(who)),
            Cond::Busy(who) => world.is_busy(self.who(who)),
            Cond::HasExactTag(who, tag) => self.tag_count(self.who(who), *tag) > 0,
            Cond::AbilityHasTag(tag) => self.ability_tags().is_some_and(|tags| tags.has(*tag)),
            Cond::Related(who, relations) => {
                let other = self.who(who);
                world.row_of(other).is_some()
                    && world.relation_to(self.asker(), other.index).overlaps(*relations)
            }
            Cond::CanPlace(controller, place) => {
                world.may_place(self.asker(), *controller, self.place(place))
            }
            Cond::ClearWay(a, b, range) => {
                world.has_clear_way(self.who(a), self.who(b), self.number(range))
            }
        }
    }
}
