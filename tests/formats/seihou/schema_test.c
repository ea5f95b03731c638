#include "formats/dhall/binary.h"
#include "formats/dhall/eval.h"
#include "formats/dhall/parse.h"
#include "formats/seihou/schema.h"
#include "support/fixture.h"

static void expect_hash(dhall *d, void *context)
{
    const char *pin = seihou_schema_pins[*(const size_t *)context];
    const term *package = dhall_parse(d, pin, seihou_schema_source(test_arena(), pin));
    const char *hash = dhall_hash(d, dhall_eval(d, NULL, package));
    cr_expect_str_eq(hash, pin);
}

/* The pins are those in published blueprints, which the reference implementation of Dhall made. */
Test(seihou_schema, each_version_has_the_semantic_hash_of_its_pin)
{
    for (size_t version = 0; version < SCHEMA_UNKNOWN; version++) {
        dhall d;
        dhall_start(&d, NULL);
        cr_expect_eq(dhall_try(&d, expect_hash, &version), DHALL_OK, "%s", d.message);
        dhall_stop(&d);
    }
}

Test(seihou_schema, another_pin_has_no_source)
{
    cr_expect_null(seihou_schema_source(test_arena(), "00").data);
}
