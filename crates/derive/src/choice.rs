//! `#[derive(Choice)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Error, Result};

use crate::text::{kebab_case, summary};

pub fn expand(input: &DeriveInput) -> Result<TokenStream> {
    let Data::Enum(data) = &input.data else {
        return Err(Error::new_spanned(input, "`Choice` needs an enum"));
    };
    if let Some(variant) = data.variants.iter().find(|variant| !variant.fields.is_empty()) {
        return Err(Error::new_spanned(variant, "a choice cannot carry data"));
    }
    let ident = &input.ident;
    let variants: Vec<_> = data.variants.iter().map(|variant| &variant.ident).collect();
    let names: Vec<String> = variants.iter().map(|ident| kebab_case(ident)).collect();
    let docs = data.variants.iter().map(|variant| summary(&variant.attrs));

    Ok(quote! {
        impl ::particles::schema::Field for #ident {
            const KIND: ::particles::schema::Kind = ::particles::schema::Kind::Choice(&[
                #(::particles::schema::Variant::new(#names, #docs)),*
            ]);

            fn to_value(&self) -> ::particles::schema::Value {
                ::particles::schema::Value::Choice(match self {
                    #(Self::#variants => #names),*
                })
            }

            fn from_value(value: ::particles::schema::Value) -> Option<Self> {
                match value {
                    #(::particles::schema::Value::Choice(#names) => Some(Self::#variants),)*
                    _ => None,
                }
            }
        }
    })
}
