//! Follows the `Extends` of controllers and scenes, and the `Dependencies` of attribute sets.

use hashbrown::HashSet;

use super::Compiler;
use crate::limits::MAX_CHAIN;
use crate::schema::Kind;
use crate::yaml::Node;

/// Documents of one kind, with all that they build on.
pub(super) struct Ancestry<'a> {
    kind: Kind,
    /// Parents before their children, and each once however many ways lead to it.
    pub documents: Vec<(&'a str, &'a Node)>,
    seen: HashSet<&'a str>,
    /// Those that are waiting for their parents.
    chain: Vec<&'a str>,
}

impl Ancestry<'_> {
    pub fn of(kind: Kind) -> Self {
        Self { kind, documents: Vec::new(), seen: HashSet::new(), chain: Vec::new() }
    }
}

impl<'a> Compiler<'a> {
    /// A definition's ancestors, and then itself.
    pub(super) fn ancestry(&mut self, kind: Kind, name: &'a str) -> Vec<(&'a str, &'a Node)> {
        let mut ancestry = Ancestry::of(kind);
        self.trace(&mut ancestry, name, self.library.all(kind)[name].node, &HashSet::new());
        ancestry.documents
    }

    /// Adds a document after its parents, apart from those that are `loaded` in another way.
    pub(super) fn trace(
        &mut self,
        ancestry: &mut Ancestry<'a>,
        name: &'a str,
        document: &'a Node,
        loaded: &HashSet<&str>,
    ) {
        let key = if ancestry.kind == Kind::AttributeSet { "Dependencies" } else { "Extends" };
        ancestry.chain.push(name);
        for link in document[key].items() {
            if self.spend(1, link.at).is_none() {
                break;
            }
            let wanted = link.text().filter(|name| !loaded.contains(name));
            let Some((parent, node)) = wanted.and_then(|_| self.document(ancestry.kind, link))
            else {
                continue;
            };
            if let Some(start) = ancestry.chain.iter().position(|&child| child == parent) {
                let circle = ancestry.chain[start..].join(" -> ");
                self.error(link.at, format!("this goes in a circle: {circle} -> {parent}"));
            } else if ancestry.chain.len() >= MAX_CHAIN {
                self.error(link.at, format!("this chain is more than {MAX_CHAIN} long"));
            } else if ancestry.seen.insert(parent) {
                self.trace(ancestry, parent, node, &HashSet::new());
            }
        }
        ancestry.chain.pop();
        ancestry.documents.push((name, document));
    }
}
