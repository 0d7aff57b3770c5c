//! Machine code. The tests write object files, link them with `cc`, run them and check what they print.

mod run;
