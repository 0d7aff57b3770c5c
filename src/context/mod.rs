//! Interned types, attributes, locations and op names, and the registry of dialects.
