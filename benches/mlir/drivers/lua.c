// Lua as one unit, running a script of calls, loops, tables and strings.

#define LUA_CORE
#define LUA_LIB

#include "lua-5.4.9/lapi.c"
#include "lua-5.4.9/lauxlib.c"
#include "lua-5.4.9/lbaselib.c"
#include "lua-5.4.9/lcode.c"
#include "lua-5.4.9/lcorolib.c"
#include "lua-5.4.9/lctype.c"
#include "lua-5.4.9/ldblib.c"
#include "lua-5.4.9/ldebug.c"
#include "lua-5.4.9/ldo.c"
#include "lua-5.4.9/ldump.c"
#include "lua-5.4.9/lfunc.c"
#include "lua-5.4.9/lgc.c"
#include "lua-5.4.9/linit.c"
#include "lua-5.4.9/liolib.c"
#include "lua-5.4.9/llex.c"
#include "lua-5.4.9/lmathlib.c"
#include "lua-5.4.9/lmem.c"
#include "lua-5.4.9/loadlib.c"
#include "lua-5.4.9/lobject.c"
#include "lua-5.4.9/lopcodes.c"
#include "lua-5.4.9/loslib.c"
#include "lua-5.4.9/lparser.c"
#include "lua-5.4.9/lstate.c"
#include "lua-5.4.9/lstring.c"
#include "lua-5.4.9/lstrlib.c"
#include "lua-5.4.9/ltable.c"
#include "lua-5.4.9/ltablib.c"
#include "lua-5.4.9/ltm.c"
#include "lua-5.4.9/lundump.c"
#include "lua-5.4.9/lutf8lib.c"
#include "lua-5.4.9/lvm.c"
#include "lua-5.4.9/lzio.c"

static const char SCRIPT[] =
    "local function fib(n) return n < 2 and n or fib(n - 1) + fib(n - 2) end\n"
    "local numbers, words, seed, sum = {}, {}, 1, 0.0\n"
    "for i = 1, 100000 do seed = seed * 48271 % 2147483647; numbers[i] = seed end\n"
    "table.sort(numbers)\n"
    "for i = 1, 100000 do words[i] = string.format('%x', numbers[i]) end\n"
    "for i = 1, 3000000 do sum = sum + i % 7 / 2 end\n"
    "print(fib(29), sum, select(2, table.concat(words):gsub('ab', '')))\n";

int main(void) {
    lua_State *state = luaL_newstate();
    luaL_openlibs(state);
    return luaL_dostring(state, SCRIPT);
}
