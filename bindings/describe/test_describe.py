"""The reader on small headers whose layout is worked out by hand, and the check of bindings."""

import tempfile
import unittest
from pathlib import Path

from bindings.describe.__main__ import unbound
from bindings.describe.api import Api, dump, load
from bindings.describe.headers import HeaderError, read_headers

HEADER = """
#define BURGH_LIMIT 2.5F /**< Metres. */
/** A pen. */
typedef struct burgh_pen {
    uint8_t gate;
    const char *const *names; /**< Of its ewes. */
    float fleece[2][3];
    int (*count)(void *context);
} burgh_pen;
/** Opens
 * it. */
void burgh_pen_open(const burgh_pen *pen);
"""


def described(header: str) -> Api:
    """By way of JSON, as a generator gets it."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "burgh").mkdir()
        (folder / "burgh/io_pens.h").write_text(f"#include <stdint.h>\n{header}")
        (folder / "api.json").write_text(dump(read_headers(folder)))
        return load(folder / "api.json")


class Description(unittest.TestCase):
    def test_holds_types_places_and_comments(self) -> None:
        api = described(HEADER)
        (pen,), (function,), (limit,) = api.structs, api.functions, api.constants
        self.assertEqual(
            [(field.type.spell(field.name), field.offset, field.comment) for field in pen.fields],
            [
                ("uint8_t gate", 0, ""),
                ("const char *const *names", 8, "Of its ewes."),
                ("float fleece[2][3]", 16, ""),
                ("burgh_pen_count *count", 40, ""),
            ],
        )
        self.assertEqual((pen.size, pen.alignment), (48, 8))
        self.assertEqual([callback.result.name for callback in api.callbacks], ["int"])
        self.assertEqual((function.library, function.comment), ("io", "Opens\nit."))
        self.assertEqual((limit.type.name, limit.value, limit.comment), ("float", 2.5, "Metres."))

    def test_refuses_what_a_binding_could_not_use(self) -> None:
        for header, cause in [
            ("struct burgh_a { long size; };", "do not know the type long"),
            ("struct burgh_a { int flag : 1; };", "bit field"),
            ("union burgh_a { int whole; };", "UNION_DECL"),
            ("#define BURGH_A 1 + 2", "one decimal number"),
            ("#define BURGH_A 010", "one decimal number"),
            ("#define BURGH_A 5000000000", "one decimal number"),
            ("void burgh_a(void);", "no comment"),
            ("/** A. */ void burgh_a(int);", "no name"),
            ("burgh_b burgh_a(void);", "unknown type name"),
        ]:
            with self.subTest(header), self.assertRaisesRegex(HeaderError, f"h:2:.*{cause}"):
                described(header)

    def test_a_function_that_only_a_comment_names_is_not_bound(self) -> None:
        api = described(HEADER)
        for text in ["burgh_pen_opens", "/// burgh_pen_open", '"""\nburgh_pen_open"""']:
            self.assertEqual(unbound(api, {"file": text}), ["burgh_pen_open"])
        self.assertEqual(unbound(api, {"file": "// Opens.\nextern void burgh_pen_open();"}), [])
