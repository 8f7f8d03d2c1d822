//! The grammar of expressions. The compiler gives their names meanings and their terms types.

use tercio_sim::Fx;

use crate::limits::{MAX_DEPTH, MAX_EXPRESSION_BYTES};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Syntax<'a> {
    Number(Fx),
    Name(&'a str),
    /// `$name`.
    Parameter(&'a str),
    /// `name(arguments)`.
    Call(&'a str, Vec<Syntax<'a>>),
    /// `value.name` or `value.name(arguments)`.
    Member(Box<Syntax<'a>>, &'a str, Vec<Syntax<'a>>),
    /// `-` or `not`.
    Prefix(&'static str, Box<Syntax<'a>>),
    Infix(&'static str, Box<[Syntax<'a>; 2]>),
}

impl Syntax<'_> {
    /// The text of a dotted name, such as a tag.
    pub fn dotted(&self) -> Option<String> {
        match self {
            Self::Name(name) => Some((*name).to_owned()),
            Self::Member(owner, name, arguments) if arguments.is_empty() => {
                Some(owner.dotted()? + "." + name)
            }
            _ => None,
        }
    }
}

pub(crate) fn parse(text: &str) -> Result<Syntax<'_>, String> {
    if text.len() > MAX_EXPRESSION_BYTES {
        return Err(format!("an expression is at most {MAX_EXPRESSION_BYTES} bytes"));
    }
    let mut parser = Parser { rest: text };
    let syntax = parser.expression(0, 0)?;
    if parser.rest.trim().is_empty() { Ok(syntax) } else { Err(parser.expected("an operator")) }
}

/// Each spelling, the operator that it means, and how tightly it binds. Longer spellings first.
const INFIX: [(&str, &str, u8); 15] = [
    ("or", "or", 1),
    ("||", "or", 1),
    ("and", "and", 2),
    ("&&", "and", 2),
    ("<=", "<=", COMPARISON),
    (">=", ">=", COMPARISON),
    ("==", "==", COMPARISON),
    ("!=", "!=", COMPARISON),
    ("<", "<", COMPARISON),
    (">", ">", COMPARISON),
    ("+", "+", 5),
    ("-", "-", 5),
    ("*", "*", 6),
    ("/", "/", 6),
    ("%", "%", 6),
];
const COMPARISON: u8 = 4;
const SIGN: u8 = 7;

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    /// Reads on while operators bind at least as tightly as `floor`.
    fn expression(&mut self, floor: u8, mut depth: usize) -> Result<Syntax<'a>, String> {
        deepen(&mut depth)?;
        let mut left = if self.eat("not") || self.eat("!") {
            Syntax::Prefix("not", Box::new(self.expression(COMPARISON.max(floor), depth)?))
        } else if self.eat("-") {
            Syntax::Prefix("-", Box::new(self.expression(SIGN, depth)?))
        } else if self.eat("+") {
            self.expression(SIGN, depth)?
        } else {
            self.term(depth)?
        };
        while let Some(&(_, operator, binding)) =
            INFIX.iter().find(|(spelling, _, binding)| *binding >= floor && self.eat(spelling))
        {
            deepen(&mut depth)?;
            left = Syntax::Infix(operator, Box::new([left, self.expression(binding + 1, depth)?]));
        }
        Ok(left)
    }

    fn term(&mut self, mut depth: usize) -> Result<Syntax<'a>, String> {
        let mut term = if self.eat("(") {
            let inner = self.expression(0, depth)?;
            self.expect(")")?;
            inner
        } else if self.eat("$") {
            Syntax::Parameter(self.word()?)
        } else if self.eat("'") {
            let (name, rest) = self.rest.split_once('\'').ok_or("a quote is not closed")?;
            self.rest = rest;
            Syntax::Name(name)
        } else if self.rest.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
            return self.number();
        } else {
            let name = self.word()?;
            if self.eat("(") {
                Syntax::Call(name, self.arguments(depth)?)
            } else {
                Syntax::Name(name)
            }
        };
        while self.eat(".") {
            deepen(&mut depth)?;
            let name = self.word()?;
            let arguments = if self.eat("(") { self.arguments(depth)? } else { Vec::new() };
            term = Syntax::Member(Box::new(term), name, arguments);
        }
        Ok(term)
    }

    fn arguments(&mut self, depth: usize) -> Result<Vec<Syntax<'a>>, String> {
        let mut arguments = Vec::new();
        if self.eat(")") {
            return Ok(arguments);
        }
        loop {
            arguments.push(self.expression(0, depth)?);
            if !self.eat(",") {
                return self.expect(")").map(|()| arguments);
            }
        }
    }

    fn number(&mut self) -> Result<Syntax<'a>, String> {
        let mut last = ' ';
        let text = self.take_while(|letter| {
            let follows_e = matches!(std::mem::replace(&mut last, letter), 'e' | 'E');
            is_word(letter) || letter == '.' || (follows_e && matches!(letter, '+' | '-'))
        });
        text.parse().map(Syntax::Number).map_err(|error| error.to_string())
    }

    fn word(&mut self) -> Result<&'a str, String> {
        match self.take_while(is_word) {
            "" => Err(self.expected("a number or a name")),
            word => Ok(word),
        }
    }

    fn take_while(&mut self, mut belongs: impl FnMut(char) -> bool) -> &'a str {
        let end = self.rest.find(|letter| !belongs(letter)).unwrap_or(self.rest.len());
        let taken;
        (taken, self.rest) = self.rest.split_at(end);
        taken
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        let splits_word = |rest: &&str| token.ends_with(is_word) && rest.starts_with(is_word);
        let rest = self.rest.strip_prefix(token).filter(|rest| !splits_word(rest));
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    fn expected(&self, what: &str) -> String {
        match self.rest.trim() {
            "" => {
                format!("expected {what} at the end (within {{ }} or [ ], quote what has commas)")
            }
            rest => format!("expected {what} at `{}`", &rest[..rest.floor_char_boundary(30)]),
        }
    }
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn deepen(depth: &mut usize) -> Result<(), String> {
    *depth += 1;
    if *depth > MAX_DEPTH { Err(too_deep()) } else { Ok(()) }
}

pub(crate) fn too_deep() -> String {
    format!("an expression nests more than {MAX_DEPTH} deep")
}
