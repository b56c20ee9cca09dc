//! Element tree to effect.

use std::collections::BTreeSet;
use std::mem;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::{FORMAT_VERSION, LoadError, Loaded};
use crate::base::values::text::{excerpt, suggestion};
use crate::model::part::{Role, Unknown};
use crate::model::validate::MOST_DIAGNOSTICS;
use crate::model::{Attribute, Element, Kept, Origin};
use crate::schema::{Field, Kind, Property, Value};
use crate::{
    Binding, Burst, Diagnostic, Effect, Emitter, EmitterId, Extras, Group, Image, Keyframes,
    Limits, Marker, Parameter, Part, Properties, Range, Registry, Texture, ValueError,
};

pub fn effect(
    mut root: Element,
    registry: &Registry,
    limits: &Limits,
) -> Result<Loaded, LoadError> {
    check_version(&mut root)?;
    check_emitter_count(&root, limits)?;
    let mut reader = Reader {
        registry,
        limits,
        notes: Vec::new(),
        failures: Vec::new(),
        pixel_bytes: 0,
        pngs: Vec::new(),
    };
    let effect = reader.effect(root);
    if reader.failures.is_empty() {
        return Ok(Loaded { effect, diagnostics: reader.notes });
    }
    let mut diagnostics = reader.failures;
    diagnostics.append(&mut reader.notes);
    Diagnostic::sort(&mut diagnostics);
    Err(LoadError(diagnostics))
}

/// When there are older versions, this is where their trees are migrated.
fn check_version(root: &mut Element) -> Result<(), Diagnostic> {
    let fail = |origin: Origin, message: String| Err(Diagnostic::error(message).at(origin.0));
    if !root.is("effect") {
        return fail(root.origin, format!("expected <effect>, found <{}>", excerpt(&root.name)));
    }
    let Some(version) = root.take_attribute("version") else {
        return fail(root.origin, format!("<effect> needs version=\"{FORMAT_VERSION}\""));
    };
    match parse_field::<u32>(&version.value) {
        Ok(FORMAT_VERSION) => Ok(()),
        Ok(newer @ 1..) => fail(
            version.origin,
            format!(
                "version {newer} is newer than this program, which reads version {FORMAT_VERSION}"
            ),
        ),
        _ => fail(version.origin, format!("there is no version `{}`", excerpt(&version.value))),
    }
}

/// The editor can open a file that is a little over the limit. One that is far over is not worth building.
fn check_emitter_count(root: &Element, limits: &Limits) -> Result<(), Diagnostic> {
    let count = root.children.iter().filter(|child| child.is("emitter")).count();
    let limit = limits.emitters;
    if count <= Limits::HIGHEST.emitters.max(limit).saturating_mul(2) {
        return Ok(());
    }
    Err(Diagnostic::error(format!("{count} emitters are over the limit of {limit}"))
        .at(root.origin.0))
}

fn parse_field<T: Field + Default>(text: &str) -> Result<T, ValueError> {
    Ok(T::from_value(Value::parse(T::KIND, text)?).unwrap_or_default())
}

fn find<R: Role + ?Sized>(parts: &[Part<R>], element: &Element) -> Option<Part<R>> {
    parts.iter().find(|part| element.is(part.name())).cloned()
}

struct Reader<'a> {
    registry: &'a Registry,
    limits: &'a Limits,
    /// What the effect can be kept and saved in spite of.
    notes: Vec<Diagnostic>,
    /// What would be lost by going on.
    failures: Vec<Diagnostic>,
    pixel_bytes: usize,
    /// One for each texture. None is decoded until all are known to be within the limits together.
    pngs: Vec<Vec<u8>>,
}

