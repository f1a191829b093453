//! Random method bodies that rustc and the macro both accept.

use fastrand::Rng;

/// Few, so that they often hide one another.
const NAMES: [&str; 5] = ["a", "b", "c", "s", "t"];
const HAS_LET_CHAINS: bool = rustversion::cfg!(since(1.88));

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Number,
    Text,
}

#[derive(Clone)]
struct Variable {
    name: &'static str,
    ty: Type,
    is_mutable: bool,
    /// One with no written type cannot be used once a call has come.
    is_typed: bool,
    is_usable: bool,
    /// How many loops are around it.
    loops: usize,
}

#[derive(Clone)]
struct Exit {
    label: String,
    is_loop: bool,
    has_value: bool,
}

struct Writer {
    random: Rng,
    scope: Vec<Variable>,
    exits: Vec<Exit>,
    depth: usize,
    /// How many more statements may come.
    budget: usize,
}

pub fn body(seed: u64) -> String {
    let mut writer = Writer {
        random: Rng::with_seed(seed),
        scope: Vec::new(),
        exits: Vec::new(),
        depth: 0,
        budget: 22,
    };
    writer.declare_as("a", Type::Number, true, true);
    writer.declare_as("s", Type::Text, false, true);
    let statements: String = (0..5).map(|_| writer.statement() + "\n").collect();
    format!("{{\n{statements}{} {} }}", writer.note_all(), writer.ending())
}

impl Writer {
    fn loops(&self) -> usize {
        self.exits.iter().filter(|exit| exit.is_loop).count()
    }

    fn declare_as(&mut self, name: &'static str, ty: Type, is_mutable: bool, is_typed: bool) {
        self.scope.push(Variable {
            name,
            ty,
            is_mutable,
            is_typed,
            is_usable: true,
            loops: self.loops(),
        });
    }

    /// Declares a variable, and returns its pattern.
    fn declare(&mut self, ty: Type, is_typed: bool) -> String {
        let (name, is_mutable) =
            (self.random.choice(NAMES).unwrap(), is_typed && self.random.bool());
        self.declare_as(name, ty, is_mutable, is_typed);
        format!("{}{name}", if is_mutable { "mut " } else { "" })
    }

    fn visible(&self) -> Vec<usize> {
        let is_visible = |&index: &usize| {
            let it = &self.scope[index];
            let is_hidden = self.scope[index + 1..].iter().any(|later| later.name == it.name);
            it.is_usable && !is_hidden && (it.is_typed || it.loops == self.loops())
        };
        (0..self.scope.len()).filter(is_visible).collect()
    }

    fn pick(&mut self, fits: impl Fn(&Variable) -> bool) -> Option<usize> {
        let fitting: Vec<_> =
            self.visible().into_iter().filter(|&it| fits(&self.scope[it])).collect();
        self.random.choice(fitting)
    }

