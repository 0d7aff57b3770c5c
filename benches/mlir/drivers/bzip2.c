// bzip2 as one unit, compressing random words and expanding them again.

#define BZ_NO_STDIO

#include "bzip2-1.0.8/blocksort.c"
#include "bzip2-1.0.8/bzlib.c"
#include "bzip2-1.0.8/compress.c"
#include "bzip2-1.0.8/crctable.c"
#include "bzip2-1.0.8/decompress.c"
#include "bzip2-1.0.8/huffman.c"
#include "bzip2-1.0.8/randtable.c"

#include <stdio.h>
#include <string.h>

enum { SIZE = 2000000 };

static char text[SIZE], packed[SIZE], unpacked[SIZE];

void bz_internal_error(int code) { exit(code); }

int main(void) {
    unsigned seed = 1, word = 0, packed_size = SIZE, size = SIZE;
    for (int i = 0; i < SIZE; i++) {
        if (word == 0) {
            seed = seed * 1664525 + 1013904223;
            word = (seed >> 20) * 2654435761u;
        }
        text[i] = word < 26 ? ' ' : 'a' + word % 26;
        word /= 26;
    }
    BZ2_bzBuffToBuffCompress(packed, &packed_size, text, SIZE, 9, 0, 0);
    BZ2_bzBuffToBuffDecompress(unpacked, &size, packed, packed_size, 0, 0);
    printf("%u\n", packed_size);
    return memcmp(text, unpacked, SIZE) != 0;
}
