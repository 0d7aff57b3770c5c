//! Seeded random input for the fuzz targets' checks.

use quickcheck::Gen;

/// Lists of uniform bytes, of rising lengths.
pub(crate) fn scripts(seed: u64, count: usize, longest: usize) -> impl Iterator<Item = Vec<u8>> {
    let (mut random, bytes) = (Gen::from_size_and_seed(1, seed), Vec::from_iter(0..=u8::MAX));
    (1..=count).map(move |number| {
        (0..longest * number / count).map(|_| *random.choose(&bytes).unwrap()).collect()
    })
}