    fn name_of(&mut self, fits: impl Fn(&Variable) -> bool) -> Option<&'static str> {
        self.pick(fits).map(|index| self.scope[index].name)
    }

    fn call(&mut self, state: &str, argument: &str) -> String {
        self.scope.iter_mut().for_each(|it| it.is_usable &= it.is_typed);
        format!("call!({state}({argument}))")
    }

    fn ask(&mut self, state: &str) -> String {
        let argument = if self.random.u8(..6) == 0 { self.number() } else { self.plain_number() };
        self.call(state, &argument)
    }

    fn plain_number(&mut self) -> String {
        let (number, text) =
            (self.name_of(|it| it.ty == Type::Number), self.name_of(|it| it.ty == Type::Text));
        let other = self.random.choice(NAMES).unwrap();
        match (self.random.u8(..9), number, text) {
            (0..=2, Some(name), _) => name.to_owned(),
            (3, _, Some(name)) => format!("({name}.len() as u32)"),
            (4, Some(name), _) => format!("[{name}, 2].map(|{other}: u32| {other} / 2)[0]"),
            (5, Some(name), _) => {
                format!("u32::from(matches!({name} % 4, {other} if {other} > 1))")
            }
            (6, ..) => "self.count".to_owned(),
            _ => "cx.roll()".to_owned(),
        }
    }

    fn number(&mut self) -> String {
        match (self.random.u8(..10), self.name_of(|it| it.ty == Type::Number && it.is_typed)) {
            (0 | 1, _) => self.ask("Number"),
            (2, Some(name)) => format!("({name} ^ {})", self.ask("Number")),
            (3, _) => format!("mix({}, {})", self.ask("Number"), self.number()),
            (4, _) => format!("{}.unwrap_or({})", self.ask("Maybe"), self.plain_number()),
            (5, _) => format!("{}?", self.ask("Risk")),
            _ => self.plain_number(),
        }
    }

    fn text(&mut self) -> String {
        let loops = self.loops();
        match (
            self.random.u8(..5),
            self.pick(|it| it.ty == Type::Text && it.loops == loops),
            self.name_of(|_| true),
        ) {
            (0 | 1, Some(index), _) => {
                self.scope[index].is_usable = false;
                self.scope[index].name.to_owned()
            }
            (2, ..) => {
                let argument = self.text();
                self.call("Echo", &argument)
            }
            (_, _, Some(name)) => format!("format!(\"{{{name}:.5}}.\")"),
            _ => "String::from(\"x\")".to_owned(),
        }
    }

    fn condition(&mut self) -> String {
        match self.random.u8(..9) {
            0 | 1 => self.ask("Flag"),
            2 => format!("({} && {})", self.condition(), self.condition()),
            3 => format!("({} || {})", self.condition(), self.condition()),
            4 => format!("!{}", self.ask("Flag")),
            5 => format!("{} % 3 > 0", self.number()),
            _ => "cx.flip()".to_owned(),
        }
    }

    fn note(&mut self) -> String {
        let (Some(name), other) = (self.name_of(|_| true), self.plain_number()) else {
            return "cx.note(0);".to_owned();
        };
        match self.random.u8(..5) {
            0 => format!("cx.note(format!(\"{{{name}}}\"));"),
            1 => format!("cx.note(format!(\"{{{name}}} {{{{s}}}}\", {name} = {other}));"),
            2 => format!("{{ note!(cx, \"{{}}\", {name}); }}"),
            3 => format!("{{ note!(cx, \"{{{name}:>4}}\"); }}"),
            _ => format!("cx.note(&{name});"),
        }
    }

    fn note_all(&mut self) -> String {
        let visible = self.visible().into_iter().filter(|_| self.random.u8(..3) > 0);
        visible.map(|it| format!("cx.note(&{});", self.scope[it].name)).collect()
    }

    fn ending(&mut self) -> String {
        match self.random.u8(..3) {
            0 => format!(
                "Ok(if {} {{ {}; Next::stay() }} else {{ Next::uncover() }})",
                self.condition(),
                self.ask("Say")
            ),
            1 => format!("Err({})", self.number()),
            _ => "Ok(Next::stay())".to_owned(),
        }
    }

    /// `bind` declares the variables of a pattern, and `tail` gives the value.
    fn block_with(
        &mut self,
        bind: impl FnOnce(&mut Self) -> String,
        tail: fn(&mut Self) -> String,
    ) -> (String, String) {
        let (outer, pattern) = (self.scope.len(), bind(self));
        self.depth += 1;
        let statements: String =
            (0..self.random.u8(1..4)).map(|_| self.statement() + "\n").collect();
        let (notes, tail) = (self.note_all(), tail(self));
        self.depth -= 1;
        self.scope.truncate(outer);
        (pattern, format!("{{\n{statements}{notes} {tail} }}"))
    }

    fn block(&mut self) -> String {
        self.block_with(|_| String::new(), |_| String::new()).1
    }

    fn value_block(&mut self) -> String {
        self.block_with(|_| String::new(), Self::number).1
    }

    fn inside<T>(
        &mut self,
        is_loop: bool,
        has_value: bool,
        write: impl FnOnce(&mut Self) -> T,
    ) -> (String, T) {
        let label = format!("'l{}", self.exits.len());
        self.exits.push(Exit { label: label.clone(), is_loop, has_value });
        let written = write(self);
        self.exits.pop();
        (label, written)
    }

    fn jump(&mut self) -> String {
        let Some(index) = self.random.choice(0..self.exits.len()) else {
            return format!("return {}", self.ending());
        };
        let Exit { label, is_loop, has_value } = self.exits[index].clone();
        let is_innermost = is_loop && index + 1 == self.exits.len();
        let label = if is_innermost && self.random.bool() { "" } else { &label };
        match self.random.bool() {
            true if is_loop => format!("continue {label}"),
            _ if has_value => format!("break {label} 1 + {}", self.number()),
            _ => format!("break {label}"),
        }
    }

    fn branching_number(&mut self) -> String {
        match self.random.u8(..4) {
            0 => format!(
                "if {} {} else {}",
                self.condition(),
                self.value_block(),
                self.value_block()
            ),
            1 => format!(
                "match {} % 3 {{ 0 => {}, 1 => 7, _ => {} }}",
                self.number(),
                self.number(),
                self.value_block()
            ),
            2 => {
                let (label, block) = self.inside(false, true, Self::value_block);
                format!("{label}: {block}")
            }
            _ => {
                let (label, block) = self.inside(true, true, Self::block);
                format!("{label}: loop {{ if !cx.has_fuel() {{ break 3 }} {block} }}")
            }
        }
    }

    fn statement(&mut self) -> String {
        self.budget = self.budget.saturating_sub(1);
        if self.budget > 0 && self.depth < 4 && self.random.u8(..5) < 2 {
            return self.compound();
        }
        let number = self.name_of(|it| it.ty == Type::Number && it.is_mutable);
        match (
            self.random.u8(..14),
            number,
            self.name_of(|it| it.ty == Type::Text && it.is_mutable),
        ) {
            (0, ..) => {
                let value = self.number();
                format!("let {}: u32 = {value};", self.declare(Type::Number, true))
            }
            (1, ..) => {
                let value = self.text();
                format!("let {}: String = {value};", self.declare(Type::Text, true))
            }
            (2, ..) => {
                let value = self.number();
                format!("let {} = mix(1, {value});", self.declare(Type::Number, false))
            }
            (3, ..) => {
                let value = self.ask("Pair");
                self.declare_as("b", Type::Number, false, true);
                self.declare_as("t", Type::Text, true, true);
                format!("let (b, mut t) = {value};")
            }
            (4, Some(name), _) => format!("{name} = {};", self.number()),
            (5, Some(name), _) => format!("{name} ^= {};", self.number()),
            (6, _, Some(name)) => format!("{name} = {};", self.call("Echo", name)),
            (7, ..) => format!("self.count ^= {};", self.number()),
            (8, ..) => format!("{};", self.ask("Say")),
            (9, ..) => format!("if {} {{ {} }}", self.condition(), self.jump()),
            (10, ..) => {
                // No path leads from this call to what follows, so that may use any variable.
                let (note, scope) = (self.note(), self.scope.clone());
                let (text, ending) = (self.text(), self.ask("Say"));
                self.scope = scope;
                format!("if cx.roll() % 8 == 0 {{ {note} drop({text}); {ending}; return Err(0) }}")
            }
            (11, Some(name), _) => format!("if cx.flip() {{ {name} = {} }}", self.plain_number()),
            _ => self.note(),
        }
    }

    fn compound(&mut self) -> String {
        let nothing = |_: &mut Self| String::new();
        let counter = |this: &mut Self| this.declare(Type::Number, true);
        match self.random.u8(..14) {
            0 => format!("if {} {}", self.condition(), self.block()),
            1 => format!(
                "if {} {} else if {} {} else {}",
                self.condition(),
                self.block(),
                self.condition(),
                self.block(),
                self.block()
            ),
            2 => {
                let (value, (pattern, then)) =
                    (self.ask("Maybe"), self.block_with(counter, nothing));
                format!("if let Some({pattern}) = {value} {then} else {}", self.block())
            }
            3 => {
                let (value, (good, first), (bad, second)) = (
                    self.ask("Risk"),
                    self.block_with(counter, nothing),
                    self.block_with(counter, nothing),
                );
                let name = good.trim_start_matches("mut ");
                format!(
                    "match {value} {{ Ok({good}) if {name} % 2 == 0 => {first} Err({bad}) => {second} _ => cx.note(9) }}"
                )
            }
            4 => {
                let (label, rest) = self
                    .inside(true, false, |this| format!("{} {}", this.condition(), this.block()));
                format!("{label}: while cx.has_fuel() && {rest}")
            }
            5 => {
                let (label, (value, (pattern, body))) = self.inside(true, false, |this| {
                    (this.ask("Maybe"), this.block_with(counter, nothing))
                });
                format!(
                    "{label}: while let Some({pattern}) = {value} {{ if !cx.has_fuel() {{ break }} {body} }}"
                )
            }
            6 | 7 => {
                let range = format!(
                    "1_u32{}{} % 4",
                    if self.random.bool() { "..=" } else { ".." },
                    self.number()
                );
                let (label, (pattern, body)) =
                    self.inside(true, false, |this| this.block_with(counter, nothing));
                format!("{label}: for {pattern} in {range} {body}")
            }
            8 => {
                let (label, block) = self.inside(false, false, Self::block);
                format!("{label}: {block}")
            }
            9 => {
                let (value, otherwise) =
                    (self.ask("Maybe"), self.block_with(nothing, Self::jump).1);
                format!("let Some({}) = {value} else {otherwise};", counter(self))
            }
            10 => {
                let value = self.branching_number();
                format!("let {}: u32 = {value};", counter(self))
            }
            11 => format!("self.count ^= {};", self.branching_number()),
            12 if HAS_LET_CHAINS => {
                let first = self.ask("Maybe");
                let (rest, then) = self.block_with(
                    |this| format!("Some({}) = {first} && {}", counter(this), this.condition()),
                    nothing,
                );
                format!("if cx.flip() && let {rest} {then} else {}", self.block())
            }
            _ => {
                let (condition, value) = (self.condition(), self.number());
                let declaration = format!(
                    "let late: u32; if {condition} {{ late = {value} }} else {{ late = 5 }}"
                );
                format!("{declaration} {} cx.note(late);", self.block())
            }
        }
    }
}
