//! Reading and changing parts of variables, also through indices that Appendix A forbids.

use super::Mending;
use super::expressions::Written;
use super::writer::{Helper, Known, Writer};
use crate::shader::finding::Gap;
use crate::shader::source::ShaderStage;
use crate::shader::syntax::{Element, ExprId, ExprKind, Operator, Storage, Type, VariableId};

/// Something that can be assigned to. Behind a forbidden index, a temporary stands in for it.
#[derive(Default)]
pub(super) struct Place {
    /// The steps that work out its indices. They run once.
    pub indices: Vec<String>,
    /// The steps that fill the temporary.
    pub load: Vec<String>,
    pub text: String,
    /// The steps that write the temporary back.
    pub store: Vec<String>,
}

/// How often a [`Place`]'s text will be evaluated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Uses {
    Once,
    Repeatedly,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Read,
    Write,
}

impl Writer<'_> {
    /// Whether the driver may refuse to index `base` with an index that is known so late.
    pub(super) fn forbids_index(&self, base: ExprId, index: ExprId, known: Known) -> bool {
        let base = &self.tree[base];
        let is_uniform = matches!(base.kind, ExprKind::Variable(id) if self.tree[id].storage == Storage::Uniform);
        let is_free = self.target.stage == ShaderStage::Vertex
            && is_uniform
            && !self.tree.holds_sampler(base.ty);
        let is_typed = base.ty.indexed().is_some() && self.tree[index].ty == Type::INT;
        self.target.mending == Mending::AppendixA
            && known == Known::AtRunTime
            && is_typed
            && !is_free
    }

    /// The same, if a search can take the index's place. Samplers cannot be a search's result.
    fn needs_search(&mut self, base: ExprId, index: ExprId, known: Known) -> bool {
        if !self.forbids_index(base, index, known) {
            return false;
        }
        let ty = self.tree[base].ty;
        let is_possible = !self.tree.holds_sampler(ty);
        let gap = match ty.indexed() {
            Some((_, count)) if is_possible => Gap::Index(count),
            _ => Gap::SamplerIndex,
        };
        self.note(self.tree[index].line, gap);
        is_possible
    }

    /// What follows the base in `base.member` or `base.xy`.
    fn selector(&self, id: ExprId) -> &str {
        match self.tree[id].kind {
            ExprKind::Member(base, at) => match self.tree[base].ty.element {
                Element::Struct(owner) => self.tree[owner].members[at].name,
                _ => "",
            },
            ExprKind::Swizzle(_, letters) => letters,
            _ => "",
        }
    }

    /// Reads an element, a member or a swizzle.
    pub(super) fn part(&mut self, id: ExprId) -> Written {
        if self.tree.holds_array(self.tree[id].ty) {
            let place = self.place(id, Uses::Repeatedly);
            return Written::after([place.indices, place.load].concat(), place.text);
        }
        let base = self.tree[id].kind.operands()[0];
        let mut whole = self.expression(base);
        let ExprKind::Index(_, index) = self.tree[id].kind else {
            whole.text += &format!(".{}", self.selector(id));
            return whole;
        };
        let at = self.expression(index);
        whole.text = match self.needs_search(base, index, at.known) {
            true => self.search(Access::Read, base, [&whole.text, &at.text]) + ")",
            false => element(self.tree[base].ty, &whole.text, &at.text),
        };
        whole.known = whole.known.max(at.known);
        whole
    }

    pub(super) fn place(&mut self, id: ExprId, uses: Uses) -> Place {
        let (base, index) = match self.tree[id].kind {
            ExprKind::Index(base, index) => (base, index),
            ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) => {
                let mut place = self.place(base, uses);
                place.text += &format!(".{}", self.selector(id));
                return place;
            }
            _ => {
                let Written { steps, text, .. } = self.expression(id);
                return Place {
                    indices: steps,
                    text,
                    ..Place::default()
                };
            }
        };
        let (mut place, mut at) = (self.place(base, uses), self.expression(index));
        let is_search = self.needs_search(base, index, at.known);
        if is_search || uses == Uses::Repeatedly && at.known == Known::AtRunTime {
            at.text = self.keep(Type::INT, at.text, &mut place.indices);
        }
        if !is_search {
            place.text = element(self.tree[base].ty, &place.text, &at.text);
            return place;
        }
        let ty = self.tree[id].ty;
        let stand_in = self.temporary(ty);
        let read = self.search(Access::Read, base, [&place.text, &at.text]);
        place.load.push(match self.tree.holds_array(ty) {
            true => format!("{read}, {stand_in})"),
            false => format!("{stand_in} = {read})"),
        });
        if self
            .tree
            .root(base)
            .is_some_and(|it| !self.tree[it].writes.is_empty())
        {
            let write = self.search(Access::Write, base, [&place.text, &at.text]);
            place.store.insert(0, format!("{write}, {stand_in})"));
        }
        place.text = stand_in;
        place
    }

    /// Adds a step that puts a value in a temporary, and returns its name.
    pub(super) fn keep(&mut self, ty: Type, value: String, steps: &mut Vec<String>) -> String {
        let name = self.temporary(ty);
        steps.push(format!("{name} = {value}"));
        name
    }

    /// The start of a call that reads or writes an element by comparing an index with each
    /// element's own. The value to write is its last argument, as is a result that holds an array.
    fn search(&mut self, access: Access, base: ExprId, [whole, index]: [&str; 2]) -> String {
        let ty = self.tree[base].ty;
        let (each, count) = ty.indexed().unwrap_or((Type::UNKNOWN, 0));
        // A global array is used where it is, which spares the driver a copy.
        let global = self.global_array(base);
        let returns = access == Access::Read && !self.tree.holds_array(each);
        let (purpose, of_whole, of_value) = match access {
            Access::Read => ("read", Storage::In, Storage::Out),
            Access::Write => ("write", Storage::InOut, Storage::In),
        };
        let parameters = [
            global.is_none().then_some((of_whole, ty)),
            Some((Storage::In, Type::INT)),
            (!returns).then_some((of_value, each)),
        ];
        let helper = Helper {
            purpose,
            result: if returns { each } else { Type::VOID },
            parameters: parameters.into_iter().flatten().collect(),
            global,
        };
        let name = self.helper(helper, |this| {
            let [array, at, value] = match global {
                Some(id) => [this.tree[id].name, "$x", "$y"],
                None => ["$x", "$y", "$z"],
            };
            let [first, next] = ["0", "$k"].map(|k| element(ty, array, k));
            let each_from = |k| format!("for (int $k = {k}; $k < {count}; $k++) if ($k == {at})");
            match access {
                Access::Write => format!("{} {};", each_from(0), this.copy(each, &next, value)),
                Access::Read if returns => {
                    let result = this.precise(each, "$r");
                    format!(
                        "{result} = {first}; {} $r = {next}; return $r;",
                        each_from(1)
                    )
                }
                Access::Read => format!("{} {};", each_from(0), this.copy(each, value, &next)),
            }
        });
        match global {
            Some(_) => format!("{name}({index}"),
            None => format!("{name}({whole}, {index}"),
        }
    }

    fn global_array(&self, id: ExprId) -> Option<VariableId> {
        use Storage::*;
        let ExprKind::Variable(id) = self.tree[id].kind else {
            return None;
        };
        let is_global = matches!(self.tree[id].storage, Global | Uniform | Varying | BuiltIn);
        (is_global && self.tree[id].ty.length.is_some()).then_some(id)
    }

    pub(super) fn assign(
        &mut self,
        id: ExprId,
        operator: Option<Operator>,
        target: ExprId,
        value: ExprId,
    ) -> Written {
        let types = [self.tree[target].ty, self.tree[value].used_type()];
        let helper = operator.and_then(|it| self.operator_helper(id, it, types));
        let is_array = self.tree.holds_array(self.tree[id].ty);
        let uses = match is_array || helper.is_some() {
            true => Uses::Repeatedly,
            false => Uses::Once,
        };
        let (place, mut value) = (self.place(target, uses), self.expression(value));
        let mut steps = [place.indices, value.steps].concat();
        // The value comes before the load, since working it out may change the same variable.
        if !place.load.is_empty() && !is_array && types[1] != Type::UNKNOWN {
            value.text = self.keep(types[1], value.text, &mut steps);
        }
        let (target, value) = (place.text, value.text);
        let assignment = match (helper, operator) {
            (Some(helper), _) => format!("{target} = {helper}({target}, {value})"),
            (None, Some(operator)) => format!("{target} {operator}= {value}"),
            (None, None) => self.copy(self.tree[id].ty, &target, &value),
        };
        if place.load.is_empty() && !is_array {
            return Written::after(steps, assignment);
        }
        Written::after(
            [steps, place.load, vec![assignment], place.store].concat(),
            target,
        )
    }

    pub(super) fn increment(&mut self, id: ExprId) -> Written {
        let expr = &self.tree[id];
        let place = self.place(expr.kind.operands()[0], Uses::Once);
        let change = match expr.kind {
            ExprKind::Prefix(sign, _) => format!("{sign}{sign}{}", place.text),
            ExprKind::Postfix(sign, _) => format!("{}{sign}{sign}", place.text),
            _ => place.text,
        };
        if place.load.is_empty() {
            return Written::after(place.indices, change);
        }
        let mut steps = [place.indices, place.load].concat();
        let result = self.keep(expr.ty, change, &mut steps);
        Written::after([steps, place.store].concat(), result)
    }
}

/// `whole[index]`. The columns of a matrix that is kept in a larger one are cut to their length.
pub(super) fn element(ty: Type, whole: &str, index: &str) -> String {
    match ty.shape() {
        Some((columns, rows)) if rows < columns => format!("{whole}[{index}].{}", &"xyz"[..rows]),
        _ => format!("{whole}[{index}]"),
    }
}