impl Reader<'_> {
    fn effect(&mut self, mut root: Element) -> Effect {
        let mut effect = Effect::default();
        let mut has_export = false;
        for child in mem::take(&mut root.children) {
            if child.is("emitter") {
                effect.emitters.push(self.emitter(child));
            } else if child.is("texture") {
                effect.textures.push(self.texture(child));
            } else if child.is("parameter") {
                let mut parameter = Parameter::default();
                parameter.extras = self.properties(&mut parameter, child);
                effect.parameters.push(parameter);
            } else if child.is("group") {
                let mut group = Group::default();
                group.extras = self.bindable(&mut group, child);
                effect.groups.push(group);
            } else if child.is("marker") {
                let mut marker = Marker::default();
                marker.extras = self.properties(&mut marker, child);
                effect.markers.push(marker);
            } else if child.is("export") {
                if mem::replace(&mut has_export, true) {
                    self.fail(child.origin, "an effect has only one <export>".to_owned());
                }
                effect.export.extras = self.properties(&mut effect.export, child);
            } else if let Some(part) = find(self.registry.emitter_modifiers(), &child) {
                effect.modifiers.push(self.part(part, child));
            } else {
                let parts = self.registry.emitter_modifiers().iter().map(Part::name);
                let known =
                    parts.chain(["emitter", "texture", "parameter", "group", "marker", "export"]);
                effect.modifiers.push(self.unknown(child, "effect", known));
            }
        }
        effect.extras = self.properties(&mut effect, root);
        self.settle_ids(&mut effect);
        self.decode_pictures(&mut effect.textures);
        effect
    }

    fn settle_ids(&mut self, effect: &mut Effect) {
        let mut seen = BTreeSet::new();
        for emitter in &effect.emitters {
            if let Some(id) = emitter.id.filter(|id| !seen.insert(*id)) {
                let message = format!("another emitter has id {}; this one gets a new id", id.0);
                self.note(Diagnostic::warning(message), emitter.extras.origin);
            }
        }
        effect.fix_emitter_ids();
    }

    fn emitter(&mut self, mut element: Element) -> Emitter {
        let mut emitter = Emitter::default();
        let mut has_shape = false;
        for child in mem::take(&mut element.children) {
            if child.is("bind") || child.is("keyframes") {
                element.children.push(child);
            } else if child.is("burst") {
                let mut burst = Burst::default();
                burst.extras = self.bindable(&mut burst, child);
                emitter.bursts.push(burst);
            } else if let Some(shape) = find(self.registry.shapes(), &child) {
                if mem::replace(&mut has_shape, true) {
                    self.fail(child.origin, "an emitter has only one shape".to_owned());
                }
                emitter.shape = self.part(shape, child);
            } else if let Some(part) = find(self.registry.modifiers(), &child) {
                emitter.modifiers.push(self.part(part, child));
            } else {
                let shapes = self.registry.shapes().iter().map(Part::name);
                let known = shapes.chain(self.registry.modifiers().iter().map(Part::name));
                emitter.modifiers.push(self.unknown(
                    child,
                    "emitter",
                    known.chain(["burst", "bind", "keyframes"]),
                ));
            }
        }
        emitter.id = self.field(&mut element, "id").map(EmitterId);
        emitter.extras = self.bindable(&mut emitter, element);
        emitter
    }

    fn texture(&mut self, mut element: Element) -> Texture {
        let mut texture = Texture::default();
        match self.png(mem::take(&mut element.text)) {
            Ok(png) => self.pngs.push(png),
            Err(error) => self.fail(element.origin, format!("<texture>: {error}")),
        }
        texture.extras = self.properties(&mut texture, element);
        texture
    }

    fn decode_pictures(&mut self, textures: &mut [Texture]) {
        if !self.failures.is_empty() {
            return;
        }
        for (texture, png) in textures.iter_mut().zip(mem::take(&mut self.pngs)) {
            match Image::decode(png) {
                Ok(image) => texture.image = image.shared(),
                Err(error) => self.fail(texture.extras.origin, format!("<texture>: {error}")),
            }
        }
    }

    fn png(&mut self, mut base64: String) -> Result<Vec<u8>, ValueError> {
        const ANY_PADDING: GeneralPurpose = GeneralPurpose::new(
            &base64::alphabet::STANDARD,
            GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
        );
        base64.retain(|letter| !letter.is_whitespace());
        let png = ANY_PADDING.decode(base64);
        let png = png.map_err(|error| ValueError(format!("the text is not base64: {error}")))?;
        self.pixel_bytes += Image::measure(&png, self.limits, self.pixel_bytes)?;
        Ok(png)
    }

    fn part<R: Role + ?Sized>(&mut self, mut part: Part<R>, mut element: Element) -> Part<R> {
        part.enabled = self.field(&mut element, "enabled").unwrap_or(true);
        part.extras = self.bindable(part.properties_mut(), element);
        part
    }

    /// Keeps an element whole, in its place among the modifiers.
    fn unknown<'n, R: Role + ?Sized>(
        &mut self,
        mut element: Element,
        parent: &str,
        known: impl IntoIterator<Item = &'n str>,
    ) -> Part<R>
    where
        Part<R>: From<Unknown>,
    {
        self.note_unknown(&element, parent, known);
        let mut part = Part::from(Unknown::default());
        part.enabled = self.field(&mut element, "enabled").unwrap_or(true);
        part.extras = keep(Some(element.name.clone()), element);
        part
    }

    fn note_unknown<'n>(
        &mut self,
        element: &Element,
        parent: &str,
        known: impl IntoIterator<Item = &'n str>,
    ) {
        // The first error must be noted, however many warnings came before it.
        if self.notes.len() < MOST_DIAGNOSTICS || !self.notes.iter().any(Diagnostic::is_error) {
            let name = excerpt(&element.name);
            let hint = suggestion(&element.name, known);
            let message = format!("unknown element <{name}> in <{parent}>{hint}");
            self.notes.push(Diagnostic::error(message).at(element.origin.0));
        }
    }

    fn bindable(&mut self, properties: &mut dyn Properties, mut element: Element) -> Extras {
        let binds: Vec<Element> =
            element.children.extract_if(.., |child| child.is("bind")).collect();
        let keyed: Vec<Element> =
            element.children.extract_if(.., |child| child.is("keyframes")).collect();
        let mut extras = self.properties(properties, element);
        extras.keyframes = keyed.into_iter().map(|element| self.keyframes(element)).collect();
        for bind in binds {
            let mut binding = Binding::default();
            binding.extras = self.properties(&mut binding, bind);
            extras.bindings.push(binding);
        }
        extras
    }

    fn keyframes(&mut self, mut element: Element) -> Keyframes {
        let mut keyframes = Keyframes::default();
        if let Some(keys) = element.take_attribute("keys") {
            match Keyframes::parse_keys(&keys.value) {
                Ok(parsed) => keyframes.keys = parsed,
                Err(error) => self.fail_attribute(&keys, &error),
            }
        }
        keyframes.extras = self.properties(&mut keyframes, element);
        keyframes
    }

    /// Reads the attributes that the schema has, and keeps whatever else is left in the element.
    fn properties(&mut self, properties: &mut dyn Properties, mut element: Element) -> Extras {
        let schema = properties.schema();
        for attribute in mem::take(&mut element.attributes) {
            let Some(index) = schema.index_of(&attribute.name) else {
                if self.notes.len() < MOST_DIAGNOSTICS {
                    self.note(
                        Diagnostic::warning(schema.unknown(&attribute.name)),
                        attribute.origin,
                    );
                }
                element.attributes.push(attribute);
                continue;
            };
            match schema.properties[index].parse(&attribute.value) {
                Ok(value) => {
                    self.note_mistyped_range(&attribute, &schema.properties[index], &value);
                    properties.put_value_at(index, value);
                }
                Err(error) => self.fail_attribute(&attribute, &error),
            }
        }
        for child in &element.children {
            self.note_unknown(child, schema.name, []);
        }
        if !element.text.is_empty() {
            let text = excerpt(&element.text);
            self.fail(element.origin, format!("<{}> holds the stray text `{text}`", schema.name));
        }
        keep(None, element)
    }

    fn note_mistyped_range(&mut self, attribute: &Attribute, property: &Property, read: &Value) {
        if matches!(property.kind, Kind::Range | Kind::Sector | Kind::Animated)
            && let Some(range) = Range::mistyped(&attribute.value)
            && property.parse(&range.to_string()).is_ok()
        {
            let typed = attribute.value.trim();
            let message = format!(
                "`{}`: `{typed}` is read as {read}; for a range, write `{range}`",
                property.name
            );
            self.note(Diagnostic::warning(message), attribute.origin);
        }
    }

    /// Takes an attribute that is not a property.
    fn field<T: Field + Default>(&mut self, element: &mut Element, name: &str) -> Option<T> {
        let attribute = element.take_attribute(name)?;
        parse_field(&attribute.value)
            .inspect_err(|error| self.fail_attribute(&attribute, error))
            .ok()
    }

    fn note(&mut self, diagnostic: Diagnostic, origin: Origin) {
        if self.notes.len() < MOST_DIAGNOSTICS {
            self.notes.push(diagnostic.at(origin.0));
        }
    }

    fn fail_attribute(&mut self, attribute: &Attribute, error: &ValueError) {
        self.fail(attribute.origin, format!("`{}`: {error}", attribute.name));
    }

    fn fail(&mut self, origin: Origin, message: String) {
        if self.failures.len() < MOST_DIAGNOSTICS {
            self.failures.push(Diagnostic::error(message).at(origin.0));
        }
    }
}

fn keep(name: Option<String>, element: Element) -> Extras {
    let kept = Kept {
        name,
        attributes: element.attributes,
        children: element.children,
        text: element.text,
        comments_before: element.comments_before,
        comments_inside: element.comments_inside,
        comments_after: element.comments_after,
    };
    let kept = (kept != Kept::default()).then(|| Box::new(kept));
    Extras { bindings: Vec::new(), keyframes: Vec::new(), kept, origin: element.origin }
}
