//! Names and descriptions, as the file and the editor show them.

use syn::ext::IdentExt;
use syn::{Attribute, Expr, ExprLit, Ident, Lit, Meta};

/// `ColorOverLife` and `color_over_life` both become `color-over-life`.
pub fn kebab_case(ident: &Ident) -> String {
    let mut name = String::new();
    for letter in ident.unraw().to_string().chars() {
        if letter == '_' || (letter.is_uppercase() && !name.is_empty()) {
            name.push('-');
        }
        if letter != '_' {
            name.extend(letter.to_lowercase());
        }
    }
    name
}

/// The first paragraph of a doc comment. Later ones are for programmers only.
pub fn summary(attributes: &[Attribute]) -> String {
    let lines: Vec<String> =
        attributes.iter().filter_map(doc_line).take_while(|line| !line.is_empty()).collect();
    lines.join(" ")
}

fn doc_line(attribute: &Attribute) -> Option<String> {
    let Meta::NameValue(pair) = &attribute.meta else {
        return None;
    };
    match &pair.value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) if pair.path.is_ident("doc") => {
            Some(text.value().trim().to_owned())
        }
        _ => None,
    }
}
