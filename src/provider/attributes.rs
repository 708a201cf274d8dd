//! A compact way to write schemas. Descriptions are Markdown and become the reference pages.

use tf_provider::schema::{
    Attribute, AttributeConstraint, AttributeType, Block, Description, Schema,
};

pub use tf_provider::schema::AttributeType::{Bool as BOOL, Number as NUMBER, String as STRING};

pub type Named = (String, Attribute);

/// Every schema is at version 0, as upstream's are, so state moves between the two unchanged.
pub fn schema(description: &str, attributes: impl IntoIterator<Item = Named>) -> Schema {
    let block = Block {
        version: 0,
        attributes: attributes.into_iter().collect(),
        description: Description::markdown(description),
        ..Block::default()
    };
    Schema { version: 0, block }
}

fn attribute(
    name: &str,
    attr_type: AttributeType,
    constraint: AttributeConstraint,
    description: &str,
) -> Named {
    let description = Description::markdown(description);
    (
        name.to_owned(),
        Attribute { attr_type, description, constraint, sensitive: false, deprecated: false },
    )
}

pub fn required(name: &str, kind: AttributeType, description: &str) -> Named {
    attribute(name, kind, AttributeConstraint::Required, description)
}

pub fn optional(name: &str, kind: AttributeType, description: &str) -> Named {
    attribute(name, kind, AttributeConstraint::Optional, description)
}

/// Optional, and filled in by the provider when it is left out.
pub fn defaulted(name: &str, kind: AttributeType, description: &str) -> Named {
    attribute(name, kind, AttributeConstraint::OptionalComputed, description)
}

pub fn computed(name: &str, kind: AttributeType, description: &str) -> Named {
    attribute(name, kind, AttributeConstraint::Computed, description)
}

pub fn sensitive((name, attribute): Named) -> Named {
    (name, Attribute { sensitive: true, ..attribute })
}

pub fn string_map() -> AttributeType {
    AttributeType::Map(Box::new(STRING))
}

pub fn object(attributes: impl IntoIterator<Item = Named>) -> AttributeType {
    AttributeType::AttributeSingle(attributes.into_iter().collect())
}

pub fn list_of(attributes: impl IntoIterator<Item = Named>) -> AttributeType {
    AttributeType::AttributeList(attributes.into_iter().collect())
}

pub fn map_of(attributes: impl IntoIterator<Item = Named>) -> AttributeType {
    AttributeType::AttributeMap(attributes.into_iter().collect())
}

pub fn store_id() -> Named {
    computed("store_id", STRING, "The UUID of the store that holds it. Null on an upstream server.")
}
