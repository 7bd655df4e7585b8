// The program behind before.json.gz and after.json.gz: a shop that prices 2,000 orders.
//
//   gcc -O1 -g -pg -fno-inline -fno-optimize-sibling-calls [-DAFTER] shop.c -o shop
//   uftrace record --srcline ./shop
//
// AFTER speeds up parsing, which every order does, and slows down a lookup that few orders need.
// So the typical order gets faster while the slowest ones get much slower.

#ifdef AFTER
enum { PARSE_STEPS = 2400, RATE_STEPS = 90000 };
#else
enum { PARSE_STEPS = 4000, RATE_STEPS = 30000 };
#endif

static volatile unsigned state = 1;

// Stands in for real work: about `steps` steps, give or take a tenth.
#define WORK(steps) \
    for (unsigned left = (steps) * (90 + (state >> 16) % 21) / 100; left > 0; left--) \
        state = state * 1664525 + 1013904223

void parse_order(void)
{
    WORK(PARSE_STEPS);
}

void fetch_exchange_rate(void)
{
    WORK(RATE_STEPS);
}

void convert_currency(int order)
{
    WORK(300);
    if (order % 37 == 20) // a currency that is not in the cache
        fetch_exchange_rate();
}

void price_items(int order)
{
    WORK(1200);
    convert_currency(order);
}

void write_receipt(void)
{
    WORK(6000);
}

void handle_order(int order)
{
    parse_order();
    price_items(order);
    write_receipt();
}

int main(void)
{
    for (int order = 0; order < 2000; order++)
        handle_order(order);
    return 0;
}
