//! `tf-provider`'s schemas in their wire form.

use std::collections::HashMap;

use tf_provider::schema::{
    Attribute, AttributeConstraint, AttributeType, Block, Description, FunctionSchema, NestedBlock,
    Schema, StringKind,
};

use super::proto;
use super::proto::schema::NestingMode;

pub fn schema(schema: &Schema) -> proto::Schema {
    proto::Schema { version: schema.version, block: Some(block(&schema.block)) }
}

fn block(from: &Block) -> proto::schema::Block {
    let nested = from.blocks.iter().map(|(name, nested)| {
        let (nesting, inner) = match nested {
            NestedBlock::Single(inner) | NestedBlock::Optional(inner) => {
                (NestingMode::Single, inner)
            }
            NestedBlock::List(inner) => (NestingMode::List, inner),
            NestedBlock::Set(inner) => (NestingMode::Set, inner),
            NestedBlock::Map(inner) => (NestingMode::Map, inner),
            NestedBlock::Group(inner) => (NestingMode::Group, inner),
        };
        proto::schema::NestedBlock {
            type_name: name.clone(),
            block: Some(block(inner)),
            nesting: nesting.into(),
        }
    });
    proto::schema::Block {
        attributes: attributes(&from.attributes),
        block_types: nested.collect(),
        description: from.description.content.clone(),
        description_kind: markup(&from.description),
        deprecated: from.deprecated,
    }
}

fn attributes(from: &HashMap<String, Attribute>) -> Vec<proto::schema::Attribute> {
    use AttributeConstraint::{Computed, Optional, OptionalComputed, Required};

    let convert = |(name, attribute): (&String, &Attribute)| {
        let nested_type = match &attribute.attr_type {
            AttributeType::AttributeSingle(inner) => Some((NestingMode::Single, inner)),
            AttributeType::AttributeList(inner) => Some((NestingMode::List, inner)),
            AttributeType::AttributeSet(inner) => Some((NestingMode::Set, inner)),
            AttributeType::AttributeMap(inner) => Some((NestingMode::Map, inner)),
            _ => None,
        }
        .map(|(nesting, inner)| proto::schema::Object {
            attributes: attributes(inner),
            nesting: nesting.into(),
        });
        proto::schema::Attribute {
            name: name.clone(),
            // The CLIs refuse an attribute that has both.
            r#type: nested_type
                .as_ref()
                .map_or_else(|| attribute.attr_type.to_string().into(), |_| Vec::new()),
            nested_type,
            description: attribute.description.content.clone(),
            description_kind: markup(&attribute.description),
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
    let parameters = from.parameters.iter().map(|parameter| proto::function::Parameter {
        name: parameter.name.clone(),
        r#type: parameter.param_type.to_string().into(),
        allow_null_value: parameter.allow_null,
        allow_unknown_values: parameter.allow_unknown,
        description: parameter.description.content.clone(),
        description_kind: markup(&parameter.description),
    });
    proto::Function {
        parameters: parameters.collect(),
        r#return: Some(proto::function::Return { r#type: from.return_type.to_string().into() }),
        summary: from.summary.clone(),
        description: from.description.content.clone(),
        description_kind: markup(&from.description),
    }
}

fn markup(description: &Description) -> i32 {
    match description.kind {
        StringKind::Plain => proto::StringKind::Plain.into(),
        StringKind::Markdown => proto::StringKind::Markdown.into(),
    }
}
