//! The flags that say how IR is printed, in the output and in dumps.

use clap::{Arg, ArgMatches, value_parser};

use super::arguments::{is_on, option, switch};
use crate::text::PrintOptions;

type Switch = (&'static str, &'static str, fn(PrintOptions) -> PrintOptions);

const SWITCHES: [Switch; 7] = [
    ("mlir-print-op-generic", "Print every op in generic form", PrintOptions::generic),
    ("mlir-print-debuginfo", "Print locations", PrintOptions::debug_info),
    ("mlir-print-local-scope", "Print without aliases and resources", PrintOptions::local_scope),
    ("mlir-print-value-users", "Name each value's users in a comment", PrintOptions::value_users),
    ("mlir-print-skip-regions", "Print {...} for every region", PrintOptions::skip_regions),
    (
        "mlir-print-unique-ssa-ids",
        "Give each number to only one value",
        PrintOptions::unique_ssa_ids,
    ),
    (
        "mlir-use-nameloc-as-prefix",
        "Name values after their locations",
        PrintOptions::names_from_locations,
    ),
];

const ELIDE_ELEMENTS: &str = "mlir-elide-elementsattrs-if-larger";
const ELIDE_RESOURCES: &str = "mlir-elide-resource-strings-if-larger";
const HEX_ELEMENTS: &str = "mlir-print-elementsattrs-with-hex-if-larger";

pub(super) fn declare() -> impl Iterator<Item = Arg> {
    let limits = [
        option(ELIDE_ELEMENTS, "Leave out the data of constants with more elements")
            .value_parser(value_parser!(u64)),
        option(ELIDE_RESOURCES, "Leave out the resources with more characters")
            .value_parser(value_parser!(u64)),
        option(
            HEX_ELEMENTS,
            "Print constants with more elements in hexadecimal, or -1 for none [default: 100]",
        )
        .value_parser(|text: &str| if text == "-1" { Ok(u64::MAX) } else { text.parse() }),
    ];
    let switches = SWITCHES.map(|(name, help, _)| switch(name, help));
    switches.into_iter().chain(limits.map(|limit| limit.value_name("N")))
}

pub(super) fn read(matches: &ArgMatches) -> PrintOptions {
    let mut options = PrintOptions::new();
    for (name, _, set) in SWITCHES {
        if is_on(matches, name) {
            options = set(options);
        }
    }
    if let Some(&count) = matches.get_one(ELIDE_ELEMENTS) {
        options = options.elide_elements_above(count);
    }
    if let Some(&chars) = matches.get_one(ELIDE_RESOURCES) {
        options = options.elide_resources_above(chars);
    }
    if let Some(&count) = matches.get_one(HEX_ELEMENTS) {
        options = options.hex_elements_above(count);
    }
    options
}
