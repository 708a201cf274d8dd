//! `tf-provider`'s schemas in their wire form.

use std::collections::HashMap;

use tf_provider::schema::{
    Attribute, AttributeConstraint, AttributeType, Block, Description, FunctionSchema, NestedBlock,
    Schema, StringKind,
};

use super::proto::{self, Markup, Nesting};

pub fn schema(schema: &Schema) -> proto::Schema {
    proto::Schema { version: schema.version, block: Some(block(&schema.block)) }
}

fn block(from: &Block) -> proto::Block {
    let nested = from.blocks.iter().map(|(name, nested)| {
        let (nesting, inner) = match nested {
            NestedBlock::Single(inner) | NestedBlock::Optional(inner) => (Nesting::Single, inner),
            NestedBlock::List(inner) => (Nesting::List, inner),
            NestedBlock::Set(inner) => (Nesting::Set, inner),
            NestedBlock::Map(inner) => (Nesting::Map, inner),
            NestedBlock::Group(inner) => (Nesting::Group, inner),
        };
        proto::NestedBlock {
            name: name.clone(),
            block: Some(block(inner)),
            nesting: nesting.into(),
        }
    });
    proto::Block {
        attributes: attributes(&from.attributes),
        blocks: nested.collect(),
        description: from.description.content.clone(),
        markup: markup(&from.description),
        deprecated: from.deprecated,
    }
}

fn attributes(from: &HashMap<String, Attribute>) -> Vec<proto::Attribute> {
    use AttributeConstraint::{Computed, Optional, OptionalComputed, Required};

    let convert = |(name, attribute): (&String, &Attribute)| {
        let nested_type = match &attribute.attr_type {
            AttributeType::AttributeSingle(inner) => Some((Nesting::Single, inner)),
            AttributeType::AttributeList(inner) => Some((Nesting::List, inner)),
            AttributeType::AttributeSet(inner) => Some((Nesting::Set, inner)),
            AttributeType::AttributeMap(inner) => Some((Nesting::Map, inner)),
            _ => None,
        }
        .map(|(nesting, inner)| proto::NestedType {
            attributes: attributes(inner),
            nesting: nesting.into(),
        });
        proto::Attribute {
            name: name.clone(),
            // The CLIs refuse an attribute that has both.
            r#type: nested_type
                .as_ref()
                .map_or_else(|| attribute.attr_type.to_string().into(), |_| Vec::new()),
            nested_type,
            description: attribute.description.content.clone(),
            markup: markup(&attribute.description),
            required: attribute.constraint == Required,
            optional: matches!(attribute.constraint, Optional | OptionalComputed),
            computed: matches!(attribute.constraint, Computed | OptionalComputed),
            sensitive: attribute.sensitive,
            deprecated: attribute.deprecated,
        }
    };
    from.iter().map(convert).collect()
}

pub fn function(from: &FunctionSchema) -> proto::Function {
    let parameters = from.parameters.iter().map(|parameter| proto::Parameter {
        name: parameter.name.clone(),
        r#type: parameter.param_type.to_string().into(),
        allow_null: parameter.allow_null,
        allow_unknown: parameter.allow_unknown,
        description: parameter.description.content.clone(),
        markup: markup(&parameter.description),
    });
    proto::Function {
        parameters: parameters.collect(),
        returns: Some(proto::ReturnType { r#type: from.return_type.to_string().into() }),
        summary: from.summary.clone(),
        description: from.description.content.clone(),
        markup: markup(&from.description),
    }
}

fn markup(description: &Description) -> i32 {
    match description.kind {
        StringKind::Plain => Markup::Plain.into(),
        StringKind::Markdown => Markup::Markdown.into(),
    }
}
