//! Calls and their arguments, some of which need steps before the call or after it.

use super::expressions::Written;
use super::places::{Place, Uses};
use super::writer::{Known, Writer};
use crate::shader::finding::Gap;
use crate::shader::syntax::{Element, ExprId, ExprKind, FunctionId, Storage, Type};

/// The most samplers that a variable index may choose among. The call is repeated for each.
const SAMPLER_CHOICES: usize = 32;

/// What is called.
pub(super) struct Callee {
    pub name: String,
    pub result: Type,
    /// The place and type of each `out` and `inout` parameter.
    pub outputs: Vec<(usize, Storage, Type)>,
    /// When ES knows the result, given constant arguments.
    pub known: Known,
}

impl Callee {
    /// One that changes none of its arguments.
    pub fn pure(name: impl Into<String>, result: Type, known: Known) -> Self {
        Self {
            name: name.into(),
            result,
            outputs: Vec::new(),
            known,
        }
    }
}

enum Argument {
    Value(Type, Written),
    /// The parameter's storage and type, and the argument's type.
    Output(Storage, [Type; 2], Place),
    /// `samplers[index]`, with an index that Appendix A forbids.
    Choice {
        samplers: Written,
        index: String,
        count: usize,
    },
}

impl Writer<'_> {
    pub(super) fn own_call(&mut self, id: FunctionId, arguments: &[ExprId]) -> Written {
        let function = &self.tree[id];
        let parameters = function
            .parameters
            .iter()
            .map(|&it| &self.tree[it])
            .enumerate();
        let outputs = parameters.filter(|(_, it)| it.storage.is_output());
        let callee = Callee {
            outputs: outputs.map(|(at, it)| (at, it.storage, it.ty)).collect(),
            ..Callee::pure(self.function_name(id), function.result, Known::AtRunTime)
        };
        self.call(&callee, arguments)
    }

    pub(super) fn call(&mut self, callee: &Callee, arguments: &[ExprId]) -> Written {
        let (mut written, mut outputs) = (Vec::new(), callee.outputs.iter().peekable());
        let mut may_choose = true;
        for (at, &id) in arguments.iter().enumerate() {
            written.push(match outputs.next_if(|output| output.0 == at) {
                Some(&(_, storage, ty)) => {
                    Argument::Output(storage, [ty, self.tree[id].ty], self.place(id, Uses::Once))
                }
                None => self.input(id, &mut may_choose),
            });
        }
        let plain = written.iter().map(|argument| match argument {
            Argument::Value(_, value) if value.steps.is_empty() => {
                Some((&*value.text, value.known))
            }
            Argument::Output(_, [a, b], place) if a == b && place.indices.is_empty() => {
                Some((&*place.text, Known::AtRunTime))
            }
            _ => None,
        });
        match plain.collect::<Option<(Vec<_>, Vec<_>)>>() {
            Some((texts, known)) if !self.tree.holds_array(callee.result) => Written::new(
                format!("{}({})", callee.name, texts.join(", ")),
                known.into_iter().fold(callee.known, Known::max),
            ),
            _ => self.call_in_steps(callee, written),
        }
    }

    fn input(&mut self, id: ExprId, may_choose: &mut bool) -> Argument {
        let expr = &self.tree[id];
        let (ExprKind::Index(base, index), Element::Sampler(_)) = (&expr.kind, expr.ty.element)
        else {
            return Argument::Value(expr.used_type(), self.expression(id));
        };
        let (mut samplers, at) = (self.expression(*base), self.expression(*index));
        if self.forbids_index(*base, *index, at.known) {
            let count = self.tree[*base].ty.length.unwrap_or(usize::MAX);
            if count <= SAMPLER_CHOICES && std::mem::take(may_choose) {
                self.note(expr.line, Gap::Index(count));
                return Argument::Choice {
                    samplers,
                    index: at.text,
                    count,
                };
            }
            self.note(expr.line, Gap::SamplerIndex);
        }
        samplers.text += &format!("[{}]", at.text);
        Argument::Value(expr.ty, samplers)
    }

    /// Works out each argument from left to right, calls, and then writes the outputs back.
    fn call_in_steps(&mut self, callee: &Callee, arguments: Vec<Argument>) -> Written {
        let (mut steps, mut texts, mut afterwards) = (Vec::new(), Vec::new(), Vec::new());
        let mut choice = None;
        for argument in arguments {
            let text = match argument {
                Argument::Value(ty, value) => self.settled(ty, value, &mut steps),
                Argument::Output(storage, types, place) => {
                    self.output(storage, types, place, [&mut steps, &mut afterwards])
                }
                Argument::Choice {
                    samplers,
                    index,
                    count,
                } => {
                    steps.extend(samplers.steps);
                    choice = Some((texts.len(), self.keep(Type::INT, index, &mut steps), count));
                    samplers.text
                }
            };
            texts.push(text);
        }
        let (mut result, mut assignment) = ("true".to_owned(), String::new());
        if !matches!(callee.result, Type::VOID | Type::UNKNOWN) {
            result = self.temporary(callee.result);
            match self.tree.holds_array(callee.result) {
                true => texts.push(result.clone()),
                false => assignment = format!("{result} = "),
            }
        }
        let call = |texts: &[String]| format!("{assignment}{}({})", callee.name, texts.join(", "));
        steps.push(match choice {
            None => call(&texts),
            Some((at, index, count)) => {
                let samplers = texts[at].clone();
                let each = (0..count).map(|k| {
                    texts[at] = format!("{samplers}[{k}]");
                    format!("{index} == {k} ? ({}, true) : ", call(&texts))
                });
                format!("({} true)", each.collect::<String>())
            }
        });
        Written::after([steps, afterwards].concat(), result)
    }

    /// An argument's value as it is now, so that later steps cannot change it.
    fn settled(&mut self, ty: Type, value: Written, steps: &mut Vec<String>) -> String {
        steps.extend(value.steps);
        let cannot_be_kept = self.tree.holds_array(ty)
            || self.tree.holds_sampler(ty)
            || matches!(ty, Type::VOID | Type::UNKNOWN);
        match value.known == Known::AtRunTime && !cannot_be_kept {
            true => self.keep(ty, value.text, steps),
            false => value.text,
        }
    }

    /// What to give for an `out` or `inout` parameter.
    fn output(
        &mut self,
        storage: Storage,
        [parameter, argument]: [Type; 2],
        place: Place,
        [before, afterwards]: [&mut Vec<String>; 2],
    ) -> String {
        before.extend(place.indices);
        if parameter == argument && place.load.is_empty() {
            return place.text;
        }
        let passed = self.temporary(parameter);
        if storage == Storage::InOut {
            before.extend(place.load.iter().cloned());
            before.push(self.copy(parameter, &passed, &place.text));
        }
        let mut value = passed.clone();
        if parameter != argument {
            self.note(self.line, Gap::Conversion);
            value = format!("{}({value})", argument.element);
        }
        // It is loaded anew, since another output may be another part of the same element.
        afterwards.extend(place.load);
        afterwards.push(self.copy(argument, &place.text, &value));
        afterwards.extend(place.store);
        passed
    }
}
