// Makes about as many calls as its argument says, for uftrace to record.
#include <stdlib.h>

static long calls_left;
static unsigned state = 1;
static volatile unsigned sink;

static unsigned next(void) __attribute__((no_instrument_function));
static unsigned next(void) { return (state = state * 1664525 + 1013904223) >> 16; }

static void spin(unsigned turns) __attribute__((no_instrument_function));
static void spin(unsigned turns) {
  calls_left--;
  while (turns--) sink += turns;
}

void hash_key(void) { spin(next() % 40); }
void copy_value(void) { spin(next() % 90); }
void scan_table(void) { spin(20000); }
void lookup(void) { spin(5); hash_key(); if (next() % 500 == 0) scan_table(); else copy_value(); }
void parse(int depth) { spin(10); if (depth > 0 && next() % 3) parse(depth - 1); }
void render(void) { spin(30); for (unsigned fields = next() % 4; fields > 0; fields--) copy_value(); }
void handle_request(void) { spin(1); parse(6); lookup(); render(); }

int main(int argc, char **argv) {
  for (calls_left = argc > 1 ? atol(argv[1]) : 0; calls_left > 0;) handle_request();
  return 0;
}
