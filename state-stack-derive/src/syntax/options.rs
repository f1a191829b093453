//! Reads lists such as `initial, push(A, B), returns = bool`. A malformed option is reported and
//! then read as it was probably meant, so that the rest of the machine still checks.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{LitStr, Meta, Path, Token, Type};

use crate::errors::{Errors, list, nearest};
use crate::gather::Gather;

/// The options that one attribute takes.
pub struct Vocabulary {
    /// Each option as it is written, such as `returns = Type`.
    pub forms: &'static [&'static str],
    pub place: &'static str,
}

impl Vocabulary {
    pub fn form(&self, name: &str) -> Option<&'static str> {
        self.forms.iter().copied().find(|form| option_name(form) == name)
    }
}

fn option_name(form: &str) -> &str {
    form.split([' ', '(']).next().unwrap_or(form)
}

/// An option whose name has been read, and whose value comes next.
pub struct Reader<'a, 'b> {
    pub name: &'static str,
    pub token: Ident,
    form: &'static str,
    input: ParseStream<'b>,
    pub errors: &'a mut Errors,
}

/// Calls `read` for each option.
pub fn read_options(
    tokens: TokenStream,
    own: &Vocabulary,
    other: &Vocabulary,
    errors: &mut Errors,
    mut read: impl FnMut(Reader) -> syn::Result<()>,
) {
    let errors_before = errors.count();
    let parser = |input: ParseStream| {
        while !input.is_empty() {
            let outcome = read_name(input, own, other, errors).and_then(|(token, form)| {
                let name = option_name(form);
                read(Reader { name, token, form, input, errors })?;
                expect_comma(input, own, errors)
            });
            if let Err(error) = outcome {
                errors.push(error);
                errors.mark_gap();
                skip_to_next_option(input, own)?;
            }
        }
        Ok(())
    };
    // syn reports leftovers inside brackets only now, even for an option that has had its error.
    match parser.parse2(tokens) {
        Err(error) if errors.count() == errors_before => errors.push(error),
        _ => {}
    }
}

fn read_name(
    input: ParseStream,
    own: &Vocabulary,
    other: &Vocabulary,
    errors: &mut Errors,
) -> syn::Result<(Ident, &'static str)> {
    let names = || list(own.forms.iter().map(|form| option_name(form)), "or");
    let Ok(token) = input.call(Ident::parse_any) else {
        return Err(input.error(format!("expected an option: {}", names())));
    };
    let name = token.to_string();
    if let Some(form) = own.form(&name) {
        return Ok((token, form));
    }
    let candidates = own.forms.iter().map(|form| (option_name(form), *form));
    let message = match nearest(&name, candidates) {
        _ if other.form(&name).is_some() => format!("`{name}` belongs in {}: move it", other.place),
        Some(found) if found.is_likely => {
            let meant = option_name(found.candidate);
            errors.add(&token, format!("unknown option `{name}`: did you mean `{meant}`?"));
            return Ok((token, found.candidate));
        }
        _ => format!("unknown option `{name}`: {} takes {}", own.place, names()),
    };
    Err(syn::Error::new_spanned(token, message))
}

fn starts_option(input: ParseStream, own: &Vocabulary) -> bool {
    input.fork().call(Ident::parse_any).is_ok_and(|name| own.form(&name.to_string()).is_some())
}

fn expect_comma(input: ParseStream, own: &Vocabulary, errors: &mut Errors) -> syn::Result<()> {
    if input.is_empty() || input.parse::<Option<Token![,]>>()?.is_some() {
        return Ok(());
    }
    let error = input.error("expected `,` between options");
    if !starts_option(input, own) {
        return Err(error);
    }
    errors.push(error);
    Ok(())
}

fn skip_to_next_option(input: ParseStream, own: &Vocabulary) -> syn::Result<()> {
    // A comma inside `<..>` is part of a type.
    let mut open_angles = 0_usize;
    while !input.is_empty() {
        if let TokenTree::Punct(punct) = input.parse()? {
            match punct.as_char() {
                '<' => open_angles += 1,
                '>' => open_angles = open_angles.saturating_sub(1),
                ',' if open_angles == 0 || starts_option(input, own) => break,
                _ => {}
            }
        }
    }
    Ok(())
}

impl Reader<'_, '_> {
    fn misuse(&self) -> syn::Error {
        syn::Error::new_spanned(&self.token, format!("write this option as `{}`", self.form))
    }

