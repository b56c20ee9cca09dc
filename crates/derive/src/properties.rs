//! `#[derive(Properties)]`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Attribute, Data, DeriveInput, Error, Expr, Field, Ident, Meta, Result, Type};

use crate::text::{kebab_case, summary};

/// A field marked `#[property]`.
struct Property<'a> {
    ident: &'a Ident,
    ty: &'a Type,
    doc: String,
    default: TokenStream,
    applies: TokenStream,
    /// Every other setting, as a call to the `schema::Property` builder of that name.
    builder_calls: Vec<TokenStream>,
}

pub fn expand(input: &DeriveInput) -> Result<TokenStream> {
    let Data::Struct(data) = &input.data else {
        return Err(Error::new_spanned(input, "`Properties` needs a struct"));
    };
    let mut properties = Vec::new();
    let mut others = Vec::new();
    for field in &data.fields {
        let ident = field.ident.as_ref();
        let ident = ident.ok_or_else(|| Error::new_spanned(field, "a property needs a name"))?;
        if field.attrs.iter().any(|attribute| attribute.path().is_ident("property")) {
            properties.push(Property::parse(ident, field)?);
        } else {
            others.push(ident);
        }
    }

    let ident = &input.ident;
    let schema = schema(input, &properties)?;
    let fields: Vec<_> = properties.iter().map(|property| property.ident).collect();
    let indices: Vec<usize> = (0..properties.len()).collect();
    let defaults = properties.iter().map(|property| &property.default);
    let applies = properties.iter().map(|property| &property.applies);
    let builders = properties.iter().map(Property::builder);

    Ok(quote! {
        #[automatically_derived]
        impl ::core::default::Default for #ident {
            fn default() -> Self {
                Self {
                    #(#fields: #defaults,)*
                    #(#others: ::core::default::Default::default(),)*
                }
            }
        }

        #[automatically_derived]
        impl ::particles::Properties for #ident {
            fn schema(&self) -> &'static ::particles::schema::Schema {
                static SCHEMA: ::particles::schema::Schema = #schema;
                &SCHEMA
            }

            fn value_at(&self, index: usize) -> Option<::particles::schema::Value> {
                match index {
                    #(#indices => Some(::particles::schema::Field::to_value(&self.#fields)),)*
                    _ => None,
                }
            }

            fn put_value_at(&mut self, index: usize, value: ::particles::schema::Value) -> bool {
                match index {
                    #(#indices => ::particles::schema::Field::from_value(value)
                        .map(|value| self.#fields = value)
                        .is_some(),)*
                    _ => false,
                }
            }

            fn applies(&self, index: usize) -> bool {
                match index {
                    #(#indices => #applies,)*
                    _ => false,
                }
            }
        }

        impl #ident {
            #(#builders)*
        }
    })
}

fn schema(input: &DeriveInput, properties: &[Property<'_>]) -> Result<TokenStream> {
    let name = kebab_case(&input.ident);
    let doc = summary(&input.attrs);
    let entries = properties.iter().map(Property::entry);
    let builder_calls = settings(&input.attrs, "properties")?.into_iter().map(builder_call);
    Ok(quote! {{
        static PROPERTIES: &[::particles::schema::Property] = &[#(#entries),*];
        ::particles::schema::Schema::new(#name, #doc, PROPERTIES) #(#builder_calls)*
    }})
}

impl<'a> Property<'a> {
    fn parse(ident: &'a Ident, field: &'a Field) -> Result<Self> {
        let mut property = Self {
            ident,
            ty: &field.ty,
            doc: summary(&field.attrs),
            default: quote!(::core::default::Default::default()),
            applies: quote!(true),
            builder_calls: Vec::new(),
        };
        if property.doc.is_empty() {
            return Err(Error::new_spanned(ident, "a property needs a doc comment: its tooltip"));
        }
        for (key, value) in settings(&field.attrs, "property")? {
            if key == "default" {
                property.default =
                    if is_primitive(&field.ty) { quote!(#value) } else { quote!((#value).into()) };
            } else if key == "when" {
                property.applies = quote!(#value);
            } else {
                property.builder_calls.push(builder_call((key, value)));
            }
        }
        Ok(property)
    }

    fn entry(&self) -> TokenStream {
        let Self { ty, doc, default, builder_calls, .. } = self;
        let name = kebab_case(self.ident);
        quote! {
            ::particles::schema::Property::new::<#ty>(#name, #doc, || {
                let default: #ty = #default;
                ::particles::schema::Field::to_value(&default)
            }) #(#builder_calls)*
        }
    }

    fn builder(&self) -> TokenStream {
        let Self { ident, ty, doc, .. } = self;
        let name = format_ident!("with_{}", ident);
        // `impl Into<u32>` would make callers spell out the type of a literal.
        let argument = if is_primitive(ty) { quote!(#ty) } else { quote!(impl Into<#ty>) };
        quote! {
            #[doc = #doc]
            #[must_use]
            pub fn #name(mut self, #ident: #argument) -> Self {
                self.#ident = #ident.into();
                self
            }
        }
    }
}

fn is_primitive(ty: &Type) -> bool {
    matches!(quote!(#ty).to_string().as_str(), "bool" | "f32" | "u32")
}

fn builder_call((key, value): (Ident, Expr)) -> TokenStream {
    let method = format_ident!("with_{}", key);
    quote!(.#method(#value))
}

/// The `key = value` pairs of every `#[name(…)]` attribute.
fn settings(attributes: &[Attribute], name: &str) -> Result<Vec<(Ident, Expr)>> {
    let mut settings = Vec::new();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident(name)) {
        if !matches!(attribute.meta, Meta::Path(_)) {
            attribute.parse_nested_meta(|setting| {
                settings.push((setting.path.require_ident()?.clone(), setting.value()?.parse()?));
                Ok(())
            })?;
        }
    }
    Ok(settings)
}
