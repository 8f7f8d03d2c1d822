//! Paying for abilities, and refunds.
//!
//! Invariant: a refund gives back exactly what was paid, to whoever paid it, and only once.

use smallvec::SmallVec;

use crate::rules::{AbilityId, AttributeId, Id, Operation};
use crate::world::state::Order;
use crate::world::{Cause, Frame, Write};
use crate::{Fx, WorldMut, record};

/// The ticket of a running ability. A queued order's is its place in the list of orders.
pub(super) const RUNNING: u32 = 0;

/// The ticket of an ability that is starting, while it cancels an earlier run of itself.
pub(super) const STARTING: u32 = u32::MAX;

record! {
    /// What was paid in one attribute for an ability that can still be cancelled.
    pub(crate) struct Receipt {
        pub owner: u32,
        pub order: u32,
        pub amount: Fx,
        pub ticket: u32,
        pub ability: AbilityId,
        /// The attribute's id, with the top bit set if the commander paid.
        pub account: u16,
    }
}

impl Receipt {
    const COMMANDER: u16 = 1 << 15;

    pub(super) fn is_commanders(&self) -> bool {
        self.account & Self::COMMANDER != 0
    }

    pub(crate) fn attribute(&self) -> AttributeId {
        AttributeId(self.account & !Self::COMMANDER)
    }
}

impl WorldMut<'_> {
    /// Pays an ability's cost, which must be affordable.
    pub(super) fn pay(&mut self, frame: &Frame, ticket: u32) {
        let (ability, owner) = (frame.ability, frame.source.index);
        let def = self.rules.ability_def(ability);
        let mut price = self.evaluate(frame, |scope| scope.price(ability));
        price.sort_by_key(|&(payer, _)| payer != owner);
        for share in price.chunk_by(|a, b| a.0 == b.0) {
            let (payer, writes) =
                (share[0].0, share.iter().map(|part| part.1).collect::<SmallVec<[Write; 4]>>());
            let balance = |world: &Self, attribute: AttributeId| {
                world.state.bases[attribute.index()].get(payer)
            };
            let mut before: SmallVec<[_; 4]> = writes
                .iter()
                .map(|write| (write.attribute, balance(self, write.attribute)))
                .collect();
            self.write_bases(payer, &writes, Cause { source: frame.source, effect: def.cost });
            before.sort_unstable();
            before.dedup();
            for (attribute, before) in before.into_iter().filter(|_| def.refundable) {
                let account = attribute.0 | if payer == owner { 0 } else { Receipt::COMMANDER };
                let amount = (before - balance(self, attribute)).snap();
                self.state
                    .receipts
                    .add(owner, Receipt { amount, ticket, ability, account, ..Receipt::default() });
            }
        }
        def.cost.inspect(|&cost| self.play_cues(cost, frame.source, frame.source));
    }

    /// Closes the receipts of a running ability or of a queued order.
    #[inline]
    pub(super) fn settle_receipts(
        &mut self,
        index: u32,
        ability: AbilityId,
        ticket: u32,
        refunds: bool,
    ) {
        while let Some(row) =
            self.state.receipts.find(index, |row| row.ability == ability && row.ticket == ticket)
        {
            let receipt = self.state.receipts.remove(row);
            if refunds {
                self.refund(&receipt);
            }
        }
    }

    pub(super) fn refund(&mut self, receipt: &Receipt) {
        let (entity, player) = (self.handle(receipt.owner), self.entity_row(receipt.owner).player);
        let payer = if receipt.is_commanders() { self.commander(player) } else { entity };
        if self.is_alive(payer) {
            let write = Write {
                attribute: receipt.attribute(),
                operation: Operation::Add,
                magnitude: receipt.amount,
            };
            let effect = self.rules.ability_def(receipt.ability).cost;
            self.write_bases(payer.index, &[write], Cause { source: entity, effect });
        }
    }

    /// Takes a running ability's receipts out of the state, so that nothing else can refund them.
    pub(super) fn take_receipts(&mut self, index: u32, ability: AbilityId) -> Vec<Receipt> {
        let is_its = |row: &Receipt| row.ability == ability && row.ticket == RUNNING;
        std::iter::from_fn(|| {
            self.state.receipts.find(index, is_its).map(|row| self.state.receipts.remove(row))
        })
        .collect()
    }

    #[inline]
    pub(super) fn redeem_ticket(&mut self, index: u32, ability: AbilityId, ticket: u32) {
        while let Some(row) =
            self.state.receipts.find(index, |row| row.ability == ability && row.ticket == ticket)
        {
            self.state.receipts.column.update(row, |receipt| receipt.ticket = RUNNING);
        }
    }

    /// Drops those of an entity's waiting orders that pass, with their refunds.
    #[inline]
    pub(crate) fn drop_orders(&mut self, index: u32, test: impl Fn(u32, &Order) -> bool) {
        let mut next = self.state.orders.lists.first(index);
        while let Some(row) = next {
            next = self.state.orders.lists.after(row);
            if test(row, self.state.orders.get(row)) {
                let order = self.state.orders.remove(row);
                self.settle_receipts(index, order.ability, order.order, true);
            }
        }
    }
}