    fn at_end(&self) -> bool {
        self.input.is_empty() || self.input.peek(Token![,])
    }

    /// Stores the option, unless it was given before.
    pub fn set<T>(self, slot: &mut Option<T>, value: T) -> syn::Result<()> {
        match slot {
            Some(_) => {
                self.errors.add(&self.token, format!("`{}` is given twice: remove one", self.name));
            }
            None => *slot = Some(value),
        }
        Ok(())
    }

    /// An option with no value.
    pub fn flag(self, slot: &mut Option<Ident>) -> syn::Result<()> {
        let has_value = self.input.peek(Token![=]) || self.input.peek(syn::token::Paren);
        if has_value {
            let message = format!("`{0}` takes no value: write `{0}` alone", self.name);
            self.errors.add(&self.token, message);
            while !self.at_end() {
                self.input.parse::<TokenTree>()?;
            }
        }
        let token = self.token.clone();
        self.set(slot, token)
    }

    /// The expression in `name = value`.
    pub fn value<T: Parse>(&mut self) -> syn::Result<T> {
        if self.input.peek(syn::token::Paren) {
            let value = syn::parse2(self.input.parse::<Group>()?.stream());
            let value = value.map_err(|_| self.misuse())?;
            self.errors.push(self.misuse());
            return Ok(value);
        }
        let has_equals = self.input.parse::<Option<Token![=]>>()?.is_some();
        if !has_equals {
            self.input.parse::<Option<Token![:]>>()?;
        }
        let value = self.input.parse().map_err(|_| self.misuse())?;
        if !has_equals {
            self.errors.push(self.misuse());
        }
        Ok(value)
    }

    /// The type or path in `name = value`, where a string is a habit from other macros.
    pub fn unquoted<T: Parse>(&mut self) -> syn::Result<T> {
        if !(self.input.peek(Token![=]) && self.input.peek2(LitStr)) {
            return self.value();
        }
        let quoted: LitStr = self.value()?;
        let value = quoted.parse().map_err(|_| self.misuse())?;
        let message = format!("remove the quotes: `{} = {}`", self.name, quoted.value());
        self.errors.add(quoted, message);
        Ok(value)
    }

    /// The path in `crate = path`.
    pub fn module_path(&mut self) -> syn::Result<Path> {
        let path: Path = self.unquoted()?;
        let is_plain = path.segments.iter().all(|it| it.arguments.is_none() && it.ident != "Self");
        if is_plain { Ok(path) } else { Err(self.misuse()) }
    }

    /// What is inside the parentheses that come next, if any do.
    pub fn parenthesized(&mut self) -> syn::Result<Option<TokenStream>> {
        self.input
            .peek(syn::token::Paren)
            .then(|| Ok(self.input.parse::<Group>()?.stream()))
            .transpose()
    }

    /// The attributes in `name(derive(A), other)`.
    pub fn attributes(&mut self) -> syn::Result<Vec<Meta>> {
        let inside = self.parenthesized()?.ok_or_else(|| self.misuse())?;
        let metas = Punctuated::<Meta, Token![,]>::parse_terminated.parse2(inside);
        metas.map(|all| all.into_iter().to_vec()).map_err(|_| self.misuse())
    }

    /// The one or more entries of `name(A, B > C)`, each as its types.
    pub fn targets(&mut self) -> syn::Result<Vec<Vec<Type>>> {
        let entry = |input: ParseStream| {
            Punctuated::<Type, Token![>]>::parse_separated_nonempty(input)
                .map(|path| path.into_iter().to_vec())
        };
        let is_well_formed = self.input.peek(syn::token::Paren);
        self.input.parse::<Option<Token![=]>>()?;
        let targets = if self.input.peek(syn::token::Paren) || self.input.peek(syn::token::Bracket)
        {
            let list = |input: ParseStream| input.parse_terminated(entry, Token![,]);
            list.parse2(self.input.parse::<Group>()?.stream()).map(|all| all.into_iter().to_vec())
        } else {
            entry(self.input).map(|target| vec![target])
        };
        let targets = targets.ok().filter(|it| !it.is_empty()).ok_or_else(|| self.misuse())?;
        if !is_well_formed {
            self.errors.push(self.misuse());
        }
        Ok(targets)
    }
}
