//! `<properties>`.

use super::xml::Element;
use crate::Result;
use crate::kit::tile_map::TMXProperties;

/// Adds the properties of `list` to `into`, over any of the same name.
pub(super) fn read_properties(list: &Element, into: &mut TMXProperties) -> Result<()> {
    while let Some(property) = list.next_child()? {
        if property.name() != "property" {
            continue;
        }
        property.count_value()?;
        let name = property.string("name")?;
        match (&*property.string("type")?, property.attribute("value")?) {
            ("class", _) => {
                let members = into.classes.entry(name).or_default();
                while let Some(list) = property.next_child()? {
                    read_properties(&list, members)?;
                }
            }
            ("list", _) => property.warn_of(&name),
            (_, Some(value)) => drop(into.values.insert(name, value.into_owned())),
            // Text of several lines is written as the element's own.
            (_, None) => drop(into.values.insert(name, property.text()?)),
        }
    }
    Ok(())
}
